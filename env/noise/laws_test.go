package noise_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/internal/world"
)

var (
	validName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	// shownNames finds the tool and the parameter in an error.
	shownNames = regexp.MustCompile(`^Invalid call to (\S+): parameter "([^"]*)"`)
)

// checkLaws tests what must hold of any tools under any options.
func checkLaws(t *testing.T, ts *world.Toolset, o noise.Options) {
	t.Helper()
	v := view(t, ts, o)
	fail := func(format string, args ...any) {
		t.Helper()
		t.Fatalf("%+v: "+format, append([]any{o}, args...)...)
	}
	functions := map[string]jsonv.Value{}
	for _, f := range offered(t, v) {
		name := f.Get("name").Str()
		if !validName.MatchString(name) || !functions[name].IsZero() {
			fail("the name %q is invalid or repeated", name)
		}
		functions[name] = f
	}
	if o.Level != "clean" && v.ToolsJSON() == view(t, ts, noise.Options{}).ToolsJSON() {
		fail("nothing changed")
	}
	for _, clean := range ts.List() {
		args := clean.Parameters.Get("properties") // any values will do, if they differ
		if args.IsZero() {
			args = jsonv.NewObject()
		}
		name, noisy := v.Outbound(clean.Name, args)
		params := paramsOf(functions[name])
		if !slices.Equal(slices.Sorted(slices.Values(params)), slices.Sorted(slices.Values(keys(noisy)))) {
			fail("%s offers %v, but Outbound gives %v", name, params, keys(noisy))
		}
		for _, p := range params {
			if !validName.MatchString(p) && args.Get(p).IsZero() {
				fail("the new name %q is invalid", p)
			}
		}
		if call, message := v.Inbound(name, noisy); call.Tool != clean.Name || call.Args.String() != args.String() || message != "" {
			fail("%s%s came back as %+v, %q", clean.Name, args, call, message)
		}
		// Leave out each parameter in turn, spoil it, and write it under its clean name.
		for i, p := range keys(noisy) {
			without := noisy.With(p, jsonv.Value{})
			wrong := []jsonv.Value{without, noisy.With(p, jsonv.NewNull())}
			if i < len(keys(args)) {
				wrong = append(wrong, without.With(keys(args)[i], jsonv.NewNull()))
			}
			for _, said := range wrong {
				call, message := v.Inbound(name, said)
				if violation := ts.Check(call.Tool, call.Args); message == "" && violation != nil {
					_, message = v.Explain(call.Tool, violation)
				}
				shown := shownNames.FindStringSubmatch(strings.ReplaceAll(message, `\\`, `\`))
				if message != "" && (shown == nil || functions[shown[1]].IsZero() ||
					(!slices.Contains(paramsOf(functions[shown[1]]), shown[2]) && said.Get(shown[2]).IsZero())) {
					fail("%s%s gets the error %q", name, keys(said), message)
				}
			}
		}
		if _, message := v.Inbound(clean.Name+"x", noisy); functions[clean.Name+"x"].IsZero() && message != `There is no tool named "`+clean.Name+`x".` {
			fail("an unknown tool gets the error %q", message)
		}
	}
}

func TestLawsHoldForAwkwardTools(t *testing.T) {
	var letters []world.Tool
	for _, c := range strings.Split("abcdefghijklmnopqrstuvwxyz", "") {
		letters = append(letters, tool(c, "", strings.Split("abcdefghijklmnopqrstuvwxyz"[:c[0]-'a'], "")...))
	}
	for name, list := range map[string][]world.Tool{
		"no parameters": {{Name: "ping"}},
		"palindromes":   {tool("level", "", "noon"), tool("ab", "", "xy", "yx"), tool("ba", "")},
		"one letter":    letters,
		"repeated":      {tool("f", "One.", "a"), tool("f", "Two.", "b", "c"), tool("f", "One.", "a"), tool("f_2", "Three.")},
		"refused names": {tool("a.b c", "Not `a.b c`.", "code:", "x\\y"), tool("a_b_c", ""), tool("天气", "", "城市"), tool("", "")},
		"longest name":  {tool(strings.Repeat("n", 64), "", strings.Repeat("p", 64)), tool(strings.Repeat("n", 65), "")},
	} {
		t.Run(name, func(t *testing.T) {
			ts := world.NewToolset(list)
			for seed := range uint64(min(50, 100/len(list))) {
				for _, level := range noise.Levels {
					checkLaws(t, ts, noise.Options{Level: level, Seed: seed, Distractors: int(seed % 3)})
				}
			}
		})
	}
}

func TestLawsHoldForWildToolBenchsTools(t *testing.T) {
	dir := os.Getenv("WILDGYM_PUBLIC_DATA")
	if dir == "" {
		t.Skip("WILDGYM_PUBLIC_DATA is not set")
	}
	count := 0
	for record, err := range textfile.Records(filepath.Join(dir, "wildtoolbench", "tools_en.jsonl")) {
		if err != nil {
			t.Fatal(err)
		}
		var list []world.Tool
		for _, item := range jsonv.MustParse(record.Text).Items() {
			f := item.Get("function")
			list = append(list, world.Tool{Name: f.Get("name").Str(), Description: f.Get("description").Str(), Parameters: f.Get("parameters")})
		}
		ts := world.NewToolset(list)
		for i := range list {
			if err := ts.SchemaFault(i); err != nil {
				t.Errorf("line %d: %v", record.Line, err)
			}
		}
		count += len(list)
		checkLaws(t, ts, noise.Options{Level: "clean"})
		for i := range *seeds * 4 {
			checkLaws(t, ts, noise.Options{Level: noise.Levels[1+i%4], Seed: uint64(record.Line*1000 + i)})
		}
	}
	if count != 1248 {
		t.Errorf("read %d tools", count)
	}
}

var seeds = flag.Int("seeds", 3, "how many seeds to try on each public tool list at each level")
