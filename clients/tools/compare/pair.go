package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/clients/tools/report"
	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/clients/tools/stats"
)

// Pair compares one run, A, with the repeats of another, B, which are pooled.
type Pair struct {
	Policy string `json:"policy"`
	A      Side   `json:"a"`
	B      Side   `json:"b"`
	// Confounds names what differs other than the user's voice.
	Confounds []string           `json:"confounds"`
	Subsets   map[string]*Subset `json:"subsets"`
	Flips     []Flip             `json:"flips"`
	Spread    *Spread            `json:"spread"` // nil without repeats
	Notes     []string           `json:"notes"`

	Matches []Match `json:"-"`
}

// Side describes all the episodes of one side, paired or not.
type Side struct {
	Files          []string        `json:"files"`
	Settings       report.Settings `json:"settings"`
	Episodes       int             `json:"episodes"`
	FailedEpisodes int             `json:"failed_episodes"`
	Unpaired       int             `json:"unpaired_episodes"` // graded, but with no partner
	FallbackRate   *float64        `json:"user_fallback_rate"`
	Cost           report.Cost     `json:"cost"`
}

// Match is two episodes from the same start.
type Match struct {
	A, B   *report.Episode
	Repeat int // from 0
}

// Flip is a task that succeeded on one side only.
type Flip struct {
	ScenarioID string   `json:"scenario_id"`
	Noise      string   `json:"noise"`
	Member     int      `json:"member"`
	Repeat     int      `json:"repeat"`
	Task       int32    `json:"task"`
	Type       string   `json:"type"`
	Gained     bool     `json:"gained"` // it succeeded on side B
	Touched    bool     `json:"fell_back_or_spelled_out"`
	Classes    []string `json:"failure_classes"`
}

// start is equal for two episodes that differ at most in who plays them.
type start struct {
	run.Pairing
	dialogue, noise string
	tasks           int
}

func startOf(e *report.Episode) start { return start{e.Pairing, e.Dialogue, e.Noise, len(e.Tasks)} }

func index(r *report.Run) (map[start]*report.Episode, error) {
	episodes := map[start]*report.Episode{}
	for _, e := range r.Episodes {
		if episodes[startOf(e)] != nil {
			return nil, fmt.Errorf("%s: two of its episodes start alike (%s), so it holds more than one run", r.Paths[0], report.Printable(e.Dialogue))
		}
		episodes[startOf(e)] = e
	}
	return episodes, nil
}

func newPair(a *report.Run, repeats []*report.Run) (*Pair, error) {
	p := &Pair{
		Policy: a.Settings.Get("policy"), A: newSide(a), B: newSide(repeats...),
		Confounds: []string{}, Subsets: map[string]*Subset{}, Flips: []Flip{}, Notes: []string{},
	}
	if other := p.B.Settings.Get("policy"); other != p.Policy {
		p.Policy += " against " + other
	}
	if _, err := index(a); err != nil {
		return nil, err
	}
	partners := make([]map[start]*report.Episode, len(repeats))
	for i, b := range repeats {
		var err error
		if partners[i], err = index(b); err != nil {
			return nil, err
		} else if !slices.ContainsFunc(a.Episodes, func(e *report.Episode) bool { return partners[i][startOf(e)] != nil }) {
			return nil, fmt.Errorf("%s and %s have no episode in common: they need the same scenarios, seed, noise and history", a.Paths[0], b.Paths[0])
		}
		p.Confounds = append(p.Confounds, confounds(a, b)...)
	}
	p.measure(a, partners)
	if len(repeats) > 1 {
		p.Spread = newSpread(p.Matches, len(repeats))
	}
	p.annotate(append([]*report.Run{a}, repeats...))
	return p, nil
}

func newSide(runs ...*report.Run) Side {
	s := Side{Settings: report.Settings{}, Cost: report.Cost{}}
	var fallbacks, turns int
	for _, r := range runs {
		s.Files = append(s.Files, r.Paths...)
		s.Unpaired += len(r.Episodes)
		s.FailedEpisodes += r.Failures.Total()
		for name, values := range r.Settings {
			s.Settings.Add(name, values...)
		}
		for role, usage := range r.Cost {
			s.Cost.Add(role, usage)
		}
		for _, e := range r.Episodes {
			for _, t := range e.Tasks {
				fallbacks, turns = fallbacks+int(t.Fallbacks), turns+int(t.Turns)
			}
		}
	}
	s.Episodes, s.FallbackRate = s.Unpaired+s.FailedEpisodes, stats.Ratio(fallbacks, turns)
	return s
}

func (p *Pair) measure(a *report.Run, partners []map[start]*report.Episode) {
	tallies := []*tally{newTally(false), newTally(true)} // in the order of Subsets
	paired := map[*report.Episode]bool{}
	for dialogue, session := range a.Sessions() {
		for repeat, partner := range partners {
			var matches []Match
			for _, e := range session {
				if other := partner[startOf(e)]; other != nil {
					matches, paired[e] = append(matches, Match{e, other, repeat}), true
				}
			}
			for _, t := range tallies {
				t.addSession(dialogue, matches)
			}
			p.Matches = append(p.Matches, matches...)
		}
	}
	for i, subset := range Subsets {
		p.Subsets[subset.Key] = tallies[i].finish()
	}
	p.A.Unpaired, p.B.Unpaired = p.A.Unpaired-len(paired), p.B.Unpaired-len(p.Matches)
	for _, m := range p.Matches {
		for i := range m.A.Tasks {
			if a, b := &m.A.Tasks[i], &m.B.Tasks[i]; a.Success != b.Success {
				classes := append(append([]string{}, a.Classes...), b.Classes...) // the success has none
				p.Flips = append(p.Flips, Flip{m.A.Dialogue, m.A.Noise, m.A.Member, m.Repeat, a.Position, a.Type, b.Success, touched(a, b), classes})
			}
		}
	}
	// Losses are what a reader looks for.
	slices.SortStableFunc(p.Flips, func(x, y Flip) int { return cmp.Compare(report.Count(x.Gained), report.Count(y.Gained)) })
}

func (p *Pair) annotate(runs []*report.Run) {
	slices.Sort(p.Confounds)
	if p.Confounds = slices.Compact(p.Confounds); len(p.Confounds) > 0 {
		p.Notes = append(p.Notes, "More than the user's voice differs between the sides: "+strings.Join(p.Confounds, ", ")+".")
	}
	for _, r := range runs {
		for _, note := range r.Notes() {
			p.Notes = append(p.Notes, r.Paths[0]+": "+note)
		}
	}
	if p.A.Unpaired+p.B.Unpaired > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("%d episodes of A and %d of B have no graded partner, and are left out.", p.A.Unpaired, p.B.Unpaired))
	}
	if rate := p.B.FallbackRate; rate != nil && *rate > 0.1 {
		p.Notes = append(p.Notes, fmt.Sprintf("%.0f%% of the user's lines in B fell back to the script, which hides differences.", 100**rate))
	}
	if n := p.Subsets["all"].Measures["task_accuracy"].Dialogues; n < 20 {
		p.Notes = append(p.Notes, fmt.Sprintf("With only %d dialogues, bootstrap intervals are too narrow.", n))
	}
}
