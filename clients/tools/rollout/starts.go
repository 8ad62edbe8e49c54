package rollout

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/textfile"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// Start is one line of a list of starts: a run's row, an object of settings, or an id.
type Start struct {
	Settings *pb.Settings
	// These come from a run's row. Number is its "start", or -1.
	Number, Member int
	ScenarioID     string
}

// StartOf returns the start that a scenario's or a dialogue's id stands for.
func StartOf(id string) Start {
	return Start{Settings: &pb.Settings{Scenario: id}, Number: -1, ScenarioID: id}
}

// ReadStarts streams a list of starts, and ends at the first error. It takes rows
// as jq or pandas write them back, with any keys dropped but "settings" or "scenario_id".
func ReadStarts(path string) iter.Seq2[Start, error] {
	return func(yield func(Start, error) bool) {
		empty := true
		for record, err := range textfile.Records(path) {
			var start Start
			if err == nil {
				start, err = parseStart(record)
			}
			if !yield(start, err) || err != nil {
				return
			}
			empty = false
		}
		if empty {
			yield(Start{}, fmt.Errorf("%s: it lists no start", path))
		}
	}
}

func parseStart(record textfile.Record) (Start, error) {
	if !strings.HasPrefix(record.Text, "{") && !strings.HasPrefix(record.Text, `"`) {
		return StartOf(record.Text), nil
	}
	row, err := record.Parse()
	if err != nil {
		return Start{}, err
	}
	start := StartOf(cmp.Or(row.Str(), row.Get("scenario_id").Str()))
	settings := row.Get("settings")
	if settings.IsZero() && !row.Get("scenario").IsZero() {
		settings = row
	}
	if !settings.IsZero() {
		if start.Settings, err = parseSettings(settings); err != nil {
			return Start{}, record.Errorf("its settings: %w", err)
		}
	}
	if start.Settings.Scenario == "" {
		return Start{}, record.Errorf(`it names no scenario: expected a run's row, an id, or settings with a "scenario"`)
	}
	for key, number := range map[string]*int{"start": &start.Number, "member": &start.Member} {
		value := row.Get(key)
		if value.IsZero() {
			continue
		}
		*number = int(value.Float())
		if value.Kind() != jsonv.Number || float64(*number) != value.Float() || *number < 0 || *number >= maxEpisodes {
			return Start{}, record.Errorf("its %q is not a whole number from 0 to %d", key, maxEpisodes-1)
		}
	}
	return start, nil
}

// parseSettings takes a mix as an object, or as the JSON string that a run stores.
func parseSettings(object jsonv.Value) (*pb.Settings, error) {
	if object.Kind() != jsonv.Object {
		return nil, errors.New("expected an object")
	}
	var members []jsonv.Member
	for _, m := range object.Members() {
		if mix, err := jsonv.Parse(m.Value.Str()); err == nil && strings.HasSuffix(m.Key, "_mix") {
			m.Value = mix
		}
		members = append(members, m)
	}
	settings := &pb.Settings{}
	return settings, protojson.Unmarshal(jsonv.NewObject(members...).Append(nil), settings)
}
