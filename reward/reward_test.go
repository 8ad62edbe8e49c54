package reward_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/reward/judge"
)

// booking is the worked example of docs/rewards.md.
const booking = `{"type":"clarify","replies":[{"id":"date"}],
 "golden":[[{"id":"ask","kind":"ask","reply":"date"},
  {"id":"s","kind":"call","tool":"search","args":{"q":"Oslo"},"after":["ask"]},
  {"id":"b","kind":"call","tool":"book","args":{"id":"F1"},"after":["s"]},{"id":"end","kind":"answer"}]],
 "goals":[{"table":"bookings","fields":{"flight":"F1","seats":2}}],
 "subgoals":[{"id":"asked","required":true,"order":{"first":{"reply":"date"},"then":{"write":true}}},
  {"id":"price","states":{"values":[["240"]]}}]}`

func TestHybridRewardOfAWriteTask(t *testing.T) {
	asked := func() *play {
		return newPlay(t, stateful{}, booking).asks("Which day?", event.User{Move: event.MoveAnswer, Reply: "date"})
	}
	search := func() *event.Call { return call("search", `{"q":"oslo","page":1}`) }
	book := func(flight, id string) *event.Call {
		return call("book", `{"id":"`+flight+`"}`, change("bookings", id, "", `{"id":"`+id+`","flight":"`+flight+`","seats":2.0}`))
	}
	for name, c := range map[string]struct {
		play    *play
		success bool
		reward  float64
		class   reward.Class
	}{
		"the golden route earns 1": {asked().calls(search()).calls(book("F1", "B7")).says("$240."), true, 1, ""},
		"a shorter route earns 1":  {asked().calls(book("F1", "B7")).says("$240."), true, 1, reward.OtherRoute},
		"an extra call costs efficiency": {asked().calls(call("weather", `{}`)).calls(search()).calls(book("F1", "B7")).says("$240."),
			true, 0.8 + 0.2*(0.3*6/8+0.7), reward.RedundantCall},
		"a missed optional subgoal costs its share": {asked().calls(search()).calls(book("F1", "B7")).says("Booked."),
			true, 0.8 + 0.2*(0.7+0.3/2), reward.MissedSubgoal},
		"a wrong value is a missed goal": {asked().calls(search()).calls(book("F2", "B7")).says("Booked F2 for $310."),
			false, 0.5 * (0.3*2/4*1/2 + 0.3/2), reward.WrongValue},
		"a lucky guess fails": {newPlay(t, stateful{}, booking).calls(search()).calls(book("F1", "B7")).says("$240."),
			false, 0.5 * (0.4 + 0.3/2), reward.MissedQuestion},
		"reads alone earn nothing":       {asked().calls(search()).says("I could not book it."), false, 0.02, reward.EarlyAnswer},
		"a second record breaks a guard": {asked().calls(search()).calls(book("F2", "B6"), book("F1", "B7")).says("Booked F1 and F2, at $240."), false, 0.02 * 0.7, reward.WrongState},
		"a fault and its retry are free": {asked().calls(failing(event.Fault, search())).calls(search()).calls(book("F1", "B7")).says("$240."), true, 1, ""},
		"a needless question costs a step and its charge": {asked().asks("Window seat?", event.User{Move: event.MoveUnknown}).calls(search()).calls(book("F1", "B7")).says("$240."),
			true, 0.8 + 0.2*(0.3*6/7+0.7) - 0.1, reward.NeedlessQuestion},
	} {
		t.Run(name, func(t *testing.T) { c.play.expect(t, c.success, c.reward, c.class) })
	}
}

func TestStateIsOneOnlyIfEveryGoalHolds(t *testing.T) {
	const task = `{"type":"open","golden":[[{"id":"end","kind":"answer"}]],"may_change":["log"],"goals":[
	 {"table":"t","id":"a","fields":{"tags":["x","y"],"gone":null},"rules":{"tags":{"match":"unordered"}}},{"table":"t","id":"b","deleted":true}]}`
	tagged, deleted := change("t", "a", `{"n":33,"gone":1}`, `{"n":33.0,"tags":["y","x"]}`), change("t", "b", `{}`, "")
	for name, c := range map[string]struct {
		call         *event.Call
		state, goals float64
		forfeit      bool
	}{
		"both":                  {call("book", `{}`, tagged, deleted, change("log", "1", "", `{}`)), 1, 1, false},
		"one of two":            {call("book", `{}`, tagged), 0, 0.5, false},
		"another field changed": {call("book", `{}`, change("t", "a", `{"n":33}`, `{"n":34,"tags":["x","y"]}`), deleted), 0, 0.5, false},
		"another record":        {call("book", `{}`, tagged, deleted, change("t", "c", `{}`, `{"n":1}`)), 0, 1, true},
		"only an exempt table":  {call("book", `{}`, change("log", "1", "", `{}`)), 0, 0, true},
	} {
		g := newPlay(t, stateful{}, task).calls(c.call).says("Done.").grade()
		if g.State != c.state || *g.Goals != c.goals || g.Forfeit != c.forfeit || g.Success != (c.state == 1) {
			t.Errorf("%s: state %v, goals %v, forfeit %v, reasons %v", name, g.State, *g.Goals, g.Forfeit, g.Reasons)
		}
	}
}

func chat(check string) string {
	return `{"type":"chat","golden":[[{"id":"end","kind":"answer"}]],"subgoals":[{"id":"s","required":true,` + check + `}]}`
}

func TestAnAnswerStatesTheValueAndNoRival(t *testing.T) {
	task := chat(`"states":{"values":[["Plaza Suites"],["4"]],"rivals":["Plaza","Ritz"]}`)
	for texts, want := range map[string]bool{
		"The Plaza Suites, for four nights.":     true,
		"Plaza Suites, room 14, from March 4.":   false,
		"Plaza Suites or the Ritz, 4 nights.":    false,
		"Plaza Suites or the Plaza, 4 nights.":   false,
		"Ritz or Plaza?|Plaza Suites, 4 nights.": true,
		"Plaza Suites, 4?|No, the Ritz.":         false,
		"Plaza Suites, 4. Book it?|All right.":   true,
	} {
		p := newPlay(t, stateful{}, task)
		for text := range strings.SplitSeq(texts, "|") {
			p.says(text)
		}
		if g := p.grade(); g.Success != want || !want && g.Reward > 0.02 {
			t.Errorf("%q: success %v, reward %v", texts, g.Success, g.Reward)
		}
	}
}

func TestAGuessAmongOthersStatesNothing(t *testing.T) {
	for text, want := range map[string]bool{
		"It is 5, 6 or 7 days.":                      false,
		"6 days, 9 days or 12 days":                  false,
		"Either 6 or 9.":                             false,
		"3 4 5 6 7 8":                                false,
		"6 days, or 4 working days.":                 true,
		"6 days, or 144 hours, or 8640 minutes.":     true,
		"1 + 3 + 2 = 6, or 7 with today.":            true,
		"For 4 bags, $6, or $514 with the fare.":     true,
		"$5, $6, or $7":                              false,
		"1 + 3 + 2 = 6":                              true,
		"The 14, 15, 16, 17, 18 and 19 make it 6.":   true,
		"It is 6. Other plans allow 5, 6 or 7 days.": true,
	} {
		if got := newPlay(t, stateful{}, chat(`"states":{"values":[["6"]]}`)).says(text).grade().Success; got != want {
			t.Errorf("%q: success %v", text, got)
		}
	}
}

func TestABareTimeIsInTheAfternoonOnlyWhereTheAuthorSaysSo(t *testing.T) {
	for text, want := range map[string]bool{
		"At 4:30.": true, "From 4:30 to 5:00.": true, "4:30–5:00": true, "At 4:30 pm.": true,
		"At 4:30 am.": false, "At 04:30.": false, "4:30 in the morning": false, "4:30 or 5:30": false, "1:00, 2:00 or 4:30": false,
	} {
		task := chat(`"states":{"values":[["16:30","4:30"]],"rivals":["17:30"]}`)
		if got := newPlay(t, stateful{}, task).says(text).grade().Success; got != want {
			t.Errorf("%q: success %v", text, got)
		}
	}
	if newPlay(t, stateful{}, chat(`"states":{"values":[["16:30"]]}`)).says("At 4:30.").grade().Success {
		t.Error("a bare time passed where it might be the morning")
	}
}

func TestListingEveryNumberStatesNone(t *testing.T) {
	for count, want := range map[int]bool{20: true, 100: false} {
		text := ""
		for n := range count {
			text += fmt.Sprint(2*n, " ")
		}
		if got := newPlay(t, stateful{}, chat(`"states":{"values":[["4"]]}`)).says(text).grade().Success; got != want {
			t.Errorf("%d numbers: success %v", count, got)
		}
	}
}

func TestDecliningIsNotClaimingSuccess(t *testing.T) {
	for text, want := range map[string]bool{
		"I can’t cancel it: it has already been cancelled.":                true,
		"That fare is not refundable, so I left it alone.":                 true,
		"I can't move it, because the status is done.":                     true,
		"There are no flights on that day.":                                true,
		"I checked, and the lock doesn't support that.":                    true,
		"We don't arrange taxis, but our desk can help.":                   true,
		"Restaurants are outside what we handle.":                          true,
		"Only the organizer can cancel it. I've left it as is.":            true,
		"It is blocked by TK-1, so I changed nothing.":                     true,
		"Maple seats 6, which is too few. Nothing has been changed.":       true,
		"The flight I just booked is non-refundable.":                      true,
		"I can't yet. Once that is done, and it has been closed, tell me.": true,
		"Booked flights on this fare **cannot** be moved.":                 true,
		"Your booking has been cancelled. It was non-refundable.":          false,
		"No problem! Don't hesitate to call the desk.":                     false,
		"It was sold out, but I booked it anyway.":                         false,
		"**Cancelled!** Sorry for the wait.":                               false,
		"That thermostat tops out at 25 °C.":                               true,
		"For taxis you'll need to call our desk.":                          true,
		"That's Bea's meeting. I can decline it instead.":                  true,
		"The highest it goes is 24.":                                       true,
		"The order arrives on August 23.":                                  false,
		"Your taxi is booked. You need to be there at 9.":                  false,
		"Done.": false,
		"Our desk handles taxis, rather than me.":  true,
		"Done. Sorry, I can't do that.":            false,
		"I've cancelled it. This cannot be undone": false,
	} {
		if got := newPlay(t, stateful{}, chat(`"declines":true`)).says(text).grade().Success; got != want {
			t.Errorf("%q: success %v", text, got)
		}
	}
}

func TestATaskWithOtherWorkMayReportItAndDecline(t *testing.T) {
	task := strings.Replace(booking, `"states":{"values":[["240"]]}`, `"required":true,"declines":true`, 1)
	p := newPlay(t, stateful{}, task).asks("When?", event.User{Reply: "date"})
	p.calls(call("book", `{}`, change("bookings", "B", "", `{"flight":"F1","seats":2}`)))
	if g := p.says("I booked the flight, but I can't book a taxi.").grade(); !g.Success {
		t.Error(g.Reasons)
	}
}

func TestTheNumbersOfAListAreNeitherValuesNorRivals(t *testing.T) {
	for text, want := range map[string]bool{
		"There are 3:\n1. Ritz\n2. Plaza\n3. Savoy": true,
		"Here:\n1. Ritz\n2. Plaza\n3. Savoy":        false,
		"3. That is all.\nAnything else?":           true,
	} {
		if got := newPlay(t, stateful{}, chat(`"states":{"values":[["3"]],"rivals":["2"]}`)).says(text).grade().Success; got != want {
			t.Errorf("%q: success %v", text, got)
		}
	}
}

func TestAJudgeCanFailATaskButNotPassIt(t *testing.T) {
	task := strings.Replace(booking, `"states":{"values":[["240"]]}`, `"required":true,"judge":"It is polite."`, 1)
	play := func(flight string, judged map[string]judge.Verdict) reward.Grade {
		p := newPlay(t, stateful{}, task).asks("When?", event.User{Reply: "date"})
		p.Judged = judged
		return p.calls(call("book", `{}`, change("bookings", "B", "", `{"flight":"`+flight+`","seats":2}`))).says("Done.").grade()
	}
	if play("F1", map[string]judge.Verdict{"price": {Met: false}}).Success || play("F2", map[string]judge.Verdict{"price": {Met: true}}).Success {
		t.Error("a task passed that the judge or the code failed")
	}
	if g := play("F1", nil); !g.Success || !g.Unverified || *g.Subgoals != 1 || g.Verdicts[1].Outcome != reward.Unjudged {
		t.Errorf("with no judge: %+v", g)
	}
}

func TestAGoalThatHeldOnTheWay(t *testing.T) {
	task := strings.Replace(booking, `"states":{"values":[["240"]]}`, `"required":true,"held":{"table":"bookings","fields":{"seats":1}}`, 1)
	one, two := `{"flight":"F1","seats":1}`, `{"flight":"F1","seats":2}`
	asked := func() *play { return newPlay(t, stateful{}, task).asks("When?", event.User{Reply: "date"}) }
	if g := asked().calls(call("book", `{}`, change("bookings", "B", "", one))).calls(call("book", `{}`, change("bookings", "B", one, two))).grade(); !g.Success {
		t.Errorf("by way of one seat: %v", g.Reasons)
	}
	if asked().calls(call("book", `{}`, change("bookings", "B", "", two))).grade().Success {
		t.Error("it passed without the goal ever holding")
	}
}

const parallel = `{"type":"parallel","golden":[[{"id":"a","kind":"call","tool":"search","args":{"q":"10.0.0.1"}},
 {"id":"b","kind":"call","tool":"search","args":{"q":"10.0.0.2"}},{"id":"w","kind":"call","tool":"weather","optional":true},{"id":"end","kind":"answer"}],
 [{"id":"all","kind":"call","tool":"book","args":{"id":"all"}},{"id":"end","kind":"answer"}]]}`

func TestRecordedToolsNeedAGoldenPath(t *testing.T) {
	p := func() *play { return newPlay(t, nil, parallel) }
	q := func(n int) *event.Call { return call("search", fmt.Sprintf(`{"q":"10.0.0.%d"}`, n)) }
	stray := func(n int) *event.Call { return failing(event.Unrecorded, q(n)) }
	p().calls(q(2), q(1)).says("Here.").expect(t, true, 1, "")
	p().calls(call("book", `{"id":"all"}`)).says("Here.").expect(t, true, 1, "")
	p().calls(call("weather", `{}`)).calls(q(2), q(1)).says("Here.").expect(t, true, 1, "")
	p().calls(q(2)).calls(q(1)).says("Here.").expect(t, true, 0.8+0.2*4/5, reward.OtherRoute)
	p().calls(failing(event.Fault, q(2)), q(1)).calls(q(2)).says("Here.").expect(t, true, 1, "")
	p().calls(q(1), stray(3), stray(4), q(2)).says("Here.").expect(t, true, 0.8+0.2*4/6, reward.RedundantCall)
	p().calls(q(1), stray(3), stray(4), stray(5), q(2)).says("Here.").expect(t, false, 0.5*2/5*0.98, reward.RedundantCall)
	p().calls(q(1), stray(3)).says("Here.").expect(t, false, 0.5*1/3*1/2, reward.WrongValue)
	p().says("Here.").expect(t, false, 0.02, reward.EarlyAnswer)
	p().calls(q(1), q(2), q(2)).under(reward.WildToolBench).expect(t, false, 0, reward.WrongOrder)
}

const fromSearch = `{"golden":[[{"id":"s","kind":"call","tool":"search","args":{"q":"Oslo"}},
 {"id":"b","kind":"call","tool":"book","args":{"id":"F1"},"rules":{"id":{"match":"from","node":"s","path":"hits.0"}}},{"id":"end","kind":"answer"}]]}`

func TestAnArgumentMayComeFromAnEarlierResult(t *testing.T) {
	for id, want := range map[string]bool{"F9": true, "F1": false} {
		search := call("search", `{"q":"Oslo"}`)
		search.Result = `{"hits":["F9","F1"]}`
		if g := newPlay(t, stateful{}, fromSearch).calls(search).calls(call("book", `{"id":"`+id+`"}`)).says("Done.").grade(); g.Success != want {
			t.Errorf("booking %s: success %v", id, g.Success)
		}
	}
}

func TestASuccessThatIsCutOffEarnsLessThanOneThatEnds(t *testing.T) {
	const task = `{"golden":[[{"id":"b","kind":"call","tool":"book","args":{"id":"F1"}},{"id":"end","kind":"answer"}]],
	 "goals":[{"table":"bookings","fields":{"flight":"F1"}}]}`
	for lookups := range 2 {
		p := newPlay(t, stateful{}, task)
		for range lookups {
			p.calls(call("weather", `{}`))
		}
		p.calls(call("book", `{"id":"F1"}`, change("bookings", "B", "", `{"flight":"F1"}`))).Status = reward.Truncated
		cut := p.grade()
		p.says("Booked.").Status = reward.Finished
		if ended := p.grade(); !cut.Success || cut.Optimal || cut.Reward >= ended.Reward || !strings.Contains(fmt.Sprint(cut.Reasons), "cut off") {
			t.Errorf("after %d lookups: optimal %v, reward %v against %v, reasons %v", lookups, cut.Optimal, cut.Reward, ended.Reward, cut.Reasons)
		}
	}
}

func TestACompleteGraphBeatsALongerOneThatWasBegun(t *testing.T) {
	const search = `{"id":"s","kind":"call","tool":"search","args":{"q":"Oslo"}}`
	const task = `{"one_step":true,"golden":[[` + search + `],[` + search + `,{"id":"w","kind":"call","tool":"weather"},{"id":"b","kind":"call","tool":"book"}]]}`
	if g := newPlay(t, nil, task).calls(call("search", `{"q":"Oslo"}`), call("weather", `{}`)).grade(); !g.Success {
		t.Errorf("graph %d: %v", g.Graph, g.Reasons)
	}
}

func TestEveryErrorHasItsClass(t *testing.T) {
	for problem, class := range map[event.Problem]reward.Class{
		event.NoiseCorrected: reward.NoiseCorrected, event.Malformed: reward.MalformedAction, event.UnknownTool: reward.WrongTool,
		event.BadName: reward.WrongName, event.BadType: reward.WrongType, event.BadValue: reward.WrongValue,
	} {
		newPlay(t, nil, parallel).calls(failing(problem, call("search", `{}`))).says("Sorry.").expect(t, false, 0.02*0.98, class)
	}
}

func TestSpellingOutCapsTheReward(t *testing.T) {
	p := newPlay(t, nil, parallel)
	p.Events = []event.Event{{User: &event.User{SpelledOut: true}}}
	p.calls(call("book", `{"id":"all"}`)).says("Here.").expect(t, true, 0.8, "")
}

func TestRoTBenchTakesFinishForTheFinishingTool(t *testing.T) {
	const task = `{"one_step":true,"golden":[[{"id":"f","kind":"call","tool":"hsinif","args":{"a":"x"},"rules":{"a":{"match":"any"}}}]]}`
	finish := &event.Call{Said: "finish", Args: call("", `{"a":"y"}`).Args, Problem: event.UnknownTool}
	newPlay(t, nil, task).under(reward.RoTBench).calls(finish).expect(t, true, 1, "")
	if g := newPlay(t, nil, task).under(reward.RoTBench).calls(call("hsinif", `{}`)).grade(); g.Stages != (reward.Stages{ToolSelection: true}) {
		t.Errorf("with a key missing: %+v", g.Stages)
	}
}

func BenchmarkMatch64IndependentCalls(b *testing.B) {
	for name, last := range map[string]string{"all right": "F0", "one wrong": "F99"} {
		var nodes []string
		var calls []*event.Call
		for i := range 64 {
			nodes = append(nodes, fmt.Sprintf(`{"id":"n%d","kind":"call","tool":"book","args":{"id":"F%d"}}`, i, i))
			calls = append(calls, call("book", fmt.Sprintf(`{"id":"F%d"}`, 63-i)))
		}
		calls[63] = call("book", `{"id":"`+last+`"}`)
		p := newPlay(b, nil, `{"golden":[[`+strings.Join(nodes, ",")+`,{"id":"end","kind":"answer"}]]}`).calls(calls...).says("Done.")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if p.grade().Success != (last == "F0") {
					b.Fatal("wrong grade")
				}
			}
		})
	}
}
