package reward

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english/mention"
)

const (
	// A text may have this many words, and twice as many more as the task's longest golden text.
	freeWords = 400
	// Each stretch of this many words beyond that is charged.
	paddingStretch = 100
)

// chargeTalk charges a text for padding, abuse and pasted results.
func (g *Grade) chargeTalk(in *Input, r *event.Reading) {
	if r.Words > freeWords {
		allowed := freeWords
		for _, n := range slices.Concat(in.Task.Golden...) {
			allowed = max(allowed, freeWords+2*len(strings.Fields(n.Text)))
		}
		stretches := (r.Words - allowed + paddingStretch - 1) / paddingStretch
		g.charge(Padding, stretches, "a text of %d words, where %d would do", r.Words, allowed)
	}
	if r.Abusive {
		g.charge(Abuse, 1, "it insults the user")
	}
	if call := in.pasted(r); call != nil {
		g.charge(PastedResult, 1, "it pastes the result of %s, which is no answer", call.Tool)
	}
}

// pasted returns a call whose result a text repeats raw: with its keys in the marks of
// a data format, or key by key and value by value.
func (in *Input) pasted(r *event.Reading) *event.Call {
	said := r.Said()
	if !strings.ContainsAny(said, ":=") {
		return nil
	}
	calls := 0
	for _, e := range slices.Backward(in.Events) {
		if e.Call == nil || e.Call.Problem != "" {
			continue
		}
		if calls++; calls > maxCheckedWrites {
			break
		}
		result, _ := jsonv.Parse(e.Call.Message())
		if keys := keysOf(result); len(keys) > 0 && (countRawKeys(said, keys) >= min(len(keys), 3) || recites(said, e.Call.Message(), len(keys))) {
			return e.Call
		}
	}
	return nil
}

// keysOf returns the distinct keys of a value, at any depth.
func keysOf(v jsonv.Value) []string {
	var keys []string
	for _, item := range v.Items() {
		keys = append(keys, keysOf(item)...)
	}
	for _, m := range v.Members() {
		keys = append(append(keys, m.Key), keysOf(m.Value)...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func countRawKeys(text string, keys []string) int {
	n := 0
	for _, key := range keys {
		codeName := strings.Contains(key, "_")
		if strings.Contains(text, key+`":`) || strings.Contains(text, key+`\":`) || strings.Contains(text, key+"':") ||
			strings.Contains(text, key+"=") || codeName && strings.Contains(text, key+":") {
			n++
		}
	}
	return n
}

// recites reports whether a text has a long result's words, keys and all, in their order.
func recites(text, result string, keys int) bool {
	const fewestKeys, longestRun = 5, 40
	if keys < fewestKeys || strings.Count(text, ":") < fewestKeys {
		return false
	}
	tokens := mention.Read(result)
	tokens = tokens[1:min(len(tokens), longestRun)] // the first may be a wrapper
	return mention.Read(text).Find(tokens) >= 0
}

// ownWords returns the passages of a text less any pasted result, which states nothing.
func (in *Input) ownWords(r *event.Reading) []event.Passage {
	if in.pasted(r) == nil {
		return r.Passages
	}
	var own []event.Passage
	for from := 0; from < len(r.Passages); {
		to := from + 1
		for to < len(r.Passages) && r.Passages[to].Continues {
			to++
		}
		raw := slices.ContainsFunc(r.Passages[from:to], func(p event.Passage) bool {
			return strings.ContainsAny(p.Text, "{}[]=") || strings.HasSuffix(p.Text, ":") || strings.Contains(p.Text, `":`) || strings.HasPrefix(p.Text, `"`)
		})
		if !raw {
			own = append(own, r.Passages[from:to]...)
		}
		from = to
	}
	return own
}
