package catalog_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/scenario/catalog"
	"github.com/wildgym/wildgym/scenario/internal/sourcetest"
	"github.com/wildgym/wildgym/scenario/pack"
)

const (
	cases = `{"case": "c", "scenario": 0, "turns": []}`
	tools = `[{"type": "function", "function": {"name": "a"}}]` + "\n"
)

func chat(id string) string {
	return `{"version": 1, "id": "` + id + `", "tasks": [{"type": "chat", "line": "Hi."}]}` + "\n"
}

func load(t *testing.T, sources ...string) (c *catalog.Catalog, ids, skipped string) {
	t.Helper()
	c, err := catalog.Load(sources...)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range c.Entries() {
		ids += e.ID + " "
	}
	for _, s := range c.Skipped() {
		skipped += filepath.Base(s.Path) + " "
	}
	return c, strings.TrimSpace(ids), strings.TrimSpace(skipped)
}

func TestAFolderLoadsInOrderAndListsWhatItSkips(t *testing.T) {
	dir := sourcetest.Folder(t, "b.jsonl", chat("z")+chat("y"), "a/deep/c.JSON", chat("x"), "LICENSE", "MIT", "cases.jsonl", cases,
		"tools.jsonl", tools+tools, "config.yaml", "version: 2", "empty.json", "", ".git/d.json", chat("x"))
	if err := os.Symlink(dir, filepath.Join(dir, "loop")); err != nil {
		t.Fatal(err)
	}
	_, ids, skipped := load(t, dir, sourcetest.File(t, "data", chat("w")))
	if ids != "x z y w" || skipped != ".git LICENSE cases.jsonl config.yaml empty.json loop tools.jsonl" {
		t.Errorf("loaded %s; skipped %s", ids, skipped)
	}
}

func TestAFileThatAScenarioUsesIsNotListedAsSkipped(t *testing.T) {
	if _, ids, skipped := load(t, "../../examples/scenarios/"); ids != "pack:bikeshop library weather" || skipped != "" {
		t.Errorf("loaded %s; skipped %s", ids, skipped)
	}
}

func TestPacksAreBuiltInOrFolders(t *testing.T) {
	dir := t.TempDir()
	if err := pack.Init(filepath.Join(dir, "mine")); err != nil {
		t.Fatal(err)
	}
	c, ids, skipped := load(t, dir, "pack:travel")
	if e, _ := c.Find("pack:mine"); ids != "pack:mine pack:travel" || skipped != "" || e.Pack == nil {
		t.Errorf("loaded %s; skipped %s", ids, skipped)
	}
	if _, ids, _ := load(t); ids != "pack:"+strings.Join(pack.BuiltinNames(), " pack:") {
		t.Errorf("with no source, it loads %s", ids)
	}
	sourcetest.Refused(t, "pack:none", `there is no built-in pack "none"`)
	sourcetest.Refused(t, "travel", "the built-in pack is pack:travel")
	sourcetest.Refused(t, filepath.Join(dir, "mine", "tools.star"), "give its pack's folder")
}

func TestAnEmptyIDFindsOnlyTheOnlyEntry(t *testing.T) {
	one, _, _ := load(t, sourcetest.File(t, "f", chat("a")))
	two, _, _ := load(t, sourcetest.File(t, "f", chat("a")+chat("b")))
	only, _ := one.Find("")
	second, _ := two.Find("b")
	if _, found := two.Find(""); found || only.ID != "a" || second.Scenario.ID != "b" {
		t.Error(found, only, second)
	}
}

func TestNoRecordIsDroppedSilently(t *testing.T) {
	sourcetest.Refused(t, sourcetest.Folder(t, "f.jsonl", `{"x": 1}`+"\n"+chat("a")+`{"version": 1,`+"\n"+chat("b")+"7\n", "g.json", `{"vers`),
		"f.jsonl:1: this record is not a scenario", "f.jsonl:3: bad JSON", "f.jsonl:5: expected an object, not number", "g.json:1: bad JSON")
}

func TestACommentAboveIndentedJSONIsOneFault(t *testing.T) {
	sourcetest.Refused(t, sourcetest.File(t, "f.json", "// Mine.\n{\n \"version\": 1\n}"), "f.json:1: bad JSON at character 1")
}

func TestAClashOfIDsNamesBothPlaces(t *testing.T) {
	dir := sourcetest.Folder(t, "f.json", chat("a"), "g.json", "\n"+chat("a"))
	sourcetest.Refused(t, dir, `g.json:2: the id "a" is already taken by `+filepath.Join(dir, "f.json:1"))
}

func TestASourceWithoutScenariosSaysWhatItIs(t *testing.T) {
	for content, want := range map[string]string{
		tools + tools: "a list of tools", tools: "a list of tools", cases: "a file of cases", " \n": "empty", "Some words.": "in no known format",
		`{"version": 1, "messages": [], "tasks": []}`: "a run",
	} {
		sourcetest.Refused(t, sourcetest.File(t, "f", content), "f: holds no scenarios: it is "+want)
	}
	sourcetest.Refused(t, "no-such-file", "no-such-file: no such file")
	sourcetest.Refused(t, sourcetest.Folder(t, "cases.jsonl", cases), "holds no scenarios", "cases.jsonl: a file of cases")
}

func TestThePublicDataLoadsAsOneFolder(t *testing.T) {
	c, _, skipped := load(t, sourcetest.Public(t, "."))
	if len(c.Entries()) != 1400+114+12 || !strings.Contains(skipped, "tools_en.jsonl") || strings.Contains(skipped, "db.json") {
		t.Errorf("loaded %d; skipped %s", len(c.Entries()), skipped)
	}
}
