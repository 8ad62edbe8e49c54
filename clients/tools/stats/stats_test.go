package stats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/stats"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 5e-4) {
		t.Errorf("%s is %.5f, want %.5f", what, got, want)
	}
}

func spans(t *testing.T, got *stats.Interval, low, high float64) {
	t.Helper()
	near(t, "the low end", got[0], low)
	near(t, "the high end", got[1], high)
}

func meanOf(clusters ...[]float64) (m stats.Mean) {
	for i, cluster := range clusters {
		for _, y := range cluster {
			m.Add(i, y, 1)
		}
	}
	return m
}

func TestIndependentScoresGetTheTextbookInterval(t *testing.T) {
	// Mean 0.5; s² = (0.04+0.01+0+0+0.01+0.04)/5 = 0.02; t(5) = 2.571; 2.571 √(0.02/6) = 0.1484.
	m := meanOf([]float64{0.3}, []float64{0.4}, []float64{0.5}, []float64{0.5}, []float64{0.6}, []float64{0.7})
	spans(t, m.StudentInterval(), 0.3516, 0.6484)
}

func TestRepeatingEachDialogueNarrowsNothing(t *testing.T) {
	// 2 of 4: the variance is 4/3 · 1/16 = 1/12, so n = (1/4)/(1/12) = 3. With t(3) = 3.182,
	// Wilson's half-width at p = 1/2 is t / (2 √(n + t²)) = 0.4392.
	spans(t, meanOf([]float64{1}, []float64{1}, []float64{0}, []float64{0}).WilsonInterval(), 0.0608, 0.9392)
	spans(t, meanOf([]float64{1, 1, 1}, []float64{1, 1, 1}, []float64{0, 0, 0}, []float64{0, 0, 0}).WilsonInterval(), 0.0608, 0.9392)
}

func TestAPerfectScoreStillHasAnInterval(t *testing.T) {
	var m stats.Mean
	for dialogue := range 11 {
		m.Add(dialogue, 4, 4)
	}
	spans(t, m.WilsonInterval(), 11/(11+2.228*2.228), 1) // n / (n + t(10)²)
}

func TestTooLittleGivesNoFigure(t *testing.T) {
	var paired stats.Paired
	if paired.Add(0, 0, 0, 1, 1); meanOf().Value() != nil || paired.Difference() != nil {
		t.Error("nothing has a mean")
	}
	one := meanOf([]float64{0, 1})
	if paired.Add(0, 1, 1, 0, 1); one.WilsonInterval() != nil || one.StudentInterval() != nil || paired.Difference().Interval != nil {
		t.Error("one dialogue has an interval")
	}
}

func TestIntervalsCoverTheTruthWhenDialoguesDiffer(t *testing.T) {
	random, covered := rand.New(rand.NewPCG(3, 4)), 0
	for range 2000 {
		var m stats.Mean
		for dialogue := range 30 {
			chance := math.Pow(random.Float64(), 3) // 1/4 on average
			for range 8 {
				m.Add(dialogue, math.Ceil(chance-random.Float64()), 1)
			}
		}
		if in := m.WilsonInterval(); in[0] <= 0.25 && 0.25 <= in[1] {
			covered++
		}
	}
	if covered < 1870 || covered > 1950 {
		t.Errorf("%d of 2000 intervals hold the truth", covered)
	}
}

func TestTheBootstrapResamplesDialogues(t *testing.T) {
	// Of 8 dialogues, 4 lose every task. A resample loses Binomial(8, 1/2) of them, which is
	// 0 with chance 0.4% and at most 1 with chance 3.5%: so the ends are 7/8 and 1/8.
	var p stats.Paired
	for dialogue := range 8 {
		for range 50 {
			p.Add(dialogue, 1, 1, float64(dialogue%2), 1)
		}
	}
	d := p.Difference()
	near(t, "the difference", d.Difference, -0.5)
	spans(t, d.Interval, -0.875, -0.125)
}

func TestDrawsWithoutReplacement(t *testing.T) {
	near(t, "pass^2 with 3 of 5", stats.AllOf(3, 5, 2), 3.0/10)
	near(t, "pass@2 with 3 of 5", 1-stats.AllOf(2, 5, 2), 9.0/10)
	near(t, "pass^4 with 3 of 5", stats.AllOf(3, 5, 4), 0)
	near(t, "the deviation of 1, 3 and 5", stats.Deviation([]float64{1, 3, 5}), 2)
}
