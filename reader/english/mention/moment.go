package mention

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/reader/english/words"
)

// appendMoments appends the date, the time or the range of them that pieces start with,
// and returns how many pieces it took.
func appendMoments(tokens Text, pieces []piece) (Text, int) {
	first := pieces[0].lower
	alone := len(pieces) == 1 || !pieces[1].glued && !pieces[1].dashed
	switch {
	case alone && allDigits(first): // as the numbers in JSON are
		return tokens, 0
	case isDigit(first[0]) || months.Get(first) > 0:
		if more, used := appendTimeRange(tokens, pieces); used > 0 {
			return more, used
		}
		if more, used := appendDateRange(tokens, pieces); used > 0 {
			return more, used
		}
	case first != "noon" && first != "midnight":
		return tokens, 0
	}
	token, used := readMoment(pieces)
	if used == 0 {
		return tokens, 0
	}
	token.Raw = pieces[0].raw
	return append(tokens, token), used
}

// gluedAt returns the i-th piece if nothing but spaces and commas parts it from the one before.
func gluedAt(pieces []piece, i int) string {
	if i >= len(pieces) || i > 0 && !pieces[i].glued {
		return ""
	}
	return pieces[i].lower
}

// halfOfDay returns "am" or "pm" if s is a way to write one, else "".
func halfOfDay(s string) string {
	if half := strings.ReplaceAll(s, ".", ""); half == "am" || half == "pm" {
		return half
	}
	return ""
}

// partOfDay returns the half of the day that words from the i-th piece on, such as "in the evening",
// give a clock time. It needs the minutes, since "2 in the afternoon" may be a count.
func partOfDay(pieces []piece, i int, clock string) string {
	hour, _, hasMinutes := strings.Cut(clock, ":")
	if !hasMinutes || !twelveHour(clock) {
		return ""
	}
	switch word := gluedAt(pieces, i); {
	case word == "in" && gluedAt(pieces, i+1) == "the":
		i += 2
	case word == "this" || word == "that" || word == "at":
		i++
	case word != "tonight":
		return ""
	}
	switch gluedAt(pieces, i) {
	case "morning":
		return "am"
	case "afternoon", "evening":
		return "pm"
	case "night", "tonight":
		if within(hour, 6, 11) > 0 {
			return "pm"
		}
		return "am"
	}
	return ""
}

// readMoment reads the date or time that pieces start with, and returns how many it took.
func readMoment(pieces []piece) (Token, int) {
	at := func(i int) string { return gluedAt(pieces, i) }
	first := at(0)
	if first == "noon" {
		return Token{Kind: Time, Value: "12:00"}, 1
	}
	if first == "midnight" {
		return Token{Kind: Time, Value: "00:00"}, 1
	}
	if m := months.Get(first); m > 0 && at(1) == "the" && !allDigits(at(2)) { // "March the 14th"
		return named(m, dayNumber(at(2)), at(3), 3)
	}
	if m := months.Get(first); m > 0 && len(pieces) > 1 && (pieces[1].glued || len(first) <= len("sept")) {
		return named(m, dayNumber(pieces[1].lower), at(2), 2)
	}
	if !isDigit(first[0]) {
		return Token{}, 0
	}
	if d := cmp.Or(isoDate(first), slashedDate(first), dashedDate(first)); d != "" {
		return Token{Kind: Date, Value: d}, 1
	}
	if half := halfOfDay(at(1)); half != "" {
		if t := clockTime(first, half); t != "" {
			return Token{Kind: Time, Value: t}, 2
		}
	}
	if half := partOfDay(pieces, 1, first); clockTime(first, half) != "" {
		return Token{Kind: Time, Value: clockTime(first, half), Bare: half == "" && twelveHour(first)}, 1
	}
	i := 1
	if at(i) == "of" {
		i++
	}
	if at(i) == "may" && pieces[i].raw != "May" { // "these 2 may differ"
		return Token{}, 0
	}
	return named(months.Get(at(i)), dayNumber(first), at(i+1), i+1)
}

// named builds a date from a month and a day that took used pieces, and the year if next is one.
func named(month, day int, next string, used int) (Token, int) {
	if month == 0 || day == 0 {
		return Token{}, 0
	}
	value := twoDigits(month) + "-" + twoDigits(day)
	if len(next) == 4 && allDigits(next) && (next[:2] == "19" || next[:2] == "20") {
		value, used = next+"-"+value, used+1
	}
	return Token{Kind: Date, Value: value}, used
}

var months = func() *words.Table[int] {
	m := map[string]int{"sept": 9}
	for i, name := range strings.Fields("january february march april may june july august september october november december") {
		m[name], m[name[:3]] = i+1, i+1
	}
	return words.NewTable(m)
}()

// within returns the number of one or two digits in s if it is in [lo, hi], else -1.
func within(s string, lo, hi int) int {
	if len(s) > 2 || !allDigits(s) {
		return -1
	}
	if n, _ := strconv.Atoi(s); n >= lo && n <= hi {
		return n
	}
	return -1
}

func dayNumber(s string) int {
	for _, suffix := range [...]string{"st", "nd", "rd", "th"} {
		s = strings.TrimSuffix(s, suffix)
	}
	return max(within(s, 1, 31), 0)
}

// isoDate reads 2026-03-14 or 2026/3/14.
func isoDate(s string) string {
	if len(s) < len("2026-3-4") || !allDigits(s[:4]) || s[4] != '-' && s[4] != '/' {
		return ""
	}
	m, d, _ := strings.Cut(s[5:], s[4:5])
	month, day := within(m, 1, 12), within(d, 1, 31)
	if month < 0 || day < 0 {
		return ""
	}
	return s[:4] + "-" + twoDigits(month) + "-" + twoDigits(day)
}

// slashedDate reads 3/14/2026 or 14/03/2026. One that can be read both ways stays an identifier.
func slashedDate(s string) string {
	a, rest, _ := strings.Cut(s, "/")
	b, year, _ := strings.Cut(rest, "/")
	if len(year) != 4 {
		return ""
	}
	monthFirst, dayFirst := isoDate(year+"/"+a+"/"+b), isoDate(year+"/"+b+"/"+a)
	if monthFirst != "" && dayFirst != "" && monthFirst != dayFirst {
		return ""
	}
	return cmp.Or(monthFirst, dayFirst)
}

// dashedDate reads 14-mar-2026.
func dashedDate(s string) string {
	day, rest, _ := strings.Cut(s, "-")
	month, year, _ := strings.Cut(rest, "-")
	if months.Get(month) == 0 || len(year) != 4 {
		return ""
	}
	return isoDate(year + "-" + strconv.Itoa(months.Get(month)) + "-" + day)
}

// clockTime reads 14:00, 14:00:00, 14:00Z, 2pm, 2p.m, or 2 or 2:30 with half set to "am" or "pm".
func clockTime(s, half string) string {
	s = strings.TrimSuffix(strings.TrimSuffix(s, "z"), "utc")
	if rest, ok := strings.CutSuffix(s, ".m"); ok {
		s = rest + "m"
	}
	if strings.HasSuffix(s, "am") || strings.HasSuffix(s, "pm") {
		s, half = s[:len(s)-2], s[len(s)-2:]
	}
	h, m, hasMinutes := strings.Cut(s, ":")
	if !hasMinutes {
		if half == "" {
			return ""
		}
		m = "00"
	}
	m, seconds, _ := strings.Cut(m, ":")
	hour, minute := within(h, 0, 23), within(m, 0, 59)
	if hour < 0 || minute < 0 || len(m) != 2 || seconds != "" && seconds != "00" {
		return ""
	}
	switch {
	case half == "pm" && hour < 12:
		hour += 12
	case half == "am" && hour == 12:
		hour = 0
	}
	return twoDigits(hour) + ":" + twoDigits(minute)
}

// twoDigits spells a number from 0 to 99.
func twoDigits(n int) string { return strconv.Itoa(n/10) + strconv.Itoa(n%10) }
