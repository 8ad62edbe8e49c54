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
	Number                 // "1234.5", "-3"; also a number word from two to ninety-nine
	Date                   // "2026-03-14", or "03-14" with no year
	Time                   // "14:00"
	Identifier             // an id, address or code, in lower case
)

// Token is one unit of meaning, in a canonical spelling.
type Token struct {
	Value string
	Raw   string // the first piece of it, as written
	Kind  Kind
	// Listed says that it follows the token before as in a list: after a comma, and not after "=" or a full stop.
	Listed bool
	// Bare says that it is a time, such as "4:30", which does not say its half of the day. Value takes it for the first.
	Bare bool
}

func newToken(kind Kind, value, raw string) Token { return Token{Kind: kind, Value: value, Raw: raw} }

// Read splits a text into tokens. Punctuation, currency signs and Markdown fall away.
func Read(text string) Text {
	var room [32]piece // on the stack, and enough for most texts
	// Growing a long list step by step would take five times its memory.
	pieces := split(slices.Grow(room[:0], strings.Count(text, " ")+1), text)
	tokens := make(Text, 0, len(pieces))
	for len(pieces) > 0 {
		first, used := len(tokens), 0
		if tokens, used = appendMoments(tokens, pieces); used == 0 {
			tokens, used = appendPlain(tokens, pieces[0]), 1
		}
		if first < len(tokens) {
			tokens[first].Listed = pieces[0].listed
		}
		pieces = pieces[used:]
	}
	return tokens
}

// A piece is a run of letters and digits, with the marks that join them.
type piece struct {
	raw, lower string
	glued      bool // at most commas, spaces and emphasis part it from the piece before
	listed     bool // a comma does, and at most signs of units
	dashed     bool // a dash does, as in a range
	tight      bool // that dash has no space beside it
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
	return s != "" && allWithin(s, '0', '9')
}

func allLetters(lower string) bool { return allWithin(lower, 'a', 'z') }

func allWithin(s string, first, last byte) bool {
	for i := range len(s) {
		if s[i] < first || s[i] > last {
			return false
		}
	}
	return true
}

// Models write ids and dates with typographic hyphens, and times with narrow spaces.
// The ordinal sign, which counts as a letter, passes for a degree sign.
var plainMarks = strings.NewReplacer("\u2010", "-", "\u2011", "-", "\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ",
	"\u00ba", "°", `\_`, "_", "{,}", ",")

func split(pieces []piece, text string) []piece {
	if strings.IndexByte(text, '\\') >= 0 || strings.IndexByte(text, 0xe2) >= 0 || strings.IndexByte(text, 0xc2) >= 0 { // their first bytes
		text = plainMarks.Replace(text)
	}
	lower := "" // Outside ASCII, a change of case can move the bytes.
	if allWithin(text, 0, unicode.MaxASCII) {
		lower = strings.ToLower(text)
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
		p := piece{raw: text[at:end], glued: true}
		if lower != "" {
			p.lower = lower[at:end]
		} else {
			p.lower = strings.ToLower(p.raw)
		}
		if gap := text[last:at]; gap != " " && gap != "" {
			p.readGap(gap, last == 0)
		}
		pieces = append(pieces, p)
		at, last = end, end
	}
	return pieces
}

// readGap notes what stands between a piece and the one before, or the start of the text.
func (p *piece) readGap(gap string, first bool) {
	if !mayJoin(gap) { // as most gaps do not
		p.glued = strings.Trim(gap, " *") == ""
		return
	}
	sign, minus := strings.CutSuffix(strings.TrimRight(gap, "$€£¥"), "-")
	mark := strings.Trim(gap, " ,*")
	p.glued, p.dashed = mark == "", mark == "-" || mark == "–" || mark == "—"
	p.listed = strings.Trim(gap, " *$€£¥%") == ","
	p.tight = gap == "–"
	p.negative = minus && (first && sign == "" || sign != "" && !strings.HasSuffix(sign, "-"))
}

// mayJoin reports whether a gap may hold a comma or a dash.
func mayJoin(gap string) bool {
	for i := range len(gap) {
		if gap[i] == ',' || gap[i] == '-' || gap[i] >= utf8.RuneSelf {
			return true
		}
	}
	return false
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
