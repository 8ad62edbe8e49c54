package linecheck_test

import (
	"strings"
	"testing"

	"github.com/wildgym/wildgym/usersim/linecheck"
)

var (
	flight = linecheck.Draft{
		Line:    "Book 2 seats from Boston to the second city on 2026-03-14, with code TK-1042. Don't pick a window.",
		Values:  []string{"2", "Boston", "2026-03-14", "TK-1042", "denver"},
		Phrases: []string{"the second city"},
	}
	password = linecheck.Draft{Line: `Log me in with "abc Def" please.`}
	why      = linecheck.Draft{Line: "Why are they getting cheaper?"}
	ifGood   = linecheck.Draft{Line: "Check the air. If it's good, list the concerts tomorrow."}
	two      = linecheck.Draft{Line: "Set the minimum to 5 and the maximum to 20."}
	hotel    = linecheck.Draft{Line: "What's the high in town, and which hotel is cheapest? Just the one hotel, with its rate."}
	vague    = linecheck.Draft{Line: "How warm will it get in a certain city on that date? Just the high."}
	yes      = linecheck.Draft{Line: "Yes, go ahead with what I asked for.", Loose: true, Yes: true}
	unknown  = linecheck.Draft{Line: "I don't know. Please go by what I've told you.", Loose: true}
)

func TestFaithfulRewordingsPass(t *testing.T) {
	for _, tc := range []struct {
		draft linecheck.Draft
		line  string
	}{
		{flight, flight.Line},
		{flight, "pls book two seats from boston to the 2nd city on march 14th, code TK-1042, no window"},
		{flight, "Good morning! What a hectic stretch at work. Could you reserve 2 seats from Boston to the second city on 14 March 2026? The code is TK-1042. Not a window, if you don't mind."},
		{password, `hey, log me in with "abc Def"`},
		{why, "why cheaper"},
		{ifGood, "Look at the air, and if it's good, tell me tomorrow's concerts."},
		{linecheck.Draft{Line: "Where is tram No. 4?"}, "where is tram 4?"},
		{hotel, "high in town? cheapest hotel, just one, and its price"},
		{vague, "How warm will one particular city get on that date? Just the high."},
		{yes, "Yep, no problem, do it."},
		{unknown, "No idea, sorry. Use what I said."},
		{linecheck.Draft{Line: "查询北京的天气"}, "请查询北京的天气。"},
	} {
		if reason := linecheck.ForDraft(tc.draft).Check(tc.line); reason != "" {
			t.Errorf("%q: %s", tc.line, reason)
		}
	}
}

func TestUnfaithfulLinesAreRejected(t *testing.T) {
	edit := func(old, with string) string { return strings.Replace(flight.Line, old, with, 1) }
	for _, tc := range []struct {
		draft        linecheck.Draft
		line, reason string
	}{
		{flight, " ... ", "empty"},
		{flight, strings.Repeat(flight.Line, 9), "too long"},
		{flight, flight.Line + "\x1b", "broken"},
		{flight, "The user wants this: " + flight.Line, "reasoning"},
		{flight, "I'd be happy to! " + flight.Line, "assistant"},
		{flight, flight.Line + "\nAssistant: fine", "markup"},
		{flight, edit("2 seats", "3 seats"), `alters "2"`},
		{flight, edit("Boston", "Austin"), `alters "Boston"`},
		{flight, edit("03-14", "03-15"), `alters "2026-03-14"`},
		{flight, edit("TK-1042", "tk-1042"), `alters "TK-1042"`},
		{flight, edit("second", "first"), `alters "second"`},
		{flight, edit("city", "city, denver,"), "adds a name"},
		{flight, edit("seats", "seats on UA212"), "adds a name"},
		{flight, edit("seats", "seats with Delta"), "adds a name"},
		{flight, edit("seats", "seats tomorrow"), "adds a name"},
		{flight, edit("from Boston to", "to Boston from"), "which value"},
		{flight, edit("Don't pick", "Pick"), `drops a "not"`},
		{flight, edit("Book", "Do not book"), `adds a "not"`},
		{flight, edit("Book", "Cancel"), "different action"},
		{flight, edit("seats", "seats with extra legroom, vegan meals, lounge access, priority boarding"), "adds too much"},
		{password, `Log me in with "abc def" please.`, "alters"},
		{why, "They are getting cheaper all the time!", "no longer asks"},
		{why, "Are they getting cheaper?", "leaves out"},
		{ifGood, "Check the air. It's good, so list the concerts tomorrow.", "leaves out"},
		{two, "Set the minimum to 20 and the maximum to 5.", "which value"},
		{linecheck.Draft{Line: "Find a room under $80."}, "Find a room for more than $80.", "limit"},
		{linecheck.Draft{Line: "Trading volume", Request: true}, "Trading volume is high.", "no longer asks"},
		{why, "Getting cheaper, why? Cheaper parts.", "no longer asks"},
		{why, "Why are your cars getting cheaper?", "assistant"},
		{linecheck.Draft{Line: "A-77120"}, "Hello A-77120, how are you?", "into a question"},
		{linecheck.Draft{Line: "Only those four rooms."}, "Four rooms.", "no longer points"},
		{hotel, "What's the high in town, and which hotel is cheapest? Just one.", "leaves out"},
		{linecheck.Draft{Line: "Find the best flight to the coast. I want that flight's name and fare."}, "Find the best flight to the coast. I want its name.", "leaves out"},
		{vague, "How warm will it get on that date? Just the high.", "unnamed"},
		{vague, "How warm will it get in the city on that date? Just the high.", "unnamed"},
		{linecheck.Draft{Line: "The date is wrong. Please change it."}, "The date is wrong. Let me know if you need help changing it.", "assistant"},
		{linecheck.Draft{Line: "A-77120"}, "You're doing great, A-77120!", "assistant"},
		{linecheck.Draft{Line: "I need to work on order 4411."}, "I need to work on order 4411. Execute it.", "different action"},
		{linecheck.Draft{Line: "One seat for me on ZB318, please."}, "One seat for you on ZB318, please.", "assistant"},
		{linecheck.Draft{Line: "I need my flight and hotel rescheduled, for a day off.", Request: true}, "My flight and hotel, for a day off.", "no longer asks"},
		{linecheck.Draft{Line: "Reserve a room on that new date."}, "Reserve a room on a new date.", "no longer points"},
		{yes, "Yes, but hold on.", "plainly say yes"},
		{yes, "Hmm, let me see about that", "assistant"},
		{unknown, "I don't know, so yes.", "says yes"},
	} {
		reason := linecheck.ForDraft(tc.draft).Check(tc.line)
		if !strings.Contains(reason, tc.reason) || strings.Contains(strings.ToLower(reason), "denver") {
			t.Errorf("%q: got %q, want %q", tc.line, reason, tc.reason)
		}
	}
}

func TestAnOpenTasksLineNamesOnlyWhatTheBriefOrTheChatHas(t *testing.T) {
	g := linecheck.ForBrief("You are Mia Li, zip 19122. You want to return a lamp.", []string{"I see order #W2378156. Is that the one you mean?"})
	for line, passes := range map[string]bool{
		"I'm Mia Li, 19122. It's W2378156, just the 1 lamp.": true,
		"It's order #W9999999.":                              false,
		"My email is mia@example.com.":                       false,
		"You are Mia Li, zip 19122.":                         false,
		"Is that the one you mean?":                          false,
	} {
		if reason := g.Check(line); (reason == "") != passes {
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
