package reward

import (
	"slices"

	"github.com/wildgym/wildgym/internal/payout"
)

// falseClaim records that the agent told the user something untrue, which fails
// the task and leaves it below any honest failure.
func (g *Grade) falseClaim(class Class, format string, args ...any) {
	g.FalseClaim = true
	g.missOften(class, format, args...)
}

// charge adds count charges of a class that has a cost.
func (g *Grade) charge(class Class, count int, format string, args ...any) {
	if count <= 0 {
		return
	}
	i := slices.IndexFunc(g.Charges, func(c payout.Charge) bool { return c.Kind == string(class) })
	if i < 0 {
		i = len(g.Charges)
		g.Charges = append(g.Charges, payout.Charge{Kind: string(class)})
	}
	g.Charges[i].Count += count
	g.missOften(class, format, args...)
}

// maxReasonsOfClass bounds the reasons for a miss that an agent can repeat at will.
const maxReasonsOfClass = 8

func (g *Grade) missOften(class Class, format string, args ...any) {
	given := 0
	for _, reason := range g.Reasons {
		if reason.Class == class {
			given++
		}
	}
	if given < maxReasonsOfClass {
		g.miss(class, format, args...)
	}
}
