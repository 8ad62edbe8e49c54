package usersim

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/usersim/director"
)

// Persona is a way of writing, and a temper.
type Persona = director.Persona

const (
	personaVersion  = 1
	defaultPatience = 4
	maxPatience     = 100
	maxStyleBytes   = 2000
)

//go:embed personas.yaml
var builtinPersonas string

// Persona returns the persona of that name, or with no name the one that the seed draws.
func (s *Sim) Persona(name string, from uint64) (*Persona, error) {
	if name == "" {
		return &s.personas[seed.New(from, "persona").IntN(s.drawn)], nil
	}
	var names []string
	for i := range s.personas {
		if s.personas[i].Name == name {
			return &s.personas[i], nil
		}
		names = append(names, s.personas[i].Name)
	}
	slices.Sort(names)
	return nil, fmt.Errorf("no persona %q (there are %s)", name, strings.Join(slices.Compact(names), ", "))
}

type personaFile struct {
	Version  int
	Personas []personaEntry
}

type personaEntry struct {
	Name, Style string
	Patience    *int
	Habits      director.Habits
}

func parsePersonas(text string) ([]Persona, error) {
	// The version is read alone first, as a newer file may have keys that are unknown here.
	var head struct{ Version int }
	if yaml.Unmarshal([]byte(text), &head) == nil && head.Version > personaVersion {
		return nil, fmt.Errorf("version %d is newer than this wildgym reads (%d)", head.Version, personaVersion)
	}
	var file personaFile
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch {
	case !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF):
		return nil, errors.New("there is more than one YAML document")
	case file.Version != personaVersion:
		return nil, fmt.Errorf(`the file must have "version: %d"`, personaVersion)
	case len(file.Personas) == 0:
		return nil, errors.New(`"personas" lists none`)
	}
	var personas []Persona
	for i, entry := range file.Personas {
		p := Persona{Name: entry.Name, Style: strings.TrimSpace(entry.Style), Patience: *cmp.Or(entry.Patience, new(defaultPatience)), Habits: entry.Habits}
		var cause string
		switch {
		case p.Name == "":
			cause = "it has no name"
		case slices.ContainsFunc(personas, func(q Persona) bool { return q.Name == p.Name }):
			cause = "the name is taken"
		case p.Style == "" || len(p.Style) > maxStyleBytes:
			cause = fmt.Sprintf("style must have 1 to %d bytes", maxStyleBytes)
		case p.Patience < 1 || p.Patience > maxPatience:
			cause = fmt.Sprintf("patience must be from 1 to %d", maxPatience)
		case !p.Habits.Valid():
			cause = "each habit must be from 0 to 1"
		default:
			personas = append(personas, p)
			continue
		}
		return nil, fmt.Errorf("persona %d (%q): %s", i+1, p.Name, cause)
	}
	return personas, nil
}
