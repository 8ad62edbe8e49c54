// Package api infers a domain from the description of an API, and writes it as a
// commented file. It is the server's own, not a public API.
//
// Each operation gets an intent (intent.go). Those on the same records make an entity
// (entity.go, fields.go), and then tools (tool.go, search.go, effects.go); the rest become
// look-ups (lookup.go). values.go guesses how values are drawn, and model.go lets a model
// add what the description does not say.
package api

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// The number of operations that an import takes by default, and at most.
const (
	DefaultMaxTools = 150
	maxTools        = 1000
)

// Options choose the domain's name and a part of the API. An operation must pass each list that is given.
type Options struct {
	Name string
	Tags []string
	// Paths are prefixes.
	Paths []string
	// Only and Skip are patterns for tools' names, with * and ?.
	Only, Skip []string
	MaxTools   int
}

// Draft is a domain, with all that the import has to say about it.
type Draft struct {
	api        *spec.API
	domain     jsonv.Value
	operations map[string]*spec.Operation // by tool
	notes      map[string][]string        // by place in the domain; "" is the whole
	leftOut    []omission
}

type omission struct {
	*spec.Operation
	why string
}

func (d *Draft) leaveOut(op *spec.Operation, why string) {
	d.leftOut = append(d.leftOut, omission{op, why})
}

var notInDomainName = regexp.MustCompile(`[^a-z0-9]+`)

// Import infers a domain that loads. It uses no model.
func Import(api *spec.API, o Options) (*Draft, error) {
	if o.MaxTools = cmp.Or(o.MaxTools, DefaultMaxTools); o.MaxTools < 1 || o.MaxTools > maxTools {
		return nil, fmt.Errorf("the number of tools is from 1 to %d, not %d", maxTools, o.MaxTools)
	}
	name := cmp.Or(strings.Trim(notInDomainName.ReplaceAllString(strings.ToLower(o.Name), "-"), "-"), "api")
	d := &Draft{
		api: api, domain: object("version", domain.Version, "domain", name),
		operations: map[string]*spec.Operation{}, notes: map[string][]string{"": slices.Clone(api.Notes)},
	}
	if err := o.check(api); err != nil {
		return nil, err
	}
	var intents []*intent
	for _, op := range api.Operations {
		if o.chooses(op) {
			intents = append(intents, intentOf(op))
		} else {
			d.leaveOut(op, "the flags did not choose it")
		}
	}
	if intents == nil {
		return nil, errors.New("no operation passes all of the flags")
	}
	d.infer(d.richest(intents, o.MaxTools))
	return d, d.mend()
}

func hasTag(op *spec.Operation, tag string) bool {
	return slices.ContainsFunc(op.Tags, func(own string) bool { return strings.EqualFold(own, tag) })
}

func hasPrefix(op *spec.Operation, prefix string) bool {
	return strings.HasPrefix(op.Path, "/"+strings.TrimPrefix(prefix, "/"))
}

func hasName(op *spec.Operation, pattern string) bool {
	matches, _ := path.Match(pattern, op.Name)
	return matches
}

func (o Options) chooses(op *spec.Operation) bool {
	passes := func(list []string, test func(*spec.Operation, string) bool) bool {
		return slices.ContainsFunc(list, func(item string) bool { return test(op, item) })
	}
	return (o.Tags == nil || passes(o.Tags, hasTag)) && (o.Paths == nil || passes(o.Paths, hasPrefix)) &&
		(o.Only == nil || passes(o.Only, hasName)) && !passes(o.Skip, hasName)
}

// check refuses a choice that matches nothing, which is most likely a slip.
func (o Options) check(api *spec.API) error {
	for _, choice := range []struct {
		what string
		list []string
		test func(*spec.Operation, string) bool
		own  func(*spec.Operation) []string
	}{
		{"tag", o.Tags, hasTag, func(op *spec.Operation) []string { return op.Tags }},
		{"path", o.Paths, hasPrefix, func(op *spec.Operation) []string { return strings.Fields(op.Path) }},
		{"name", slices.Concat(o.Only, o.Skip), hasName, func(op *spec.Operation) []string { return []string{op.Name} }},
	} {
		for _, item := range choice.list {
			if slices.ContainsFunc(api.Operations, func(op *spec.Operation) bool { return choice.test(op, item) }) {
				continue
			}
			var known []string
			for _, op := range api.Operations {
				known = append(known, choice.own(op)...)
			}
			slices.Sort(known)
			return fmt.Errorf("no operation has the %s %q; the API has %s", choice.what, item, cmp.Or(oneLine(some(slices.Compact(known))), "none"))
		}
	}
	return nil
}

// richest keeps at most this many operations: those on the records that have the most kinds of operation, and the shortest paths.
func (d *Draft) richest(intents []*intent, most int) []*intent {
	group := func(in *intent) string { return in.noun + " " + in.collection }
	kinds, first := map[string][]domain.Op{}, map[string]int{}
	for i, in := range intents {
		if !slices.Contains(kinds[group(in)], in.op) && in.op != "" && !in.Deprecated {
			kinds[group(in)] = append(kinds[group(in)], in.op)
		}
		first[group(in)] = cmp.Or(first[group(in)], i+1)
	}
	merit := func(in *intent) int { return min(len(kinds[group(in)]), 4) - strings.Count(in.collection, "{}") }
	ranked := slices.SortedStableFunc(slices.Values(intents), func(a, b *intent) int {
		return cmp.Or(cmp.Compare(merit(b), merit(a)), cmp.Compare(first[group(a)], first[group(b)]))
	})
	ranked = slices.DeleteFunc(ranked, func(in *intent) bool { return in.op == "" })
	over := map[*intent]bool{}
	for _, in := range ranked[min(most, len(ranked)):] {
		over[in] = true
	}
	return slices.DeleteFunc(intents, func(in *intent) bool {
		if over[in] {
			d.leaveOut(in.Operation, fmt.Sprintf("it is past the limit of %d tools; choose a part of the API, or raise the limit", most))
		}
		return over[in]
	})
}

// Domain loads the draft. Its messages call it path.
func (d *Draft) Domain(path string) (*domain.Domain, error) {
	return domain.Import(source.Doc{Value: d.domain, Path: path})
}

// mend leaves out each tool that the loader refuses, and then the entities that nothing uses.
func (d *Draft) mend() error {
	for len(d.domain.Get("tools").Members()) > 0 {
		_, err := d.Domain("the draft")
		if err == nil {
			d.prune()
			return nil
		}
		before := len(d.leftOut)
		for _, fault := range faultsOf(err) {
			for _, m := range d.domain.Get("tools").Members() {
				if source.Within(fault.Place, source.Key("tools", m.Key)) {
					d.drop(m.Key, "a domain cannot say it ("+strings.TrimPrefix(fault.Error(), "tools."+m.Key+".")+")")
				}
			}
		}
		if len(d.leftOut) == before {
			return fmt.Errorf("the inferred domain does not load; try another part of the API: %w", err)
		}
	}
	// The notes say which files could not be read.
	var notes []string
	for _, note := range d.api.Notes[:min(len(d.api.Notes), 5)] {
		notes = append(notes, oneLine(note))
	}
	return fmt.Errorf("no operation could be imported\n%s", strings.Join(slices.Concat(d.omissions(), notes), "\n"))
}

func faultsOf(err error) []source.Fault {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var faults []source.Fault
		for _, inner := range joined.Unwrap() {
			faults = append(faults, faultsOf(inner)...)
		}
		return faults
	}
	if fault, ok := errors.AsType[source.Fault](err); ok {
		return []source.Fault{fault}
	}
	return nil
}

func (d *Draft) drop(tool, why string) {
	d.leaveOut(d.operations[tool], why)
	d.domain = d.domain.With("tools", d.domain.Get("tools").With(tool, jsonv.Value{}))
}

// prune removes the entities that no tool works on and nothing refers to. The domain must load.
func (d *Draft) prune() {
	loaded, _ := d.Domain("")
	used := map[*domain.Entity]bool{nil: true}
	var use func(e *domain.Entity)
	use = func(e *domain.Entity) {
		if !used[e] {
			used[e] = true
			for _, f := range e.Fields {
				use(f.To)
			}
		}
	}
	for _, t := range loaded.Tools {
		use(t.Of)
		for _, p := range t.Params {
			use(p.To)
		}
	}
	entities := slices.DeleteFunc(slices.Clone(d.domain.Get("entities").Members()), func(m jsonv.Member) bool { return !used[loaded.Entity(m.Key)] })
	d.domain = d.domain.With("entities", value(jsonv.NewObject(entities...)))
}
