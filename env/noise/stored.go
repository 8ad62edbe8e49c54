package noise

import (
	"errors"
	"slices"

	"github.com/wildgym/wildgym/internal/world"
)

// Map is all that a View drew. Logs store it, so its JSON is a file format. The
// zero Map is the clean view.
type Map struct {
	// Offers holds the scenario's tools in their order, and then the distractors and the look-alikes.
	Offers []storedOffer `json:"offers,omitempty"`
	// Order lists positions in Offers as the agent sees them. If empty, they are in order.
	Order   []int32 `json:"order,omitempty"`
	Changed bool    `json:"changed,omitempty"`
}

// storedOffer leaves out a name, or a list of names, that is clean.
type storedOffer struct {
	Name       string     `json:"name,omitempty"`
	Params     []string   `json:"params,omitempty"`
	Places     []int      `json:"places,omitempty"`
	AddedName  string     `json:"added_name,omitempty"`
	AddedValue string     `json:"added_value,omitempty"`
	Note       string     `json:"note,omitempty"`
	LookAlike  *lookAlike `json:"look_alike,omitempty"`
	// Distractor and Result are set for an unrelated tool.
	Distractor *world.Tool `json:"distractor,omitempty"`
	Result     string      `json:"result,omitempty"`
}

// Map returns what FromMap needs to build the view again.
func (v *View) Map() Map {
	if v == v.plan.clean {
		return Map{}
	}
	m := Map{Offers: make([]storedOffer, len(v.offers)), Order: v.order, Changed: v.changed}
	for i, f := range v.offers {
		stored := &m.Offers[i]
		stored.Places, stored.Note, stored.LookAlike = f.places, f.note, f.lookAlike
		if f.name != f.tool.Name {
			stored.Name = f.name
		}
		if !slices.Equal(f.params, f.cleanParams) {
			stored.Params = f.params
		}
		if f.added != nil {
			stored.AddedName, stored.AddedValue = f.added.name, f.added.value
		}
		if f.distractor != nil {
			stored.Distractor, stored.Result = f.tool, f.distractor.result
		}
	}
	return m
}

var errForeignMap = errors.New("the noise map does not fit the tools")

// FromMap returns the view that a Map was taken from. It draws nothing.
func FromMap(ts *world.Toolset, m Map) (*View, error) {
	p := planOf(ts)
	if len(m.Offers) == 0 {
		return p.clean, nil
	}
	outside := func(i int32) bool { return i < 0 || int(i) >= len(m.Offers) }
	if len(m.Offers) < len(p.clean.offers) || m.Order != nil && len(m.Order) != len(m.Offers) || slices.ContainsFunc(m.Order, outside) {
		return nil, errForeignMap
	}
	v := &View{plan: p, order: m.Order, changed: m.Changed}
	for i, stored := range m.Offers {
		var f offer
		switch {
		case i < len(p.clean.offers):
			f = p.clean.offers[i]
		case stored.Distractor != nil:
			f = newOffer(stored.Distractor, nil)
			f.distractor = &distractor{result: stored.Result}
		case stored.LookAlike != nil && stored.LookAlike.Of >= 0 && stored.LookAlike.Of < len(p.clean.offers):
			f = p.clean.offers[stored.LookAlike.Of].twin(*stored.LookAlike)
		default:
			return nil, errForeignMap
		}
		if f.name = stored.Name; f.name == "" {
			f.name = f.tool.Name
		}
		if stored.Params != nil {
			f.params = stored.Params
		}
		f.places, f.note = stored.Places, stored.Note
		if len(f.params) != len(f.cleanParams) || f.places != nil && len(f.places) != len(f.params) {
			return nil, errForeignMap
		}
		if stored.AddedName != "" {
			f.added = &added{stored.AddedName, stored.AddedValue}
		}
		v.offers = append(v.offers, f)
	}
	return v, nil
}
