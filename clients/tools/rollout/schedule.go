package rollout

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sort"
	"strconv"

	"google.golang.org/protobuf/proto"

	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/seed"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// packStarts is how many starts a pack has unless the plan says.
const packStarts = 100

// schedule is a plan laid out on a server's scenarios. It computes each episode
// from its numbers, and so is as small for a billion starts as for one.
type schedule struct {
	Plan
	entries []*pb.ScenarioInfo
	levels  []string
	ends    []int          // with no Episodes: the start after each entry's last
	listed  []*listedStart // with Starts
	starts  int
	widest  int // the most episodes that one member plays of one start
	models  run.Models
	build   string // the server's
	rules   int    // the version of its reward rules
}

// newSchedule also returns a note for the user, or "".
func newSchedule(plan Plan, server *pb.ListScenariosResponse) (s *schedule, note string, err error) {
	plan.Settings = proto.CloneOf(cmp.Or(plan.Settings, &pb.Settings{}))
	if err := plan.check(); err != nil {
		return nil, "", err
	}
	s = &schedule{Plan: plan, levels: plan.noiseLevels()}
	if len(plan.Starts) > 0 {
		err = s.layOutList(server)
	} else {
		note, err = s.layOutDraws(server)
	}
	if err != nil {
		return nil, "", err
	}
	if s.starts > maxEpisodes/s.widest/s.Group {
		return nil, "", fmt.Errorf("a run holds at most %d episodes: lower --episodes or --group", maxEpisodes)
	}
	return s, note, nil
}

// layOutDraws counts the starts that are drawn from the plan's scenarios and seed.
func (s *schedule) layOutDraws(server *pb.ListScenariosResponse) (note string, err error) {
	if err := s.castUser(s.Settings, server); err != nil {
		return "", err
	}
	if note, err = s.choose(server.Scenarios); err != nil {
		return "", err
	}
	s.starts = s.Episodes * s.startsPerSeed()
	for _, entry := range s.entries {
		s.widest = max(s.widest, sessionEpisodes(entry, s.Settings))
		if s.Episodes > 0 {
			continue
		}
		if entry.Pack {
			s.starts += packStarts * s.startsPerSeed()
		} else {
			s.starts += len(s.levels)
		}
		s.ends = append(s.ends, s.starts)
	}
	return note, nil
}

// startsPerSeed is how many starts in a row share a seed, and so a dialogue.
func (s *schedule) startsPerSeed() int {
	if s.Paired {
		return len(s.levels)
	}
	return 1
}

// castUser settles which user plays, so that it is the same when the run resumes.
func (s *schedule) castUser(settings *pb.Settings, server *pb.ListScenariosResponse) error {
	if settings.User == "" {
		settings.User = "scripted"
		if server.UserModel != "" {
			settings.User = "live"
		}
	}
	s.models.Judge, s.build, s.rules = server.JudgeModel, server.Build, max(int(server.RulesVersion), 1)
	if settings.Listener != "rules" {
		s.models.Reader = server.ReaderModel
	}
	if settings.User == "live" || settings.Listener == "model" && s.models.Reader == "" {
		if s.models.User = server.UserModel; server.UserModel == "" {
			return errors.New("--user live and --listener model need a user model: give --user-model (with --server, give it to the server)")
		}
	}
	return nil
}

// users names who plays the user, for a person.
func (s *schedule) users() string {
	kinds := map[string]bool{s.Settings.User: s.listed == nil}
	for _, listed := range s.listed {
		kinds[listed.settings.User] = true
	}
	live := "live (" + s.models.User + ")"
	switch {
	case kinds["live"] && kinds["scripted"]:
		return "scripted or " + live
	case kinds["live"]:
		return live
	}
	return "scripted"
}

// choose picks the plan's scenarios among those offered.
func (s *schedule) choose(offered []*pb.ScenarioInfo) (note string, err error) {
	if s.entries, err = s.pick(offered); err != nil {
		return "", err
	}
	picked, settings := len(s.entries), s.Settings
	if split := settings.Split; split != "" {
		// A pack stays, as the server explains a split that it lacks.
		s.entries = slices.DeleteFunc(s.entries, func(e *pb.ScenarioInfo) bool { return !e.Pack && !slices.Contains(e.Splits, split) })
		if len(s.entries) == 0 {
			return "", fmt.Errorf("--split: none of the %d scenarios is in a split named %q", picked, split)
		} else if len(s.entries) < picked {
			note = fmt.Sprintf("%d of %d scenarios are in the split %q", len(s.entries), picked, split)
		}
	}
	if len(s.entries) == 0 {
		return "", errors.New("the server has no scenarios")
	}
	forPacks := settings.Tasks != 0 || settings.Difficulty != 0 || len(settings.TypeMix)+len(settings.IntentMix) > 0
	if forPacks && !slices.ContainsFunc(s.entries, (*pb.ScenarioInfo).GetPack) {
		return "", errors.New("--tasks, --difficulty, --type-mix and --intent-mix shape what a pack generates, and none of the scenarios is a pack")
	}
	return note, nil
}

func (s *schedule) pick(offered []*pb.ScenarioInfo) ([]*pb.ScenarioInfo, error) {
	if len(s.Scenarios) == 0 {
		return slices.Clone(offered), nil
	}
	byID, taken := map[string]*pb.ScenarioInfo{}, map[string]bool{}
	for _, entry := range offered {
		byID[entry.Id] = entry
	}
	var picked []*pb.ScenarioInfo
	for _, source := range s.Scenarios {
		ids := []string{source}
		if byID[source] == nil && s.Expand != nil {
			var err error
			if ids, err = s.Expand(source); err != nil {
				return nil, fmt.Errorf("--scenarios %s is no scenario of the server, nor a source here: %w", source, err)
			}
		}
		for _, id := range ids {
			if byID[id] == nil {
				return nil, fmt.Errorf("--scenarios %s: the server has no scenario %q", source, id)
			} else if !taken[id] {
				taken[id], picked = true, append(picked, byID[id])
			}
		}
	}
	return picked, nil
}

func golden(entry *pb.ScenarioInfo, settings *pb.Settings) bool {
	if settings.History != "" {
		return settings.History == "golden"
	}
	return settings.Reward == "wildtoolbench" || entry.History == "golden"
}

func sessionEpisodes(entry *pb.ScenarioInfo, settings *pb.Settings) int {
	switch {
	case !golden(entry, settings):
		return 1
	case entry.Pack && settings.Tasks > 0:
		return int(settings.Tasks)
	}
	return max(1, int(entry.Tasks))
}

// episodesOf returns the number of episodes in a start's whole dialogue.
func (s *schedule) episodesOf(start int) int {
	if s.listed != nil {
		return s.listed[start].episodes
	}
	entry, _ := s.locate(start)
	return sessionEpisodes(entry, s.Settings)
}

// locate returns a start's entry, and which of that entry's starts it is. The
// entries take turns, each playing every level before the next.
func (s *schedule) locate(start int) (entry *pb.ScenarioInfo, nth int) {
	if s.Episodes > 0 {
		turn, level := start/len(s.levels), start%len(s.levels)
		return s.entries[turn%len(s.entries)], turn/len(s.entries)*len(s.levels) + level
	}
	i := sort.SearchInts(s.ends, start+1)
	if i > 0 {
		start -= s.ends[i-1]
	}
	return s.entries[i], start
}

// slot is one episode's place in the run. On own history, task is 0.
type slot struct{ start, task, member int }

// slots yields the shard's episodes. A group's members come together, so that one
// LLM call serves their opening.
func (s *schedule) slots() iter.Seq[slot] {
	return func(yield func(slot) bool) {
		for start := s.Shard.Index; start < s.starts; start += min(cmp.Or(s.Shard.Count, 1), s.starts) {
			for task := range s.episodesOf(start) {
				for member := range s.Group {
					at := slot{start, task, member}
					if s.wants(at) && !yield(at) {
						return
					}
				}
			}
		}
	}
}

// index numbers a slot, below starts × widest × Group.
func (s *schedule) index(at slot) int { return (at.start*s.widest+at.task)*s.Group + at.member }

// slotOf returns a stored episode's slot.
func (s *schedule) slotOf(e *run.Episode) (slot, error) {
	at := slot{e.Start, max(0, e.Task()), e.Member}
	switch {
	case at.start >= s.starts || at.task >= s.widest || at.member >= s.Group || !s.wants(at):
		return at, errors.New("the episode is not in this run's plan")
	case !s.Shard.has(at.start):
		return at, fmt.Errorf("start %d is not in shard %s", at.start, s.Shard)
	}
	return at, nil
}

// episode returns a slot's line, ready to be played.
func (s *schedule) episode(at slot) *run.Episode {
	var entry *pb.ScenarioInfo
	var settings *pb.Settings
	if s.listed != nil {
		entry, settings = s.listed[at.start].entry, proto.CloneOf(s.listed[at.start].settings)
		setTask(entry, settings, at.task)
	} else {
		var nth int
		entry, nth = s.locate(at.start)
		settings = s.settings(entry, nth, at.task)
	}
	return &run.Episode{
		Start: at.start, Member: at.member, GroupSize: s.Group, SessionEpisodes: s.episodesOf(at.start),
		ScenarioID: entry.Id, Category: entry.Category, Models: s.models, Settings: settings,
		Build: s.build, RulesVersion: s.rules,
		PolicySeed: seed.New(settings.Seed, "policy", strconv.Itoa(at.task), strconv.Itoa(at.member)).Uint64() & seed.MaxExact,
	}
}

// settings derives the seed from the entry's own count of starts, so that a pack
// plays the same dialogues whatever else is in the run.
func (s *schedule) settings(entry *pb.ScenarioInfo, nth, task int) *pb.Settings {
	settings := proto.CloneOf(s.Settings)
	settings.Scenario, settings.Noise = entry.Id, s.levels[nth%len(s.levels)]
	settings.Seed = seed.Start(s.Seed, entry.Id, nth/s.startsPerSeed())
	if !entry.Pack {
		settings.Split, settings.Tasks, settings.TypeMix, settings.IntentMix = "", 0, nil, nil
	}
	setTask(entry, settings, task)
	return settings
}

func setTask(entry *pb.ScenarioInfo, settings *pb.Settings, task int) {
	if golden(entry, settings) {
		settings.History, settings.Task = "golden", proto.Int32(int32(task))
	}
}

// samples returns settings that, if the server takes them, leave little that it could refuse.
func (s *schedule) samples() (all []*pb.Settings) {
	for start := range min(len(s.listed), len(s.levels)) {
		all = append(all, s.episode(slot{start: start}).Settings)
	}
	for i, entry := range s.entries {
		for level := range s.levels {
			if s.listed == nil && (i == 0 || entry.Pack && level == 0) {
				all = append(all, s.settings(entry, level, 0))
			}
		}
	}
	return all
}

// identity is all that determines the episodes. It leaves out the shard, so that
// the shards' lines are those of the whole run.
func (s *schedule) identity(policy string) (map[string]any, error) {
	id := map[string]any{}
	text, err := json.Marshal(s.Settings)
	if err == nil {
		err = json.Unmarshal(text, &id)
	}
	digest := sha256.New()
	for _, entry := range s.entries {
		fmt.Fprintf(digest, "%q %q\n", entry.Id, entry.Fingerprint)
	}
	scenarios := s.entries[0].Id
	if len(s.entries) > 1 {
		scenarios += fmt.Sprintf(" and %d more", len(s.entries)-1)
	}
	// With several entries, the default order of starts is not that of --episodes.
	if s.Episodes > 0 && len(s.entries) > 1 {
		id["in_turn"] = true
	}
	if s.Paired {
		id["paired"] = true
	}
	if s.listed != nil {
		id["starts"] = s.listDigest()
	}
	if s.models.Reader != "" {
		id["reader_model"] = s.models.Reader
	}
	maps.Copy(id, s.Tuning)
	maps.Copy(id, map[string]any{
		"scenarios": scenarios, "scenario_content": fmt.Sprintf("%x", digest.Sum(nil)[:8]),
		"episodes": s.starts, "group": s.Group, "seed": strconv.FormatUint(s.Seed, 10), "noise": s.levels,
		"policy": policy, "user_model": s.models.User, "judge_model": s.models.Judge,
	})
	return id, err
}
