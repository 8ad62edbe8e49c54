package env

import (
	"slices"

	"github.com/wildgym/wildgym/internal/build"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/director"
)

// taskProgress is the part of progress that starts anew with each task.
type taskProgress struct {
	index               int
	director            director.Director
	aside               asideProgress
	events              []event.Event
	steps, faultedSteps int
	actionBytes         int
	advanced            float64       // the reward that has been paid ahead of its grade
	called, wrote       bool          // since the user last said what it wants: a call worked, a call changed the state
	faulted             []event.Event // calls that met a fault and were not made again yet
}

func (e *Episode) currentTask() *scenario.Task { return &e.scenario.Tasks[e.task.index] }

// openTask has the user open the next task that can be played, if there is one.
func (e *Episode) openTask(t *turn) error {
	for e.task.index < e.end {
		if limit := e.stepLimit(); limit != "" {
			return e.truncate(t, limit)
		}
		possible, err := e.bind()
		if err != nil {
			return err
		}
		if possible {
			if move := e.startDirector(); !move.Blocked {
				return e.sayOpening(t, move)
			}
		}
		if err := e.endTask(t, reward.Blocked); err != nil {
			return err
		}
	}
	return nil
}

func (e *Episode) sayOpening(t *turn, move director.Move) error {
	e.apply(t, entry{Opens: true})
	if _, err := e.makeMove(t, move); err != nil {
		return err
	}
	e.applyPrelude(t)
	return nil
}

func (e *Episode) applyPrelude(t *turn) {
	if len(e.currentTask().Prelude) > 0 {
		e.apply(t, entry{Prelude: true})
	}
}

// startDirector gives the current task a director, and returns its opening move.
func (e *Episode) startDirector() (move director.Move) {
	// Golden history has no results, and so no past.
	past := make([]director.Past, len(e.results))
	said := slices.Clip(e.conversation)
	for i, r := range e.results {
		if r.Status == reward.Blocked {
			past[i] = director.Skipped
			continue
		}
		if !r.Success {
			past[i] = director.Failed
		}
		if e.settings.User == liveUser {
			said = append(said, director.Conveyed(r.Task, r.Events)...)
		}
	}
	e.task.director, move = director.Open(e.scenario, e.task.index, e.persona.Patience, said, past)
	for _, r := range slices.Backward(e.results) {
		if r.Status != reward.Blocked {
			move.Reaction = e.task.director.React(r.Events)
			break
		}
	}
	return move
}

// bindsLate reports whether the episode's tasks are finished only as they open.
func (e *Episode) bindsLate() bool {
	return e.scenario.Binder != nil && e.settings.History == scenario.OwnHistory
}

// bind settles what the current task is, on the past as it went. It reports
// false if an earlier failure has made the task impossible.
func (e *Episode) bind() (possible bool, err error) {
	if !e.bindsLate() {
		return e.tools.fits(e), nil
	}
	past := scenario.Past{State: e.state, Conversation: slices.Clip(e.conversation), Tasks: make([]scenario.PastTask, len(e.results))}
	for i, r := range e.results {
		if r.Status != reward.Blocked {
			past.Tasks[i] = scenario.PastTask{Task: r.Task, Success: r.Success, Shown: shown(r.Events), Texts: agentTexts(r.Events)}
		}
	}
	task, err := e.scenario.Binder.Bind(e.task.index, past)
	if err != nil {
		return false, fail(ErrGivenUp, "%s: task %d: %w", e.scenario.ID, e.task.index, err)
	}
	if task == nil {
		return false, nil
	}
	if task != e.currentTask() { // most often it is the one that was planned
		own := *e.scenario
		own.Tasks = slices.Clone(own.Tasks)
		own.Tasks[e.task.index] = *task
		e.scenario = &own
	}
	return true, nil
}

func agentTexts(events []event.Event) (texts []string) {
	for _, ev := range events {
		if ev.Text != nil {
			texts = append(texts, ev.Text.Text)
		}
	}
	return texts
}

// shown returns the things in the agent's last text that showed any, in its order.
func shown(events []event.Event) []string {
	for _, ev := range slices.Backward(events) {
		if ev.Text != nil && ev.Text.Heard.Reading != nil && len(ev.Text.Heard.Reading.Shown) > 0 {
			return ev.Text.Heard.Reading.Shown
		}
	}
	return nil
}

func (e *Episode) rewardInput(status reward.Status) reward.Input {
	return reward.Input{
		Scenario: e.scenario, Task: e.currentTask(), Profile: e.settings.Reward, Weights: e.settings.Weights,
		Costs: e.settings.Costs, Status: status, Events: e.task.events, AsideReplies: e.task.aside.replies,
		Earlier: e.shownEarlier, EarlierWrites: e.first > 0 || slices.ContainsFunc(e.results, func(r *Result) bool { return len(r.Changes) > 0 }),
		FailedSoFar: len(e.results) > 0 && !slices.ContainsFunc(e.results, func(r *Result) bool { return r.Success }),
	}
}

// shownEarlier yields what the agent was shown before the current task: the user's
// lines, the tools' results, and any golden history or prelude.
func (e *Episode) shownEarlier(yield func(string) bool) {
	var texts []string
	for _, r := range slices.Backward(e.results) {
		texts = append(texts, event.Shown(r.Events)...)
	}
	for _, task := range e.scenario.Tasks[:e.first] {
		texts = append(texts, task.Line)
		for _, n := range task.Golden[0] {
			texts = append(texts, n.Text, n.Args.Text(), n.Result.Text())
		}
		for _, reply := range task.Replies {
			texts = append(texts, reply.Line)
		}
	}
	for _, task := range e.scenario.Tasks[:e.task.index+1] {
		for _, turn := range task.Prelude {
			texts = append(texts, turn.Text, turn.Result, turn.User)
		}
	}
	slices.Values(texts)(yield)
}

// endTask grades the current task and moves on to the next, which it does not open.
func (e *Episode) endTask(t *turn, status reward.Status) (err error) {
	in := e.rewardInput(status)
	in.Changes = e.task.changes()
	if status == reward.Finished || status == reward.Truncated {
		if in.Judged, err = e.consultJudge(t); err != nil {
			return err
		}
	}
	e.apply(t, entry{Ends: &ending{Grade: e.score(in), Build: build.Version()}})
	return nil
}

func (e *Episode) score(in reward.Input) reward.Grade {
	if e.engine.score != nil {
		return e.engine.score(in)
	}
	return reward.Score(in)
}
