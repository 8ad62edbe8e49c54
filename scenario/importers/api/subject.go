package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

// This file finds the words in which people ask for an operation, in its description and its name.

var (
	// subjectEnd is where a description turns from what a function gives to how.
	subjectEnd = regexp.MustCompile(`(?i)[,:;(]| (including|such as|based on|according to|by|using|through|via|to|that|which|with|within|from|and (get|view|return|retrieve|provide|obtain)) |` +
		` ((of|for|in|about|on|at|near|between|associated with|related to|under) )?(an?|the|one or more) (\w+ )?(specifi\w+|given|particular|certain|provided|single|input)\b|` +
		` (of|for|in|about|on|at|near|between|associated|related)( an?| specifi\w+| two| multiple| individual| each| any| various| different)\b`)
	subjectStart = regexp.MustCompile(`(?i)^((for|all|the|an?|some|list of|specifi\w+|real-time|detailed) )+`)
	danglers     = regexp.MustCompile(`(?i)( (of|for|in|about|on|at|associated|related|and|or))+$`)
	articles     = setOf("a an the")
	vague        = setOf("information info data details detail results result list")
)

// opening splits a description's first sentence into its first word, as a command, and the rest.
func opening(in *intent) (verb, rest string) {
	first, rest, _ := strings.Cut(firstSentence(in.about()), " ")
	plain := func(r rune) rune {
		if strings.ContainsRune("\"`*《》", r) {
			return -1
		}
		return withoutMarks(r)
	}
	return singular(strings.ToLower(first)), strings.Map(plain, rest)
}

// reads reports whether people ask for a look-up by naming its result, and not by a command.
func reads(in *intent) bool {
	verb, _ := splitName(in.Name)
	if verb == "" {
		verb, _ = opening(in)
		return readVerbs[verb] || listVerbs[verb] || describedCommand(in) == ""
	}
	return readVerbs[verb] || listVerbs[verb]
}

// subjects returns what people could call a look-up's result. The most natural comes first, and the last is the whole name.
func subjects(in *intent) []string {
	verb, named := splitName(in.Name)
	words := wordsOf(in.Name)
	if in.Method != "" && strings.HasPrefix(in.Name, strings.ToLower(in.Method)+"_") && strings.Contains(in.Path, "{") {
		// The name may have been made from the path, whose parameters nobody says.
		words = wordsOf(in.Method + " " + spec.PathParameter.ReplaceAllString(in.Path, ""))
	}
	if i := slices.Index(words, verb); i >= 0 && i+1 < len(words) {
		words = words[i+1:]
	} else {
		words = slices.DeleteFunc(words, func(word string) bool { return word == verb })
	}
	for len(words) > 1 && prepositions[words[0]] {
		words = words[1:]
	}
	whole := strings.Join(words, " ")
	short := whole
	if i := slices.IndexFunc(words, func(word string) bool { return setOf("by with using")[word] }); i > 0 {
		short = strings.Join(words[:i], " ")
	}
	options := []string{describedSubject(in, named)}
	switch {
	case whole == "":
	case setOf("validate verify test")[verb]:
		options = append(options, short+" check", whole+" check")
	case reads(in):
		options = append(options, short, whole)
	case workVerbs[verb] && !setOf("echo process perform execute run stream")[verb]:
		options = append(options, participle(verb)+" "+short, participle(verb)+" "+whole)
	}
	options = slices.DeleteFunc(append(options, spaced(in.Name)+" result"), func(noun string) bool { return noun == "" })
	for i := range options {
		options[i] = spelledAs(options[i], in.about())
	}
	return options
}

var oddlyCased = regexp.MustCompile(`\b[A-Za-z]+[A-Z][A-Za-z0-9]*\b`)

// spelledAs writes the words of a name as a description does, where that is DNS or arXiv.
func spelledAs(words, description string) string {
	words = " " + words + " "
	for _, spelling := range oddlyCased.FindAllString(firstSentence(description), -1) {
		words = strings.ReplaceAll(words, " "+spaced(spelling)+" ", " "+spelling+" ")
	}
	return strings.TrimSpace(words)
}

// namesHead reports whether a wording has the word that a name's noun ends in. "Metadata" would do for
// getArticleMetadata, and "articles" would not.
func namesHead(wording, noun string) bool {
	head := lastWord(withoutVague(noun))
	return head == "" || stemsOf(wording)[stem(head)]
}

// describedSubject returns what a description says that a function gives, or "" if its name speaks of something else.
func describedSubject(in *intent, named string) string {
	verb, rest := opening(in)
	if !readVerbs[verb] && !listVerbs[verb] && !setOf("calculate compute extract")[verb] {
		return ""
	}
	rest = subjectStart.ReplaceAllString(rest, "")
	rest = strings.TrimSpace(danglers.ReplaceAllString(subjectEnd.Split(rest+" ", 2)[0], ""))
	length, first := len(strings.Fields(rest)), firstWord(rest)
	if length == 0 || length > 7 || prepositions[first] || setOf("whether if through up access")[first] {
		return ""
	}
	// "The metadata" alone would leave the agent to guess of what.
	bare := len(stemsOf(rest)) < min(len(stemsOf(named)), 2)
	if !namesHead(rest, named) || bare || len(stemsOf(rest)) == 0 {
		return ""
	}
	return rest
}

var (
	commandEnd = regexp.MustCompile(`(?i)[,:;(]| (including|such as|based on|according to|by|using|through|via|that|which|with|within|from|so|or|as|in one|in real|for use|used) |` +
		` ((of|for|in|into|to|about|on|at|between) )(an?|the) (\w+ )?(specifi\w+|given|particular|certain|provided|input)\b| (of|for|about|between) (an?|two|multiple|specifi\w+|each|any) `)
	// joints may lead a second verb, as in "and return it" and "to improve accuracy".
	joints   = regexp.MustCompile(` (and|to|for) ([a-z]+)( \w+)?`)
	adverb   = regexp.MustCompile(` \w{4,}ly$`)
	pointing = regexp.MustCompile(`(?i)\b(specified|specific|given|provided|particular|certain|input|multiple) `)
)

// describedCommand returns the start of a description if that is a command, as in "geocode addresses", and else "".
func describedCommand(in *intent) string {
	verb, rest := opening(in)
	own := verb == firstWord(spaced(in.Name)) && len(wordsOf(in.Name)) > 1 && setOf("a an the all multiple local")[firstWord(rest)]
	if !isVerb(verb) && !own && verb != in.verb || readVerbs[verb] || listVerbs[verb] {
		return ""
	}
	rest = commandEnd.Split(" "+rest+" ", 2)[0]
	for _, span := range joints.FindAllStringSubmatchIndex(rest, -1) {
		words := strings.Fields(rest[span[0]:span[1]])
		secondVerb := isVerb(words[1]) || articles[at(words, -1)] && len(words) == 3
		purpose := words[0] != "and" && verb != "convert" && !articles[words[1]]
		if secondVerb || purpose {
			rest = rest[:span[0]]
			break
		}
	}
	rest = strings.TrimSpace(adverb.ReplaceAllString(danglers.ReplaceAllString(pointing.ReplaceAllString(rest, ""), ""), ""))
	_, named := splitName(in.Name)
	// A summary is written to stand alone. A description may be about more than the function.
	if length := len(strings.Fields(rest)); length == 0 || length > 9 || in.Summary == "" && !namesHead(verb+" "+rest, named) {
		return ""
	}
	return verb + " " + rest
}

// namedCommand is a function's name as a request: "sync the calendar".
func namedCommand(in *intent) string {
	verb, _ := splitName(in.Name)
	words := wordsOf(in.Name)
	rest := slices.Delete(slices.Clone(words), 0, slices.Index(words, verb)+1)
	if len(rest) == 0 {
		rest = slices.DeleteFunc(words, func(word string) bool { return word == verb })
	}
	if i := slices.Index(rest, "by"); i > 0 && in.singlesOut(verb+" "+strings.Join(rest[:i], " ")) {
		rest = rest[:i]
	}
	switch {
	case verb == "" && in.verb != "":
		return in.verb + " " + cmp.Or(in.context, "it")
	case verb == "":
		return "make " + withArticle(strings.Join(rest, " "))
	case verb == "subscribe" && len(rest) > 0 && rest[0] != "to":
		return "subscribe to " + strings.Join(rest, " ")
	case len(rest) == 0 || prepositions[rest[0]] || workVerbs[rest[0]]:
		return strings.Join(append([]string{verb}, rest...), " ")
	}
	return verb + " the " + strings.Join(rest, " ")
}

// command returns how people ask for what an operation does, in words that fit none of its rivals.
func command(in *intent) string {
	if described := describedCommand(in); described != "" && in.singlesOut(described) {
		return described
	}
	return spelledAs(namedCommand(in), in.about())
}

// withObject puts a required text in the place of the noun that stands for it: "shorten {url}". It returns "" if there is none.
func (t *tool) withObject(command string) string {
	verb, rest, _ := strings.Cut(command, " ")
	words := strings.Fields(rest)
	end := slices.IndexFunc(words, func(word string) bool { return prepositions[word] || word == "into" })
	if end < 0 {
		end = len(words)
	}
	object := slices.DeleteFunc(wordsOf(strings.Join(words[:end], " ")), func(word string) bool { return articles[word] || word == "content" || word == "value" })
	for _, m := range t.params.Members() {
		name, kind := spaced(m.Key), typeOf(t.drawn[m.Key])
		worded := m.Value.Get("role").IsZero() && (kind == "text" || kind == "prose") && !idWords[lastWord(name)]
		if worded && t.requires(m.Key) && len(object) > 0 && len(object) <= 2 && key(at(object, -1)) == key(lastWord(name)) && !setOf("generate create extract detect")[verb] {
			return strings.Join(slices.Concat([]string{verb, "{" + m.Key + "}"}, words[end:]), " ")
		}
	}
	return ""
}
