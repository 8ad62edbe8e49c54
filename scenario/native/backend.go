package native

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/script"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// defaultEntry names a script that is given as one text, and a pack's.
const defaultEntry = "tools.star"

type program struct {
	*script.Program
	entry, digest string
}

type state struct {
	base   *world.Base
	digest string
}

func given(v jsonv.Value) bool { return !v.IsZero() && v.Kind() != jsonv.Null }

// attach gives a scenario its tools, script and state, and returns a digest of the last two.
func (r *Reader) attach(f *file, path string, d *source.Decoder) string {
	tools := d.Tools("tools", f.ToolList)
	f.Tools = world.NewToolset(tools)
	if f.Domains != nil {
		return r.attachDomains(f, path, d)
	}
	if !given(f.Script) {
		if given(f.StateSpec) {
			d.Faults.Add("state", "a state needs a script whose tools use it")
		}
		return ""
	}
	s, err := cached(&r.states, f.StateSpec, path, r.loadState)
	if err != nil {
		d.Faults.Add("state", "%v", err)
	}
	p, err := cached(&r.scripts, f.Script, path, r.loadScript)
	if err != nil {
		d.Faults.Add("script", "%v", err)
	}
	if s == nil || p == nil {
		return ""
	}
	f.State, f.Runner = s.base, p
	declared := world.NewToolset(p.Tools())
	if !given(f.ToolList) {
		f.Tools = declared
	}
	for i, t := range tools {
		switch own := declared.Get(t.Name); {
		case own == nil:
			d.Faults.Add(source.Item("tools", i), "the script declares no tool %q", t.Name)
		case t.Parameters.IsZero():
			tools[i].Parameters = own.Parameters
			if t.Description == "" {
				tools[i].Description = own.Description
			}
		}
	}
	return p.digest + s.digest
}

// cached loads what spec gives or names only once for each folder.
func cached[T any](cache *map[string]*T, spec jsonv.Value, path string, load func(spec jsonv.Value, dir string) (*T, error)) (*T, error) {
	dir := filepath.Dir(path)
	key := source.Digest(dir, spec)
	if loaded := (*cache)[key]; loaded != nil {
		return loaded, nil
	}
	loaded, err := load(spec, dir)
	if *cache == nil {
		*cache = map[string]*T{}
	}
	(*cache)[key] = loaded
	return loaded, err
}

func beside(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

func (r *Reader) loadState(spec jsonv.Value, dir string) (*state, error) {
	switch spec.Kind() {
	case jsonv.Null:
		spec = jsonv.Value{}
	case jsonv.String:
		path := beside(dir, spec.Str())
		r.Files = append(r.Files, path)
		doc, err := source.Only(path)
		if err != nil {
			return nil, err
		}
		spec = doc.Value
	}
	base, err := world.NewBase(spec)
	if err != nil {
		return nil, err
	}
	return &state{base, source.Digest(spec)}, nil
}

// loadScript takes a file's name, Starlark text, or files by name with the entry first.
func (r *Reader) loadScript(spec jsonv.Value, dir string) (*program, error) {
	p := &program{entry: defaultEntry}
	var err error
	switch text := spec.Str(); {
	case strings.Contains(text, "\n"):
		p.Program, err = script.LoadSources(map[string]string{p.entry: text}, p.entry)
	case text != "":
		dir, p.entry = filepath.Split(beside(dir, text))
		loader := script.NewLoader(script.Dir(filepath.Clean(dir)), dir, nil)
		p.Program, err = loader.Program(p.entry)
		for name := range loader.Sources() {
			r.Files = append(r.Files, filepath.Join(dir, name))
		}
	case len(spec.Members()) > 0:
		files := map[string]string{}
		for _, m := range spec.Members() {
			if m.Value.Kind() != jsonv.String {
				return nil, errors.New(m.Key + ": expected the file's text")
			}
			files[m.Key] = m.Value.Str()
		}
		p.entry = spec.Members()[0].Key
		p.Program, err = script.LoadSources(files, p.entry)
	default:
		err = errors.New("expected a file's name, Starlark text, or an object of files by name")
	}
	if err != nil && filepath.Ext(p.entry) == ".py" {
		return nil, fmt.Errorf("%w; a script is Starlark, not Python (see docs/packs.md)", err)
	}
	if err != nil {
		return nil, err
	}
	p.digest = source.Digest(p.Sources())
	return p, nil
}
