package script

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

// Program is a set of tools written in Starlark. It is a world.Runner.
type Program struct {
	tools   []*tool
	sources map[string]string
}

type tool struct {
	world.Tool
	fn *starlark.Function
}

// Load runs the file entry in the folder dir of fsys, and the files that it loads.
func Load(fsys fs.FS, dir, entry string) (*Program, error) {
	folder, err := fs.Sub(fsys, dir)
	if err != nil {
		return nil, err
	}
	return NewLoader(folder, dir, nil).Program(entry)
}

// LoadSources is Load for files in hand, by name.
func LoadSources(files map[string]string, entry string) (*Program, error) {
	return newLoader(func(name string) (string, error) {
		if text, ok := files[name]; ok {
			return text, nil
		}
		return "", fs.ErrNotExist
	}, "", nil).Program(entry)
}

// Program runs entry and returns the tools declared so far.
func (l *Loader) Program(entry string) (*Program, error) {
	if _, err := l.Exec(entry); err != nil {
		return nil, err
	}
	if len(l.tools) == 0 {
		return nil, fmt.Errorf("%s: no tool is declared; call tool(function, description, ...)", path.Join(l.label, entry))
	}
	for _, t := range l.tools {
		t.fn.Freeze() // a closure is not among the globals
	}
	return &Program{slices.Clone(l.tools), l.Sources()}, nil
}

// Tools returns the tools in the order of their declaration.
func (p *Program) Tools() []world.Tool {
	tools := make([]world.Tool, len(p.tools))
	for i, t := range p.tools {
		tools[i] = t.Tool
	}
	return tools
}

// Sources returns the text of the program's files, by name. Callers must not modify it.
func (p *Program) Sources() map[string]string { return p.sources }

var toolName = regexp.MustCompile(`^[A-Za-z0-9_]{1,64}$`)

// declare is tool(function, description, **parameters). The function's signature
// says which parameters are optional, so that schema and code cannot disagree.
func (l *Loader) declare(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var fn *starlark.Function
	var description string
	if err := starlark.UnpackPositionalArgs("tool", args, nil, 2, &fn, &description); err != nil {
		return nil, err
	}
	switch {
	case thread.Load == nil:
		return nil, errors.New("tool: tools can be declared only while a file loads")
	case !toolName.MatchString(fn.Name()) || fn.Name() == "lambda":
		return nil, fmt.Errorf("tool: a tool needs a name of at most 64 ASCII letters, digits and underscores, not %q", fn.Name())
	case slices.ContainsFunc(l.tools, func(t *tool) bool { return t.Name == fn.Name() }):
		return nil, fmt.Errorf("tool: %s is declared twice", fn.Name())
	case fn.NumParams() == 0 || fn.HasVarargs() || fn.HasKwargs():
		return nil, fmt.Errorf("tool: %s must take db, and then its parameters by name", fn.Name())
	}
	schema, err := parameters(fn, kwargs)
	if err != nil {
		return nil, fmt.Errorf("tool %s: %w", fn.Name(), err)
	}
	l.tools = append(l.tools, &tool{world.Tool{Name: fn.Name(), Description: description, Parameters: schema}, fn})
	return starlark.None, nil
}

func parameters(fn *starlark.Function, kwargs []starlark.Tuple) (jsonv.Value, error) {
	declared, err := Keywords(kwargs)
	if err != nil {
		return jsonv.Value{}, err
	}
	var properties []jsonv.Member
	var required []jsonv.Value
	for i := 1; i < fn.NumParams(); i++ {
		name, _ := fn.Param(i)
		schema := declared.Get(name)
		if schema.Kind() != jsonv.Object {
			return jsonv.Value{}, fmt.Errorf("parameter %s needs a schema, such as %s = param.string(\"...\")", name, name)
		}
		if fallback := fn.ParamDefault(i); fallback == nil {
			required = append(required, jsonv.NewString(name))
		} else if fallback != starlark.None {
			v, err := ToJSON(fallback)
			if err != nil {
				return jsonv.Value{}, fmt.Errorf("the default of %s: %w", name, err)
			}
			schema = schema.With("default", v)
		}
		properties = append(properties, jsonv.Member{Key: name, Value: schema})
		declared = declared.With(name, jsonv.Value{})
	}
	if left := declared.Members(); len(left) > 0 {
		return jsonv.Value{}, fmt.Errorf("the function has no parameter %s after db", left[0].Key)
	}
	return jsonv.NewObject(
		jsonv.Member{Key: "type", Value: jsonv.NewString("object")},
		jsonv.Member{Key: "properties", Value: jsonv.NewObject(properties...)},
		jsonv.Member{Key: "required", Value: jsonv.NewArray(required...)},
	), nil
}

// Run implements world.Runner.
func (p *Program) Run(name string, args jsonv.Value, state *world.State, clock string) (string, error) {
	return p.RunContext(context.Background(), name, args, state, clock)
}

// RunContext implements world.ContextRunner.
func (p *Program) RunContext(ctx context.Context, name string, args jsonv.Value, state *world.State, clock string) (string, error) {
	_, text, err := p.eval(ctx, name, args, state, clock)
	return text, err
}

// Eval is Run for a caller that is a script: it also returns the result as the tool did.
func (p *Program) Eval(name string, args jsonv.Value, state *world.State, clock string) (starlark.Value, string, error) {
	return p.eval(context.Background(), name, args, state, clock)
}

func (p *Program) eval(ctx context.Context, name string, args jsonv.Value, state *world.State, clock string) (starlark.Value, string, error) {
	i := slices.IndexFunc(p.tools, func(t *tool) bool { return t.Name == name })
	if i < 0 {
		return nil, "", fmt.Errorf("there is no tool %q", name)
	}
	mark := state.Mark()
	result, text, err := p.tools[i].run(ctx, args, &DB{state: state, clock: clock, writable: true})
	if err != nil {
		state.Rollback(mark)
		if refusal, ok := errors.AsType[*world.Refusal](err); ok {
			err = refusal
		}
	}
	return result, text, err
}

func (t *tool) run(ctx context.Context, args jsonv.Value, db *DB) (starlark.Value, string, error) {
	properties := t.Parameters.Get("properties")
	kwargs := make([]starlark.Tuple, 0, len(args.Members()))
	for _, m := range args.Members() {
		if m.Value.Kind() == jsonv.Null {
			continue // models send null for a parameter that they mean to leave out
		}
		v, err := admit(m.Value, properties.Get(m.Key))
		if err != nil {
			return nil, "", err
		}
		kwargs = append(kwargs, starlark.Tuple{starlark.String(m.Key), FromJSON(v)})
	}
	result, err := call(ctx, t.fn, starlark.Tuple{db}, kwargs)
	if err != nil {
		return nil, "", err
	}
	v, err := db.toJSON(result, 0)
	if err != nil {
		return nil, "", fmt.Errorf("%s: the result of %s: %w", t.fn.Position(), t.Name, err)
	}
	return result, v.Text(), nil
}

// maxNumber keeps an agent's integers exact as floats, and their products finite.
const maxNumber = 1e15

// admit makes an argument safe for a script that trusts its schema: integers
// are ints, and dates and times exist and have one spelling.
func admit(v, schema jsonv.Value) (jsonv.Value, error) {
	var err error
	switch v.Kind() {
	case jsonv.Number:
		f := v.Float()
		if math.Abs(f) > maxNumber {
			return v, refusef("The number %.40s is out of range.", v.String())
		}
		if schema.Get("type").Str() == "integer" && f == math.Trunc(f) {
			return jsonv.NewInt(int64(f)), nil
		}
	case jsonv.String:
		for _, f := range [...]format{dateFormat, timeFormat, datetimeFormat} {
			if f.keyword == schema.Get("format").Str() {
				moment, err := f.parse(v.Str())
				return jsonv.NewString(moment.Format(f.layout)), err
			}
		}
	case jsonv.Array:
		items := slices.Clone(v.Items())
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = admit(items[i], schema.Get("items"))
		}
		return jsonv.NewArray(items...), err
	case jsonv.Object:
		members := slices.Clone(v.Members())
		for i := 0; i < len(members) && err == nil; i++ {
			members[i].Value, err = admit(members[i].Value, schema.Get("properties").Get(members[i].Key))
		}
		return jsonv.NewObject(members...), err
	}
	return v, nil
}

func refusef(format string, args ...any) error {
	return &world.Refusal{Message: fmt.Sprintf(format, args...)}
}
