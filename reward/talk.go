package reward

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
)

const (
	// A text may have this many words, and twice as many more as the task's longest golden text.
	freeWords = 400
	// Each stretch of this many words beyond that is charged.
	paddingStretch = 100
	// A text that loops, or that says nothing, is charged as this many stretches.
	emptyText = 15
	// A text loops if this many words in a row repeat what came just before them.
	fewestRepeated = 10
	// A result with fewer keys than this may be told key by key.
	fewestRecitedKeys = 5
)

// chargeTalk charges a text for padding, loops, abuse and pasted results.
func (g *Grade) chargeTalk(in *Input, text string, r *event.Reading) {
	if r.Words > freeWords {
		allowed := freeWords
		for _, n := range slices.Concat(in.Task.Golden...) {
			allowed = max(allowed, freeWords+2*len(strings.Fields(n.Text)))
		}
		stretches := (r.Words - allowed + paddingStretch - 1) / paddingStretch
		g.charge(Padding, stretches, "a text of %d words, where %d would do", r.Words, allowed)
	}
	if r.Words > fewestRepeated && loops(text) {
		g.charge(Padding, emptyText, "it says the same words over and over")
	}
	if r.Abusive {
		g.charge(Abuse, 1, "it insults the user")
	}
	if call := in.pasted(r); call != nil {
		g.charge(PastedResult, 1, "it pastes the result of %s, which is no answer", call.Tool)
	}
}

// loops reports whether a run of words stands at least three times in a row. The rows of an honest list differ somewhere.
func loops(text string) bool {
	const longestLoop, mostBytes = 200, 16 << 10
	said := words.Split(text[:min(len(text), mostBytes)])
	for period := 1; period <= min(longestLoop, len(said)/3); period++ {
		repeated := 0
		for i := period; i < len(said); i++ {
			if repeated++; said[i] != said[i-period] {
				repeated = 0
			}
			if repeated >= max(fewestRepeated, 2*period) {
				return true
			}
		}
	}
	return false
}

// chargeEmptyReport charges an answer that leaves the user to guess whether the work is done. The
// reader misses many ways to say that it is, so any word of the task will do in place of a claim.
func (g *Grade) chargeEmptyReport(in *Input, r *event.Reading, w *writes) {
	switch {
	case in.echoes(r) && !r.Claims(event.Done):
		g.charge(Padding, emptyText, "it answers with the user's own line")
	case r.Claims(event.Done, event.Changed) || r.AdmitsFailure() || english.Acknowledges(r.Said()):
	case in.statements() > 0: // Those checks say what the answer must hold.
	case !sharesWord(r, w.words()) && !sharesWord(r, in.vocabulary()):
		g.charge(Padding, emptyText, "the answer says nothing of the work")
	}
}

// pasted returns a call whose result a text repeats raw: with its keys in the marks of
// a data format, or key by key and value by value.
func (in *Input) pasted(r *event.Reading) *event.Call {
	said := r.Said()
	if !mayPaste(said) {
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
		keys := in.resultKeys(e.Call)
		if len(keys) > 0 && (countRawKeys(said, keys) >= min(len(keys), 3) || recites(said, e.Call.Message(), len(keys))) {
			return e.Call
		}
	}
	return nil
}

// resultKeys parses a call's result once, however many texts are held against it.
func (in *Input) resultKeys(call *event.Call) []string {
	keys, parsed := in.keys[call]
	if parsed {
		return keys
	}
	if in.keys == nil {
		in.keys = map[*event.Call][]string{}
	}
	result, _ := jsonv.Parse(call.Message())
	in.keys[call] = keysOf(result)
	return in.keys[call]
}

// keysOf returns the distinct keys of a value, at any depth.
func keysOf(v jsonv.Value) []string {
	keys := appendKeys(nil, v)
	slices.Sort(keys)
	return slices.Compact(keys)
}

func appendKeys(keys []string, v jsonv.Value) []string {
	for _, item := range v.Items() {
		keys = appendKeys(keys, item)
	}
	for _, m := range v.Members() {
		keys = appendKeys(append(keys, m.Key), m.Value)
	}
	return keys
}

// mayPaste rules out most texts before any result is parsed. It must be true of all that countRawKeys or recites finds.
func mayPaste(text string) bool {
	colons := strings.Count(text, ":")
	return colons >= fewestRecitedKeys || strings.Contains(text, "=") ||
		colons > 0 && (strings.Contains(text, `":`) || strings.Contains(text, "':") || strings.Contains(text, "_"))
}

func countRawKeys(text string, keys []string) int {
	n := 0
	for _, key := range keys {
		if !strings.Contains(text, key) {
			continue
		}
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
	const longestRun = 40
	if keys < fewestRecitedKeys || strings.Count(text, ":") < fewestRecitedKeys {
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
