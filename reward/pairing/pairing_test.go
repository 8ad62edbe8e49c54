package pairing_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/reward/pairing"
)

func randomProblem(r *seed.Rand) pairing.Problem {
	nodes, actions := 1+r.IntN(6), r.IntN(8)
	p := pairing.Problem{Needs: make([][]int, nodes), Optional: make([]bool, nodes), Fits: make([][]int, nodes)}
	for a, step := 0, 0; a < actions; a++ {
		step += r.IntN(2)
		p.Steps = append(p.Steps, step)
	}
	order := r.Perm(nodes)
	for i, n := range order {
		p.Optional[n] = r.IntN(5) == 0
		for _, d := range order[:i] {
			if !p.Optional[d] && r.IntN(3) == 0 {
				p.Needs[n] = append(p.Needs[n], d)
			}
		}
		for a := range actions {
			if r.IntN(2) == 0 {
				p.Fits[n] = append(p.Fits[n], a)
			}
		}
	}
	return p
}

// worth counts required and then optional nodes, or is -1 for an illegal pairing.
func worth(p pairing.Problem, paired []int) int {
	total := 0
	for n, a := range paired {
		if a == pairing.None {
			continue
		}
		late := func(d int) bool { return paired[d] == pairing.None || p.Steps[paired[d]] >= p.Steps[a] }
		if !slices.Contains(p.Fits[n], a) || slices.Index(paired, a) != n || slices.ContainsFunc(p.Needs[n], late) {
			return -1
		}
		if total++; !p.Optional[n] {
			total += 100
		}
	}
	return total
}

func bruteForce(p pairing.Problem, paired []int) int {
	if len(paired) == len(p.Needs) {
		return worth(p, paired)
	}
	best := bruteForce(p, append(paired, pairing.None))
	for _, a := range p.Fits[len(paired)] {
		if !slices.Contains(paired, a) {
			best = max(best, bruteForce(p, append(paired, a)))
		}
	}
	return best
}

func TestBestEqualsBruteForce(t *testing.T) {
	for i := range 3000 {
		p := rapid.Custom(func(t *rapid.T) pairing.Problem {
			return randomProblem(seed.New(rapid.Uint64().Draw(t, "seed") + uint64(i)))
		}).Example(i)
		if got, want := worth(p, pairing.Best(p)), bruteForce(p, nil); got != want {
			t.Fatalf("%+v: worth %d, but enumeration finds %d", p, got, want)
		}
	}
}

// Each of 32 identical calls unlocks a different one, and the agent takes them last first.
func TestIdenticalCallsArePairedByWhatFollows(t *testing.T) {
	const chains = 32
	p := pairing.Problem{Optional: make([]bool, 2*chains)}
	var heads []int
	for a := range 2 * chains {
		if p.Steps = append(p.Steps, a); a%2 == 0 {
			heads = append(heads, a)
		}
	}
	for c := range chains {
		p.Needs = append(p.Needs, nil, []int{2 * c})
		p.Fits = append(p.Fits, heads, []int{2*(chains-c) - 1})
	}
	if paired := pairing.Best(p); worth(p, paired) != 2*chains*101 {
		t.Errorf("not every node is reached: %v", paired)
	}
}
