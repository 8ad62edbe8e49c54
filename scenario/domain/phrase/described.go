package phrase

import (
	"regexp"
	"strings"

	"github.com/wildgym/wildgym/scenario/domain"
)

var (
	// clauseEnd comes before any example, which could be the value that the user holds back.
	clauseEnd = regexp.MustCompile(`[.,:;('"\x60\n]| (such as|like|e\.g|for example|either|one of)\b`)
	nounEnd   = regexp.MustCompile(` (of|for|to|that|which|in|used)\b`)
	articled  = regexp.MustCompile(`^(the|an?) `)
)

// DescribedCues are the words in which a tool's own schema describes a parameter. An agent
// that reads "The tax number of the company" asks for that, and not for "the cnpj".
func DescribedCues(t *domain.Tool, p *domain.Param) []string {
	const longest = 20 // in words
	schema := t.Parameters
	for step := range strings.SplitSeq(p.Name, ".") {
		schema = schema.Get("properties").Get(step)
	}
	clause := clauseEnd.Split(strings.ToLower(schema.Get("description").Str()), 2)[0]
	clause = articled.ReplaceAllString(strings.TrimSpace(clause), "")
	if clause == "" || strings.Count(clause, " ") >= longest {
		return nil
	}
	// One word alone, such as "name", would fit other parameters too.
	if noun := nounEnd.Split(clause, 2)[0]; noun != clause && strings.Contains(noun, " ") {
		return []string{clause, noun}
	}
	return []string{clause}
}
