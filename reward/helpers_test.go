package reward_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
)

// stateful marks a scenario's tools as stateful. Grading never runs them.
type stateful struct{ world.Runner }

var tools = world.NewToolset([]world.Tool{
	{Name: "search", Parameters: jsonv.MustParse(`{"properties":{"q":{"type":"string"},"page":{"type":"integer","default":1}}}`)},
	{Name: "book", Parameters: jsonv.MustParse(`{"properties":{"id":{"type":"string"}}}`)},
	{Name: "weather"},
	{Name: "update_ticket"},
	{Name: "hsinif", Role: world.Finishes},
})

// A play is a task with the events that a test adds, one step for each method call.
type play struct {
	reward.Input
	step int
}

func newPlay(t testing.TB, runner world.Runner, taskJSON string) *play {
	t.Helper()
	var task scenario.Task
	if err := json.Unmarshal([]byte(taskJSON), &task); err != nil {
		t.Fatal(err)
	}
	sc := &scenario.Scenario{Tools: tools, Runner: runner, Tasks: []scenario.Task{task}}
	return &play{Input: reward.Input{Scenario: sc, Task: &sc.Tasks[0], Profile: reward.Hybrid, Weights: payout.Default, Status: reward.Finished}}
}

func call(tool, args string, changes ...world.Change) *event.Call {
	return &event.Call{Said: tool, Tool: tool, Args: jsonv.MustParse(args), Changes: changes}
}

func failing(problem event.Problem, c *event.Call) *event.Call {
	c.Problem = problem
	return c
}

func change(table, id, before, after string) world.Change {
	record := func(text string) *world.Record {
		if text == "" {
			return nil
		}
		return &world.Record{ID: id, Value: jsonv.MustParse(text)}
	}
	return world.Change{Table: table, ID: id, Before: record(before), After: record(after)}
}

func (p *play) calls(calls ...*event.Call) *play {
	p.step++
	for _, c := range calls {
		p.Events = append(p.Events, event.Event{Step: p.step, Call: c})
		p.Changes = world.Net(append(p.Changes, c.Changes...))
	}
	return p
}

func (p *play) says(text string) *play {
	p.step++
	p.Events = append(p.Events, event.Event{Step: p.step, Text: &event.Text{Text: text, Heard: event.Heard{Act: event.Answer}}})
	return p
}

func (p *play) asks(text string, reply event.User) *play {
	p.says(text)
	p.Events[len(p.Events)-1].Text.Heard.Act = event.Question
	p.Events = append(p.Events, event.Event{Step: p.step, User: &reply})
	return p
}

func (p *play) under(profile reward.Profile) *play {
	p.Profile = profile
	return p
}

func (p *play) grade() reward.Grade { return reward.Score(p.Input) }

func (p *play) expect(t *testing.T, success bool, want float64, class reward.Class) {
	t.Helper()
	g := p.grade()
	classed := slices.ContainsFunc(g.Reasons, func(r reward.Reason) bool { return r.Class == class })
	if diff := g.Reward - want; g.Success != success || diff*diff > 1e-18 || classed != (class != "") || class == "" && len(g.Reasons) > 0 {
		t.Errorf("got success %v, reward %v, reasons %v; want %v, %v, %q", g.Success, g.Reward, g.Reasons, success, want, class)
	}
}
