package offline

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/env/probe"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/scenario/importers/retail"
	"github.com/wildgym/wildgym/scenario/native"
	"github.com/wildgym/wildgym/scenario/pack"
	"github.com/wildgym/wildgym/usersim"
)

// An error makes rewards wrong or an episode unplayable. A warning is a quirk
// that wildgym copes with, as published benchmarks have.
type severity string

const (
	fault   severity = "error"
	warning severity = "warning"
)

type validator struct {
	ctx    context.Context
	engine *env.Engine
	out    io.Writer

	errorsOnly bool
	errors     []string

	policies []probe.Policy
	prober   *probe.Prober // of the source in hand
	probed   int           // its dialogues that were probed

	sc     *scenario.Scenario // the one in hand
	inPack bool
	// seen holds what needs saying only once: tool lists, and the findings of a pack's templates.
	seen             map[any]bool
	counts           map[severity]int
	scenarios, tasks int
}

// Validate checks the sources, trying a pack on this many seeds of each split.
// It writes each finding and a summary to out, and fails if any is an error.
// The policies are played beside the probes' habits.
func Validate(ctx context.Context, sources []string, seeds int, out io.Writer, policies ...probe.Policy) error {
	if seeds < 1 {
		return fmt.Errorf("the number of seeds must be at least 1, not %d", seeds)
	}
	users, err := usersim.New(usersim.Config{})
	if err != nil {
		return err
	}
	v := &validator{ctx: ctx, engine: &env.Engine{Users: users}, out: out, policies: policies, seen: map[any]bool{}, counts: map[severity]int{}}
	for _, source := range sources {
		v.source(source, seeds)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	fmt.Fprintf(out, "checked %s with %s: %s, %s\n", count(v.scenarios, "scenario"), count(v.tasks, "task"),
		count(v.counts[fault], "error"), count(v.counts[warning], "warning"))
	if v.counts[fault] > 0 {
		return fmt.Errorf("%s: %s", strings.Join(sources, ", "), count(v.counts[fault], "error"))
	}
	return nil
}

// Errors returns the findings that Validate calls errors. It saves the time that warnings take.
func Errors(ctx context.Context, source string, seeds int) ([]string, error) {
	users, err := usersim.New(usersim.Config{})
	if err != nil {
		return nil, err
	}
	v := &validator{ctx: ctx, engine: &env.Engine{Users: users}, out: io.Discard, errorsOnly: true, seen: map[any]bool{}, counts: map[severity]int{}}
	v.source(source, seeds)
	return v.errors, ctx.Err()
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (v *validator) print(s severity, finding string) {
	if v.ctx.Err() == nil {
		v.counts[s]++
		if s == fault {
			v.errors = append(v.errors, finding)
		}
		fmt.Fprintf(v.out, "%s: %s\n", s, finding)
	}
}

// first reports whether this is the first time that it is given key.
func (v *validator) first(key any) bool {
	seen := v.seen[key]
	v.seen[key] = true
	return !seen
}

func (v *validator) report(s severity, place, format string, args ...any) {
	v.print(s, fmt.Sprintf("%s: %s: %s: %s", v.sc.Origin, v.sc.ID, place, fmt.Sprintf(format, args...)))
}

// reportTask reports on a task. A template's fault shows in many seeds, so the first stands for all.
func (v *validator) reportTask(s severity, task int, place, format string, args ...any) {
	place = fmt.Sprintf("tasks[%d]%s", task, place)
	if template := v.sc.Tasks[task].Template; v.inPack {
		type finding struct {
			tools            *world.Toolset
			template, format string
		}
		if !v.first(finding{v.sc.Tools, template, format}) {
			return
		}
		place += " (template " + template + ")"
	}
	v.report(s, place, format, args...)
}

func (v *validator) source(source string, seeds int) {
	c, err := catalog.Load(source)
	if err != nil {
		for _, cause := range causes(err) {
			v.print(fault, cause.Error())
		}
		return
	}
	for _, skipped := range c.Skipped() {
		v.print(warning, skipped.Path+": skipped, since it is "+skipped.Reason)
	}
	v.prober, v.probed = &probe.Prober{Engine: v.engine, Policies: v.policies, SkipTrivial: true}, 0
	defer v.reportHabits(source)
	for _, entry := range c.Entries() {
		if v.inPack = entry.Pack != nil; v.inPack {
			v.pack(entry.Pack, seeds)
		} else if v.ctx.Err() == nil {
			v.scenario(entry.Scenario)
		}
	}
}

// causes takes joined errors apart.
func causes(err error) (all []error) {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []error{err}
	}
	for _, inner := range joined.Unwrap() {
		all = append(all, causes(inner)...)
	}
	return all
}

func (v *validator) pack(p scenario.Generator, seeds int) {
	const maxFailures = 5 // further seeds would most likely repeat them
	failures := 0
	for _, split := range p.Splits() {
		for seed := 0; seed < seeds && failures < maxFailures && v.ctx.Err() == nil; seed++ {
			sc, err := p.Generate(pack.Options{Seed: uint64(seed), Split: split})
			if err != nil {
				if v.first(placeOf(err)) {
					v.print(fault, err.Error())
				}
				failures++
			} else if !v.scenario(sc) {
				failures++
			}
		}
	}
	templates, tellsUnused := p.(interface{ Unused() []error })
	if tellsUnused && !v.errorsOnly && failures == 0 && v.ctx.Err() == nil {
		for _, err := range templates.Unused() {
			v.print(warning, err.Error())
		}
	}
}

var scriptPlace = regexp.MustCompile(`^.*?:\d+:\d+`)

// placeOf returns the file, line and column of a script's fault. The rest of
// the message holds a seed's values, and would make one fault look like many.
func placeOf(err error) string {
	message, _, _ := strings.Cut(err.Error(), " (in ")
	return cmp.Or(scriptPlace.FindString(message), message)
}

// scenario checks one scenario, and reports whether it was sound enough to play.
func (v *validator) scenario(sc *scenario.Scenario) bool {
	v.sc, v.scenarios, v.tasks = sc, v.scenarios+1, v.tasks+len(sc.Tasks)
	if v.first(sc.Tools) {
		v.tools(sc.Tools)
	}
	faults := native.Check(sc)
	for _, err := range faults {
		v.print(fault, fmt.Sprintf("%s: %s: %v", sc.Origin, sc.ID, err))
	}
	if len(faults) > 0 {
		return false
	}
	if slices.Contains(sc.Splits, retail.DisputedSplit) {
		v.report(warning, "tasks[0]", "its published label is disputed, so right work may fail")
	}
	passed := true
	for i := range sc.Tasks {
		v.goldenCalls(i)
		passed = v.oracleAlone(i) && passed
		v.idle(i)
	}
	if passed {
		v.oracleThroughout()
		v.probeHabits()
	}
	return true
}

func (v *validator) tools(ts *world.Toolset) {
	for i, t := range ts.List() {
		place := "tool " + t.Name
		if description := strings.TrimSpace(t.Description); description == "" {
			v.report(warning, place, "has no description, so noise would leave it unidentifiable")
		} else if twin := slices.IndexFunc(ts.List()[:i], func(o world.Tool) bool { return o.Description == t.Description }); twin >= 0 {
			v.report(warning, place, "has the same description as %s, so noise may leave them indistinguishable", ts.List()[twin].Name)
		}
		var bare []string
		properties := t.Parameters.Get("properties")
		for _, m := range properties.Members() {
			if strings.TrimSpace(m.Value.Get("description").Str()) == "" {
				bare = append(bare, m.Key)
			}
		}
		if len(bare) > 0 && len(properties.Members()) > 1 {
			v.report(warning, place, "has no description of %s, which noise may leave unidentifiable", strings.Join(bare, ", "))
		}
		for _, name := range t.Parameters.Get("required").Items() {
			if properties.Get(name.Str()).IsZero() {
				v.report(warning, place, "requires %s, which it does not define", name)
			}
		}
		if err := ts.SchemaFault(i); err != nil {
			v.report(warning, place, "its schema does not compile, so only basic keywords are enforced: %s", strings.Join(strings.Fields(err.Error()), " "))
		}
	}
}

func (v *validator) goldenCalls(task int) {
	for g, graph := range v.sc.Tasks[task].Golden {
		for i, n := range graph {
			if n.Kind != scenario.Call {
				continue
			}
			place := fmt.Sprintf(".golden[%d][%d]", g, i)
			if violation := v.sc.Tools.Check(n.Tool, jsonv.NewObject(n.Args.Members()...)); violation != nil {
				// A recorded tool answers its golden call whatever the schema says; a stateful one does not.
				s := warning
				if v.sc.Runner != nil && !n.Fails {
					s = fault
				}
				v.reportTask(s, task, place, "the golden call to %s breaks its schema: %s", n.Tool, violation)
			} else if n.Fails && g == 0 && !v.inPack { // a template that expects a refusal means it
				v.reportTask(warning, task, place, "the golden call to %s fails: %s", n.Tool, n.Result.Text())
			}
		}
	}
}
