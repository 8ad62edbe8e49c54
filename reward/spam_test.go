package reward_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reward"
)

// spam plays 8 steps of 128 calls.
func spam(p *play, nth func(n int) *event.Call) *play {
	for step := range 8 {
		calls := make([]*event.Call, 128)
		for i := range calls {
			calls[i] = nth(step*len(calls) + i)
		}
		p.calls(calls...)
	}
	return p
}

func manyBookings(t testing.TB) *play {
	task := strings.Replace(booking, `"states":{"values":[["240"]]}`, `"held":{"table":"bookings","fields":{"seats":1}}`, 1)
	return spam(newPlay(t, stateful{}, task), func(n int) *event.Call {
		return call("book", `{"id":"F1"}`, change("bookings", fmt.Sprint("B", n), "", `{"flight":"F1","seats":2}`))
	})
}

func TestTheGradeOfManyStrayWritesIsShort(t *testing.T) {
	if g := manyBookings(t).grade(); g.Reward > 0.02 || len(g.Reasons) > 64 {
		t.Errorf("reward %v, with %d reasons", g.Reward, len(g.Reasons))
	}
}

// A grade's cost must grow with the agent's calls, not with their square.
func BenchmarkSpam(b *testing.B) {
	guesses := spam(newPlay(b, stateful{}, fromSearch), func(n int) *event.Call {
		if n >= 512 {
			return call("book", fmt.Sprintf(`{"id":"X%d"}`, n))
		}
		search := call("search", `{"q":"Oslo"}`)
		search.Result = `{"hits":["F9","F1"]}`
		return search
	})
	for name, p := range map[string]*play{"from": guesses, "held": manyBookings(b)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				reward.Score(p.Input)
			}
		})
	}
}
