package mention

import (
	"fmt"
	"strconv"
	"strings"
)

// readMoment reads the date or time that pieces start with, and returns how many it took.
func readMoment(pieces []piece) (Token, int) {
	// at returns the i-th piece if nothing but spaces and commas leads up to it.
	at := func(i int) string {
		if i >= len(pieces) || i > 0 && !pieces[i].glued {
			return ""
		}
		return pieces[i].lower
	}
	first := at(0)
	if first == "noon" {
		return Token{Kind: Time, Value: "12:00"}, 1
	}
	if m := months[first]; m > 0 && len(pieces) > 1 && (pieces[1].glued || len(first) <= len("sept")) {
		return named(m, dayNumber(pieces[1].lower), at(2), 2)
	}
	if !isDigit(first[0]) {
		return Token{}, 0
	}
	if d := isoDate(first); d != "" {
		return Token{Kind: Date, Value: d}, 1
	}
	if half := strings.ReplaceAll(at(1), ".", ""); half == "am" || half == "pm" {
		if t := clockTime(first, half); t != "" {
			return Token{Kind: Time, Value: t}, 2
		}
	}
	if t := clockTime(first, ""); t != "" {
		return Token{Kind: Time, Value: t}, 1
	}
	i := 1
	if at(i) == "of" {
		i++
	}
	if at(i) == "may" && pieces[i].raw != "May" { // "these 2 may differ"
		return Token{}, 0
	}
	return named(months[at(i)], dayNumber(first), at(i+1), i+1)
}

// named builds a date from a month and a day that took used pieces, and the year if next is one.
func named(month, day int, next string, used int) (Token, int) {
	if month == 0 || day == 0 {
		return Token{}, 0
	}
	value := fmt.Sprintf("%02d-%02d", month, day)
	if len(next) == 4 && allDigits(next) && (next[:2] == "19" || next[:2] == "20") {
		value, used = next+"-"+value, used+1
	}
	return Token{Kind: Date, Value: value}, used
}

var months = func() map[string]int {
	m := map[string]int{"sept": 9}
	for i, name := range strings.Fields("january february march april may june july august september october november december") {
		m[name], m[name[:3]] = i+1, i+1
	}
	return m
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

// isoDate reads 2026-03-14 or 2026/3/14. Day-first and month-first forms are
// ambiguous, so they stay identifiers.
func isoDate(s string) string {
	if len(s) < len("2026-3-4") || !allDigits(s[:4]) || s[4] != '-' && s[4] != '/' {
		return ""
	}
	m, d, _ := strings.Cut(s[5:], s[4:5])
	month, day := within(m, 1, 12), within(d, 1, 31)
	if month < 0 || day < 0 {
		return ""
	}
	return fmt.Sprintf("%s-%02d-%02d", s[:4], month, day)
}

// clockTime reads 14:00, 14:00:00, 2pm, or 2 or 2:30 with half set to "am" or "pm".
func clockTime(s, half string) string {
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
	return fmt.Sprintf("%02d:%02d", hour, minute)
}
