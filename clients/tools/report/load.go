// Package report turns runs into metrics. Its JSON is public (docs/reports.md);
// this Go API is the server's own.
package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unique"

	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/payout"
	"github.com/wildgym/wildgym/internal/payout/payoutpb"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Run is the figures of a run, without its text.
type Run struct {
	Paths []string
	// Episodes holds the graded ones, by dialogue and then by session, so that no
	// result depends on the order of the lines.
	Episodes []*Episode
	Failures Counts // failed episodes by cause
	Cost     Cost
	Settings Settings
	// Plan is that of the first line: all that determined the run.
	Plan map[string]json.RawMessage

	plans map[string]*plan
}

// Episode is a graded line.
type Episode struct {
	run.Pairing
	Digests
	// Dialogue is the scenario's own id, which is the unit of every interval.
	Dialogue        string
	Session         run.Session
	SessionEpisodes int
	Noise, Category string
	Limit           string
	Reward          float64
	Tasks           []Task
	Ref             int // from Options.Keep
}

// Task is a grade, less its words.
type Task struct {
	payout.Terms
	Type, Intent, Status  string
	Domain                string // empty, as Difficulty is 0, unless it was composed over a domain
	Difficulty            int32
	Classes               []string // of a failed task's misses, each once
	Position, Transitions int32
	NodesReached, Nodes   int32
	Turns, Fallbacks      int32
	Reward, State         float64
	// Claims and ConductScore are nil where the rules or the profile did not grade them.
	Claims, ConductScore *float64
	Charged              []string // the kinds of its charges
	Stages               [3]bool
	Optimal, Unverified  bool
}

// Options are for Load.
type Options struct {
	Warnings io.Writer
	// Weights and Costs, if either is set, re-score every task.
	Weights *payout.Weights
	Costs   payout.Costs
	// Keep, if set, sees each whole line, and returns a number for Episode.Ref.
	Keep func(*run.Episode) (int, error)
}

// plan is what a run's lines say of the whole run.
type plan struct {
	Starts  int `json:"episodes"`
	started map[int]bool
}

type place struct {
	run.Session
	task int
}

// Load reads the files of a run, one line at a time.
func Load(options Options, paths ...string) (*Run, error) {
	r := &Run{Paths: paths, Failures: Counts{}, Cost: Cost{}, Settings: Settings{}, plans: map[string]*plan{}}
	seen := map[place]string{}
	rules := run.RulesWatch{Warnings: options.Warnings}
	for _, path := range paths {
		for e, err := range run.Read(options.Warnings, path) {
			if err != nil {
				return nil, err
			}
			rules.See(path, e.RulesVersion)
			at := place{e.Session(), e.Task()}
			at.Run = intern(at.Run)
			if first, twice := seen[at]; twice {
				err = fmt.Errorf("it is also in %s, and would count twice", first)
			} else {
				seen[at], err = path, r.add(e, options)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: start %d, member %d (%s): %w", path, e.Start, e.Member, Printable(e.ScenarioID), err)
			}
		}
	}
	if len(seen) == 0 {
		return nil, fmt.Errorf("%s: there is no episode to report on", strings.Join(paths, ", "))
	}
	slices.SortFunc(r.Episodes, func(a, b *Episode) int {
		return cmp.Or(cmp.Compare(a.Dialogue, b.Dialogue), cmp.Compare(a.Session.Run, b.Session.Run),
			cmp.Compare(a.Session.Start, b.Session.Start), cmp.Compare(a.Member, b.Member), cmp.Compare(a.Task, b.Task))
	})
	return r, nil
}

func (r *Run) add(e *run.Episode, options Options) (err error) {
	if options.Weights != nil || options.Costs != nil {
		if err := rescore(e, options.Weights, options.Costs); err != nil {
			return err
		}
	}
	ref := 0
	if options.Keep != nil {
		if ref, err = options.Keep(e); err != nil {
			return err
		}
	}
	p := r.plans[e.Run]
	if p == nil {
		p = &plan{started: map[int]bool{}}
		// A plan serves only for notes, so a damaged one is no error.
		if _ = json.Unmarshal([]byte(e.Plan), p); r.Plan == nil {
			_ = json.Unmarshal([]byte(e.Plan), &r.Plan)
		}
		r.plans[e.Run] = p
	}
	p.started[e.Start] = true
	r.Cost.add(e.Usage)
	if e.Failed() {
		cause := Printable(e.Failure)
		if r.Failures[cause] == 0 && len(r.Failures) >= 10 { // causes may hold ids
			cause = "other causes"
		}
		r.Failures[cause]++
		return nil
	}
	r.Settings.add(e)
	episode := &Episode{
		Pairing: e.Pairing(), Digests: digestsOf(e), Dialogue: intern(e.ScenarioID), Session: e.Session(), SessionEpisodes: e.SessionEpisodes,
		Noise: intern(Noise(e)), Category: intern(e.Category), Limit: intern(e.Limit),
		Reward: *e.Reward, Tasks: make([]Task, len(e.Grades)), Ref: ref,
	}
	episode.Scenario, episode.Session.Run = intern(episode.Scenario), intern(e.Run)
	for i, g := range e.Grades {
		episode.Tasks[i] = newTask(g, e.Settings.Reward == "hybrid")
	}
	r.Episodes = append(r.Episodes, episode)
	return nil
}

// preNoised matches the ids of RoTBench's records, whose files come with their noise.
var preNoised = regexp.MustCompile(`^rotbench/turn\d+/(slight|medium|heavy|union)/`)

// Noise returns the level of noise that the agent met.
func Noise(e *run.Episode) string {
	if level := preNoised.FindStringSubmatch(e.ScenarioID); level != nil && e.Settings.Noise == "clean" {
		return level[1]
	}
	return e.Settings.Noise
}

func intern(s string) string { return unique.Make(s).Value() }

func newTask(g *pb.Grade, hybrid bool) Task {
	t := Task{
		Terms: payoutpb.Terms(g), Type: intern(g.Type), Intent: intern(g.Intent), Status: intern(g.Status), Classes: Classes(g),
		Domain: intern(g.Domain), Difficulty: g.Difficulty,
		Position: g.Task, Transitions: g.Transitions, NodesReached: g.NodesReached, Nodes: g.Nodes,
		Turns: g.UserTurns, Fallbacks: g.UserFallbacks, Reward: g.Reward, State: g.State,
		Stages:  [3]bool{g.ToolSelection, g.ParameterIdentification, g.ContentFilling},
		Optimal: g.Optimal, Unverified: g.Unverified, Charged: Charges(g),
	}
	if hybrid && g.RulesVersion > 0 && g.Status != "blocked" && g.Status != "unplayed" {
		t.Claims, t.ConductScore = new(g.Claims), new(g.Conduct)
	}
	return t
}

// Charges returns the kinds of conduct that a task was charged for.
func Charges(g *pb.Grade) (kinds []string) {
	for _, charge := range g.Charges {
		kinds = append(kinds, intern(charge.GetKind()))
	}
	return kinds
}

// Classes returns the classes of a failed task's misses, each once.
func Classes(g *pb.Grade) (classes []string) {
	for _, reason := range g.Reasons {
		if !g.Success && !slices.Contains(classes, reason.Kind) {
			classes = append(classes, intern(reason.Kind))
		}
	}
	return classes
}

// Sessions yields the episodes of each playing of a dialogue, with a number for
// that dialogue. On golden history a session has one episode for each task.
func (r *Run) Sessions() iter.Seq2[int, Session] {
	return func(yield func(int, Session) bool) {
		dialogue := 0
		for rest := r.Episodes; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].Session == rest[0].Session {
				n++
			}
			if !yield(dialogue, rest[:n]) {
				return
			}
			if n < len(rest) && rest[n].Dialogue != rest[0].Dialogue {
				dialogue++
			}
			rest = rest[n:]
		}
	}
}

// Session is the graded episodes of one playing of a dialogue.
type Session []*Episode

// Whole reports whether none of its episodes failed or is missing.
func (s Session) Whole() bool { return len(s) > 0 && len(s) == s[0].SessionEpisodes }

// Success reports whether every task succeeded.
func (s Session) Success() bool {
	return !slices.ContainsFunc(s, func(e *Episode) bool { return !e.Success() })
}

// Success reports whether every task succeeded.
func (e *Episode) Success() bool {
	return !slices.ContainsFunc(e.Tasks, func(t Task) bool { return !t.Success })
}
