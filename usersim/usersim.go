// Package usersim is the simulated user. Code decides what the user wants and
// reveals (Director); a reader tells it what the agent said (Sim.Reader); a
// voice puts its move into words, under checks (Sim.Speak). The Go API is the
// server's own; the persona and prompt files are public.
package usersim

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/prompt"
	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/usersim/director"
	"github.com/wildgym/wildgym/usersim/voice"
)

// Config sets a Sim up. Its zero value gives the scripted user.
type Config struct {
	LLM         *llm.Client // or nil
	ReaderLLM   *llm.Client // nil means LLM
	PromptDir   string      // its files replace the built-in prompts of the same names
	PersonaFile string      // seeds draw from these; the built-in ones remain, by name
}

// readerTemperature is 0 unless the reader's own model was given another. The voice's is not the reader's.
func (c Config) readerTemperature() float64 {
	if c.ReaderLLM == nil || c.ReaderLLM.Temperature() == nil {
		return 0
	}
	return *c.ReaderLLM.Temperature()
}

// Sim is shared by all episodes, and is safe for concurrent use.
type Sim struct {
	llm         *llm.Client
	voice       *voice.Voice
	reader      reader.Reader // the rules, if there is no model
	readerModel string
	ownReader   bool
	personas    []Persona
	drawn       int // seeds draw from this many of the first personas
}

// New reads and checks the files that config names.
func New(config Config) (*Sim, error) {
	s := &Sim{llm: config.LLM}
	samples := reader.PromptSamples()
	maps.Copy(samples, voice.PromptSamples())
	maps.Copy(samples, reader.ReadBackSamples())
	prompts, err := prompt.ReadDir(config.PromptDir, samples)
	if err != nil {
		return nil, err
	}
	readBack := reader.NewReadBack(cmp.Or(config.ReaderLLM, config.LLM), prompts)
	readBack.Temperature = config.readerTemperature()
	s.voice = voice.New(config.LLM, readBack, prompts)
	s.reader, s.ownReader = english.Rules{}, config.ReaderLLM != nil
	if client := cmp.Or(config.ReaderLLM, config.LLM); client != nil {
		model := reader.NewModel(client, prompts, english.Rules{})
		model.Temperature = config.readerTemperature()
		s.reader, s.readerModel = model, client.Model()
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
	for i := range own {
		own[i].Habits.Anywhere = own[i].Habits != director.Habits{} // its author has asked for them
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

// ReaderModel returns the name of the reader's model, or "".
func (s *Sim) ReaderModel() string { return s.readerModel }

// HasOwnReader reports whether the reader was given a model of its own, and not just the user's.
func (s *Sim) HasOwnReader() bool { return s.ownReader }

// Reader returns the model reader if there is one and it is wanted, and else the rules.
func (s *Sim) Reader(useModel bool) reader.Reader {
	if useModel {
		return s.reader
	}
	return english.Rules{}
}

// Speech is a move to be put into words.
type Speech = voice.Speech

// Language is what the live user writes in.
type Language = voice.Language

// ParseLanguage reads a BCP 47 tag, or "".
var ParseLanguage = voice.ParseLanguage

// ErrRejected means that every try at a line was rejected, and Speech.GiveUp was set.
var ErrRejected = voice.ErrRejected

// Speak says a move, as voice.Voice does.
func (s *Sim) Speak(ctx context.Context, speech Speech) (event.User, llm.Usage, error) {
	return s.voice.Speak(ctx, speech)
}

// Voice returns the voice, for measuring it.
func (s *Sim) Voice() *voice.Voice { return s.voice }
