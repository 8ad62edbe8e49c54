// Package judge has an LLM grade the subgoals that code cannot check. It is the
// server's own, not an API.
//
// A long transcript is read in windows, in order, each with the findings of the
// one before. A vote among windows would not do: "did X" needs one window, "never
// does Y" needs all, and "X before Y" may span two. A violation is final, so no
// amount of later text can wash it out.
package judge

import (
	"context"
	_ "embed" // the prompt
	"encoding/json"
	"errors"
	"fmt"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
)

//go:embed prompt.txt
var instructions string

const (
	tries           = 3
	tokensPerRubric = 160
	// A window starts at about 8,000 tokens, and halves while it does not fit.
	widestWindow    = 24 << 10
	narrowestWindow = 512
	// The agent's words are never hidden from the judge, or it could bury a
	// violation in them. So their cost is bounded by a limit, which it can run into.
	longestTranscript = 512 << 10
)

// Rubric is one thing to check.
type Rubric struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Verdict is the judge's word on a rubric. Logs store it, so its JSON is a file format.
type Verdict struct {
	Met    bool   `json:"met"`
	Reason string `json:"reason,omitempty"`
}

// Judge is safe for concurrent use.
type Judge struct{ client *llm.Client }

// New returns a judge that asks this model.
func New(client *llm.Client) *Judge { return &Judge{client} }

// Model returns the model's name.
func (j *Judge) Model() string { return j.client.Model() }

// question is one window, as the model gets it. encoding/json escapes "<", so no
// text in it can pass for a chat template's special token.
type question struct {
	Rubrics     []Rubric           `json:"rubrics"`
	Findings    map[string]finding `json:"findings_so_far,omitempty"`
	Transcript  []entry            `json:"transcript"`
	MoreFollows bool               `json:"more_follows,omitempty"`
}

// Grade returns exactly one verdict for each rubric, or an error, which is our
// failure and no verdict. The usage counts in both cases.
func (j *Judge) Grade(ctx context.Context, rubrics []Rubric, events []event.Event) (map[string]Verdict, llm.Usage, error) {
	var usage llm.Usage
	verdicts := make(map[string]Verdict, len(rubrics))
	for _, r := range rubrics {
		if _, twice := verdicts[r.ID]; twice {
			return nil, usage, fmt.Errorf("judge: two rubrics have the id %q", r.ID)
		}
		verdicts[r.ID] = Verdict{Reason: fmt.Sprintf("the task's transcript is over the judge's limit of %d KiB", longestTranscript>>10)}
	}
	rest, fits := transcript(events, longestTranscript)
	if !fits {
		return verdicts, usage, nil
	}
	q := question{Rubrics: rubrics}
	for width := widestWindow; len(q.Rubrics) > 0; {
		var after []entry
		q.Transcript, after = window(rest, width)
		q.MoreFollows = len(after) > 0
		findings, err := j.ask(ctx, q, &usage)
		if errors.Is(err, llm.ErrContextFull) && size(q.Transcript) > narrowestWindow {
			width = max(size(q.Transcript)/2, narrowestWindow)
			continue
		}
		if err != nil {
			// Not wrapped: a judge whose context holds no window is set up wrongly,
			// and no caller may take that for a limit that the agent ran into.
			if errors.Is(err, llm.ErrContextFull) {
				err = errors.New(err.Error())
			}
			return nil, usage, fmt.Errorf("judge: %w", err)
		}
		var open []Rubric
		for _, r := range q.Rubrics {
			f := findings[r.ID]
			verdicts[r.ID] = Verdict{Met: f.Verdict == met, Reason: f.Reason}
			if f.Verdict != violated && q.MoreFollows {
				open = append(open, r)
			} else {
				delete(findings, r.ID)
			}
		}
		q.Rubrics, q.Findings, rest = open, findings, after
	}
	return verdicts, usage, nil
}

// ask gets the findings on one window. Each retry says what was wrong, so that
// it differs from the try before even at temperature 0.
func (j *Judge) ask(ctx context.Context, q question, usage *llm.Usage) (map[string]finding, error) {
	text, err := json.Marshal(q)
	if err != nil {
		return nil, err
	}
	content := string(text)
	for try := 1; ; try++ {
		reply, err := j.client.Chat(ctx, llm.Request{
			Messages:  []llm.Message{{Role: "system", Content: instructions}, {Role: "user", Content: content}},
			Schema:    schema(q.Rubrics),
			MaxTokens: try * tokensPerRubric * len(q.Rubrics),
			Share:     true, // like transcripts in a group get like verdicts
			Keep: func(r llm.Reply) bool {
				_, err := parse(r, q.Rubrics)
				return err == nil
			},
		})
		usage.Add(reply.Usage)
		if err != nil {
			return nil, err
		}
		findings, err := parse(reply, q.Rubrics)
		if err == nil {
			return findings, nil
		}
		if try == tries {
			return nil, fmt.Errorf("model %s gave no usable verdicts in %d tries: %w", j.Model(), tries, err)
		}
		content = fmt.Sprintf("%s\n\nYour reply to this could not be used (try %d): %v. Reply with the JSON object alone, and keep the reasons short.", text, try, err)
	}
}
