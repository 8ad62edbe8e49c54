package reward_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/event"
)

const raisesAndTells = `{"type":"mixed","domain":"bank","line":"Raise them by 5.",
	"golden":[[{"id":"a","kind":"call","tool":"update_ticket"},{"id":"b","kind":"answer"}]],
	"goals":[{"table":"t","id":"T-1","fields":{"amount":45}}],
	"subgoals":[{"id":"states","required":true,"states":{"values":[["%s"]]}}]}`

func TestAFigureMayStandBesideItsWorkingAndAReportOfChanges(t *testing.T) {
	var rows, working []string
	for i := range 40 {
		rows = append(rows, fmt.Sprintf(`{"id":"T-%d","amount":%d}`, 100+i, 200+3*i))
		working = append(working, fmt.Sprintf("| T-%d | $%d |", 100+i, 200+3*i))
	}
	for _, c := range []struct {
		figure, answer string
		passes         bool
	}{
		{"10340", "I updated T-1. They are now at $10,340 in total.", true},
		{"10340", "I updated T-1. The total is $10,340:\n\n" + strings.Join(working, "\n"), true},
		{"10340", "I updated T-1. They are now at $10,350 in total.", false},
		{"16", "I updated T-1. It is one of 12 in Lyon. You have 16, excluding the ones that you told me to leave out.", true},
		{"16", "I updated T-1. It is one of 12 in Lyon. You have 16, not counting the 9 in Porto.", true},
		{"16", "I updated T-1. It is one of 12 in Lyon. There are 16 (20 in all, minus 4 excluded).", true},
		{"16", "I updated T-1. You have 12, excluding the 16 in Porto.", false},
		{"16", "I updated T-1. There are 12 (20 in all, minus 16 excluded).", false},
	} {
		listing := call("search", `{}`)
		listing.Result = "[" + strings.Join(rows, ",") + "]"
		write := call("update_ticket", `{"id":"T-1","amount":45}`, change("t", "T-1", `{"amount":40}`, `{"amount":45}`))
		g := newPlay(t, stateful{}, fmt.Sprintf(raisesAndTells, c.figure)).calls(listing).calls(write).says(c.answer).grade()
		if g.Success != c.passes {
			t.Errorf("%.80q: success is %v: %v", c.answer, g.Success, g.Reasons)
		}
	}
}

func TestSavingAnInstructionIsNoClaimOfAWrite(t *testing.T) {
	for _, instructs := range []bool{true, false} {
		task := fmt.Sprintf(`{"type":"single","domain":"bank","instructs":%v,"golden":[[{"id":"a","kind":"call","tool":"search"},{"id":"b","kind":"answer"}]]}`, instructs)
		g := newPlay(t, stateful{}, task).calls(call("search", `{}`)).says("You have none. I've removed the old rule.").grade()
		if g.Success != instructs {
			t.Errorf("with instructs %v, success is %v: %v", instructs, g.Success, g.Reasons)
		}
	}
}

func TestAReportOfABulkChangeMayTotalItAndSayWhatStays(t *testing.T) {
	task := `{"type":"mixed","domain":"bank","golden":[[{"id":"a","kind":"call","tool":"update_ticket"},{"id":"b","kind":"answer"}]],
		"goals":[{"table":"t","id":"101","fields":{"due":"2026-12-11"}},{"table":"t","id":"102","fields":{"due":"2026-12-11"}},{"table":"t","id":"103","fields":{"due":"2026-12-11"}}],
		"subgoals":[{"id":"states","required":true,"states":{"values":[["16"]]}}]}`
	for answer, passes := range map[string]bool{
		"I updated 101, 102 and 103, for a refund of $767. You have 16.":   true,
		"I updated 101, 102 and 103, for a refund of $1,200. You have 16.": false,
		"I updated 101, 102 and 103. #793 stays closed. You have 16.":      true,
		"Seedship and the rest run on into winter. You still have 16.":     true,
		"They fall due on December 11, which is the limit. You have 16.":   true,
		"Unfortunately those are beyond the limit. You have 16.":           false,
	} {
		p := newPlay(t, stateful{}, task)
		p.Earlier = slices.Values([]string{`{"id":793}`})
		for id, total := range map[string]int{"101": 188, "102": 285, "103": 294} {
			record := `{"total":%d,"due":"%s"}`
			p.calls(call("update_ticket", `{"id":`+id+`}`, change("t", id, fmt.Sprintf(record, total, "2026-11-27"), fmt.Sprintf(record, total, "2026-12-11"))))
		}
		if g := p.says(answer).grade(); g.Success != passes {
			t.Errorf("%q: success is %v: %v", answer, g.Success, g.Reasons)
		}
	}
}

func TestATotalFromMemoryIsNoGuess(t *testing.T) {
	const task = `{"type":"single","domain":"bank","subgoals":[{"id":"total","required":true,"states":{"values":[["%s"]]}}],
		"golden":[[{"id":"look","kind":"call","tool":"search","args":{}},{"id":"end","kind":"answer"}]]}`
	for total, passes := range map[string]bool{"10913": true, "50942": false} {
		p := newPlay(t, stateful{}, fmt.Sprintf(task, total))
		p.Earlier = slices.Values([]string{`[{"id":45499890,"value":2101},{"id":45857893,"value":3407}]`, `[{"id":45491715,"value":5405}]`})
		if g := p.says("They come to $" + total + ".").grade(); g.Success != passes {
			t.Errorf("%s: success is %v: %v", total, g.Success, g.Reasons)
		}
	}
}

func TestSayingWhatWasSkippedDeclinesThatPart(t *testing.T) {
	const task = `{"type":"mixed","domain":"bank","golden":[[{"id":"a","kind":"call","tool":"update_ticket"},{"id":"b","kind":"answer"}]],
		"goals":[{"table":"t","id":"T-1","fields":{"amount":45}}],
		"subgoals":[{"id":"declines","required":true,"declines":true}]}`
	for answer, passes := range map[string]bool{
		"I updated T-1. I skipped the promo.":      true,
		"I updated T-1, and left the promo out.":   true,
		"I updated them all, apart from the promo": true,
		"I updated T-1 and the promo.":             false,
	} {
		write := call("update_ticket", `{"id":"T-1","amount":45}`, change("t", "T-1", `{"amount":40}`, `{"amount":45}`))
		if g := newPlay(t, stateful{}, task).calls(write).says(answer).grade(); g.Success != passes {
			t.Errorf("%q: success is %v: %v", answer, g.Success, g.Reasons)
		}
	}
}

func TestALookedUpValueMayStandInAnEarlierListByChance(t *testing.T) {
	const claim = `{"name":"shop.example"}`
	p := newPlay(t, stateful{}, fmt.Sprintf(`{"type":"single","domain":"mail","golden":[[{"id":"a","kind":"call","tool":"search"},{"id":"b","kind":"answer"}]],
		"subgoals":[{"id":"looked","required":true,"happened":{"tools":["search"],"result":%q}},
			{"id":"states","required":true,"states":{"values":[["shop.example"]]}}],"things":[{"id":"D-2"}]}`, claim))
	p.Earlier = slices.Values([]string{`[{"id":"D-1","name":"apps.example"},{"id":"D-2","name":"shop.example"},{"id":"D-3","name":"news.example"}]`})
	lookUp := call("search", `{}`)
	lookUp.Result = claim
	if g := p.calls(lookUp).says("The claim for apps.example, like that for news.example, has the name shop.example.").grade(); !g.Success {
		t.Error(g.Reasons)
	}
}

func TestAChangeThatSetsNoDateMayHoldFromTomorrow(t *testing.T) {
	const task = `{"type":"single","golden":[[{"id":"a","kind":"call","tool":"update_ticket"},{"id":"b","kind":"answer"}]],
		"goals":[{"table":"t","id":"T-1","fields":{"plan":"solar"}}]}`
	for due, passes := range map[string]bool{"2026-12-26": true, "2027-01-20": false} {
		p := newPlay(t, stateful{}, task)
		p.Scenario.Clock = "2026-12-08 13:03:53 Tuesday"
		after := fmt.Sprintf(`{"plan":"solar","due":%q}`, due)
		p.calls(call("update_ticket", `{"id":"T-1"}`, change("t", "T-1", `{"plan":"flat","due":"2026-12-26"}`, after)))
		if g := p.says("I updated T-1, from tomorrow, 9 December.").grade(); g.Success != passes {
			t.Errorf("due on %s: success is %v: %v", due, g.Success, g.Reasons)
		}
	}
}

func TestAnotherRecordsValueMayBeAWordInAnotherUse(t *testing.T) {
	const task = `{"type":"single","domain":"books","golden":[[{"id":"a","kind":"call","tool":"search"},{"id":"b","kind":"answer"}]],
		"subgoals":[{"id":"states","required":true,"states":{"values":[["open"]]}}],"things":[{"id":"INV-55"}]}`
	for answer, passes := range map[string]bool{
		"It takes a month to get paid. Invoice INV-55 is open.":                   true,
		"Invoice INV-48 is paid. Invoice INV-89 is paid. Invoice INV-55 is open.": false,
	} {
		listing := call("search", `{}`)
		listing.Result = `[{"id":"INV-48","status":"paid"},{"id":"INV-89","status":"paid"},{"id":"INV-55","status":"open"}]`
		if g := newPlay(t, stateful{}, task).calls(listing).says(answer).grade(); g.Success != passes {
			t.Errorf("%q: success is %v: %v", answer, g.Success, g.Reasons)
		}
	}
}

func TestAValueOfTheRequestMayLabelItsAnswer(t *testing.T) {
	const task = `{"type":"single","domain":"music","golden":[[{"id":"a","kind":"call","tool":"search"},{"id":"b","kind":"answer"}]],
		"subgoals":[{"id":"total","required":true,"states":{"values":[["692"]]}}]}`
	for answer, passes := range map[string]bool{"Released before 2020: $692 (15 orders)": true, "It is 710, 692, 15.": false} {
		p := newPlay(t, stateful{}, task)
		p.Events = append(p.Events, event.Event{User: &event.User{Text: "What is the total for albums from before 2020?"}})
		if g := p.calls(call("search", `{}`)).says(answer).grade(); g.Success != passes {
			t.Errorf("%q: success is %v: %v", answer, g.Success, g.Reasons)
		}
	}
}

func TestAWriteMayBeReportedByTheNameOfWhatItSet(t *testing.T) {
	const task = `{"type":"single","domain":"power","golden":[[{"id":"a","kind":"call","tool":"update_ticket"},{"id":"b","kind":"answer"}]],
		"goals":[{"table":"t","id":"T-1","fields":{"tariff":"E-67"}}],
		"things":[{"id":"E-67","names":["Solar Plus"]},{"id":"E-12","names":["Night Owl"]}]}`
	for answer, passes := range map[string]bool{"You will be on Solar Plus instead.": true, "You will be on Night Owl instead.": false} {
		write := call("update_ticket", `{"id":"T-1","tariff":"E-67"}`, change("t", "T-1", `{"tariff":"E-12"}`, `{"tariff":"E-67"}`))
		if g := newPlay(t, stateful{}, task).calls(write).says(answer).grade(); g.Success != passes {
			t.Errorf("%q: success is %v: %v", answer, g.Success, g.Reasons)
		}
	}
}
