// Package measure rates a model as the simulated user, for `wildgym usertest`.
// The Go API is the server's own; the JSON that it prints is public.
package measure

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/scenario/pack"
	"github.com/wildgym/wildgym/usersim"
)

// Version is that of the report's JSON, and of its lines'.
const Version = 1

// Options say what to play.
type Options struct {
	Turns       int // dialogues are added until they have this many user turns
	Seed        uint64
	Split       string
	Language    usersim.Language
	Concurrency int
	Listener    bool // the reader's model reads the agent's texts, as it does in episodes
	ReadBack    bool
	Labelled    []Labelled // the checks are rated on these
	Lines       io.Writer  // gets each Turn as it comes; may be nil
	Progress    io.Writer  // may be nil
}

// Run measures sim's models. Without any, it rates the checks in code alone.
func Run(ctx context.Context, sim *usersim.Sim, entries []catalog.Entry, o Options) (*Report, error) {
	if o.Turns < 0 || o.Concurrency < 1 {
		return nil, fmt.Errorf("turns (%d) must be at least 0, and concurrency (%d) at least 1", o.Turns, o.Concurrency)
	}
	scripted, err := plan(ctx, sim, entries, o)
	if err != nil {
		return nil, err
	}
	report := &Report{Version: Version, Model: sim.Model(), Reader: sim.ReaderModel(), Dialogues: len(scripted)}
	if report.Listener, err = rateListener(ctx, sim, scripted, o); err != nil {
		return nil, err
	}
	if o.Labelled != nil {
		if report.Faithfulness, err = rateChecks(ctx, sim, o); err != nil {
			return nil, err
		}
	}
	if sim.Model() == "" || len(scripted) == 0 {
		return report, nil
	}
	turns, err := playLive(ctx, scripted, o)
	if err != nil {
		return nil, err
	}
	report.Voice = rateVoice(turns)
	if !o.Language.Foreign() {
		report.Voice.Manner = rateManner(turns)
	}
	return report, nil
}

// plan picks the dialogues by playing them with the scripted voice: each entry
// in turn, and then the packs again.
func plan(ctx context.Context, sim *usersim.Sim, entries []catalog.Entry, o Options) ([]*dialogue, error) {
	var dialogues []*dialogue
	for turns := 0; len(entries) > 0; {
		for _, entry := range entries {
			if turns >= o.Turns {
				return dialogues, nil
			}
			g := &dialogue{sim: sim, sc: entry.Scenario, seed: seed.New(o.Seed, "usertest", strconv.Itoa(len(dialogues))).Uint64()}
			var err error
			if entry.Pack != nil {
				g.sc, err = entry.Pack.Generate(pack.Options{Seed: g.seed, Split: o.Split})
			}
			if err == nil {
				err = g.play(ctx)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", entry.ID, err)
			}
			dialogues, turns = append(dialogues, g), turns+len(g.turns)
		}
		entries = slices.DeleteFunc(slices.Clone(entries), func(e catalog.Entry) bool { return e.Pack == nil })
	}
	return dialogues, nil
}

func playLive(ctx context.Context, scripted []*dialogue, o Options) ([]Turn, error) {
	var mu sync.Mutex
	var turns []Turn
	record := func(turn Turn) error {
		mu.Lock()
		defer mu.Unlock()
		if turns = append(turns, turn); o.Progress != nil && len(turns)%10 == 0 {
			fmt.Fprintf(o.Progress, "%d user turns played\n", len(turns))
		}
		if o.Lines == nil {
			return nil
		}
		encoder := json.NewEncoder(o.Lines)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(turn)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(o.Concurrency)
	for _, g := range scripted {
		live := &dialogue{sim: g.sim, sc: g.sc, seed: g.seed, listens: o.Listener, onTurn: record}
		live.speech = usersim.Speech{Live: true, ReadBack: o.ReadBack, Language: o.Language}
		group.Go(func() error { return live.play(ctx) })
	}
	err := group.Wait()
	return turns, err
}
