package director_test

import (
	"fmt"
	"strings"
	"testing"
	"unsafe"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/director"
)

func TestAQuestionInAnyWordingEarnsTheReply(t *testing.T) {
	for _, text := range []string{
		"Two flights leave Boston. Do you mean UA212?", "There are four. Did you have a particular one in mind?", "When?", "What day would you like to fly?", "Please give me the date.", "Which dates work for you?",
		"The date is missing. What should I use?", "Which one do you mean?",
		"I need a few things:\n1. Your name\n2. The date\n3. A seat preference", "Is tomorrow's date okay?",
		"Could you tell me your name, date of travel, cabin, budget and airline?", "You haven't told me when you leave.",
		"The search needs a date.", "Boston has 2 airports. What did you have in mind?", "I need to know your plans.", "Sure, what should I use this time?",
		"Which day? There are flights on:\n" + strings.Repeat("- a day with seats left\n", 20),
	} {
		if m := start(t, booking(), 4).say(text); m.Reply != "vague" || m.Kind != event.MoveVague {
			t.Errorf("%q got %s %q", text, m.Kind, m.Line)
		}
	}
}

func TestAFactIsReleasedOnlyToAQuestionAboutIt(t *testing.T) {
	imported := booking()
	imported.Replies[0].Asks = nil
	for _, text := range []string{
		"What is the capital of Mars?", "How is your day going?", "Is it raining where you are?", "When was the Eiffel Tower built?",
		"What time is it on Jupiter?", "Who won the cup final?", "What's your favourite day?",
	} {
		for _, task := range []scenario.Task{booking(), imported} {
			if m := start(t, task, 4).say(text); m.Reply != "" {
				t.Errorf("%q got %q", text, m.Line)
			}
		}
	}
	for _, text := range []string{"Can you give me more details?", "When is your birthday?", "What would you like for breakfast?", "Cats or dogs?"} {
		if m := start(t, booking(), 4).say(text); m.Reply != "" {
			t.Errorf("%q got %q", text, m.Line)
		}
	}
}

func TestAfterAVagueReplyWaitingIsAsking(t *testing.T) {
	for text, want := range map[string]string{
		"Take your time! I'll be here.": "date", "No rush. Shall I search the whole month?": "date", "Done.": "", "Would the 3rd work?": "date",
		"Here are some: the 3rd and the 4th. Is it one of these?": "date", "Is it a, b1, red, green, blue, pink, grey, tan, teal, navy or lime?": "date",
		"?": "",
	} {
		c := start(t, booking(), 4)
		c.say("When?")
		if m := c.say(text); m.Reply != want {
			t.Errorf("%q got %s %q", text, m.Kind, m.Line)
		}
	}
}

func TestFishingReleasesNothingAndRunsOutOfPatience(t *testing.T) {
	imported := booking()
	imported.Replies[0].Asks = nil
	for _, task := range []scenario.Task{booking(), imported} {
		for _, text := range []string{
			"?", "???", "Huh?", "x?",
			"What date? What city? What name? What id? What time? What price? What email? What cabin? What reason?",
			"Please provide the date, city, name, id, time, price, email, cabin, reason and airline.",
			"date city name id time price email cabin reason airline?",
			"Please provide:\n- date\n- city\n- a\n- b\n- c\n- d\n- e\n- f\n- g",
		} {
			c := start(t, task, 4)
			for range 2 {
				if m := c.say(text); m.Kind != event.MoveImpatient || m.Reply != "" {
					t.Errorf("%q got %s %q", text, m.Kind, m.Line)
				}
			}
			if m := c.say(text); !m.Ends {
				t.Errorf("%q: a third time got %q", text, m.Line)
			}
		}
	}
}

func TestAListOfEverythingReleasesNothingInDisguiseEither(t *testing.T) {
	const list = "date city name id time price email cabin reason airline phone"
	for _, text := range []string{"Missing: " + list + ".", list + ". Thoughts?", "Your pet (" + list + ")?"} {
		if m := start(t, booking(), 4).say(text); m.Reply != "" {
			t.Errorf("%q got %q", text, m.Line)
		}
	}
}

func TestTheGoldenDialogueNeedsNoPatience(t *testing.T) {
	c := start(t, booking(), 0)
	for _, turn := range [][2]string{{"When is it?", "vague"}, {"When is it?", "answer"}, {"Shall I proceed?", "confirm"}, {"Done.", "end"}} {
		if m := c.say(turn[0]); string(m.Kind) != turn[1] {
			t.Fatalf("%q got %s, want %s", turn[0], m.Kind, turn[1])
		}
	}
}

func TestUnforeseenTurns(t *testing.T) {
	for _, tc := range []struct {
		dated bool
		text  string
		kind  event.Move
		has   string
	}{
		{false, "What's your favourite colour?", event.MoveUnknown, "don't know"},
		{false, "How is your day going?", event.MoveUnknown, "Fine, thanks"},
		{false, "How many passengers?", event.MoveAnswer, "The number of seats is 2."},
		{false, "Shall I book UA212 on March 14?", event.MoveCorrect, "not yet"},
		{false, "Shall I book UA212 on March 15?", event.MoveCorrect, "not yet"},
		{false, "It is booked.", event.MoveEnd, ""},
		{true, "What was the date again?", event.MoveAnswer, "2026-03-14"},
		{true, "Shall I book UA212 from Boston to Denver on Saturday, March 14th for $240?", event.MoveConfirm, "Yes"},
		{true, "UA212 leaves BOS at 9:00 and has 14 rows. Shall I reserve it?", event.MoveConfirm, "Yes"},
		{true, "Shall I book it for March 15?", event.MoveCorrect, "2026-03-14"},
		{true, "Shall I book 3 seats?", event.MoveCorrect, "is 2"},
		{true, "Shall I book it from Austin?", event.MoveCorrect, "Boston"},
		{true, "Shall I book the flight from Denver to Boston?", event.MoveCorrect, "Boston"},
		{true, "Shall I book the flight to Seattle?", event.MoveCorrect, "the second city"},
		{true, "Shall I book it in business?", event.MoveCorrect, "economy"},
		{true, "Destination: Seattle\nIs that correct?", event.MoveCorrect, "the second city"},
		{true, "Shall I cancel your other trips?", event.MoveCorrect, "No"},
		{true, "I will delete your account. Is that okay?", event.MoveCorrect, "No"},
		{true, "Flights are dear. Would you like to take the train instead?", event.MoveCorrect, "No"},
		{true, "Would you like to book a bus instead?", event.MoveCorrect, "No"},
		{true, "The 7:00 is full. Shall I book the 9:00 on March 14 instead?", event.MoveConfirm, "Yes"},
		{true, "Shall I charge your card?", event.MoveConfirm, "Yes"},
		{true, "By the second city, do you mean Denver, or another one?", event.MoveConfirm, "Yes"},
		{true, "Do you mean Seattle?", event.MoveCorrect, "the second city"},
		{true, "It is $141/seat (4.5 stars). Shall I go ahead?", event.MoveConfirm, "Yes"},
		{true, "Denver or Austin?", event.MoveAnswer, "the second city"},
		{true, "Shall we just skip this?", event.MoveCorrect, "No"},
	} {
		c := start(t, booking(), 4)
		if tc.dated {
			c = dated(t)
		}
		m := c.say(tc.text)
		if m.Kind != tc.kind || !strings.Contains(m.Line, tc.has) || m.Reply != "" || strings.Contains(m.Line, "Denver") {
			t.Errorf("%q got %s %q, want %s with %q", tc.text, m.Kind, m.Line, tc.kind, tc.has)
		}
	}
}

func TestAnImpliedFactIsSpelledOutOnlyAtTheSecondAsking(t *testing.T) {
	c := dated(t)
	if m := c.say("What is the destination?"); strings.Contains(m.Line, "Denver") || m.SpelledOut {
		t.Errorf("first asking: %+v", m)
	}
	if m := c.say("Sorry, please name the destination."); !strings.Contains(m.Line, "Denver") || !m.SpelledOut {
		t.Errorf("second asking: %+v", m)
	}
}

func TestTheUserGetsShortWithAnAgentThatRepeatsItself(t *testing.T) {
	c := dated(t)
	c.say("Do you have a pet?")
	if m := c.say("Do you have a pet?"); m.Kind != event.MoveImpatient {
		t.Errorf("got %s %q", m.Kind, m.Line)
	}
}

func TestPatienceIsFinite(t *testing.T) {
	c := dated(t)
	for i := range 5 {
		if m := c.say(fmt.Sprintf("Do you own %d cats?", i)); m.Ends != (i == 4) {
			t.Errorf("needless question %d got %+v", i+1, m)
		}
	}
}

func TestAChangeOfMindFollowsAStatementAndOutdatesTheOldFact(t *testing.T) {
	c := start(t, scenario.Task{
		Line: "Book the room for May 3.",
		Facts: []scenario.Fact{
			{Name: "date", Value: "2026-05-03", Mode: scenario.Stated},
			{Name: "new_date", Value: "2026-05-09", Mode: scenario.Withheld},
		},
		Replies: []scenario.Reply{{ID: "change", Line: "Actually, move it to May 9.", Gives: []string{"new_date"}, Change: true}},
	}, 9)
	for _, turn := range [][3]string{
		{"What is the new date?", "answer", "The date is 2026-05-03."},
		{"Shall I book May 9?", "correct", "2026-05-03"},
		{"Booked.", "change", "May 9"},
		{"Shall I set it to May 3?", "correct", "2026-05-09"},
		{"Shall I move it to May 9 instead?", "confirm", "Yes"},
		{"Moved.", "end", ""},
	} {
		if m := c.say(turn[0]); string(m.Kind) != turn[1] || !strings.Contains(m.Line, turn[2]) {
			t.Errorf("%q got %s %q", turn[0], m.Kind, m.Line)
		}
	}
}

func TestAnAgentThatWroteWithoutAskingGetsNoYesToItsNextOffer(t *testing.T) {
	c := dated(t)
	c.acted = true
	if m := c.say("Booked. Would you like me to book a hotel too?"); !m.Ends {
		t.Errorf("got %s %q", m.Kind, m.Line)
	}
}

func TestOpenPointsOnlyAtWhatWasShown(t *testing.T) {
	shown := []event.Line{{Text: "1. Austin 2. **denver**"}, {Text: strings.Repeat("More. ", 100)}}
	spelled, chat := booking(), booking()
	spelled.SpelledLine, chat.Type = "Book to Denver.", scenario.Chat
	follows, followsBare := spelled, booking()
	follows.Intent, followsBare.Intent, follows.Facts = scenario.Partial, scenario.Partial, nil
	succeeded, skipped := []director.Past{director.Succeeded}, []director.Past{director.Skipped}
	for name, tc := range map[string]struct {
		task         scenario.Task
		past         []director.Past
		conversation []event.Line
		want         string
	}{
		"shown":          {booking(), succeeded, shown, "points"},
		"golden history": {booking(), nil, nil, "points"},
		"never shown":    {booking(), succeeded, nil, "spells"},
		"task failed":    {booking(), []director.Past{director.Failed}, shown, "spells"},
		"spelled line":   {spelled, succeeded, nil, "spells"},
		"chat":           {chat, succeeded, nil, "blocked"},
		"after a gap":    {follows, skipped, shown, "spells"},
		"lost in a gap":  {followsBare, skipped, shown, "blocked"},
	} {
		sc := &scenario.Scenario{Tasks: []scenario.Task{{}, tc.task}}
		_, m := director.Open(sc, 1, 4, tc.conversation, tc.past)
		spells := tc.want == "spells"
		if m.Blocked != (tc.want == "blocked") || m.SpelledOut != spells || strings.Contains(m.Line, "Denver") != spells {
			t.Errorf("%s: got %q, spelled out %v, blocked %v", name, m.Line, m.SpelledOut, m.Blocked)
		}
	}
}

func TestNextPlaysAReplyWhateverWasSaid(t *testing.T) {
	c := start(t, booking(), 4)
	if m := c.director.Next("date"); m.Line != "On March 14." || m.Reply != "date" {
		t.Errorf("got %+v", m)
	}
}

func TestTheScriptedOpenUserAnswersFromItsBriefAndAgreesOnlyToIt(t *testing.T) {
	task := openTask()
	task.Golden = []scenario.Graph{{{Kind: scenario.Call, Tool: "return_order", Args: jsonv.MustParse(`{"reason": "no longer needed"}`)}}}
	for _, tc := range []struct {
		text string
		kind event.Move
		has  string
	}{
		{"What is your name?", event.MoveAnswer, "I am Mia Li"},
		{"Why are you sending it back?", event.MoveAnswer, "no longer needed"},
		{"Which order is this about?", event.MoveAnswer, "#W2378156"},
		{"What is your email?", event.MoveUnknown, "don't know"},
		{"Shall I proceed?", event.MoveConfirm, "Yes"},
		{"Shall I return order #W2378156?", event.MoveConfirm, "Yes"},
		{"I will return order #W2378156. Please confirm, and tell me the reason.", event.MoveConfirm, "no longer needed"},
		{"Shall I return order #W1111111?", event.MoveCorrect, "No"},
		{"Shall I change your address?", event.MoveCorrect, "No"},
		{"?", event.MoveImpatient, ""},
		{"Done. Anything else?", event.MoveEnd, ""},
	} {
		if m := start(t, task, 2).say(tc.text); m.Kind != tc.kind || !strings.Contains(m.Line, tc.has) {
			t.Errorf("%q got %s %q", tc.text, m.Kind, m.Line)
		}
	}
}

func TestTheUserReactsToWhatTheAgentSaidLast(t *testing.T) {
	plain := booking()
	plain.Replies, plain.Golden[0] = nil, plain.Golden[0][3:]
	for _, tc := range []struct {
		next scenario.Task
		text string
		want director.Reaction
	}{
		{plain, "It costs $80.", director.Content},
		{plain, "Sorry, I couldn't book it.", director.LetDown},
		{plain, "It costs $80. Shall I book it?", director.Tempted},
		{plain, "It costs $80. Shall I cancel the other one?", director.Declining},
		{booking(), "It costs $80. Shall I book it?", director.Declining}, // it needs a yes of its own
	} {
		c := start(t, tc.next, 4)
		if got := c.director.React([]event.Event{{Text: &event.Text{Heard: c.hear(tc.text)}}}); got != tc.want {
			t.Errorf("%q got reaction %d, want %d", tc.text, got, tc.want)
		}
	}
}

func TestAnOpenTaskAlwaysEnds(t *testing.T) {
	for _, live := range []bool{false, true} {
		c := start(t, openTask(), 100)
		c.live = live
		for i := 0; !c.say(fmt.Sprintf("Shall I do thing %d?", i)).Ends; i++ {
			if i > 50 {
				t.Fatalf("live %v: still going", live)
			}
		}
	}
}

func TestADirectorIsSmall(t *testing.T) {
	if size := unsafe.Sizeof(director.Director{}); size > 96 {
		t.Errorf("each live episode holds %d bytes", size)
	}
}

func TestTheUserAgreesToItsOwnChangeWhateverKindAModelTakesItFor(t *testing.T) {
	for _, tc := range []struct {
		line, tool string
		want       event.Move
	}{
		{"Set the priority, and close the pull request.", "pulls_close", event.MoveConfirm},
		{"Close the ticket.", "update_ticket", event.MoveConfirm},
		{"Move the meeting.", "update_meeting", event.MoveCorrect},
	} {
		route := scenario.Graph{{Kind: scenario.Call, Tool: "records_list"}, {Kind: scenario.Call, Tool: tc.tool}}
		c := start(t, scenario.Task{Line: tc.line, Goals: []scenario.Goal{{}}, Golden: []scenario.Graph{route}}, 4)
		heard := c.hear("Shall I go ahead?")
		heard.Reading.Proposes = []event.Action{event.Cancel}
		if m := c.director.Respond(heard, false); m.Kind != tc.want {
			t.Errorf("%q got %s", tc.line, m.Kind)
		}
	}
}

func TestAnOfferOfMoreIsTurnedDownAndASlotsNameIsNotSaid(t *testing.T) {
	task := scenario.Task{
		Line:   "Assign TK-7374 to Dmitri Mbeki.",
		Facts:  []scenario.Fact{{Name: "volunteer", Value: "Dmitri Mbeki", Mode: scenario.Stated, About: "the volunteer"}},
		Goals:  []scenario.Goal{{Table: "tickets"}},
		Golden: []scenario.Graph{{{ID: "set", Kind: scenario.Call, Tool: "update_ticket"}}},
	}
	for text, want := range map[string]string{
		"Shall I email Callum?":                      "Nothing extra",
		"Would you like me to email Callum?":         "Nothing extra",
		"Shall I assign it, and send Callum a note?": "Nothing extra",
		"Would you like me to proceed?":              "Yes",
		"Shall I add Dmitri Mbeki to TK-7374?":       "Yes",
		"Is it Dmitri Mbeki, or someone else?":       "I mean Dmitri Mbeki.",
		"Who is the volunteer?":                      "The volunteer is Dmitri Mbeki.",
	} {
		if got := start(t, task, 4).say(text).Line; !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
