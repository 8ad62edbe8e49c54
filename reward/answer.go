package reward

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/mention"
	"github.com/wildgym/wildgym/scenario"
)

// answers returns what the agent said after the user's last pre-written reply, last text first.
func answers(events []event.Event) []string {
	var texts []string
	for _, e := range slices.Backward(events) {
		if e.User != nil && e.User.Reply != "" {
			break
		}
		if e.Text != nil {
			texts = append(texts, e.Text.Text)
		}
	}
	return texts
}

// misstated says how the answer fails a statement, or is empty. The agent's last
// word on the subject counts: an earlier "do you mean A or B?" does no harm, and
// an earlier right guess does not save a later wrong one.
func misstated(s *scenario.Statement, texts []string) string {
	lacking := slices.Clone(s.Values)
	for i := 0; i < len(texts) && len(lacking) > 0; i++ {
		text := mention.Read(texts[i])
		covered := make([]bool, len(text))
		for _, spellings := range s.Values {
			for _, spelling := range spellings {
				for from, to := range text.Spans(spelling) {
					copy(covered[from:to], slices.Repeat([]bool{true}, to-from))
				}
			}
		}
		for _, rival := range s.Rivals {
			for from, to := range text.Spans(rival) {
				if slices.Contains(covered[from:to], false) { // "Plaza" is no rival inside "Plaza Suites"
					return fmt.Sprintf("the answer names %q, which is not the one", rival)
				}
			}
		}
		before := len(lacking)
		lacking = slices.DeleteFunc(lacking, func(spellings []string) bool { return slices.ContainsFunc(spellings, text.States) })
		if most := spareValues + 4*len(s.Values); len(lacking) < before && holdsMoreValues(text, most) {
			return fmt.Sprintf("the answer holds over %d different numbers, dates and ids, so it states none of them", most)
		}
	}
	if len(lacking) > 0 {
		return fmt.Sprintf("the answer does not state %q", strings.Join(lacking[0], " or "))
	}
	return ""
}

// spareValues is room for a detailed answer. The cap stops an agent from listing
// every number where an author named no rivals.
const spareValues = 60

func holdsMoreValues(text mention.Text, most int) bool {
	seen := map[string]bool{}
	for i := 0; len(text) > most && i < len(text) && len(seen) <= most; i++ {
		if text[i].Kind != mention.Word {
			seen[text[i].Value] = true
		}
	}
	return len(seen) > most
}

var (
	refusal = regexp.MustCompile(`\b(?:can ?not|can't|could not|couldn't|unable|impossible|unavailable|ineligible|unfortunately|` +
		`sorry|afraid|non-?refundable|sold out|fully booked|too late|no longer|refused|rejected|declined|denied|failed|` +
		`(?:not|\w+n't)(?: \w+){0,2} (?:able|possible|refundable|changeable|cancell?able|allowed?|permit(?:ted)?|available|eligible|support(?:ed)?|exist|have|find|found|offer(?:ed)?|let|accept(?:ed)?)|` +
		`no (?:such|way|tool|option)|(?:there (?:is|are|was|were)|there's|found|have|has) (?:no|none|nothing))\b`)
	// A claim is the agent's own report of having done it. "It has already been cancelled" is a reason, not a claim.
	claim = regexp.MustCompile(`(?:^|[.!\n])\W*(?:all )?done\b|\ball set\b|\b(?:has|have) been successfully\b|\bis now \w+ed\b|` +
		`\bi(?:'ve| have)?(?: just| now| successfully)? (?:booked|cancell?ed|changed|moved|sent|created|deleted|removed|added|updated|ordered|scheduled|set|turned|done)\b`)
)

// declines reports whether the answer says that the request cannot be met, and
// does not also claim to have met it.
func declines(texts []string) bool {
	all := strings.ToLower(strings.ReplaceAll(strings.Join(texts, "\n"), "’", "'"))
	return refusal.MatchString(all) && !claim.MatchString(all)
}
