package pack

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/script"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
)

// A draft is one run of a template: the t that its function gets.
type draft struct {
	script.Opaque
	want
	framing
	g        *generator
	template *template
	db       *script.DB
	index    int // in the dialogue
	mark     int // of the state, before the task

	picked  [][]string // by slot
	remarks []remark
	notes   []note
	rules   scenario.Rules

	golden, detour route
	onDetour       bool
	held           []scenario.Goal // what the change of mind undoes

	answerText string
	declines   bool
	states     [][]string
	rivals     []string

	task scenario.Task
}

func (g *generator) newDraft(t *template, w want, f framing) *draft {
	return &draft{
		want: w, framing: f, g: g, template: t, db: script.Reader(g.state, g.clock),
		index: len(g.past), mark: g.state.Mark(), picked: make([][]string, len(t.slots)),
	}
}

var draftMethods = script.Methods(map[string]func(*draft, starlark.Tuple, []starlark.Tuple) (starlark.Value, error){
	"pick": (*draft).pick, "need": (*draft).need, "told": (*draft).told, "show": (*draft).show,
	"call": (*draft).call, "change": (*draft).change, "detour": (*draft).startDetour, "allow": (*draft).allow,
	"answer": (*draft).answer, "decline": (*draft).decline,
})

func (*draft) Type() string        { return "task" }
func (*draft) AttrNames() []string { return append(slices.Sorted(maps.Keys(draftMethods)), "rand") }

func (d *draft) Attr(name string) (starlark.Value, error) {
	if method := draftMethods[name]; method != nil {
		return method.BindReceiver(d), nil
	}
	if name == "rand" {
		return &random{r: d.g.r}, nil
	}
	return nil, nil
}

// run calls the template and builds the task. On success, the state has the task's changes.
func (d *draft) run() error {
	_, err := script.Call(d.template.fn, starlark.Tuple{d, d.db}, nil)
	if err != nil {
		return err
	}
	if err := d.finish(); err != nil {
		return fmt.Errorf("%s: template %s: %w", d.template.fn.Position(), d.template.name(), err)
	}
	return nil
}

// label returns the words by which people name a value or a record of a kind.
func label(k *kind, v starlark.Value) (string, error) {
	record, ok := v.(*starlark.Dict)
	if !ok {
		return text(v), nil
	}
	if k == nil {
		return "", errors.New("a record needs a kind, which says how to name it")
	}
	name, ok, _ := record.Get(starlark.String(k.field))
	if !ok {
		return "", fmt.Errorf("a record of the kind %q has no field %q", k.noun, k.field)
	}
	return text(name), nil
}

func (d *draft) candidates(s *slot) (starlark.Value, error) {
	switch {
	case s.kind == nil || s.kind.table == "" && s.kind.values == starlark.None:
		return nil, fmt.Errorf("{%s} has no kind with a table or values, so give the list to pick from", s.name)
	case s.kind.table != "":
		return d.db.All(s.kind.table), nil
	}
	if fn, ok := s.kind.values.(starlark.Callable); ok {
		return script.Call(fn, starlark.Tuple{d.db}, nil)
	}
	return s.kind.values, nil
}

// pick is t.pick(slot, among, where, count). It returns what the generator bound
// the slot to, if that is a candidate, or else draws values that are not in the air.
func (d *draft) pick(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var name string
	var among starlark.Value
	var where starlark.Callable
	var count int
	err := starlark.UnpackArgs("", args, kwargs, "slot", &name, "among?", &among, "where?", &where, "count?", &count)
	if err != nil {
		return nil, err
	}
	i := d.template.slot(name)
	if i < 0 || d.picked[i] != nil {
		return nil, fmt.Errorf("{%s} is not a slot of the wordings, or was picked already", name)
	}
	s := d.template.slots[i]
	if count != 0 && (!s.list || count < 2) {
		return nil, errors.New("count must be 2 or more, and is for a slot named with a kind's plural")
	}
	if among == nil {
		if among, err = d.candidates(s); err != nil {
			return nil, err
		}
	}
	list, ok := among.(starlark.Indexable)
	if _, isString := among.(starlark.String); !ok || isString {
		return nil, fmt.Errorf("got %s, want a list to pick from", among.Type())
	}
	var bound []string
	if d.bound[i] != nil {
		bound = d.bound[i].values
	}
	switch {
	case !s.list:
		count = 1
	case len(bound) > 1 && count != 0 && count != len(bound):
		return nil, dropped("the earlier list has another length")
	case len(bound) > 1:
		count = len(bound)
	case count == 0:
		count = 2 + d.g.r.IntN(2)
	}
	taken := make([]starlark.Value, count)
	for j := range taken {
		suits := func(value string) bool { return d.fresh(s, value) }
		if j < len(bound) {
			suits = func(value string) bool { return value == bound[j] }
		}
		var value string
		if taken[j], value, err = d.draw(s, list, suits, where); err != nil {
			return nil, err
		}
		d.picked[i] = append(d.picked[i], value)
	}
	if s.list {
		return starlark.NewList(taken), nil
	}
	return taken[0], nil
}

// draw returns a random item of list that suits the generator and the template.
func (d *draft) draw(s *slot, list starlark.Indexable, suits func(string) bool, where starlark.Callable) (starlark.Value, string, error) {
	for i := range shuffled(d.g.r, list.Len()) {
		item := list.Index(i)
		value, err := label(s.kind, item)
		if err != nil {
			return nil, "", err
		}
		if !suits(value) {
			continue
		}
		var verdict starlark.Value = starlark.True
		if where != nil {
			verdict, err = script.Call(where, starlark.Tuple{item}, nil)
		}
		if err != nil || verdict.Truth() {
			return item, value, err
		}
	}
	return nil, "", dropped("nothing suits {" + s.name + "}")
}

// shuffled yields 0 to n-1 in random order, and draws only as many as are taken.
func shuffled(r *seed.Rand, n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		order := make([]int32, n) // each entry as its distance from its position
		for i := range n {
			j := i + r.IntN(n-i)
			at := j + int(order[j])
			if order[j] = int32(i-j) + order[i]; !yield(at) {
				return
			}
		}
	}
}

// fresh reports whether a value is new to this task and the last. A repeat would
// read as a reference, or give a withheld value away.
func (d *draft) fresh(s *slot, value string) bool {
	if s.kind == nil {
		// "And for 3 nights?" must not repeat the 3 nights that it follows.
		i := d.template.slot(s.name)
		return d.index == 0 || d.g.last().template != d.template || d.wording.whole || !slices.Contains(d.g.last().picked[i], value)
	}
	for i, other := range d.template.slots {
		if other.kind == s.kind && (slices.Contains(d.picked[i], value) || d.bound[i] != nil && slices.Contains(d.bound[i].values, value)) {
			return false
		}
	}
	return d.index == 0 || !d.g.last().has(value)
}

func (d *draft) need(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var condition starlark.Value
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 1, &condition); err != nil {
		return nil, err
	}
	if !condition.Truth() {
		return nil, dropped("the condition is false")
	}
	return condition, nil
}

func (d *draft) thing(noun string, v starlark.Value) (*kind, string, error) {
	k := d.g.kind(noun)
	if k == nil {
		return nil, "", fmt.Errorf("there is no kind %q", noun)
	}
	value, err := label(k, v)
	return k, value, err
}

// told is t.told(kind, thing, attribute): the value that the latest answer about it had to state, or None.
func (d *draft) told(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var noun, attribute string
	var v starlark.Value
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 3, &noun, &v, &attribute); err != nil {
		return nil, err
	}
	_, subject, err := d.thing(noun, v)
	for _, earlier := range slices.Backward(d.g.past) {
		if value := earlier.noted(subject, attribute); value != nil {
			return value, err
		}
	}
	return starlark.None, err
}

// show is t.show(kind, thing, **attributes). The answer must name the thing,
// unless the user did, and state each attribute. Later tasks may then refer to them.
func (d *draft) show(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var noun string
	var v starlark.Value
	if err := starlark.UnpackPositionalArgs("", args, nil, 2, &noun, &v); err != nil {
		return nil, err
	}
	k, subject, err := d.thing(noun, v)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(d.picked, func(values []string) bool { return slices.Contains(values, subject) }) {
		d.states = append(d.states, []string{subject})
		d.remarks = append(d.remarks, remark{kind: k, values: []string{subject}, shownIn: &d.index})
	}
	for _, pair := range kwargs {
		d.states = append(d.states, []string{text(pair[1])})
		d.notes = append(d.notes, note{subject, text(pair[0]), pair[1]})
	}
	return starlark.None, nil
}

// answer is t.answer(text, states, rivals).
func (d *draft) answer(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if d.answerText != "" {
		return nil, errors.New("the task has an answer already")
	}
	var states, rivals starlark.Value
	if err := starlark.UnpackArgs("", args, kwargs, "text", &d.answerText, "states?", &states, "rivals?", &rivals); err != nil {
		return nil, err
	}
	for _, value := range items(states) {
		var spellings []string
		for _, spelling := range items(value) {
			spellings = append(spellings, text(spelling))
		}
		d.states = append(d.states, spellings)
	}
	for _, rival := range items(rivals) {
		d.rivals = append(d.rivals, text(rival))
	}
	return starlark.None, nil
}

func (d *draft) decline(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	d.declines = true
	return d.answer(args, kwargs)
}
