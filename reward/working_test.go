package reward_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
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
