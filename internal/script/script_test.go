package script_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/script"
	"github.com/wildgym/wildgym/internal/world"
)

const clock = "2026-03-14 09:30:00 Saturday"

func newState(t testing.TB, text string) *world.State {
	t.Helper()
	base, err := world.NewBase(jsonv.MustParse(text))
	if err != nil {
		t.Fatal(err)
	}
	return world.NewState(base)
}

func pets(t testing.TB) *world.State {
	return newState(t, `{"pets": {
		"a": {"kind": "Cat", "kg": 4.50, "tags": ["old"], "home": {"city": "Oslo"}},
		"b": {"kind": "dog", "kg": 9, "tags": ["old", "big"]},
		"c": {"kind": "cat", "kg": 3}}}`)
}

// program has one tool, f, with this body.
func program(t testing.TB, body string) *script.Program {
	t.Helper()
	p, err := script.LoadSources(map[string]string{"tools.star": `def f(db, n = 1, day = None, at = None):
    ` + strings.ReplaceAll(body, "\n", "\n    ") + `
tool(f, "F.", n = param.integer("N."), day = param.date(), at = param.array(items = param.time()))`}, "tools.star")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestToolsGiveResultsOrRefusals(t *testing.T) {
	for _, c := range []struct{ body, args, want string }{
		{`return db.get("pets", "a")["kg"], db.get("pets", "z")`, `{}`, `[4.5,null]`},
		{`return db.find("pets", **{"home.city": "oslo"})`, `{}`, `[{"kind":"Cat","kg":4.50,"tags":["old"],"home":{"city":"Oslo"}}]`},
		{`return [p["kg"] for p in db.find("pets", kind = "CAT", kg = None)]`, `{}`, `[4.5,3]`},
		{`return [p["kg"] for p in db.find("pets", tags = "old", kg = 9.0)]`, `{}`, `[9]`},
		{`db.put("pets", "d", {"kind": "cat", "kg": 1}); db.update("pets", "b", kind = "cat"); db.delete("pets", "a")
return [p["kg"] for p in db.find("pets", kind = "cat")], len(db.all("pets"))`, `{}`, `[[9,3,1],3]`},
		{`p = copy(db.get("pets", "b")); p["tags"].pop(); return p["tags"]`, `{}`, `["old"]`},
		{`return "%s, %s, %s" % (db.today, db.now, weekday(db.today))`, `{}`, `2026-03-14, 2026-03-14 09:30, Saturday`},
		{`return round(2.675, 2), round(0.5), round(1.5), round(7, 2), round(2.0, 2), sum([1, 2.5])`, `{}`, `[2.67,0,2,7,2.0,3.5]`},
		{`return add_days(day, n), days_between(day, db.today)`, `{"day":"2026-02-27","n":3.0}`, `["2026-03-02",15]`},
		{`return at, add_minutes(at[0], 45), minutes_between(*at)`, `{"at":["9:30","11:00:00"]}`, `[["09:30","11:00"],"10:15",90]`},
		{`return n`, `{"n":null}`, `1`},
		{`return n`, `{"n":1e999}`, `refused: The number 1e999 is out of range.`},
		{`return add_days(db.today, n)`, `{"n":999999999999999}`, `refused: That date is out of range.`},
		{`return day`, `{"day":"2026-02-30"}`, `refused: "2026-02-30" is not a valid date. Use YYYY-MM-DD.`},
		{`return db.get("pets", "z") or refuse("No such pet.")`, `{}`, `refused: No such pet.`},
	} {
		got, err := program(t, c.body).Run("f", jsonv.MustParse(c.args), pets(t), clock)
		if refusal, ok := errors.AsType[*world.Refusal](err); ok {
			got, err = "refused: "+refusal.Message, nil
		}
		if got != c.want || err != nil {
			t.Errorf("%s with %s\n got %s, %v\nwant %s", c.body, c.args, got, err, c.want)
		}
	}
}

func TestACallThatFailsChangesNothing(t *testing.T) {
	script.SetTimeLimit(t, time.Hour) // under the race detector, the step limit takes long to reach
	for body, want := range map[string]string{
		`refuse("No.")`:                    "No.",
		`return 1 // 0`:                    "tools.star:3:14: floored division by zero",
		`db.get("pets", "b")["kg"] = 1`:    "tools.star:3:24: cannot insert into frozen hash table",
		`db.get("pets")`:                   "tools.star:3:11: get: got 1 arguments, want 2",
		`x = []; x.append(x); return x`:    "tools.star:1:1: the result of f: a value holds itself",
		`return f(db)`:                     "stack overflow",
		"for i in range(1 << 40): n += 1":  "step limit",
		"return sum(range(1000000000000))": "step limit",
		"return len(list(range(1 << 29)))": "step limit",
		"return max(range(1 << 40))":       "step limit",
	} {
		state := pets(t)
		_, err := program(t, "db.delete('pets', 'a')\n"+body).Run("f", jsonv.NewObject(), state, clock)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, world.ErrRunaway) != (want == "step limit") {
			t.Errorf("%s: got %v, want %s", body, err, want)
		}
		if state.Mark() != 0 || state.Get("pets", "a") == nil {
			t.Errorf("%s changed the state", body)
		}
	}
}

func TestNewIDsDoNotDependOnOrder(t *testing.T) {
	p := program(t, `id = db.new_id("pets", "P", n); db.put("pets", id, {}); return id`)
	ids := func(order ...int) map[int]string {
		state, made := pets(t), map[int]string{}
		for _, n := range order {
			made[n], _ = p.Run("f", jsonv.MustParse(fmt.Sprintf(`{"n":%d}`, n)), state, clock)
		}
		return made
	}
	if a, b := ids(1, 2), ids(3, 2, 1); a[1] != b[1] || a[2] != b[2] || a[1] == a[2] {
		t.Errorf("got %v and %v", a, b)
	}
	if ids(1)[1] == ids(1, 1)[1] {
		t.Error("a second record with the same key overwrote the first")
	}
}

func TestTheSignatureSaysWhatIsRequired(t *testing.T) {
	p, err := script.LoadSources(map[string]string{"kinds.json": `["cat"]`, "unused.star": "", "tools.star": `
load("kinds.json", KINDS = "data")
def f(db, description, page = 1): pass
tool(f, "F.", page = param.integer(minimum = 1), description = param.string("D.", enum = KINDS))`}, "tools.star")
	if err != nil {
		t.Fatal(err)
	}
	want := `{"type":"object","properties":{"description":{"type":"string","description":"D.","enum":["cat"]},` +
		`"page":{"type":"integer","minimum":1,"default":1}},"required":["description"]}`
	if got := p.Tools()[0].Parameters.String(); got != want || len(p.Sources()) != 2 {
		t.Errorf("got %s from %d files", got, len(p.Sources()))
	}
}

func TestLoadErrorsNameTheFileAndLine(t *testing.T) {
	for source, want := range map[string]string{
		"\ndef f(:":                               "tools.star:2:8: got ':'",
		"x = y":                                   "tools.star:1:5: undefined: y",
		"":                                        "tools.star: no tool is declared",
		`load("../x.star", "x")`:                  `tools.star:1:1: cannot load ../x.star: "../x.star" is not the name of a file in the same folder`,
		`load("tools.star", "x")`:                 "in a cycle",
		`load("none.star", "x")`:                  "none.star: file does not exist",
		`load("bad.star", "x")`:                   "tools.star:1:1: cannot load bad.star: bad.star:2:7: floored division by zero",
		`load("bad.json", "data")`:                "bad.json:2: expected a value",
		"def f(db, a): pass\ntool(f, '')":         "tools.star:2:5: tool f: parameter a needs a schema",
		"def f(db): pass\ntool(f, '', a={})":      "has no parameter a",
		"def f(db): pass\ntool(f,'');tool(f, '')": "declared twice",
	} {
		_, err := script.LoadSources(map[string]string{"tools.star": source, "bad.star": "\nx = 1 // 0", "bad.json": "[\n,"}, "tools.star")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func BenchmarkLookUp(b *testing.B) {
	p := program(b, `return db.get("pets", "7"), db.find("pets", n = 7)`)
	for _, size := range []int{100, 100_000} {
		records := make([]string, size)
		for i := range records {
			records[i] = fmt.Sprintf(`"%d":{"n":%d}`, i, i)
		}
		state := newState(b, `{"pets":{`+strings.Join(records, ",")+`}}`)
		state.Find("pets", world.Filter{Field: "n"}) // builds the index
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if _, err := p.Run("f", jsonv.NewObject(), state, clock); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAScriptStopsWhenItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	state := pets(t)
	_, err := program(t, "db.delete('pets', 'a')\nwhile True: pass").RunContext(ctx, "f", jsonv.NewObject(), state, clock)
	if !errors.Is(err, context.Canceled) || state.Mark() != 0 {
		t.Errorf("got %v, with %d changes", err, state.Mark())
	}
}

func TestTheTimeLimitCountsWorkAndNotWaiting(t *testing.T) {
	script.SetTimeLimit(t, 100*time.Millisecond)
	slow := program(t, "text = 'a' * (1 << 20)\nwhile True: text.upper()")
	if _, err := slow.Run("f", jsonv.NewObject(), pets(t), clock); !errors.Is(err, world.ErrRunaway) || !strings.Contains(err.Error(), "time limit") {
		t.Errorf("a script of slow steps: got %v", err)
	}

	// To a script, waiting is as being put aside on a busy machine.
	wait := starlark.NewBuiltin("wait", func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
		time.Sleep(50 * time.Millisecond)
		return starlark.None, nil
	})
	files := fstest.MapFS{"a.star": {Data: []byte("for i in range(5):\n    [n for n in range(300)]\n    wait()")}}
	if _, err := script.NewLoader(files, "", starlark.StringDict{"wait": wait}).Exec("a.star"); err != nil {
		t.Errorf("a script that waits: %v", err)
	}
}
