package action

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/wildgym/wildgym/internal/jsonv"
)

const gemmaQuote = `<|"|>`

// literals reads values as JSON, Python or Gemma spell them, which models mix.
// A Python parser would not do: a parameter may be called from, and a tool get-time.
type literals struct {
	rest     string
	bareKeys bool // an object's keys may lack quotes, as Gemma's do
	failed   bool // it stays set, and what is read after it means nothing
}

// wholeLiteral reads a text that is one value and nothing else.
func wholeLiteral(text string) (jsonv.Value, bool) {
	l := literals{rest: text}
	value := l.value(0)
	return value, !l.failed && skipSpace(l.rest) == ""
}

// accept moves past a token if it is next.
func (l *literals) accept(token string) bool {
	rest, found := strings.CutPrefix(skipSpace(l.rest), token)
	if found {
		l.rest = rest
	}
	return found
}

func (l *literals) require(ok bool) { l.failed = l.failed || !ok }

// list reads items, with commas between them, up to and including the closing bracket.
func (l *literals) list(closer string, item func()) {
	for !l.failed && !l.accept(closer) {
		item()
		if !l.accept(",") {
			l.require(l.accept(closer))
			return
		}
	}
}

var (
	word    = regexp.MustCompile(`^[\w.+-]+`)
	bareKey = regexp.MustCompile(`^[^:=,(){}\[\]<>"'\n]+`)
)

// match moves past a pattern if it is next, and returns its text.
func (l *literals) match(pattern *regexp.Regexp) string {
	l.rest = skipSpace(l.rest)
	text := pattern.FindString(l.rest)
	l.rest = l.rest[len(text):]
	return strings.TrimSpace(text)
}

func (l *literals) value(depth int) jsonv.Value {
	l.require(depth < jsonv.MaxDepth-1)
	if text, ok := l.quoted(); ok {
		return jsonv.NewString(text)
	}
	switch {
	case l.accept("{"):
		return jsonv.NewObject(l.members("}", ":", l.bareKeys, depth+1).members...)
	case l.accept("["):
		return l.array("]", depth+1)
	case l.accept("("):
		return l.array(")", depth+1)
	}
	text := strings.ToLower(l.match(word))
	if text == "none" {
		return jsonv.NewNull()
	}
	value, err := jsonv.Parse(text)
	l.require(err == nil)
	return value
}

func (l *literals) array(closer string, depth int) jsonv.Value {
	var items []jsonv.Value
	l.list(closer, func() { items = append(items, l.value(depth)) })
	return jsonv.NewArray(items...)
}

func (l *literals) members(closer, separator string, bareKeys bool, depth int) *arguments {
	var args arguments
	l.list(closer, func() {
		key, quoted := l.quoted()
		if !quoted && bareKeys {
			key = l.match(bareKey)
		}
		l.require(l.accept(separator))
		l.require(args.add(key, l.value(depth)))
	})
	return &args
}

// quoted reads a string if one is next.
func (l *literals) quoted() (text string, found bool) {
	if l.accept(gemmaQuote) { // it has no escapes
		text, l.rest, found = strings.Cut(l.rest, gemmaQuote)
		l.require(found)
		return text, true
	}
	l.rest = skipSpace(l.rest)
	if strings.HasPrefix(l.rest, `"`) && !strings.HasPrefix(l.rest, `"""`) {
		v, n, err := jsonv.ParsePrefix(l.rest)
		if err == nil {
			l.rest = l.rest[n:]
			return v.Str(), true
		}
	}
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if l.accept(quote) {
			return l.pythonString(quote), true
		}
	}
	return "", false
}

// pythonString reads up to the closing quote. An unknown escape keeps its backslash, as in Python.
func (l *literals) pythonString(quote string) string {
	var text strings.Builder
	for l.rest != "" {
		if rest, closed := strings.CutPrefix(l.rest, quote); closed {
			l.rest = rest
			return text.String()
		}
		within := byte('"')
		if strings.HasPrefix(l.rest, `\'`) {
			within = '\''
		}
		r, _, rest, err := strconv.UnquoteChar(l.rest, within)
		if err != nil {
			var size int
			r, size = utf8.DecodeRuneInString(l.rest)
			rest = l.rest[size:]
		}
		text.WriteRune(r)
		l.rest = rest
	}
	l.failed = true
	return ""
}

// readPython reads [f(key=value), g()], or the same calls with no brackets, one a line.
func readPython(s string) (calls []Call, rest string) {
	l := literals{rest: s}
	var name string
	call := func() {
		name = l.match(word)
		l.require(name != "" && l.accept("("))
		calls = append(calls, l.members(")", "=", true, 1).call(name))
	}
	if l.accept("[") {
		l.list("]", call)
	} else {
		for ended := false; !ended && !l.failed; {
			call()
			l.accept(",")
			_, ended = endBlock(l.rest)
		}
	}
	if l.failed || calls == nil {
		body, rest := cutBlock(s)
		if name == "" {
			return []Call{salvage(body)}, rest
		}
		return []Call{malformed(name, body)}, rest
	}
	rest, _ = endBlock(l.rest)
	return calls, rest
}

// readGemma reads call:f{key:<|"|>text<|"|>,n:2}.
func readGemma(s string) ([]Call, string) {
	l := literals{rest: s, bareKeys: true}
	l.require(l.accept("call:"))
	name := l.match(word)
	l.require(l.accept("{"))
	args := l.members("}", ":", true, 1)
	rest, ends := endBlock(l.rest)
	if l.failed || !ends {
		return broken(name, s)
	}
	return []Call{args.call(name)}, rest
}
