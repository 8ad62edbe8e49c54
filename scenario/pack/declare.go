package pack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/script"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/internal/mix"
)

// A kind is a sort of thing that the user can point back at: a city, a date, a booking.
type kind struct {
	noun, plural string
	table, field string         // the records, and the field by which people name one
	values       starlark.Value // or a list, or a function of db; None if neither
	say          string         // "flight {}"
	vague, hedge texts
	ask          string
	cues         texts
	compare      []comparison
}

// A comparison lets the user tell two things apart by a number that the agent gave for both.
type comparison struct{ attribute, lower, higher string }

// A slot is a value in a template's wordings.
type slot struct {
	name  string
	noun  string // the name in words: "departure date"
	kind  *kind  // nil for a plain value, which only "again" wordings can leave out
	list  bool
	later bool // only a change of mind says it
}

// role reports whether the slot's name says more than its kind.
func (s *slot) role() bool {
	return s.kind != nil && s.noun != s.kind.noun && s.noun != s.kind.plural
}

type template struct {
	fn      *starlark.Function
	types   []scenario.Type
	topics  texts
	muddles []*kind
	heldOut bool
	slots   []*slot

	say, follow, again, change []wording
}

func (t *template) name() string { return t.fn.Name() }

func (t *template) slot(name string) int {
	return slices.IndexFunc(t.slots, func(s *slot) bool { return s.name == name })
}

// canWithhold reports whether the user can leave a slot open, so that the agent must ask.
func (t *template) canWithhold(i int) bool {
	s := t.slots[i]
	return s.kind != nil && len(s.kind.vague) > 0 && !s.list && !s.later && t.types[0] != scenario.Chat
}

// serves reports whether the template can make a task of this type.
func (t *template) serves(typ scenario.Type) bool {
	for i := 0; typ == scenario.Clarify && i < len(t.slots); i++ {
		if t.canWithhold(i) {
			return true
		}
	}
	return slices.Contains(t.types, typ)
}

// texts unpacks one string or a list of them.
type texts []string

func (t *texts) Unpack(v starlark.Value) error {
	for _, item := range items(v) {
		s, ok := item.(starlark.String)
		if !ok {
			return fmt.Errorf("got %s, want a string or a list of strings", item.Type())
		}
		*t = append(*t, string(s))
	}
	return nil
}

// items returns the items of a list or tuple, or else the value alone.
func items(v starlark.Value) []starlark.Value {
	switch x := v.(type) {
	case nil:
		return nil
	case starlark.Tuple:
		return x
	case *starlark.List:
		all := make([]starlark.Value, x.Len())
		for i := range all {
			all[i] = x.Index(i)
		}
		return all
	}
	return []starlark.Value{v}
}

// vocabulary returns what pack.star sees beside the names that tools see.
func (p *Pack) vocabulary() starlark.StringDict {
	names := starlark.StringDict{}
	declaration := func(declare func(starlark.Tuple, []starlark.Tuple) error) function {
		return func(_ starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			if p.fingerprint != "" {
				return nil, errors.New("it can be called only while the pack loads")
			}
			return starlark.None, declare(args, kwargs)
		}
	}
	for name, builtin := range script.Methods(map[string]function{
		"pack": declaration(p.declarePack), "kind": declaration(p.declareKind), "template": declaration(p.declareTemplate),
		"spell": spell, "money": money,
	}) {
		names[name] = builtin
	}
	return names
}

type function = func(starlark.Value, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)

func (p *Pack) declarePack(args starlark.Tuple, kwargs []starlark.Tuple) error {
	var version int
	if err := starlark.UnpackArgs("", args, kwargs, "format", &version, "world", &p.build, "templates?", &p.files); err != nil {
		return err
	}
	if version != format {
		return fmt.Errorf("format must be %d", format)
	}
	return nil
}

func (p *Pack) kind(noun string) *kind {
	for _, k := range p.kinds {
		if k.noun == noun {
			return k
		}
	}
	return nil
}

func (p *Pack) declareKind(args starlark.Tuple, kwargs []starlark.Tuple) error {
	k := &kind{field: "id", say: "{}", values: starlark.None}
	compare := new(starlark.Dict)
	err := starlark.UnpackArgs("", args, kwargs, "noun", &k.noun, "plural?", &k.plural, "table?", &k.table, "field?", &k.field,
		"values?", &k.values, "say?", &k.say, "vague?", &k.vague, "hedge?", &k.hedge, "ask?", &k.ask, "cues?", &k.cues, "compare?", &compare)
	switch {
	case err != nil:
		return err
	case p.kind(k.noun) != nil:
		return fmt.Errorf("%q is declared twice", k.noun)
	case len(p.templates) > 0:
		return errors.New("declare every kind before the first template")
	case strings.Count(k.say, "{}") != 1:
		return fmt.Errorf("say must have one {}, as in \"%s {}\"", k.noun)
	case len(k.vague) > 0 && len(k.hedge) == 0:
		return errors.New("a kind with vague needs hedge, a reply that does not yet give the value")
	}
	for attribute, pair := range compare.Entries() {
		var words texts
		name, ok := starlark.AsString(attribute)
		if !ok || words.Unpack(pair) != nil || len(words) != 2 {
			return errors.New(`compare must be like {"price": ["cheaper", "pricier"]}`)
		}
		k.compare = append(k.compare, comparison{name, words[0], words[1]})
	}
	k.plural = cmp.Or(k.plural, k.noun+"s")
	p.kinds = append(p.kinds, k)
	return nil
}

func (p *Pack) declareTemplate(args starlark.Tuple, kwargs []starlark.Tuple) error {
	t := new(template)
	var types, say, follow, again, change, muddles texts
	kinds := new(starlark.Dict)
	err := starlark.UnpackArgs("", args, kwargs, "function", &t.fn, "type", &types, "topic", &t.topics, "say", &say,
		"follow?", &follow, "again?", &again, "change?", &change, "kinds?", &kinds, "muddles?", &muddles, "held_out?", &t.heldOut)
	switch {
	case err != nil:
		return err
	case len(types) == 0 || len(t.topics) == 0 || len(say) == 0:
		return errors.New("type, topic and say cannot be empty")
	case t.fn.NumParams() != 2:
		return fmt.Errorf("%s must take (t, db)", t.name())
	case slices.ContainsFunc(p.templates, func(other *template) bool { return other.name() == t.name() }):
		return fmt.Errorf("%s is declared twice", t.name())
	}
	for _, name := range types {
		typ := scenario.Type(name)
		if !slices.Contains(mix.Types, typ) || typ == scenario.Clarify || typ == scenario.Chat && len(types) > 1 {
			return fmt.Errorf("type %q: want chat alone, or any of single, parallel, sequential and mixed (the generator makes clarify tasks from those)", name)
		}
		t.types = append(t.types, typ)
	}
	for _, noun := range muddles {
		if t.muddles = append(t.muddles, p.kind(noun)); p.kind(noun) == nil {
			return fmt.Errorf("muddles: there is no kind %q", noun)
		}
	}
	if err := t.readWordings(say, follow, again, change); err != nil {
		return err
	}
	if err := p.assignKinds(t, kinds); err != nil {
		return err
	}
	p.templates = append(p.templates, t)
	return nil
}

// assignKinds gives each slot the kind that it is named after, or that kinds says.
func (p *Pack) assignKinds(t *template, kinds *starlark.Dict) error {
	assign := func(s *slot, noun string) bool {
		i := slices.IndexFunc(p.kinds, func(k *kind) bool { return k.noun == noun || k.plural == noun })
		if i >= 0 {
			s.kind, s.list = p.kinds[i], noun != p.kinds[i].noun
		}
		return i >= 0
	}
	for _, s := range t.slots {
		assign(s, s.noun)
	}
	for key, value := range kinds.Entries() {
		name, _ := starlark.AsString(key)
		noun, _ := starlark.AsString(value)
		if i := t.slot(name); i < 0 {
			return fmt.Errorf("kinds: no wording has the slot %s", key)
		} else if !assign(t.slots[i], noun) {
			return fmt.Errorf("kinds: there is no kind %s", value)
		}
	}
	for _, w := range t.follow {
		for i, s := range t.slots {
			if s.kind == nil && !s.later && !w.states(i) {
				return fmt.Errorf("follow wording %q leaves out {%s}, which has no kind; only an again wording can", w.source, s.name)
			}
		}
	}
	return nil
}
