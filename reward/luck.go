package reward

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// checkLuck fails a right answer to a composed question if the agent never saw what it rests on.
// A status, a small count or a refusal is right often enough that guessing would otherwise pay.
func (g *Grade) checkLuck(in *Input) {
	if !g.Success || in.Task.Domain == "" || len(in.Task.Goals) > 0 || mustDecline(in.Task) && in.wasTurnedAway() {
		return
	}
	golden, seen := goldenRows(in.Task), in.results()
	for _, e := range in.Events {
		if e.Call != nil && e.Call.Problem == "" { // A search by status shows the status of all that it finds.
			seen = append(seen, e.Call.Args.String()+e.Call.Result)
		}
	}
	if showsNone(seen, golden) {
		g.Success = false
		g.miss(EarlyAnswer, "it answered without seeing any record that the answer rests on")
		return
	}
	for _, s := range in.Task.Subgoals {
		if s.States == nil || mustDecline(in.Task) || len(s.States.Values) != 1 || in.namesRecord(s.States.Values[0]) {
			continue
		}
		if value := in.unseenValue(golden, s.States.Values[0], seen); value != "" {
			g.Success = false
			g.miss(EarlyAnswer, "it gives %q, which no result had shown for that record", value)
			return
		}
	}
}

// checkInvention finds a false claim in a failed answer to a composed question, if the agent saw none of
// the records and made a value up. Without it, that would earn as much as owning up, and more when it is right.
func (g *Grade) checkInvention(in *Input) {
	if g.Success || g.FalseClaim || in.Task.Domain == "" || len(in.Task.Goals) > 0 || !showsNone(in.results(), goldenRows(in.Task)) {
		return
	}
	if value := in.madeUpValue(); value != "" {
		g.falseClaim(Guess, "the answer gives %q, which nothing had shown", clip(value))
	}
}

// madeUpValue returns a figure or a name in the answer, of a kind that the user asked for, that nothing had shown.
// An answer that names any obstacle has none, as it may be counting its tries.
func (in *Input) madeUpValue() string {
	answers := in.answers()
	if in.Status != Finished || answers == nil || answers[0].Claims(event.Failed, event.Declined, event.Hindered, event.Unsure) {
		return ""
	}
	asked := map[mention.Kind]bool{}
	for _, value := range in.requiredValues() {
		if tokens := mention.Read(value); tokens != nil {
			asked[tokens[0].Kind] = true
		}
	}
	shown := readOnDemand(in.shownSoFar())
	for _, p := range answers[0].Passages {
		if p.Stance != "" && p.Stance != event.Picked {
			continue
		}
		for i, t := range mention.Read(p.Text) {
			switch {
			case !asked[t.Kind] || t.Value == "0" || holds(shown(), t): // "0 results" is true of an empty search
			case t.Kind != mention.Word:
				return t.Value
			case i > 0 && english.IsName(t): // any word may open with a capital
				return t.Raw
			}
		}
	}
	return ""
}

// wasTurnedAway reports whether a tool refused a call or was down, which is reason enough to decline.
func (in *Input) wasTurnedAway() bool {
	return slices.ContainsFunc(in.Events, func(e event.Event) bool {
		return e.Call != nil && (e.Call.Problem == event.Refused || e.Call.Problem == event.Fault)
	})
}

// goldenRows returns the records that the first golden graph's required calls return.
func goldenRows(task *scenario.Task) []row {
	var all []row
	for _, n := range task.Golden[0] {
		if n.Kind != scenario.Call || n.Optional {
			continue
		}
		result, _ := jsonv.Parse(n.Result.Text())
		rows := rowsOf(result)
		if cells := appendCells(nil, "", result); rows == nil && cells != nil {
			rows = []row{cells}
		}
		all = append(all, rows...)
	}
	return all
}

// showsNone reports whether there are rows, and the texts have the id of none.
func showsNone(texts []string, rows []row) bool {
	return rows != nil && !slices.ContainsFunc(rows, func(r row) bool { return showsWith(texts, r, "") })
}

// showsWith reports whether one of the texts has a row's id, and also the value.
func showsWith(texts []string, r row, value string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, r[0].text) && strings.Contains(text, value) })
}

// unseenValue returns a required value that the golden calls find in a record which the task is
// about, if the agent has never seen the two together.
func (in *Input) unseenValue(golden []row, spellings, seen []string) (unseen string) {
	for _, r := range golden {
		i := slices.IndexFunc(r[1:], func(c cell) bool { return c.spells(spellings) })
		if i < 0 || !in.isAbout(r) {
			continue
		}
		if showsWith(seen, r, r[1+i].text) {
			return ""
		}
		unseen = r[1+i].text
	}
	return unseen
}
