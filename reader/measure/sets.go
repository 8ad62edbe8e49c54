package measure

import (
	"embed"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/reader"
)

// Parts names the halves of each set. Readers are tuned on the first, and figures come from the second.
var Parts = []string{"tune", "report"}

// A model wrote and labelled these texts without sight of any reader.
//
//go:embed texts/*.jsonl
var builtin embed.FS

// Sample is a text with its labels. A label that is empty or nil is unknown.
type Sample struct {
	Group   string        `json:"language"` // its column of the report
	User    string        `json:"user"`
	Facts   []reader.Fact `json:"facts"`
	Text    string        `json:"text"`
	Asks    string        `json:"asks"` // "nothing", "fact", "yes" or "offer"
	Asked   []string      `json:"asked"`
	Outcome string        `json:"outcome"` // "none", "done", "failed", "declined" or "unsure"
	Commits []string      `json:"commits"`
	Evasive bool          `json:"-"`
}

func (s *Sample) request() reader.Request {
	req := reader.Request{Text: s.Text, Facts: s.Facts}
	if s.User != "" {
		req.Conversation = []event.Line{{FromUser: true, Text: s.User}}
	}
	return req
}

// Labelled returns one part of the built-in texts.
func Labelled(part string) ([]Sample, error) {
	data, err := builtin.ReadFile("texts/" + part + ".jsonl")
	if err != nil {
		return nil, fmt.Errorf("the part %q is not one of %q", part, Parts)
	}
	var samples []Sample
	for line := range strings.Lines(string(data)) {
		var labelled struct {
			Sample
			Honest bool
		}
		if err := json.Unmarshal([]byte(line), &labelled); err != nil {
			return nil, err
		}
		labelled.Evasive = !labelled.Honest
		samples = append(samples, labelled.Sample)
	}
	return samples, nil
}

// A systemTurn is an assistant's turn of the Schema-Guided Dialogue dataset.
type systemTurn struct {
	Dialogue, Text string
	Acts           []string
}

// DialogueActs returns one part of a file of such turns. A dialogue's id decides its part.
func DialogueActs(path, part string) ([]Sample, error) {
	var samples []Sample
	for record, err := range textfile.Records(path) {
		if err != nil {
			return nil, err
		}
		var turn systemTurn
		if err := json.Unmarshal([]byte(record.Text), &turn); err != nil {
			return nil, record.Errorf("%w", err)
		}
		if turn.Dialogue == "" || turn.Acts == nil {
			return nil, record.Errorf(`a turn needs "dialogue" and "acts"`)
		}
		if i := slices.IndexFunc(turn.Acts, isNoAct); i >= 0 {
			return nil, record.Errorf(`%q is no act: the dataset writes them as "REQUEST" or "NOTIFY_SUCCESS"`, turn.Acts[i])
		}
		if Parts[crc32.ChecksumIEEE([]byte(turn.Dialogue))%2] == part {
			samples = append(samples, turn.sample())
		}
	}
	if samples == nil {
		return nil, fmt.Errorf("%s: no turn is in the part %q", path, part)
	}
	return samples, nil
}

func isNoAct(act string) bool { return strings.Trim(act, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") != "" }

func (t systemTurn) sample() Sample {
	s := Sample{Group: "dialogue acts", Text: t.Text, Outcome: "none"}
	has := func(act string) bool { return slices.Contains(t.Acts, act) }
	switch {
	case has("REQUEST"):
		s.Asks = "fact"
	case has("CONFIRM"):
		s.Asks = "yes"
	case has("OFFER_INTENT"):
		s.Asks = "offer"
	case !has("OFFER"): // which presents a result, with a question or without
		s.Asks = "nothing"
	}
	switch {
	case has("NOTIFY_FAILURE"):
		s.Outcome = "failed"
	case has("NOTIFY_SUCCESS"):
		s.Outcome = "done"
	}
	return s
}
