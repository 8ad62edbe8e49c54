package rollout

import (
	"fmt"
	"strings"

	"github.com/wildgym/wildgym/clients/tools/run"
)

// Summary counts what a run's file holds. Failed episodes count in no mean.
type Summary struct {
	Path, Policy, User        string
	Planned, Episodes, Failed int

	reward                      float64
	tasks, successes            int
	truncated, turns, fallbacks int
	unparsed                    int // episodes with a call left in the text
}

func (s *Summary) add(e *run.Episode) {
	if s.Episodes++; e.Failed() {
		s.Failed++
		return
	}
	s.reward += *e.Reward
	if e.Truncated {
		s.truncated++
	}
	if hasUnparsedCall(e) {
		s.unparsed++
	}
	for _, grade := range e.Grades {
		s.tasks, s.turns, s.fallbacks = s.tasks+1, s.turns+int(grade.UserTurns), s.fallbacks+int(grade.UserFallbacks)
		if grade.Success {
			s.successes++
		}
	}
}

// String is a few lines for a person. `wildgym report` has the rest.
func (s *Summary) String() string {
	var b strings.Builder
	row := func(name, format string, args ...any) {
		fmt.Fprintf(&b, "%-14s %s\n", name, fmt.Sprintf(format, args...))
	}
	row("run", "%s", s.Path)
	row("policy", "%s", s.Policy)
	row("user", "%s", s.User)
	row("episodes", "%d of %d (%d truncated, %d failed)", s.Episodes, s.Planned, s.truncated, s.Failed)
	if graded := s.Episodes - s.Failed; graded > 0 {
		row("mean reward", "%.3f", s.reward/float64(graded))
		row("task accuracy", "%.3f (%d of %d)", float64(s.successes)/float64(s.tasks), s.successes, s.tasks)
	}
	if s.fallbacks > 0 {
		row("fallbacks", "%d of %d user messages were pre-written", s.fallbacks, s.turns)
	}
	if s.unparsed > 0 {
		row("warning", "in %d episodes, %s", s.unparsed, unparsedAdvice)
	}
	if s.Failed > 0 {
		b.WriteString("The failed episodes count in no mean. The same command plays them again.\n")
	}
	return b.String()
}

// watch stops a run when too many of its latest episodes failed. A share of the
// whole run would let an outage after hours of success go on for hours.
type watch struct {
	latest         []bool
	allowed        float64
	played, failed int // failed counts within latest
	cause          string
}

func newWatch(planned int, rate float64) *watch {
	window := min(100, planned)
	return &watch{latest: make([]bool, window), allowed: rate * float64(window)}
}

func (w *watch) add(e *run.Episode) error {
	oldest := &w.latest[w.played%len(w.latest)]
	if w.played++; *oldest {
		w.failed--
	}
	if *oldest = e.Failed(); e.Failed() {
		w.failed, w.cause = w.failed+1, e.Failure
	}
	if float64(w.failed) > w.allowed {
		return w.verdict()
	}
	return nil
}

// end refuses to call it a success if every episode that was tried failed.
func (w *watch) end() error {
	if w.played > 0 && w.failed == w.played {
		return w.verdict()
	}
	return nil
}

func (w *watch) verdict() error {
	return fmt.Errorf("stopped: %d of the last %d episodes failed, and the same command plays them again; the last cause: %s",
		w.failed, min(w.played, len(w.latest)), w.cause)
}
