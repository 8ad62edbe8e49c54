package compose_test

import (
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/compose"
)

const staff = `
version: 1
domain: staff
entities:
  colleague:
    name: name
    count: 5
    twins: 1
    fields: {name: {draw: person}, team: {values: [sales, support], phrase: "in {}"}, phone: {draw: phone}}
tools:
  colleagues: {search: colleague, params: [team], show: [name, team]}
  colleague: {get: colleague}
`

func TestNobodyPointsAtAPlaceInAListOfTwins(t *testing.T) {
	g, listsOfTwins := compose.New("staff", testkit.Must(domain.Parse("staff.yaml", staff))), 0
	for n := range uint64(100) {
		tasks := generate(t, g, scenario.Options{Seed: n, Tasks: 2, IntentMix: map[string]float64{"coreference": 1}}).Tasks
		graph := tasks[0].Golden[0]
		answer := graph[len(graph)-1].Text
		for _, thing := range tasks[0].Things {
			if strings.Count(answer, "- "+thing.Names[0]) < 2 {
				continue
			}
			listsOfTwins++
			if strings.Contains(tasks[1].Meaning.Says.String(), "that you listed") {
				t.Errorf("seed %d: %q follows %q", n, tasks[1].Line, answer)
			}
		}
	}
	if listsOfTwins == 0 {
		t.Error("no answer lists twins")
	}
}
