package api

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
)

// A tool is an operation on its way into the domain.
type tool struct {
	*intent
	decl   jsonv.Value
	params jsonv.Value
	// drawn says how the values of each mapped parameter are drawn, so that the schema can be made to take them.
	drawn map[string]jsonv.Value
	// waived are the required parameters that the agent need not give.
	waived  []string
	ignored []string
	// unknown are the required parameters whose values nothing suggests.
	unknown []string
	notes   []string
	// day is the parameter that picks the one row of a calendar that a look-up returns.
	day string
}

func newTool(in *intent) *tool {
	return &tool{intent: in, params: jsonv.NewObject(), drawn: map[string]jsonv.Value{}}
}

func (t *tool) param(l leaf, decl, values jsonv.Value) {
	if (l.required || l.forced) && values.Get("pattern").Str() == unknownCode {
		t.unknown = append(t.unknown, l.path)
	}
	t.params, t.drawn[l.path] = t.params.With(l.path, merged(decl, object("required", l.forced))), values
}

// bind makes a leaf a parameter that stands for a field.
func (t *tool) bind(l leaf, f *field, decl jsonv.Value) {
	if f.name != l.path {
		decl = merged(object("field", f.name), decl)
	}
	t.param(l, decl, f.values())
}

func (t *tool) stands(f *field) bool {
	return slices.ContainsFunc(t.params.Members(), func(m jsonv.Member) bool { return cmp.Or(m.Value.Get("field").Str(), m.Key) == f.name })
}

var (
	credentials = setOf("apikey key token accesstoken authtoken accesskey clientsecret apitoken apiversion")
	settings    = setOf("format outputformat responseformat expand field optfield optpretty pretty include dryrun fieldmanager fieldvalidation callback verbose")
)

func isCredential(name string) bool { return credentials[key(name)] && key(name) != "key" }

// isSetting reports whether a parameter is about the call, and not about what the user wants.
func isSetting(l leaf) bool { return isCredential(l.path) || settings[key(l.path)] && !l.required }

// fix makes a leaf a parameter with one value, which the system message gives.
func (b *builder) fix(t *tool, l leaf) {
	if b.fixed.Get(l.path).IsZero() {
		decl := guess("", l)
		if !isCredential(l.path) && l.Type() != "integer" && len(l.Enum()) == 0 && patternFor(l.Get("pattern").Str()) == "" {
			decl = hinted("texts", "project")
		}
		drawn := samples(decl)
		values := []jsonv.Value{l.Get("default"), drawn[len(b.fixed.Members())%len(drawn)]} // an owner and a repository differ
		b.fixed = b.fixed.With(l.path, slices.DeleteFunc(values, domain.Missing)[0])
	}
	v := b.fixed.Get(l.path)
	values := object("type", "text", "values", []jsonv.Value{v})
	if v.Kind() == jsonv.Number {
		values = merged(values, object("type", "integer"))
	}
	t.param(l, object("role", "fixed", "default", v), values)
}

// onEntity makes the tool for an operation on records, or says why there can be none.
func (b *builder) onEntity(in *intent) (*tool, error) {
	t, e := newTool(in), in.of
	t.decl = object(string(in.op), e.name())
	if len(b.parentEntities(in)) > 1 {
		return nil, errors.New("its path runs through two other records")
	}
	leaves := inputLeaves(in.Input, b.bySchema)
	for _, l := range leaves {
		var err error
		switch i := slices.IndexFunc(in.parents, func(p parent) bool { return p.param == l.path }); {
		case l.path == in.key:
			err = t.takeKey(l)
		case i >= 0:
			err = b.takeParent(t, l, in.parents[i])
		case l.required && isCredential(l.path):
			b.fix(t, l)
		case l.opaque || l.to != nil && l.list || isSetting(l):
			err = t.pass(l)
		case in.op == domain.Search:
			err = b.takeFilter(t, l, leaves)
		default:
			err = b.takeValue(t, l)
		}
		if err != nil {
			return nil, err
		}
	}
	if t.waived != nil && len(t.params.Members()) < 2 {
		return nil, undrawable(t.waived[0])
	}
	switch in.op {
	case domain.Create:
		return t, t.create(leaves)
	case domain.Search:
		if words := wordsOf(in.Name); len(t.params.Members()) == 0 && t.ignored != nil && slices.Contains(words, "by") {
			return nil, fmt.Errorf("it searches by %s, which is no field of its records", t.ignored[0])
		}
	case domain.Action:
		b.act(t)
	case domain.Update:
		if !slices.ContainsFunc(t.params.Members(), func(m jsonv.Member) bool { return m.Value.Get("role").IsZero() }) {
			return nil, errors.New("none of its parameters is a field that it could change")
		}
	case domain.Delete:
		if in.verb == "cancel" || in.verb == "revoke" {
			t.decl = merged(t.decl, object("say", in.verb+" {}"))
		}
	}
	return t, nil
}

func undrawable(name string) error {
	return fmt.Errorf("it needs %s: a file, a list of objects or an object with no stated keys, which no user can put into words", name)
}

// pass leaves a parameter without a meaning.
func (t *tool) pass(l leaf) error {
	switch {
	case !l.required:
		t.ignored = append(t.ignored, l.path)
	case l.list && l.Type() == "object" && l.path != "body" && t.op != domain.Lookup:
		t.waived = append(t.waived, l.path)
	default:
		return undrawable(l.path)
	}
	return nil
}

func (t *tool) takeKey(l leaf) error {
	f := t.of.find(l)
	if f == nil || f.to != nil {
		f = t.of.id
	}
	if f != t.of.id {
		if kind := typeOf(f.decl); kind != domain.Text && kind != domain.Integer || f.list() {
			return fmt.Errorf("it picks records by %s, which several can share", l.path)
		}
		f.decl = merged(f.decl, object("unique", f != t.of.label))
	}
	t.bind(l, f, object("role", "key"))
	return nil
}

func (b *builder) takeParent(t *tool, l leaf, p parent) error {
	e, above := t.of, b.parentEntity(t.intent, p)
	if above == nil {
		if t.op == domain.Search && strings.HasSuffix(t.Path, "{"+p.param+"}") {
			t.bind(l, b.ensure(e, l), jsonv.NewObject())
		} else {
			b.fix(t, l)
		}
		return nil
	}
	i := slices.IndexFunc(e.fields, func(f *field) bool { return f.to == above && !f.list() })
	if i < 0 {
		if slices.ContainsFunc(e.intents, func(in *intent) bool { return in.op == domain.Create && !slices.Contains(b.parentEntities(in), above) }) {
			return fmt.Errorf("it links %s to %s, and no field says how", withArticle(e.noun), withArticle(above.noun))
		}
		name := above.name() + "_id"
		if named := e.find(leaf{path: above.name()}); named != nil && named != e.id && named != e.label && !named.essential {
			name = named.name
		}
		e.fields = slices.DeleteFunc(e.fields, func(f *field) bool { return f.name == name })
		i, e.fields = len(e.fields), append(e.fields, &field{name: name, key: key(name), to: above, decl: object("ref", above.name())})
	}
	decl := jsonv.NewObject()
	if t.key != "" {
		decl = object("role", "scope")
	}
	t.bind(l, e.fields[i], decl)
	return nil
}

// takeValue maps a parameter of anything but a search.
func (b *builder) takeValue(t *tool, l leaf) error {
	e, needed := t.of, l.required || l.forced
	f := e.find(l)
	switch {
	case e.isID(l) && needed && t.key != "":
		t.bind(l, e.id, object("role", "scope"))
		return nil
	case e.isID(l) && (needed || f == e.id && !idWords[lastWord(l.words())]) && t.op == domain.Create:
		l.forced = !l.required
		t.bind(l, e.id, object("called", l.words()))
		return nil
	case t.op == domain.Get && needed:
		b.fix(t, l)
		return nil
	case t.op == domain.Delete && needed:
		f = nil
	case e.isID(l), t.op == domain.Get, t.op == domain.Delete, f == nil && !needed:
		return t.pass(l)
	case f == nil:
		f = b.ensure(e, l)
	}
	if l.to != nil {
		return t.takeRecord(l, f)
	}
	if f != nil && !t.stands(f) && (f.list() == l.list || f.list() && f.to == nil && t.op == domain.Create) && fitsField(l, f) {
		t.bind(l, f, ownValues(l, f))
	} else if needed && f != nil && f.to != nil && t.stands(f) {
		return fmt.Errorf("it takes the %s twice", f.to.noun)
	} else if needed {
		t.takeUnstored(l)
	} else {
		return t.pass(l)
	}
	return nil
}

// takeUnstored maps a required parameter that no field can hold. The user gives it, and the call is checked for it.
func (t *tool) takeUnstored(l leaf) {
	decl := worded(t.place.confine(guess(t.of.noun, l), l), l)
	namesake := slices.ContainsFunc(append([]*field{t.of.id}, t.of.fields...), func(f *field) bool { return f.name == lastStep(l.path) })
	if !namesake {
		t.param(l, decl, decl)
		return
	}
	// Without a role it would stand for that field. Users leave out one with a role and listed values.
	role := merged(decl, object("role", "ignored"))
	var choices []string
	for _, v := range decl.Get("values").Items() {
		choices = append(choices, strings.Map(withoutMarks, v.Text()))
	}
	if len(choices) > 1 && decl.At("values.0").Kind() == jsonv.String {
		role = merged(without(role, "values", "adjective"), object("type", "text", "pattern", "{"+strings.Join(choices, "|")+"}"))
	}
	t.param(l, role, decl)
}

// fitsField reports whether a parameter takes the values of a field.
func fitsField(l leaf, f *field) bool {
	if len(l.Enum()) > 0 {
		return len(shared(l, f)) > 0
	}
	return holds(l.Schema, f.values()) || f.to != nil
}

// shared returns the values of a parameter's enum that its field has too.
func shared(l leaf, f *field) []jsonv.Value {
	return slices.DeleteFunc(l.Enum(), func(v jsonv.Value) bool {
		return !slices.ContainsFunc(f.decl.Get("values").Items(), func(w jsonv.Value) bool { return jsonv.Equal(v, w) })
	})
}

// ownValues narrows a parameter to the values that it allows, if those are fewer than its field's.
func ownValues(l leaf, f *field) jsonv.Value {
	if values := shared(l, f); len(values) < len(f.decl.Get("values").Items()) {
		return object("values", values)
	}
	return jsonv.NewObject()
}

// takeRecord maps a parameter that is another entity's record, by the id or the name in it.
func (t *tool) takeRecord(l leaf, f *field) error {
	inner := inputLeaves(l.Schema, nil)
	for _, by := range []*field{l.to.id, l.to.label} {
		i := slices.IndexFunc(inner, func(part leaf) bool { return by != nil && part.path == by.name })
		if i < 0 || f == nil || f.to != l.to {
			continue
		}
		for _, part := range inner {
			if part.required && part.path != by.name {
				t.waived = append(t.waived, l.path+"."+part.path)
			}
		}
		part := inner[i]
		part.path, part.forced = l.path+"."+part.path, l.required
		t.param(part, object("field", f.name, "by_name", by != l.to.id), by.decl)
		return nil
	}
	return t.pass(l)
}
