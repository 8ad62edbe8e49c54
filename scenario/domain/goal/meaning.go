package goal

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
)

// A meaning must say what the scripted line does, and no more: a model that writes from
// it states all that it is given. It is brief too, as two prompts of each turn hold it.

const maxNearMisses = 3

// Speller writes a value as the user knows it: "$20", "tomorrow".
type Speller func(*domain.Field, jsonv.Value) string

// Opening returns what the goal's first line says, as data.
func (s Setting) Opening(g *Goal, spell Speller) *scenario.Meaning {
	return s.meaning(spell, func(m *meaning) jsonv.Value { return m.opening(g) })
}

// Reply returns what the line says that fills these gaps.
func (s Setting) Reply(gaps []Gap, spell Speller) *scenario.Meaning {
	return s.meaning(spell, func(m *meaning) jsonv.Value {
		var given object
		for _, gap := range gaps {
			if gap.Pick != nil {
				given.say("which "+gap.Pick.Of.Called[0], m.which(gap.Pick))
			} else {
				given.say(gap.Arg.Param.Called[0], m.value(gap.Arg))
			}
		}
		return one("answer", given.json())
	})
}

// Afterthought returns what the line says that changes the user's mind.
func (s Setting) Afterthought(r *Request, spell Speller) *scenario.Meaning {
	return s.meaning(spell, func(m *meaning) jsonv.Value { return one("on second thought", m.request(r).json()) })
}

// meaning writes a line's data, and writes it again for each near miss, with one part twisted.
func (s Setting) meaning(spell Speller, write func(*meaning) jsonv.Value) *scenario.Meaning {
	plain := meaning{Setting: s, spell: spell, twist: -1}
	out := &scenario.Meaning{Says: write(&plain)}
	n := min(plain.parts, maxNearMisses)
	for i := range n {
		out.NearMisses = append(out.NearMisses, write(&meaning{Setting: s, spell: spell, twist: i * plain.parts / n}))
	}
	return out
}

type meaning struct {
	Setting
	spell Speller
	parts int // that could be twisted, so far
	twist int // the one that is
}

func (m *meaning) twisted() bool {
	m.parts++
	return m.parts-1 == m.twist
}

// either returns the first text, or the second if this part is twisted.
func (m *meaning) either(right, wrong string) string {
	if m.twisted() {
		return wrong
	}
	return right
}

type object []jsonv.Member

func (o *object) add(key string, v jsonv.Value) {
	for slices.ContainsFunc(*o, func(m jsonv.Member) bool { return m.Key == key }) {
		key = "and " + key
	}
	*o = append(*o, jsonv.Member{Key: key, Value: v})
}

func (o *object) say(key, text string) { o.add(key, jsonv.NewString(text)) }
func (o object) json() jsonv.Value     { return jsonv.NewObject(o...) }

func one(key string, v jsonv.Value) jsonv.Value { return object{{Key: key, Value: v}}.json() }

func (m *meaning) opening(g *Goal) jsonv.Value {
	var o object
	if g.Deferred != nil {
		o.add(m.either("later, not yet", "right now"), m.request(g.Deferred).json())
	}
	if g.Remark != nil && g.Remark.Question != nil {
		o.say("asks", strings.TrimSuffix(g.Remark.Question.Text, "?")+"?")
	} else if g.Remark != nil {
		o.say("remark", m.either(string(g.Remark.Mood), "asks to undo it"))
	}
	for i, r := range g.Requests {
		if o == nil {
			o = m.request(r)
		} else {
			o.add(m.link(r, i), m.request(r).json())
		}
	}
	if s := g.Standing; s != nil {
		value := jsonv.NewString(m.value(s.Arg))
		o.add("from now on, for any new "+s.Tool.Of.Called[0], one(s.Arg.Param.Called[0], value))
	}
	for _, in := range g.Instructions {
		o.add("from now on, for any "+in.Of.Called[0], m.instruction(in))
	}
	return o.json()
}

// link says how the request in that position is joined to what comes before it.
func (m *meaning) link(r *Request, position int) string {
	follows := false
	r.Picks(func(p *Pick) { follows = follows || p.Prior })
	switch {
	case r.If != nil && r.If.Else:
		return "otherwise"
	case r.If != nil:
		return "if the answer is " + m.test(r.If.Field, r.If.Match, r.If.Value)
	case position == 0:
		return "for now"
	case follows:
		return "then"
	}
	return "also"
}

func (m *meaning) request(r *Request) object {
	var o object
	switch {
	case r.Resumes != nil && !m.Spelled:
		noun := "request"
		if r.Tool.Op == domain.Create {
			noun = r.Tool.Of.Called[0]
		}
		o.say(m.either("go ahead with", "drop"), "the "+noun+" that I put on hold")
	case r.Echo != nil && (r.Echo.Task == ThisTask || !m.Spelled): // in full, it would name what is only pointed at
		m.news(&o, r)
	case r.Kind == Do:
		m.write(&o, r)
	case r.Kind == Look:
		m.look(&o, r)
	case r.Former:
		m.read(&o, r)
		o.say("as it was", m.either("before", "after")+" all changes in this chat")
	default:
		m.read(&o, r)
	}
	return o
}

// news gives only what is new in a request that repeats another.
func (m *meaning) news(o *object, r *Request) {
	same := "same again"
	switch {
	case !r.Echo.Marked:
	case r.Kind != Do:
		same = "look up the same thing"
	case r.Pick != nil:
		same = "make the same change"
	default:
		same = "add another one like that"
	}
	switch e := r.Echo; {
	case e.Arg != nil && e.Arg.Withheld:
		o.say(same+", for", m.either("another ", "the same ")+e.Arg.Param.Called[0])
	case e.Arg != nil:
		o.say(same+", with "+e.Arg.Param.Called[0], m.value(e.Arg))
	case e.Filter != nil:
		o.say(same+", with "+e.Filter.Field.Called[0], m.filter(e.Filter))
	case e.Tool && r.Fields == nil:
		o.say(m.either("and what about", "never mind"), "the "+r.Tool.Lookup)
	case e.Tool || e.Fields:
		o.say("and what about", "the "+m.asked(r))
	default:
		o.say(same+", for", m.pick(r.Pick))
	}
}

// verbs has the right word for each kind of read, and a near miss.
var verbs = map[Kind][2]string{
	Tell:    {"tell me", "change"},
	Which:   {"which is", "remove"},
	List:    {"list", "only count"},
	Count:   {"count", "remove"},
	Sum:     {"total", "average"},
	Compare: {"difference in", "total"},
}

func (m *meaning) read(o *object, r *Request) {
	verb := m.either(verbs[r.Kind][0], verbs[r.Kind][1])
	if r.Fields == nil || r.Kind == Which || r.Kind == List || r.Kind == Count {
		o.say(verb, m.pick(r.Pick))
		return
	}
	o.say(verb, m.asked(r))
	o.say("of", m.pick(r.Pick))
	if r.Other != nil {
		o.say("and of", m.pick(r.Other))
	}
}

// look names the look-up only if it asks for no field of it, as that name would point to the tool.
func (m *meaning) look(o *object, r *Request) {
	if r.Fields == nil {
		o.say(m.either("get me", "never mind"), r.Tool.Lookup)
	} else {
		o.say("tell me", m.asked(r))
	}
	m.with(o, r.Args)
}

func (m *meaning) write(o *object, r *Request) {
	if r.Tool.Op == domain.Update {
		m.update(o, r)
		return
	}
	verb := m.either("do", "only ask how to")
	rest, named := slices.Clone(r.Args), r.Pick == nil
	o.say(verb, domain.Fill(m.template(r), func(slot string) string {
		if slot == "" {
			named = true
			return m.pick(r.Pick)
		}
		a := r.arg(slot)
		rest = slices.DeleteFunc(rest, func(other *Arg) bool { return other == a })
		if a.Withheld {
			return "some " + a.Param.To.Called[0]
		}
		return m.value(a)
	}))
	if !named {
		o.say("for", m.pick(r.Pick))
	}
	m.with(o, rest)
}

func (m *meaning) update(o *object, r *Request) {
	o.say(m.either("change", "only show"), m.pick(r.Pick))
	for _, a := range r.Args {
		switch {
		case r.Former:
			o.say("new "+a.Param.Called[0], "what each had "+m.either("before this chat", "before the last request"))
		case m.said(a):
			o.say("new "+a.Param.Called[0], m.value(a))
		default:
			o.say("what to change", "its "+a.Param.Called[0])
		}
	}
}

// template returns the domain's words for a write. Of those that need nothing that the user leaves out, it has the fewest slots.
func (m *meaning) template(r *Request) string {
	t := r.Tool
	unsayable := func(slot string) bool {
		a := r.arg(slot)
		return slot != "" && (a == nil || !m.said(a) && (a.Param.To == nil || !a.Withheld))
	}
	usable := slices.DeleteFunc(slices.Clone(t.Say), func(say string) bool { return slices.ContainsFunc(domain.Slots(say), unsayable) })
	switch {
	case len(usable) > 0:
		return slices.MinFunc(usable, func(a, b string) int { return strings.Count(a, "{") - strings.Count(b, "{") })
	case t.Op == domain.Create:
		return "add a new " + t.Of.Called[0]
	case t.Op == domain.Delete:
		return "delete {}"
	}
	return domain.Spaced(t.Name)
}

// arg returns the request's value for a parameter, or nil.
func (r *Request) arg(name string) *Arg {
	for _, a := range r.Args {
		if a.Param.Name == name {
			return a
		}
	}
	return nil
}

// said reports whether the user puts an argument into words.
func (m *meaning) said(a *Arg) bool {
	return !a.Withheld && (m.Spelled || a.Back == nil || a.Back.Form != Silent)
}

func (m *meaning) with(o *object, args []*Arg) {
	var given object
	for _, a := range args {
		if m.said(a) {
			given.say(a.Param.Called[0], m.value(a))
		}
	}
	if given != nil {
		o.add("with", given.json())
	}
}

// asked names the fields that a request asks for.
func (m *meaning) asked(r *Request) string {
	fields := r.Fields
	var all []*domain.Field
	if r.Kind == Look {
		all = r.Tool.Returns
	} else {
		all = r.Pick.Of.Fields
	}
	other := slices.IndexFunc(all, func(f *domain.Field) bool { return !slices.Contains(fields, f) && !f.Quiet })
	if other >= 0 && m.twisted() {
		fields = append(all[other:other+1:other+1], fields[1:]...)
	}
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Called[0]
	}
	return strings.Join(names, " and ")
}
