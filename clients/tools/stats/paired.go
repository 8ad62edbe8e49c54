package stats

import (
	"math/rand/v2"
	"slices"
)

// Resamples is the size of a bootstrap.
const Resamples = 2000

// Paired accumulates one ratio of sums on two sides. Each cluster's observations
// must be added together.
type Paired struct {
	cluster  int
	clusters []sums
}

type sums struct{ a, ofA, b, ofB float64 }

func (s *sums) add(t sums) { *s = sums{s.a + t.a, s.ofA + t.ofA, s.b + t.b, s.ofB + t.ofB} }

func (s sums) difference() float64 { return s.b/s.ofB - s.a/s.ofA }

// Add adds a out of ofA, and b out of ofB, unless the measure is void on a side.
func (p *Paired) Add(cluster int, a, ofA, b, ofB float64) {
	if ofA == 0 || ofB == 0 {
		return
	}
	if len(p.clusters) == 0 || cluster != p.cluster {
		p.cluster, p.clusters = cluster, append(p.clusters, sums{})
	}
	p.clusters[len(p.clusters)-1].add(sums{a, ofA, b, ofB})
}

// Difference is B less A. Its JSON is public.
type Difference struct {
	A          float64   `json:"a"`
	B          float64   `json:"b"`
	Difference float64   `json:"difference"`
	Interval   *Interval `json:"interval"` // nil for one dialogue
	Dialogues  int       `json:"dialogues"`
}

// Difference returns nil if nothing was added. Its interval is the percentile
// bootstrap over whole clusters, and is the same each time.
func (p *Paired) Difference() *Difference {
	k := len(p.clusters)
	if k == 0 {
		return nil
	}
	var total sums
	for _, c := range p.clusters {
		total.add(c)
	}
	d := &Difference{A: total.a / total.ofA, B: total.b / total.ofB, Difference: total.difference(), Dialogues: k}
	if k == 1 {
		return d
	}
	random := rand.New(rand.NewPCG(1, 2))
	resampled := make([]float64, Resamples)
	for i := range resampled {
		var sample sums
		for range k {
			sample.add(p.clusters[random.IntN(k)])
		}
		resampled[i] = sample.difference()
	}
	slices.Sort(resampled)
	const tail = Resamples / 40
	d.Interval = &Interval{resampled[tail], resampled[Resamples-1-tail]}
	return d
}
