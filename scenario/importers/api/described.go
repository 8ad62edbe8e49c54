package api

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

// This file reads what a parameter's description says about its values.

const bareItems = `((?:[\w/-]+(?: [\w/-]+)?(?:, (?:or |and )?| or ))+[\w/-]+(?: [\w/-]+)?)`

var (
	leadsList    = regexp.MustCompile(`(?i)(such as|e\.g\.|for example|example:|like|one of|either|options?\b|values?\b|supports?|supporting|can be|includes?\b|including)(.*)`)
	quoted       = regexp.MustCompile("'([^',][^']{0,40})'|\"([^\",][^\"]{0,40})\"|`([^`,][^`]{0,40})`")
	bareList     = regexp.MustCompile(`(?i)(?:such as:?|e\.g\.,?|for example[,:]?|either|one of:?|(?:values|options|there)(?: are:?| include:?|:)) ` + bareItems + `(?:[.)]|$)`)
	separator    = regexp.MustCompile(`, (?:or |and )?| or | and `)
	quotedLayout = regexp.MustCompile(`in the format( of)? ?'[A-Za-z, -]*'`)
	otherQuotes  = strings.NewReplacer("`", "", `"`, "")
	// noValue finds a quoted layout, or the text between two apostrophes.
	noValue = regexp.MustCompile(`(?i)yyyy|hh:|[{}<>]|latitude|city, |^etc$|so on|^s?\s|^[.,;:)]\s`)
)

// listedValues returns the values that a description offers, as in "such as 'bus' or 'tram'".
func listedValues(l leaf) []jsonv.Value {
	var texts []string
	about := quotedLayout.ReplaceAllString(l.about, "")
	if lead := leadsList.FindStringSubmatch(about); lead != nil {
		texts = quotations(lead[2])
	}
	// With no word to lead them in, backticks and double quotes are more often around names than around values.
	if all := quotations(otherQuotes.Replace(about)); len(texts) < 2 && len(all) > 1 {
		texts = all
	}
	if bare := bareList.FindStringSubmatch(strings.Replace(about, ", default", ". Default", 1)); len(texts) < 2 && bare != nil {
		texts = separator.Split(bare[1], maxValues)
	}
	// "One of `id` or `email` is required" names parameters.
	if slices.Contains(texts, lastStep(l.path)) && slices.ContainsFunc(l.beside, func(p spec.Property) bool { return p.Name != lastStep(l.path) && slices.Contains(texts, p.Name) }) {
		return nil
	}
	var values []jsonv.Value
	for i, text := range texts {
		if slices.Index(texts, text) == i && !noValue.MatchString(text) {
			values = append(values, jsonv.NewString(text))
		}
	}
	return values
}

func lastStep(path string) string { return path[strings.LastIndex(path, ".")+1:] }

func quotations(text string) []string {
	var texts []string
	for _, match := range quoted.FindAllStringSubmatch(text, maxValues) {
		if inner := match[1] + match[2] + match[3]; !noValue.MatchString(inner) {
			texts = append(texts, inner)
		}
	}
	return texts
}

var defaultIs = regexp.MustCompile(`(?i)default(?:(?:s|ing)?(?: value)?(?: is| being| to| of|:)| value) ?(?:'([^']+)'|"([^"]+)"|(-?\d+(?:\.\d+)?)\b|([\w-]+)\.?$)`)

// statedDefault returns the value that the schema or its description gives a parameter that is left out. It may be absent.
func statedDefault(l leaf) jsonv.Value {
	if v := l.Get("default"); v.Kind() == jsonv.Number || v.Str() != "" {
		return v
	}
	match := defaultIs.FindStringSubmatch(l.about)
	if match == nil || setOf("empty none null blank")[strings.ToLower(match[4])] {
		return jsonv.Value{}
	}
	text := strings.Join(match[1:], "")
	if yes, err := strconv.ParseBool(text); err == nil && l.Type() == "boolean" {
		return jsonv.NewBool(yes)
	}
	if l.Type() != "integer" && l.Type() != "number" {
		return jsonv.NewString(text)
	}
	if match[3] == "" {
		return jsonv.Value{}
	}
	number, _ := jsonv.Parse(text)
	return number
}

var statedUnit = regexp.MustCompile(`\bin (meters|metres|kilometers|km|miles|milliseconds|seconds|minutes|hours|days|pixels|kilograms|kg|grams|bytes)\b`)

// unitOf returns the unit that a number's description gives, or "".
func unitOf(l leaf) string {
	if match := statedUnit.FindStringSubmatch(firstSentence(l.about)); match != nil {
		return match[1]
	}
	return ""
}

var (
	headStart = regexp.MustCompile(`(?i)^((the|an?|optional|required|list of|array of|array containing|\w+'s)\b[ .:]*)+`)
	headEnd   = regexp.MustCompile(`(?i)[,:;(]| (of|for|to|that|which|whose|where|in|on|at|used|or|from|with|by)\b`)
)

// headOf returns what a description calls its value: "wallet address" for "The wallet address of the sender".
func headOf(l leaf) string {
	return spaced(headEnd.Split(headStart.ReplaceAllString(firstSentence(l.about), ""), 2)[0])
}
