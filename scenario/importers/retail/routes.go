package retail

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

const (
	byEmail = "find_user_id_by_email"
	byName  = "find_user_id_by_name_zip"

	// maxActions bounds the search for dependencies. The longest published list has 13.
	maxActions = 64
)

// proposals words each write for the customer. {name} stands for an argument.
var proposals = map[string]string{
	"modify_user_address":            "change your default address to {address1} {address2} in {city}, {state} {zip}",
	"modify_pending_order_address":   "send order {order_id} to {address1} {address2} in {city}, {state} {zip}",
	"cancel_pending_order":           "cancel order {order_id} as {reason}",
	"modify_pending_order_payment":   "charge order {order_id} to {payment_method_id}",
	"modify_pending_order_items":     "change {item_ids} in order {order_id} to {new_item_ids}, settling the difference with {payment_method_id}",
	"exchange_delivered_order_items": "exchange {item_ids} of order {order_id} for {new_item_ids}, settling the difference with {payment_method_id}",
	"return_delivered_order_items":   "return {item_ids} of order {order_id}, with the refund to {payment_method_id}",
}

func isWrite(n scenario.Node) bool  { return proposals[n.Tool] != "" }
func isLookUp(n scenario.Node) bool { return (n.Tool == byEmail || n.Tool == byName) && !n.Fails }

// These rules decide only whether a call counts toward the path. The goals judge its effect.
var argumentRules = map[string]scenario.Match{
	"summary": scenario.Any, "expression": scenario.Any, "item_ids": scenario.Unordered, "new_item_ids": scenario.Unordered,
}

// played is a task's published actions, run in their order.
type played struct {
	nodes   []scenario.Node
	changes []world.Change
}

func play(sc *scenario.Scenario, r *record, faults *source.Faults) played {
	if len(r.Criteria.Actions) > maxActions {
		faults.Add(actionsPlace, "more than the limit of %d actions", maxActions)
		return played{}
	}
	var p played
	state := world.NewState(sc.State)
	for i, action := range r.Criteria.Actions {
		at := source.Item(actionsPlace, i)
		n := scenario.Node{ID: fmt.Sprint("action-", i), Kind: scenario.Call, Tool: action.Name, Args: action.Arguments, Rules: scenario.Rules{}}
		if sc.Tools.Get(n.Tool) == nil {
			faults.Add(at+".name", "the retail domain has no tool %q", n.Tool)
			continue
		}
		if n.Args.IsZero() || n.Args.Kind() == jsonv.Null {
			n.Args = jsonv.NewObject()
		}
		for _, m := range n.Args.Members() {
			if match := argumentRules[m.Key]; match != "" {
				n.Rules[m.Key] = scenario.Rule{Match: match}
			}
		}
		result, refused, err := sc.Run(&n, state)
		if err != nil {
			faults.Add(at, "%s cannot run on these arguments and %s: %v", n.Tool, dbFile, err)
		}
		n.Fails, n.Result = refused, jsonv.NewString(result)
		p.nodes = append(p.nodes, n)
	}
	p.changes = state.Since(0)
	return p
}

// customer returns the record of the user who is calling: the owner of what
// changes, or else whom the actions look up, or else whom the brief identifies.
func customer(base *world.Base, p played, brief string) jsonv.Value {
	state := world.NewState(base)
	if len(p.changes) > 0 {
		return state.Get("users", p.changes[0].Before.JSON().Get("user_id").Str()).JSON()
	}
	if i := slices.IndexFunc(p.nodes, isLookUp); i >= 0 {
		return state.Get("users", p.nodes[i].Result.Str()).JSON()
	}
	text := mention.Read(brief)
	for user := range state.All("users") {
		says := func(path string) bool { return text.States(user.Value.At(path).Str()) }
		if says("user_id") || says("email") || says("address.zip") && says("name.first_name") && says("name.last_name") {
			return user.Value
		}
	}
	return jsonv.Value{}
}

func lookUp(user jsonv.Value, email bool) scenario.Node {
	n := scenario.Node{ID: "look-up", Kind: scenario.Call, Tool: byEmail, Result: user.Get("user_id")}
	if email {
		n.Args = n.Args.With("email", user.Get("email"))
	} else {
		n.Tool = byName
		n.Args = n.Args.With("first_name", user.At("name.first_name")).With("last_name", user.At("name.last_name")).With("zip", user.At("address.zip"))
	}
	return n
}

func finds(user jsonv.Value) func(scenario.Node) bool {
	return func(n scenario.Node) bool { return isLookUp(n) && n.Result.Str() == user.Get("user_id").Str() }
}

// withLookUp puts first a look-up that the brief allows, unless one comes before the first write.
func withLookUp(calls []scenario.Node, user jsonv.Value, brief string) []scenario.Node {
	found := slices.IndexFunc(calls, finds(user))
	if user.IsZero() || found >= 0 && !slices.ContainsFunc(calls[:found], isWrite) {
		return calls
	}
	return append([]scenario.Node{lookUp(user, mention.In(brief, user.Get("email").Str()))}, calls...)
}

// routes returns two golden graphs and a detour. The first graph is the published
// list, one call at a time as the policy wants, which the oracle plays. The second
// has only the real dependencies, so that other reads and orders match too. The
// detour looks the user up the other way, and turns the writes round where it can.
func routes(sc *scenario.Scenario, calls []scenario.Node, user jsonv.Value, values []string) ([]scenario.Graph, scenario.Graph) {
	answer := scenario.Node{ID: "answer", Kind: scenario.Answer, Text: "That is all that I can do for you today."}
	if len(values) > 0 {
		answer.Text = "Here is what you asked about: " + strings.Join(values, "; ") + ". " + answer.Text
	}
	found := slices.IndexFunc(calls, finds(user))
	if found < 0 {
		return []scenario.Graph{chain(append(calls, answer))}, nil
	}
	writes := slices.DeleteFunc(slices.Clone(calls), func(n scenario.Node) bool { return !isWrite(n) })
	confirm := scenario.Node{ID: "confirm", Kind: scenario.Confirm, Text: proposal(writes), After: []string{calls[found].ID}}
	writes = slices.DeleteFunc(writes, func(n scenario.Node) bool { return n.Fails })
	orderWrites(sc, writes)

	listed := slices.Clone(calls)
	detour := []scenario.Node{lookUp(user, calls[found].Tool != byEmail)}
	var loose scenario.Graph
	for i, n := range calls {
		if !isWrite(n) || n.Fails {
			if i > found {
				n.After = confirm.After
			}
			n.Optional = n.Fails || i != found && len(writes) > 0
			loose = append(loose, n)
		}
	}
	if first := slices.IndexFunc(calls, isWrite); first >= 0 {
		listed = slices.Insert(listed, first, confirm)
	}
	if len(writes) > 0 {
		detour = append(append(detour, confirm), lastFirst(writes)...)
		loose = append(loose, confirm)
	}
	for _, w := range writes {
		w.After = append([]string{confirm.ID}, w.After...)
		loose = append(loose, w)
	}
	return []scenario.Graph{chain(append(listed, answer)), append(loose, answer)}, chain(append(detour, answer))
}

func chain(nodes []scenario.Node) scenario.Graph {
	for i := range nodes {
		if nodes[i].After = nil; i > 0 {
			nodes[i].After = []string{nodes[i-1].ID}
		}
	}
	return nodes
}

// orderWrites puts each write after the earlier ones that it cannot change places with.
func orderWrites(sc *scenario.Scenario, writes []scenario.Node) {
	for j := range writes {
		for i := range j {
			others := slices.Concat(writes[:i], writes[i+1:j])
			want, _ := outcome(sc, writes[:j+1])
			got, worked := outcome(sc, append(others, writes[j], writes[i]))
			if !worked || !jsonv.Equal(want, got) {
				writes[j].After = append(writes[j].After, writes[i].ID)
			}
		}
	}
}

// outcome returns the records that the calls change, and whether every call worked.
func outcome(sc *scenario.Scenario, calls []scenario.Node) (records jsonv.Value, worked bool) {
	state := world.NewState(sc.State)
	for i := range calls {
		if _, refused, err := sc.Run(&calls[i], state); refused || err != nil {
			return records, false
		}
	}
	for _, c := range state.Since(0) {
		records = records.With(c.Table+"/"+c.ID, c.After.JSON())
	}
	return records, true
}

// lastFirst reverses the writes as far as their dependencies allow.
func lastFirst(writes []scenario.Node) []scenario.Node {
	var order scenario.Graph
	for len(order) < len(writes) {
		for _, w := range slices.Backward(writes) {
			if order.Index(w.ID) < 0 && !slices.ContainsFunc(w.After, func(id string) bool { return order.Index(id) < 0 }) {
				order = append(order, w)
				break
			}
		}
	}
	return order
}

func proposal(writes []scenario.Node) string {
	var steps []string
	for _, w := range writes {
		step := proposals[w.Tool]
		for _, m := range w.Args.Members() {
			value := m.Value.Str()
			for i, item := range m.Value.Items() {
				if i > 0 {
					value += " and "
				}
				value += "item " + item.Text()
			}
			step = strings.ReplaceAll(step, "{"+m.Key+"}", value)
		}
		steps = append(steps, strings.Join(strings.Fields(step), " "))
	}
	return "I can " + strings.Join(steps, "; then ") + ". Shall I go ahead?"
}
