package noise_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

func tool(name, description string, params ...string) world.Tool {
	properties := jsonv.NewObject()
	for _, p := range params {
		properties = properties.With(p, jsonv.MustParse(`{"type":"string"}`))
	}
	return world.Tool{Name: name, Description: description, Parameters: jsonv.MustParse(`{"type":"object"}`).With("properties", properties)}
}

func shop() *world.Toolset {
	return world.NewToolset([]world.Tool{
		tool("get_order", "Reads an order.", "order_id"),
		tool("cancel_order", "Call get_order first, with the same order_id. Give `date` as the date of the request.", "order_id", "date", "reason"),
		tool("list_orders", "Sorted by 'date' or 'price'. Each has an order_id.", "customer", "date"),
		tool("calculate", "Use it to calculate a sum.", "expression"),
	})
}

func view(t testing.TB, ts *world.Toolset, o noise.Options) *noise.View {
	t.Helper()
	v, err := noise.New(ts, o)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// offered returns the function objects that the agent sees.
func offered(t testing.TB, v *noise.View) []jsonv.Value {
	t.Helper()
	list, err := jsonv.Parse(v.ToolsJSON())
	if err != nil {
		t.Fatalf("%v in %s", err, v.ToolsJSON())
	}
	var functions []jsonv.Value
	for _, item := range list.Items() {
		functions = append(functions, item.Get("function"))
	}
	return functions
}

func keys(object jsonv.Value) (names []string) {
	for _, m := range object.Members() {
		names = append(names, m.Key)
	}
	return names
}

func paramsOf(function jsonv.Value) []string { return keys(function.At("parameters.properties")) }

func differing(a, b []string) (n int) {
	for i := range a {
		if a[i] != b[i] {
			n++
		}
	}
	return n
}

func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

func TestEachLevelHitsWhatItsRowSays(t *testing.T) {
	ts := shop()
	fits := func(level, old, name string, maxLetters int) bool {
		reversed := []byte(old)
		slices.Reverse(reversed)
		if level == "slight" {
			return distance(old, name) <= max(1, len(old)/3)
		}
		return name == old || name == string(reversed) || regexp.MustCompile(fmt.Sprintf(`^[a-zA-Z]{1,%d}$`, maxLetters)).MatchString(name)
	}
	for seed := range uint64(50) {
		for _, level := range []string{"slight", "medium", "heavy"} {
			byTools := offered(t, view(t, ts, noise.Options{Level: level, Target: "tools", Seed: seed, KeepOrder: true}))
			byParams := offered(t, view(t, ts, noise.Options{Level: level, Target: "parameters", Seed: seed, KeepOrder: true}))
			renamed, reshaped := 0, 0
			for i, clean := range ts.List() {
				old, params, name := keys(clean.Parameters.Get("properties")), paramsOf(byParams[i]), byTools[i].Get("name").Str()
				if !slices.Equal(paramsOf(byTools[i]), old) || byParams[i].Get("name").Str() != clean.Name {
					t.Fatalf("%s, seed %d: the other target was hit", level, seed)
				}
				if name != clean.Name {
					renamed++
				}
				if !slices.Equal(old, params) {
					reshaped++
				}
				ok := ts.Get(name) != nil && (slices.Equal(old, params[:len(old)]) || (len(params) == len(old) && differing(old, params) == len(old)))
				if level != "heavy" {
					ok = fits(level, clean.Name, name, 10) && differing(old, params) == (len(old)+1)/2
					for j := range old {
						ok = ok && fits(level, old[j], params[j], 5)
					}
				}
				if !ok {
					t.Fatalf("%s, seed %d: %s became %s, and %v became %v", level, seed, clean.Name, name, old, params)
				}
			}
			if want := map[bool][2]int{false: {2, 4}, true: {4, 2}}[level == "heavy"]; want != [2]int{renamed, reshaped} {
				t.Fatalf("%s, seed %d: %d tools renamed and %d with other parameters, want %v", level, seed, renamed, reshaped, want)
			}
		}
	}
}

func TestAlwaysHitsTheGoldenNames(t *testing.T) {
	args := jsonv.MustParse(`{"reason":"x"}`)
	for seed := range uint64(50) {
		for _, level := range noise.Levels[1:4] {
			o := noise.Options{Level: level, Target: "tools", Seed: seed, Always: map[string][]string{"cancel_order": {"reason"}}}
			name, _ := view(t, shop(), o).Outbound("cancel_order", args)
			o.Target = "parameters"
			if _, noisy := view(t, shop(), o).Outbound("cancel_order", args); name == "cancel_order" || jsonv.Equal(noisy, args) {
				t.Fatalf("%s, seed %d: got %s and %s", level, seed, name, noisy)
			}
		}
	}
}

// Logs replay under the names that their seed gave, so these must never change.
func TestNamesAreFixedByTheSeed(t *testing.T) {
	var got []string
	for _, level := range noise.Levels {
		name, args := view(t, shop(), noise.Options{Level: level, Seed: 7}).Outbound("cancel_order", jsonv.MustParse(`{"order_id":1,"date":2,"reason":3}`))
		got = append(got, name+args.String())
	}
	want := []string{
		`cancel_order{"order_id":1,"date":2,"reason":3}`,
		`cancel_order{"order_id":1,"datre":2,"reasoi":3}`,
		`cancel_order{"di_redro":1,"Hpz":2,"reason":3}`,
		`cancel_order{"order_id":1,"date":2,"reason":3,"pzIO":"GKR"}`,
		`redro_lecnac{"order_id":1,"datre":2,"reasoi":3}`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %#q", got)
	}
}

func TestDescriptionsAndPolicyFollowTheNames(t *testing.T) {
	const policy = "Ask for the date and the reason. Pass order_id to no one. With cancel_order, set `date` and order_id. Use the calculate tool to calculate."
	for seed := range uint64(100) {
		v := view(t, shop(), noise.Options{Level: "union", Seed: seed, KeepOrder: true})
		f := offered(t, v)
		get, cancel, calculate := f[0].Get("name").Str(), f[1].Get("name").Str(), f[3].Get("name").Str()
		id, date := paramsOf(f[1])[0], paramsOf(f[1])[1]
		shared := "order id"
		if id == paramsOf(f[0])[0] {
			shared = id
		}
		for got, want := range map[string]string{
			f[1].Get("description").Str(): fmt.Sprintf("Call %s first, with the same %s. Give `%s` as the date of the request.", get, id, date),
			f[2].Get("description").Str(): "Sorted by 'date' or 'price'. Each has an order_id.",
			f[3].Get("description").Str(): "Use it to calculate a sum.",
			v.Text(policy):                fmt.Sprintf("Ask for the date and the reason. Pass %s to no one. With %s, set `%s` and %s. Use the %s tool to calculate.", shared, cancel, date, id, calculate),
			v.Error("cancel_order", "date must follow the date of order_id; see get_order"): fmt.Sprintf("%s must follow the date of %s; see %s", date, id, get),
		} {
			if got != want {
				t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, want)
			}
		}
	}
}

func TestACleanNameThatIsNotOfferedIsNoiseCorrected(t *testing.T) {
	always, args := map[string][]string{"get_order": {"order_id"}}, jsonv.MustParse(`{"order_id":"1","?order_id":2}`)
	v := view(t, shop(), noise.Options{Level: "slight", Target: "tools", Always: always})
	call, message := v.Inbound("get_order", args)
	if call.Problem != event.NoiseCorrected || call.Tool != "" || call.Args.Get("order_id").IsZero() || message != `There is no tool named "get_order".` {
		t.Errorf("got %+v, %q", call, message)
	}
	v = view(t, shop(), noise.Options{Level: "slight", Target: "parameters", Always: always})
	call, message = v.Inbound("get_order", args)
	if call.Problem != event.NoiseCorrected || call.Args.String() != `{"?order_id":"1","??order_id":2}` || message != `Invalid call to get_order: parameter "order_id" is unknown.` {
		t.Errorf("got %+v, %q", call, message)
	}
	if _, back := v.Outbound(call.Tool, call.Args); back.String() != args.String() {
		t.Errorf("Outbound gave %s", back)
	}
	if call, _ = v.Inbound("get_order", jsonv.Value{}); call.Problem != event.Malformed || call.Tool != "get_order" {
		t.Errorf("got %+v", call)
	}
}

func TestAnAddedParameterMustHaveTheValueThatItsDescriptionGives(t *testing.T) {
	v := view(t, world.NewToolset([]world.Tool{{Name: "ping"}}), noise.Options{Level: "heavy"})
	f := offered(t, v)[0]
	key := paramsOf(f)[0]
	value := strings.Split(f.At("parameters.properties").Get(key).Get("description").Str(), `"`)[1]
	if f.At("parameters.required.0").Str() != key {
		t.Errorf("it is not required: %s", f)
	}
	for args, want := range map[string]event.Problem{
		`{}`: event.BadName, `{"` + key + `":"0"}`: event.BadValue, `{"` + key + `":"` + value + `"}`: "",
	} {
		if call, _ := v.Inbound("ping", jsonv.MustParse(args)); call.Problem != want || call.Extra != want || call.Args.String() != "{}" {
			t.Errorf("%s: got %+v, want %q", args, call, want)
		}
	}
}

func TestDistractorsAreUnrelatedAndMixedIn(t *testing.T) {
	ts := world.NewToolset(append(shop().List(), tool("best_move", "Plays Chess."), tool("identify_lichen", "")))
	firsts := map[string]bool{}
	for seed := range uint64(20) {
		v := view(t, ts, noise.Options{Level: "medium", Seed: seed, Distractors: noise.MaxDistractors, KeepOrder: true})
		var own []string
		for i, f := range offered(t, v) {
			call, _ := v.Inbound(f.Get("name").Str(), jsonv.NewObject())
			result, isDistractor := v.Distractor(call.Tool)
			if _, err := jsonv.Parse(result); isDistractor && (err != nil || strings.Contains(call.Tool, "chess")) {
				t.Fatalf("%s is offered, with the result %q", call.Tool, result)
			}
			if !isDistractor {
				own = append(own, call.Tool)
			}
			if i == 0 {
				firsts[call.Tool] = true
			}
		}
		if want := "get_order cancel_order list_orders calculate best_move identify_lichen"; strings.Join(own, " ") != want || len(offered(t, v)) != 6+noise.MaxDistractors {
			t.Fatalf("seed %d: %d tools, of which these are the scenario's: %v", seed, len(offered(t, v)), own)
		}
	}
	if len(firsts) < 5 {
		t.Errorf("only %v ever come first", firsts)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, o := range []noise.Options{{Level: "loud"}, {Target: "values"}, {Distractors: -1}, {Distractors: noise.MaxDistractors + 1}} {
		if _, err := noise.New(shop(), o); err == nil {
			t.Errorf("%+v passed", o)
		}
	}
}

func BenchmarkNewAndToolsJSON(b *testing.B) {
	var list []world.Tool
	for i := range 16 {
		list = append(list, tool(fmt.Sprint("change_order_", i), strings.Repeat("Changes the order with this order_id, as the user asks. ", 6), "order_id", "item_ids", "reason", "date"))
	}
	ts := world.NewToolset(list)
	for _, level := range noise.Levels {
		b.Run(level, func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				view(b, ts, noise.Options{Level: level, Seed: seed}).ToolsJSON()
			}
		})
	}
	b.Run("view alone", func(b *testing.B) {
		b.ReportAllocs()
		for seed := uint64(0); b.Loop(); seed++ {
			view(b, ts, noise.Options{Level: "union", Seed: seed, KeepOrder: true})
		}
	})
}
