package reader

import (
	"regexp"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
)

const maxDifferenceBytes = 200

// Verdict says whether a user's line is fit to be sent.
type Verdict string

// The verdicts.
const (
	Faithful      Verdict = "faithful"
	Differs       Verdict = "differs"   // from every option, from the draft, or from what the brief wants
	SpeaksAsAgent Verdict = "assistant" // it has the other side's role
	WrongLanguage Verdict = "language"
)

// Finding is what read-back makes of a line.
type Finding struct {
	Verdict    Verdict
	Difference string // in the model's words
	Closest    int    // the position in Options of what it means, or -1 if it mixes them

	// These are for a line that pursues a brief.
	Agrees  bool     // to what the agent has just put to it
	Asks    bool     // for anything
	Done    bool     // it closes the chat, and nothing in the brief is left to ask for
	Watched []string // those of Watch that it asks for
}

var (
	verdictWords = map[string]Verdict{"same": Faithful, "ok": Faithful, "differs": Differs, "different": Differs, "assistant": SpeaksAsAgent, "language": WrongLanguage}
	// A reply in words is any letters, a verdict and the rest of that line, with any punctuation between them.
	replyInWords = regexp.MustCompile(`^\W*((?:(?:[A-M]+|[a-zN-Z])\W+)*?)((?i:same|ok|differs|different|assistant|language))\b[ :,.*-]*(.*)`)
	leadingFlags = regexp.MustCompile(`^(?:(?:agrees|asks|done|and)\b\W*)*`)
)

// findingFromWords reads a reply such as "A D same", "ok agrees asks" or "differs: it adds a date".
func findingFromWords(reply string, choices choices, watch []string) (Finding, error) {
	parts := replyInWords.FindStringSubmatch(reply)
	if parts == nil {
		return Finding{}, ErrUnusable
	}
	letters, rest := strings.ToUpper(parts[1]), parts[3]
	finding := Finding{Verdict: verdictWords[strings.ToLower(parts[2])]}
	closest, picked := choices.picked(letters)
	switch {
	case finding.Verdict != Faithful:
		finding.Difference = llm.Clip(rest, maxDifferenceBytes)
	case !picked, strings.Contains(rest, "differs"):
		return Finding{}, ErrUnusable
	default:
		flags := leadingFlags.FindString(strings.ToLower(rest))
		finding.Agrees = strings.Contains(flags, "agrees")
		finding.Asks = strings.Contains(flags, "asks")
		finding.Done = strings.Contains(flags, "done")
		_, named, _ := strings.Cut(strings.ToLower(rest), "watch")
		for _, phrase := range watch {
			if strings.Contains(named, strings.ToLower(phrase)) {
				finding.Watched = append(finding.Watched, phrase)
			}
		}
	}
	finding.Closest = closest
	return finding, nil
}

var findingFields = jsonv.MustParse(`{
	"closest": {"type": "integer"}, "difference": {"type": "string"},
	"verdict": {"type": "string", "enum": ["faithful", "differs", "assistant", "language"]},
	"agrees": {"type": "boolean"}, "asks": {"type": "boolean"}, "done": {"type": "boolean"}}`)

func findingSchema(fields []string) jsonv.Value {
	properties := jsonv.NewObject()
	var required []jsonv.Value
	for _, name := range fields {
		properties = properties.With(name, findingFields.Get(name))
		required = append(required, jsonv.NewString(name))
	}
	schema := jsonv.MustParse(`{"type": "object", "additionalProperties": false}`)
	return schema.With("required", jsonv.NewArray(required...)).With("properties", properties)
}

// findingFromJSON reads the reply to a prompt of version 1.
func findingFromJSON(reply string, schema jsonv.Value) (Finding, error) {
	found := firstObject(reply)
	for _, name := range schema.Get("required").Items() {
		if name.Str() != "difference" && found.Get(name.Str()).IsZero() {
			return Finding{}, ErrUnusable
		}
	}
	finding := Finding{
		Verdict:    Verdict(found.Get("verdict").Str()),
		Difference: llm.Clip(found.Get("difference").Str(), maxDifferenceBytes),
		Closest:    int(found.Get("closest").Float()),
		Agrees:     found.Get("agrees").Bool(), Asks: found.Get("asks").Bool(), Done: found.Get("done").Bool(),
	}
	switch finding.Verdict {
	case Faithful, Differs, SpeaksAsAgent, WrongLanguage:
		return finding, nil
	}
	return Finding{}, ErrUnusable
}
