package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wildgym/wildgym/clients/tools/report"
	"github.com/wildgym/wildgym/clients/tools/stats"
)

// Pair compares one run, A, with the repeats of another, B, which are pooled.
type Pair struct {
	Policy string `json:"policy"`
	A      Side   `json:"a"`
	B      Side   `json:"b"`
	// Differences names all that differs, and Confounds what does other than the user's voice.
	Differences []string `json:"differences"`
	Confounds   []string `json:"confounds"`
	// SameLineRate is the share of the user's lines in B that their partner in A also has.
	SameLineRate *float64 `json:"same_user_line_rate"`
	// SameEpisodeRate is the share of the matches with equal tools and messages.
	SameEpisodeRate float64 `json:"same_episode_rate"`

	Subsets map[string]*Subset `json:"subsets"`
	Flips   []Flip             `json:"flips"`
	Spread  *Spread            `json:"spread"` // nil without repeats
	Notes   []string           `json:"notes"`

	Matches []Match `json:"-"`
}

// Side describes all the episodes of one side, paired or not.
type Side struct {
	Name           string          `json:"name"`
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
	Noise      string   `json:"noise"` // of side B
	Member     int      `json:"member"`
	Repeat     int      `json:"repeat"`
	Task       int32    `json:"task"`
	Type       string   `json:"type"`
	Gained     bool     `json:"gained"` // it succeeded on side B
	Touched    bool     `json:"fell_back_or_spelled_out"`
	Classes    []string `json:"failure_classes"`
}

func newPair(a *report.Run, repeats []*report.Run) (*Pair, error) {
	p := &Pair{
		Policy: a.Settings.Get("policy"), A: newSide(a), B: newSide(repeats...),
		Subsets: map[string]*Subset{}, Flips: []Flip{}, Notes: []string{},
	}
	if other := p.B.Settings.Get("policy"); other != p.Policy {
		p.Policy += " against " + other
	}
	byRepeat := make([]map[*report.Episode]*report.Episode, len(repeats))
	for i, b := range repeats {
		var err error
		if byRepeat[i], err = partners(a, b); err != nil {
			return nil, err
		}
	}
	p.measure(a, byRepeat)
	p.findDifferences(a, repeats)
	p.A.Name, p.B.Name = p.name(p.A), p.name(p.B)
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

func (p *Pair) measure(a *report.Run, byRepeat []map[*report.Episode]*report.Episode) {
	tallies := []*tally{newTally(false), newTally(true)} // in the order of Subsets
	paired := map[*report.Episode]bool{}
	for dialogue, session := range a.Sessions() {
		for repeat, partner := range byRepeat {
			var matches []Match
			for _, e := range session {
				if other := partner[e]; other != nil {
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
				p.Flips = append(p.Flips, Flip{m.A.Dialogue, m.B.Noise, m.A.Member, m.Repeat, a.Position, a.Type, b.Success, touched(a, b), classes})
			}
		}
	}
	// Losses are what a reader looks for.
	slices.SortStableFunc(p.Flips, func(x, y Flip) int { return cmp.Compare(report.Count(x.Gained), report.Count(y.Gained)) })
}

func (p *Pair) annotate(runs []*report.Run) {
	p.Notes = append(p.Notes, p.differenceNotes()...)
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
