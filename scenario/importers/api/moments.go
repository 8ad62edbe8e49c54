package api

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
)

var (
	statedLayout = regexp.MustCompile(`(?i)\b(?:yyyy|dd|mm|hh)(?:[-/:. T]?(?:yyyy|dd|mm|hh|ss))+`)
	layoutParts  = strings.NewReplacer("hh:mm", "15:04", "hhmm", "1504", "yyyy", "2006", "mm", "01", "dd", "02", "hh", "15", "ss", "05", "t", "T")
	dateWords    = setOf("date dates day deadline birthday dob due since until on expiry expiration")
	momentWords  = setOf("at timestamp datetime created updated modified")
	endWords     = setOf("end ends to until before close closing checkout out return max last")
	comingWords  = setOf("scheduled expected planned estimated")
	birthWords   = setOf("birth birthday dob born")
	pastWords    = setOf("last since history historical past")
)

// momentField returns the field for a text that holds a date or a time, and else nothing.
func momentField(owner string, l leaf) jsonv.Value {
	words := wordsOf(l.words())
	// Far into a description, a layout is that of some part of the value.
	layout := layoutParts.Replace(strings.ToLower(statedLayout.FindString(clip(l.about, 250))))
	example := ""
	if examples := l.Examples(); len(examples) > 0 {
		example = examples[0].Str()
	}
	is := func(layout string) bool {
		_, err := time.Parse(layout, example)
		return err == nil
	}
	last, format := lastWord(l.words()), l.Get("format").Str()
	named := slices.Contains(words, "date") && !setOf("format type range")[last] || dateWords[last]
	timed := slices.Contains(words, "time") && !setOf("zone format range period interval frame unit type")[last]
	var kind string
	switch {
	case format == "date", layout == time.DateOnly && format != "date-time", is(time.DateOnly):
		kind = "date"
	case format == "date-time", strings.HasPrefix(layout, time.DateOnly), is(time.RFC3339):
		kind = "datetime"
	case layout == "15:04", is("15:04"):
		kind = "time"
	case layout != "":
		return otherLayout(layout, endWords.any(words))
	case named:
		kind = "date"
	case timed || momentWords[last]:
		kind = "datetime"
	default:
		return jsonv.Value{}
	}
	return merged(object("type", kind), span(kind, words, wordsOf(owner)))
}

// span says when a moment of this name falls. An end comes after every start.
func span(kind string, words, owner []string) jsonv.Value {
	over := slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, "ed") && !comingWords[word] })
	past, ends := over || pastWords.any(words), endWords.any(words)
	switch {
	case kind == "time" && ends:
		return object("min", 15, "max", 20)
	case kind == "time":
		return object("min", 8, "max", 12)
	case birthWords.any(words) && setOf("pet animal").any(owner):
		return object("min", -4000, "max", -200, "least", "oldest", "most", "youngest")
	case birthWords.any(words):
		return object("min", -22000, "max", -7000, "least", "oldest", "most", "youngest")
	case slices.Contains(words, "created"):
		return object("min", -300, "max", -31, "called", "creation date", "phrase", "created on {}", "least", "oldest", "most", "newest")
	case past && (ends || over):
		return object("min", -30, "max", -1, "quiet", setOf("updated modified").any(words))
	case past:
		return object("min", -90, "max", -31)
	case ends:
		return object("min", 22, "max", 40)
	}
	return object("min", 1, "max", 21)
}

// plansAhead finds a look-up that is asked about days to come.
var plansAhead = regexp.MustCompile(`\b(forecast|weather|predict|schedul|timetable|flight|trip|route|plan|availab|book|ticket|upcoming|holiday|event|depart|arriv|real ?time|sun(rise|set))`)

// askedSpan says which days users ask a look-up about. Most have data only on the past, and not on all of it.
func askedSpan(in *intent, l leaf) jsonv.Value {
	words, about := wordsOf(l.words()), wordsOf(in.Name+" "+firstSentence(in.about()))
	ahead := !pastWords.any(about) && (in.many && in.record.Property("date") != nil || plansAhead.MatchString(strings.Join(about, " ")))
	switch ends := endWords.any(words); {
	case birthWords.any(words):
		return jsonv.Value{}
	case ahead && ends:
		return object("min", 5, "max", 7)
	case ahead:
		return object("min", 1, "max", 4)
	case ends:
		return object("min", -9, "max", -1)
	}
	return object("min", -28, "max", -10)
}

// otherLayout lists a few moments as texts, for an API that writes them in its own way.
func otherLayout(layout string, late bool) jsonv.Value {
	moment := time.Date(2023, 2, 13, 8, 30, 0, 0, time.UTC)
	if late {
		moment = moment.AddDate(1, 0, 0).Add(7 * time.Hour)
	}
	var values []string
	for i := range 6 {
		values = append(values, moment.AddDate(0, i, 2*i).Add(time.Duration(i)*time.Hour).Format(layout))
	}
	return object("type", "text", "values", values)
}
