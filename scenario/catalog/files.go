package catalog

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/importers/retail"
	"github.com/wildgym/wildgym/scenario/importers/rotbench"
	"github.com/wildgym/wildgym/scenario/importers/wildtoolbench"
	"github.com/wildgym/wildgym/scenario/internal/source"
	"github.com/wildgym/wildgym/scenario/native"
	"github.com/wildgym/wildgym/scenario/pack"
)

// In a folder, only files with these endings are opened.
var extensions = []string{".json", ".jsonl", ".ndjson", ".yaml", ".yml"}

// folder loads a folder's files and subfolders by name. parents stops links that form a loop.
func (l *loader) folder(dir string, parents []os.FileInfo) {
	if pack.IsPack(dir) {
		l.pack(dir, func(dir string) (scenario.Generator, error) { return pack.Open(dir) }, dir)
		return
	}
	self, err := os.Stat(dir)
	if err != nil {
		l.fail(err)
		return
	}
	if slices.ContainsFunc(parents, func(p os.FileInfo) bool { return os.SameFile(p, self) }) {
		l.skipped = append(l.skipped, Skipped{dir, "a link to a folder that holds it"})
		return
	}
	children, err := os.ReadDir(dir)
	if err != nil {
		l.fail(err)
		return
	}
	isRetail := isRetailFolder(dir)
	for _, child := range children {
		path, reason := filepath.Join(dir, child.Name()), ""
		switch info, err := os.Stat(path); {
		case isRetail && child.Name() != retail.TasksFile:
			reason = "not one of the retail domain's files"
		case strings.HasPrefix(child.Name(), "."):
			reason = "hidden"
		case err == nil && info.IsDir():
			l.folder(path, append(parents, self))
		case !slices.Contains(extensions, strings.ToLower(filepath.Ext(path))), err == nil && !info.Mode().IsRegular():
			reason = "not a JSON or YAML file"
		default:
			reason = l.file(path)
		}
		if reason != "" {
			l.skipped = append(l.skipped, Skipped{path, reason})
		}
	}
}

func isRetailFolder(dir string) bool {
	for doc, err := range source.Docs(filepath.Join(dir, retail.TasksFile)) {
		return err == nil && retail.Is(doc.Value)
	}
	return false
}

// forgetUsed takes files that a scenario turned out to use off the list of skipped ones.
func (l *loader) forgetUsed(used []string) {
	l.skipped = slices.DeleteFunc(l.skipped, func(s Skipped) bool { return slices.Contains(used, s.Path) })
}

type importer func(source.Doc) (*scenario.Scenario, error)

// file loads a file, or else says what it is. Its format is that of its first
// record that has one, and every other record must be a scenario too.
func (l *loader) file(path string) (reason string) {
	if filepath.Ext(path) == ".star" {
		return "a Starlark file; give its pack's folder, or the scenario that names it"
	}
	if filepath.Ext(path) == ".py" {
		return "a Python file; tools are written in Starlark, in a pack's tools.star or a scenario's script (see docs/packs.md)"
	}
	var (
		read   importer
		strays []error // records of no format, which are faults if any record has one
		broken bool
	)
	for doc, err := range source.Docs(path) {
		if err != nil {
			l.fail(err)
			broken = true
			continue
		}
		own, other := l.detect(doc.Value)
		if own == nil && read == nil {
			if other != "" && len(strays) == 0 {
				return other
			}
			if len(strays) < maxFaults {
				strays = append(strays, doc.Refuse(source.Faults{{Cause: "this record is not a scenario, though later ones are"}}))
			}
			continue
		}
		for _, stray := range strays {
			l.fail(stray)
		}
		if strays = nil; own != nil {
			read = own
		}
		if sc, err := read(doc); err != nil {
			l.fail(err)
		} else if sc != nil {
			l.add(Entry{ID: sc.ID, Scenario: sc}, sc.Origin)
		}
	}
	switch {
	case read != nil || broken:
		return ""
	case len(strays) == 0:
		return "empty"
	}
	return `in no known format (a native scenario has "version" and "tasks")`
}

// detect returns a record's importer, or says what else the record is, if that is known.
func (l *loader) detect(record jsonv.Value) (read importer, other string) {
	has := func(key string) bool { return !record.Get(key).IsZero() }
	isTool := func(v jsonv.Value) bool {
		return !v.At("function.name").IsZero() || !v.Get("name").IsZero() && !v.Get("parameters").IsZero()
	}
	switch {
	case wildtoolbench.Is(record):
		return wildtoolbench.Import, ""
	case rotbench.Is(record):
		return rotbench.Import, ""
	case retail.Is(record):
		return l.importRetail, ""
	case retail.IsDatabase(record):
		return nil, "the retail domain's database, whose tasks are in " + retail.TasksFile
	case has("turns") && has("scenario"):
		return nil, "a file of cases, which `wildgym score` takes as its argument"
	case has("messages") && has("version"):
		return nil, "a run, which `wildgym report` reads"
	case domain.Is(record):
		return l.importDomain, ""
	case native.Is(record):
		return l.native.Import, ""
	case isTool(record) || isTool(record.At("0")):
		return nil, "a list of tools with no tasks (WildToolBench's tasks are in Wild-Tool-Bench.jsonl)"
	}
	return nil, ""
}

// importRetail returns no scenario and no error if the domain's fault is already reported.
func (l *loader) importRetail(doc source.Doc) (*scenario.Scenario, error) {
	dir := filepath.Dir(doc.Path)
	domain, tried := l.domains[dir]
	if !tried {
		var err error
		domain, err = retail.Open(doc.Path)
		if l.domains[dir] = domain; err != nil {
			return nil, err
		}
		l.used = append(l.used, domain.Files...)
	}
	if domain == nil {
		return nil, nil
	}
	return domain.Import(doc)
}
