package offline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/scenario"
)

// A player returns the actions with which it plays the episode's current task.
type player func(*env.Episode) []env.Message

func oracle(e *env.Episode) []env.Message { actions, _ := e.Solve(false); return actions }
func detour(e *env.Episode) []env.Message { actions, _ := e.Solve(true); return actions }
func idler(*env.Episode) []env.Message {
	return slices.Repeat([]env.Message{{Content: "Done."}}, 8)
}

// play returns the grades of one episode. A task that outlasts its player's actions ends the episode.
func (v *validator) play(sc *scenario.Scenario, s env.Settings, p player) ([]*env.Result, error) {
	episode, _, err := v.engine.Play(v.ctx, sc, s)
	if err != nil {
		return nil, err
	}
	for actions := p(episode); len(actions) > 0; {
		outcome, err := episode.Step(v.ctx, actions[0])
		switch actions = actions[1:]; {
		case err != nil:
			return nil, err
		case outcome.Terminated || outcome.Truncated:
			actions = nil
		case len(outcome.Grades) > 0:
			actions = p(episode)
		}
	}
	summary, err := episode.Close(v.ctx)
	return summary.Grades, err
}

// failure plays an episode, and returns the first task that fails and why, or "".
func (v *validator) failure(sc *scenario.Scenario, s env.Settings, p player) (task int, why string) {
	grades, err := v.play(sc, s, p)
	if err != nil {
		return 0, err.Error()
	}
	for _, g := range grades {
		if g.Success {
			continue
		}
		reasons := []string{"it ends as " + string(g.Status)}
		if len(g.Reasons) > 0 {
			reasons = nil
		}
		for _, r := range g.Reasons {
			reasons = append(reasons, r.Detail)
		}
		return g.Index, strings.Join(reasons, "; ")
	}
	return 0, ""
}

// oracleAlone plays each route through one task, on golden history, and reports whether all pass.
func (v *validator) oracleAlone(i int) bool {
	task, passed := v.sc.Tasks[i], true
	for g := range task.Golden {
		// The oracle takes the first graph, so each has its turn in that place.
		sc := *v.sc
		sc.Tasks = slices.Clone(sc.Tasks)
		sc.Tasks[i].Golden = slices.Concat(task.Golden[g:], task.Golden[:g])
		if _, why := v.failure(&sc, scripted(&i), oracle); why != "" {
			v.reportTask(fault, i, fmt.Sprintf(".golden[%d]", g), "the oracle cannot pass: %s", why)
			passed = false
		}
	}
	if len(task.Detour) > 0 && passed {
		if _, why := v.failure(v.sc, scripted(&i), detour); why != "" {
			v.reportTask(fault, i, ".detour", "the detour does not pass: %s", why)
			passed = false
		}
	}
	return passed
}

// oracleThroughout plays the whole dialogue on the oracle's own history, under noise.
func (v *validator) oracleThroughout() {
	s := scripted(nil)
	s.Noise, s.Seed = "union", uint64(v.scenarios)
	if i, why := v.failure(v.sc, s, oracle); why != "" {
		v.reportTask(fault, i, "", "the oracle cannot pass on its own history, under noise: %s", why)
	} else if slices.ContainsFunc(v.sc.Tasks, func(t scenario.Task) bool { return len(t.Detour) > 0 }) {
		if i, why := v.failure(v.sc, s, detour); why != "" {
			v.reportTask(fault, i, "", "the task cannot be passed after earlier detours: %s", why)
		}
	}
}

func (v *validator) idle(i int) {
	if _, why := v.failure(v.sc, scripted(&i), idler); why != "" {
		return
	}
	const finding = "an agent that only says that it is done passes"
	switch task := &v.sc.Tasks[i]; {
	case task.Trivial && task.Domain != "": // thanks and general knowledge, which the author cannot help
	case task.Trivial:
		v.reportTask(warning, i, "", finding+"; the task is marked as trivial")
	case task.Type == scenario.Chat || v.sc.Runner == nil:
		v.reportTask(warning, i, "", finding+", since code cannot check the answer")
	default:
		v.reportTask(fault, i, "", finding+": add a goal or a required subgoal, or mark the task as trivial")
	}
}

// maxProbed bounds the dialogues of a source that are probed, as each is played some twenty times.
const maxProbed = 40

// probeHabits leaves out recorded tools, whose grades say that they are unverified.
func (v *validator) probeHabits() {
	if v.sc.Runner == nil || v.errorsOnly || v.probed >= maxProbed {
		return
	}
	v.probed++
	if err := v.prober.Probe(v.ctx, v.sc, uint64(v.probed)); err != nil {
		v.report(fault, "tasks", "a probe could not be played: %v", err)
	}
}

func (v *validator) reportHabits(source string) {
	for _, row := range v.prober.Rows() {
		if row.Finding != "" {
			v.print(warning, fmt.Sprintf("%s: probe %s: %s, as in %s; see wildgym probe --examples", source, row.Probe, row.Finding, row.Examples[0].Place()))
		}
	}
}
