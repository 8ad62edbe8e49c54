package pack

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/script"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/internal/world"
)

// poolSize is how many worlds a split has. Building one takes milliseconds, so
// episodes share them, and differ in what the user wants of them.
const poolSize = 64

// A builtWorld is what a pack's world function returned.
type builtWorld struct {
	clock, policy  string
	base           *world.Base
	candidateLists sync.Map // *kind -> *candidateList
}

func (p *Pack) preparePools() {
	p.pools = map[string]*[poolSize]func() (*builtWorld, error){}
	for _, split := range p.Splits() {
		pool := new([poolSize]func() (*builtWorld, error))
		for i := range pool {
			pool[i] = sync.OnceValues(func() (*builtWorld, error) { return p.buildWorld(seed.New(uint64(i), "world", split)) })
		}
		p.pools[split] = pool
	}
}

func (p *Pack) buildWorld(r *seed.Rand) (*builtWorld, error) {
	result, err := script.Call(p.build, starlark.Tuple{&random{r: r}}, nil)
	if err != nil {
		return nil, err
	}
	s, err := readWorld(result)
	if err != nil {
		return nil, fmt.Errorf("%s: the result of %s: %w", p.build.Position(), p.build.Name(), err)
	}
	return s, nil
}

func readWorld(result starlark.Value) (*builtWorld, error) {
	v, err := script.ToJSON(result)
	if err != nil {
		return nil, err
	}
	for _, m := range v.Members() {
		if !slices.Contains([]string{"clock", "policy", "tables"}, m.Key) {
			return nil, fmt.Errorf("unknown key %q; want clock, policy and tables", m.Key)
		}
	}
	now, err := time.Parse("2006-01-02 15:04", v.Get("clock").Str())
	if err != nil {
		return nil, errors.New(`want a dict with a clock like "2026-03-14 09:30"`)
	}
	if k := v.Get("policy").Kind(); k != jsonv.String && k != jsonv.Absent {
		return nil, fmt.Errorf("the policy must be a string, not %s", k)
	}
	base, err := world.NewBase(v.Get("tables"))
	return &builtWorld{clock: now.Format(time.DateTime + " Monday"), policy: v.Get("policy").Str(), base: base}, err
}

// random is the rand of a world function, and t.rand.
type random struct {
	script.Opaque
	r *seed.Rand
}

var randomMethods = script.Methods(map[string]func(*random, starlark.Tuple, []starlark.Tuple) (starlark.Value, error){
	"int": (*random).integer, "chance": (*random).chance, "choice": (*random).choice, "sample": (*random).sample,
})

func (*random) Type() string        { return "rand" }
func (*random) AttrNames() []string { return slices.Sorted(maps.Keys(randomMethods)) }

func (r *random) Attr(name string) (starlark.Value, error) {
	if method := randomMethods[name]; method != nil {
		return method.BindReceiver(r), nil
	}
	return nil, nil
}

func (r *random) integer(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var lo, hi int
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 2, &lo, &hi); err != nil {
		return nil, err
	}
	if hi < lo {
		return nil, fmt.Errorf("there is no integer from %d to %d", lo, hi)
	}
	return starlark.MakeInt(lo + r.r.IntN(hi-lo+1)), nil
}

func (r *random) chance(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var p starlark.Float
	err := starlark.UnpackPositionalArgs("", args, kwargs, 1, &p)
	return starlark.Bool(r.r.Float() < float64(p)), err
}

func (r *random) choice(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var list starlark.Indexable
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 1, &list); err != nil {
		return nil, err
	}
	if list.Len() == 0 {
		return nil, dropf("the list is empty")
	}
	return list.Index(r.r.IntN(list.Len())), nil
}

func (r *random) sample(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var list starlark.Indexable
	var n int
	if err := starlark.UnpackPositionalArgs("", args, kwargs, 2, &list, &n); err != nil {
		return nil, err
	}
	if n < 0 || n > list.Len() {
		return nil, dropf("cannot take %d of %d items", n, list.Len())
	}
	taken := make([]starlark.Value, n)
	for i, j := range r.r.Perm(list.Len())[:n] {
		taken[i] = list.Index(j)
	}
	return starlark.NewList(taken), nil
}
