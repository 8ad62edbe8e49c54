package policy

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/reader/english/mention"
)

// guesser makes plausible calls with no understanding, from what a policy can see:
// the schemas, the user's words and the results so far.
type guesser struct {
	rand  *seed.Rand
	tools []jsonv.Value // OpenAI function objects
	today time.Time
	said  string         // by the user, in this task
	seen  []jsonv.Member // the scalars of every result, oldest first
}

var (
	datePattern   = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
	numberPattern = regexp.MustCompile(`\b(0|[1-9]\d*)\b`)
	idPattern     = regexp.MustCompile(`#?\b[A-Za-z]+[-_]?\d[\w-]*|\S+@\S+\w`)
	namePattern   = regexp.MustCompile(`\b (\p{Lu}\pL+(?: \p{Lu}\pL+)*)`)
	quotedPattern = regexp.MustCompile(`"([^"]+)"|'([^' ]+)'`)
	readPattern   = regexp.MustCompile(`(?i)^\W*(get|list|search|find|look|read|show|check|return(s| the| all| a list)|fetch|retriev|quer|calculat|convert|estimat|compar)`)
)

func newGuesser(e Episode) *guesser {
	g := &guesser{rand: seed.New(e.Seed, "guess")}
	tools, _ := jsonv.Parse(e.Start.ToolsJson) // with no tools it can still talk
	for _, tool := range tools.Items() {
		g.tools = append(g.tools, tool.Get("function"))
	}
	for _, m := range e.Start.Messages {
		if m.Role == "system" {
			g.today, _ = time.Parse(time.DateOnly, datePattern.FindString(m.Content))
		}
		g.observe(&pb.StepResponse{Messages: []*pb.Message{m}}, m.Role == "user")
	}
	return g
}

// observe reads a reply, and forgets the user's earlier words if a task opens in it.
func (g *guesser) observe(reply *pb.StepResponse, newTask bool) {
	if reply == nil {
		return
	}
	if newTask {
		g.said = ""
	}
	for _, m := range reply.Messages {
		if m.Role == "user" {
			g.said += " " + m.Content
		} else if result, err := jsonv.Parse(m.Content); m.Role == "tool" && err == nil && result.Get("error").IsZero() {
			g.collect("", result)
		}
	}
}

func (g *guesser) collect(key string, v jsonv.Value) {
	for _, m := range v.Members() {
		g.collect(m.Key, m.Value)
	}
	for _, item := range v.Items() {
		g.collect(key, item)
	}
	if v.Kind() == jsonv.String || v.Kind() == jsonv.Number {
		g.seen = append(g.seen, jsonv.Member{Key: key, Value: v})
	}
}

// recent returns up to n distinct values from results, the newest first.
func (g *guesser) recent(n int) []string {
	var values []string
	have := map[string]bool{}
	for _, m := range slices.Backward(g.seen) {
		if text := m.Value.Text(); !have[text] && len(values) < n {
			have[text], values = true, append(values, text)
		}
	}
	return values
}

// onlyReads guesses from a tool's description, which noise leaves true.
func onlyReads(tool jsonv.Value) bool { return readPattern.MatchString(tool.Get("description").Str()) }

func (g *guesser) calls(tools []jsonv.Value) []*pb.ToolCall {
	calls := make([]*pb.ToolCall, len(tools))
	for i, tool := range tools {
		calls[i] = &pb.ToolCall{Name: tool.Get("name").Str(), Arguments: g.object(tool.Get("parameters")).String()}
	}
	return calls
}

// object fills in the required properties.
func (g *guesser) object(schema jsonv.Value) jsonv.Value {
	var members []jsonv.Member
	for _, name := range schema.Get("required").Items() {
		members = append(members, jsonv.Member{Key: name.Str(), Value: g.value(name.Str(), schema.Get("properties").Get(name.Str()))})
	}
	return jsonv.NewObject(members...)
}

func (g *guesser) value(name string, schema jsonv.Value) jsonv.Value {
	if options := schema.Get("enum").Items(); len(options) > 0 {
		said := slices.DeleteFunc(slices.Clone(options), func(v jsonv.Value) bool { return !mention.In(g.said, v.Text()) })
		return firstPick(g.rand, said, options)
	}
	switch schema.Get("type").Str() {
	case "object":
		return g.object(schema)
	case "array":
		return jsonv.NewArray(g.value(strings.TrimSuffix(name, "s"), schema.Get("items")))
	case "boolean":
		return jsonv.NewBool(g.rand.IntN(2) == 0)
	case "integer", "number", "float":
		return jsonv.NewNumber(firstPick(g.rand, matches(numberPattern, g.said), []string{"1", "2"}))
	}
	return jsonv.NewString(g.text(name, schema.Get("description").Str()))
}

// text prefers what the user said, then what a result held under a like key, then
// the description's own examples.
func (g *guesser) text(name, description string) string {
	var known, repeated []string
	for _, m := range g.seen[max(0, len(g.seen)-500):] {
		if text := m.Value.Str(); len(text) > 3 && strings.Contains(g.said, text) {
			repeated = append(repeated, text)
		}
		if m.Key != "" && strings.HasSuffix(name, m.Key) {
			known = append(known, m.Value.Text())
		}
	}
	about := strings.ToLower(name + " " + description)
	examples, fallback := matches(quotedPattern, description), []string{"1"}
	switch {
	case strings.Contains(about, "yyyy") || strings.Contains(name, "date"):
		return firstPick(g.rand, g.datesSaid(), known, []string{g.today.AddDate(0, 0, g.rand.IntN(7)).Format(time.DateOnly)})
	case strings.Contains(about, "hh:mm"):
		return firstPick(g.rand, g.tokensSaid(mention.Time), known, []string{"09:00"})
	case slices.Contains(strings.FieldsFunc(about, func(r rune) bool { return r < 'a' || r > 'z' }), "id"):
		return firstPick(g.rand, append(matches(idPattern, g.said), repeated...), known, examples, fallback)
	}
	return firstPick(g.rand, slices.Concat(matches(namePattern, g.said), repeated, known[max(0, len(known)-1):]), examples, strings.Fields(g.said), fallback)
}

func (g *guesser) tokensSaid(kind mention.Kind) []string {
	var values []string
	for _, token := range mention.Read(g.said) {
		if token.Kind == kind {
			values = append(values, token.Value)
		}
	}
	return values
}

func (g *guesser) datesSaid() []string {
	dates := g.tokensSaid(mention.Date)
	for i, date := range dates {
		if len(date) < len(time.DateOnly) {
			dates[i] = g.today.Format("2006-") + date[max(0, len(date)-len("01-02")):]
		}
	}
	return dates
}

// matches returns each match, or its last group that took part.
func matches(pattern *regexp.Regexp, text string) []string {
	var found []string
	for _, groups := range pattern.FindAllStringSubmatch(text, -1) {
		groups = slices.DeleteFunc(groups, func(g string) bool { return g == "" })
		found = append(found, groups[len(groups)-1])
	}
	return found
}

// firstPick draws from the first list that is not empty. The last must not be.
func firstPick[T any](r *seed.Rand, lists ...[]T) T {
	return seed.Pick(r, lists[slices.IndexFunc(lists, func(l []T) bool { return len(l) > 0 })])
}
