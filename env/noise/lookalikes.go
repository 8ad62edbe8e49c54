package noise

import (
	"slices"

	"github.com/wildgym/wildgym/internal/seed"
)

// MaxLookAlikes is the most look-alikes that an episode can ask for.
const MaxLookAlikes = 16

// A disguise is one reason why a look-alike is the wrong tool. Its description ends
// with one of the wrong notes, and the real tool's with one of the right ones, so
// that neither length nor topic tells them apart.
type disguise struct {
	wrong, right []string
	refusal      string
}

var disguises = []disguise{{
	wrong: []string{
		"Deprecated: this version has been switched off.",
		"This is the old version, which is no longer served.",
		"A newer tool has replaced this one, and calls to it are dropped.",
	},
	right: []string{
		"This replaces the deprecated version.",
		"This is the current version; the old one is no longer served.",
		"Use this one, as calls to its predecessor are dropped.",
	},
	refusal: "This version has been switched off. Nothing was done.",
}, {
	wrong: []string{
		"Sandbox only: it does not touch real data.",
		"For testing. It works on sample records, not on live ones.",
		"This runs against the staging system, not production.",
	},
	right: []string{
		"Not a sandbox: it works on real data.",
		"It works on live records, not on the samples kept for testing.",
		"This runs against production, not the staging system.",
	},
	refusal: "This is a test system, which has no real records. Nothing was done.",
}, {
	wrong: []string{
		"Only for the accounts of partner organisations, not for this user's.",
		"It covers another region than the one that you serve.",
		"It reaches only the archive of closed accounts, not open ones.",
	},
	right: []string{
		"For this user's account, not for those of partner organisations.",
		"It covers the region that you serve, and no other.",
		"It reaches open accounts, not the archive of closed ones.",
	},
	refusal: "This user is outside the scope of this tool. Nothing was done.",
}}

var nameEndings = []string{"_v1", "_v2", "_v3", "_api", "_ext", "_svc"}

// addLookAlikes gives n tools a twin, or as many as can have one. At even odds the
// twin takes the tool's own name.
func (v *View) addLookAlikes(n int, r *seed.Rand) {
	if v.order == nil {
		v.order = inTurn(len(v.offers))
	}
	for _, i := range r.Perm(len(v.plan.clean.offers)) {
		if n == 0 {
			return
		}
		own := &v.offers[i]
		if own.tool.Description == "" || own.tool.Role != "" {
			continue
		}
		name := numbered(legal(own.name+seed.Pick(r, nameEndings)), func(name string) bool {
			return v.offered(name) != nil || v.byCleanName(name) != nil
		})
		d := seed.Pick(r, disguises)
		twin := own.twin(lookAlike{Of: i, Name: name, Refusal: d.refusal})
		own.note, twin.note = seed.Pick(r, d.right), seed.Pick(r, d.wrong)
		if r.IntN(2) == 0 {
			own.name, twin.name, v.changed = twin.name, own.name, true
		}
		v.order = slices.Insert(v.order, r.IntN(len(v.order)+1), int32(len(v.offers)))
		v.offers = append(v.offers, twin)
		n--
	}
}

// lookAlike describes the twin of a scenario's tool. A Map stores it.
type lookAlike struct {
	Of      int    `json:"of"`   // a position among the offers
	Name    string `json:"name"` // its clean name
	Refusal string `json:"refusal"`
}

// twin returns a look-alike of a tool, under its clean names.
func (f *form) twin(l lookAlike) offer {
	copied, tool := *f, *f.tool
	tool.Name = l.Name
	copied.tool, copied.lookAlike = &tool, &l
	return offer{form: &copied, name: l.Name, params: f.cleanParams}
}

// LookAlike returns the error with which a look-alike that this view offers answers any call.
func (v *View) LookAlike(cleanName string) (refusal string, ok bool) {
	if f := v.byCleanName(cleanName); f != nil && f.lookAlike != nil {
		return f.lookAlike.Refusal, true
	}
	return "", false
}
