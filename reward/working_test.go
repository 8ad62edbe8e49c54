package reward_test

import (
	"fmt"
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
