package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/wildgym/wildgym/clients/tools/rollout"
	"github.com/wildgym/wildgym/internal/seed"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/scenario/catalog"
)

// listStarts fills in the starts that --starts lists. It also takes the ids of
// dialogues out of --scenarios, which leaves the sources that they come from.
func (f *planFlags) listStarts(plan *rollout.Plan, server *serverFlags) error {
	server.scenarios = slices.DeleteFunc(server.scenarios, func(source string) bool {
		_, isID := seed.ParseDialogue(source)
		if _, err := os.Stat(source); err == nil || !isID {
			return false
		}
		plan.Starts = append(plan.Starts, rollout.StartOf(source))
		return true
	})
	plan.Given, plan.Members = givenSettings(f.fs), !f.fs.Changed("group")
	if f.starts != "" {
		for start, err := range rollout.ReadStarts(f.starts) {
			if err != nil {
				return fmt.Errorf("--starts: %w", err)
			}
			plan.Starts = append(plan.Starts, start)
		}
	}
	var ids []string
	for _, start := range plan.Starts {
		ids = append(ids, start.Settings.Scenario)
	}
	server.defaultTo(ids...)
	return nil
}

// defaultTo makes the built-in packs that these ids belong to the sources, if none was given.
func (f *serverFlags) defaultTo(ids ...string) {
	if len(f.scenarios) > 0 {
		return
	}
	named := map[string]bool{}
	for _, id := range ids {
		if dialogue, ok := seed.ParseDialogue(id); ok {
			id = dialogue.Pack
		}
		named[id] = true
	}
	for _, id := range slices.Sorted(maps.Keys(named)) {
		if !strings.HasPrefix(id, "pack:") {
			continue
		}
		// The server will name one that is not built in.
		if _, err := catalog.Load(id); err == nil {
			f.scenarios = append(f.scenarios, id)
		}
	}
}

// givenSettings names the fields of Settings whose flags were given.
func givenSettings(fs *pflag.FlagSet) (names []string) {
	fields := (*pb.Settings)(nil).ProtoReflect().Descriptor().Fields()
	fs.VisitAll(func(flag *pflag.Flag) {
		name := strings.ReplaceAll(flag.Name, "-", "_")
		if flag.Changed && fields.ByName(protoreflect.Name(name)) != nil {
			names = append(names, name)
		}
	})
	return names
}

// findRow returns the settings of a run's first row that has this start, dialogue
// and task. A negative number or an empty id matches every row.
func findRow(path string, start int, id string, task int32) (*pb.Settings, error) {
	for row, err := range rollout.ReadStarts(path) {
		if err != nil {
			return nil, err
		}
		otherTask := task >= 0 && row.Settings.Task != nil && *row.Settings.Task != task
		if (start < 0 || row.Number == start) && (id == "" || row.ScenarioID == id) && !otherTask {
			return row.Settings, nil
		}
	}
	return nil, fmt.Errorf("%s has no row with that start, id and task", path)
}
