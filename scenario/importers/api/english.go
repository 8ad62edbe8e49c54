package api

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gertd/go-pluralize"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/wildgym/wildgym/scenario/domain"
)

// A wordSet is words that the importer treats alike.
type wordSet map[string]bool

func setOf(text string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}

func (s wordSet) any(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return s[word] })
}

// The verbs of operations' names, by what such an operation does.
var (
	listVerbs   = setOf("list search find query filter browse lookup locate")
	readVerbs   = setOf("get retrieve fetch read show view describe obtain access info check track load display provide return returns")
	createVerbs = setOf("create add new make insert place send post buy purchase book submit register schedule upload invite issue reserve save store write")
	updateVerbs = setOf("update edit modify change patch put set rename replace")
	deleteVerbs = setOf("delete remove destroy erase del")
	actionVerbs = setOf(`cancel close reopen archive unarchive publish unpublish approve reject decline accept verify confirm activate deactivate
		enable disable start stop pause resume suspend unsuspend lock unlock complete finish finalize resolve refund capture pay void expire revoke
		restore merge ship deliver assign unassign star unstar pin unpin follow unfollow mute unmute block unblock ban unban subscribe unsubscribe
		restart reboot retry renew release reverse attach detach move transfer mark flag dismiss acknowledge escalate deploy terminate
		withdraw deposit apply customize manage organize import sync embed overlay integrate notify reply join leave reset rate vote report authenticate`)
	// workVerbs give a result and change nothing.
	workVerbs = setOf(`generate convert calculate compute estimate translate analyze extract classify categorize identify detect validate
		summarize parse normalize shorten geocode echo compare predict recommend suggest plan autocomplete refine process perform execute run
		evaluate format encode decode compile resize render download stream preview test count determine`)
	copyVerbs = setOf("duplicate copy clone fork")

	prepositions = setOf("by for of in on at to from with within between and or as via using near")
	fillers      = setOf("a an the all my new single one many existing specific specified detail details detailed info information list async")
	idWords      = setOf("id uid uuid guid sid gid identifier")
	// envelopes wrap a record's fields, and say nothing of them.
	envelopes = setOf("data attributes metadata spec properties fields input body result payload params request options details")
)

func isVerb(word string) bool {
	return listVerbs[word] || readVerbs[word] || createVerbs[word] || updateVerbs[word] || deleteVerbs[word] ||
		actionVerbs[word] || workVerbs[word] || copyVerbs[word]
}

var (
	pluralAcronym = regexp.MustCompile(`([A-Z]{2,})s\b`)
	acronymEnd    = regexp.MustCompile(`([A-Z]+|\d)([A-Z][a-z])`)
	notLetter     = regexp.MustCompile(`[^\pL\d]+`)
)

// remembered keeps a function's latest results. An import compares the same few names millions of times.
func remembered(compute func(string) string) func(string) string {
	results, _ := lru.New[string, string](1 << 16) // it fails only for a size below one
	return func(text string) string {
		result, known := results.Get(text)
		if !known {
			result = compute(text)
			results.Add(text, result)
		}
		return result
	}
}

// spaced turns a name such as getHTTPStatus or due_date into words in lower case.
var spaced = remembered(func(name string) string {
	name = pluralAcronym.ReplaceAllStringFunc(name, func(s string) string { return s[:len(s)-1] + "S" })
	return domain.Spaced(notLetter.ReplaceAllString(acronymEnd.ReplaceAllString(name, "$1 $2"), " "))
})

func wordsOf(name string) []string { return strings.Fields(spaced(name)) }

// key is alike for the names of one thing, such as pet_id and petID.
var key = remembered(func(name string) string { return strings.ReplaceAll(singular(spaced(name)), " ", "") })

func lastWord(phrase string) string { return phrase[strings.LastIndex(phrase, " ")+1:] }

var (
	inflector    = sync.OnceValue(pluralize.NewClient)
	singularWord = remembered(func(word string) string { return inflector().Singular(word) })
	// unchanging are the words that the library takes for plurals.
	unchanging = setOf("data metadata media criteria dns sms tls gps os ios whois canvas as is has sis axes")
)

// singular puts the last word of a phrase in the singular.
func singular(phrase string) string {
	last := lastWord(phrase)
	if unchanging[last] || len(last) > 40 {
		return phrase
	}
	return strings.TrimSuffix(phrase, last) + singularWord(last)
}

func isPlural(phrase string) bool { return singular(phrase) != phrase }

func withArticle(noun string) string {
	vowel := strings.IndexAny(noun, "aeiou") == 0 && !strings.HasPrefix(noun, "us") && !strings.HasPrefix(noun, "uni") && !strings.HasPrefix(noun, "ur")
	if vowel {
		return "an " + noun
	}
	return "a " + noun
}

var participles = map[string]string{
	"send": "sent", "pay": "paid", "buy": "bought", "leave": "left", "reset": "reset", "withdraw": "withdrawn", "run": "run",
	"stop": "stopped", "ship": "shipped", "star": "starred", "pin": "pinned", "ban": "banned", "flag": "flagged",
	"transfer": "transferred", "submit": "submitted", "embed": "embedded",
}

func participle(verb string) string {
	switch {
	case participles[verb] != "":
		return participles[verb]
	case strings.HasSuffix(verb, "e"):
		return verb + "d"
	case strings.HasSuffix(verb, "y") && !strings.HasSuffix(verb, "ay") && !strings.HasSuffix(verb, "oy"):
		return strings.TrimSuffix(verb, "y") + "ied"
	}
	return verb + "ed"
}

// opposites are the verbs that undo another, and do not start with un.
var opposites = map[string]string{"reopen": "close", "disable": "enable", "deactivate": "activate", "resume": "pause", "detach": "attach", "restore": "archive"}

// undoes returns the verb that this one undoes, or "".
func undoes(verb string) string {
	if done, ok := strings.CutPrefix(verb, "un"); ok && actionVerbs[done] {
		return done
	}
	return opposites[verb]
}

// splitName finds the verb in a function's name and the noun that it acts on, which keeps its number.
func splitName(name string) (verb, noun string) {
	words := wordsOf(name)
	at := slices.IndexFunc(words, isVerb)
	// In issue_create and book.list, the first word is a noun that can be a verb.
	if last := len(words) - 1; at == 0 && last == 1 && setOf("create get delete update search")[words[last]] && !setOf("perform run execute")[words[0]] {
		at = last
	}
	if at < 0 {
		return "", nounOf(words)
	}
	if noun = nounOf(words[at+1:]); noun == "" {
		noun = nounOf(words[:at])
	}
	return words[at], noun
}

// nounOf joins the words before the first preposition, less those that only fill.
func nounOf(words []string) string {
	var kept []string
	for _, word := range words {
		if prepositions[word] {
			break
		}
		if !fillers[word] {
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, " ")
}
