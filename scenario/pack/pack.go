// Package pack turns a folder of Starlark and a seed into a scenario. The folder's
// format is public (docs/packs.md); this Go API is the server's own.
//
// A template says what one task is. The generator decides which comes when, points
// at earlier turns in place of a value (refer.go), withholds a value so that the
// agent must ask, and derives the checks from what the golden calls did (task.go).
package pack

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/script"
	"github.com/wildgym/wildgym/internal/world"
)

// The files that every pack has.
const (
	toolsFile = "tools.star"
	packFile  = "pack.star"
)

const (
	// format is the newest version of the pack format.
	format = 1
	// revision is part of every fingerprint. Raise it with any change to the
	// generator that makes a seed give another scenario, so that old logs are refused.
	revision = "1"
)

// ToolsEntry is the file of a generated scenario's script.Program that declares its tools.
const ToolsEntry = toolsFile

//go:embed builtin starter
var embedded embed.FS

// Pack is immutable, and safe for concurrent use.
type Pack struct {
	name, label, fingerprint string
	formerly                 string // see releasedFingerprints

	rubrics   bool
	program   *script.Program
	tools     *world.Toolset
	build     *starlark.Function
	files     texts // of templates, which run after pack.star has declared the kinds
	kinds     []*kind
	templates []*template
	followUps sync.Map                                          // followUp -> bool
	samples   sync.Map                                          // trial -> *generator
	pools     map[string]*[poolSize]func() (*builtWorld, error) // by split
}

// releasedFingerprints are those that the built-in packs had in the first release. Their
// files may change as long as their seeds keep their dialogues, so that old logs still restore.
var releasedFingerprints = map[string]string{
	"home":   "55c07fcd6c38e78bc2b9410a455c01b4",
	"office": "ac8af48ff169c27f76df8f48955246ac",
	"travel": "1c2b9f969a2ea3083338950b28992b0e",
}

var builtins = func() map[string]func() (*Pack, error) {
	packs := map[string]func() (*Pack, error){}
	folders, _ := embedded.ReadDir("builtin")
	for _, folder := range folders {
		name := folder.Name()
		packs[name] = sync.OnceValues(func() (*Pack, error) {
			files, _ := fs.Sub(embedded, path.Join("builtin", name))
			p, err := load(files, name, name)
			if err == nil {
				p.formerly = releasedFingerprints[name]
			}
			return p, err
		})
	}
	return packs
}()

// BuiltinNames returns the names of the packs that are compiled in, sorted.
func BuiltinNames() []string { return slices.Sorted(maps.Keys(builtins)) }

// Builtin returns a pack that is compiled in.
func Builtin(name string) (*Pack, error) {
	if open, ok := builtins[name]; ok {
		return open()
	}
	return nil, fmt.Errorf("there is no built-in pack %q; there are %s", name, strings.Join(BuiltinNames(), ", "))
}

// IsPack reports whether dir is a pack's folder.
func IsPack(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, packFile))
	return err == nil
}

// Open loads the pack in a folder, which gives it its name.
func Open(dir string) (*Pack, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	return load(script.Dir(dir), dir, filepath.Base(abs))
}

// Init writes a starter pack into dir. It overwrites nothing.
func Init(dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder", dir)
	}
	files, _ := fs.Sub(embedded, "starter")
	return os.CopyFS(dir, files)
}

var formatPattern = regexp.MustCompile(`(?m)^pack\([^)]*?\bformat\s*=\s*(\d+)`)

var rubricPattern = regexp.MustCompile(`\.judge\b`)

func load(files fs.FS, label, name string) (*Pack, error) {
	// A newer pack may use names that this version lacks, so its format is read before it runs.
	source, _ := fs.ReadFile(files, packFile)
	if m := formatPattern.FindStringSubmatch(string(source)); m != nil && m[1] != "0" && m[1] != strconv.Itoa(format) {
		return nil, fmt.Errorf("%s: the pack has format %s, and this wildgym reads up to %d; upgrade wildgym", path.Join(label, packFile), m[1], format)
	}
	p := &Pack{name: name, label: label}
	if hasFile(files, "tools.py") && !hasFile(files, toolsFile) { // Starlark looks much like Python
		return nil, fmt.Errorf("%s: the tools must be Starlark, in %s, and not Python; see docs/packs.md", path.Join(label, "tools.py"), toolsFile)
	}
	var err error
	// The tools load alone, so that an exported scenario can carry them without the rest.
	if p.program, err = script.NewLoader(files, label, nil).Program(toolsFile); err != nil {
		return nil, err
	}
	p.tools = world.NewToolset(p.program.Tools())
	loader := script.NewLoader(files, label, p.vocabulary())
	if _, err := loader.Exec(packFile); err != nil {
		return nil, err
	}
	for _, file := range p.files {
		if _, err := loader.Exec(file); err != nil {
			return nil, err
		}
	}
	if p.build == nil {
		return nil, fmt.Errorf("%s: call pack(format = %d, world = ...)", path.Join(label, packFile), format)
	}
	if !slices.ContainsFunc(p.templates, func(t *template) bool { return !t.heldOut }) {
		return nil, fmt.Errorf("%s: a pack needs a template that is not held out", path.Join(label, packFile))
	}
	for _, t := range p.templates {
		t.fn.Freeze() // a closure is not among the globals
	}
	p.build.Freeze()
	for _, k := range p.kinds {
		k.values.Freeze()
	}
	sources := loader.Sources()
	maps.Copy(sources, p.program.Sources())
	for file, source := range sources {
		sources[file] = script.WithoutComments(source)
	}
	p.rubrics = slices.ContainsFunc(slices.Collect(maps.Values(sources)), rubricPattern.MatchString)
	p.fingerprint = digest(revision, sources)
	p.preparePools()
	return p, nil
}

func hasFile(files fs.FS, name string) bool {
	_, err := fs.ReadFile(files, name)
	return err == nil
}

// digest hashes values by their Go syntax, in which a map's keys are sorted.
func digest(values ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", values))
	return hex.EncodeToString(sum[:16])
}

// Name returns the name of the pack's folder.
func (p *Pack) Name() string { return p.name }

// Fingerprint changes whenever the pack's files do, but for their comments.
func (p *Pack) Fingerprint() string { return p.fingerprint }

// HasRubrics reports whether any template may call t.judge.
func (p *Pack) HasRubrics() bool { return p.rubrics }

// Splits returns the splits that the pack can generate. Only one with held-out templates has "hard".
func (p *Pack) Splits() []string {
	if slices.ContainsFunc(p.templates, func(t *template) bool { return t.heldOut }) {
		return []string{train, test, hard}
	}
	return []string{train, test}
}
