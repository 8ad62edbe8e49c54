package api

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

//go:embed prompt.txt
var prompt string

const (
	maxDraftBytes  = 200 << 10
	maxReplyTokens = 16000
	maxFindings    = 30
)

// Check returns what is wrong with a draft that loads, a line for each finding.
type Check func(ctx context.Context, d *Draft) ([]string, error)

// Improve has a model add what the description does not say, and then repair that from the
// findings, in at most 1 + repairs calls. If no version passes, the draft stays as it was,
// with a note of why. progress gets a line for each round.
func (d *Draft) Improve(ctx context.Context, model *llm.Client, repairs int, check Check, progress func(string)) error {
	text, err := encode(d.node(d.domain, nil))
	if err != nil {
		return err
	}
	if len(text) > maxDraftBytes {
		return fmt.Errorf("the draft has %d KiB, and a model is given at most %d; choose a part of the API", len(text)>>10, maxDraftBytes>>10)
	}
	messages := []llm.Message{
		{Role: "system", Content: prompt + jsonv.MustParse(string(domain.Schema())).String()},
		{Role: "user", Content: "The draft:\n```yaml\n" + string(text) + "```"},
	}
	trial := *d
	var findings []string
	for round := range 1 + repairs {
		reply, err := model.Chat(ctx, llm.Request{Messages: messages, MaxTokens: maxReplyTokens})
		if err != nil {
			return fmt.Errorf("the drafting model: %w", err)
		}
		if findings, err = trial.revise(ctx, reply, check); err != nil {
			return err
		}
		progress(fmt.Sprintf("The model's version %d has %d findings.", round+1, len(findings)))
		if findings == nil {
			d.adopt(trial.domain, model.Model())
			return nil
		}
		request := "Checking the result gave these findings. Reply in the same form with what repairs them. Your earlier changes stand, unless their reply could not be read.\n"
		messages = append(messages,
			llm.Message{Role: "assistant", Content: reply.Content, Echo: reply.Echo},
			llm.Message{Role: "user", Content: request + strings.Join(findings[:min(len(findings), maxFindings)], "\n")})
	}
	d.notes[""] = append(d.notes[""], "Nothing of the model's draft is used, since it still had faults. The first: "+clip(findings[0], 300))
	return nil
}

// revise lays a reply over the draft, and returns the findings.
func (d *Draft) revise(ctx context.Context, reply llm.Reply, check Check) ([]string, error) {
	var refused source.Faults
	if patch, err := readPatch(reply); err != nil {
		refused.Add("", "the reply could not be read: %v", err)
	} else {
		d.domain = patched(d.domain, patch, nil, &refused)
	}
	if _, err := d.Domain("draft"); err != nil {
		refused = append(refused, faultsOf(err)...)
	}
	var findings []string
	for _, fault := range refused {
		findings = append(findings, fault.Error())
	}
	if findings != nil {
		return findings, nil
	}
	return check(ctx, d)
}

var fenced = regexp.MustCompile("(?s)```[a-z]*\n(.*)\n```")

func readPatch(reply llm.Reply) (jsonv.Value, error) {
	if reply.CutOff {
		return jsonv.Value{}, errors.New("it was cut off, so write less")
	}
	text := reply.Content
	if inner := fenced.FindStringSubmatch(text); inner != nil {
		text = inner[1]
	}
	for doc, err := range source.YAML("reply", text) {
		if err != nil || doc.Value.Kind() == jsonv.Object {
			return doc.Value, err
		}
	}
	return jsonv.Value{}, errors.New("it holds no YAML object")
}

var operationKeys = []string{"search", "get", "create", "update", "delete", "action", "lookup"}

// patched lays a patch over a part of the domain, as the prompt describes.
func patched(base, patch jsonv.Value, path []string, refused *source.Faults) jsonv.Value {
	isTool := len(path) == 2 && path[0] == "tools"
	base = jsonv.NewObject(base.Members()...)
	for _, m := range patch.Members() {
		inner := append(slices.Clip(path), m.Key)
		place, old := strings.Join(inner, "."), base.Get(m.Key)
		descends := len(inner) <= 2 && (inner[0] == "entities" || inner[0] == "tools") || len(inner) == 3 && (m.Key == "fields" || m.Key == "params")
		switch {
		case jsonv.Equal(old, m.Value), place == "version", place == "domain":
		case inner[0] == "tools" && len(inner) <= 2 && (old.IsZero() || m.Value.Kind() != jsonv.Object), isTool && (m.Key == "description" || m.Key == "parameters"):
			refused.Add(place, "the API's tools, descriptions and parameters cannot change, so this was ignored")
		case len(inner) == 3 && m.Key == "records" && m.Value.Kind() == jsonv.String:
			refused.Add(place, "records must be a list, so this was ignored")
		case m.Value.Kind() == jsonv.Null:
			base = without(base, m.Key)
		case descends && m.Value.Kind() == jsonv.Object:
			base = base.With(m.Key, patched(old, m.Value, inner, refused))
		case isTool && slices.Contains(operationKeys, m.Key):
			base = merged(jsonv.NewObject(m), without(base, operationKeys...))
		default:
			base = base.With(m.Key, m.Value)
		}
	}
	return base
}

// adopt takes the model's version, and notes which parts are its work.
func (d *Draft) adopt(version jsonv.Value, model string) {
	d.notes = maps.Clone(d.notes)
	for _, section := range []string{"entities", "tools"} {
		for _, m := range version.Get(section).Members() {
			place := source.Key(section, m.Key)
			if !jsonv.Equal(m.Value, d.domain.Get(section).Get(m.Key)) {
				// What is said of the schema still holds, since the model cannot change that.
				kept := slices.DeleteFunc(d.notes[place], func(note string) bool { return !strings.Contains(note, "schema") && !strings.Contains(note, "ignored") })
				d.notes[place] = append(kept, "Revised by the model.")
			}
		}
	}
	d.domain = version
	d.notes[""] = append(d.notes[""], fmt.Sprintf("The model %s drafted results, conditions, words and rules. They pass the checks; whether they are true of the API is for you to say.", model))
}
