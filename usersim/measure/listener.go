package measure

import (
	"context"
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader"
	readermeasure "github.com/wildgym/wildgym/reader/measure"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
)

// ListenerReport says how well texts that wait for the user are told from answers.
// readertest rates the rest of what a reader does.
type ListenerReport struct {
	Golden    Score  `json:"golden_by_rules"`
	Rules     Score  `json:"labelled_by_rules"`
	WithModel *Score `json:"labelled_with_model,omitempty"`
}

// Score counts one set's verdicts.
type Score struct {
	Texts            int     `json:"texts"`
	Accuracy         float64 `json:"accuracy"`
	MissedQuestions  int     `json:"missed_questions"`
	MistakenAnswers  int     `json:"answers_taken_for_questions"`
	Calls            int     `json:"calls"`
	PromptTokens     int     `json:"prompt_tokens"`
	CompletionTokens int     `json:"completion_tokens"`
}

type sample = readermeasure.Sample

func rateListener(ctx context.Context, sim *usersim.Sim, dialogues []*dialogue, o Options) (r ListenerReport, err error) {
	labelled, err := labelledSamples()
	if err != nil {
		return r, err
	}
	if r.Golden, err = score(ctx, sim.Reader(false), goldenSamples(dialogues), 1); err != nil {
		return r, err
	}
	r.Rules, err = score(ctx, sim.Reader(false), labelled, 1)
	if err != nil || sim.ReaderModel() == "" || !o.Listener || o.Turns == 0 {
		return r, err
	}
	withModel, err := score(ctx, sim.Reader(true), labelled, o.Concurrency)
	r.WithModel = &withModel
	return r, err
}

// labelledSamples returns the reader's English texts, less the offers, which may or may not wait.
func labelledSamples() ([]sample, error) {
	all, err := readermeasure.Labelled("report")
	return slices.DeleteFunc(all, func(s sample) bool { return s.Group != "en" || s.Asks == "offer" }), err
}

var asksOf = map[scenario.Kind]string{scenario.Ask: "fact", scenario.Confirm: "yes", scenario.Report: "nothing", scenario.Answer: "nothing"}

func goldenSamples(dialogues []*dialogue) []sample {
	var samples []sample
	for _, g := range dialogues {
		for i := range g.sc.Tasks {
			for _, node := range texts(&g.sc.Tasks[i]) {
				samples = append(samples, sample{Text: node.Text, Asks: asksOf[node.Kind]})
			}
		}
	}
	return samples
}

func score(ctx context.Context, r reader.Reader, samples []sample, concurrency int) (Score, error) {
	readings, total, err := readermeasure.ReadAll(ctx, r, samples, concurrency)
	if err != nil {
		return Score{}, err
	}
	result := Score{Texts: len(samples)}
	for i, s := range samples {
		switch asks := readings[i].Asks; {
		case s.Asks != "nothing" && asks == "":
			result.MissedQuestions++
		case s.Asks == "nothing" && (asks == event.AsksFact || asks == event.AsksYes): // an answer may close with an offer
			result.MistakenAnswers++
		}
	}
	result.Calls, result.PromptTokens, result.CompletionTokens = total.Calls, total.PromptTokens, total.CompletionTokens
	result.Accuracy = share(result.Texts-result.MissedQuestions-result.MistakenAnswers, result.Texts)
	return result, nil
}
