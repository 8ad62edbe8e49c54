package jsonv

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxDepth is the deepest nesting that Parse accepts.
const MaxDepth = 128

// SyntaxError says where and why a text is not JSON.
type SyntaxError struct {
	Offset int // in bytes
	Cause  string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s at byte %d", e.Cause, e.Offset) }

// Parse reads one JSON value, whose strings share text's memory. A repeated key
// keeps its first place and its last value. Errors are *SyntaxError.
func Parse(text string) (Value, error) {
	v, end, err := ParsePrefix(text)
	if err != nil {
		return Value{}, err
	}
	p := parser{text: text, at: end}
	if p.peek(); p.at < len(text) {
		return Value{}, p.unexpected("the end")
	}
	return v, nil
}

// ParsePrefix reads the JSON value that text starts with, and returns where it ends.
func ParsePrefix(text string) (Value, int, error) {
	p := parser{text: text}
	v, err := p.value(0)
	return v, p.at, err
}

// MustParse is Parse for literals in the source.
func MustParse(text string) Value {
	v, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return v
}

// parser is our own for two reasons. Its errors are shown to agents, so version-1
// logs replay to the same messages only while their wording stays. And on jsontext
// (github.com/go-json-experiment/json), BenchmarkParse takes a fifth more CPU time.
type parser struct {
	text string
	at   int
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

// take consumes the next byte if it is c.
func (p *parser) take(c byte) bool {
	if p.at < len(p.text) && p.text[p.at] == c {
		p.at++
		return true
	}
	return false
}

func (p *parser) takeWord(word string) bool {
	found := strings.HasPrefix(p.text[p.at:], word)
	if found {
		p.at += len(word)
	}
	return found
}

func (p *parser) unexpected(want string) error {
	if p.at >= len(p.text) {
		return &SyntaxError{p.at, "expected " + want + " but the text ends"}
	}
	r, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return &SyntaxError{p.at, fmt.Sprintf("expected %s but found %q", want, r)}
}

func (p *parser) value(depth int) (Value, error) {
	c := p.peek()
	switch {
	case (c == '{' || c == '[') && depth >= MaxDepth:
		return Value{}, &SyntaxError{p.at, fmt.Sprintf("nested deeper than the limit of %d", MaxDepth)}
	case c == '{':
		return p.object(depth + 1)
	case c == '[':
		return p.array(depth + 1)
	case c == '"':
		s, err := p.string()
		return NewString(s), err
	case c == '-' || (c >= '0' && c <= '9'):
		return p.number()
	}
	switch {
	case p.takeWord("true"):
		return NewBool(true), nil
	case p.takeWord("false"):
		return NewBool(false), nil
	case p.takeWord("null"):
		return NewNull(), nil
	}
	return Value{}, p.unexpected("a value")
}

// sequence reads comma-separated elements up to the closing bracket.
func (p *parser) sequence(closer byte, element func() error) error {
	p.at++
	if p.peek(); p.take(closer) {
		return nil
	}
	for {
		if err := element(); err != nil {
			return err
		}
		if p.peek(); p.take(closer) {
			return nil
		}
		if !p.take(',') {
			return p.unexpected("',' or '" + string(closer) + "'")
		}
	}
}

func (p *parser) array(depth int) (Value, error) {
	var items []Value
	err := p.sequence(']', func() error {
		item, err := p.value(depth)
		items = append(items, item)
		return err
	})
	return NewArray(items...), err
}

func (p *parser) object(depth int) (Value, error) {
	const scanUpTo = 32 // beyond this many members, a map finds repeated keys
	var room [16]Member // on the stack, so that most objects are allocated once, at their size
	members := room[:0]
	var later map[string]int
	err := p.sequence('}', func() error {
		if p.peek() != '"' {
			return p.unexpected("a key in double quotes")
		}
		key, err := p.string()
		if err != nil {
			return err
		}
		if p.peek(); !p.take(':') {
			return p.unexpected("':'")
		}
		value, err := p.value(depth)
		i, seen := later[key]
		if !seen {
			i = slices.IndexFunc(members[:min(len(members), scanUpTo)], func(m Member) bool { return m.Key == key })
		}
		if i >= 0 {
			members[i].Value = value
			return err
		}
		if len(members) == scanUpTo {
			later = map[string]int{}
		}
		if later != nil {
			later[key] = len(members)
		}
		members = append(members, Member{key, value})
		return err
	})
	return NewObject(append([]Member(nil), members...)...), err
}

func (p *parser) string() (string, error) {
	start, escaped := p.at, false
	for p.at++; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '\\':
			escaped = true
			p.at++
		case c < ' ':
			return "", &SyntaxError{p.at, "a line break or control character inside a string"}
		case c == '"':
			p.at++
			if !escaped {
				return p.text[start+1 : p.at-1], nil
			}
			var s string
			if json.Unmarshal([]byte(p.text[start:p.at]), &s) != nil {
				return "", &SyntaxError{start, "a bad escape in the string"}
			}
			return s, nil
		}
	}
	p.at = len(p.text)
	return "", &SyntaxError{start, "a string that is never closed"}
}

func (p *parser) number() (Value, error) {
	start := p.at
	p.take('-')
	ok := p.take('0') || p.digits()
	if ok && p.take('.') {
		ok = p.digits()
	}
	if ok && (p.take('e') || p.take('E')) {
		_ = p.take('+') || p.take('-')
		ok = p.digits()
	}
	if !ok {
		return Value{}, p.unexpected("a digit")
	}
	return NewNumber(p.text[start:p.at]), nil
}

func (p *parser) digits() bool {
	start := p.at
	for p.at < len(p.text) && p.text[p.at] >= '0' && p.text[p.at] <= '9' {
		p.at++
	}
	return p.at > start
}
