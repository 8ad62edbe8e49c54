package env

import (
	"fmt"
	"runtime"
	"sync"
	"weak"

	"github.com/wildgym/wildgym/scenario"
)

// generated lets the members of a group, and forks, share the scenario that a pack
// made for them: making it costs more than playing it. It is kept only while an
// episode holds it.
type generated struct{ byOptions sync.Map }

type generation struct {
	sync.Mutex // held while the pack works, so that a group's Resets wait for one result
	scenario   weak.Pointer[scenario.Scenario]
}

func (g *generated) get(p scenario.Generator, o scenario.Options) (*scenario.Scenario, error) {
	key := fmt.Sprintf("%p %#v", p, o) // a map prints in key order
	found, _ := g.byOptions.LoadOrStore(key, new(generation))
	made := found.(*generation)
	made.Lock()
	defer made.Unlock()
	if sc := made.scenario.Value(); sc != nil {
		return sc, nil
	}
	forget := func(made *generation) { g.byOptions.CompareAndDelete(key, made) }
	sc, err := p.Generate(o)
	if err != nil {
		forget(made)
		return nil, err
	}
	made.scenario = weak.Make(sc)
	runtime.AddCleanup(sc, forget, made)
	return sc, nil
}
