package noise

import (
	_ "embed" // for the pool
	"slices"
	"strings"
	"sync"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
)

// MaxDistractors is the most unrelated tools that an episode can ask for.
const MaxDistractors = 32

// poolText has one distractor a line: name | description | parameters | topics | result.
// Seeds draw from it by position, so a change to it changes what version-1 logs restore to.
//
//go:embed distractors.txt
var poolText string

type distractor struct {
	offer  offer
	topics []string // if a scenario's tools use one of these words, it might stand in for one of them
	result string
}

var pool = sync.OnceValue(func() []*distractor {
	var all []*distractor
	for line := range strings.Lines(poolText) {
		field := strings.Split(strings.TrimSpace(line), " | ")
		var properties []jsonv.Member
		var required []jsonv.Value
		for param := range strings.SplitSeq(field[2], "; ") {
			part := strings.SplitN(param, " ", 3)
			required = append(required, jsonv.NewString(part[0]))
			properties = append(properties, jsonv.Member{Key: part[0], Value: jsonv.NewObject().
				With("type", jsonv.NewString(part[1])).With("description", jsonv.NewString(part[2]))})
		}
		schema := jsonv.MustParse(`{"type":"object"}`).
			With("properties", jsonv.NewObject(properties...)).With("required", jsonv.NewArray(required...))
		d := &distractor{topics: strings.Fields(field[3]), result: field[4]}
		d.offer = newOffer(&world.Tool{Name: field[0], Description: field[1], Parameters: schema}, nil)
		d.offer.distractor = d
		all = append(all, d)
	}
	return all
})

// unrelatedTo returns the distractors that share no name and no topic with these tools.
func unrelatedTo(offers []offer) []*distractor {
	words := map[string]bool{}
	for _, f := range offers {
		words[f.name] = true
		text := plainWords(f.tool.Name + " " + f.tool.Description)
		for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return c < 'a' || c > 'z' }) {
			words[word], words[strings.TrimSuffix(word, "s")] = true, true
		}
	}
	return slices.DeleteFunc(slices.Clone(pool()), func(d *distractor) bool {
		return words[d.offer.name] || slices.ContainsFunc(d.topics, func(topic string) bool { return words[topic] })
	})
}

// addDistractors adds n, or as many as are unrelated, and keeps the scenario's tools in their order.
func (v *View) addDistractors(n int, r *seed.Rand) {
	unrelated := v.plan.unrelated()
	v.order = inTurn(len(v.offers))
	for _, i := range r.Perm(len(unrelated))[:min(n, len(unrelated))] {
		v.order = slices.Insert(v.order, r.IntN(len(v.order)+1), int32(len(v.offers)))
		v.offers = append(v.offers, unrelated[i].offer)
	}
}

func inTurn(n int) []int32 {
	order := make([]int32, n)
	for i := range order {
		order[i] = int32(i)
	}
	return order
}

// Distractor returns the result of a distractor that this view offers.
func (v *View) Distractor(cleanName string) (result string, ok bool) {
	if f := v.byCleanName(cleanName); f != nil && f.distractor != nil {
		return f.distractor.result, true
	}
	return "", false
}
