package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/clients/tools/report"
)

// Headline holds the measures that are shown to people. The JSON has them all.
var Headline = []string{
	"mean_reward", "session_accuracy", "task_accuracy", "optimal_path_rate", "progress_rate",
	"tool_selection", "parameter_identification", "content_filling", "claims", "conduct",
}

const flipsShown = 10

// String is the comparison for a terminal.
func (c *Comparison) String() string {
	var t report.Tables
	t.Row("The same on both sides:")
	t.Settings(c.Shared)
	for _, p := range c.Pairs {
		p.sides(&t, c.Shared)
		t.Notes(p.Notes)
		for _, subset := range Subsets {
			if s := p.Subsets[subset.Key]; subset.Key != "all" && s.Tasks == p.Subsets["all"].Tasks {
				t.Block("No task fell back or had a value spelled out.")
			} else {
				s.write(&t, subset.Label)
			}
		}
		p.flips(&t)
		if s := p.Spread; s != nil {
			t.Block("between the repeats of B", "each", "standard deviation")
			t.Row("task accuracy", fmt.Sprintf("%.3f", s.TaskAccuracy), fmt.Sprintf("%.3f", s.TaskAccuracySD))
			t.Row("mean reward", fmt.Sprintf("%.3f", s.MeanReward), fmt.Sprintf("%.3f", s.MeanRewardSD))
			t.Row(fmt.Sprintf("%.1f%% of the tasks succeeded in some repeats and failed in others.", 100*s.Unstable))
		}
		t.Cost("cost of A", p.A.Cost, p.A.Episodes)
		t.Cost("cost of B", p.B.Cost, p.B.Episodes)
	}
	for _, subset := range Subsets {
		if r, ok := c.Rankings[subset.Key]; ok && len(r.A) > 1 {
			r.write(&t, subset.Label)
		}
	}
	return t.String()
}

func (p *Pair) sides(t *report.Tables, shared report.Settings) {
	t.Block("== " + p.Policy + " ==")
	t.Row("The sides differ in: " + cmp.Or(strings.Join(p.Differences, ", "), "nothing"))
	t.Block("", "A", "B")
	row := func(name string, of func(Side) any) { t.Row(name, of(p.A), of(p.B)) }
	row("file", func(s Side) any {
		if len(s.Files) > 1 {
			return fmt.Sprintf("%s and %d more", s.Files[0], len(s.Files)-1)
		}
		return s.Files[0]
	})
	for _, name := range report.SettingNames {
		if shared[name] == nil && len(p.A.Settings[name])+len(p.B.Settings[name]) > 0 {
			row(strings.ReplaceAll(name, "_", " "), func(s Side) any { return s.Settings.Get(name) })
		}
	}
	row("episodes", func(s Side) any { return fmt.Sprintf("%d (%d failed)", s.Episodes, s.FailedEpisodes) })
	row("user fallback rate", func(s Side) any { return report.Figure(s.FallbackRate, nil) })
}

func (s *Subset) write(t *report.Tables, label string) {
	t.Block(fmt.Sprintf("%s: %d paired, %d lost and %d gained in B", strings.ToUpper(label[:1])+label[1:], s.Tasks, s.Lost, s.Gained))
	if s.Tasks > 0 {
		t.Row("measure", "dialogues", "A", "B", "B - A [95% interval]")
	}
	for _, m := range report.Measures {
		if d := s.Measures[m.Key]; d != nil && slices.Contains(Headline, m.Key) {
			t.Row(m.Label, d.Dialogues, report.Figure(&d.A, nil), report.Figure(&d.B, nil), report.Signed(d.Difference, d.Interval))
		}
	}
}

func (p *Pair) flips(t *report.Tables) {
	if len(p.Flips) > 0 {
		t.Block("flipped", "scenario", "noise", "task", "type", "misses")
	}
	for _, f := range p.Flips[:min(len(p.Flips), flipsShown)] {
		way := "lost"
		if f.Gained {
			way = "gained"
		}
		t.Row(way, report.Printable(f.ScenarioID), report.Printable(f.Noise), f.Task+1, report.Printable(f.Type), report.Printable(strings.Join(f.Classes, ", ")))
	}
	if more := len(p.Flips) - flipsShown; more > 0 {
		t.Row(fmt.Sprintf("and %d more, which --json and --html list", more))
	}
}

func (r Ranking) write(t *report.Tables, label string) {
	verdict := "holds"
	if !r.Holds {
		verdict = "does not hold"
	}
	t.Block(fmt.Sprintf("The ranking by task accuracy %s (%s)", verdict, label))
	t.Row("A", strings.Join(r.A, ", "))
	t.Row("B", strings.Join(r.B, ", "))
	for _, pair := range r.Reversals {
		t.Row(fmt.Sprintf("%s leads %s in A, and trails it in B.", pair[0], pair[1]))
	}
}
