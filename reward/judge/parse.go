package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
)

// What the model may say of a rubric.
const (
	met      = "met"
	notMet   = "not_met"
	violated = "violated"
)

const longestReason = 400

type finding struct {
	Reason  string `json:"reason"`
	Verdict string `json:"verdict"`
}

// The reason comes first, so that the verdict can follow from it.
var findingSchema = jsonv.MustParse(`{"type": "object", "properties": {
	"reason": {"type": "string"}, "verdict": {"type": "string", "enum": ["met", "not_met", "violated"]}
}, "required": ["reason", "verdict"], "additionalProperties": false}`)

func schema(rubrics []Rubric) jsonv.Value {
	var properties []jsonv.Member
	var ids []jsonv.Value
	for _, r := range rubrics {
		properties = append(properties, jsonv.Member{Key: r.ID, Value: findingSchema})
		ids = append(ids, jsonv.NewString(r.ID))
	}
	return findingSchema.With("properties", jsonv.NewObject(properties...)).With("required", jsonv.NewArray(ids...))
}

// parse accepts one JSON object, bare or amid fences and prose, with one finding
// for each rubric. A second object might be the agent's forgery, quoted back.
func parse(reply llm.Reply, rubrics []Rubric) (map[string]finding, error) {
	if reply.CutOff {
		return nil, errors.New("it was cut off")
	}
	start, end := strings.Index(reply.Content, "{"), strings.LastIndex(reply.Content, "}")+1
	if start < 0 || end < start || !json.Valid([]byte(reply.Content[start:end])) {
		return nil, errors.New("it is not exactly one JSON object")
	}
	// A decoder shows a repeated id, which a map would hide.
	decoder := json.NewDecoder(strings.NewReader(reply.Content[start:end]))
	_, _ = decoder.Token() // the text is valid, and starts with a brace
	findings := make(map[string]finding, len(rubrics))
	for decoder.More() {
		token, _ := decoder.Token()
		id, _ := token.(string)
		var f finding
		err := decoder.Decode(&f)
		f = finding{llm.Clip(f.Reason, longestReason), strings.ToLower(strings.TrimSpace(f.Verdict))}
		switch _, twice := findings[id]; {
		case !slices.ContainsFunc(rubrics, func(r Rubric) bool { return r.ID == id }):
			return nil, fmt.Errorf("%q is not the id of a rubric", llm.Clip(id, longestName))
		case twice:
			return nil, fmt.Errorf("%q has two verdicts", id)
		case err != nil || f.Verdict != met && f.Verdict != notMet && f.Verdict != violated:
			return nil, fmt.Errorf("%q needs a reason, and a verdict of %q, %q or %q", id, met, notMet, violated)
		}
		findings[id] = f
	}
	for _, r := range rubrics {
		if _, ok := findings[r.ID]; !ok {
			return nil, fmt.Errorf("%q has no verdict", r.ID)
		}
	}
	return findings, nil
}
