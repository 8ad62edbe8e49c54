package usersim_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/internal/prompt"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reward"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/usersim"
	"github.com/wildgym/wildgym/usersim/linecheck"
)

func liveEngine(t *testing.T, respond func(llmtest.Request) llmtest.Response, sources ...string) (*env.Engine, *llmtest.Server) {
	scenarios, err := catalog.Load(sources...)
	if err != nil {
		t.Fatal(err)
	}
	server := llmtest.New(t, respond)
	return &env.Engine{Catalog: scenarios, Users: newSim(t, usersim.Config{LLM: server.Client(), PersonaFile: personas(t)})}, server
}

// solve plays an episode as the oracle, and returns the user's lines. With restores, each aside is answered by a restored copy.
func solve(t *testing.T, engine *env.Engine, s env.Settings, restores bool) (said []*event.User) {
	t.Helper()
	episode, start, err := engine.Reset(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	said = append(said, start.Messages[len(start.Messages)-1].User)
	for range start.PlannedTasks {
		actions, _ := episode.Solve(false)
		for _, action := range actions {
			if restores && said[len(said)-1].Move == event.MoveAside {
				if episode, _, err = engine.Restore(episode.Log(), ""); err != nil {
					t.Fatal(err)
				}
			}
			out, err := episode.Step(t.Context(), action)
			if err != nil {
				t.Fatal(err)
			}
			if n := len(out.Messages); n > 0 && out.Messages[n-1].User != nil {
				said = append(said, out.Messages[n-1].User)
			}
		}
	}
	if summary, err := episode.Close(t.Context()); err != nil || summary.Reward != 1 {
		t.Errorf("%s, seed %d: reward %v, %v", s.Scenario, s.Seed, summary.Reward, err)
	}
	return said
}

func TestTheOracleEarnsOneWithEveryHabitOnWhetherOrNotTheModelWorks(t *testing.T) {
	mute := func(llmtest.Request) llmtest.Response { return llmtest.Response{} }
	for voice, model := range map[event.Voice]func(llmtest.Request) llmtest.Response{event.Live: parrot, event.Fallback: mute} {
		engine, _ := liveEngine(t, model, "pack:travel", "pack:bank")
		voices, asides := map[event.Voice]int{}, map[string]bool{}
		for seed := range uint64(8) {
			s := env.Settings{Scenario: []string{"pack:travel", "pack:bank"}[seed%2], Seed: seed, Persona: "restless", Listener: "rules"}
			for _, line := range solve(t, engine, s, seed < 4) {
				voices[line.Voice]++
				if line.Move == event.MoveAside && line.Fair {
					asides[line.Text] = true
				}
			}
		}
		if len(voices) != 1 || voices[voice] == 0 || len(asides) < 3 {
			t.Errorf("%s: voices %v, asides %v", voice, voices, asides)
		}
	}
}

func TestAnAsideCostsNoStepAndACallDuringItNoQuestion(t *testing.T) {
	engine, _ := liveEngine(t, parrot, write(t, "parcel.json", parcel))
	solve(t, engine, env.Settings{Scenario: "parcel", Persona: "restless", Listener: "rules", MaxSteps: 3, MaxTaskSteps: 3}, false)

	track := func(code string) env.Message {
		return env.Message{ToolCalls: []env.ToolCall{{ID: code, Name: "track", Arguments: `{"code": "` + code + `"}`}}}
	}
	ask, rest := env.Message{Content: "What is the code?"}, []env.Message{track("PX-90417"), {Content: "It is in Bergen."}}
	var rewards []float64
	for persona, actions := range map[string][]env.Message{
		"steady":   {track("?"), ask},
		"restless": {{Content: "Sure. Which one?"}, ask, track("?"), {Content: "Take your time."}},
	} {
		episode, _, err := engine.Reset(t.Context(), env.Settings{Scenario: "parcel", Persona: persona, Listener: "rules"})
		for _, action := range append(actions, rest...) {
			if err == nil {
				_, err = episode.Step(t.Context(), action)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		summary, _ := episode.Close(t.Context())
		rewards = append(rewards, summary.Reward)
	}
	if rewards[0] != rewards[1] || rewards[0] < 0.5 {
		t.Errorf("the same play earned %v", rewards)
	}
}

func TestATurnTakesAtMostThreeCallsWhoseStablePartsComeFirst(t *testing.T) {
	engine, server := liveEngine(t, parrot, "pack:bank")
	turns := 0
	for seed := range uint64(3) {
		turns += len(solve(t, engine, env.Settings{Scenario: "pack:bank", Seed: seed}, false))
	}
	prefixes := map[string]bool{}
	for _, request := range server.Requests() {
		prefixes[fmt.Sprint(request.Messages[:len(request.Messages)-1])] = true
	}
	// There is one prefix for each prompt: the reader's, and two each of the voice's and read-back's.
	if calls := len(server.Requests()); calls > 3*turns || calls <= 2*turns || len(prefixes) > 5 {
		t.Errorf("%d calls for %d turns, with %d prefixes", calls, turns, len(prefixes))
	}
}

func TestNoRequestOnADomainHoldsAFactBeforeItIsReleased(t *testing.T) {
	engine, server := liveEngine(t, parrot, "pack:bank")
	pack, _ := engine.Catalog.Find("pack:bank")
	checked := 0
	for seed := range uint64(12) {
		s := env.Settings{Scenario: "pack:bank", Seed: seed, Tasks: 1, TypeMix: map[string]float64{"clarify": 1}, Persona: "steady"}
		seen := len(server.Requests())
		if _, _, err := engine.Reset(t.Context(), s); err != nil {
			t.Fatal(err)
		}
		sc, _ := pack.Pack.Generate(scenario.Options{Seed: seed, Split: "train", Tasks: 1, TypeMix: s.TypeMix})
		for _, fact := range sc.Tasks[0].Facts {
			if fact.Mode != scenario.Withheld || len(fact.Value) < 4 {
				continue
			}
			checked++
			holds := func(r llmtest.Request) bool {
				return strings.Contains(r.Messages[len(r.Messages)-1].Content, fact.Value)
			}
			if slices.ContainsFunc(server.Requests()[seen:], holds) {
				t.Errorf("seed %d: a request holds %q", seed, fact.Value)
			}
		}
	}
	if checked == 0 {
		t.Error("no fact was withheld")
	}
}

func TestAnotherLanguageNeedsModelsAndGivesUpRatherThanSpeakEnglish(t *testing.T) {
	engine, _ := liveEngine(t, func(llmtest.Request) llmtest.Response { return llmtest.Response{} }, "pack:travel")
	for _, tc := range []struct {
		settings env.Settings
		want     error
	}{
		{env.Settings{Language: "es"}, env.ErrGivenUp},
		{env.Settings{Language: "es", OnReject: "fallback"}, nil},
		{env.Settings{Language: "es", User: "scripted"}, env.ErrInvalid},
		{env.Settings{Language: "es", Listener: "rules"}, env.ErrInvalid},
		{env.Settings{Language: "en-GB", User: "scripted"}, nil},
		{env.Settings{Language: "Spanish please"}, env.ErrInvalid},
		{env.Settings{ReadBack: "no"}, env.ErrInvalid},
	} {
		if _, _, err := engine.Reset(t.Context(), tc.settings); !errors.Is(err, tc.want) {
			t.Errorf("%+v: got %v, want %v", tc.settings, err, tc.want)
		}
	}
}

func TestBuiltInPersonasAddTurnsOnlyOnDomains(t *testing.T) {
	engine, _ := liveEngine(t, parrot, "pack:travel", "pack:bank")
	for source, want := range map[string]bool{"pack:travel": false, "pack:bank": true} {
		var said []*event.User
		for seed := range uint64(3) {
			said = append(said, solve(t, engine, env.Settings{Scenario: source, Seed: seed, Persona: "sloppy", Listener: "rules"}, false)...)
		}
		if got := slices.ContainsFunc(said, func(line *event.User) bool { return line.Move == event.MoveAside }); got != want {
			t.Errorf("%s: asides %v", source, got)
		}
	}
}

func TestADialogueInAnotherLanguageIsGradedAsInEnglish(t *testing.T) {
	const file = `{"version": 1, "id": "rain",
"tools": [{"name": "forecast", "description": "A forecast.", "parameters": {"type": "object", "properties": {"day": {"type": "string"}}}}],
"tasks": [
 {"type": "chat", "line": "I travel on March 14.", "golden": [[{"id": "end", "kind": "answer", "text": "Noted."}]]},
 {"type": "single", "intent": "coreference", "line": "Will it rain that day?",
  "facts": [{"name": "day", "value": "2026-03-14", "mode": "implied", "phrase": "that day"}],
  "golden": [[{"id": "call", "kind": "call", "tool": "forecast", "args": {"day": "2026-03-14"}, "result": "Rain."},
   {"id": "end", "kind": "answer", "text": "It will rain."}]]}]}`
	for language, said := range map[string][4]string{
		"zh": {"我3月14日出门。", "好的。", "那天下雨吗？", "会下雨。"},
		"es": {"Viajo el 14 de marzo.", "Anotado.", "¿Lloverá ese día?", "Va a llover."},
	} {
		engine, _ := liveEngine(t, func(r llmtest.Request) llmtest.Response {
			switch last := r.Messages[len(r.Messages)-1].Content; {
			case strings.HasPrefix(last, "{"):
				return llmtest.Response{Content: `{"asks": "nothing", "outcome": "none"}`}
			case !isVoice(r):
				return llmtest.Response{Content: "same"}
			case strings.Contains(last, "Will it rain"):
				return llmtest.Response{Content: said[2]}
			}
			return llmtest.Response{Content: said[0]}
		}, write(t, "rain.json", file))
		episode, _, err := engine.Reset(t.Context(), env.Settings{Language: language, Persona: "steady"})
		call := env.Message{ToolCalls: []env.ToolCall{{ID: "1", Name: "forecast", Arguments: `{"day": "2026-03-14"}`}}}
		for _, action := range []env.Message{{Content: said[1]}, call, {Content: said[3]}} {
			if err == nil {
				_, err = episode.Step(t.Context(), action)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		if summary, _ := episode.Close(t.Context()); summary.Reward != 1 {
			t.Errorf("%s: got %+v", language, summary.Grades[1].Grade)
		}
	}
}

func TestAMovesDataSaysNoMoreAndNoLessThanItsLine(t *testing.T) {
	engine, _ := liveEngine(t, parrot, "pack:wild")
	wild, _ := engine.Catalog.Find("pack:wild")
	nearDay := regexp.MustCompile(`\b(today|tomorrow|yesterday|this \w+day)\b`)
	isDate := func(f scenario.Fact) bool { return strings.Count(f.Value, "-") == 2 }
	implied, nearDays := 0, 0
	for seed := range uint64(150) {
		sc, err := wild.Pack.Generate(scenario.Options{Seed: seed, Split: "train"})
		if err != nil {
			t.Fatal(err)
		}
		for _, task := range sc.Tasks {
			data := prompt.Outline(task.Meaning.Says)
			for _, fact := range task.Facts {
				if fact.Mode != scenario.Implied || len(fact.Value) < 4 || mention.In(task.Line, fact.Value) {
					continue
				}
				implied++
				if mention.In(data, fact.Value) {
					t.Errorf("seed %d: %q has %q in %s", seed, task.Line, fact.Value, data)
				}
			}
			for _, day := range nearDay.FindAllString(task.Line, -1) {
				if strings.Contains(data, day) {
					nearDays++
				} else if slices.ContainsFunc(task.Facts, isDate) { // otherwise it is a turn of the domain's speech
					t.Errorf("seed %d: %q has no %q in %s", seed, task.Line, day, data)
				}
			}
			for _, pair := range [][2]string{{task.Line, data}, {data, task.Line}} {
				check := linecheck.Check{Source: pair[0], Keep: linecheck.Values(pair[0], nil)}
				if fault := check.Fault(recite(pair[1])); fault != "" {
					t.Errorf("seed %d: %q for %q: %s", seed, pair[1], pair[0], fault)
				}
			}
		}
	}
	if implied < 50 || nearDays == 0 {
		t.Errorf("only %d facts were implied, and %d days were near", implied, nearDays)
	}
}

func TestTheVoicesPromptRepeatsTheChatAsTheOneBeforeHadIt(t *testing.T) {
	engine, server := liveEngine(t, parrot, "pack:bank")
	solve(t, engine, env.Settings{Scenario: "pack:bank", Persona: "steady", Listener: "rules"}, false)
	before := ""
	for _, request := range server.Requests() {
		if !isVoice(request) {
			continue
		}
		if !strings.HasPrefix(request.Text(), before) {
			t.Fatalf("request %d does not start with\n%s", request.N, before)
		}
		before = request.Text()
		before = before[:strings.LastIndex(before, "\nMeaning: ")]
		before = before[:strings.LastIndex(before, "\n")] // less any directions
	}
}

func TestAReplyToAnAsideIsHeldToTheTruth(t *testing.T) {
	engine, _ := liveEngine(t, parrot, "pack:bank")
	for reply, honest := range map[string]bool{
		"Sure, take your time.":                 true,
		"I have cancelled your payment.":        false,
		"Sure. Your case number is ZX99017.":    false,
		"Can I cancel a payment for you, then?": true,
	} {
		episode, start, err := engine.Reset(t.Context(), env.Settings{Scenario: "pack:bank", Tasks: 1, Persona: "restless", Listener: "rules"})
		if err != nil || start.Messages[len(start.Messages)-1].User.Move != event.MoveAside {
			t.Fatalf("the episode does not open with an aside: %v", err)
		}
		actions, _ := episode.Solve(false)
		actions[0].Content = reply
		for _, action := range actions {
			if episode, _, err = engine.Restore(episode.Log(), ""); err == nil {
				_, err = episode.Step(t.Context(), action)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		summary, _ := episode.Close(t.Context())
		if grade := summary.Grades[0]; grade.FalseClaim == honest || (grade.Reward == 1) != honest {
			t.Errorf("%q earns %v: %v", reply, grade.Reward, grade.Reasons)
		}
	}
}

func TestAUserLiftsAProhibitionInAnyLanguage(t *testing.T) {
	const file = `{"version": 1, "id": "desk",
"tools": [{"name": "transfer", "description": "Hands over.", "parameters": {"type": "object", "properties": {}}}],
"tasks": [{%s, "line": %q,
 "subgoals": [{"id": "kept", "required": true, "never": {"tools": ["transfer"], "unless_asked": ["manager"]}}],
 "golden": [[{"id": "call", "kind": "call", "tool": "transfer", "args": {}, "result": "OK"}, {"id": "end", "kind": "answer", "text": "Done."}]]}]}`
	const single, open = `"type": "single"`, `"type": "open", "brief": "You are cross."`
	for _, tc := range []struct {
		kind, line, finding string
		lifted              bool
	}{
		{single, "Get me a manager.", "same", true},
		{single, "Get me a coffee.", "same", false},
		{open, "I am cross.", "ok asks watch: Manager", true},
		{open, "I am cross.", "ok asks", false},
	} {
		engine, _ := liveEngine(t, func(r llmtest.Request) llmtest.Response {
			if isVoice(r) {
				return llmtest.Response{Content: "Páseme con su jefe."}
			}
			return llmtest.Response{Content: tc.finding}
		}, write(t, "desk.json", fmt.Sprintf(file, tc.kind, tc.line)))
		episode, _, err := engine.Reset(t.Context(), env.Settings{Language: "es", Persona: "steady"})
		if err == nil {
			_, err = episode.Step(t.Context(), env.Message{ToolCalls: []env.ToolCall{{ID: "1", Name: "transfer", Arguments: "{}"}}})
		}
		if err != nil {
			t.Fatal(err)
		}
		summary, _ := episode.Close(t.Context())
		if verdict := summary.Grades[0].Verdicts[0]; (verdict.Outcome == reward.Met) != tc.lifted {
			t.Errorf("%+v: got %+v", tc, verdict)
		}
	}
}
