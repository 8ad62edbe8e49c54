package backend

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/domain"
)

// runScript runs the tool's Starlark on the call's arguments and any others, and checks what it wrote.
func (c *call) runScript(more ...jsonv.Value) (jsonv.Value, error) {
	mark := c.State.Mark()
	result, err := c.Code.Call(c.ctx, c.State, c.clock, append([]jsonv.Value{c.Args}, more...)...)
	if refusal, refused := errors.AsType[*world.Refusal](err); refused {
		return result, c.refuse(conflict, "%s", refusal.Message)
	}
	if err != nil {
		return result, err
	}
	for _, change := range c.State.Since(mark) {
		if err := c.admit(change); err != nil {
			return result, fmt.Errorf("%s: %w", c.Code.Place(), err)
		}
	}
	return result, nil
}

// admit holds a script's write to its entity's fields, and stores it in their form, as the other tools rely on both.
func (c *call) admit(change world.Change) error {
	if c.Op == domain.Lookup {
		return errors.New("a lookup must not write")
	}
	if change.After == nil {
		return nil
	}
	entities := c.Domain.Entities
	e := entities[slices.IndexFunc(entities, func(e *domain.Entity) bool { return e.Table == change.Table })]
	record, err := conform(change.After.Value, append([]*domain.Field{e.Key}, e.Fields...))
	if err != nil {
		return fmt.Errorf("the %s that it wrote %w", e.Name, err)
	}
	if record.Get(e.Key.Name).Text() != change.ID {
		return fmt.Errorf("the %s that it wrote must have %s as its %s", e.Name, change.ID, e.Key.Name)
	}
	c.State.Put(e.Table, change.ID, record)
	return nil
}

// conform returns an object with exactly these fields, each in its stored form or null. Its error completes a sentence.
func conform(object jsonv.Value, fields []*domain.Field) (jsonv.Value, error) {
	if object.Kind() != jsonv.Object {
		return object, fmt.Errorf("must be a dict, not %.80s", object.String())
	}
	for _, m := range object.Members() {
		if !slices.ContainsFunc(fields, func(f *domain.Field) bool { return f.Name == m.Key }) {
			return object, fmt.Errorf("has %q, which is not a declared field", m.Key)
		}
	}
	members := make([]jsonv.Member, len(fields))
	for i, f := range fields {
		members[i] = jsonv.Member{Key: f.Name, Value: jsonv.NewNull()}
		if domain.Missing(object.Get(f.Name)) {
			continue
		}
		v, err := f.Read(object.Get(f.Name))
		if err != nil {
			return object, fmt.Errorf("has a %s that %w", f.Name, err)
		}
		members[i].Value = v
	}
	return jsonv.NewObject(members...), nil
}

// scriptedRows returns a look-up's results as its script works them out.
func (c *call) scriptedRows() ([]jsonv.Value, error) {
	result, err := c.runScript()
	if err != nil {
		return nil, err
	}
	rows := []jsonv.Value{result}
	if c.Rows > 0 {
		if result.Kind() != jsonv.Array {
			return nil, fmt.Errorf("%s: the tool has rows, so its result must be a list", c.Code.Place())
		}
		rows = slices.Clone(result.Items()[:min(len(result.Items()), c.Rows)])
	}
	for i := range rows {
		if rows[i], err = conform(rows[i], c.Returns); err != nil {
			return nil, fmt.Errorf("%s: its result %w", c.Code.Place(), err)
		}
	}
	return rows, nil
}

// finishByScript runs an action's script on the record as set and add have left it.
func (c *call) finishByScript(id string) error {
	if _, err := c.runScript(c.Record); err != nil {
		return err
	}
	if record := c.State.Get(c.Tool.Of.Table, id); record != nil {
		c.Record = record.Value
	}
	return nil
}

// Crashes tries each scripted tool of a domain on drawn arguments, and returns the first crash of each.
// The composer takes a crash for a request that cannot be met, so nothing else would show it.
func Crashes(d *domain.Domain) []error {
	var crashes []error
	for _, t := range d.Tools {
		if t.Code == nil {
			continue
		}
		if err := firstCrash(t); err != nil {
			crashes = append(crashes, err)
		}
	}
	return crashes
}

func firstCrash(t *domain.Tool) error {
	const number, tries = 1, 40
	base, _ := world.NewBase(Tables(t.Domain, number)) // Every table is an object of objects.
	runner, clock := &Runner{World: number}, Clock(Now(t.Domain, number))
	r := seed.New(number, t.Name)
	for range tries {
		s := Scope{State: world.NewState(base), Today: Today(clock), Record: jsonv.NewObject()}
		args := jsonv.NewObject()
		for _, p := range t.Params {
			if p.Needed || r.IntN(2) == 0 {
				args = Nest(args, p.Name, s.drawArgument(r, t, p))
			}
		}
		_, err := runner.Call(t, args, s.State, clock)
		if _, refused := errors.AsType[*world.Refusal](err); err != nil && !refused {
			return fmt.Errorf("%w (%s with %s)", err, t.Name, args)
		}
	}
	return nil
}

func (s Scope) drawArgument(r *seed.Rand, t *domain.Tool, p *domain.Param) jsonv.Value {
	var of *domain.Entity
	var field *domain.Field
	switch {
	case p.Role == domain.Fixed:
		return p.Default
	case p.Role == domain.Key:
		of, field = t.Of, p.Target
	case p.ByName:
		of, field = p.To, p.To.Label
	default:
		return s.Draw(r, &p.Field)
	}
	records := slices.Collect(s.State.All(of.Table))
	if len(records) == 0 {
		return jsonv.NewNull()
	}
	return seed.Pick(r, records).Value.Get(field.Name)
}
