package pack_test

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/pack"
)

// starter writes the starter pack, with its pack.star passed through edit.
func starter(t *testing.T, edit func(string) string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "shop")
	if err := pack.Init(dir); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(dir, "pack.star")
	if err := os.WriteFile(file, []byte(edit(string(testkit.Must(os.ReadFile(file))))), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func unchanged(source string) string { return source }

func TestTheStarterWorks(t *testing.T) {
	dir := starter(t, unchanged)
	p := testkit.Must(pack.Open(dir))
	if !pack.IsPack(dir) || p.Name() != "shop" || len(p.Splits()) != 2 || p.Unused() != nil {
		t.Errorf("got %s with the splits %v and %v", p.Name(), p.Splits(), p.Unused())
	}
	for seed := range uint64(30) {
		sc := generate(t, p, pack.Options{Seed: seed, Tasks: 1 + int(seed)})
		wantFullMarks(t, sc, play(t, sc, env.Settings{}, oracle), "clean")
	}
	if err := pack.Init(dir); err == nil {
		t.Error("Init wrote into a folder that has files")
	}
}

func TestConcurrentEpisodesDoNotChangeEachOther(t *testing.T) {
	dir := starter(t, unchanged)
	alone, shared := testkit.Must(pack.Open(dir)), testkit.Must(pack.Open(dir))
	got := make([]string, 32)
	var all sync.WaitGroup
	for seed := range got {
		all.Go(func() {
			got[seed] = transcript(testkit.Must(shared.Generate(pack.Options{Seed: uint64(seed), Tasks: 8})))
		})
	}
	all.Wait()
	for seed := range got {
		if want := transcript(generate(t, alone, pack.Options{Seed: uint64(seed), Tasks: 8})); got[seed] != want {
			t.Errorf("got\n%s\nwant\n%s", got[seed], want)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	p := testkit.Must(pack.Open(starter(t, unchanged)))
	for want, o := range map[string]pack.Options{
		`no split "hard"; it has train, test`: {Split: "hard"},
		"1 to 32 tasks, not 33":               {Tasks: 33},
		"1 to 32 tasks, not -1":               {Tasks: -1},
		`the type mix has "open"`:             {TypeMix: map[string]float64{"open": 1}},
		"no template for mixed tasks":         {TypeMix: map[string]float64{"mixed": 1}},
		"type mix must be finite":             {TypeMix: map[string]float64{"chat": math.NaN()}},
		"intent mix must be finite":           {IntentMix: map[string]float64{"none": 2, "partial": -1}},
	} {
		if _, err := p.Generate(o); !errors.Is(err, pack.ErrOptions) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheFingerprintFollowsTheCodeAndNotHowItWasSaved(t *testing.T) {
	original := testkit.Must(pack.Open(starter(t, unchanged))).Fingerprint()
	replace := func(from, to string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, from, to) }
	}
	for name, c := range map[string]struct {
		edit func(string) string
		same bool
	}{
		"comments": {replace("(t, db):\n", "(t, db):  # why\n    # and how\n"), true},
		"CRLF":     {replace("\n", "\r\n"), true},
		"a BOM":    {func(s string) string { return "\ufeff" + s }, true},
		"UTF-16": {func(s string) string {
			return testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
		}, true},
		"a # in a text": {replace("for a plant shop.", "for a # plant shop."), false},
	} {
		if same := testkit.Must(pack.Open(starter(t, c.edit))).Fingerprint() == original; same != c.same {
			t.Errorf("%s: same fingerprint is %v", name, same)
		}
	}
}

// An author's mistake shows on loading, on generating, or as a template that is never used.
func TestAnAuthorsMistakeNamesItsFileLineAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"pack(format = 1,", "pack(format = 2, novelty = new_function(),", "has format 2, and this wildgym reads up to 1"},
		{"pack(format = 1, world = world)", "", "call pack(format = 1"},
		{`"clock":`, `"time":`, `:5:1: the result of world: unknown key "time"`},
		{`"Just tell me the price of {plant}."`, `"Just tell me."`, `:45:9: template: say wording "Just tell me.": it lacks {plant}`},
		{"{plant:it} cost", "{plnt:it} cost", "{plnt} is not a slot here"},
		{`prices, "parallel"`, `prices, "clarify"`, "the generator makes clarify tasks"},
		{`prices, "parallel"`, `prices, "single"`, ":53:1: template prices: its calls make a parallel task"},
		{`t.call("list_plants")`, `t.call("list_plant")`, `:43:11: call: there is no tool "list_plant"`},
		{`t.call("list_plants")`, `t.call("list_plants", light = "dark")`, ":43:11: call: list_plants: "},
		{`t.call("list_plants")`, `t.call("order_plant", name = "ivy", date = "2027-01-01")`, "its detour must make calls, and leave the same state"},
		{`t.call("list_plants")`, `db.delete("plants", "ivy")`, ":43:14: delete: only a tool can change the state"},
		{`found, name = cheapest`, `cheapest, name = cheapest`, "only the dicts or lists that earlier calls of this route returned"},
		{`"It costs %s." % money(plant["price"])`, `"It is cheap."`, `its answer "It is cheap." does not state`},
		{`t.pick("days", range(16, 40))`, "20", "{days} was never picked"},
		{`t.answer("Your %s`, `t.decline("Your %s`, "t.decline needs states"},
		{`name = cheapest["name"]`, `name = "oak"`, "template order_cheapest made no task in 200 dialogues; its last draw was dropped at "},
		{"% cheapest[\"name\"])\n\ntemplate(order_cheapest, \"sequential\"", `% t.call("order_plant", name = cheapest["name"], date = date, quantity = 2)["plant"])` +
			"\ntemplate(order_cheapest, \"mixed\"", "its outcome depends on the order"},
		{`then = "order_plant"`, `then = "order"`, `order: then: there is no tool "order"`},
		{`first = ["get_plant", "list_plants"]`, `first = 3`, "order: first: want a tool's name"},
		{`    t.judge(`, "    t.confirm(\"Fine?\")\n    t.judge(", "each t.confirm must be followed by a call that changes the state"},
		{`, states = add_days(date, days))`, ")", "there is nothing to check"},
	} {
		dir := starter(t, func(s string) string {
			if !strings.Contains(s, c.old) {
				t.Fatalf("the starter has no %s", c.old)
			}
			return strings.Replace(s, c.old, c.new, 1)
		})
		p, err := pack.Open(dir)
		if err == nil {
			err = errors.Join(p.Unused()...)
		}
		if err == nil || !strings.HasPrefix(err.Error(), filepath.Join(dir, "pack.star")) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s\n got %v\nwant %s", c.new, err, c.want)
		}
	}
}

func TestNobodyPointsAtADateAfterAnAnswerThatIsAnotherDate(t *testing.T) {
	p := testkit.Must(pack.Open(starter(t, func(s string) string { return strings.Replace(s, `muddles = "date",`, "", 1) })))
	pointers := 0
	for seed := range uint64(100) {
		tasks := generate(t, p, pack.Options{Seed: seed}).Tasks
		for i, task := range tasks[1:] {
			for _, f := range task.Facts {
				if f.Name != "date" || f.Mode != scenario.Implied || task.Intent == scenario.LongRange {
					continue
				}
				if pointers++; tasks[i].Template == "reminder" {
					t.Errorf("%q follows %q", task.Line, tasks[i].Line)
				}
			}
		}
	}
	if pointers == 0 {
		t.Error("no task pointed at a date")
	}
}

// Each way to point back must lead a reader to the value that the checks expect.
func TestAReferenceMeansWhatItSays(t *testing.T) {
	p := testkit.Must(pack.Open(starter(t, unchanged)))
	seen := map[string]int{}
	for seed := range uint64(400) {
		sc := generate(t, p, pack.Options{Seed: seed, Tasks: 2, TypeMix: map[string]float64{"parallel": 1, "single": 1}})
		first, second := sc.Tasks[0], sc.Tasks[1]
		if first.Template != "prices" {
			continue
		}
		named := []string{first.Facts[0].Value, first.Facts[1].Value}
		if strings.Index(first.Line, " "+named[0]+" ") > strings.Index(first.Line, " "+named[1]+" ") {
			t.Fatalf("%q does not list %v in that order", first.Line, named)
		}
		cheap, dear := named[0], named[1]
		if plants := sc.State.Value().Get("plants"); plants.At(cheap+".price").Float() > plants.At(dear+".price").Float() {
			cheap, dear = dear, cheap
		}
		meaning := map[string]string{
			"the first plant I just named": named[0], "the second plant I just named": named[1], "the last plant I just named": named[1],
			"the cheaper of those two plants": cheap, "the pricier of those two plants": dear,
		}
		for _, f := range second.Facts {
			if f.Mode != scenario.Implied {
				continue
			}
			seen[f.Phrase]++
			// Only a comparison rests on the agent's answer.
			if f.Value != meaning[f.Phrase] || !strings.Contains(second.Line, f.Phrase) || (f.ShownIn != nil) != strings.Contains(f.Phrase, "of those") {
				t.Errorf("after %q, %q stands for %+v", first.Line, second.Line, f)
			}
		}
	}
	if len(seen) != 5 {
		t.Errorf("got only %v", seen)
	}
}
