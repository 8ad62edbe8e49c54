package noise

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

// mark goes before a key that must match no parameter.
const mark = "?"

// Inbound puts a call into clean names. If the names alone make it an error, it
// sets Problem and returns the message for the agent. That message is the same
// for a clean name as for any other that is not offered.
func (v *View) Inbound(name string, args jsonv.Value) (call event.Call, message string) {
	call.Said = name
	f := v.offered(name)
	if source := v.plan.clean.byCleanName(name); f == nil && source != nil && v.byCleanName(name).name == source.name {
		f = v.byCleanName(name) // only mended for the API, so the source's spelling is as good
	}
	if f == nil {
		call.Problem = event.UnknownTool
		if v.byCleanName(name) != nil {
			call.Problem = event.NoiseCorrected
		}
		if args.Kind() == jsonv.Object {
			call.Args = args
			if meant := v.guess(name, args); meant != nil {
				call.Args, call.Extra, _ = meant.inbound(args)
			}
		}
		return call, fmt.Sprintf("There is no tool named %.80q.", name)
	}
	call.Tool = f.tool.Name
	if args.Kind() != jsonv.Object {
		call.Problem = event.Malformed
		return call, fmt.Sprintf("The arguments of %s must be a valid JSON object.", f.name)
	}
	var corrected string
	call.Args, call.Extra, corrected = f.inbound(args)
	switch {
	case corrected != "":
		call.Problem = event.NoiseCorrected
		message = f.explain(&world.Violation{Kind: world.UnknownParameter, Param: corrected, Detail: "is unknown"}, corrected)
	case call.Extra == event.BadName:
		call.Problem = call.Extra
		message = f.explain(&world.Violation{Param: f.added.name, Detail: "is required"}, f.added.name)
	case call.Extra == event.BadValue:
		call.Problem = call.Extra
		message = f.explain(&world.Violation{Param: f.added.name, Detail: "must have the value that its description gives"}, f.added.name)
	}
	return call, message
}

// guess returns the tool that a call to an unknown name most likely meant, or nil.
func (v *View) guess(name string, args jsonv.Value) *offer {
	for i := range v.offers {
		if f := &v.offers[i]; f.tool.Role == world.Finishes && name == string(world.Finishes) {
			return f
		}
	}
	if f := v.byCleanName(name); f != nil {
		return f
	}
	for i := range v.offers {
		if f := &v.offers[i]; len(args.Members()) > 0 && !slices.ContainsFunc(args.Members(), func(m jsonv.Member) bool {
			return !slices.Contains(f.params, m.Key) && !f.adds(m.Key)
		}) {
			return f
		}
	}
	return nil
}

func (f *offer) adds(key string) bool { return f.added != nil && f.added.name == key }

// inbound returns the clean arguments, what is wrong with the added parameter,
// and the first key that is a clean name but is not offered.
func (f *offer) inbound(args jsonv.Value) (_ jsonv.Value, extra event.Problem, corrected string) {
	if f.added != nil {
		extra = event.BadName
	}
	members := make([]jsonv.Member, 0, len(args.Members()))
	for _, m := range args.Members() {
		switch i := slices.Index(f.params, m.Key); {
		case i >= 0:
			m.Key = f.cleanParams[i]
		case f.adds(m.Key):
			if extra = ""; m.Value.Str() != f.added.value {
				extra = event.BadValue
			}
			continue
		case slices.Contains(f.cleanParams, m.Key):
			corrected, m.Key = cmp.Or(corrected, m.Key), mark+m.Key
		case strings.HasPrefix(m.Key, mark): // the agent's own, which Outbound must not take for ours
			m.Key = mark + m.Key
		}
		members = append(members, m)
	}
	return jsonv.NewObject(members...), extra, corrected
}

// Outbound puts a clean call into noisy names, with any added parameter filled
// in. It returns a call to an unknown tool as it is.
func (v *View) Outbound(tool string, args jsonv.Value) (name string, noisy jsonv.Value) {
	f := v.fittest(tool, args)
	if f == nil {
		return tool, args
	}
	if args.Kind() != jsonv.Object {
		return f.name, args
	}
	members := make([]jsonv.Member, 0, len(args.Members())+1)
	for _, m := range args.Members() {
		key := f.outbound(m.Key)
		// A stray key must not take the place of a real one.
		if !slices.Contains(f.cleanParams, m.Key) {
			if i := slices.Index(f.params, key); f.adds(key) || (i >= 0 && !args.Get(f.cleanParams[i]).IsZero()) {
				key = mark + m.Key
			}
		}
		members = append(members, jsonv.Member{Key: key, Value: m.Value})
	}
	if f.added != nil {
		members = append(members, jsonv.Member{Key: f.added.name, Value: jsonv.NewString(f.added.value)})
	}
	return f.name, jsonv.NewObject(members...)
}

// fittest returns, of the tools with this clean name, the first that declares the most of args.
func (v *View) fittest(tool string, args jsonv.Value) (best *offer) {
	most := -1
	for i := range v.offers {
		f := &v.offers[i]
		if f.tool.Name != tool {
			continue
		}
		n := 0
		for _, name := range f.cleanParams {
			if !args.Get(name).IsZero() {
				n++
			}
		}
		if n > most {
			best, most = f, n
		}
	}
	return best
}

func (f *offer) outbound(key string) string {
	if i := slices.Index(f.cleanParams, key); i >= 0 {
		return f.params[i]
	}
	return strings.TrimPrefix(key, mark)
}

// Explain returns the class of a violation and its message for the agent.
func (v *View) Explain(tool string, violation *world.Violation) (event.Problem, string) {
	problem := event.BadName
	switch violation.Kind {
	case world.WrongType:
		problem = event.BadType
	case world.WrongValue:
		problem = event.BadValue
	}
	f := v.fittest(tool, jsonv.NewObject(jsonv.Member{Key: violation.Param, Value: jsonv.NewNull()}))
	if f == nil {
		return problem, "Invalid call: " + violation.String() + "."
	}
	return problem, f.explain(violation, f.outbound(violation.Param))
}

func (f *offer) explain(violation *world.Violation, param string) string {
	return fmt.Sprintf("Invalid call to %s: %s.", f.name, violation.Describe(param))
}

// ParamSchema returns a parameter's JSON Schema, or an absent value. Both names are noisy.
func (v *View) ParamSchema(name, param string) jsonv.Value {
	f := v.offered(name)
	if f == nil {
		return jsonv.Value{}
	}
	if i := slices.Index(f.params, param); i >= 0 {
		schema := f.tool.Parameters.Get("properties").Get(f.cleanParams[i])
		if path, local := strings.CutPrefix(schema.Get("$ref").Str(), "#/"); local && schema.Get("type").IsZero() {
			// Only as an alternative: version 1 logs were read without it.
			target := f.tool.Parameters.At(strings.ReplaceAll(path, "/", "."))
			return schema.With("anyOf", jsonv.NewArray(target))
		}
		return schema
	}
	if f.adds(param) {
		return jsonv.MustParse(`{"type": "string"}`)
	}
	return jsonv.Value{}
}
