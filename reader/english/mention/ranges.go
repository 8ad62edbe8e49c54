package mention

import (
	"cmp"
	"strings"
)

// A span is the two ends of what may be a range, in lower case.
type span struct {
	from, to string
	word     string // what links them, if no dash does
	tight    bool   // a dash with no spaces links them
	used     int    // pieces; 0 if there is no span
}

func readSpan(pieces []piece) span {
	from := pieces[0].lower
	if head, tail, ok := strings.Cut(from, "-"); ok {
		return span{from: head, to: tail, tight: true, used: 1}
	}
	if len(pieces) > 1 && pieces[1].dashed {
		return span{from: from, to: pieces[1].lower, tight: pieces[1].tight, used: 2}
	}
	switch word := gluedAt(pieces, 1); word {
	case "to", "until", "and", "or":
		return span{from: from, to: gluedAt(pieces, 2), word: word, used: 3}
	}
	return span{}
}

// appendTimeRange reads "4:30–5 PM" and "12:30-1:30", in which one end says which half of the day the other is in.
func appendTimeRange(tokens Text, pieces []piece) (Text, int) {
	s := readSpan(pieces)
	marker := halfOfDay(gluedAt(pieces, s.used))
	half := cmp.Or(marker, partOfDay(pieces, s.used, s.to))
	from, to := clockTime(s.from, ""), clockTime(s.to, half)
	if to == "" {
		return tokens, 0
	}
	// A bare number is more often a count or a room: "I moved 2 to 3 pm".
	introduced := len(tokens) > 0 && (tokens[len(tokens)-1].Value == "from" || tokens[len(tokens)-1].Value == "between")
	if from == "" && !s.tight && !introduced {
		return tokens, 0
	}
	marked := half != "" || strings.HasSuffix(s.to, "m")
	switch {
	case marked && twelveHour(s.from):
		if from = clockTime(s.from, "pm"); from > to {
			from = clockTime(s.from, "am")
		}
	case !marked && s.word == "" && twelveHour(s.to) && to < from && clockTime(s.to, "pm") > from:
		to = clockTime(s.to, "pm")
	}
	if from == "" {
		return tokens, 0
	}
	tokens = append(tokens, Token{Kind: Time, Value: from, Raw: s.from, Bare: !marked && twelveHour(s.from)})
	if s.word != "" {
		tokens = append(tokens, newToken(Word, s.word, pieces[1].raw))
	}
	if marker != "" {
		s.used++
	}
	return append(tokens, Token{Kind: Time, Value: to, Raw: s.to, Bare: !marked && twelveHour(s.to)}), s.used
}

// twelveHour reports whether a time, such as "4" or "4:30", could be in either half of the day.
func twelveHour(s string) bool {
	hour, _, _ := strings.Cut(s, ":")
	return within(hour, 1, 12) > 0 && s[0] != '0' && isDigit(s[len(s)-1])
}

// appendDateRange reads "June 9–19" and "9–19 June". With spaces, the dash more often leads to a value: "June 9 – 19°C".
func appendDateRange(tokens Text, pieces []piece) (Text, int) {
	month, days := months.Get(pieces[0].lower), pieces
	if month > 0 {
		if days = pieces[1:]; gluedAt(pieces, 1) == "" {
			return tokens, 0
		}
	}
	s := readSpan(days)
	used, next := len(pieces)-len(days)+s.used, gluedAt(days, s.used)
	if month == 0 {
		month, used = months.Get(next), used+1
	} else if halfOfDay(next) != "" {
		return tokens, 0
	}
	first, last := dayNumber(s.from), dayNumber(s.to)
	if !s.tight || month == 0 || first == 0 || last <= first {
		return tokens, 0
	}
	from, _ := named(month, first, gluedAt(pieces, used), used)
	to, used := named(month, last, gluedAt(pieces, used), used)
	from.Raw, to.Raw = pieces[0].raw, s.to
	return append(tokens, from, to), used
}
