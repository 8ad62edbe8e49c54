package retail

import (
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// brief holds a task's instructions to the user, as paragraphs in the second person.
type brief []string

func readBrief(r *record, d *source.Decoder) brief {
	const place = "user_scenario.instructions"
	var parts struct {
		Known   string `json:"known_info"`
		Unknown string `json:"unknown_info"`
		Reason  string `json:"reason_for_call"`
		Manner  string `json:"task_instructions"`
	}
	if r.Scenario.Instructions.Kind() == jsonv.String {
		parts.Reason = r.Scenario.Instructions.Str()
	} else {
		d.Decode(place, r.Scenario.Instructions, &parts)
	}
	var b brief
	for _, part := range []string{parts.Known, parts.Unknown, parts.Reason, r.Scenario.Persona, parts.Manner} {
		// The published tasks have "." for a part that is empty.
		if part = strings.TrimSpace(part); strings.Trim(part, ".") != "" {
			if !strings.ContainsAny(part[len(part)-1:], `.!?;"')`) {
				part += "."
			}
			b = append(b, part)
		}
	}
	if strings.TrimSpace(parts.Reason) == "" {
		d.Faults.Add(place, "a task needs a reason_for_call")
	}
	return b
}

func (b brief) forVoice() string { return strings.Join(b, "\n") }

var (
	// Quotations are words for the user to say, and stay as they are.
	secondPerson = regexp.MustCompile(`(?i)"[^"]*"|“[^”]*”|\B'[^']*'\B|(?:\b(\w+) )?\b(you(?:rself|rs|r)?)\b(['’]re\b| are\b| aren't| were\b| name\b)?`)

	// After one of these, "you" is an object.
	takesObject = strings.Fields(`to for with from at of by about on ask asks asked asking tell tells told give gives gave
		help helps let lets offer offers provide provides remind reminds show shows inform informs send sends sent
		get gets charges costs save saves make makes transfers allow allows`)

	pronouns = map[string]string{"you": "I", "your": "my", "yours": "mine", "yourself": "myself"}
	verbs    = map[string]string{"'re": "'m", "’re": "'m", " are": " am", " aren't": " am not", " were": " was"}
)

// asLine turns the brief into the first person, for the scripted user to say whole.
func (b brief) asLine() string {
	return secondPerson.ReplaceAllStringFunc(strings.Join(b, " "), func(match string) string {
		m := secondPerson.FindStringSubmatch(match)
		before, you, after := m[1], m[2], m[3]
		if you == "" {
			return match
		}
		pronoun := pronouns[strings.ToLower(you)]
		switch {
		case pronoun != "I":
		case verbs[after] != "":
			after = verbs[after]
		case after == " name": // a slip for "Your name" in many of the tasks
			pronoun = "my"
		case slices.Contains(takesObject, strings.ToLower(before)):
			pronoun = "me"
		}
		if you[0] == 'Y' {
			pronoun = strings.ToUpper(pronoun[:1]) + pronoun[1:]
		}
		if before != "" {
			before += " "
		}
		return before + pronoun + after
	})
}
