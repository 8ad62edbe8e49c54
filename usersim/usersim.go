// Package usersim is the simulated user. Code decides what the user wants and
// reveals (Director); the listener tells it what the agent asked (Sim.Listen); a
// voice puts its move into words, under a guard (Sim.Speak). The Go API is the
// server's own; the persona and prompt files are public.
package usersim

import (
	"fmt"

	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/textfile"
)

// Config sets a Sim up. Its zero value gives the scripted user.
type Config struct {
	LLM         *llm.Client // or nil
	PromptDir   string      // its files replace the built-in prompts of the same names
	PersonaFile string      // seeds draw from these; the built-in ones remain, by name
}

// Sim is shared by all episodes, and is safe for concurrent use.
type Sim struct {
	llm      *llm.Client
	prompts  map[string]*prompt
	personas []Persona
	drawn    int // seeds draw from this many of the first personas
}

// New reads and checks the files that config names.
func New(config Config) (*Sim, error) {
	s := &Sim{llm: config.LLM}
	var err error
	if s.prompts, err = loadPrompts(config.PromptDir); err != nil {
		return nil, err
	}
	if s.personas, err = parsePersonas(builtinPersonas); err != nil {
		return nil, fmt.Errorf("built-in personas: %w", err)
	}
	s.drawn = len(s.personas)
	if config.PersonaFile == "" {
		return s, nil
	}
	text, err := textfile.Read(config.PersonaFile)
	if err != nil {
		return nil, err
	}
	own, err := parsePersonas(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", config.PersonaFile, err)
	}
	s.personas, s.drawn = append(own, s.personas...), len(own)
	return s, nil
}

// Model returns the name of the live user's model, or "".
func (s *Sim) Model() string {
	if s.llm == nil {
		return ""
	}
	return s.llm.Model()
}

// maxHeardBytes is how much of an agent's text the rules read: its head and tail.
const maxHeardBytes = 8 << 10

func clip(text string) string { return llm.Clip(text, maxHeardBytes) }
