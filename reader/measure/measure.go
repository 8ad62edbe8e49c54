// Package measure rates a reader on labelled texts. It is the server's own.
package measure

import (
	"context"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"golang.org/x/sync/errgroup"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/reader"
)

// Version is that of the report's JSON.
const Version = 1

// Report says how a reader did.
type Report struct {
	Version int      `json:"version"`
	Groups  []string `json:"groups"`
	Rows    []Row    `json:"rows"`
	Texts   int      `json:"texts"`
	// ByModel counts the readings that a model made. The rules made the rest.
	ByModel          int    `json:"by_model"`
	PromptTokens     int    `json:"prompt_tokens"`
	CompletionTokens int    `json:"completion_tokens"`
	Misses           []Miss `json:"misses"`
}

// Row is one check, with a score for each group of texts that it applies to.
type Row struct {
	Check  string           `json:"check"`
	Scores map[string]Score `json:"scores"`
}

// Score counts texts.
type Score struct {
	Right int `json:"right"`
	Of    int `json:"of"`
}

// Miss is a text that failed a check.
type Miss struct {
	Group string `json:"group"`
	Check string `json:"check"`
	Text  string `json:"text"`
}

// Spread returns at most limit of the samples, evenly spaced. A limit of 0 is none.
func Spread(samples []Sample, limit int) []Sample {
	if limit == 0 || limit >= len(samples) {
		return samples
	}
	chosen := make([]Sample, limit)
	for i := range chosen {
		chosen[i] = samples[i*len(samples)/limit]
	}
	return chosen
}

// ReadAll reads each sample once, that many at a time.
func ReadAll(ctx context.Context, r reader.Reader, samples []Sample, concurrency int) ([]event.Reading, llm.Usage, error) {
	readings, usage := make([]event.Reading, len(samples)), make([]llm.Usage, len(samples))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)
	for i := range samples {
		group.Go(func() (err error) {
			readings[i], usage[i], err = r.Read(ctx, samples[i].request())
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, llm.Usage{}, fmt.Errorf("the reader: %w", err)
	}
	var total llm.Usage
	for _, one := range usage {
		total.Add(one)
	}
	return readings, total, nil
}

// Run rates a reader on the samples.
func Run(ctx context.Context, r reader.Reader, samples []Sample, concurrency int) (*Report, error) {
	readings, usage, err := ReadAll(ctx, r, samples, concurrency)
	if err != nil {
		return nil, err
	}
	report := &Report{Version: Version, Texts: len(samples), PromptTokens: usage.PromptTokens, CompletionTokens: usage.CompletionTokens}
	for i, s := range samples {
		if !slices.Contains(report.Groups, s.Group) {
			report.Groups = append(report.Groups, s.Group)
		}
		if readings[i].By == "model" {
			report.ByModel++
		}
	}
	slices.Sort(report.Groups)
	for _, c := range checks {
		report.score(c, samples, readings)
	}
	return report, nil
}

func (r *Report) score(c check, samples []Sample, readings []event.Reading) {
	row := Row{Check: c.name, Scores: map[string]Score{}}
	for i := range samples {
		s := &samples[i]
		if !c.applies(s) {
			continue
		}
		score := row.Scores[s.Group]
		score.Of++
		if c.passes(s, &readings[i]) {
			score.Right++
		} else {
			r.Misses = append(r.Misses, Miss{s.Group, c.name, s.Text})
		}
		row.Scores[s.Group] = score
	}
	r.Rows = append(r.Rows, row)
}

// Write prints the report as a table, and then its misses if they are wanted.
func (r *Report) Write(w io.Writer, misses bool) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, group := range r.Groups {
		fmt.Fprint(table, "\t", group)
	}
	for _, row := range r.Rows {
		fmt.Fprint(table, "\n", row.Check)
		for _, group := range r.Groups {
			if score := row.Scores[group]; score.Of > 0 {
				fmt.Fprintf(table, "\t%.0f%% of %d", 100*float64(score.Right)/float64(score.Of), score.Of)
			} else {
				fmt.Fprint(table, "\t-")
			}
		}
	}
	fmt.Fprintf(table, "\n\n%d texts. A model read %d of them, in %d prompt and %d completion tokens. The rules, which know only English, read the rest.\n",
		r.Texts, r.ByModel, r.PromptTokens, r.CompletionTokens)
	for i := 0; misses && i < len(r.Misses); i++ {
		fmt.Fprintf(table, "%s: %s: %q\n", r.Misses[i].Group, r.Misses[i].Check, r.Misses[i].Text)
	}
	return table.Flush()
}
