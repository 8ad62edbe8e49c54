package rollout

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/wildgym/wildgym/internal/seed"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// listedStart is a start of Plan.Starts, with all the lines that name it merged.
type listedStart struct {
	entry    *pb.ScenarioInfo
	settings *pb.Settings // without a task
	episodes int          // in its whole dialogue
	wanted   []slot       // the tasks and members to play; their start is 0
}

// Override sets the named settings to their values in given, zeros included. The
// settings that were only filled in to follow one of them go back to their defaults.
func Override(settings, given *pb.Settings, names []string) {
	to, from := settings.ProtoReflect(), proto.CloneOf(given).ProtoReflect()
	for _, name := range names {
		switch name {
		case "user":
			if settings.User != given.User {
				settings.Listener = given.Listener
			}
		case "noise_mix":
			settings.Noise = given.Noise
		case "task":
			settings.History = given.History
		case "history":
			if given.History != "golden" {
				settings.Task = nil
			}
		}
	}
	for _, name := range names {
		field := to.Descriptor().Fields().ByName(protoreflect.Name(name))
		if from.Has(field) {
			to.Set(field, from.Get(field))
		} else {
			to.Clear(field)
		}
	}
}

// layOutList makes the schedule's starts those of Plan.Starts, each once and in order.
func (s *schedule) layOutList(server *pb.ListScenariosResponse) error {
	byID := map[string]*pb.ScenarioInfo{}
	for _, entry := range server.Scenarios {
		byID[entry.Id] = entry
	}
	known := map[string]*listedStart{}
	for _, start := range s.Starts {
		for _, level := range s.levels {
			settings := proto.CloneOf(s.Settings)
			proto.Merge(settings, start.Settings)
			Override(settings, s.Settings, s.Given)
			if level != "" {
				settings.Noise, settings.NoiseMix = level, nil
			}
			entry, err := findEntry(settings, byID)
			if err != nil {
				return err
			}
			if err := s.castUser(settings, server); err != nil {
				return err
			}
			if task := int(settings.GetTask()); task < 0 || task >= int(max(entry.Tasks, settings.Tasks)) {
				return fmt.Errorf("%s has no task %d; tasks count from 0", entry.Id, task)
			}
			s.addListed(start, entry, settings, known)
		}
	}
	for _, listed := range s.listed {
		if byID[listed.entry.Id] != nil {
			s.entries = append(s.entries, listed.entry)
			delete(byID, listed.entry.Id)
		}
	}
	s.starts = len(s.listed)
	return nil
}

// findEntry also puts a dialogue's id in terms of its pack, split and seed.
func findEntry(settings *pb.Settings, byID map[string]*pb.ScenarioInfo) (*pb.ScenarioInfo, error) {
	if entry := byID[settings.Scenario]; entry != nil {
		return entry, nil
	}
	dialogue, ok := seed.ParseDialogue(settings.Scenario)
	if !ok || byID[dialogue.Pack] == nil {
		return nil, fmt.Errorf("the server has no scenario %q: give its source with --scenarios", settings.Scenario)
	}
	settings.Scenario, settings.Split, settings.Seed = dialogue.Pack, dialogue.Split, dialogue.Seed
	return byID[dialogue.Pack], nil
}

func (s *schedule) addListed(start Start, entry *pb.ScenarioInfo, settings *pb.Settings, known map[string]*listedStart) {
	if settings.Task != nil {
		settings.History = cmp.Or(settings.History, "golden")
	}
	episodes := sessionEpisodes(entry, settings)
	first, end := 0, episodes
	if settings.Task != nil && golden(entry, settings) {
		first, end = int(*settings.Task), int(*settings.Task)+1
	}
	settings.Task = nil
	key, _ := proto.MarshalOptions{Deterministic: true}.Marshal(settings) // it was read as valid UTF-8
	listed := known[string(key)]
	if listed == nil {
		listed = &listedStart{entry: entry, settings: settings, episodes: episodes}
		known[string(key)], s.listed = listed, append(s.listed, listed)
	}
	// Without --group a row stands for its own member, and so for its sampling seed.
	member := 0
	if s.Members {
		member = start.Member
		s.Group = max(s.Group, member+1)
	}
	for task := first; task < end; task++ {
		listed.wanted = append(listed.wanted, slot{task: task, member: member})
	}
	s.widest = max(s.widest, episodes)
}

// wants reports whether a slot of the full grid of starts, tasks and members is to be played.
func (s *schedule) wants(at slot) bool {
	if s.listed == nil {
		return true
	}
	if !s.Members {
		at.member = 0
	}
	return slices.Contains(s.listed[at.start].wanted, slot{task: at.task, member: at.member})
}

// listDigest identifies the listed starts, for the run's plan.
func (s *schedule) listDigest() string {
	digest := sha256.New()
	for _, listed := range s.listed {
		text, _ := json.Marshal(listed.settings) // unlike the wire form, it is the same in every build
		fmt.Fprintln(digest, string(text), listed.wanted)
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:8])
}
