package usersim

import (
	_ "embed" // the prompts
	"maps"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/prompt"
	"github.com/wildgym/wildgym/reader"
)

const (
	voicePrompt = "voice.tmpl"
	openPrompt  = "open.tmpl"
)

var (
	//go:embed prompts/voice.tmpl
	builtinVoice string
	//go:embed prompts/open.tmpl
	builtinOpen string
)

// loadPrompts returns the voice's prompts, and any that the folder holds for the reader.
func loadPrompts(dir string) (map[string]*prompt.Prompt, error) {
	speech := voiceData{Move: "answer", Conversation: []event.Line{{}}, Keep: []string{""}, Rejections: []string{""}}
	samples := reader.PromptSamples()
	samples[voicePrompt], samples[openPrompt] = speech, speech
	own, err := prompt.ReadDir(dir, samples)
	if err != nil {
		return nil, err
	}
	prompts := map[string]*prompt.Prompt{
		voicePrompt: prompt.MustParse(voicePrompt, builtinVoice, speech),
		openPrompt:  prompt.MustParse(openPrompt, builtinOpen, speech),
	}
	maps.Copy(prompts, own)
	return prompts, nil
}
