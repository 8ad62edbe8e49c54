package goal

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
)

const maxNearMisses = 3

// Opening returns what the goal's first line says, as data.
func (s Setting) Opening(g *Goal) *scenario.Meaning {
	return s.meaning(func(m *meaning) jsonv.Value { return m.opening(g) })
}

// Reply returns what the line says that fills these gaps.
func (s Setting) Reply(gaps []Gap) *scenario.Meaning {
	return s.meaning(func(m *meaning) jsonv.Value {
		var given object
		for _, gap := range gaps {
			if gap.Pick != nil {
				given.add("the "+gap.Pick.Of.Called[0]+" that is meant", m.outright(gap.Pick))
			} else {
				given.add(gap.Arg.Param.Called[0], m.value(gap.Arg))
			}
		}
		return one("answers", given.json())
	})
}

// Afterthought returns what the line says that changes the user's mind.
func (s Setting) Afterthought(r *Request) *scenario.Meaning {
	return s.meaning(func(m *meaning) jsonv.Value { return one("changes_mind_and_now", m.request(r)) })
}

// meaning writes a line's data, and writes it again for each near miss, with one part twisted.
func (s Setting) meaning(write func(*meaning) jsonv.Value) *scenario.Meaning {
	plain := meaning{Setting: s, twist: -1}
	out := &scenario.Meaning{Says: write(&plain)}
	n := min(plain.parts, maxNearMisses)
	for i := range n {
		out.NearMisses = append(out.NearMisses, write(&meaning{Setting: s, twist: i * plain.parts / n}))
	}
	return out
}

type meaning struct {
	Setting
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
		key = "other " + key
	}
	*o = append(*o, jsonv.Member{Key: key, Value: v})
}

func (o *object) say(key, text string) { o.add(key, jsonv.NewString(text)) }
func (o object) json() jsonv.Value     { return jsonv.NewObject(o...) }

func one(key string, v jsonv.Value) jsonv.Value { return object{{Key: key, Value: v}}.json() }

func (m *meaning) opening(g *Goal) jsonv.Value {
	var o object
	if g.Deferred != nil {
		o.add(m.either("announces_for_later_but_not_yet", "also_right_now"), m.request(g.Deferred))
	}
	if g.Remark != nil {
		o.say("remark", m.either(string(g.Remark.Mood), "asks the agent to undo what it did"))
		if g.Remark.Question != nil {
			o.say("question", g.Remark.Question.Text)
		}
	}
	var requests []jsonv.Value
	for _, r := range g.Requests {
		requests = append(requests, m.request(r))
	}
	if requests != nil {
		o.add("requests", jsonv.NewArray(requests...))
	}
	if s := g.Standing; s != nil {
		var standing object
		standing.say("whenever_the_user_asks_to", Action(s.Tool))
		standing.add("the "+s.Arg.Param.Called[0]+" is", m.value(s.Arg))
		o.add("sets_for_the_future", standing.json())
	}
	return o.json()
}

// Action names a tool's work in the domain's own words, with nouns in its slots.
func Action(t *domain.Tool) string {
	if t.Op == domain.Lookup {
		return t.Lookup
	}
	noun := t.Of.Called[0]
	switch {
	case t.Op == domain.Update:
		return "change the " + noun
	case len(t.Say) == 0 && t.Op == domain.Action:
		return domain.Spaced(t.Name)
	case len(t.Say) == 0:
		return string(t.Op) + " " + noun
	}
	fewest := slices.MinFunc(t.Say, func(a, b string) int { return strings.Count(a, "{") - strings.Count(b, "{") })
	return domain.Fill(fewest, func(slot string) string {
		if slot == "" {
			return "the " + noun
		}
		return "the " + t.Param(slot).Called[0]
	})
}

func (m *meaning) request(r *Request) jsonv.Value {
	var o object
	if r.If != nil && r.If.Else {
		o.say("only_if", "that condition does not hold")
	} else if r.If != nil {
		o.add("only_if_the_first_answer", m.test(r.If.Field, r.If.Match, r.If.Value))
	}
	switch {
	case r.Resumes != nil && !m.Spelled:
		o.say("wants", m.either("the request that was put off to be done now", "the request that was put off to be dropped"))
		o.say("it_was_to", Action(r.Tool))
	case r.Echo != nil && r.Echo.Task == ThisTask: // in full, it would name what the first request only points at
		o.say("wants", "the same once more, as well, and says only what is new")
		m.news(&o, r)
	case r.Echo != nil && !m.Spelled:
		o.say("wants", "the same as in an earlier request, and says only what is new")
		m.news(&o, r)
	default:
		m.whole(&o, r)
	}
	return o.json()
}

func (m *meaning) news(o *object, r *Request) {
	switch e := r.Echo; {
	case e.Arg != nil && e.Arg.Withheld:
		o.say("now_for", m.either("another ", "the same ")+e.Arg.Param.Called[0]+", without saying which")
	case e.Arg != nil:
		o.add("now_with", one(e.Arg.Param.Called[0], m.value(e.Arg)))
	case e.Filter != nil:
		o.add("now_where", one(e.Filter.Field.Called[0], m.filter(e.Filter)))
	case e.Tool:
		o.say("now_looks_up", m.either(r.Tool.Lookup, "something else"))
		m.asked(o, r)
	case e.Fields:
		m.asked(o, r)
	default:
		o.add("now_for", m.pick(r.Pick))
	}
}

var wants = map[Kind][2]string{
	Tell:    {"to know", "to change"},
	Which:   {"to know which it is", "to remove it"},
	List:    {"a list", "only their number"},
	Count:   {"their number", "to remove them"},
	Sum:     {"the total", "the average"},
	Compare: {"to know the difference between the two", "the total of the two"},
}

func (m *meaning) whole(o *object, r *Request) {
	switch r.Kind {
	case Do:
		o.say("wants_the_agent_to", m.either(Action(r.Tool), "only show the "+r.Tool.Of.Called[0]+", and change nothing"))
	case Look:
		o.say("looks_up", m.either(r.Tool.Lookup, "something other than the "+r.Tool.Lookup))
	default:
		o.say("wants", m.either(wants[r.Kind][0], wants[r.Kind][1]))
	}
	m.asked(o, r)
	if r.Pick != nil {
		o.add("about", m.pick(r.Pick))
	}
	if r.Other != nil {
		o.add("and_about", m.pick(r.Other))
	}
	var args object
	for _, a := range r.Args {
		switch {
		case a.Withheld && r.Tool.Op == domain.Update:
			args.say(a.Param.Called[0], "a new one, without saying which")
		case !a.Withheld && (m.Spelled || a.Back == nil || a.Back.Form != Silent):
			args.add(a.Param.Called[0], m.value(a))
		}
	}
	if args != nil {
		o.add("with", args.json())
	}
}

func (m *meaning) asked(o *object, r *Request) {
	fields := r.Fields
	if fields == nil {
		return
	}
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
	o.say("asks_for", strings.Join(names, ", "))
}

func (m *meaning) value(a *Arg) jsonv.Value {
	switch {
	case a.Back != nil && !m.Spelled:
		return one("refers_back_without_naming", jsonv.NewString("the same "+a.Param.Called[0]+" as before"))
	case a.Pick != nil:
		return m.pick(a.Pick)
	case a.From != nil:
		var o object
		o.say("whatever_is_the", a.From.Field.Called[0])
		if a.From.Pick != nil {
			o.add("of", m.pick(a.From.Pick))
		} else {
			o.add("of", m.request(a.From.Look))
		}
		return o.json()
	}
	return m.literal(&a.Param.Field, a.Value)
}

// literal is a value as people know it. Only a closed set, a number or a date has a near miss.
func (m *meaning) literal(f *domain.Field, v jsonv.Value) jsonv.Value {
	day, err := time.Parse(time.DateOnly, v.Str())
	switch {
	case v.Kind() == jsonv.Number && f.Numeric() && m.twisted():
		v = f.Number(v.Float()*2 + 7)
	case err == nil && m.twisted():
		v = jsonv.NewString(day.AddDate(0, 1, 9).Format(time.DateOnly))
	case v.Kind() == jsonv.Bool && m.twisted():
		v = jsonv.NewBool(!v.Bool())
	case f.Type == domain.Enum && !f.List:
		other := slices.IndexFunc(f.Values, func(w jsonv.Value) bool { return !domain.Same(v, w) })
		if other >= 0 && m.twisted() {
			v = f.Values[other]
		}
	}
	if words := f.Words[v.Text()]; len(words) > 0 {
		return jsonv.NewString(words[0])
	}
	if f.Unit != "" && v.Kind() == jsonv.Number {
		return jsonv.NewString(v.Text() + " " + f.Unit)
	}
	return v
}

func (m *meaning) test(f *domain.Field, match domain.Match, v jsonv.Value) jsonv.Value {
	above, below := "is_over", "is_under"
	if !f.Numeric() {
		above, below = "is_after", "is_before"
	}
	key := "is"
	switch match {
	case domain.AtLeast:
		key = m.either(above, below)
	case domain.AtMost:
		key = m.either(below, above)
	}
	return one(key, m.literal(f, v))
}

func (m *meaning) filter(f *Filter) jsonv.Value {
	switch {
	case f.Pick != nil:
		return m.pick(f.Pick)
	case f.Match == domain.Equals:
		return m.literal(f.Field, f.Value)
	}
	return m.test(f.Field, f.Match, f.Value)
}

func (m *meaning) pick(p *Pick) jsonv.Value {
	noun := p.Of.Called[0]
	var o object
	back := m.Pointer(p)
	switch {
	case p.Prior:
		o.say("refers_to", "the "+noun+" of the request just made")
	case p.Loose != nil && p.Loose.Back != nil && !m.Spelled:
		o.say("refers_back_without_naming", "that "+noun)
	case p.Loose != nil && (p.Loose.Unsaid() || p.Loose.Back != nil):
		o.say("the", noun+", as if it were clear which")
	case p.Loose != nil:
		one := *p.Loose
		one.Many = false
		return m.outright(&one)
	case back == nil:
		return m.outright(p)
	case back.Form == Place:
		place := back.Place
		if m.twisted() {
			place = place%back.Length + 1
		}
		o.say("refers_back_without_naming", fmt.Sprintf("the %s in place %d of the agent's list", noun, place))
	case back.Form == Other:
		o.say("refers_back_without_naming", "the "+m.either("other", "same")+" "+noun+", of the two spoken of")
	case back.Form == First:
		o.say("refers_back_without_naming", "the "+m.either("first", "most recent")+" "+noun+" that was spoken of")
	case back.Form == Those:
		o.say("refers_back_without_naming", "the "+noun+" records just spoken of")
		m.best(&o, p.Best)
	default:
		o.say("refers_back_without_naming", "that "+noun)
		if back.Hint != nil {
			o.add("where", one(back.Hint.Field.Called[0], m.filter(back.Hint)))
		}
	}
	return o.json()
}

func (m *meaning) outright(p *Pick) jsonv.Value {
	var o object
	key := "the"
	if p.Of.Mine {
		key = "my"
	}
	if p.Many {
		key = "every_one_of_" + key
	}
	o.say(key, p.Of.Called[0])
	if p.ID != "" {
		o.say("id", p.ID)
	}
	if p.Name != "" {
		o.say("named", p.Name)
	}
	if p.Owner != nil {
		o.add("that_is_the "+p.Via.Called[0]+" of", m.pick(p.Owner))
	}
	var where object
	for _, f := range p.Filters {
		where.add(f.Field.Called[0], m.filter(f))
	}
	if where != nil {
		o.add("where", where.json())
	}
	m.best(&o, p.Best)
	return o.json()
}

func (m *meaning) best(o *object, b *Best) {
	if b == nil {
		return
	}
	ends := [2]string{"lowest", "highest"}
	if !b.Field.Numeric() {
		ends = [2]string{"earliest", "latest"}
	}
	if b.Highest {
		ends[0], ends[1] = ends[1], ends[0]
	}
	o.say("the_one_with_the_"+m.either(ends[0], ends[1]), b.Field.Called[0])
}
