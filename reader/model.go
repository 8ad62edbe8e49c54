package reader

import (
	"cmp"
	"context"
	_ "embed" // the prompt
	"errors"
	"slices"
	"time"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/prompt"
)

const (
	readerPrompt = "reader.tmpl"
	// A listener's prompt asks only whether a text is a question, and about which facts.
	listenerPrompt = "listener.tmpl"

	// These bound the cost of a reading.
	maxPromptFacts   = 24
	maxPromptThings  = 40
	maxCustomerBytes = 600
	maxReplyTokens   = 2000
)

//go:embed prompts/reader.tmpl
var builtinPrompt string

// promptData is what a reader's prompt sees.
type promptData struct {
	Text         string
	Today        string
	Customer     string // the user's last line
	Conversation []event.Line
	Facts        []Fact
	Things       []Thing
}

var sampleData = promptData{Conversation: []event.Line{{}}, Facts: []Fact{{}}, Things: []Thing{{}}}

// PromptSamples returns the names of the prompts that a user may give the reader, each with data to try it on.
func PromptSamples() map[string]any {
	return map[string]any{readerPrompt: sampleData, listenerPrompt: sampleData}
}

// Model reads with a language model.
type Model struct {
	Temperature float64

	client *llm.Client
	floor  Reader
	prompt *prompt.Prompt
	format replyFormat
}

// NewModel returns a reader that uses the user's own prompt, if own has one. floor
// cuts texts into passages, and its reading stands where the model's reply is unusable.
func NewModel(client *llm.Client, own map[string]*prompt.Prompt, floor Reader) *Model {
	if own[readerPrompt] == nil && own[listenerPrompt] != nil {
		return &Model{client: client, floor: floor, prompt: own[listenerPrompt], format: listenerFormat}
	}
	chosen := cmp.Or(own[readerPrompt], prompt.MustParse(readerPrompt, builtinPrompt, sampleData))
	return &Model{client: client, floor: floor, prompt: chosen, format: readerFormat}
}

// Read makes one call, or none for a text that has no words.
func (m *Model) Read(ctx context.Context, req Request) (event.Reading, llm.Usage, error) {
	literal, _, err := m.floor.Read(ctx, req)
	if err != nil || len(literal.Passages) == 0 || literal.Asks == event.AsksNonsense {
		return literal, llm.Usage{}, err
	}
	messages, err := m.prompt.Render(dataFor(req))
	if err != nil {
		return literal, llm.Usage{}, nil //nolint:nilerr // a user's template that fails on this text must not spare it a grade
	}
	reply, err := m.client.Chat(ctx, llm.Request{
		Messages: messages, Schema: m.format.schema, Temperature: &m.Temperature, Share: true,
		MaxTokens: min(128+2*len(req.Text), maxReplyTokens),
	})
	if errors.Is(err, llm.ErrContextFull) {
		return literal, reply.Usage, nil
	} else if err != nil {
		return event.Reading{}, reply.Usage, err
	}
	reading, usable := m.format.apply(firstObject(reply.Content), literal, req)
	if !usable {
		return literal, reply.Usage, nil
	}
	reading.By = "model"
	return reading, reply.Usage, nil
}

func dataFor(req Request) promptData {
	data := promptData{
		Text:         llm.Clip(req.Text, MaxBytes),
		Today:        req.Clock[:min(len(req.Clock), len(time.DateOnly))],
		Conversation: req.Conversation,
		Facts:        req.Facts[:min(len(req.Facts), maxPromptFacts)],
		Things:       req.Things[:min(len(req.Things), maxPromptThings)],
	}
	for _, line := range slices.Backward(req.Conversation) {
		if line.FromUser {
			data.Customer = llm.Clip(line.Text, maxCustomerBytes)
			break
		}
	}
	return data
}

// firstObject returns the JSON that a reply holds, past any fence or preamble. It is absent if there is none.
func firstObject(reply string) jsonv.Value {
	start := max(slices.Index([]byte(reply), '{'), 0)
	value, _, _ := jsonv.ParsePrefix(reply[start:])
	return value
}
