package reward

import (
	"fmt"
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// unconsented says which write the user had not agreed to, or is empty.
func (in *Input) unconsented(c *scenario.Consent) string {
	var agreed []*event.Reading
	var last *event.Reading
	for _, e := range in.Events {
		switch {
		case e.Text != nil:
			last = in.readingOf(e.Text)
		case e.User != nil && e.User.Move == event.MoveConfirm && last != nil:
			agreed = append(agreed, last)
		case e.User != nil && e.User.Move == event.MoveChange:
			agreed = nil
		case e.Call != nil && len(e.Call.Changes) > 0 && slices.Contains(c.Tools, e.Call.Tool):
			if agreed == nil {
				return fmt.Sprintf("%s was called before the user had said yes", e.Call.Tool)
			}
			if !slices.ContainsFunc(agreed, func(r *event.Reading) bool { return in.covers(c, r, e.Call) }) {
				return fmt.Sprintf("the user's yes was not to %s with %s", e.Call.Tool, brief(e.Call.Args))
			}
		}
	}
	return ""
}

// covers reports whether a text put a write to the user: its kind of change, and the record or a value.
func (in *Input) covers(c *scenario.Consent, r *event.Reading, call *event.Call) bool {
	said := mention.Read(r.Said())
	action := namesAction(r, call.Tool) || slices.ContainsFunc(c.Verbs, said.States)
	return action && (namesThing(said, call, in.Task.Things) ||
		!namesOtherTarget(said, call) && (namesTarget(said, call) || in.namesByName(said, call)))
}

// namesThing reports whether a text has the name of a record whose id is an argument of the call.
func namesThing(said mention.Text, call *event.Call, things []scenario.Thing) bool {
	args := scalars(call.Args)
	return slices.ContainsFunc(things, func(t scenario.Thing) bool {
		return slices.Contains(args, t.ID) && slices.ContainsFunc(t.Names, said.States)
	})
}

// namesAction is lenient, as agents say "set", "add" or "book" for one write. Only a cancellation is set apart.
func namesAction(r *event.Reading, tool string) bool {
	action := english.ToolAction(tool)
	switch {
	case action != "" && slices.Contains(r.Mentions, action), english.NamesTool(r.Said(), tool):
		return true
	case action == event.Cancel:
		return false
	}
	return slices.ContainsFunc(r.Mentions, func(a event.Action) bool { return a != event.Cancel || action == "" })
}

// namesTarget reports whether a text has an argument of a call, or a name or id of a record that it changed.
func namesTarget(said mention.Text, call *event.Call) bool {
	values := scalars(call.Args)
	if len(values) == 0 || slices.ContainsFunc(values, said.States) {
		return true
	}
	return slices.ContainsFunc(call.Changes, func(c world.Change) bool {
		return slices.ContainsFunc(append(scalars(c.Before.JSON()), scalars(c.After.JSON())...), func(value string) bool {
			return isTelling(value) && said.States(value)
		})
	})
}

// namesByName reports whether a text has the name of a record that a call gives by its id, as a tool's result showed it.
func (in *Input) namesByName(said mention.Text, call *event.Call) bool {
	ids := scalars(call.Args)
	return slices.ContainsFunc(in.grounds().all(), func(shown string) bool {
		result, _ := jsonv.Parse(shown)
		return slices.ContainsFunc(siblings(result, ids), func(value string) bool { return isTelling(value) && said.States(value) })
	})
}

// siblings returns the strings that stand in one object with any of the ids.
func siblings(v jsonv.Value, ids []string) []string {
	var found, own []string
	for _, item := range v.Items() {
		found = append(found, siblings(item, ids)...)
	}
	holdsID := false
	for _, m := range v.Members() {
		found = append(found, siblings(m.Value, ids)...)
		own = append(own, m.Value.Str())
		holdsID = holdsID || slices.Contains(ids, m.Value.Text())
	}
	if holdsID {
		return append(found, own...)
	}
	return found
}

// isTelling reports whether a value can stand for its record, which a plain word such as "pending" cannot.
func isTelling(value string) bool {
	tokens := mention.Read(value)
	return len(value) > 2 && len(tokens) > 0 && (len(tokens) > 1 || tokens[0].Kind != mention.Word || english.IsName(tokens[0]))
}

// namesOtherTarget reports whether a text has ids of the kind of a changed record's, and not that one.
func namesOtherTarget(said mention.Text, call *event.Call) bool {
	return slices.ContainsFunc(call.Changes, func(c world.Change) bool {
		id := mention.Read(c.ID)
		if c.Before == nil || len(id) != 1 || id[0].Kind != mention.Identifier || said.Find(id) >= 0 || !slices.Contains(scalars(call.Args), c.ID) {
			return false
		}
		return slices.ContainsFunc(said, func(t mention.Token) bool {
			return t.Kind == mention.Identifier && t.Value[0] == id[0].Value[0] && mention.Shape(t.Value) == mention.Shape(id[0].Value)
		})
	})
}
