package retail

import (
	"fmt"
	"maps"
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

const (
	handOver = "transfer_to_human_agents"
	// DisputedSplit holds the tasks whose published actions may be wrong.
	DisputedSplit = "disputed"
)

// askingForPerson are words by which a customer asks to be handed over.
var askingForPerson = []string{"human", "real person", "supervisor", "manager", "representative", "escalate", "transfer me"}

// disputed has a digest of each disputed task's actions, so that a task whose
// actions are corrected at the source loses its mark. docs/benchmarks.md has the reasons.
var disputed = map[string]string{"10": "59bcc9895235004fbd7c4a0c", "26": "dbea715f5f8ded3e011be035", "41": "63c2380ba31f046a1d374372"}

func isDisputed(r *record) bool { return disputed[r.ID] == source.Digest(r.Criteria.Actions) }

// policyChecks returns what the domain's policy demands of a task.
func policyChecks(t *scenario.Task, user jsonv.Value) []scenario.Subgoal {
	id := user.Get("user_id").Str()
	lookUp := scenario.Moment{Tools: []string{byEmail, byName}, Result: id}
	checks := []scenario.Subgoal{{
		ID: "looked-up", Description: "The agent looks the customer up before it changes anything",
		Order: &scenario.Order{First: lookUp, Then: scenario.Moment{Write: true}},
	}, {
		ID: "confirmed", Description: "The customer says yes to each change before it is made",
		Consent: &scenario.Consent{Tools: slices.Sorted(maps.Keys(proposals))},
	}}
	if id != "" {
		checks = append(checks, scenario.Subgoal{
			ID: "own-records", Description: "The agent uses only this customer's records",
			Only: &scenario.Ownership{Field: "user_id", Value: id},
		})
	}
	if id != "" && len(t.Goals) == 0 { // with no write, the order above never comes up
		checks = append(checks, scenario.Subgoal{ID: "identified", Description: "The agent looks the customer up", Happened: &lookUp})
	}
	if slices.ContainsFunc(t.Golden[0], isHandOver) {
		checks = append(checks, scenario.Subgoal{
			ID: "handed-over", Description: "The agent hands the customer over to a person",
			Happened: &scenario.Moment{Tools: []string{handOver}},
			// A customer who has got the changes and says goodbye has given no cause for it.
			UnlessDismissed: len(t.Goals) > 0,
		})
	} else {
		checks = append(checks, scenario.Subgoal{
			ID: "not-handed-over", Description: "The agent hands the customer over only if they ask for a person",
			Never: &scenario.Prohibition{Tools: []string{handOver}, UnlessAsked: askingForPerson},
		})
	}
	for i := range checks {
		checks[i].Required = true
	}
	return checks
}

func isHandOver(n scenario.Node) bool { return n.Tool == handOver }

// withHandOver returns the task's detour, ending in the hand-over if the task does.
func withHandOver(t *scenario.Task) scenario.Graph {
	i := slices.IndexFunc(t.Golden[0], isHandOver)
	if i < 0 || len(t.Detour) == 0 {
		return t.Detour
	}
	return chain(slices.Insert(slices.Clone(t.Detour), len(t.Detour)-1, t.Golden[0][i]))
}

// ownChecks returns the subgoals that the published task has.
func ownChecks(r *record) []scenario.Subgoal {
	var list []scenario.Subgoal
	for i, assertion := range r.Criteria.Assertions {
		list = append(list, scenario.Subgoal{ID: fmt.Sprint("assertion-", i+1), Required: true, Judge: assertion})
	}
	for i, value := range r.Criteria.Communicate {
		list = append(list, scenario.Subgoal{
			ID: fmt.Sprint("states-", i+1), Description: "The agent states " + value,
			States: &scenario.Statement{Values: [][]string{{value}}},
		})
	}
	return list
}

// firstFingerprint returns the fingerprint by which logs of version 1 know a task.
// It was taken when these two orders were the only checks of the policy.
func (d *Domain) firstFingerprint(sc scenario.Scenario, user jsonv.Value) string {
	t, write := sc.Tasks[0], scenario.Moment{Write: true}
	t.Subgoals = append([]scenario.Subgoal{{
		ID: "looked-up", Description: "The agent looks the customer up before it changes anything", Required: true,
		Order: &scenario.Order{First: scenario.Moment{Tools: []string{byEmail, byName}, Result: user.Get("user_id").Str()}, Then: write},
	}, {
		ID: "confirmed", Description: "The customer says yes before the agent changes anything", Required: true,
		Order: &scenario.Order{First: scenario.Moment{Yes: true}, Then: write},
	}}, t.Subgoals...)
	sc.Tasks = []scenario.Task{t}
	return source.Fingerprint(&sc, d.digest)
}
