package pack

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/script"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
)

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

// A candidateList is what a slot can be picked from.
type candidateList struct {
	items  starlark.Indexable
	labels []string // if known beforehand
	tables []string // those that it was made from
}

func newCandidateList(v starlark.Value) (*candidateList, error) {
	items, ok := v.(starlark.Indexable)
	if _, isString := v.(starlark.String); !ok || isString {
		return nil, fmt.Errorf("got %s, want a list to pick from", v.Type())
	}
	return &candidateList{items: items}, nil
}

func (k *kind) candidateList(state *world.State, clock string) (*candidateList, error) {
	db, values := script.Reader(state, clock), k.values
	var err error
	if fn, ok := values.(starlark.Callable); ok {
		if values, err = script.Call(fn, starlark.Tuple{db}, nil); err != nil {
			return nil, err
		}
	} else if k.table != "" {
		values = db.All(k.table)
	}
	s, err := newCandidateList(values)
	if err == nil {
		s.tables = db.TablesRead()
	}
	return s, err
}

// candidates returns the candidateList of a kind. A world's episodes share it, until one changes a table behind it.
func (g *generator) candidates(k *kind) (*candidateList, error) {
	shared, ok := g.candidateLists.Load(k)
	if !ok {
		s, err := k.candidateList(world.NewState(g.base), g.clock)
		if err != nil {
			return nil, err
		}
		s.items.Freeze()
		s.labels = make([]string, s.items.Len())
		for i := range s.labels {
			if s.labels[i], err = label(k, s.items.Index(i)); err != nil {
				return nil, err
			}
		}
		shared, _ = g.candidateLists.LoadOrStore(k, s)
	}
	if s := shared.(*candidateList); !slices.ContainsFunc(s.tables, g.state.Wrote) {
		return s, nil
	}
	return k.candidateList(g.state, g.clock)
}

// pick is t.pick(slot, among, where, count, told). It returns what the generator
// bound the slot to, if that is a candidate, or else draws fresh values.
func (d *draft) pick(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var name, told string
	var among starlark.Value
	var where starlark.Callable
	var count int
	err := starlark.UnpackArgs("", args, kwargs, "slot", &name, "among??", &among, "where??", &where, "count??", &count, "told??", &told)
	if err != nil {
		return nil, err
	}
	i := d.template.slot(name)
	if i < 0 || d.picked[i] != nil {
		return nil, fmt.Errorf("{%s} is not a slot of the wordings, or was picked already", name)
	}
	s := d.template.slots[i]
	var from *candidateList
	switch {
	case count != 0 && (!s.list || count < 2):
		err = errors.New("count must be 2 or more, and is for a slot named with a kind's plural")
	case among != nil:
		from, err = newCandidateList(among)
	case s.kind == nil || s.kind.table == "" && s.kind.values == starlark.None:
		err = fmt.Errorf("{%s} has no kind with a table or values, so give the list to pick from", name)
	default:
		from, err = d.g.candidates(s.kind)
	}
	if err != nil {
		return nil, err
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
		suits := func(value string) bool {
			if j < len(bound) && value != bound[j] || told != "" && d.g.lastShown(value, told) == nil {
				return false
			}
			return j < len(bound) || d.fresh(i, value)
		}
		var value string
		if taken[j], value, err = d.draw(s, from, suits, where); err != nil {
			return nil, err
		}
		d.picked[i] = append(d.picked[i], value)
	}
	if slices.ContainsFunc(d.g.past, func(earlier *draft) bool {
		return earlier.template == d.template && slices.EqualFunc(earlier.picked, d.picked, slices.Equal)
	}) {
		return nil, dropped("the user has asked for just this before")
	}
	if s.list {
		return starlark.NewList(taken), nil
	}
	return taken[0], nil
}

// draw returns a random item that suits the generator and the template, and its label.
func (d *draft) draw(s *slot, from *candidateList, suits func(string) bool, where starlark.Callable) (item starlark.Value, value string, err error) {
	for i := range shuffled(d.g.r, from.items.Len()) {
		if item = from.items.Index(i); from.labels != nil {
			value = from.labels[i]
		} else if value, err = label(s.kind, item); err != nil {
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
	d.stuck = d.template.slot(s.name)
	return nil, "", dropped("nothing suits {" + s.name + "}")
}

// shuffled yields 0 to n-1 in random order, and draws only as many as are taken.
func shuffled(r *seed.Rand, n int) iter.Seq[int] {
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

// fresh reports whether a value for a slot is new to this task and the last. A
// repeat would read as a reference, or give a withheld value away.
func (d *draft) fresh(slot int, value string) bool {
	k := d.template.slots[slot].kind
	if k == nil {
		// "And for 3 nights?" must not repeat the 3 nights that it follows.
		return d.wording.whole || d.g.last().template != d.template || !slices.Contains(d.g.last().picked[slot], value)
	}
	for i, other := range d.template.slots {
		if other.kind == k && (slices.Contains(d.picked[i], value) || d.bound[i] != nil && slices.Contains(d.bound[i].values, value)) {
			return false
		}
	}
	return d.index == 0 || !d.g.last().has(value)
}
