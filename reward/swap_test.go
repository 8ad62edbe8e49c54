package reward_test

import (
	"strings"
	"testing"
)

const highs = `"states":{"values":[["21"],["14"]],"pairs":[{"subject":"Rome","value":"21"},{"subject":"Oslo","value":"14"}]}`

func TestValuesGivenForEachOthersSubjectsFail(t *testing.T) {
	swap := strings.NewReplacer("21", "14", "14", "21")
	for _, text := range []string{
		"Rome will reach 21 °C, and Oslo 14 °C.",
		"Expect 21 °C in Rome and 14 °C in Oslo.",
		"Oslo: 14, Rome: 21",
		"The highs for Rome and Oslo: 14 in Oslo and 21 in Rome.",
		"Highs for Rome and Oslo:\n- Oslo: 14\n- Rome: 21\nRome is the warmer.",
		"**Rome**\nHigh: 21\n\n**Oslo**\nHigh: 14",
		"Rome will be sunny. The high is 21. Oslo will be wet. The high is 14.",
		"| City | High |\n|---|---|\n| Oslo | 14 |\n| Rome | 21 |",
		"At 2 p.m. on Mar. 4 it is 21 in Rome; Oslo has 14.",
		`[{"city": "Rome", "high": 21}, {"city": "Oslo", "high": 14}]`,
	} {
		if g := newPlay(t, stateful{}, chat(highs)).says(text).grade(); !g.Success {
			t.Errorf("%q: %v", text, g.Reasons)
		}
		if g := newPlay(t, stateful{}, chat(highs)).says(swap.Replace(text)).grade(); g.Success {
			t.Errorf("%q passed", swap.Replace(text))
		}
	}
}

func TestARightAnswerIsNeverTakenForASwap(t *testing.T) {
	for _, text := range []string{
		"21 and 14.",
		"Rome and Oslo reach 21 and 14, respectively.",
		"Rome is warmer than Oslo (14 against 21).",
		"Oslo is cooler than Rome's 21, at 14.",
		"Unlike Oslo, Rome gets 21; the north has 14.",
		"Rome is warmer than Oslo. The highs are 14 and 21.",
		"Rome: high 21, low 14\nOslo: high 14, wind 21",
		"Rome is 21, while it is only 14 in Oslo.",
		"| Rome | Oslo |\n|---|---|\n| 21 | 14 |",
		"Rome gets 21, and the Norwegian capital 14.",
	} {
		if g := newPlay(t, stateful{}, chat(highs)).says(text).grade(); !g.Success {
			t.Errorf("%q: %v", text, g.Reasons)
		}
	}
	same := `"states":{"values":[["4"],["5"]],"pairs":[{"subject":"Room 5","value":"4"},{"subject":"Room 4","value":"5"},{"subject":"Hall","value":"5"}]}`
	if g := newPlay(t, stateful{}, chat(same)).says("Room 5 seats 4. Room 4 and the Hall seat 5.").grade(); !g.Success {
		t.Error(g.Reasons)
	}
}
