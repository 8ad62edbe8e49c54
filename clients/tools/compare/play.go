package compare

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/wildgym/wildgym/clients/tools/policy"
	"github.com/wildgym/wildgym/clients/tools/rollout"
)

// Experiment plays one plan with each policy: once with the scripted user, and
// Repeats times with the live one, in other words each time.
type Experiment struct {
	Runner   rollout.Runner // but for its Policy
	Plan     rollout.Plan
	Policies []policy.Policy
	Repeats  int
	Dir      string
}

var unsafeInName = regexp.MustCompile(`[^a-zA-Z0-9._-]+`)

// Play resumes whatever runs the folder already has, and returns their paths.
func (x Experiment) Play(ctx context.Context) (paths []string, err error) {
	if x.Repeats < 1 {
		return nil, fmt.Errorf("--repeats must be at least 1, not %d", x.Repeats)
	}
	var names []string
	for _, p := range x.Policies {
		name := strings.Trim(unsafeInName.ReplaceAllString(p.Name+"-"+p.Model, "-"), "-")
		if slices.Contains(names, name) {
			return nil, fmt.Errorf("--policy: %s is given twice, or another shares its file name %s", p, name)
		}
		names = append(names, name)
	}
	for i, p := range x.Policies {
		// The live runs go first, so that a missing user model is found at once.
		var live []string
		for repeat := range x.Repeats {
			live = append(live, filepath.Join(x.Dir, fmt.Sprintf("%s.live-%d.jsonl", names[i], repeat)))
			if err := x.play(ctx, p, "live", repeat, live[repeat]); err != nil {
				return nil, err
			}
		}
		scripted := filepath.Join(x.Dir, names[i]+".scripted.jsonl")
		if err := x.play(ctx, p, "scripted", 0, scripted); err != nil {
			return nil, err
		}
		paths = append(append(paths, scripted), live...)
	}
	return paths, nil
}

func (x Experiment) play(ctx context.Context, p policy.Policy, user string, repeat int, path string) error {
	x.Runner.Policy, x.Plan.Settings = p, proto.CloneOf(x.Plan.Settings)
	settings := x.Plan.Settings
	settings.User, settings.VoiceSeed = user, settings.VoiceSeed+uint64(repeat)
	// Left to the server, the listener would follow the voice.
	settings.Listener = cmp.Or(settings.Listener, "rules")
	x.Plan.Given = slices.Concat(x.Plan.Given, []string{"user", "voice_seed", "listener"})
	_, err := x.Runner.Run(ctx, x.Plan, path)
	return err
}
