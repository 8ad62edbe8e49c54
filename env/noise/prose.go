package noise

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// Text returns policy text, or other prose, in noisy names.
func (v *View) Text(s string) string {
	if !v.changed {
		return s
	}
	longest := v.plan.policy.Load()
	if longest != nil && longest.text == s {
		return v.prose(longest.template, nil)
	}
	t := v.plan.find(s, scope{})
	if longest == nil || len(s) > len(longest.text) {
		v.plan.policy.Store(&policy{s, t})
	}
	return v.prose(t, nil)
}

// Error returns an error or a refusal of that tool in noisy names.
func (v *View) Error(tool, message string) string {
	if !v.changed {
		return message
	}
	f, s := v.byCleanName(tool), scope{isError: true}
	if f != nil {
		s.own = f.form
	}
	return v.prose(v.plan.find(message, s), f)
}

func (v *View) prose(t template, own *offer) string {
	var b strings.Builder
	b.Grow(t.size() + 16*len(t))
	t.fill(&b, v, own, false)
	return b.String()
}

// sharedName names a parameter that several tools may have. Where noise has
// made them disagree, no one name is true, so it falls back on plain words.
func (v *View) sharedName(cleanName, quote string) string {
	name := ""
	for i := range v.plan.clean.offers {
		f := &v.offers[i]
		if j := slices.Index(f.cleanParams, cleanName); j >= 0 {
			if name != "" && name != f.params[j] {
				return plainWords(cleanName)
			}
			name = f.params[j]
		}
	}
	return quote + name + quote
}

// plainWords turns order_id and orderId into "order id".
func plainWords(name string) string {
	var b strings.Builder
	for i := range len(name) {
		if i > 0 && isUpper(name[i]) && isLower(name[i-1]) {
			b.WriteByte(' ')
		}
		b.WriteByte(name[i])
	}
	return strings.ToLower(strings.TrimSpace(strings.ReplaceAll(b.String(), "_", " ")))
}

// index lists the clean names by their first word, longest first.
type index map[string][]string

func newIndex(offers []offer) index {
	x := index{}
	for i := range offers {
		for _, name := range append([]string{offers[i].tool.Name}, offers[i].cleanParams...) {
			if word := name[:wordEnd(name, 0)]; word != "" && !slices.Contains(x[word], name) {
				x[word] = append(x[word], name)
				slices.SortStableFunc(x[word], func(a, b string) int { return len(b) - len(a) })
			}
		}
	}
	return x
}

// at returns the name that starts with the word s[start:end], or "".
func (x index) at(s string, start, end int) string {
	for _, name := range x[s[start:end]] {
		if after := start + len(name); strings.HasPrefix(s[start:], name) && wordEnd(s, after) == after {
			return name
		}
	}
	return ""
}

// scope says whose words a text is.
type scope struct {
	own     *form // nil for policy text
	nested  bool  // it describes something inside a parameter
	isError bool
}

// find turns prose into a template, with a gap wherever it means a name.
func (p *plan) find(s string, in scope) template {
	var t template
	x, offers := p.index(), p.clean.offers
	from, lastTool, lastToolAt := 0, -1, 0
	for at := 0; at < len(s); at++ {
		end := wordEnd(s, at)
		if end == at {
			continue
		}
		name := x.at(s, at, end)
		if name == "" {
			at = end
			continue
		}
		end = at + len(name)
		m := mention{s[:at], name, s[end:]}
		tool := slices.IndexFunc(offers, func(f offer) bool { return f.tool.Name == name })
		var found piece
		switch {
		case in.own != nil && slices.Contains(in.own.cleanParams, name) && (tool < 0 || !m.calledTool()):
			if m.meansParam(in, x) && !in.own.meansOtherwise(m, in.nested) {
				found = piece{gap: paramName, tool: self, param: slices.Index(in.own.cleanParams, name)}
			}
		case tool >= 0:
			if m.looksLikeCode() || m.calledTool() || m.quotedAsName(x) {
				found, lastTool, lastToolAt = piece{gap: toolName, tool: tool}, tool, end
			}
		case !m.meansParam(scope{}, x) || (in.own != nil && in.own.meansOtherwise(m, true)):
		case lastTool >= 0 && slices.Contains(offers[lastTool].cleanParams, name) && sameSentence(s[lastToolAt:at]):
			found = piece{gap: paramName, tool: lastTool, param: slices.Index(offers[lastTool].cleanParams, name)}
		case in.own == nil || in.isError:
			// In a description, another tool's parameter is more likely a field of the result.
			found = piece{gap: sharedParam, word: name, quote: m.quote()}
			if at-len(found.quote) < from {
				found.quote = ""
			}
			at, end = at-len(found.quote), end+len(found.quote)
		}
		if found.gap != noGap {
			found.text, from = s[from:at], end
			t = append(t, found)
		}
		at = end - 1
	}
	return append(t, piece{text: s[from:]})
}

func sameSentence(between string) bool {
	const farthest = 400
	return len(between) < farthest && !strings.Contains(between, ". ") && !strings.Contains(between, "\n")
}

// mention is a clean name in its context. It may be just an ordinary word.
type mention struct{ before, name, after string }

// looksLikeCode is true of order_id and getWeather, which are no words.
func (m mention) looksLikeCode() bool {
	for i := 1; i < len(m.name); i++ {
		c := m.name[i]
		if c == '_' || m.name[0] == '_' || (isLower(m.name[i-1]) && (isUpper(c) || isDigit(c))) {
			return true
		}
	}
	return false
}

func (m mention) quote() string {
	for _, q := range []string{"`", `"`, "'"} {
		if strings.HasSuffix(m.before, q) && strings.HasPrefix(m.after, q) {
			return q
		}
	}
	return ""
}

// unquoted returns the text on each side, outside any quotes.
func (m mention) unquoted() (before, after string) {
	n := len(m.quote())
	return m.before[:len(m.before)-n], m.after[n:]
}

func (m mention) between(prefixes, suffixes []string) bool {
	before, after := m.unquoted()
	return slices.ContainsFunc(prefixes, func(p string) bool {
		start := len(before) - len(p)
		return start >= 0 && strings.EqualFold(before[start:], p) && (start == 0 || !isWordByte(before[start-1]))
	}) || slices.ContainsFunc(suffixes, func(s string) bool {
		return strings.HasPrefix(after, s) && (!isWordByte(s[len(s)-1]) || wordEnd(after, len(s)) == len(s))
	})
}

func (m mention) calledTool() bool {
	return m.between([]string{"call ", "calling ", "use "}, []string{" tool", " function", "("})
}

func (m mention) calledParam() bool {
	return m.between([]string{"parameter ", "argument "}, []string{" parameter", " argument", "="})
}

// quotedAsName is true of `date`, and of 'date' unless that reads as a value.
func (m mention) quotedAsName(x index) bool {
	return m.quote() == "`" || (m.quote() != "" && !m.quotedAsValue(x))
}

// quotedAsValue is true of "defaults to 'date'", and of "'date' or 'price'" if price is no name.
func (m mention) quotedAsValue(x index) bool {
	q := m.quote()
	if q == "" || q == "`" || m.calledParam() {
		return false
	}
	if m.between([]string{"is ", "be ", "to ", "as ", "either ", "default ", "default: ", "e.g. ", "e.g., ", "example, "}, nil) {
		return true
	}
	isValue := func(word string) bool { return x[word] == nil && !(mention{name: word}).looksLikeCode() }
	before, after := m.unquoted()
	for _, joint := range []string{", ", ",", " or ", ", or ", " and ", ", and ", "/"} {
		if rest, ok := strings.CutPrefix(after, joint+q); ok && isValue(rest[:wordEnd(rest, 0)]) {
			return true
		}
		if rest, ok := strings.CutSuffix(before, q+joint); ok {
			start := strings.LastIndex(rest, q) + 1
			if isValue(rest[start:]) || (mention{rest[:start], rest[start:], q}).quotedAsValue(x) {
				return true
			}
		}
	}
	return false
}

func (m mention) meansParam(in scope, x index) bool {
	if m.looksLikeCode() {
		// "The siteId field returned by ..." speaks of a result, and results keep their keys.
		return in.isError || (!m.quotedAsValue(x) && !m.between(nil, []string{" field returned", " field of", " field in"}))
	}
	// An API's errors often open with the bare name: "date must be in the future".
	opensError := in.isError && m.before == "" && m.between(nil, []string{" must", " should", " is", " cannot", " has", " needs", ":"})
	return opensError || m.calledParam() || m.quotedAsName(x)
}

// meansOtherwise reports whether a mention is rather one of the tool's values
// or, if nested is set, a key inside a parameter. Neither is ever renamed.
func (f *form) meansOtherwise(m mention, nested bool) bool {
	if m.calledParam() && !nested {
		return false
	}
	var holds func(s jsonv.Value) bool
	holds = func(s jsonv.Value) bool {
		isValue := slices.ContainsFunc(s.Get("enum").Items(), func(v jsonv.Value) bool { return v.Str() == m.name })
		return isValue || (nested && !s.Get("properties").Get(m.name).IsZero()) || slices.ContainsFunc(s.Items(), holds) ||
			slices.ContainsFunc(s.Members(), func(m jsonv.Member) bool { return holds(m.Value) })
	}
	return holds(f.tool.Parameters.Get("properties"))
}

// wordEnd returns where the run of word bytes from start ends.
func wordEnd(s string, start int) int {
	for start < len(s) && isWordByte(s[start]) {
		start++
	}
	return start
}

func isLower(c byte) bool    { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool    { return c >= 'A' && c <= 'Z' }
func isDigit(c byte) bool    { return c >= '0' && c <= '9' }
func isWordByte(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) || c == '_' }
