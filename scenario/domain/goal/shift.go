package goal

import (
	"fmt"
	"time"

	"github.com/wildgym/wildgym/scenario/domain"
)

// Shift is a new value that is worked out from the one that each record has.
type Shift struct {
	Unit Unit
	By   int
	Down bool // less, or earlier
}

// Unit is what a shift counts in.
type Unit string

// The units.
const (
	Amount       Unit = "amount"  // the field's own
	Percent      Unit = "percent" // the result is rounded to a whole number
	Minutes      Unit = "minutes"
	Days         Unit = "days"
	BusinessDays Unit = "business days" // Monday to Friday
	NextWeekday  Unit = "weekday"       // By is the time.Weekday to move on to
)

func (m *meaning) shift(f *domain.Field, s *Shift) string {
	ways := [2]string{" later", " earlier"}
	if f.Numeric() {
		ways = [2]string{" more", " less"}
	}
	if s.Down {
		ways[0], ways[1] = ways[1], ways[0]
	}
	way := m.either(ways[0], ways[1]) + " than each has now"
	by := s.By
	if s.Unit != Amount && m.twisted() {
		by += 2
	}
	switch s.Unit {
	case Amount:
		return m.literal(f, f.Number(float64(by))) + way
	case Percent:
		return fmt.Sprintf("%d%%%s, with the result rounded to the nearest whole number", by, way)
	case BusinessDays:
		return fmt.Sprintf("%d business days%s (Monday to Friday, ignoring holidays)", by, way)
	case NextWeekday:
		return "the first " + time.Weekday(by%7).String() + " that is" + way
	}
	return fmt.Sprintf("%d %s%s", by, s.Unit, way)
}
