package noise

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
)

// plan is all that the views of one Toolset share. Text is searched for names
// once, here, so that a view only has to fill in the gaps.
type plan struct {
	tools     *world.Toolset
	clean     *View
	cleanJSON func() string
	index     func() index
	unrelated func() []*distractor
	policy    atomic.Pointer[policy] // the longest text given to Text, as every Reset brings it again
}

type policy struct {
	text     string
	template template
}

// form is what the offers of one tool share.
type form struct {
	tool        *world.Tool
	cleanParams []string
	json        func() template // its OpenAI tool object
	distractor  *distractor     // nil for a scenario's tool
	lookAlike   *lookAlike      // nil for a scenario's tool
}

func planOf(ts *world.Toolset) *plan {
	if ts == nil {
		ts = world.NewToolset(nil)
	}
	if p, ok := ts.Cache.Load().(*plan); ok {
		return p
	}
	p := &plan{tools: ts}
	v := &View{plan: p}
	p.clean, p.cleanJSON = v, sync.OnceValue(v.render)
	p.index = sync.OnceValue(func() index { return newIndex(v.offers) })
	p.unrelated = sync.OnceValue(func() []*distractor { return unrelatedTo(v.offers) })
	for i := range ts.List() {
		t := &ts.List()[i]
		if slices.ContainsFunc(v.offers, func(f offer) bool { return sameTool(f.tool, t) }) {
			continue
		}
		// A name that is repeated, or that an API would refuse, is mended even at the clean level.
		f := newOffer(t, p)
		f.name = numbered(legal(t.Name), func(name string) bool {
			return v.offered(name) != nil || (name != t.Name && ts.Get(name) != nil)
		})
		v.offers, v.changed = append(v.offers, f), v.changed || f.name != t.Name
	}
	ts.Cache.Store(p)
	return p
}

func sameTool(a, b *world.Tool) bool {
	return a.Name == b.Name && a.Description == b.Description && a.Role == b.Role && jsonv.Equal(a.Parameters, b.Parameters)
}

// newOffer returns a tool under its clean names. p is nil for a distractor.
func newOffer(t *world.Tool, p *plan) offer {
	f := &form{tool: t}
	for _, m := range t.Parameters.Get("properties").Members() {
		f.cleanParams = append(f.cleanParams, m.Key)
	}
	f.json = sync.OnceValue(func() template { return f.layOut(p) })
	return offer{form: f, name: t.Name, params: f.cleanParams}
}

// reserves reports whether the clean schema uses this name for a parameter, defined or not.
func (f *form) reserves(name string) bool {
	return slices.Contains(f.cleanParams, name) ||
		slices.ContainsFunc(f.tool.Parameters.Get("required").Items(), func(v jsonv.Value) bool { return v.Str() == name })
}

// ToolsJSON returns the tools as an OpenAI tools array.
func (v *View) ToolsJSON() string {
	if v == v.plan.clean {
		return v.plan.cleanJSON()
	}
	return v.render()
}

func (v *View) render() string {
	const roomForNames = 256
	size := 2
	for i := range v.offers {
		size += v.offers[i].json().size() + roomForNames
	}
	var b strings.Builder
	b.Grow(size)
	b.WriteByte('[')
	for i := range v.offers {
		if i > 0 {
			b.WriteByte(',')
		}
		f := &v.offers[i]
		if v.order != nil {
			f = &v.offers[v.order[i]]
		}
		f.json().fill(&b, v, f, true)
	}
	b.WriteByte(']')
	return b.String()
}
