package domain

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// The limits of a domain.
const (
	maxRecords = 5000
	maxRows    = 50
)

var (
	domainName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)
	toolName   = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)
)

// A checker finds a domain's faults, fills in its defaults and links its parts.
type checker struct {
	*Domain
	source.Faults
	lineOf func(place string) int
}

func (c *checker) check() {
	if c.Version != Version {
		c.Add("version", "start the file with version: %d", Version)
	}
	if !domainName.MatchString(c.Name) {
		c.Add("domain", "give the domain a name of lower-case letters, digits, - and _")
	}
	if _, err := time.Parse(time.DateTime, c.Clock); c.Clock != "" && err != nil {
		c.Add("clock", "expected a moment such as 2026-03-12 09:30:00, not %q", c.Clock)
	}
	if len(c.Tools) == 0 {
		c.Add("tools", "a domain needs a tool")
	}
	c.Currency = cmp.Or(c.Currency, "$")
	c.choices("style", &c.Style)
	// Each pass relies on the links that the one before has made.
	for _, pass := range []func(string, *Entity){c.entity, c.fields, c.formulas, c.records} {
		for _, e := range c.Entities {
			pass(source.Key("entities", e.Name), e)
		}
		if len(c.Faults) > 0 {
			return
		}
	}
	for _, t := range c.Tools {
		c.tool(source.Key("tools", t.Name), t)
	}
	for i := range c.Rules {
		c.rule(source.Item("rules", i), &c.Rules[i])
	}
	for _, q := range c.Knowledge {
		if q.Answer == "" {
			c.Add(source.Key("knowledge", q.Text), "give the question an answer")
		}
	}
}

// choices checks the fields of a struct that have an enum tag.
func (c *checker) choices(place string, target any) {
	v := reflect.ValueOf(target).Elem()
	for i := range v.NumField() {
		tag := v.Type().Field(i).Tag
		allowed := strings.Fields(tag.Get("enum"))
		if got := v.Field(i); len(allowed) > 0 && !got.IsZero() && !slices.Contains(allowed, got.String()) {
			c.Add(source.Key(place, tag.Get("json")), "expected one of %s, not %q", strings.Join(allowed, ", "), got)
		}
	}
}

func (c *checker) entity(place string, e *Entity) {
	e.Domain, e.Table = c.Domain, c.Name+"."+e.Name
	if len(e.Called) == 0 {
		e.Called = []string{Spaced(e.Name)}
	}
	c.choices(place+".id", &e.ID)
	e.ID.Field, e.ID.Type = cmp.Or(e.ID.Field, "id"), cmp.Or(e.ID.Type, Text)
	if e.ID.Type == Integer {
		e.ID.Pattern = cmp.Or(e.ID.Pattern, "#####")
	}
	e.ID.Pattern = cmp.Or(e.ID.Pattern, strings.ToUpper(string([]rune(e.Name + "XX")[:2]))+"#####")
	switch {
	case e.ID.Type == Integer && (strings.Trim(e.ID.Pattern, "#0123456789") != "" || len(e.ID.Pattern) > 15):
		c.Add(place+".id", "an integer id's pattern holds only digits and #, 15 at most")
	case e.ID.Pattern != "uuid" && strings.Count(e.ID.Pattern, "#")+strings.Count(e.ID.Pattern, "?") < 3:
		c.Add(place+".id", "an id's pattern needs at least three of # and ?; in YAML, put it in quotes")
	}
	e.Key = &Field{Name: e.ID.Field, Path: e.ID.Field, Type: e.ID.Type, Pattern: e.ID.Pattern, Called: []string{"ID"}, Unique: true}
	if e.NamedBy != "" {
		if e.Label = e.Field(e.NamedBy); e.Label == nil {
			c.Add(place+".name", "%s has no field %q", e.Name, e.NamedBy)
		} else {
			e.Label.Unique = true
			e.Label.Type = cmp.Or(e.Label.Type, Text)
		}
	}
	if e.Count < 0 || e.Count > maxRecords {
		c.Add(place+".count", "expected 1 to %d records, not %d", maxRecords, e.Count)
	}
	if e.Twins < 0 || e.Twins > 0 && e.Label == nil {
		c.Add(place+".twins", "twins is a number of records that share a name, so the entity needs a name")
	}
	c.templates(place+".known_as", e.KnownAs, []string{""}, nil)
}

func (c *checker) fields(place string, e *Entity) {
	for i, f := range e.Fields {
		at := source.Key(place+".fields", f.Name)
		if f.Name == e.Key.Name || strings.Contains(f.Name, ".") {
			c.Add(at, "a field's name has no dot and is not the id's; use path to nest it in results")
		}
		c.field(at, f)
		c.templates(at+".ask", f.Ask, []string{""}, nil)
		c.earlier(at, f, e.Fields[:i])
	}
	if e.Label != nil && (e.Label.Type != Text && e.Label != e.Key || e.Label.List) {
		c.Add(place+".name", "a name must be a text field")
	}
}

// field checks what a field says of itself.
func (c *checker) field(place string, f *Field) {
	c.choices(place, f)
	f.Type = cmp.Or(f.Type, impliedType(f))
	f.Path, f.Kind = cmp.Or(f.Path, f.Name), cmp.Or(f.Kind, f.Draw)
	if len(f.Called) == 0 {
		name := Spaced(f.Name[strings.LastIndex(f.Name, ".")+1:])
		if f.Type == Ref {
			name = strings.TrimSuffix(name, " id")
		}
		f.Called = []string{name}
	}
	switch f.To = c.Entity(f.Ref); {
	case (f.Type == Ref || f.Ref != "") && (f.To == nil || f.Type != Ref):
		c.Add(place, "ref must name an entity, and the field can have no other type; ref is %q", f.Ref)
		f.Type = Text
	case f.Type == Enum && len(f.Values) == 0:
		c.Add(place, "an enum needs values")
	case f.Step < 0:
		c.Add(place+".step", "expected a step above zero")
	}
	c.bounds(place, f, &f.Range)
	for i := range f.Cases {
		c.bounds(source.Item(place+".cases", i), f, &f.Cases[i].Range)
	}
	for value := range f.Words {
		if _, err := f.ReadOne(jsonv.NewString(value)); err != nil {
			c.Add(place+".words", "%q %v", value, err)
		}
	}
	c.templates(place+".phrase", f.Phrase, []string{""}, nil)
	c.templates(place+".change", f.Change, []string{"", "value"}, nil)
}

func impliedType(f *Field) Type {
	fractional := func(n *float64) bool { return n != nil && *n != float64(int64(*n)) }
	switch {
	case f.Ref != "":
		return Ref
	case len(f.Values) > 0:
		return Enum
	case f.After != "":
		return Date
	case fractional(f.Min) || fractional(f.Max) || fractional(&f.Step):
		return Number
	case f.Min != nil || f.Max != nil:
		return Integer
	case f.Draw == "sentence":
		return Prose
	}
	return Text
}

func (c *checker) bounds(place string, f *Field, r *Range) {
	if r.Min != nil && r.Max != nil && *r.Min > *r.Max {
		c.Add(place, "min is above max")
	}
	for _, bound := range []*float64{r.Min, r.Max} {
		if bound != nil && (max(*bound, -*bound) > 1e12 || f.Dated() && max(*bound, -*bound) > 50000) {
			c.Add(place, "min and max are at most 10^12 from zero, and for a date 50,000 days")
		}
	}
	r.Values = slices.Clone(r.Values)
	for i, v := range r.Values {
		if read, err := f.ReadOne(v); err != nil {
			c.Add(source.Item(place+".values", i), "%s %v", v, err)
		} else {
			r.Values[i] = read
		}
	}
}

// earlier checks that a field is drawn only from the fields before it.
func (c *checker) earlier(place string, f *Field, before []*Field) {
	names := slices.DeleteFunc(Slots(f.Pattern), func(slot string) bool { return strings.Contains(slot, "|") })
	names = append(names, Names(f.From)...)
	if f.After != "" {
		names = append(names, f.After)
	}
	for _, option := range f.Cases {
		for _, condition := range option.When {
			names = append(names, condition.Path)
		}
	}
	for _, name := range names {
		first, _, _ := strings.Cut(name, ".")
		if !slices.ContainsFunc(before, func(b *Field) bool { return b.Name == first }) {
			c.Add(place, "it is drawn from %q, which is not a field before it", name)
		}
	}
}

func (c *checker) formulas(place string, e *Entity) {
	for _, f := range e.Fields {
		at := source.Key(place+".fields", f.Name)
		if !f.From.IsZero() {
			c.expr(at+".from", f.From, f, e, nil)
		}
		for i := range f.Cases {
			c.conditions(source.Item(at+".cases", i)+".when", f.Cases[i].When, e, nil)
		}
	}
}

// Names returns the parameters and paths that an expression reads.
func Names(e Expr) []string {
	if !IsFormula(e) {
		return nil
	}
	var names []string
	for _, term := range strings.Fields(e.Str()) {
		if name, ok := strings.CutPrefix(strings.TrimPrefix(term, "-"), "$"); ok && name != "today" {
			names = append(names, name)
		}
	}
	return names
}

var formula = regexp.MustCompile(`^-?\$[\pL_][\pL\d_.]*( [-+*] (\$[\pL_][\pL\d_.]*|\d+(\.\d+)?))*$`)

// expr checks an expression whose value is for a field, and returns a literal as the field stores it.
func (c *checker) expr(place string, e Expr, f *Field, of *Entity, t *Tool) Expr {
	if Missing(e) {
		return e
	}
	if !IsFormula(e) {
		read, err := f.ReadOne(e)
		if err != nil {
			c.Add(place, "%s %v", e, err)
		}
		return read
	}
	if !formula.MatchString(e.Str()) {
		c.Add(place, "expected names and numbers with +, - or * and spaces between them, as in $nights * $hotel.rate")
	}
	for _, name := range Names(e) {
		if _, field := of.At(name); field == nil && (t == nil || t.Param(name) == nil) {
			c.Add(place, "$%s is no parameter, and no field of %s", name, of.Name)
		}
	}
	return e
}

func (c *checker) conditions(place string, conditions []*Condition, of *Entity, t *Tool) {
	for _, condition := range conditions {
		at := source.Key(place, condition.Path)
		_, f := of.At(condition.Path)
		if f == nil && t != nil && t.Param(condition.Path) != nil {
			f = &t.Param(condition.Path).Field
		}
		if f == nil {
			c.Add(at, "%s has no field %q", of.Name, condition.Path)
			continue
		}
		bounded := !condition.Min.IsZero() || !condition.Max.IsZero()
		if bounded && !f.Ordered() || !bounded && condition.Is == nil && condition.Not == nil {
			c.Add(at, "expected is or not, or for a number, date or time, min or max")
		}
		for _, list := range [][]Expr{condition.Is, condition.Not} {
			for i := range list {
				list[i] = c.expr(at, list[i], f, of, t)
			}
		}
		condition.Min, condition.Max = c.expr(at, condition.Min, f, of, t), c.expr(at, condition.Max, f, of, t)
	}
}

// templates checks that each template has the needed slots, and no others but the allowed.
func (c *checker) templates(place string, templates, needed, allowed []string) {
	for i, template := range templates {
		slots := Slots(template)
		for _, name := range needed {
			if !slices.Contains(slots, name) {
				c.Add(source.Item(place, i), "%q needs {%s}", template, name)
			}
		}
		for _, name := range slots {
			if !slices.Contains(needed, name) && !slices.Contains(allowed, name) {
				c.Add(source.Item(place, i), "{%s} means nothing here", name)
			}
		}
	}
}

func (c *checker) rule(place string, r *Rule) {
	kinds := 0
	for _, names := range [][]string{r.Confirm, r.Never, r.After} {
		kinds += min(len(names), 1)
	}
	switch {
	case kinds != 1:
		c.Add(place, "a rule has exactly one of confirm, never and after")
	case r.Text == "":
		c.Add(place, "give the rule a text, since the agent knows only what the system message says")
	case (r.Never != nil) != (r.When != nil):
		c.Add(place, "never and when go together")
	case (r.After != nil) != (r.Tell != nil || r.Judge != ""):
		c.Add(place, "after goes with tell or judge")
	}
	for _, name := range slices.Concat(r.Confirm, r.Never, r.After) {
		t := c.Tool(name)
		if t == nil || t.Of == nil || !t.Writes() {
			c.Add(place, "%q is not a tool that changes records", name)
			continue
		}
		c.conditions(place+".when", r.When, t.Of, t)
		c.fieldNames(place+".tell", r.Tell, t.Of)
		for _, told := range r.Tell {
			if f := t.Of.Field(told); f != nil && (!t.Shows(f) || t.Op == Delete) {
				c.Add(place+".tell", "%s does not return %s", name, told)
			}
		}
	}
}

func (c *checker) fieldNames(place string, names []string, of *Entity) {
	for _, name := range names {
		if of.Field(name) == nil {
			c.Add(place, "%s has no field %q", of.Name, name)
		}
	}
}
