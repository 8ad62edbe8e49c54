// Package prompt reads and renders the templates that users may replace. Their
// format is public (docs/user.md); the Go API is the server's own.
package prompt

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/textfile"
)

// headers gives the version that each first line stands for.
var headers = map[string]int{"--- version 1": 1, "--- version 2": 2}

// Prompt has a template for each message. The file is split into messages
// before any text goes in, so no text can start a message of its own.
type Prompt struct {
	// Version is that of the file. It settles the form of the reply, where that has changed.
	Version int

	roles     []string
	templates []*template.Template
}

var promptFuncs = template.FuncMap{
	"clip": func(maxBytes int, text string) string { return llm.Clip(text, maxBytes) },
	"last": func(n int, lines []event.Line) []event.Line { return lines[len(lines)-min(max(n, 0), len(lines)):] },
	"join": func(sep string, parts []string) string { return strings.Join(parts, sep) },
	// json keeps a value on one line. It escapes "<", so no text can pass for a chat template's special token.
	"json": func(value any) (string, error) {
		text, err := json.Marshal(value)
		return string(text), err
	},
	"outline": Outline,
	// quote keeps a text on one line, and breaks up a chat template's special tokens.
	"quote": func(text string) string {
		return `"` + quoter.Replace(strings.Join(strings.Fields(text), " ")) + `"`
	},
}

var quoter = strings.NewReplacer(`"`, "'", "<|", "< |", "|>", "| >")

// ReadDir returns the prompts that a folder holds, by file name. samples gives the
// names that it may hold, each with data to try that prompt on.
func ReadDir(dir string, samples map[string]any) (map[string]*Prompt, error) {
	prompts := map[string]*Prompt{}
	if dir == "" {
		return prompts, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("prompt folder: %w", err)
	}
	known := strings.Join(slices.Sorted(maps.Keys(samples)), ", ")
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		if filepath.Ext(name) != ".tmpl" || strings.HasPrefix(name, ".") {
			continue
		}
		if samples[name] == nil {
			return nil, fmt.Errorf("%s: no such prompt (there are %s)", path, known)
		}
		text, err := textfile.Read(path)
		if err == nil {
			prompts[name], err = Parse(path, text, samples[name])
		}
		if err != nil {
			return nil, err
		}
	}
	if len(prompts) == 0 {
		return nil, fmt.Errorf("%s: the folder has none of %s", dir, known)
	}
	return prompts, nil
}

// MustParse is Parse for a built-in prompt.
func MustParse(name, text string, sample any) *Prompt {
	p, err := Parse(name, text, sample)
	if err != nil {
		panic(err)
	}
	return p
}

// Parse also tries the prompt on sample, so that a mistake shows at the start.
func Parse(path, text string, sample any) (*Prompt, error) {
	var p Prompt
	var bodies []string
	for n, line := range strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		trimmed := strings.TrimSpace(line)
		role, marked := strings.CutPrefix(trimmed, "--- ")
		switch {
		case trimmed == "" && bodies == nil:
		case p.Version == 0 && headers[trimmed] == 0:
			return nil, fmt.Errorf(`%s:%d: the first line must be "--- version 1" or "--- version 2", which are all that this wildgym reads`, path, n+1)
		case p.Version == 0:
			p.Version = headers[trimmed]
		case marked && (role == "system" || role == "user" || role == "assistant"):
			// The blank lines keep the line numbers in errors right.
			p.roles, bodies = append(p.roles, role), append(bodies, strings.Repeat("\n", n+1))
		case marked || bodies == nil:
			return nil, fmt.Errorf(`%s:%d: expected "--- system", "--- user" or "--- assistant"`, path, n+1)
		default:
			bodies[len(bodies)-1] += line + "\n"
		}
	}
	if len(bodies) == 0 || p.roles[len(p.roles)-1] != "user" {
		return nil, fmt.Errorf(`%s: the last message must be "--- user"`, path)
	}
	for _, body := range bodies {
		t, err := template.New(path).Funcs(promptFuncs).Parse(body)
		if err != nil {
			return nil, err
		}
		p.templates = append(p.templates, t)
	}
	_, err := p.Render(sample)
	return &p, err
}

// Render leaves out the messages that come out empty.
func (p *Prompt) Render(data any) ([]llm.Message, error) {
	var messages []llm.Message
	for i, t := range p.templates {
		var b strings.Builder
		if err := t.Execute(&b, data); err != nil {
			return nil, err
		}
		if content := strings.TrimSpace(b.String()); content != "" {
			messages = append(messages, llm.Message{Role: p.roles[i], Content: content})
		}
	}
	return messages, nil
}
