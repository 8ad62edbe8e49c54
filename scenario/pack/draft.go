package pack

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/script"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// A draft is one run of a template: the t that its function gets.
type draft struct {
	script.Opaque
	taskKind
	phrasing
	g        *generator
	template *template
	db       *script.DB
	index    int // in the dialogue
	mark     int // of the state, before the task

	picked      [][]string // by slot
	stuck       int        // the slot that nothing suited, or -1
	namings     []naming
	shownValues []shownValue
	changes     []world.Change
	rules       scenario.Rules
	subgoals    []scenario.Subgoal // the template's own

	golden, detour route
	onDetour       bool
	held           []scenario.Goal // what the change of mind undoes

	answerText string
	declines   bool
	states     [][]string
	rivals     []string
	pairs      []scenario.Pair

	task scenario.Task
	line mention.Text // task.Line, read
}

func (g *generator) newDraft(t *template, w taskKind, f phrasing) *draft {
	return &draft{
		taskKind: w, phrasing: f, g: g, template: t, db: script.Reader(g.state, g.clock),
		stuck: -1, index: len(g.past), mark: g.state.Mark(), picked: make([][]string, len(t.slots)),
	}
}

var draftMethods = script.Methods(map[string]func(*draft, starlark.Tuple, []starlark.Tuple) (starlark.Value, error){
	"pick": (*draft).pick, "need": (*draft).need, "told": (*draft).told, "show": (*draft).show,
	"call": (*draft).call, "change": (*draft).change, "detour": (*draft).startDetour, "allow": (*draft).allow,
	"confirm": (*draft).confirm, "order": (*draft).requireOrder, "judge": (*draft).judge,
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
	if value := d.g.lastShown(subject, attribute); value != nil {
		return value, err
	}
	return starlark.None, err
}

func (g *generator) lastShown(subject, attribute string) starlark.Value {
	for _, earlier := range slices.Backward(g.past) {
		if value := earlier.lastShown(subject, attribute); value != nil {
			if value == starlark.None {
				break
			}
			return value
		}
	}
	return nil
}

// show is t.show(kind, thing, **attributes). The answer must name the thing,
// unless the user did, and state each attribute. Later tasks may then refer to them.
// An attribute of None takes back what was told.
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
		d.namings = append(d.namings, naming{kind: k, values: []string{subject}, shownIn: new(d.index)})
	}
	for _, pair := range kwargs {
		if pair[1] != starlark.None {
			d.states = append(d.states, []string{text(pair[1])})
			d.pairs = append(d.pairs, scenario.Pair{Subject: subject, Value: text(pair[1])})
		}
		pair[1].Freeze() // the trials of foresight.go share their tasks
		d.shownValues = append(d.shownValues, shownValue{subject, text(pair[0]), pair[1]})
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
		if len(items(value)) == 0 {
			return nil, errors.New("states has an empty list of spellings")
		}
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

// firstPick reports whether no slot has been picked yet.
func (d *draft) firstPick() bool {
	return !slices.ContainsFunc(d.picked, func(values []string) bool { return values != nil })
}
