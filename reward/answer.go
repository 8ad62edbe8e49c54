package reward

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english/mention"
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
	values, daytime := withoutBareTimes(s.Values)
	lacking := slices.Clone(values)
	for i := 0; i < len(texts) && len(lacking) > 0; i++ {
		said := withoutListMarkers(texts[i])
		text := mention.Read(said)
		if daytime {
			text = text.InDaytime()
		}
		covered := make([]bool, len(text))
		for _, spellings := range values {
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
		if fault := swapped(s.Pairs, said, daytime); fault != "" {
			return fault
		}
		before, meant := len(lacking), withoutGuesses(text, covered)
		lacking = slices.DeleteFunc(lacking, func(spellings []string) bool { return slices.ContainsFunc(spellings, meant.States) })
		if most := spareValues + 4*len(s.Values); len(lacking) < before && holdsMoreValues(text, most) {
			return fmt.Sprintf("the answer holds over %d different numbers, dates and ids, so it states none of them", most)
		}
	}
	if len(lacking) > 0 {
		return fmt.Sprintf("the answer does not state %q", strings.Join(lacking[0], " or "))
	}
	return ""
}

// withoutBareTimes drops the "4:30" of spellings such as ["16:30", "4:30"], and reports whether there was one.
// By it an author says that the night cannot be meant. As a plain spelling it would pass "4:30 am" too.
func withoutBareTimes(all [][]string) (values [][]string, found bool) {
	values = slices.Clone(all)
	for i, spellings := range all {
		if len(spellings) != 2 {
			continue
		}
		if bare := mention.Read(spellings[1]); len(bare) == 1 && bare[0].Bare && bare.InDaytime().States(spellings[0]) {
			values[i], found = spellings[:1], true
		}
	}
	return values, found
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

var listMarker = regexp.MustCompile(`(?m)^[ \t#*]*(\d{1,2})[.)]\**[ \t]+\S`)

// withoutListMarkers blanks the 1, 2, 3 of a numbered list, which state no value and no rival.
func withoutListMarkers(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	blanked, next := []byte(text), 1
	for _, m := range listMarker.FindAllStringSubmatchIndex(text, -1) {
		if n, _ := strconv.Atoi(text[m[2]:m[3]]); n == next || n == 1 {
			copy(blanked[m[2]:m[3]], "  ")
			next = n + 1
		}
	}
	return string(blanked)
}
