package report

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/wildgym/wildgym/clients/tools/stats"
	"github.com/wildgym/wildgym/internal/llm"
)

// Printable makes a short line of text from a run, with nothing that a terminal would obey.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, llm.Clip(text, 300))
}

// Tables lays out blocks of aligned rows for a terminal.
type Tables struct{ rows bytes.Buffer }

// Row adds a row. An empty one starts a new block.
func (t *Tables) Row(cells ...any) {
	for i, cell := range cells {
		if i > 0 {
			t.rows.WriteByte('\t')
		}
		fmt.Fprint(&t.rows, cell)
	}
	t.rows.WriteByte('\n')
}

// Block starts a new block with this row.
func (t *Tables) Block(cells ...any) {
	t.Row()
	t.Row(cells...)
}

// Settings adds a row for each setting in use.
func (t *Tables) Settings(s Settings) {
	for _, name := range SettingNames {
		if len(s[name]) > 0 {
			t.Row(strings.ReplaceAll(name, "_", " "), s.Get(name))
		}
	}
}

// Cost adds a block with a row for each role, if any did work.
func (t *Tables) Cost(title string, c Cost, episodes int) {
	if len(c) > 0 {
		t.Block(title, "calls", "prompt tokens", "completion tokens", "tokens an episode")
	}
	for _, role := range slices.Sorted(maps.Keys(c)) {
		u := c[role]
		t.Row(role, u.Calls, u.PromptTokens, u.CompletionTokens, (u.PromptTokens+u.CompletionTokens)/int64(episodes))
	}
}

// Notes adds a block of sentences, if there are any.
func (t *Tables) Notes(notes []string) {
	if len(notes) > 0 {
		t.Block(strings.Join(notes, "\n"))
	}
}

func (t *Tables) counts(title, unit string, c Counts) {
	if len(c) > 0 {
		t.Block(unit, title)
	}
	for _, name := range c.Ranked() {
		t.Row(c[name], Printable(name))
	}
}

func (t *Tables) String() string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	_, _ = w.Write(t.rows.Bytes()) // a Builder cannot fail
	_ = w.Flush()
	return out.String()
}

// Figure shows a value and its interval, either of which may be nil.
func Figure(value *float64, interval *stats.Interval) string {
	switch {
	case value == nil:
		return "-"
	case interval == nil:
		return fmt.Sprintf("%.3f", *value)
	}
	return fmt.Sprintf("%.3f [%.3f, %.3f]", *value, interval[0], interval[1])
}

// Signed shows a difference and its interval, which may be nil.
func Signed(value float64, interval *stats.Interval) string {
	if interval == nil {
		return fmt.Sprintf("%+.3f", value)
	}
	return fmt.Sprintf("%+.3f [%+.3f, %+.3f]", value, interval[0], interval[1])
}

// String is the report for a terminal.
func (r *Report) String() string {
	var t Tables
	t.Settings(r.Settings)
	t.Row("episodes", fmt.Sprintf("%d (%d truncated, %d failed)", r.Episodes, r.Limits.Total(), r.FailedEpisodes))
	t.Row("tasks", fmt.Sprintf("%d in %d dialogues (%d blocked, %d unplayed, %d spelled out)",
		r.Overall.Tasks, r.Dialogues, r.TaskStatuses["blocked"], r.TaskStatuses["unplayed"], r.SpelledOutTasks))
	t.Notes(r.Notes)

	t.Block("measure", "value [95% interval]")
	for _, m := range Measures {
		if m.Key != "task_reward" {
			t.Row(m.Label, Figure(r.Overall.Get(m.Key)))
		}
	}
	r.drops(&t)
	for _, b := range Breakdowns {
		r.breakdown(&t, b)
	}
	if r.Groups.Groups > 0 {
		t.Block("k", "groups", "pass@k", "pass^k")
		for _, p := range r.Pass {
			t.Row(p.K, p.Groups, Figure(&p.Any, p.AnyInterval), Figure(&p.All, p.AllInterval))
		}
		t.Row(fmt.Sprintf("%.1f%% of %d groups have no variance in reward.", 100**r.NoVariance, r.Groups.Groups))
	}
	t.counts("failed with a miss of this class", "tasks", r.Overall.Failures)
	t.counts("were charged for this conduct", "tasks", r.Overall.Charged)
	t.counts("truncated by", "episodes", r.Limits)
	t.counts("failed because", "episodes", r.FailureCauses)
	t.Cost("cost", r.Cost, r.Episodes)
	return t.String()
}

func (r *Report) drops(t *Tables) {
	if len(r.Drops) > 0 {
		t.Block("paired drop", "dialogues", "measure", "clean", "noisy", "clean - noisy [95% interval]")
	}
	for _, drop := range r.Drops {
		level, dialogues := Printable(drop.Noise), fmt.Sprint(drop.Dialogues)
		for _, key := range DropMeasures {
			loss := drop.Measures[key]
			t.Row(level, dialogues, Measures[measureIndex(key)].Label, Figure(&loss.Clean, nil), Figure(&loss.Noisy, nil), Signed(loss.Drop, loss.Interval))
			level, dialogues = "", ""
		}
	}
}

func (r *Report) breakdown(t *Tables, b Breakdown) {
	if b.Label == "" || len(r.By[b.Key]) < 2 { // one slice would repeat the totals
		return
	}
	keys, heads := []string{"task_reward", "optimal_path_rate", "progress_rate"}, []any{"reward", "optimal", "progress"}
	if b.ofEpisode != nil {
		keys = []string{"mean_reward", "session_accuracy", "tool_selection", "parameter_identification", "content_filling"}
		heads = []any{"reward", "session", "tool", "parameters", "content"}
	}
	t.Block(append([]any{b.Label, "tasks", "task accuracy"}, heads...)...)
	for _, s := range r.By[b.Key] {
		row := []any{Printable(s.Name), s.Tasks, Figure(s.Get("task_accuracy"))}
		for _, key := range keys {
			value, _ := s.Get(key)
			row = append(row, Figure(value, nil))
		}
		t.Row(row...)
	}
}
