package phrase

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// Conduct is the part of every system message that settles when a question is due.
const Conduct = "If a request lacks a detail that a tool requires, or fits more than one record, ask: do not guess. " +
	"Otherwise act without asking, unless a rule says to."

// Service introduces the policy of the first or second of two domains.
func Service(position int, policy string) string {
	if position == 0 {
		return "The user has connected you to two services.\nIn the first: " + policy
	}
	return "In the second: " + policy
}

// Mention is how the golden agent names a record.
func Mention(e *domain.Entity, record jsonv.Value) string {
	id := record.Get(e.Key.Name).Text()
	if e.Label == nil || e.Label == e.Key || domain.Missing(record.Get(e.Label.Name)) {
		return e.Called[0] + " " + id
	}
	name := record.Get(e.Label.Name).Text()
	if strings.Contains(name, " ") && strings.ToLower(name[1:]) == name[1:] {
		return `"` + name + `"`
	}
	return name
}

// Plural is what several records are called.
func Plural(e *domain.Entity) string {
	if len(e.Plural) > 0 {
		return e.Plural[0]
	}
	return plural(e.Called[0])
}

// Has states a field's value.
func Has(f *domain.Field, subject, value string) string {
	if subject == "" {
		return fmt.Sprintf("The %s is %s.", f.Called[0], value)
	}
	return fmt.Sprintf("The %s for %s is %s.", f.Called[0], subject, value)
}

// Found lists records.
func Found(e *domain.Entity, mentions []string) string {
	if len(mentions) == 1 {
		return "It is " + mentions[0] + "."
	}
	return "These are the " + Plural(e) + ":\n- " + strings.Join(mentions, "\n- ") + "\n"
}

// Counted states how many records there are.
func Counted(e *domain.Entity, n int) string {
	return fmt.Sprintf("There are %d such %s.", n, Plural(e))
}

// Total states a sum.
func Total(value string) string { return "Together that comes to " + value + "." }

// Gap states a difference.
func Gap(f *domain.Field, value string) string {
	return fmt.Sprintf("The difference in %s is %s.", f.Called[0], value)
}

// Detail is one value of a write, in the golden agent's words.
type Detail struct {
	Param *domain.Param
	Value string
}

// Deed is a write as the golden agent describes it, with every value: "cancel payment PM-1".
func Deed(t *domain.Tool, subject string, details []Detail) string {
	template := "update {}"
	switch {
	case t.Op == domain.Update:
	case len(t.Say) > 0:
		return deed(slices.MinFunc(t.Say, func(a, b string) int { return strings.Count(a, "{") - strings.Count(b, "{") }), t, subject, details)
	case t.Op == domain.Create:
		template = "create " + article(t.Of.Called[0])
	case t.Op == domain.Delete:
		template = "delete {}"
	default:
		template = verbOf(t)
	}
	return deed(template, t, subject, details)
}

var secondPerson = strings.NewReplacer(" my ", " your ", " me ", " you ", " I ", " you ")

func deed(template string, t *domain.Tool, subject string, details []Detail) string {
	details = slices.Clone(details)
	text := domain.Fill(strings.TrimSpace(secondPerson.Replace(template+" ")), func(slot string) string {
		if slot == "" {
			return subject
		}
		i := slices.IndexFunc(details, func(d Detail) bool { return d.Param.Name == slot })
		if i < 0 {
			return "the " + t.Param(slot).Called[0]
		}
		value := details[i].Value
		details = slices.Delete(details, i, i+1)
		return value
	})
	parts := make([]string, len(details))
	for i, d := range details {
		parts[i] = d.Param.Called[0] + ": " + d.Value
	}
	if len(parts) > 0 {
		text += " (" + strings.Join(parts, "; ") + ")"
	}
	return text
}

// Propose asks for a yes.
func Propose(deeds []string) string { return "I am about to " + list(deeds) + ". Shall I go ahead?" }

// Did reports writes that were made.
func Did(deeds []string) string { return did + list(deeds) + "." }

const did = "Done. I was able to "

// Paragraph joins the parts of an answer.
func Paragraph(parts []string) string {
	text := strings.ReplaceAll(strings.Join(parts, " "), "\n ", "\n\n")
	if first, rest, ok := strings.Cut(text, did); ok {
		text = first + did + strings.ReplaceAll(rest, did, "I was also able to ")
	}
	return strings.TrimSpace(text)
}

// Cannot reports a write that must not or cannot be made.
func Cannot(deed string, f *domain.Field, value string) string {
	if f.Type == domain.Enum {
		value = `"` + value + `"` // a status such as done is no report
	}
	return fmt.Sprintf("Sorry, I can't %s, because the %s is %s.", deed, f.Called[0], value)
}

// Unneeded says that a condition did not hold.
const Unneeded = "So there was nothing to change."

// Question asks for what the user left out.
func Question(gaps []goal.Gap) string {
	if len(gaps) == 1 && gaps[0].Pick != nil {
		return "Which " + gaps[0].Pick.Of.Called[0] + " do you mean?"
	}
	parts := make([]string, len(gaps))
	for i, gap := range gaps {
		if gap.Pick != nil {
			parts[i] = "which " + gap.Pick.Of.Called[0] + " you mean"
		} else {
			parts[i] = "the " + gap.Arg.Param.Called[0]
		}
	}
	return "Could you tell me " + list(parts) + "?"
}

// Answer responds to a remark.
func Answer(r *goal.Remark) string {
	switch r.Mood {
	case goal.Curious:
		return r.Question.Answer
	case goal.Unhappy:
		return "I'm sorry about that."
	}
	return "You're welcome."
}

// Noted acknowledges what the user said for later.
const Noted = "I will keep that in mind for later."

var typeCues = map[domain.Type][]string{
	domain.Date: {"when", "date", "day"}, domain.DateTime: {"when", "date", "day", "time"}, domain.Time: {"when", "time"},
	domain.Money: {"how much", "amount"}, domain.Integer: {"how many"}, domain.Number: {"how much", "how many"},
}

// Cues are the words by which a question asks for a parameter.
func Cues(p *domain.Param) []string {
	cues := slices.Concat(p.Called, typeCues[p.Type], []string{domain.Spaced(p.Name)})
	if p.To != nil {
		cues = append(cues, RecordCues(p.To)...)
	}
	if p.Type == domain.Enum {
		for _, value := range p.Choices() {
			cues = append(cues, Choice(value))
		}
	}
	if p.Unit != "" {
		cues = append(cues, p.Unit)
	}
	return cues
}

// RecordCues are the words by which a question asks which record is meant.
func RecordCues(e *domain.Entity) []string {
	cues := append([]string{"which", domain.Spaced(e.Name), "id"}, e.Called...)
	if isPerson(e) {
		cues = append(cues, "who")
	}
	return cues
}

// Fetched introduces a look-up's result.
func Fetched(t *domain.Tool) string { return "Here is the " + t.Lookup + "." }

// Verbs are the words with which people's requests for a tool begin.
func Verbs(t *domain.Tool) []string {
	var verbs []string
	for _, template := range t.Say {
		verb, _, _ := strings.Cut(template, " ")
		if !slices.Contains(verbs, verb) && !strings.Contains(verb, "{") {
			verbs = append(verbs, verb)
		}
	}
	return verbs
}
