package wildtoolbench

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// A message of the golden conversation.
type message struct {
	text  mention.Text
	task  *scenario.Task  // nil for the assistant's
	reply *scenario.Reply // nil for an opening
}

// addFacts finds, for each golden argument, where the user's side gives it. The
// benchmark has no facts, but the live voice needs them to reword a line safely.
func addFacts(sc *scenario.Scenario) {
	var earlier []message
	for i := range sc.Tasks {
		t := &sc.Tasks[i]
		said := []message{{mention.Read(t.Line), t, nil}}
		for j := range t.Replies {
			said = append(said, message{mention.Read(t.Replies[j].Line), t, &t.Replies[j]})
		}
		for _, n := range t.Golden[0] {
			if n.Kind == scenario.Call {
				leaves("", n.Args, sc.Tools.Get(n.Tool).Parameters, func(f scenario.Fact) { place(t, f, said, earlier) })
			}
		}
		earlier = append(earlier, said...)
		for _, n := range t.Golden[0] {
			earlier = append(earlier, message{text: mention.Read(n.Text)})
		}
	}
}

func place(t *scenario.Task, f scenario.Fact, said, earlier []message) {
	value := mention.Read(f.Value)
	states := func(m message) bool { return m.text.Find(value) >= 0 }
	if i := slices.IndexFunc(said, states); i >= 0 {
		said[i].give(f)
		return
	}
	first := slices.IndexFunc(earlier, states)
	if first < 0 || commonplace.MatchString(f.Value) {
		return
	}
	f.Mode = scenario.Implied
	add(t, f)
	// If only the user ever said it, a live voice must not drop it from that line.
	if !slices.ContainsFunc(earlier, func(m message) bool { return m.task == nil && states(m) }) {
		earlier[first].give(f)
	}
}

// Values such as 1, "en" and "all" turn up in any long text by chance.
var commonplace = regexp.MustCompile(`^(\d(\.0)?|[a-z]{1,3}|[A-Z])$`)

// give makes f a fact that this line of the user's must state.
func (m message) give(f scenario.Fact) {
	if m.reply == nil {
		f.Mode = scenario.Stated
		add(m.task, f)
		return
	}
	f.Mode = scenario.Withheld
	if name := add(m.task, f); name != "" {
		m.reply.Gives = append(m.reply.Gives, name)
	}
}

// add returns the name that the fact got, or "" if the task has its value already.
func add(t *scenario.Task, f scenario.Fact) string {
	if slices.ContainsFunc(t.Facts, func(other scenario.Fact) bool { return strings.EqualFold(other.Value, f.Value) }) {
		return ""
	}
	taken := func(other scenario.Fact) bool { return other.Name == f.Name }
	for base, n := f.Name, 2; slices.ContainsFunc(t.Facts, taken); n++ {
		f.Name = base + "_" + strconv.Itoa(n)
	}
	t.Facts = append(t.Facts, f)
	return f.Name
}

// leaves visits each string and number in v as a fact with no mode yet.
func leaves(name string, v, schema jsonv.Value, visit func(scenario.Fact)) {
	for _, m := range v.Members() {
		leaves(m.Key, m.Value, schema.Get("properties").Get(m.Key), visit)
	}
	for _, item := range v.Items() {
		leaves(name, item, schema.Get("items"), visit)
	}
	if name != "" && (v.Kind() == jsonv.String || v.Kind() == jsonv.Number) {
		visit(describe(name, v.Text(), schema.Get("description").Str()))
	}
}

var (
	nameWord = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\p{Lo}+`)
	// A description's start, where it is a short noun phrase. The rest may hold examples.
	nounPhrase = regexp.MustCompile(`^The ((?:[\pL'-]+ ){0,6}[\pL'-]+)(?:[,.;:]| \(|$)`)

	questionWords = map[string]string{
		"date": "when", "time": "when", "day": "when", "city": "where", "location": "where",
		"address": "where", "country": "where", "region": "where", "author": "who",
	}
)

func describe(name, value, description string) scenario.Fact {
	words := nameWord.FindAllString(name, -1)
	f := scenario.Fact{Name: name, Value: value, About: "the " + strings.ToLower(strings.Join(words, " "))}
	if m := nounPhrase.FindStringSubmatch(description); m != nil && !mention.In(m[1], value) {
		f.About = "the " + m[1]
	} else if len(words) == 0 {
		f.About = "the value"
	}
	for _, word := range words {
		word = strings.ToLower(word)
		for _, cue := range []string{word, questionWords[word]} {
			if len(cue) > 1 && !slices.Contains(f.Cues, cue) {
				f.Cues = append(f.Cues, cue)
			}
		}
	}
	return f
}
