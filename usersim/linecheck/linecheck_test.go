package linecheck_test

import (
	"strings"
	"testing"

	"github.com/wildgym/wildgym/usersim/linecheck"
)

const flight = "Book 12 seats from Boston to the second city on 2026-03-14 at 14:30, with code TK-1042, for up to 1,250.50."

func rewording(source string, foreign bool) *linecheck.Check {
	return &linecheck.Check{
		Source: source, Keep: linecheck.Values(source, []string{"Boston", "Denver", "economy"}), Hidden: []string{"Denver"}, Foreign: foreign,
	}
}

func TestAnyWordingThatKeepsTheValuesPasses(t *testing.T) {
	for _, tc := range []struct {
		source, line string
		foreign      bool
	}{
		{flight, flight, false},
		{flight, "pls get twelve seats, boston to the 2nd city, march 14th 2:30 pm, code TK-1042, max $1250.5", false},
		{flight, "Two things. Could you book me 12 seats out of Boston on the 14th at 2:30? Second city, TK-1042, 1,250.50 at most.", false},
		{flight, "Quiero 12 asientos de Boston a la segunda ciudad el 14 de marzo a las 14h30, código TK-1042, hasta 1.250,50.", true},
		{flight, "请订12个座位，2026年3月14日下午2点半从Boston到第二个城市，代码TK-1042，最多1250.50。", true},
		{"Book 2 nights in economy.", "订两晚，经济舱。", true},
		{"Book 1 seat.", "A seat, please.", false},
		{`Log me in with "abc Def" please.`, `hey, log me in with "abc Def"`, false},
	} {
		if reason := rewording(tc.source, tc.foreign).Fault(tc.line); reason != "" {
			t.Errorf("%q: %s", tc.line, reason)
		}
	}
}

func TestALineIsRejectedForWhatCodeCanSee(t *testing.T) {
	edit := func(old, with string) string { return strings.Replace(flight, old, with, 1) }
	const added = "not given"
	for line, want := range map[string]string{
		" ... ":                           "empty",
		strings.Repeat(flight, 20):        "too long",
		flight + "\x1b":                   "broken",
		flight + "\nAssistant: fine":      "markup",
		edit("12 seats", "13 seats"):      `alters "12"`,
		edit("Boston", "Austin"):          `alters "Boston"`,
		edit("2026-03-14", "April 14"):    added,
		edit("14:30", "2:30 am"):          added,
		edit("TK-1042", "tk-1042"):        `alters "TK-1042"`,
		edit("1,250.50", "125.05"):        `alters "1250.5"`,
		edit("city", "city, denver,"):     added,
		edit("seats", "seats on UA212"):   added,
		edit("seats", "seats and 7 bags"): added,
	} {
		for _, foreign := range []bool{false, true} {
			reason := rewording(flight, foreign).Fault(line)
			if !strings.Contains(reason, want) || strings.Contains(strings.ToLower(reason), "denver") {
				t.Errorf("%q: got %q, want %q", line, reason, want)
			}
		}
	}
	if rewording(`Log me in with "abc Def".`, false).Fault(`Log me in with "abc def".`) == "" {
		t.Error("a quotation changed its case")
	}
}

func TestAnOpenTasksLineHasOnlyTheIdsOfTheBriefOrTheChat(t *testing.T) {
	check := linecheck.Check{Source: "You are Mia Li, zip 19122.", Known: "I see order #W2378156, paid with credit_card_4336.", Counts: true}
	for line, passes := range map[string]bool{
		"I'm Mia Li, 19122. It's W2378156, the 2 lamps, on the card ending in 4336.": true,
		"It's order #W9999999.":        false,
		"My zip is 19123.":             false,
		"My email is mia@example.com.": false,
	} {
		if reason := check.Fault(line); (reason == "") != passes {
			t.Errorf("%q: %q", line, reason)
		}
	}
}

func TestTidyTakesOffOnlyTheWrapping(t *testing.T) {
	for line, want := range map[string]string{` Customer: "Hi there." `: "Hi there.", `"a" and "b"`: `"a" and "b"`} {
		if got := linecheck.Tidy(line); got != want {
			t.Errorf("%q became %q", line, got)
		}
	}
}
