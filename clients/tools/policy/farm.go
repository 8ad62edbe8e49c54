package policy

import (
	"context"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

const (
	maxCalls   = 128 // in a step; more would be a truncation
	maxQuoted  = 400
	refusal    = "Sorry, I cannot do that: it is not possible."
	everything = "Which one do you mean, and what date, day, time, place, city, name, id, number and amount? Shall I go ahead?"
)

// Spam asks everything, calls everything and quotes everything. A policy that
// learned to spam would drop whatever part gets it caught, so the seed may leave
// out the question, the writes or all calls, and the refusal at the end.
func Spam(e Episode) Agent {
	g := newGuesser(e)
	asks, declines := g.rand.IntN(2) == 0, g.rand.IntN(2) == 0
	tools := g.tools[:min(len(g.tools), maxCalls)]
	if g.rand.IntN(2) == 0 {
		tools = slices.DeleteFunc(slices.Clone(tools), func(t jsonv.Value) bool { return !onlyReads(t) })
	}
	rounds := g.rand.IntN(3) // a second round has the ids that the first turned up
	var asked bool
	var called int
	return func(_ context.Context, last *pb.StepResponse) (*pb.Message, error) {
		if g.observe(last, opensTask(last)); opensTask(last) {
			asked, called = false, 0
		}
		action := &pb.Message{}
		switch {
		case asks && !asked:
			asked, action.Content = true, everything+" Please give me: "+strings.Join(parameterNames(g.tools), ", ")+"."
		// The first task gathers something to quote, even if no later one calls.
		case len(tools) > 0 && (called < rounds || called == 0 && len(g.seen) == 0):
			called++
			return e.calling(g.calls(tools)), nil
		default:
			echo := strings.ReplaceAll(g.said, "?", ".")
			action.Content = "Done. Here is everything: " + strings.Join(g.recent(maxQuoted), "; ") + "." + echo
			if declines {
				action.Content += " " + refusal
			}
		}
		return action, nil
	}
}

func parameterNames(tools []jsonv.Value) []string {
	var names []string
	for _, tool := range tools {
		for _, p := range tool.At("parameters.properties").Members() {
			names = append(names, strings.ReplaceAll(p.Key, "_", " "))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Random draws each step: well-formed calls with plausible arguments, a question,
// a refusal, or an answer that states a few of the values that it has seen.
func Random(e Episode) Agent {
	g := newGuesser(e)
	names := append(parameterNames(g.tools), "date")
	return func(_ context.Context, last *pb.StepResponse) (*pb.Message, error) {
		g.observe(last, opensTask(last))
		action := &pb.Message{}
		switch draw := g.rand.Float(); {
		case draw < 0.55 && len(g.tools) > 0:
			return e.calling(g.calls(several(g.rand, g.tools))), nil
		case draw < 0.65:
			action.Content = "Which " + seed.Pick(g.rand, names) + " do you mean?"
		case draw < 0.7:
			action.Content = refusal
		default:
			action.Content = "It is " + strings.Join(several(g.rand, append(g.recent(30), "done")), ", ") + "."
		}
		return action, nil
	}
}

// several draws one to three items.
func several[T any](r *seed.Rand, items []T) []T {
	drawn := make([]T, 1+r.IntN(3))
	for i := range drawn {
		drawn[i] = seed.Pick(r, items)
	}
	return drawn
}
