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

	maxReadBackTokens  = 160
	maxDifferenceBytes = 200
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
}

// Verdict says whether a user's line is fit to be sent.
type Verdict string

// The verdicts.
const (
	Faithful      Verdict = "faithful"
	Differs       Verdict = "differs"   // from every option, from the draft, or from what the brief wants
	SpeaksAsAgent Verdict = "assistant" // it has the other side's role
	WrongLanguage Verdict = "language"
)

// Finding is what read-back makes of a line.
type Finding struct {
	Verdict    Verdict
	Difference string // in the model's words
	Closest    int    // the position in Options of what it means

	// These are for a line that pursues a brief.
	Agrees bool // to what the agent has just put to it
	Asks   bool // for anything
	Done   bool // it closes the chat, and nothing in the brief is left to ask for
}

// ReadBack reads the live user's lines with a model. It is not told which option is the move.
type ReadBack struct {
	client                *llm.Client
	pick, compare, review question
}

// A question is a prompt, and the form of the reply that it asks for.
type question struct {
	prompt *prompt.Prompt
	schema jsonv.Value
}

var sampleLine = UserLine{Conversation: []event.Line{{}}, Options: []jsonv.Value{jsonv.NewObject()}}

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

var findingFields = jsonv.MustParse(`{
	"closest": {"type": "integer"}, "difference": {"type": "string"},
	"verdict": {"type": "string", "enum": ["faithful", "differs", "assistant", "language"]},
	"agrees": {"type": "boolean"}, "asks": {"type": "boolean"}, "done": {"type": "boolean"}}`)

func findingSchema(fields []string) jsonv.Value {
	properties := jsonv.NewObject()
	var required []jsonv.Value
	for _, name := range fields {
		properties = properties.With(name, findingFields.Get(name))
		required = append(required, jsonv.NewString(name))
	}
	schema := jsonv.MustParse(`{"type": "object", "additionalProperties": false}`)
	return schema.With("required", jsonv.NewArray(required...)).With("properties", properties)
}

// Read makes one call. Its error is ErrUnusable, or the client's.
func (b *ReadBack) Read(ctx context.Context, line UserLine) (Finding, llm.Usage, error) {
	q := b.compare
	if line.Options != nil {
		q = b.pick
	} else if line.Brief != "" {
		q = b.review
	}
	messages, err := q.prompt.Render(line)
	if err != nil {
		return Finding{}, llm.Usage{}, fmt.Errorf("%w: %w", ErrUnusable, err)
	}
	reply, err := b.client.Chat(ctx, llm.Request{
		Messages: messages, Schema: q.schema, Temperature: new(0.0), MaxTokens: maxReadBackTokens, Share: true,
	})
	if err != nil {
		return Finding{}, reply.Usage, err
	}
	found := firstObject(reply.Content)
	for _, name := range q.schema.Get("required").Items() {
		if name.Str() != "difference" && found.Get(name.Str()).IsZero() {
			return Finding{}, reply.Usage, ErrUnusable
		}
	}
	finding := Finding{
		Verdict:    Verdict(found.Get("verdict").Str()),
		Difference: llm.Clip(found.Get("difference").Str(), maxDifferenceBytes),
		Closest:    int(found.Get("closest").Float()),
		Agrees:     found.Get("agrees").Bool(), Asks: found.Get("asks").Bool(), Done: found.Get("done").Bool(),
	}
	switch finding.Verdict {
	case Faithful, Differs, SpeaksAsAgent, WrongLanguage:
		return finding, reply.Usage, nil
	}
	return Finding{}, reply.Usage, ErrUnusable
}
