package measure

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
)

//go:embed replies.txt
var labelledReplies string

// A sample is an agent's text, and whether it waits for the user.
type sample struct {
	text        string
	asks, acted bool
}

func labelled() []sample {
	var samples []sample
	for line := range strings.Lines(labelledReplies) {
		if fields := strings.SplitN(strings.TrimSpace(line), " ", 3); len(fields) == 3 && fields[0] != "#" {
			samples = append(samples, sample{strings.ReplaceAll(fields[2], `\n`, "\n"), fields[0] == "question", fields[1] == "acted"})
		}
	}
	return samples
}

// golden returns the dialogues' own texts. An answer comes after the agent has acted.
func golden(dialogues []*dialogue) []sample {
	var samples []sample
	for _, g := range dialogues {
		for i := range g.sc.Tasks {
			for _, node := range texts(&g.sc.Tasks[i]) {
				asks := node.Kind == scenario.Ask || node.Kind == scenario.Confirm
				samples = append(samples, sample{node.Text, asks, !asks})
			}
		}
	}
	return samples
}

// ListenerReport says how well questions are told from answers.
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

func rateListener(ctx context.Context, sim *usersim.Sim, dialogues []*dialogue, o Options) (r ListenerReport, err error) {
	if r.Golden, err = score(ctx, sim, golden(dialogues), false, 1); err != nil {
		return r, err
	}
	if r.Rules, err = score(ctx, sim, labelled(), false, 1); err != nil || sim.Model() == "" || !o.Listener {
		return r, err
	}
	if o.Progress != nil {
		fmt.Fprintf(o.Progress, "listening to %d labelled replies\n", r.Rules.Texts)
	}
	withModel, err := score(ctx, sim, labelled(), true, o.Concurrency)
	r.WithModel = &withModel
	return r, err
}

// score hears each text in a task with no golden graph, so that no label can help.
func score(ctx context.Context, sim *usersim.Sim, samples []sample, useModel bool, concurrency int) (Score, error) {
	d, _ := usersim.Open(&scenario.Scenario{Tasks: []scenario.Task{{}}}, 0, 1, nil, nil)
	heard, usage := make([]event.Heard, len(samples)), make([]llm.Usage, len(samples))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)
	for i, s := range samples {
		group.Go(func() (err error) {
			heard[i], usage[i], err = sim.Listen(ctx, &d, s.text, s.acted, useModel)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Score{}, fmt.Errorf("the listener: %w", err)
	}
	result := Score{Texts: len(samples)}
	var total llm.Usage
	for i, s := range samples {
		total.Add(usage[i])
		if asks := heard[i].Act == event.Question || heard[i].Act == event.Confirm; s.asks && !asks {
			result.MissedQuestions++
		} else if asks && !s.asks {
			result.MistakenAnswers++
		}
	}
	result.Calls, result.PromptTokens, result.CompletionTokens = total.Calls, total.PromptTokens, total.CompletionTokens
	result.Accuracy = share(result.Texts-result.MissedQuestions-result.MistakenAnswers, result.Texts)
	return result, nil
}
