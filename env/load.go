package env

import (
	"runtime"
	"sync"
)

// Reading and grading take many times the memory of the text that they work on. A
// task in which the agent has written more than this is heavy.
const heavyTaskBytes = 16 << 10

// heavySlots has one slot for each core. A heavy turn holds one while it computes,
// so a batch of huge answers is worked through a few at a time. Light turns never wait.
var heavySlots = sync.OnceValue(func() chan struct{} { return make(chan struct{}, runtime.GOMAXPROCS(0)) })

// takeSlot waits for a slot if the turn is heavy. It gives up when the turn's context ends.
func (t *turn) takeSlot() {
	if !t.heavy {
		return
	}
	select {
	case heavySlots() <- struct{}{}:
		t.holdsSlot = true
	case <-t.ctx.Done():
	}
}

func (t *turn) freeSlot() {
	if t.holdsSlot {
		t.holdsSlot = false
		<-heavySlots()
	}
}

// awaitModel frees the turn's slot if a call is about to wait on an LLM. What it
// returns takes a slot again.
func (t *turn) awaitModel(waits bool) (done func()) {
	if !waits || !t.holdsSlot {
		return func() {}
	}
	t.freeSlot()
	return t.takeSlot
}
