// Package seed derives random streams from an episode's seed. Stored logs depend
// on these numbers, so the algorithms are fixed here and not left to math/rand.
package seed

import "math/bits"

// Rand is a SplitMix64 stream. A copy continues independently.
type Rand struct{ state uint64 }

// New returns the stream for one purpose, so that draws for one never shift another's.
func New(seed uint64, purpose ...string) *Rand {
	r := &Rand{seed}
	for _, label := range purpose {
		h := r.Uint64()
		for i := range len(label) {
			h = (h ^ uint64(label[i])) * 0x100000001b3
		}
		r.state = h
	}
	return r
}

// Uint64 returns the next number.
func (r *Rand) Uint64() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// IntN returns a number in [0, n), for n > 0.
func (r *Rand) IntN(n int) int {
	hi, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(hi)
}

// Float returns a number in [0, 1).
func (r *Rand) Float() float64 { return float64(r.Uint64()>>11) / (1 << 53) }

// Perm returns 0 to n-1 in random order.
func (r *Rand) Perm(n int) []int {
	p := make([]int, n)
	for i := range p {
		j := r.IntN(i + 1)
		p[i], p[j] = p[j], i
	}
	return p
}

// Weighted returns a position drawn in proportion to weights, or -1 if none is positive.
func (r *Rand) Weighted(weights []float64) int {
	total, last := 0.0, -1
	for i, w := range weights {
		if w > 0 {
			total, last = total+w, i
		}
	}
	x := r.Float() * total
	for i, w := range weights {
		if x -= max(w, 0); x < 0 {
			return i
		}
	}
	return last
}

// Pick returns one of items, which must not be empty.
func Pick[T any](r *Rand, items []T) T { return items[r.IntN(len(items))] }
