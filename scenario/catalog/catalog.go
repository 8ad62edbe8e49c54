// Package catalog loads scenarios from files, folders and packs, and tells their
// formats by content. It is the server's own, not a public API.
package catalog

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/importers/retail"
	"github.com/wildgym/wildgym/scenario/native"
	"github.com/wildgym/wildgym/scenario/pack"
)

const (
	packPrefix = "pack:"
	// maxFaults is how many faults an error lists. It counts the rest.
	maxFaults = 100
)

// Entry is a scenario, or a pack or a domain that makes one from each seed.
type Entry struct {
	ID       string
	Scenario *scenario.Scenario
	Pack     scenario.Generator
}

// Skipped is a file of a folder that holds no scenarios.
type Skipped struct{ Path, Reason string }

func (s Skipped) String() string { return s.Path + ": " + s.Reason }

// Catalog is immutable, and safe for concurrent use.
type Catalog struct {
	entries []Entry
	byID    map[string]int
	skipped []Skipped
	// byDefault says that no source was named.
	byDefault bool
}

// Load reads each source: a file, a folder, "pack:NAME" or "mix:SRC=WEIGHT,...". With none it
// loads the built-in packs of templates. Its error lists all that is wrong, a line each, and
// unwraps to that list.
func Load(sources ...string) (*Catalog, error) {
	l := &loader{Catalog: Catalog{byID: map[string]int{}}, domains: map[string]*retail.Domain{}}
	if len(sources) == 0 {
		l.byDefault = true
		for _, name := range pack.BuiltinNames() {
			sources = append(sources, packPrefix+name)
		}
	}
	for _, src := range sources {
		entries, faults, skipped := len(l.entries), len(l.faults), len(l.skipped)
		l.source(src)
		if len(l.entries) == entries && len(l.faults) == faults {
			l.fail(emptyError(src, l.skipped[skipped:]))
		}
	}
	if extra := len(l.faults) - maxFaults; extra > 0 {
		l.faults = append(l.faults[:maxFaults], fmt.Errorf("and %d more faults", extra))
	}
	if len(l.faults) > 0 {
		return nil, errors.Join(l.faults...)
	}
	l.forgetUsed(append(l.used, l.native.Files...))
	c := l.Catalog // without the loader's caches
	return &c, nil
}

func emptyError(src string, skipped []Skipped) error {
	var text strings.Builder
	for _, s := range skipped[:min(len(skipped), 10)] {
		text.WriteString("\n  skipped " + s.String())
	}
	return fmt.Errorf("%s: holds no scenarios%s", src, text.String())
}

// Entries returns the entries in the order of their sources.
func (c *Catalog) Entries() []Entry { return c.entries }

// Skipped lists the files that folders held beside their scenarios. Commands show it to the user.
func (c *Catalog) Skipped() []Skipped { return c.skipped }

// Find returns the entry with this id. An empty id finds the only entry, if there is just one.
// A catalog that has pack:wild, or was given no source, also finds each built-in domain.
func (c *Catalog) Find(id string) (Entry, bool) {
	if id == "" && len(c.entries) == 1 {
		return c.entries[0], true
	}
	if i, ok := c.byID[id]; ok {
		return c.entries[i], true
	}
	name, isPack := strings.CutPrefix(id, packPrefix)
	if _, wild := c.byID[Wild]; isPack && (wild || c.byDefault) && !slices.Contains(pack.BuiltinNames(), name) {
		g, err := builtinNamed(name)
		return Entry{ID: id, Pack: g}, err == nil
	}
	return Entry{}, false
}

type loader struct {
	Catalog
	origins []string // of each entry
	faults  []error
	native  native.Reader
	domains map[string]*retail.Domain // by folder
	used    []string                  // the files that they read
}

func (l *loader) fail(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		l.faults = append(l.faults, joined.Unwrap()...)
	} else {
		l.faults = append(l.faults, err)
	}
}

func (l *loader) add(e Entry, origin string) {
	if i, taken := l.byID[e.ID]; taken && l.origins[i] == origin {
		l.fail(fmt.Errorf("%s: the id %q is loaded twice; give each source once, and each scenario an id of its own", origin, e.ID))
	} else if taken {
		l.fail(fmt.Errorf("%s: the id %q is already taken by %s; ids must differ across all sources", origin, e.ID, l.origins[i]))
	} else {
		l.byID[e.ID] = len(l.entries)
		l.entries, l.origins = append(l.entries, e), append(l.origins, origin)
	}
}

func (l *loader) source(src string) {
	if name, ok := strings.CutPrefix(src, packPrefix); ok {
		l.pack(src, builtinNamed, name)
	} else if strings.HasPrefix(src, mixPrefix) {
		l.blend(src)
	} else if info, err := os.Stat(src); err == nil && info.IsDir() {
		l.folder(src, nil)
	} else if err != nil && slices.Contains(pack.BuiltinNames(), src) {
		l.fail(fmt.Errorf("%s: no such file or directory; the built-in pack is %s", src, packPrefix+src))
	} else if reason := l.file(src); reason != "" {
		l.fail(fmt.Errorf("%s: holds no scenarios: it is %s", src, reason))
	}
}

func (l *loader) pack(origin string, open func(string) (scenario.Generator, error), name string) {
	if p, err := open(name); err != nil {
		l.fail(err)
	} else {
		l.add(Entry{ID: packPrefix + p.Name(), Pack: p}, origin)
	}
}
