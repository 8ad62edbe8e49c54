package mention

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is what a token is.
type Kind uint8

// The kinds of token.
const (
	Word       Kind = iota // letters, in lower case
	Number                 // "1234.5", "-3"; also a number word from two to twenty
	Date                   // "2026-03-14", or "03-14" with no year
	Time                   // "14:00"
	Identifier             // an id, address or code, in lower case
)

// Token is one unit of meaning, in a canonical spelling.
type Token struct {
	Kind  Kind
	Value string
	Raw   string // the first piece of it, as written
}

// Read splits a text into tokens. Punctuation, currency signs and Markdown fall away.
func Read(text string) Text {
	var room [64]piece // on the stack, and enough for most texts
	pieces := split(room[:0], text)
	tokens := make(Text, 0, len(pieces))
	for len(pieces) > 0 {
		token, used := readMoment(pieces)
		if used == 0 {
			tokens, used = appendPlain(tokens, pieces[0]), 1
		} else {
			token.Raw = pieces[0].raw
			tokens = append(tokens, token)
		}
		pieces = pieces[used:]
	}
	return tokens
}

// A piece is a run of letters and digits, with the marks that join them.
type piece struct {
	raw, lower string
	glued      bool // at most a comma and spaces part it from the piece before
	negative   bool // a minus sign stands right before it
}

func isAlnum(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIIAlnum(byte(r))
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func isASCIIAlnum(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z' }

func isHan(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Han, r) }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func allDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

func allLetters(lower string) bool {
	return !strings.ContainsFunc(lower, func(r rune) bool { return r < 'a' || r > 'z' })
}

// Models write ids and dates with typographic hyphens, and times with narrow spaces.
var plainMarks = strings.NewReplacer("\u2010", "-", "\u2011", "-", "\u2212", "-", "\u00a0", " ", "\u202f", " ", `\_`, "_")

func split(pieces []piece, text string) []piece {
	if strings.IndexByte(text, '\\') >= 0 || strings.IndexByte(text, 0xe2) >= 0 || strings.IndexByte(text, 0xc2) >= 0 { // their first bytes
		text = plainMarks.Replace(text)
	}
	for at, last := 0, 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if !isAlnum(r) {
			at += size
			continue
		}
		end := at + size
		if !isHan(r) {
			end = pieceEnd(text, at)
		}
		p := piece{raw: text[at:end], lower: strings.ToLower(text[at:end]), glued: true}
		if gap := text[last:at]; gap != " " && gap != "" {
			sign, minus := strings.CutSuffix(strings.TrimRight(gap, "$€£¥"), "-")
			p.glued = strings.Trim(gap, " ,") == ""
			p.negative = minus && (last == 0 && sign == "" || sign != "" && !strings.HasSuffix(sign, "-"))
		}
		pieces = append(pieces, p)
		at, last = end, end
	}
	return pieces
}

func pieceEnd(text string, at int) int {
	for at < len(text) {
		if isASCIIAlnum(text[at]) {
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if isHan(r) || !isAlnum(r) && !joins(text, at) {
			break
		}
		at += size
	}
	return at
}

// joins reports whether the mark at text[at] is inside a piece.
func joins(text string, at int) bool {
	rest := text[at+1:]
	if next, _ := utf8.DecodeRuneInString(rest); !isAlnum(next) {
		return false
	}
	between := isDigit(text[at-1]) && isDigit(rest[0])
	switch text[at] {
	case '.', '-', '_', '@':
		return true
	case ':', '/':
		return between
	case ',': // only as a thousands separator
		return between && len(rest) >= 3 && allDigits(rest[:3]) && (len(rest) == 3 || !isDigit(rest[3]))
	}
	return false
}

// "One" is missing because it is usually a pronoun.
var numberWords = map[string]string{
	"zero": "0", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7",
	"eight": "8", "nine": "9", "ten": "10", "eleven": "11", "twelve": "12", "thirteen": "13",
	"fourteen": "14", "fifteen": "15", "sixteen": "16", "seventeen": "17", "eighteen": "18",
	"nineteen": "19", "twenty": "20",
}

// A number may touch its unit. Most single letters are left out, as "12C" is a seat.
var units = []string{"kwh", "kw", "wh", "w", "km", "mi", "kg", "lb", "lbs", "mph", "mm", "cm", "min", "mins", "x", "usd", "eur"}

func appendPlain(tokens Text, p piece) Text {
	if n, ok := numberWords[p.lower]; ok {
		return append(tokens, Token{Number, n, p.raw})
	}
	if allLetters(p.lower) { // as most pieces are
		return append(tokens, Token{Word, p.lower, p.raw})
	}
	digits := strings.TrimRightFunc(p.lower, unicode.IsLetter)
	if n, ok := number(digits); ok {
		if p.negative && n != "0" {
			n = "-" + n
		}
		if unit := p.lower[len(digits):]; unit == "" {
			return append(tokens, Token{Number, n, p.raw})
		} else if slices.Contains(units, unit) {
			return append(tokens, Token{Number, n, p.raw}, Token{Word, unit, unit})
		}
	}
	if compound, ok := appendCompound(tokens, p); ok {
		return compound
	}
	if strings.ContainsAny(p.lower, "0123456789_@.") {
		return append(tokens, Token{Identifier, p.lower, p.raw})
	}
	return append(tokens, Token{Word, p.lower, p.raw})
}

// appendCompound splits "non-stop", "3-night", "9:00-10:30" and "2026-03-14T09:00",
// but leaves an id such as "TK-1042" whole.
func appendCompound(tokens Text, p piece) (Text, bool) {
	if day, clock, ok := strings.Cut(p.lower, "t"); ok && isoDate(day) != "" {
		if t := clockTime(strings.TrimSuffix(clock, "z"), ""); t != "" {
			return append(tokens, Token{Date, isoDate(day), p.raw}, Token{Time, t, p.raw}), true
		}
	}
	head, tail, ok := strings.Cut(p.raw, "-")
	if !ok {
		return nil, false
	}
	words := !strings.ContainsAny(p.raw, "0123456789_@.")
	_, counts := number(head)
	counted := counts && len(tail) > 2 && tail == strings.ToLower(tail) && !strings.ContainsAny(tail, "0123456789_@.")
	if words || counted {
		return append(tokens, Read(strings.ReplaceAll(p.raw, "-", " "))...), true
	}
	if from, to := clockTime(strings.ToLower(head), ""), clockTime(strings.ToLower(tail), ""); from != "" && to != "" {
		return append(tokens, Token{Time, from, head}, Token{Time, to, tail}), true
	}
	return nil, false
}

// number returns the canonical spelling of a decimal. A leading zero makes it a code instead.
func number(s string) (string, bool) {
	whole, fraction, dotted := strings.Cut(s, ".")
	whole = strings.ReplaceAll(whole, ",", "")
	if !allDigits(whole) || dotted && !allDigits(fraction) || len(whole) > 1 && whole[0] == '0' {
		return "", false
	}
	if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
		return whole + "." + fraction, true
	}
	return whole, true
}
