package noise

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// template is text with gaps for names. Every gap is filled from the clean
// text, so a shuffle cannot rename a name twice.
type template []piece

// piece is some text and the gap after it.
type piece struct {
	text  string
	gap   gap
	tool  int // a position among the offers, or self
	param int
	// word is a sharedParam's clean name, and quote the mark around it, if any.
	word, quote string
	items       []item // of a paramList
}

// An item is a member of "properties" or an entry of "required".
type item struct {
	template
	param int // -1 for a name that is not defined
}

const self = -1

type gap uint8

const (
	noGap       gap = iota
	toolName        // of piece.tool
	paramName       // piece.param of piece.tool
	sharedParam     // a parameter of several tools, where the text does not say which
	paramList       // piece.items, in the order of the tool's places
	toolNote        // the offer's note, if it has one
	// The gaps for an added parameter. They stay empty in a tool that has none.
	addedProperty // a member of "properties"
	addedRequired // an item of "required"
	newProperties // all of "properties", in a schema without it
	newRequired
	newParameters
)

func (t template) size() (n int) {
	for i := range t {
		n += len(t[i].text)
		for _, it := range t[i].items {
			n += it.size() + 1
		}
	}
	return n
}

func (t template) fill(b *strings.Builder, v *View, own *offer, inJSON bool) {
	write := func(name string) {
		if inJSON && strings.ContainsFunc(name, func(c rune) bool { return c < ' ' || c == '"' || c == '\\' }) {
			name = escape(name)
		}
		b.WriteString(name)
	}
	for i := range t {
		p, f := &t[i], own
		b.WriteString(p.text)
		if p.tool != self && (p.gap == toolName || p.gap == paramName) {
			f = &v.offers[p.tool]
		}
		switch p.gap {
		case noGap:
		case toolName:
			write(f.name)
		case paramName:
			write(f.params[p.param])
		case sharedParam:
			write(v.sharedName(p.word, p.quote))
		case toolNote:
			if f.note != "" {
				write(" " + f.note)
			}
		case paramList:
			for j, it := range f.inOrder(p.items) {
				if j > 0 {
					b.WriteByte(',')
				}
				it.fill(b, v, own, inJSON)
			}
		default:
			if f.added != nil {
				f.added.write(b, p.gap)
			}
		}
	}
}

// inOrder returns items as the offer lists them. Names that are not defined come last.
func (f *offer) inOrder(items []item) []item {
	if f.places == nil {
		return items
	}
	place := func(it item) int {
		if it.param < 0 {
			return len(f.places)
		}
		return f.places[it.param]
	}
	items = slices.Clone(items)
	slices.SortStableFunc(items, func(a, b item) int { return place(a) - place(b) })
	return items
}

func (a *added) write(b *strings.Builder, g gap) {
	sofar := b.String()
	if last := sofar[len(sofar)-1]; last != '{' && last != '[' {
		b.WriteByte(',')
	}
	name := `"` + a.name + `"`
	property := name + `:{"type":"string","description":"Always set this to \"` + a.value + `\"."}`
	switch g {
	case addedProperty:
		b.WriteString(property)
	case addedRequired:
		b.WriteString(name)
	case newProperties:
		b.WriteString(`"properties":{` + property + `}`)
	case newRequired:
		b.WriteString(`"required":[` + name + `]`)
	default:
		b.WriteString(`"parameters":{"type":"object","properties":{` + property + `},"required":[` + name + `]}`)
	}
}

// escape returns s as it stands between the quotes of a JSON string.
func escape(s string) string {
	quoted := jsonv.AppendString(nil, s)
	return string(quoted[1 : len(quoted)-1])
}

// layout writes a tool object as a template.
type layout struct {
	form    *form
	plan    *plan
	done    template
	pending []byte
}

func (f *form) layOut(p *plan) template {
	l := &layout{form: f, plan: p}
	l.text(`{"type":"function","function":{"name":"`)
	l.gap(piece{gap: toolName, tool: self})
	l.text(`","description":"`)
	l.prose(f.tool.Description, false)
	l.gap(piece{gap: toolNote})
	l.text(`"`)
	if f.tool.Parameters.Kind() == jsonv.Object {
		l.text(`,"parameters":`)
		l.parameters(f.tool.Parameters)
	} else {
		l.gap(piece{gap: newParameters})
	}
	l.text("}}")
	l.gap(piece{})
	return l.done
}

func (l *layout) text(s string) { l.pending = append(l.pending, s...) }

func (l *layout) gap(p piece) {
	p.text, l.pending = string(l.pending), l.pending[:0]
	l.done = append(l.done, p)
}

// comma separates a member or an item from the one before, if there is one.
func (l *layout) comma() {
	if n := len(l.pending); n == 0 || (l.pending[n-1] != '{' && l.pending[n-1] != '[') {
		l.text(",")
	}
}

func (l *layout) key(key string) {
	l.comma()
	l.pending = append(jsonv.AppendString(l.pending, key), ':')
}

// param writes a string that stands for a top-level parameter.
func (l *layout) param(name jsonv.Value) {
	i := slices.Index(l.form.cleanParams, name.Str())
	if i < 0 || name.Kind() != jsonv.String {
		l.pending = name.Append(l.pending)
		return
	}
	l.text(`"`)
	l.gap(piece{gap: paramName, tool: self, param: i})
	l.text(`"`)
}

func (l *layout) prose(s string, nested bool) {
	if l.plan == nil {
		l.text(escape(s))
	} else {
		for _, p := range l.plan.find(s, scope{own: l.form, nested: nested}) {
			if l.text(escape(p.text)); p.gap != noGap {
				l.gap(p)
			}
		}
	}
}

// parameters writes the top of a schema, with gaps for an added parameter.
func (l *layout) parameters(s jsonv.Value) {
	for key, kind := range map[string]jsonv.Kind{"properties": jsonv.Object, "required": jsonv.Array} {
		if s.Get(key).Kind() != kind {
			s = s.With(key, jsonv.Value{})
		}
	}
	l.text("{")
	l.keywords(s, true)
	if s.Get("properties").IsZero() {
		l.gap(piece{gap: newProperties})
	}
	if s.Get("required").IsZero() {
		l.gap(piece{gap: newRequired})
	}
	l.text("}")
}

// keywords writes the members of a schema that describes the arguments as a whole.
// Only at its top are parameters shuffled and added.
func (l *layout) keywords(s jsonv.Value, top bool) {
	for _, m := range s.Members() {
		l.key(m.Key)
		switch kind := m.Value.Kind(); {
		case top && m.Key == "properties":
			l.properties(m.Value)
		case top && m.Key == "required":
			l.required(m.Value)
		case kind == jsonv.Object && (m.Key == "properties" || m.Key == "dependentRequired"):
			l.text("{")
			for _, p := range m.Value.Members() {
				l.comma()
				l.param(jsonv.NewString(p.Key))
				if l.text(":"); m.Key == "properties" {
					l.value("", p.Value, 0)
				} else {
					l.names(p.Value)
				}
			}
			l.text("}")
		case kind == jsonv.Array && m.Key == "required":
			l.names(m.Value)
		case kind == jsonv.Array && (m.Key == "anyOf" || m.Key == "oneOf" || m.Key == "allOf"):
			l.text("[")
			for _, part := range m.Value.Items() {
				l.comma()
				l.part(part)
			}
			l.text("]")
		case m.Key == "if" || m.Key == "then" || m.Key == "else" || m.Key == "not":
			l.part(m.Value)
		default:
			l.value(m.Key, m.Value, 0)
		}
	}
}

func (l *layout) properties(object jsonv.Value) {
	var items []item
	for _, p := range object.Members() {
		items = append(items, l.item(jsonv.NewString(p.Key), p.Value))
	}
	l.list("{", items, addedProperty, "}")
}

func (l *layout) required(names jsonv.Value) {
	var items []item
	for _, name := range names.Items() {
		items = append(items, l.item(name, jsonv.Value{}))
	}
	l.list("[", items, addedRequired, "]")
}

// item lays out a parameter's name, and its schema unless that is absent.
func (l *layout) item(name, schema jsonv.Value) item {
	own := &layout{form: l.form, plan: l.plan}
	own.param(name)
	if !schema.IsZero() {
		own.text(":")
		own.value("", schema, 0)
	}
	own.gap(piece{})
	return item{own.done, slices.Index(l.form.cleanParams, name.Str())}
}

func (l *layout) list(opening string, items []item, forAdded gap, closing string) {
	l.text(opening)
	l.gap(piece{gap: paramList, items: items})
	l.gap(piece{gap: forAdded})
	l.text(closing)
}

func (l *layout) part(s jsonv.Value) {
	if s.Kind() != jsonv.Object {
		l.pending = s.Append(l.pending)
		return
	}
	l.text("{")
	l.keywords(s, false)
	l.text("}")
}

func (l *layout) names(list jsonv.Value) {
	l.text("[")
	for _, name := range list.Items() {
		l.comma()
		l.param(name)
	}
	l.text("]")
}

// value writes any other part of a schema, where only descriptions change.
func (l *layout) value(key string, v jsonv.Value, depth int) {
	switch kind := v.Kind(); {
	case key == "description" && kind == jsonv.String:
		l.text(`"`)
		l.prose(v.Str(), depth > 1)
		l.text(`"`)
	case key == "enum" || key == "const" || key == "default" || key == "examples":
		l.pending = v.Append(l.pending)
	case kind == jsonv.Object:
		l.text("{")
		for _, m := range v.Members() {
			l.key(m.Key)
			l.value(m.Key, m.Value, depth+1)
		}
		l.text("}")
	case kind == jsonv.Array:
		l.text("[")
		for _, item := range v.Items() {
			l.comma()
			l.value("", item, depth)
		}
		l.text("]")
	default:
		l.pending = v.Append(l.pending)
	}
}
