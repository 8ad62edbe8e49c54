package voice

import (
	"cmp"
	"embed"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/prompt"
)

const (
	movePrompt  = "move.tmpl"
	draftPrompt = "voice.tmpl"
	openPrompt  = "open.tmpl"
)

//go:embed prompts
var builtin embed.FS

// promptData is what the voice's prompts see. Its fields are public.
type promptData struct {
	Style        string
	Language     string // its name in English, or ""
	Today        string
	Move         string
	Conversation []event.Line
	Directions   []string
	Rejections   []string
	Keep         []string

	// Each prompt gets one of these.
	Meaning jsonv.Value
	Draft   string
	Brief   string
}

var sampleData = promptData{
	Move: "answer", Conversation: []event.Line{{}}, Meaning: jsonv.NewObject(),
	Directions: []string{""}, Rejections: []string{""}, Keep: []string{""},
}

// PromptSamples returns the names of the prompts that a user may give the voice, each with data to try it on.
func PromptSamples() map[string]any {
	return map[string]any{movePrompt: sampleData, draftPrompt: sampleData, openPrompt: sampleData}
}

// choosePrompt returns the user's own prompt of that name, or else the built-in one.
func choosePrompt(own map[string]*prompt.Prompt, name string) *prompt.Prompt {
	text, _ := builtin.ReadFile("prompts/" + name) // an empty text fails to parse
	return cmp.Or(own[name], prompt.MustParse(name, string(text), sampleData))
}
