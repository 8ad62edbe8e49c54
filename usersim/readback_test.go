package usersim_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
)

func TestReadBackRejectsAChangedLineAndTellsTheVoiceWhy(t *testing.T) {
	for finding, reason := range map[string]string{
		"differs: the last city":     "the last city",
		"**Assistant**":              "as the assistant",
		"language":                   "wrong language",
		"Looks fine to me.":          "could not be read back",
		"NOT same":                   "could not be read back",
		"same, but the city differs": "could not be read back",
	} {
		c, server := startLive(t, booking(), lines("Book 2 seats from Boston to the last city.", finding, goodOpening, "Same.")...)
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
				return llmtest.Response{Content: "heat the warmest room"}
			}
			return parrot(r)
		})
		c := start(t, task, 4)
		c.sim, c.live, c.readBack, c.conversation = newSim(t, usersim.Config{LLM: server.Client()}), true, true, nil
		speech := c.speech(c.opening)
		speech.Seed = seed
		user, _, err := c.sim.Speak(t.Context(), speech)
		if err != nil || user.Text != "heat the coldest room" || user.Voice != event.Retried {
			t.Fatalf("got %+v, %v", user, err)
		}
		requests := server.Requests()
		if slices.ContainsFunc(requests, func(r llmtest.Request) bool { return strings.Contains(r.Text(), task.Line) }) {
			t.Error("a model saw the pre-written line")
		}
		places[strings.Contains(requests[1].Text(), "[A coldest")] = true
	}
	if len(places) != 2 {
		t.Error("the move always has the same place among the options")
	}
}

func TestReadBackDecidesWhatALineDoesInAnOpenTask(t *testing.T) {
	const again = "What else is there?"
	for _, tc := range []struct {
		line, finding string
		move          event.Move
		rejection     string
	}{
		{"好的，麻烦了。", "ok agrees", event.MoveConfirm, ""},
		{"Yes, that is my zip.", "ok", event.MoveContinue, ""},
		{"That is my zip.", "ok, not done", event.MoveContinue, ""},
		{"No, that's all.", "ok done", event.MoveEnd, ""},
		{"Fine, exchange it.", "differs agrees", event.MoveContinue, "changes the meaning"},
		{"Return the lamp too. [END]", "ok asks done", event.MoveContinue, "beside a request"},
		{"Bye. [END]", "ok", event.MoveContinue, "before the brief is done"},
	} {
		c, _ := startLive(t, openTask(), lines(tc.line, tc.finding, again, "ok asks")...)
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

func TestALineMustFitTheMoveAtEveryChoice(t *testing.T) {
	meaning := func(verb, end string) jsonv.Value {
		return jsonv.NewObject().With(verb, jsonv.NewString("the plan with the "+end+" price"))
	}
	misses := []jsonv.Value{meaning("remove", "lowest"), meaning("show", "highest")}
	task := scenario.Task{Line: "Show the cheapest plan.", Meaning: &scenario.Meaning{Says: meaning("show", "lowest"), NearMisses: misses}}
	passed := 0
	for _, reply := range []string{"A C same", "A, D: same", "BC same", "b d same", "A same", "A B C same", "same"} {
		c, server := startLive(t, task, lines("Which plan costs least?", reply, "")...)
		c.readBack = true
		if c.speak(c.opening).Voice == event.Live {
			passed++
		}
		asked := server.Requests()[1].Messages
		if last := asked[len(asked)-1].Content; strings.Count(last, "the plan with the") != 1 {
			t.Errorf("what the options share does not stand once: %s", last)
		}
	}
	if passed != 1 {
		t.Errorf("%d replies passed the line", passed)
	}
}

func TestPromptsOfVersionOneAreStillAnsweredInJSON(t *testing.T) {
	task := scenario.Task{Line: "Heat it.", Meaning: &scenario.Meaning{Says: jsonv.MustParse(`{"heat": "the room"}`)}}
	server := llmtest.Script(t, lines(
		"Cool the room.", `{"closest": 0, "difference": "it cools", "verdict": "differs"}`,
		"Warm the room.", `{"closest": 0, "difference": "", "verdict": "faithful"}`)...)
	c := start(t, task, 4)
	c.sim, c.live, c.readBack = newSim(t, usersim.Config{LLM: server.Client(), PromptDir: "testdata/prompts-v1"}), true, true
	user := c.speak(c.opening)
	if user.Text != "Warm the room." || len(user.Rejections) != 1 || !strings.Contains(user.Rejections[0], "it cools") {
		t.Errorf("got %+v", user)
	}
	if asked := server.Requests()[1]; asked.Body.Get("response_format").IsZero() || !strings.Contains(asked.Text(), `"0": {"heat":"the room"}`) {
		t.Errorf("read-back was asked %s", asked.Body)
	}
}

func TestTheReaderTakesItsOwnTemperatureAndNeverTheVoices(t *testing.T) {
	for ownModel, want := range map[bool]float64{true: 0.7, false: 0} {
		server := llmtest.Script(t, lines(goodOpening, "same")...)
		config := usersim.Config{LLM: server.Client(func(c *llm.Config) { c.Temperature = new(0.7) })}
		if ownModel {
			config.ReaderLLM = config.LLM
		}
		c := start(t, booking(), 4)
		c.sim, c.live, c.readBack = newSim(t, config), true, true
		c.speak(c.opening)
		if _, _, err := c.sim.Reader(true).Read(t.Context(), c.director.ReaderRequest("When?", nil, nil)); err != nil {
			t.Fatal(err)
		}
		for _, request := range server.Requests()[1:] {
			if got := request.Body.Get("temperature").Float(); math.Abs(got-want) > 0.01 {
				t.Errorf("request %d has the temperature %v, not %v", request.N, got, want)
			}
		}
	}
}
