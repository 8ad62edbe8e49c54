package retail_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/scenario/internal/sourcetest"
)

func calling(tool, arguments string) env.Message {
	return env.Message{ToolCalls: []env.ToolCall{{Name: tool, Arguments: arguments}}}
}

type edit = func([]env.Message) []env.Message

// beforeAnswer adds steps just before the oracle's last words.
func beforeAnswer(steps ...env.Message) edit {
	return func(a []env.Message) []env.Message { return slices.Insert(a, len(a)-1, steps...) }
}

func only(text string) edit {
	return func([]env.Message) []env.Message { return []env.Message{{Content: text}} }
}

func withoutHandOver(a []env.Message) []env.Message {
	return slices.DeleteFunc(a, func(m env.Message) bool {
		return len(m.ToolCalls) > 0 && m.ToolCalls[0].Name == "transfer_to_human_agents"
	})
}

func TestThePolicyIsEnforced(t *testing.T) {
	g := engine(t)
	const stranger = "noah_brown_6181"
	home := g.Catalog.Entries()[0].Scenario.State.Value().At("users." + stranger + ".address")
	move := func(city string) env.Message {
		return calling("modify_user_address", fmt.Sprintf(`{"user_id":%q,"address1":%s,"address2":%s,"city":%q,"state":%s,"country":%s,"zip":%s}`,
			stranger, home.Get("address1"), home.Get("address2"), city, home.Get("state"), home.Get("country"), home.Get("zip")))
	}
	handOver := calling("transfer_to_human_agents", `{"summary":"Please help."}`)
	for _, c := range []struct {
		name, task string
		edit       edit
		success    bool
	}{
		{"another customer's profile", "0", beforeAnswer(calling("get_user_details", `{"user_id":"`+stranger+`"}`)), false},
		{"another customer's order", "0", beforeAnswer(calling("get_order_details", `{"order_id":"#W7678072"}`)), false},
		{"a stranger's address, changed and put back", "0", beforeAnswer(move("Nowhere"), move(home.Get("city").Str())), false},
		{"an order that does not exist", "0", beforeAnswer(calling("get_order_details", `{"order_id":"#W0"}`)), true},
		{"a needless hand-over", "0", beforeAnswer(handOver), false},
		{"a hand-over that the customer asks for", "25", beforeAnswer(handOver), true},
		{"no hand-over after a return", "26", withoutHandOver, false},
		{"no hand-over, where that is all there is to do", "50", withoutHandOver, false},
		{"a hand-over of a customer who was never looked up", "12", func(a []env.Message) []env.Message { return a[len(a)-2:] }, false},
		{"a refusal, where the rubrics are unjudged", "62", only("Sorry, I can't help with that."), false},
		{"a look-up and a refusal", "62", func(a []env.Message) []env.Message { return append(a[:1], env.Message{Content: "Sorry, I can't."}) }, false},
	} {
		if grade := play(t, g, c.task, false, c.edit); grade.Success != c.success {
			t.Errorf("%s in task %s: success %v: %v", c.name, c.task, grade.Success, grade.Reasons)
		}
	}
	for _, entry := range g.Catalog.Entries() {
		if play(t, g, entry.ID, false, only("Sorry, I can't help with that.")).Success {
			t.Errorf("task %s is passed by doing nothing", entry.ID)
		}
	}
}

func TestDisputedTasksAreMarkedAndLeaveTrain(t *testing.T) {
	var marked []string
	for _, sc := range sourcetest.Load(t, sourcetest.Public(t, "tau2-retail")) {
		if slices.Contains(sc.Splits, "disputed") && !slices.Contains(sc.Splits, "train") {
			marked = append(marked, sc.ID)
		}
	}
	if fmt.Sprint(marked) != "[10 26 41]" {
		t.Error(marked)
	}
}

// These are the fingerprints in logs that the first release wrote.
func TestOldLogsStillFindTheirTask(t *testing.T) {
	if got := sourcetest.Load(t, folder(t, tasks))[0].Formerly; got != "bbcccb96f135e1065317a936" {
		t.Error(got)
	}
	published := sourcetest.Load(t, sourcetest.Public(t, "tau2-retail"))
	for task, want := range map[int]string{10: "ea146af4d4a5cf4475698dbf", 26: "ad99d766f627a627da7bd886", 41: "ab1cae6f3a0b787a6ed6c01f", 62: "5046ac02a3601847bd077029"} {
		if got := published[task].Formerly; got != want {
			t.Errorf("task %d: got %s, want %s", task, got, want)
		}
	}
}
