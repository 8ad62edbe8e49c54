package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

// An intent is what an operation seems to do, going by its method, its path, its name and its result.
type intent struct {
	*spec.Operation
	shape
	op   domain.Op // empty if it is left out
	why  string    // it is left out
	verb string
	// noun is what it works on, in the singular, and context the word before that in its path.
	noun, context string
	// collection is the path of its records, with {} for each parameter.
	collection string
	key        string // the parameter that picks the record
	parents    []parent
	// deed means that it does something to no record that the API shows, so it only leaves a trace.
	deed  bool
	of    *entity
	place place
	// marks has, for each operation that could be taken for this one, the words that tell this one from it.
	marks []wordSet
}

// about is the text that says what the operation does.
func (in *intent) about() string { return cmp.Or(in.Summary, in.Description) }

// A parent is a parameter of the path other than the key, and the noun before it.
type parent struct{ param, noun string }

var (
	versionSegment = regexp.MustCompile(`^(v?\d[\w.-]*|api|apis|rest|json)$`)
	formatSuffix   = regexp.MustCompile(`\.(json|xml|\{format\})$`)
	batchWords     = setOf("batch bulk")
	sessionWords   = setOf("login logout signin signout healthz health ping")
)

func intentOf(op *spec.Operation) *intent {
	in := &intent{Operation: op}
	switch {
	case op.Problem != "":
		in.why = op.Problem
	case op.Method == "":
		in.fromName(op.Name)
	case !setOf("GET POST PUT PATCH DELETE")[op.Method]:
		in.why = "an agent has no use for " + op.Method
	default:
		in.fromPath()
	}
	if in.noun = singular(in.noun); in.noun == "" && in.op != "" {
		in.noun = "record"
	}
	return in
}

func (in *intent) fromPath() {
	var segments []string
	for segment := range strings.FieldsFuncSeq(formatSuffix.ReplaceAllString(in.Path, ""), func(r rune) bool { return r == '/' || r == ':' || r == '#' }) {
		if !versionSegment.MatchString(segment) {
			segments = append(segments, segment)
		}
	}
	var nouns []string
	tail, item := "", false
	for _, segment := range segments {
		params := spec.PathParameter.FindAllStringSubmatch(segment, -1)
		for _, param := range params {
			in.parents = append(in.parents, parent{param[1], singular(at(nouns, -1))})
		}
		if item = params != nil; !item {
			tail, nouns = segment, append(nouns, nounOf(wordsOf(segment)))
		}
	}
	in.noun, in.context = at(nouns, -1), singular(at(nouns, -2))
	in.collection = spec.PathParameter.ReplaceAllString(strings.Join(segments, "/"), "{}")
	verb, object := splitName(tail)
	nounLike := isPlural(spaced(tail)) && len(wordsOf(tail)) == 1 || in.Method != "GET" && len(nouns) == 1 && object == ""
	afterItem := strings.HasSuffix(in.collection, "{}/"+tail)
	switch {
	case sessionWords[key(tail)]:
		in.why = "it serves sessions or monitoring, which are not an agent's work"
	case in.Method != "GET" && (batchWords.any(wordsOf(tail)) || verb != "" && !nounLike && batchWords[in.context]):
		in.why = "it works on a batch of records"
	case item:
		in.onItem(verb, nouns)
	case afterItem && (in.Method != "GET" && verb != "" && !nounLike):
		in.onParent(verb, object)
	case afterItem && in.Method == "POST" && in.opensWith(tail):
		in.onParent(spaced(tail), "")
	case verb != "" && !nounLike && isCall(tail, verb, in.Method):
		in.collection = strings.TrimSuffix(strings.TrimSuffix(in.collection, tail), "/")
		in.fromName(cmp.Or(in.context, at(nouns, -3)) + "/" + tail)
	default:
		in.onCollection()
	}
}

// isCall reports whether the last segment of a path names a function, as findByStatus does and store-hours does not.
func isCall(segment, verb, method string) bool {
	return method != "GET" || listVerbs[verb] || readVerbs[verb] && verb != "track" && verb != "show" || strings.Contains(segment, ".")
}

// at counts from the end, and is "" before the start.
func at(words []string, i int) string {
	if len(words)+i < 0 {
		return ""
	}
	return words[len(words)+i]
}

func (in *intent) takeKey() {
	last := in.parents[len(in.parents)-1]
	in.key, in.parents = last.param, in.parents[:len(in.parents)-1]
	in.collection = in.collection[:max(0, strings.LastIndex(in.collection, "/{}"))]
}

// onItem reads a path that ends in a parameter.
func (in *intent) onItem(verb string, nouns []string) {
	if in.noun == "" || listVerbs[verb] || readVerbs[verb] && in.noun == verb || deleteVerbs[verb] || updateVerbs[verb] {
		// As in /users/by-name/{name} and /users/delete/{id}.
		in.noun = cmp.Or(at(nouns, -2), in.noun, nounOf(wordsOf(in.Name)[min(1, len(wordsOf(in.Name))):]))
	}
	in.shape = shapeOf(in.Result, singular(in.noun), 0)
	if in.Method == "GET" && in.many {
		in.op = domain.Search
		return
	}
	in.takeKey()
	switch {
	case in.Method == "DELETE" || deleteVerbs[verb]:
		in.op = domain.Delete
	case in.Method == "GET":
		in.op = domain.Get
	default:
		in.op = domain.Update
	}
	in.verb, _ = splitName(cmp.Or(in.Summary, in.Name))
}

// onParent reads a path such as /orders/{id}/cancel.
func (in *intent) onParent(verb, object string) {
	in.noun, in.verb = in.parents[len(in.parents)-1].noun, verb
	in.takeKey()
	in.context, in.shape = "", shapeOf(in.Result, in.noun, 0)
	switch {
	case copyVerbs[verb]:
		in.why = "it makes a copy, which a domain cannot say"
	case workVerbs[verb] || readVerbs[verb] || listVerbs[verb]:
		in.op = domain.Lookup
	case in.Method == "DELETE" && actionVerbs["un"+verb]:
		in.op, in.verb = domain.Action, "un"+verb
	case deleteVerbs[verb] && object == "":
		in.op = domain.Delete
	case updateVerbs[verb]:
		in.op = domain.Update
	case object != "" || in.Method == "DELETE":
		in.why = "it changes a part of a record that the description does not show"
	default:
		in.op = domain.Action
	}
}

// onCollection reads a path that ends in a noun.
func (in *intent) onCollection() {
	in.shape = shapeOf(in.Result, in.noun, 0)
	named, _ := splitName(cmp.Or(in.Summary, in.Name))
	switch {
	case in.Method == "GET" && (in.many || in.Result == nil && isPlural(in.noun)):
		in.op = domain.Search
	case in.Method == "GET" && in.record != nil && in.picksOne():
		in.op = domain.Get
	case in.Method == "GET", in.Method == "POST" && (workVerbs[named] || readVerbs[named] || listVerbs[named]):
		in.op = domain.Lookup
	case updateVerbs[named] || in.Method == "PUT" || in.Method == "PATCH":
		in.op = domain.Update
		in.keyAmongInputs()
		if in.key == "" && len(in.parents) > 0 && !isPlural(in.noun) { // as in PUT /orders/{id}/status
			in.noun, in.context, in.shape = in.parents[len(in.parents)-1].noun, "", shape{}
			in.takeKey()
		}
	case in.Method == "POST" && in.commands():
		in.verb, _ = opening(in)
		in.noun = in.context + " " + in.noun
		in.asDeed()
	case in.Method == "POST":
		in.op, in.verb = domain.Create, named
	default:
		in.op = domain.Delete
		in.keyAmongInputs()
	}
	if in.key == "" && (in.op == domain.Update || in.op == domain.Delete) {
		in.op, in.why = "", "no parameter says which record it changes"
	}
}

// picksOne reports whether a read takes its record's id in the query, as /book?uid= does, and if so makes that its key.
func (in *intent) picksOne() bool {
	in.keyAmongInputs()
	if !idWords[lastWord(spaced(in.key))] || !slices.ContainsFunc(in.Input.Properties(), func(p spec.Property) bool { return p.Name == in.key && p.Required }) {
		in.key = ""
	}
	return in.key != ""
}

// opensWith reports whether a summary starts with this word, which shows that it is a verb: "Unpause a container".
func (in *intent) opensWith(word string) bool {
	verb, rest := opening(in)
	return verb == word && !createVerbs[verb] && (articles[firstWord(rest)] || prepositions[firstWord(rest)])
}

// commands reports whether a path such as /images/prune ends in a verb. Its summary then opens with that word, or with one that makes nothing.
func (in *intent) commands() bool {
	verb, _ := opening(in)
	return !isPlural(in.noun) && in.context != "" && !createVerbs[verb] && (in.opensWith(in.noun) || deleteVerbs[verb] || actionVerbs[verb])
}

// keyAmongInputs looks for the parameter that picks a record, among those that are not in the path.
func (in *intent) keyAmongInputs() {
	noun := singular(in.noun)
	var names []string
	for _, suffix := range []string{"id", "uuid", "sid", "number", "key", "code"} {
		names = append(names, key(noun+" "+suffix), key(lastWord(noun)+" "+suffix))
	}
	for _, name := range append(names, "id", "uid", "uuid", key(noun), key(noun+" name")) {
		for _, p := range in.Input.Properties() {
			plain := p.Type() == "string" || p.Type() == "integer" || p.Type() == ""
			inPath := slices.ContainsFunc(in.parents, func(q parent) bool { return q.param == p.Name })
			if key(p.Name) == name && plain && !inPath && len(p.Enum()) == 0 && (p.Required || strings.HasSuffix(name, "id")) {
				in.key = p.Name
				return
			}
		}
	}
}

// fromName reads a function's name, or the end of a path that is one.
func (in *intent) fromName(name string) {
	if before, after, isPath := strings.Cut(name, "/"); isPath {
		in.verb, in.noun = splitName(after)
		in.noun = cmp.Or(in.noun, before)
	} else {
		in.verb, in.noun = splitName(name)
	}
	in.shape = shapeOf(in.Result, in.noun, 0)
	if in.noun == "" && in.record != nil {
		in.noun = spaced(in.record.Name)
	}
	in.keyAmongInputs()
	keyed, reads := in.key != "", listVerbs[in.verb] || readVerbs[in.verb]
	switch {
	case reads && (in.many || in.Result == nil && (isPlural(in.noun) || listVerbs[in.verb] && !keyed)):
		in.op, in.key = domain.Search, ""
	case reads && keyed:
		in.op = domain.Get
	case !reads && in.selector() != "" && !in.selectsFully():
		in.why = "what it does and needs depends on its parameter " + in.selector()
	case in.verb == "manage" && in.selector() == "":
		in.why = "its name does not say what it does"
	case in.movesMoney():
		in.asDeed()
	case reads || in.verb == "" || workVerbs[in.verb] || in.ReadOnly || in.Method == "GET" && in.verb == "reverse":
		in.op = domain.Lookup
	case deleteVerbs[in.verb] && keyed:
		in.op = domain.Delete
	case updateVerbs[in.verb] && keyed && len(in.Input.Properties()) > 1:
		in.op = domain.Update
	case in.selector() != "":
		in.asDeed()
	case keyed && (actionVerbs[in.verb] || in.verb == "send" && len(in.Input.Properties()) == 1) && (in.Method != "" || key(in.key) != key(in.noun)):
		in.op = domain.Action
	case createVerbs[in.verb] && in.noun != "":
		in.op, in.key = domain.Create, ""
	case in.verb == "reverse" || in.verb == "verify": // with no record to change, these answer a question
		in.op = domain.Lookup
	default:
		in.asDeed()
	}
}

func (in *intent) asDeed() {
	in.op, in.key, in.deed = domain.Create, "", true
	in.noun = strings.TrimSpace(in.verb + " " + singular(in.noun) + " request")
}

// movesMoney reports whether a function with a verb that says little, as in processPayment, is given an amount to act on.
func (in *intent) movesMoney() bool {
	amount := slices.ContainsFunc(in.Input.Properties(), func(p spec.Property) bool { return p.Name == "amount" && p.Required })
	silent := in.verb == "" && !strings.Contains(strings.ToLower(in.Name+in.about()), "conver")
	return amount && !in.ReadOnly && in.Method != "GET" && (silent || setOf("process perform execute")[in.verb])
}

// selector returns the parameter that says which of several things a function such as manageKeys does, or "".
func (in *intent) selector() string {
	for _, p := range in.Input.Properties() {
		if setOf("action operation")[spaced(p.Name)] && p.Type() == "string" && !createVerbs[in.verb] && !workVerbs[in.verb] {
			return p.Name
		}
	}
	return ""
}

// selectsFully reports whether a function with a selector requires all of its parameters. Else each choice needs some of the others.
func (in *intent) selectsFully() bool {
	return !slices.ContainsFunc(in.Input.Properties(), func(p spec.Property) bool { return !p.Required })
}
