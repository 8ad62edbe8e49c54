package english

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/reader/english/words"
)

var daysFromToday = map[string]int{"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}

// implied returns the values that a passage gives in words of its own: "tomorrow",
// "twenty-five past eleven", "just one", "QL 693".
func implied(text, clock string) []string {
	var values []string
	tokens := mention.Read(text)
	for i, t := range tokens {
		days, relative := daysFromToday[t.Value]
		next := valueAt(tokens, i+1)
		switch {
		case relative:
			today, err := time.Parse(time.DateOnly, clock[:min(len(clock), len(time.DateOnly))])
			if err != nil {
				continue // the scenario has no clock
			}
			if valueAt(tokens, i-1) == "after" {
				days++
			}
			values = append(values, today.AddDate(0, 0, days).Format(time.DateOnly))
		case t.Value == "past" || t.Value == "to" || t.Value == "o" && next == "clock":
			values = append(values, spokenTime(tokens, i)...)
		case t.Kind == mention.Identifier:
			values = append(values, otherNotations(t.Value)...)
		case t.Kind == mention.Date:
			values = append(values, furtherDays(tokens[i:])...)
		case t.Value == "one" && countsOne(valueAt(tokens, i-1), next):
			values = append(values, "1")
		case t.Kind == mention.Word && len(t.Raw) <= 4 && next != "" && tokens[i+1].Kind == mention.Number && t.Raw == strings.ToUpper(t.Raw):
			values = append(values, t.Raw+next, t.Raw+"-"+next)
		case t.Kind == mention.Number && next == "月" && valueAt(tokens, i+3) == "日":
			values = append(values, time.Month(atoi(t.Value)).String()+" "+valueAt(tokens, i+2))
		}
	}
	return values
}

var (
	// A date in figures is read both ways round, as a text seldom shows which its writer meant.
	dateNotations = []string{"1/2/2006", "2/1/2006", "1/2/06", "2/1/06", "1/2", "2/1", "2.1.2006", "2-1-2006", "1-2-2006"}
	timeNotations = []string{"3.04pm", "15h04"}
)

// otherNotations returns the dates and times that a token may stand for, though it could be a code as well.
func otherNotations(token string) []string {
	if token[0] > '9' || !strings.ContainsAny(token, "/.-h") {
		return nil
	}
	var values []string
	for _, layout := range dateNotations {
		day, err := time.Parse(layout, token)
		if err == nil && day.Year() == 0 {
			values = append(values, day.Format("January 2"))
		} else if err == nil {
			values = append(values, day.Format(time.DateOnly))
		}
	}
	for _, layout := range timeNotations {
		if clock, err := time.Parse(layout, token); err == nil {
			values = append(values, clock.Format("15:04"))
		}
	}
	return values
}

// furtherDays returns the dates that follow the first in "October 12, 13, and 18".
func furtherDays(tokens mention.Text) []string {
	const lastDay = 31
	first := tokens[0].Value
	month, day := first[:len(first)-2], atoi(first[len(first)-2:])
	var dates []string
	for i := 1; i < len(tokens); i++ {
		joined := tokens[i].Listed
		if tokens[i].Value == "and" && i+1 < len(tokens) {
			i, joined = i+1, true
		}
		next := atoi(strings.TrimRight(tokens[i].Value, "stndrh"))
		if !joined || next <= day || next > lastDay {
			break
		}
		day = next
		dates = append(dates, time.Month(atoi(month[len(month)-3:len(month)-1])).String()+" "+strconv.Itoa(day))
	}
	return dates
}

func valueAt(tokens mention.Text, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].Value
}

func atoi(text string) int {
	if text == "one" {
		return 1
	}
	n, _ := strconv.Atoi(text)
	return n
}

var beforeCount = words.Set("just only exactly have has is are found")

// countsOne tells "just one" from "that one" and "one of them".
func countsOne(before, after string) bool {
	return after != "of" && (before == "" || beforeCount[before])
}

// spokenTime reads "half past four", "ten to five" or "four o'clock" around the token
// at i. It returns both halves of the day, unless the text says which.
func spokenTime(tokens mention.Text, i int) []string {
	before := valueAt(tokens, i-1)
	if before == "minutes" {
		before = valueAt(tokens, i-2)
	}
	hour, minutes := atoi(valueAt(tokens, i+1)), map[string]int{"half": 30, "quarter": 15}[before]+atoi(before)
	switch tokens[i].Value {
	case "o":
		hour, minutes = minutes, 0
	case "to":
		if before != "quarter" && (minutes == 0 || hasDigit(tokens[i-1].Raw)) { // "5 to 10" is a range
			return nil
		}
		minutes = -minutes
	}
	if hour < 1 || hour > 12 || minutes > 30 || minutes < -30 {
		return nil
	}
	at := (hour*60 + minutes) % (12 * 60)
	morning, evening := fmt.Sprintf("%02d:%02d", at/60, at%60), fmt.Sprintf("%02d:%02d", at/60+12, at%60)
	says := func(word string) bool { return tokens.States(word) }
	switch {
	case says("morning"):
		return []string{morning}
	case slices.ContainsFunc([]string{"afternoon", "evening", "night"}, says):
		return []string{evening}
	}
	return []string{morning, evening}
}

var (
	referenceNouns = words.Set("reference ref case confirmation ticket number id code order booking reservation voucher coupon tracking receipt invoice transaction claim pin locator")
	example        = words.NewPhrases(`for example|instance, format|formatted, such as, should|would|usually look|looks like, something like, e g`)
)

// referenceReach is how many words may stand between "case" and its code.
const referenceReach = 3

// references returns the codes that statements give as the id of something: "under case ZX99017".
func references(all []sentence) []string {
	var codes []string
	for _, s := range all {
		if s.code || s.kind == request || example.In(s.words) {
			continue
		}
		cueAt := -referenceReach - 1
		for i, f := range s.fields {
			code := strings.TrimFunc(f.text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
			cued := i-cueAt <= referenceReach || strings.HasPrefix(strings.TrimLeft(f.text, "*(`"), "#")
			if !isPlainWord(f.text) && !strings.ContainsAny(f.text, "$€£¥%/") && isCode(code, cued, i-cueAt <= 2) {
				codes = append(codes, code)
			}
			if referenceNouns[f.bare] {
				cueAt = i
			}
		}
	}
	return codes
}

var (
	granting  = words.NewPhrases(`refund|refunded|credit|credited|voucher|rebate|discount|compensation|cashback|bonus|reimbursed|reimbursement|charged|back`)
	roughly   = words.NewPhrases(`about|around|roughly|approximately|nearly|almost|over|under|if|would`)
	moneySign = regexp.MustCompile(`[$€£¥] ?(\d[\d,]*(?:\.\d+)?)|(\d[\d,]*(?:\.\d+)?) ?(?:dollars|euros|pounds|USD|EUR|GBP)`)
)

// amounts returns the sums that statements say the user gets or has paid.
func amounts(all []sentence) []string {
	var sums []string
	for _, s := range all {
		if s.kind != statement || !granting.In(s.words) || roughly.In(s.words) {
			continue
		}
		for _, match := range moneySign.FindAllStringSubmatch(s.text, -1) {
			sums = append(sums, strings.TrimRight(match[1]+match[2], ","))
		}
	}
	return sums
}

// isCode wants less of a word that a noun such as "reference" leads up to, and least right after one.
func isCode(code string, cued, adjacent bool) bool {
	if !adjacent && !strings.ContainsFunc(code, unicode.IsDigit) {
		return false
	}
	digits := len(code) - len(strings.Map(dropDigit, code))
	capitals := code == strings.ToUpper(code) && strings.ContainsFunc(code, unicode.IsUpper)
	if digits == 0 {
		return adjacent && capitals && len(code) == len("ABCDEF") && !strings.ContainsAny(code, "AEIOU")
	}
	tokens := mention.Read(code)
	switch {
	case len(tokens) != 1 || strings.ContainsAny(code, ",.:"):
		return false
	case tokens[0].Kind == mention.Number:
		return cued && digits >= 5
	case tokens[0].Kind != mention.Identifier:
		return false
	case capitals:
		return digits >= 5 || cued && len(code) >= 5
	}
	return cued && digits >= 4 || digits >= 7
}

func dropDigit(r rune) rune {
	if unicode.IsDigit(r) {
		return -1
	}
	return r
}
