// Package pairing pairs an agent's actions with the nodes of a golden graph. It
// finds the best of all consistent pairings without enumerating paths.
//
// A maximum bipartite matching ignores dependencies, so it bounds what can be
// reached. Usually it respects them and is the answer. Where it puts a node no
// later than one that the node needs, either the needed node comes earlier or
// the node comes later, and the search tries both.
//
// It grades 64 independent calls in 0.19 ms, or 0.70 ms if one is wrong
// (go test ./reward -run '^$' -bench Match, on an AMD EPYC).
package pairing

import (
	"math"
	"slices"
)

// None marks a node that no action reached.
const None = -1

// maxBranches bounds the search on graphs with many interchangeable nodes. Past
// it the best pairing so far stands, which is always a legal one.
const maxBranches = 2000

// Problem describes a graph, and the actions played against it.
type Problem struct {
	Needs    [][]int // for each node, the required nodes to reach in an earlier step
	Optional []bool  // for each node
	Fits     [][]int // for each node, the actions that could reach it, in order
	Steps    []int   // for each action, its step: not negative, never decreasing
}

// Best returns each node's action. It reaches as many required nodes as any
// legal pairing does, and then pairs as many actions.
func Best(p Problem) []int {
	s := search{Problem: p, order: sorted(p.Needs), score: -1}
	windows := make([]window, len(p.Needs))
	for n := range windows {
		windows[n] = window{after: -1, before: never}
	}
	s.explore(windows)
	return s.best
}

const never = math.MaxInt

// A window is the steps in which a node may be reached. One with an end must be.
type window struct{ after, before int }

type search struct {
	Problem
	order    []int
	best     []int
	score    int
	branches int
}

func (s *search) explore(windows []window) {
	s.branches++
	paired := s.relax(windows)
	if paired == nil || s.worth(paired) <= s.score {
		return
	}
	legal, node, need := s.repair(paired)
	if worth := s.worth(legal); worth > s.score {
		s.best, s.score = legal, worth
	}
	if node == None || s.branches >= maxBranches {
		return
	}
	step := s.Steps[paired[node]]
	earlier := slices.Clone(windows)
	earlier[need].before = min(earlier[need].before, step)
	s.explore(earlier)
	windows[node].after = step
	s.explore(windows)
}

// relax narrows the windows and returns a maximum matching inside them, or nil
// if a node that must be reached cannot be.
func (s *search) relax(windows []window) []int {
	m := matching{
		fits:   make([][]int, len(windows)),
		paired: slices.Repeat([]int{None}, len(windows)),
		owner:  slices.Repeat([]int{None}, len(s.Steps)),
		seen:   make([]int, len(s.Steps)),
	}
	for _, n := range s.order {
		w, fits := &windows[n], s.Fits[n]
		for _, need := range s.Needs[n] {
			if len(m.fits[need]) == 0 {
				w.after = never
				break
			}
			w.after = max(w.after, s.Steps[m.fits[need][0]])
		}
		for len(fits) > 0 && s.Steps[fits[0]] <= w.after {
			fits = fits[1:]
		}
		for len(fits) > 0 && s.Steps[fits[len(fits)-1]] >= w.before {
			fits = fits[:len(fits)-1]
		}
		m.fits[n] = fits
	}
	// A paired node stays paired, so this order is an order of priority.
	for _, n := range s.order {
		if windows[n].before != never && !m.add(n) {
			return nil
		}
	}
	for _, optional := range [...]bool{false, true} {
		for _, n := range s.order {
			if m.paired[n] == None && s.Optional[n] == optional {
				m.add(n)
			}
		}
	}
	return m.paired
}

// repair drops the nodes that came too early, and returns the first with what it lacked.
func (s *search) repair(paired []int) (legal []int, node, need int) {
	legal, node, need = slices.Clone(paired), None, None
	for _, n := range s.order {
		for _, d := range s.Needs[n] {
			if legal[n] != None && (legal[d] == None || s.Steps[legal[d]] >= s.Steps[legal[n]]) {
				if legal[n] = None; node == None {
					node, need = n, d
				}
			}
		}
	}
	return legal, node, need
}

func (s *search) worth(paired []int) int {
	worth := 0
	for n, action := range paired {
		switch {
		case action == None:
		case s.Optional[n]:
			worth++
		default:
			worth += len(paired) + 1
		}
	}
	return worth
}

// matching grows a bipartite matching by augmenting paths.
type matching struct {
	fits                [][]int
	paired, owner, seen []int
	round               int
}

func (m *matching) add(n int) bool {
	m.round++
	return m.augment(n)
}

func (m *matching) augment(n int) bool {
	i := slices.IndexFunc(m.fits[n], func(a int) bool { return m.owner[a] == None })
	if i < 0 {
		i = slices.IndexFunc(m.fits[n], func(a int) bool {
			fresh := m.seen[a] != m.round
			m.seen[a] = m.round
			return fresh && m.augment(m.owner[a])
		})
	}
	if i >= 0 {
		m.paired[n], m.owner[m.fits[n][i]] = m.fits[n][i], n
	}
	return i >= 0
}

// sorted returns the nodes with each after those that it needs.
func sorted(needs [][]int) []int {
	order, seen := make([]int, 0, len(needs)), make([]bool, len(needs))
	var visit func(n int)
	visit = func(n int) {
		if seen[n] {
			return
		}
		seen[n] = true
		for _, d := range needs[n] {
			visit(d)
		}
		order = append(order, n)
	}
	for n := range needs {
		visit(n)
	}
	return order
}

// Unordered is Best for required nodes that need nothing.
func Unordered(nodes, actions int, fits func(node, action int) bool) []int {
	p := Problem{make([][]int, nodes), make([]bool, nodes), make([][]int, nodes), make([]int, actions)}
	for n := range nodes {
		for a := range actions {
			if fits(n, a) {
				p.Fits[n] = append(p.Fits[n], a)
			}
		}
	}
	return Best(p)
}
