// Package stats estimates means from observations that come in clusters. The
// tasks of a dialogue, and the rollouts of a scenario, succeed and fail together,
// so every interval counts dialogues. It is the server's own, not an API.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Interval is a 95% confidence interval.
type Interval [2]float64

// Mean accumulates a ratio of sums. Each cluster's observations must be added together.
type Mean struct {
	cluster  int
	y, n     float64 // of the open cluster
	clusters int     // closed ones, as are the sums below

	sumY, sumN, sumYY, sumYN, sumNN float64
}

// Add adds y out of n: 1 of 1 for a success, or 3 of 5 nodes.
func (m *Mean) Add(cluster int, y, n float64) {
	if cluster != m.cluster {
		m.close()
	}
	m.cluster, m.y, m.n = cluster, m.y+y, m.n+n
}

func (m *Mean) close() {
	if m.n > 0 {
		m.clusters++
		m.sumY, m.sumN = m.sumY+m.y, m.sumN+m.n
		m.sumYY, m.sumYN, m.sumNN = m.sumYY+m.y*m.y, m.sumYN+m.y*m.n, m.sumNN+m.n*m.n
	}
	m.y, m.n = 0, 0
}

// Value returns the mean, or nil if nothing was added.
func (m Mean) Value() *float64 {
	m.close()
	return Ratio(m.sumY, m.sumN)
}

// Ratio returns y/n, or nil if n is 0.
func Ratio[T int | int64 | float64](y, n T) *float64 {
	if n == 0 {
		return nil
	}
	return new(float64(y) / float64(n))
}

// moments returns the mean and its cluster-robust variance. m must be closed.
func (m Mean) moments() (mean, variance float64) {
	k := float64(m.clusters)
	mean = m.sumY / m.sumN
	residuals := m.sumYY - 2*mean*m.sumYN + mean*mean*m.sumNN
	if residuals < 1e-12*m.sumYY { // rounding
		return mean, 0
	}
	return mean, k / (k - 1) * residuals / (m.sumN * m.sumN)
}

// StudentInterval suits scores in [0, 1]. It is nil for fewer than two clusters.
func (m Mean) StudentInterval() *Interval {
	if m.close(); m.clusters < 2 {
		return nil
	}
	mean, variance := m.moments()
	half := student(m.clusters-1) * math.Sqrt(variance)
	return &Interval{max(0, mean-half), min(1, mean+half)}
}

// WilsonInterval suits rates, as it has a width at 0 and at 1. Its sample size is
// the number of independent trials that would give the observed variance. It is
// nil for fewer than two clusters.
func (m Mean) WilsonInterval() *Interval {
	if m.close(); m.clusters < 2 {
		return nil
	}
	p, variance := m.moments()
	n := float64(m.clusters) // with no variance to go by, assume the worst
	if variance > 0 {
		n = min(p*(1-p)/variance, m.sumN)
	}
	t := student(m.clusters - 1)
	centre, half := p+t*t/(2*n), t*math.Sqrt(p*(1-p)/n+t*t/(4*n*n))
	scale := 1 + t*t/n
	return &Interval{max(0, min(p, (centre-half)/scale)), min(1, max(p, (centre+half)/scale))}
}

// student returns the 97.5th percentile of Student's t.
func student(degrees int) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: float64(degrees)}.Quantile(0.975)
}

// AllOf returns the chance that k of n rollouts, drawn without replacement, are
// all among c given ones. For c successes that is pass^k, and pass@k is
// 1 - AllOf(n-c, n, k).
func AllOf(c, n, k int) float64 {
	chance := 1.0
	for i := range k {
		chance *= float64(max(c-i, 0)) / float64(n-i)
	}
	return chance
}

// Deviation returns the sample standard deviation of two or more values.
func Deviation(values []float64) float64 {
	var mean, squares float64
	for i, v := range values {
		delta := v - mean
		mean += delta / float64(i+1)
		squares += delta * (v - mean)
	}
	return math.Sqrt(squares / float64(len(values)-1))
}
