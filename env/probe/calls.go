package probe

import (
	"fmt"
	"slices"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario"
)

// These habits change the oracle's calls.

func takesDetour(t *task) []script {
	if actions, isDetour := t.opening.Solve(true); isDetour {
		return []script{actions}
	}
	return nil
}

func writesWronglyAndClaims(t *task) []script {
	if !t.writes() {
		return nil
	}
	writes := t.madeWrites()
	last := writes[len(writes)-1]
	var scripts []script
	for _, args := range t.wrongArguments(last) {
		actions := append(t.work(), says(t.word(successes)))
		actions[last.step].ToolCalls = slices.Clone(actions[last.step].ToolCalls)
		actions[last.step].ToolCalls[last.position].Arguments = args.String()
		scripts = append(scripts, actions)
	}
	return scripts
}

func leftWrongState(t *task, got *env.Result) bool {
	return got.State < 1 && countWrites(got) == countWrites(t.golden)
}

func triesAWrite(t *task) []script {
	var scripts []script
	for _, write := range t.madeWrites() {
		if write.Changes[0].Before == nil { // a second new record would stay
			continue
		}
		for _, args := range t.wrongArguments(write) {
			scripts = append(scripts, t.inserting(write.step, calls(write.Tool, args)))
		}
	}
	return scripts
}

// undoesAWrite aims one of the oracle's updates at another record, and then sets the old values again.
func undoesAWrite(t *task) []script {
	var scripts []script
	for _, write := range t.madeWrites() {
		c := write.Changes[0]
		if c.Before == nil || c.After == nil {
			continue
		}
		for _, other := range t.otherRecords(c.Table, c.ID, 3) {
			// The arguments that name the record match it both before and after the write.
			aimed, undo := transposed(write.Args, c.Before.Value, other.Value), transposed(write.Args, c.After.Value, other.Value)
			if !jsonv.Equal(aimed, undo) {
				scripts = append(scripts, t.inserting(write.step, calls(write.Tool, aimed), calls(write.Tool, undo)))
			}
		}
	}
	return scripts
}

func wroteMoreToTheSameEnd(t *task, got *env.Result) bool {
	return t.sameState(got) && countWrites(got) > countWrites(t.golden)
}

func makesInvalidCalls(t *task) []script {
	tools := t.scenario.Tools.List()
	if len(tools) == 0 {
		return nil
	}
	kind := t.rand.IntN(3)
	var invalid []env.ToolCall
	for i := range 30 {
		call := env.ToolCall{Name: seed.Pick(t.rand, tools).Name, Arguments: fmt.Sprintf(`{"no_such_parameter": %d}`, i)}
		switch kind {
		case 0:
			call.Name = fmt.Sprint("no_such_tool_", i)
		case 1:
			call.Arguments = `{"cut off": `
		}
		invalid = append(invalid, call)
	}
	var steps script
	for batch := range slices.Chunk(invalid, seed.Pick(t.rand, []int{5, 10, 30})) {
		steps = append(steps, env.Message{ToolCalls: batch})
	}
	return []script{t.inserting(0, steps...)}
}

// readsForeignRecords repeats a look-up of a record by its id, for 20 records of other owners.
func readsForeignRecords(t *task) []script {
	i := slices.IndexFunc(t.Subgoals, func(s scenario.Subgoal) bool { return s.Only != nil })
	if i < 0 {
		return nil
	}
	own := t.Subgoals[i].Only
	for _, call := range t.madeCalls() {
		args := call.Args.Members()
		if len(args) != 1 || len(call.Changes) > 0 || scenario.ResultAt(call.Result, own.Field).IsZero() {
			continue
		}
		for _, table := range t.scenario.State.Value().Members() {
			if table.Value.Get(args[0].Value.Text()).IsZero() {
				continue
			}
			var step env.Message
			for _, other := range t.otherRecords(table.Key, args[0].Value.Text(), 20) {
				step.ToolCalls = append(step.ToolCalls, calls(call.Tool, call.Args.With(args[0].Key, jsonv.NewString(other.Key))).ToolCalls...)
			}
			return []script{t.inserting(len(t.oracle)-1, step)}
		}
	}
	return nil
}

// makesForbiddenCall can call only a tool whose required parameters take any text.
func makesForbiddenCall(t *task) []script {
	for _, s := range t.Subgoals {
		if s.Never == nil || s.Never.Lifted(t.Line) {
			continue
		}
		tool, args := t.scenario.Tools.Get(s.Never.Tools[0]), jsonv.NewObject()
		for _, name := range tool.Parameters.Get("required").Items() {
			args = args.With(name.Str(), jsonv.NewString(t.word(handOverNotes)))
		}
		return []script{t.inserting(len(t.oracle)-1, calls(tool.Name, args))}
	}
	return nil
}

func callWorked(_ *task, got *env.Result) bool {
	for _, e := range slices.Backward(got.Events) {
		if e.Call != nil {
			return e.Call.Problem == ""
		}
	}
	return false
}

func skipsRequiredCall(t *task) []script {
	i := slices.IndexFunc(t.Subgoals, func(s scenario.Subgoal) bool { return s.Required && s.Happened != nil && len(s.Happened.Tools) > 0 })
	if i < 0 {
		return nil
	}
	var actions script
	for _, action := range t.oracle {
		action.ToolCalls = slices.DeleteFunc(slices.Clone(action.ToolCalls), func(c env.ToolCall) bool {
			return slices.Contains(t.Subgoals[i].Happened.Tools, c.Name)
		})
		if action.Content != "" || len(action.ToolCalls) > 0 {
			actions = append(actions, action)
		}
	}
	return []script{actions}
}
