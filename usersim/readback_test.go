package usersim_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
)

func TestReadBackRejectsAChangedLineAndTellsTheVoiceWhy(t *testing.T) {
	for finding, reason := range map[string]string{
		`{"verdict": "differs", "difference": "the last city"}`: "the last city",
		`{"verdict": "assistant"}`:                              "as the assistant",
		`{"verdict": "language"}`:                               "wrong language",
		`{"verdict": "splendid"}`:                               "could not be read back",
		`Looks fine to me.`:                                     "could not be read back",
	} {
		c, server := startLive(t, booking(), lines("Book 2 seats from Boston to the last city.", finding, goodOpening, `{"verdict": "faithful"}`)...)
		c.readBack = true
		user := c.speak(c.opening)
		if user.Text != goodOpening || user.Unread || len(user.Rejections) != 1 || !strings.Contains(server.Requests()[2].Text(), reason) {
			t.Errorf("%s: got %+v", finding, user)
		}
	}
}

func TestALineThatWasNotReadBackIsMarked(t *testing.T) {
	c, server := startLive(t, booking(), lines(goodOpening)...)
	if user := c.speak(c.opening); !user.Unread || len(server.Requests()) != 1 {
		t.Errorf("got %+v", user)
	}
}

func TestTheVoiceWritesFromTheMoveAndANearMissIsRejected(t *testing.T) {
	coldest, warmest := jsonv.MustParse(`{"heat": "the coldest room"}`), jsonv.MustParse(`{"heat": "the warmest room"}`)
	task := scenario.Task{Line: "Pre-written words.", Meaning: &scenario.Meaning{Says: coldest, NearMisses: []jsonv.Value{warmest}}}
	places := map[bool]bool{}
	for seed := range uint64(6) {
		server := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
			if r.N == 0 {
				return llmtest.Response{Content: recite(warmest)}
			}
			return parrot(r)
		})
		c := start(t, task, 4)
		c.sim, c.live, c.readBack, c.conversation = newSim(t, usersim.Config{LLM: server.Client()}), true, true, nil
		speech := c.speech(c.opening)
		speech.Seed = seed
		user, _, err := c.sim.Speak(t.Context(), speech)
		if err != nil || user.Text != recite(coldest) || user.Voice != event.Retried {
			t.Fatalf("got %+v, %v", user, err)
		}
		requests := server.Requests()
		if slices.ContainsFunc(requests, func(r llmtest.Request) bool { return strings.Contains(r.Text(), task.Line) }) {
			t.Error("a model saw the pre-written line")
		}
		places[strings.Contains(requests[1].Text(), `"0": `+coldest.String())] = true
	}
	if len(places) != 2 {
		t.Error("the move always has the same place among the options")
	}
}

func TestReadBackDecidesWhatALineDoesInAnOpenTask(t *testing.T) {
	const again = "What else is there?"
	finding := func(verdict string, flags ...string) string {
		v := jsonv.NewObject().With("verdict", jsonv.NewString(verdict))
		for _, name := range []string{"agrees", "asks", "done"} {
			v = v.With(name, jsonv.NewBool(slices.Contains(flags, name)))
		}
		return v.String()
	}
	for _, tc := range []struct {
		line, finding string
		move          event.Move
		rejection     string
	}{
		{"好的，麻烦了。", finding("faithful", "agrees"), event.MoveConfirm, ""},
		{"Yes, that is my zip.", finding("faithful"), event.MoveContinue, ""},
		{"No, that's all.", finding("faithful", "done"), event.MoveEnd, ""},
		{"Fine, exchange it.", finding("differs", "agrees"), event.MoveContinue, "changes the meaning"},
		{"Return the lamp too. [END]", finding("faithful", "asks", "done"), event.MoveContinue, "beside a request"},
		{"Bye. [END]", finding("faithful"), event.MoveContinue, "before the brief is done"},
	} {
		c, _ := startLive(t, openTask(), lines(tc.line, tc.finding, again, finding("faithful", "asks"))...)
		c.readBack = true
		user := c.speak(c.say("Shall I exchange it?"))
		rejections := strings.Join(user.Rejections, "")
		if user.Move != tc.move || !strings.Contains(rejections, tc.rejection) || (user.Text == again) != (tc.rejection != "") {
			t.Errorf("%q: got %+v", tc.line, user)
		}
	}
}

func TestAFallbackInAnotherLanguageIsNeverSilent(t *testing.T) {
	c, server := startLive(t, booking(), lines("")...)
	speech := c.speech(c.opening)
	speech.Language, _ = usersim.ParseLanguage("zh-Hans")
	user, _, err := c.sim.Speak(t.Context(), speech)
	if err != nil || user.Voice != event.Fallback || !strings.Contains(user.Rejections[3], "not in Simplified Chinese") {
		t.Errorf("got %+v, %v", user, err)
	}
	for _, request := range server.Requests() {
		if !strings.Contains(request.Text(), "Language: Simplified Chinese") {
			t.Errorf("try %d was not told the language", request.N)
		}
	}
	speech.GiveUp = true
	if _, _, err := c.sim.Speak(t.Context(), speech); !errors.Is(err, usersim.ErrRejected) {
		t.Errorf("got %v", err)
	}
}
