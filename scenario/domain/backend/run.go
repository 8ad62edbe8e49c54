package backend

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/domain"
)

// Runner runs tools in one world. It implements world.Runner.
type Runner struct {
	Tools []*domain.Tool
	// World is the world's number, which seeds look-ups and new ids.
	World uint64
}

// Run implements world.Runner.
func (r *Runner) Run(name string, args jsonv.Value, state *world.State, clock string) (string, error) {
	return r.RunContext(context.Background(), name, args, state, clock)
}

// RunContext implements world.ContextRunner.
func (r *Runner) RunContext(ctx context.Context, name string, args jsonv.Value, state *world.State, clock string) (string, error) {
	i := slices.IndexFunc(r.Tools, func(t *domain.Tool) bool { return t.Name == name })
	if i < 0 {
		return "", fmt.Errorf("there is no tool %q", name)
	}
	outcome, err := r.newCall(ctx, r.Tools[i], state, clock).run(args)
	if err != nil {
		return "", err
	}
	return outcome.Result.Text(), nil
}

// Outcome is what a call that worked gave.
type Outcome struct {
	Result jsonv.Value // what the agent sees
	// Records are the records or rows behind Result, as they are stored.
	Records []jsonv.Value
	// Next is the value for the pager that gives the next page, if there is one.
	Next jsonv.Value
}

// Call is Run for callers that want the result as data.
func (r *Runner) Call(t *domain.Tool, args jsonv.Value, state *world.State, clock string) (Outcome, error) {
	return r.newCall(context.Background(), t, state, clock).run(args)
}

// Try is Call for callers that want only the records. It spares the work of a Result, but for a look-up's.
func (r *Runner) Try(t *domain.Tool, args jsonv.Value, state *world.State, clock string) (Outcome, error) {
	c := r.newCall(context.Background(), t, state, clock)
	c.unseen = true
	return c.run(args)
}

// newCall prepares a call. If its tool is a script, that stops when the context ends.
func (r *Runner) newCall(ctx context.Context, t *domain.Tool, state *world.State, clock string) *call {
	return &call{Tool: t, Scope: Scope{State: state, Today: Today(clock), Of: t.Of}, world: r.World, ctx: ctx, clock: clock}
}

func (c *call) run(args jsonv.Value) (outcome Outcome, err error) {
	if err := c.readArgs(args); err != nil {
		return Outcome{}, err
	}
	mark := c.State.Mark()
	switch c.Op {
	case domain.Search:
		outcome, err = c.search()
	case domain.Lookup:
		outcome, err = c.lookup()
	case domain.Script:
		outcome.Result, err = c.runScript()
	default:
		outcome, err = c.onRecords()
	}
	if err != nil {
		c.State.Rollback(mark)
	}
	return outcome, err
}

type call struct {
	*domain.Tool
	Scope
	world  uint64
	unseen bool // nobody will look at its result
	// Only a script needs these.
	ctx   context.Context
	clock string
}

type failure struct {
	code   string
	status string
}

var (
	invalid  = failure{"INVALID_ARGUMENT", "400 Bad Request"}
	notFound = failure{"NOT_FOUND", "404 Not Found"}
	conflict = failure{"FAILED_PRECONDITION", "409 Conflict"}
)

func (c *call) refuse(f failure, format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	switch c.Style.Errors {
	case "code":
		message = f.code + ": " + message
	case "http":
		message = f.status + ": " + message
	}
	return &world.Refusal{Message: message}
}

// readArgs sets Args: flat, with defaults, in their stored form, and with ids in place of names.
func (c *call) readArgs(args jsonv.Value) error {
	members := make([]jsonv.Member, 0, len(c.Params))
	for _, p := range c.Params {
		v := args.At(p.Name)
		blank := v.Kind() == jsonv.String && v.Str() == "" || v.Kind() == jsonv.Array && len(v.Items()) == 0
		if domain.Missing(v) || blank && !p.Needed {
			v = p.Default
		}
		if domain.Missing(v) && p.Needed {
			return c.refuse(invalid, "`%s` is required.", p.Name)
		}
		if p.Role == domain.Fixed && !strings.EqualFold(v.Text(), p.Default.Text()) {
			return c.refuse(notFound, "`%s` %.80q is not known.", p.Name, v.Text())
		}
		if domain.Missing(v) || p.Role == domain.Ignored || p.Role == domain.Fixed || domain.Same(v, p.Any) {
			continue
		}
		v, err := c.readArg(p, v)
		if err != nil {
			return err
		}
		members = append(members, jsonv.Member{Key: p.Name, Value: v})
	}
	c.Args = jsonv.NewObject(members...)
	return nil
}

func (c *call) readArg(p *domain.Param, v jsonv.Value) (jsonv.Value, error) {
	if p.List && v.Kind() == jsonv.Array {
		items := make([]jsonv.Value, len(v.Items()))
		for i, item := range v.Items() {
			var err error
			if items[i], err = c.readItem(p, item); err != nil {
				return v, err
			}
		}
		return jsonv.NewArray(items...), nil
	}
	return c.readItem(p, v)
}

func (c *call) readItem(p *domain.Param, v jsonv.Value) (jsonv.Value, error) {
	if p.To != nil {
		by := p.To.Key
		if p.ByName {
			by = p.To.Label
		}
		record, err := c.find(p.To, by, v)
		return record.Get(p.To.Key.Name), err
	}
	read, err := p.ReadOne(v)
	switch {
	case err != nil:
		return v, c.refuse(invalid, "`%s` %v.", p.Name, err)
	case c.Writes() && p.Numeric() && read.Float() < 0 && (p.Min == nil || *p.Min >= 0):
		return v, c.refuse(invalid, "`%s` must not be negative.", p.Name)
	case p.Type == domain.DateTime && p.Match == domain.AtMost && !strings.Contains(v.Str(), ":"):
		return jsonv.NewString(strings.Replace(read.Str(), "00:00:00", "23:59:59", 1)), nil // the whole day is included
	}
	return read, nil
}

// find returns the one record whose field has this value.
func (c *call) find(e *domain.Entity, by *domain.Field, v jsonv.Value) (jsonv.Value, error) {
	if record := c.State.Get(e.Table, v.Text()); record != nil && by == e.Key {
		return record.Value, nil
	}
	var found []jsonv.Value
	for record := range c.State.All(e.Table) {
		if strings.EqualFold(record.Value.Get(by.Name).Text(), strings.TrimSpace(v.Text())) {
			found = append(found, record.Value)
		}
	}
	switch len(found) {
	case 0:
		return jsonv.Value{}, c.refuse(notFound, "No %s has the %s %.80q.", e.Called[0], by.Called[0], v.Text())
	case 1:
		return found[0], nil
	}
	return jsonv.Value{}, c.refuse(conflict, "More than one %s has the %s %.80q.", e.Called[0], by.Called[0], v.Text())
}

// render returns a record as the tool shows it.
func (c *call) render(record jsonv.Value) jsonv.Value {
	of := c.Tool.Of
	members := append(make([]jsonv.Member, 0, len(of.Fields)+1), jsonv.Member{Key: of.Key.Name, Value: record.Get(of.Key.Name)})
	for _, f := range of.Fields {
		if !c.Shows(f) {
			continue
		}
		v := record.Get(f.Name)
		if slices.Contains(c.Expand, f.Name) {
			v = c.expanded(f.To, v)
		}
		members = place(members, f.Path, v)
	}
	return jsonv.NewObject(members...)
}

func (c *call) expanded(e *domain.Entity, id jsonv.Value) jsonv.Value {
	if id.Kind() == jsonv.Array {
		items := slices.Clone(id.Items())
		for i := range items {
			items[i] = c.expanded(e, items[i])
		}
		return jsonv.NewArray(items...)
	}
	record := c.State.Get(e.Table, id.Text())
	if record == nil {
		return id
	}
	plain := call{Tool: &domain.Tool{Of: e}}
	return plain.render(record.Value)
}

// place adds a value at a dotted path.
func place(members []jsonv.Member, path string, v jsonv.Value) []jsonv.Member {
	if !strings.Contains(path, ".") {
		return append(members, jsonv.Member{Key: path, Value: v})
	}
	return Nest(jsonv.NewObject(members...), path, v).Members()
}

// Nest returns a copy of an object with a value set at a dotted path.
func Nest(object jsonv.Value, path string, v jsonv.Value) jsonv.Value {
	key, rest, nested := strings.Cut(path, ".")
	if nested {
		v = Nest(object.Get(key), rest, v)
	}
	return object.With(key, v)
}

func wrap(key string, v jsonv.Value) jsonv.Value {
	if key == "" {
		return v
	}
	return Nest(jsonv.NewObject(), key, v)
}

// lookup returns the needed arguments again, and the result that is drawn from them or that a script gives.
func (c *call) lookup() (outcome Outcome, err error) {
	var echoed []jsonv.Member
	needed := jsonv.NewObject()
	for _, p := range c.Params {
		if v := c.Args.Get(p.Name); p.Needed && !v.IsZero() {
			v = recognise(&p.Field, v)
			needed, c.Args = needed.With(p.Name, v), c.Args.With(p.Name, v)
			echoed = place(echoed, p.Name, v)
		}
	}
	if c.Code == nil {
		outcome.Records = c.drawnRows(needed)
	} else if outcome.Records, err = c.scriptedRows(); err != nil {
		return Outcome{}, err
	}
	rows := make([]jsonv.Value, len(outcome.Records))
	for i, record := range outcome.Records {
		var row []jsonv.Member
		for _, f := range c.Returns {
			row = place(row, f.Path, record.Get(f.Name))
		}
		rows[i] = jsonv.NewObject(row...)
	}
	result := jsonv.NewObject(echoed...)
	if c.Rows > 0 {
		outcome.Result = Nest(result, c.listKey(), jsonv.NewArray(rows...))
		return outcome, nil
	}
	for _, m := range rows[0].Members() {
		result = result.With(m.Key, m.Value)
	}
	outcome.Result = wrap(c.Style.Record, result)
	return outcome, nil
}

// drawnRows draws a look-up's results from the needed arguments alone, so that an option that
// an agent adds unasked cannot change the answer.
func (c *call) drawnRows(needed jsonv.Value) []jsonv.Value {
	labels := []string{c.Name}
	for _, m := range needed.Members() {
		labels = append(labels, strings.ToLower(m.Value.Text()))
	}
	r := seed.New(c.world, labels...)
	var rows []jsonv.Value
	for range max(c.Rows, 1) {
		s := Scope{State: c.State, Today: c.Today, Record: jsonv.NewObject(), Args: needed}
		for _, f := range c.Returns {
			v := s.Draw(r, f)
			repeats := func(earlier jsonv.Value) bool { return domain.Same(earlier.Get(f.Name), v) }
			for try := 0; f.Unique && try < redraws && slices.ContainsFunc(rows, repeats); try++ {
				v = s.Draw(r, f)
			}
			s.Record = s.Record.With(f.Name, v)
		}
		rows = append(rows, s.Record)
	}
	return rows
}

// recognise returns the known value that a text stands for, as "Porto" for "porto, Portugal", or else the text.
func recognise(f *domain.Field, v jsonv.Value) jsonv.Value {
	if v.Kind() == jsonv.Array {
		items := slices.Clone(v.Items())
		for i := range items {
			items[i] = recognise(f, items[i])
		}
		slices.SortFunc(items, domain.Compare)
		return jsonv.NewArray(items...)
	}
	if f.Type != domain.Text && f.Type != domain.Prose {
		return v
	}
	whole := strings.TrimRight(v.Str(), ".!?")
	head, _, _ := strings.Cut(whole, ",")
	for _, text := range []string{whole, head} {
		for _, known := range f.Values {
			if strings.EqualFold(strings.TrimRight(known.Str(), ".!?"), text) {
				return known
			}
		}
		for _, known := range pools[f.Draw] {
			if strings.EqualFold(known, text) {
				return jsonv.NewString(known)
			}
		}
	}
	return v
}
