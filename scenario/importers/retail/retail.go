// Package retail imports the retail domain of tau2-bench (Sierra Research), with
// tools of our own that run on the user's copy of its data. It is the server's
// own, not a public API.
package retail

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/script"
	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// The files of the domain's folder. That of the splits may be missing.
const (
	TasksFile  = "tasks.json"
	dbFile     = "db.json"
	policyFile = "policy.md"
	splitsFile = "split_tasks.json"
)

//go:embed *.star
var sources embed.FS

var program = sync.OnceValues(func() (*script.Program, error) { return script.Load(sources, ".", "tools.star") })

// Is reports whether a record is a task of tau2-bench.
func Is(record jsonv.Value) bool { return !record.Get("user_scenario").IsZero() }

// IsDatabase reports whether a record has the shape of db.json.
func IsDatabase(record jsonv.Value) bool { return missingTable(record) == "" }

func missingTable(db jsonv.Value) string {
	for _, table := range []string{"products", "users", "orders"} {
		if db.Get(table).IsZero() {
			return table
		}
	}
	return ""
}

// Domain is what the tasks of one folder share.
type Domain struct {
	shared scenario.Scenario
	digest string
	splits map[string][]string // by task id
	items  map[string]string   // what each is, by id
	// Files lists the files that it may have read.
	Files []string
}

// Open reads the database, the policy and the splits that lie beside a file of tasks.
func Open(tasksPath string) (*Domain, error) {
	p, err := program()
	if err != nil {
		return nil, err
	}
	d := &Domain{shared: scenario.Scenario{Category: "retail", Tools: world.NewToolset(p.Tools()), Runner: p}}
	beside := func(name string) string {
		d.Files = append(d.Files, filepath.Join(filepath.Dir(tasksPath), name))
		return d.Files[len(d.Files)-1]
	}
	if err = d.readDatabase(beside(dbFile)); err == nil {
		d.shared.Policy, err = textfile.Read(beside(policyFile))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: tau2-bench's retail tasks need %s and %s beside them: %w", tasksPath, dbFile, policyFile, err)
	} else if err != nil {
		return nil, err
	}
	if err := d.readSplits(beside(splitsFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	d.digest = source.Digest(p.Sources(), d.shared.State.Value())
	return d, nil
}

func (d *Domain) readDatabase(path string) error {
	doc, err := source.Only(path)
	if err != nil {
		return err
	}
	if table := missingTable(doc.Value); table != "" {
		return fmt.Errorf("%s: there is no table %q; of tau2-bench's domains, only retail can be imported", path, table)
	}
	d.items = itemsIn(doc.Value)
	if d.shared.State, err = world.NewBase(doc.Value); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (d *Domain) readSplits(path string) error {
	doc, err := source.Only(path)
	if err != nil {
		return err
	}
	var decoder source.Decoder
	d.splits = map[string][]string{}
	for _, split := range doc.Value.Members() {
		var ids []string
		decoder.Decode(split.Key, split.Value, &ids)
		for _, id := range ids {
			d.splits[id] = append(d.splits[id], split.Key)
		}
	}
	for _, names := range d.splits {
		slices.Sort(names)
	}
	return doc.Refuse(decoder.Faults)
}

type record struct {
	ID       string `json:"id"`
	Scenario struct {
		Persona      string      `json:"persona"`
		Instructions jsonv.Value `json:"instructions"`
	} `json:"user_scenario"`
	InitialState jsonv.Value `json:"initial_state"`
	Criteria     struct {
		Actions []struct {
			Name      string      `json:"name"`
			Arguments jsonv.Value `json:"arguments"`
		} `json:"actions"`
		Communicate []string `json:"communicate_info"`
		Assertions  []string `json:"nl_assertions"`
	} `json:"evaluation_criteria"`
}

const actionsPlace = "evaluation_criteria.actions"

// Import turns one task into a scenario of one open task.
func (d *Domain) Import(doc source.Doc) (*scenario.Scenario, error) {
	var (
		decoder source.Decoder
		r       record
	)
	decoder.Decode("", doc.Value, &r)
	b := readBrief(&r, &decoder)
	faults := decoder.Faults
	if len(r.InitialState.Members()) > 0 {
		faults.Add("initial_state", "a task's own initial state is not supported")
	}
	if doc.Value.At(actionsPlace).IsZero() { // or any state would be a wrong one
		faults.Add("", "a task needs %s", actionsPlace)
	}
	sc := d.shared
	sc.ID, sc.Origin = r.ID, doc.Origin()
	calls := play(&sc, &r, &faults)
	if len(faults) > 0 {
		return nil, doc.Refuse(faults)
	}

	t := scenario.Task{Type: scenario.Open, Brief: b.forVoice(), Line: b.asLine(), Goals: scenario.GoalsOf(calls.changes)}
	t.Trivial = len(t.Goals) == 0
	user := customer(sc.State, calls, t.Brief)
	if user.IsZero() && !t.Trivial {
		return nil, doc.Refuse(source.Faults{{Place: actionsPlace, Cause: "the actions change the state, but belong to no customer in " + dbFile}})
	}
	t.Golden, t.Detour = routes(&sc, withLookUp(calls.nodes, user, t.Brief), user, r.Criteria.Communicate)
	t.Subgoals = ownChecks(&r)
	sc.Tasks = []scenario.Task{t}
	sc.Splits = slices.DeleteFunc(slices.Clone(d.splits[r.ID]), func(split string) bool { return t.Trivial && split == "train" })

	faults = source.Check(&sc)
	for _, g := range append([]scenario.Graph{t.Detour}, t.Golden...) {
		if err := sc.Rehearse(g, world.NewState(sc.State)); err != nil {
			faults.Add(actionsPlace, "%v", err)
			break
		}
	}
	if len(faults) > 0 {
		return nil, doc.Refuse(faults)
	}
	sc.Formerly = d.firstFingerprint(sc, user)

	t.Subgoals, t.Detour = append(policyChecks(&t, user), t.Subgoals...), withHandOver(&t)
	d.describeItems(&t)
	sc.Tasks = []scenario.Task{t}
	if isDisputed(&r) {
		sc.Splits = append(slices.DeleteFunc(sc.Splits, func(split string) bool { return split == "train" }), DisputedSplit)
	}
	sc.Fingerprint = source.Fingerprint(&sc, d.digest)
	return &sc, nil
}
