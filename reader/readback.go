package reader

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/prompt"
)

const (
	pickPrompt    = "readback_move.tmpl"
	comparePrompt = "readback_line.tmpl"
	reviewPrompt  = "readback_brief.tmpl"

	maxJSONTokens = 160
	maxWordTokens = 32
)

//go:embed prompts/readback_*.tmpl
var readBackPrompts embed.FS

// ErrUnusable means that a read-back's prompt failed on this line, or that the model's reply cannot be read.
var ErrUnusable = errors.New("it could not be read back")

// UserLine is a line of the live user's, and what is known around it. Read-back's
// prompts see its fields. Exactly one of Options, Draft and Brief is set.
type UserLine struct {
	Line         string
	Conversation []event.Line // what was said before it
	Language     string       // the name of the language that it must be in, or ""

	Options []jsonv.Value // what it might mean, in no telling order
	Draft   string        // the pre-written line that it stands for
	Brief   string        // the open task that it pursues
	Watch   []string      // with a Brief: words for what it may ask for, such as "manager"
}

// ReadBack reads the live user's lines with a model. It is not told which option is the move.
type ReadBack struct {
	Temperature float64

	client                *llm.Client
	pick, compare, review question
}

// A question is a prompt, and the form of the reply that it asks for.
type question struct {
	prompt *prompt.Prompt
	schema jsonv.Value // only a prompt of version 1 is answered in JSON
}

// readBackData is what read-back's prompts see.
type readBackData struct {
	UserLine
	Choices string // the Options in one text, with a letter for each way in which they differ
}

var sampleLine = readBackData{UserLine: UserLine{Conversation: []event.Line{{}}, Options: []jsonv.Value{jsonv.NewObject()}}}

// ReadBackSamples returns the names of the prompts that a user may give read-back, each with data to try it on.
func ReadBackSamples() map[string]any {
	return map[string]any{pickPrompt: sampleLine, comparePrompt: sampleLine, reviewPrompt: sampleLine}
}

// NewReadBack uses the user's own prompts, where own has them.
func NewReadBack(client *llm.Client, own map[string]*prompt.Prompt) *ReadBack {
	ask := func(name string, fields ...string) question {
		text, _ := readBackPrompts.ReadFile("prompts/" + name) // an empty text fails to parse
		return question{cmp.Or(own[name], prompt.MustParse(name, string(text), sampleLine)), findingSchema(fields)}
	}
	return &ReadBack{
		client:  client,
		pick:    ask(pickPrompt, "closest", "difference", "verdict"),
		compare: ask(comparePrompt, "difference", "verdict"),
		review:  ask(reviewPrompt, "difference", "verdict", "agrees", "asks", "done"),
	}
}

// Read makes one call. Its error is ErrUnusable, or the client's.
func (b *ReadBack) Read(ctx context.Context, line UserLine) (Finding, llm.Usage, error) {
	q := b.compare
	if line.Options != nil {
		q = b.pick
	} else if line.Brief != "" {
		q = b.review
	}
	choices := newChoices(line.Options)
	messages, err := q.prompt.Render(readBackData{line, choices.text})
	if err != nil {
		return Finding{}, llm.Usage{}, fmt.Errorf("%w: %w", ErrUnusable, err)
	}
	inJSON := q.prompt.Version == 1
	request := llm.Request{Messages: messages, Temperature: &b.Temperature, MaxTokens: maxWordTokens, Share: true}
	if inJSON {
		request.Schema, request.MaxTokens = q.schema, maxJSONTokens
	}
	reply, err := b.client.Chat(ctx, request)
	if err != nil {
		return Finding{}, reply.Usage, err
	}
	var finding Finding
	if inJSON {
		finding, err = findingFromJSON(reply.Content, q.schema)
	} else {
		finding, err = findingFromWords(reply.Content, choices, line.Watch)
	}
	return finding, reply.Usage, err
}
