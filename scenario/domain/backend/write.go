package backend

import (
	"cmp"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/domain"
)

// onRecords runs a tool that makes a record, or that takes one or a list of them.
func (c *call) onRecords() (Outcome, error) {
	keys, batch := []jsonv.Value{{}}, false
	if c.Key != nil {
		keys[0] = c.Args.Get(c.Key.Name)
		if batch = keys[0].Kind() == jsonv.Array; batch {
			keys = keys[0].Items()
		}
	}
	var outcome Outcome
	var rows []jsonv.Value
	for _, key := range keys {
		if err := c.onRecord(key); err != nil {
			return Outcome{}, err
		}
		outcome.Records = append(outcome.Records, c.Record)
		if c.unseen {
			continue
		}
		row := c.render(c.Record)
		if c.Op == domain.Delete {
			row = jsonv.NewObject(row.Members()[0], jsonv.Member{Key: "deleted", Value: jsonv.NewBool(true)})
		}
		rows = append(rows, row)
	}
	switch {
	case c.unseen:
	case batch:
		outcome.Result = wrap(c.Style.List, jsonv.NewArray(rows...))
	default:
		outcome.Result = wrap(c.Style.Record, rows[0])
	}
	return outcome, nil
}

// onRecord runs the tool on one record, and leaves that in Record.
func (c *call) onRecord(key jsonv.Value) error {
	if err := c.pick(key); err != nil || c.Op == domain.Get {
		return err
	}
	of := c.Tool.Of
	if broken := c.Broken(c.Needs); broken != nil {
		reason := "Not possible while " + domain.Spaced(broken.Path) + " is " + c.At(broken.Path).Text() + "."
		return c.refuse(conflict, "%s", cmp.Or(c.Refusal, reason))
	}
	before := c.Scope
	c.takeArgs()
	for _, m := range c.Set.Members() {
		c.assign(m.Key, before.Eval(m.Value))
	}
	for _, m := range c.Add.Members() {
		c.assign(m.Key, apply(c.At(m.Key), "+", before.Eval(m.Value)))
	}
	c.recompute(before)
	id := c.Record.Get(of.Key.Name).Text()
	if c.Op == domain.Delete {
		c.State.Put(of.Table, id, jsonv.Value{})
	} else {
		c.State.Put(of.Table, id, c.Record)
	}
	if c.Code != nil {
		return c.finishByScript(id)
	}
	return nil
}

func (c *call) pick(key jsonv.Value) (err error) {
	if c.Op == domain.Create {
		return c.draft()
	}
	if c.Record, err = c.find(c.Tool.Of, c.Key.Target, key); err != nil {
		return err
	}
	for _, p := range c.Params {
		if v := c.Args.Get(p.Name); p.Role == domain.Scope && !v.IsZero() && !Holds(c.Record.Get(p.Target.Name), domain.Equals, v) {
			return c.refuse(notFound, "There is no such %s under this `%s`.", c.Tool.Of.Called[0], p.Name)
		}
	}
	return nil
}

func (c *call) takeArgs() {
	for _, p := range c.Params {
		if v := c.Args.Get(p.Name); p.Role == "" && p.Target != nil && !v.IsZero() {
			c.Record = c.Record.With(p.Target.Name, stored(p.Target, v))
		}
	}
}

// assign sets a field of the record, or of one that it refers to.
func (c *call) assign(path string, v jsonv.Value) {
	via, f := c.Tool.Of.At(path)
	if via == nil {
		c.Record = c.Record.With(f.Name, stored(f, v))
	} else if other := c.State.Get(via.To.Table, c.Record.Get(via.Name).Text()); other != nil {
		c.State.Put(via.To.Table, other.ID, other.Value.With(f.Name, stored(f, v)))
	}
}

// recompute updates the computed fields whose inputs the call has changed.
func (c *call) recompute(before Scope) {
	before.Args = jsonv.Value{}
	for _, f := range c.Tool.Of.Fields {
		after := before
		after.Record = c.Record
		untouched := jsonv.Equal(before.Record.Get(f.Name), c.Record.Get(f.Name))
		if domain.IsFormula(f.From) && untouched && !jsonv.Equal(before.Eval(f.From), after.Eval(f.From)) {
			c.Record = c.Record.With(f.Name, stored(f, after.Eval(f.From)))
		}
	}
}

// draft sets Record to a new record. Its id and its drawn fields depend on neither
// the order of calls nor the wording of free text, so every right route gets the same.
func (c *call) draft() error {
	of := c.Tool.Of
	labels := []string{of.Table}
	for _, p := range c.Params {
		if p.Needed && p.Type != domain.Text && p.Type != domain.Prose && !p.List {
			labels = append(labels, c.Args.Get(p.Name).Text())
		}
	}
	ids, r := seed.New(c.world, labels...), seed.New(c.world, append(labels, "fields")...)
	c.Record = jsonv.NewObject()
	c.takeArgs()
	given := c.Record
	id := given.Get(of.Key.Name)
	for try := 0; id.IsZero() || c.State.Get(of.Table, id.Text()) != nil; try++ {
		if !given.Get(of.Key.Name).IsZero() || try == 25*redraws {
			return c.refuse(conflict, "A %s with this ID already exists.", of.Called[0])
		}
		id = c.Draw(ids, of.Key)
	}
	s := Scope{State: c.State, Today: c.Today, Of: of, Record: jsonv.NewObject().With(of.Key.Name, id)}
	for _, f := range of.Fields {
		v := given.Get(f.Name)
		switch {
		case !v.IsZero():
		case !c.Set.Get(f.Name).IsZero():
			with := s
			with.Args = c.Args
			v = stored(f, with.Eval(c.Set.Get(f.Name)))
		case slices.ContainsFunc(c.Params, func(p *domain.Param) bool { return p.Target == f }):
			v = jsonv.NewNull()
		default:
			v = s.Draw(r, f)
		}
		s.Record = s.Record.With(f.Name, v)
	}
	c.Record = s.Record
	return nil
}
