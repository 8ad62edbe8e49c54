package words

// Table is a fixed map by word, for look-ups that mostly miss. It rules most words
// out by their length and their two ends, which costs a fraction of a map's hash.
type Table[V any] struct {
	byWord map[string]V
	sieve  [sieveSize]bool
}

const sieveSize = 1024

// NewTable takes ownership of a map.
func NewTable[V any](byWord map[string]V) *Table[V] {
	t := &Table[V]{byWord: byWord}
	for word := range byWord {
		t.sieve[sievePlace(word)] = true
	}
	return t
}

// Get returns a word's value, or the zero value.
func (t *Table[V]) Get(word string) (value V) {
	if t.sieve[sievePlace(word)] {
		value = t.byWord[word]
	}
	return value
}

func sievePlace(word string) uint {
	if word == "" {
		return 0
	}
	return (uint(word[0])*37 + uint(word[len(word)-1])*151 + uint(len(word))) % sieveSize
}
