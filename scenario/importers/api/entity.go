package api

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

// An entity is a kind of record, and the operations on it.
type entity struct {
	noun    string
	intents []*intent
	id      *field
	label   *field // may be nil
	fields  []*field
	notes   []string
}

func (e *entity) name() string { return strings.ReplaceAll(e.noun, " ", "_") }

// owner is what the entity's fields belong to. Those of a deed belong to what it is done to.
func (e *entity) owner() string {
	if first := e.intents[0]; first.deed {
		return cmp.Or(first.context, strings.TrimSuffix(e.noun, " request"))
	}
	return e.noun
}

func (e *entity) has(ops ...domain.Op) bool {
	return slices.ContainsFunc(e.intents, func(in *intent) bool { return slices.Contains(ops, in.op) })
}

func (e *entity) written() bool {
	return e.has(domain.Create, domain.Update, domain.Delete, domain.Action)
}

// records returns the schemas of the entity's records, those that a read gives first.
func (e *entity) records() []*spec.Schema {
	var records []*spec.Schema
	for _, op := range []domain.Op{domain.Get, domain.Search, domain.Create, domain.Update} {
		for _, in := range e.intents {
			// What a write returns is often only a receipt.
			receipt := (op == domain.Create || op == domain.Update) && (len(records) > 0 || in.record.Property("success") != nil || in.record.Property("ok") != nil)
			if in.op == op && in.record != nil && !receipt && !slices.Contains(records, in.record) {
				records = append(records, in.record)
			}
		}
	}
	return records
}

// alike reports whether two groups of operations may have the same records.
func alike(a, b *entity) bool {
	first, second := a.records(), b.records()
	if first == nil || second == nil {
		return true
	}
	shared := 0
	for _, p := range first[0].Properties() {
		if second[0].Property(p.Name) != nil {
			shared++
		}
	}
	return shared*3 >= 2*min(len(first[0].Properties()), len(second[0].Properties()))
}

// group gathers the operations on each kind of record. Reads that belong to none become look-ups.
func (b *builder) group() {
	var collections []*entity
	byPath := map[string]*entity{}
	for _, in := range b.intents {
		if in.op == "" || in.op == domain.Lookup {
			continue
		}
		path := key(in.noun) + " " + in.collection
		if byPath[path] == nil {
			byPath[path] = &entity{noun: in.noun}
			collections = append(collections, byPath[path])
		}
		byPath[path].intents = append(byPath[path].intents, in)
	}
	// The shortest path has the first claim to a noun.
	slices.SortStableFunc(collections, func(x, y *entity) int {
		return cmp.Compare(strings.Count(x.intents[0].collection, "{}"), strings.Count(y.intents[0].collection, "{}"))
	})
	byNoun := map[string][]*entity{}
	for _, c := range collections {
		namesakes := byNoun[key(c.noun)]
		if i := slices.IndexFunc(namesakes, func(e *entity) bool { return alike(e, c) }); i >= 0 {
			namesakes[i].intents = append(namesakes[i].intents, c.intents...)
			continue
		}
		byNoun[key(c.noun)] = append(namesakes, c)
		b.entities = append(b.entities, c)
	}
	b.entities = slices.DeleteFunc(b.entities, func(e *entity) bool { return !e.stands() })
	taken := map[string]bool{}
	for _, e := range b.entities {
		e.christen(taken)
		for _, in := range e.intents {
			in.of = e
		}
	}
	b.dropTenants()
	for _, in := range b.intents {
		if in.of == nil && in.op != "" {
			in.op = domain.Lookup
		}
	}
}

// stands reports whether there is enough to a group of operations for a table of records.
func (e *entity) stands() bool {
	if e.written() {
		return true
	}
	first := e.intents[0]
	switch {
	case e.records() == nil:
		return first.Method != "" && e.has(domain.Search) && e.has(domain.Get)
	case e.has(domain.Get):
		return e.has(domain.Search) || idWords[lastWord(spaced(first.key))]
	}
	// Rows with no id and no name, such as opening hours, are nothing that a user could point at.
	if !slices.ContainsFunc(resultLeaves(e.records()[0], nil), identifies) {
		return false
	}
	// A list that depends on something other than its records, as a forecast does, is no table.
	return !slices.ContainsFunc(first.Input.Properties(), func(p spec.Property) bool {
		return p.Required && first.record.Property(p.Name) == nil && !strings.Contains(first.Path, "{"+p.Name+"}/") && !isCredential(p.Name)
	})
}

func identifies(l leaf) bool {
	last := lastWord(l.words())
	return idWords[last] || codeWords[last] || labelRank(last) >= 0
}

// christen settles on a noun that no other entity has.
func (e *entity) christen(taken map[string]bool) {
	if records := e.records(); records != nil && key(records[0].Name) == key(e.noun) && strings.Contains(spaced(records[0].Name), " ") {
		e.noun = singular(spaced(records[0].Name)) // "pettype" is a pet type
	}
	context := e.intents[0].context
	switch {
	case context != "" && !strings.Contains(e.noun, " ") && !isPlural(e.intents[0].collection) && (strings.HasSuffix(e.noun, "ing") || strings.HasSuffix(e.noun, "ed")):
		e.noun += " " + context
	case context != "" && taken[key(e.noun)]:
		e.noun = context + " " + e.noun
	}
	for n, stem := 2, e.noun; taken[key(e.noun)]; n++ {
		e.noun = fmt.Sprintf("%s %d", stem, n)
	}
	taken[key(e.noun)] = true
}

// parentEntity returns the entity whose record a parameter of an operation's path picks, or nil.
func (b *builder) parentEntity(in *intent, p parent) *entity {
	before, _, _ := strings.Cut(in.Path, "{"+p.param+"}")
	for _, e := range b.entities {
		picks := func(other *intent) bool {
			rest, below := strings.CutPrefix(other.Path, before)
			return below && other.key != "" && strings.HasPrefix(rest, "{"+other.key+"}")
		}
		if e != in.of && slices.ContainsFunc(e.intents, picks) {
			return e
		}
	}
	if e := b.entityCalled(p.noun); e != in.of && strings.HasSuffix(before, "/") && !strings.HasSuffix(before, "}/") && !strings.Contains(in.Path, "{"+p.param+"}/{") {
		return e
	}
	return nil
}

func (b *builder) entityCalled(noun string) *entity {
	wanted := key(noun)
	if i := slices.IndexFunc(b.entities, func(e *entity) bool { return key(e.noun) == wanted }); i >= 0 {
		return b.entities[i]
	}
	return nil
}

// dropTenants finds the entities that most paths run through, such as an account. One record of each is taken as given.
func (b *builder) dropTenants() {
	const enough = 4
	for {
		above := map[*entity]int{}
		for _, in := range b.intents {
			if parents := b.parentEntities(in); len(parents) > 1 {
				above[parents[0]]++
			}
		}
		i := slices.IndexFunc(b.entities, func(e *entity) bool { return above[e] >= enough })
		if i < 0 {
			return
		}
		for _, in := range b.entities[i].intents {
			in.op, in.of, in.why = "", nil, "other paths run through one "+in.noun+", which the system message names"
		}
		b.entities = slices.Delete(b.entities, i, i+1)
	}
}

func (b *builder) parentEntities(in *intent) []*entity {
	var parents []*entity
	for _, p := range in.parents {
		if e := b.parentEntity(in, p); e != nil {
			parents = append(parents, e)
		}
	}
	return parents
}

// identify finds the entity's id: the field that most of its operations pick a record by.
func (e *entity) identify() {
	var leaves []leaf
	for _, record := range e.records() {
		leaves = append(leaves, resultLeaves(record, nil)...)
	}
	votes, params := map[string]int{}, map[string]leaf{}
	for _, in := range e.intents {
		if in.key != "" {
			s := in.Input.Property(in.key)
			votes[in.key], params[in.key] = votes[in.key]+1, leaf{Schema: s, path: in.key, about: s.Description()}
		}
	}
	param := leaf{path: "id"}
	for _, name := range slices.Sorted(maps.Keys(votes)) {
		if votes[name] > votes[param.path] {
			param = params[name]
		}
	}
	wanted := []string{key(param.path), e.ownKey(param.words()), "id", key(e.noun + " id"), key(lastWord(e.noun) + " id"), "uuid", "uid", "sid", "gid"}
	if spaced(param.path) == e.noun {
		wanted = wanted[2:]
	}
	found := leaf{path: "id", Schema: param.Schema}
	if len(leaves) == 0 || !idWords[lastWord(param.words())] && spaced(param.path) != e.noun {
		found = param
	}
	for _, want := range wanted {
		if i := slices.IndexFunc(leaves, func(l leaf) bool { return key(l.words()) == want && !l.list && !l.opaque }); i >= 0 {
			found = leaves[i]
			break
		}
	}
	name := strings.Join(found.steps(), "_")
	e.id = &field{name: name, key: key(name), decl: idDecl(e.noun, found, param), essential: true}
}

// ownKey is the key of a name without the entity's noun before it.
func (e *entity) ownKey(words string) string {
	for _, noun := range []string{e.noun, lastWord(e.noun)} {
		if rest, ok := strings.CutPrefix(words, noun+" "); ok {
			return key(rest)
		}
	}
	return key(words)
}

// idDecl says how ids are drawn. The parameter's type wins over the record's, since calls must pass its schema.
func idDecl(noun string, own, param leaf) jsonv.Value {
	if kind := cmp.Or(param.Type(), own.Type()); kind == "integer" || kind == "number" {
		return object("type", "integer", "pattern", "####")
	}
	patterns := []string{patternFor(param.Get("pattern").Str()), patternFor(own.Get("pattern").Str())}
	for _, l := range []leaf{param, own} {
		if l.Get("format").Str() == "uuid" || slices.ContainsFunc(l.Examples(), func(v jsonv.Value) bool { return len(v.Str()) == 36 && strings.Count(v.Str(), "-") == 4 }) {
			patterns = append(patterns, "uuid")
		}
	}
	switch last := lastWord(own.words()); {
	case last == "email":
		patterns = append(patterns, "{ana|ben|cleo|dev|emil|fay}###@example.com")
	case setOf("name username login slug handle")[last]:
		patterns = append(patterns, "{amber|cedar|delta|falcon|harbor|juniper|onyx|raven}-###")
	}
	initials := strings.ToUpper(strings.Map(withoutMarks, string([]rune(key(noun) + "xx")[:2])))
	patterns = slices.DeleteFunc(append(patterns, initials+"#####"), func(p string) bool {
		return p != "uuid" && strings.Count(p, "#")+strings.Count(p, "?") < 3
	})
	return object("type", "text", "pattern", patterns[0])
}
