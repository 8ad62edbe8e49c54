package script

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

// Function is one function of a script that stands inside another file, as a domain's does.
type Function struct {
	fn     *starlark.Function
	tables map[string]string
}

// Compile runs a script whose first line is at that line of a file, and returns its function of
// this name. tables gives the state's name for each table that the script may use.
func Compile(file string, line int, text, name string, tables map[string]string) (*Function, error) {
	noFiles := func(string) (string, error) { return "", errors.New("this script can load no file") }
	globals, err := newLoader(noFiles, "", nil).run(file, strings.Repeat("\n", line-1)+text)
	if err != nil {
		return nil, err
	}
	globals.Freeze()
	fn, defined := globals[name].(*starlark.Function)
	if !defined {
		return nil, fmt.Errorf("the script defines no function %s", name)
	}
	return &Function{fn, tables}, nil
}

// Parameters counts the function's parameters, db included.
func (f *Function) Parameters() int { return f.fn.NumParams() }

// Place returns the file, line and column of the function.
func (f *Function) Place() string { return f.fn.Position().String() }

// Call gives the function a db and then args, under the limits. Its errors are those of
// world.Runner, but the caller must roll the state back.
func (f *Function) Call(ctx context.Context, state *world.State, clock string, args ...jsonv.Value) (jsonv.Value, error) {
	db := &DB{state: state, clock: clock, writable: true, tables: f.tables}
	values := starlark.Tuple{db}
	for _, arg := range args {
		values = append(values, FromJSON(arg))
	}
	result, err := call(ctx, f.fn, values, nil)
	if refusal, refused := errors.AsType[*world.Refusal](err); refused {
		return jsonv.Value{}, refusal
	}
	if err != nil {
		return jsonv.Value{}, err
	}
	v, err := db.toJSON(result, 0)
	if err != nil {
		return v, fmt.Errorf("%s: its result: %w", f.Place(), err)
	}
	return v, nil
}

type dbMethod = func(*DB, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)

// onTable makes a method take its first argument for one of the db's own names of tables, if it has such names.
func onTable(method dbMethod) dbMethod {
	return func(db *DB, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if db.tables == nil || len(args) == 0 {
			return method(db, args, kwargs)
		}
		name, _ := starlark.AsString(args[0])
		table, known := db.tables[name]
		if !known {
			return nil, fmt.Errorf("there is no table %s; there are %q", args[0], slices.Sorted(maps.Keys(db.tables)))
		}
		return method(db, append(starlark.Tuple{starlark.String(table)}, args[1:]...), kwargs)
	}
}
