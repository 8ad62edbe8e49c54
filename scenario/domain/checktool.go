package domain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

func (c *checker) tool(place string, t *Tool) {
	t.Domain = c.Domain
	if !toolName.MatchString(t.Name) {
		c.Add(place, "a tool's name has up to 64 letters, digits, _, - and dots")
	}
	if !c.operation(place, t) {
		return
	}
	c.choices(place+".style", &t.Style)
	t.Style = t.Style.over(c.Style)
	if t.Style.PageSize < 1 {
		c.Add(place, "page_size must be at least 1")
	}
	faults := len(c.Faults)
	c.params(place, t)
	if len(c.Faults) > faults {
		return
	}
	c.wordings(place, t)
	if t.Script != "" {
		c.script(place+".script", t)
	}
	switch t.Op {
	case Lookup:
		c.lookup(place, t)
		return
	case Script:
		if t.Returns != nil || t.Rows != 0 || t.Needs != nil || !t.Set.IsZero() || !t.Add.IsZero() {
			c.Add(place, "returns and rows go with lookup, and needs, set and add with action; name one beside script")
		}
		return
	}
	c.fieldNames(place+".show", t.Show, t.Of)
	for _, name := range t.Expand {
		if f := t.Of.Field(name); f == nil || f.To == nil {
			c.Add(place+".expand", "%s has no ref field %q", t.Of.Name, name)
		}
	}
	if t.Order != "" {
		c.fieldNames(place+".order", []string{strings.TrimPrefix(t.Order, "-")}, t.Of)
	}
	c.conditions(place+".needs", t.Needs, t.Of, t)
	t.Set, t.Add = c.effects(place+".set", t.Set, t, false), c.effects(place+".add", t.Add, t, true)
	changes := len(t.Set.Members())+len(t.Add.Members()) > 0 || t.Op == Action && t.Script != ""
	writesParam := slices.ContainsFunc(t.Params, func(p *Param) bool { return p.Role == "" && p.Target != nil })
	switch {
	case !t.Writes() && (changes || t.Needs != nil):
		c.Add(place, "a %s changes nothing, so it has no needs, set or add", t.Op)
	case (t.Op == Action || t.Op == Update) && !changes && !writesParam:
		c.Add(place, "it changes nothing; give it set, add or a parameter for a field")
	case t.Returns != nil || t.Rows != 0:
		c.Add(place, "only a lookup has returns and rows; use show")
	}
}

func (c *checker) operation(place string, t *Tool) bool {
	subjects := []string{t.Search, t.Get, t.Create, t.Update, t.Delete, t.Action, t.Lookup}
	given, subject := 0, ""
	for i, op := range []Op{Search, Get, Create, Update, Delete, Action, Lookup} {
		if subjects[i] != "" {
			given, subject, t.Op = given+1, subjects[i], op
		}
	}
	if given == 0 && t.Script != "" {
		t.Op = Script
		return true
	}
	if given != 1 {
		c.Add(place, "a tool has exactly one of search, get, create, update, delete, action and lookup, or only a script")
		return false
	}
	if t.Op == Lookup {
		return true
	}
	if t.Of = c.Entity(subject); t.Of == nil {
		c.Add(source.Key(place, string(t.Op)), "there is no entity %q", subject)
	}
	return t.Of != nil
}

func (s Style) over(base Style) Style {
	return Style{
		List: cmp.Or(s.List, base.List), Record: cmp.Or(s.Record, base.Record),
		Total: cmp.Or(s.Total, base.Total), Next: cmp.Or(s.Next, base.Next),
		Paging: cmp.Or(s.Paging, base.Paging, "none"), PageSize: cmp.Or(s.PageSize, base.PageSize, 10),
		Errors: cmp.Or(s.Errors, base.Errors, "plain"),
	}
}

func (c *checker) params(place string, t *Tool) {
	takesKey := t.Op != Search && t.Op != Create && t.Of != nil
	ownSchema := !t.Parameters.IsZero()
	for _, p := range t.Params {
		if takesKey && p.Role == "" && cmp.Or(p.Maps, p.Name) == t.Of.Key.Name {
			p.Role = Key
		}
	}
	if takesKey && t.WithRole(Key) == nil {
		t.Params = slices.Insert(t.Params, 0, &Param{Role: Key, Field: Field{Name: t.Of.Key.Name}})
	}
	if t.Op == Search && t.Style.Paging != "none" && t.Pager() == nil && !ownSchema {
		t.Params = append(t.Params, &Param{Role: t.Style.Paging, Field: Field{Name: string(t.Style.Paging)}})
	}
	t.Key = t.WithRole(Key)
	for _, p := range t.Params {
		at := source.Key(place+".params", p.Name)
		c.param(at, p, t)
		if (p.Role == Key || p.Role == Scope) && !takesKey {
			c.Add(at, "a %s has no parameter with the role %s", t.Op, p.Role)
		}
		if ownSchema {
			c.inSchema(at, p, t)
		}
	}
	if ownSchema {
		c.covered(place+".parameters", t, t.Parameters, "")
	}
}

// plainTypes may stand alone for a parameter, where no field has that name.
var plainTypes = []Type{Text, Prose, Integer, Number, Money, Boolean, Date, Time, DateTime}

func (c *checker) param(place string, p *Param, t *Tool) {
	c.choices(place, p)
	if slices.Contains(plainTypes, Type(p.Maps)) && (t.Of == nil || t.Of.Field(p.Maps) == nil) {
		p.Type, p.Maps = Type(p.Maps), ""
	}
	maps := p.Role == "" || p.Role == Key || p.Role == Scope
	if t.Of != nil && maps {
		p.Target = t.Of.Field(cmp.Or(p.Maps, p.Name[strings.LastIndex(p.Name, ".")+1:]))
		if p.Role == Key && p.Maps == "" && p.Target == nil {
			p.Target = t.Of.Key
		}
	}
	switch {
	case p.Target != nil:
		p.inherit(p.Target)
	case t.Of == nil && p.Maps != "":
		c.Add(place, "a %s has no fields to stand for; describe the parameter, as in {type: date}", t.Op)
	case maps && t.Of != nil && (p.Maps != "" || t.Op == Search || t.Op == Get || p.Role == Scope):
		c.Add(place, "%s has no field %q; name one with field, or give the parameter a role", t.Of.Name, cmp.Or(p.Maps, p.Name))
	case p.Role == Page || p.Role == Offset || p.Role == Limit:
		p.Type = Integer
	case p.Role == Direction && p.Values == nil:
		p.Values = []jsonv.Value{jsonv.NewString("asc"), jsonv.NewString("desc")}
	case p.Role == Sort && t.Of != nil && p.Values == nil:
		for _, f := range t.Of.Fields {
			if f.Ordered() || f == t.Of.Label {
				p.Values = append(p.Values, jsonv.NewString(f.Name))
			}
		}
	}
	c.field(place, &p.Field)
	if p.Role == Key && p.Target != nil && !p.Target.Unique {
		c.Add(place, "a key must stand for the id, the name or a unique field")
	}
	if p.Role == Fixed && Missing(p.Default) {
		c.Add(place, "a fixed parameter needs its value as its default")
	}
	if p.ByName && (p.To == nil || p.To.Label == nil) {
		c.Add(place, "by_name is for a ref to an entity that has a name")
	}
	if (p.Match == AtLeast || p.Match == AtMost) && !p.Ordered() {
		c.Add(place, "only a number, date or time can match by %s", p.Match)
	}
	if t.Op == Search && p.Target != nil && p.Target == t.Of.Label {
		p.Match = cmp.Or(p.Match, Contains)
	}
	p.Match = cmp.Or(p.Match, Equals)
	if !p.Default.IsZero() && p.Role == "" {
		var err error
		if p.Default, err = p.Read(p.Default); err != nil {
			c.Add(place+".default", "it %v", err)
		}
	}
	p.Needed = p.Role == Key || p.Role == Scope || p.Role == "" && p.Default.IsZero() && t.Op != Search && t.Op != Update
	if p.Required != nil && p.Role != Key {
		p.Needed = *p.Required
	}
}

// inherit fills in what the parameter does not say from its field.
func (p *Param) inherit(f *Field) {
	own := p.Field
	p.Field = *f
	p.Name, p.List = own.Name, own.List || f.List && p.Match == ""
	p.Description, p.Unit = cmp.Or(own.Description, f.Description), cmp.Or(own.Unit, f.Unit)
	p.Step, p.Quiet = cmp.Or(own.Step, f.Step), own.Quiet || f.Quiet
	if own.Values != nil || own.Min != nil || own.Max != nil {
		p.Cases, p.Min, p.Max = nil, cmp.Or(own.Min, f.Min), cmp.Or(own.Max, f.Max)
		p.Values = own.Values
	}
	if own.Pattern != "" || own.Draw != "" {
		p.Pattern, p.Draw, p.Values = own.Pattern, own.Draw, nil
	}
	if own.Called != nil {
		p.Called = own.Called
	}
	if own.Phrase != nil {
		p.Phrase = own.Phrase
	}
}

// inSchema takes from a tool's own schema whether a parameter is needed.
func (c *checker) inSchema(place string, p *Param, t *Tool) {
	schema, required := t.Parameters, true
	for part := range strings.SplitSeq(p.Name, ".") {
		required = required && requires(schema, part)
		schema = schema.Get("properties").Get(part)
		if schema.IsZero() {
			c.Add(place, "the tool's parameters have no property %q", p.Name)
			return
		}
	}
	p.Needed = required || p.Role == Key || p.Required != nil && *p.Required
	p.List = schema.Get("type").Str() == "array"
}

func requires(schema jsonv.Value, name string) bool {
	return slices.ContainsFunc(schema.Get("required").Items(), func(v jsonv.Value) bool { return v.Str() == name })
}

// covered checks that params say how to fill each property that a schema requires.
func (c *checker) covered(place string, t *Tool, schema jsonv.Value, prefix string) {
	for _, required := range schema.Get("required").Items() {
		name := prefix + required.Str()
		switch {
		case t.Param(name) != nil:
		case slices.ContainsFunc(t.Params, func(p *Param) bool { return strings.HasPrefix(p.Name, name+".") }):
			c.covered(place, t, schema.Get("properties").Get(required.Str()), name+".")
		default:
			c.Add(place, "%q is required, so params must have it", name)
		}
	}
}

func (c *checker) wordings(place string, t *Tool) {
	var needed, allowed []string
	if t.Key != nil {
		needed = []string{""}
	}
	for _, p := range t.Params {
		if p.Role == "" {
			allowed = append(allowed, p.Name)
		}
	}
	c.templates(place+".say", t.Say, needed, allowed)
}

func (c *checker) lookup(place string, t *Tool) {
	if len(t.Returns) == 0 {
		c.Add(place, "a lookup needs returns: the fields of its result")
	}
	if t.Rows < 0 || t.Rows > maxRows {
		c.Add(place+".rows", "expected at most %d rows", maxRows)
	}
	var before []*Field
	var names []string
	for _, p := range t.Params {
		before, names = append(before, &p.Field), append(names, p.Name)
	}
	for _, f := range t.Returns {
		at := source.Key(place+".returns", f.Name)
		if t.Param(f.Name) != nil {
			c.Add(at, "a result repeats the parameters, so its fields need other names")
		}
		c.field(at, f)
		c.templates(at+".ask", f.Ask, nil, names)
		c.earlier(at, f, before)
		before = append(before, f)
	}
}

// effects checks set or add, and returns it with its literals as their fields store them.
func (c *checker) effects(place string, effects jsonv.Value, t *Tool, adds bool) jsonv.Value {
	if !Missing(effects) && effects.Kind() != jsonv.Object {
		c.Add(place, "expected an object of values by field")
	}
	for _, m := range effects.Members() {
		at := source.Key(place, m.Key)
		switch _, f := t.Of.At(m.Key); {
		case f == nil || f == t.Of.Key:
			c.Add(at, "%s has no field %q that can change", t.Of.Name, m.Key)
		case adds && (f.List || !f.Numeric() && f.Type != Date):
			c.Add(at, "only a number or a date can be added to")
		case adds:
			c.expr(at, m.Value, &Field{Type: Number}, t.Of, t)
		default:
			effects = effects.With(m.Key, c.expr(at, m.Value, f, t.Of, t))
		}
	}
	return effects
}
