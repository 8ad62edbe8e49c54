// Package docs_test checks that the manual's links lead somewhere.
package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedCode = regexp.MustCompile("(?ms)^```.*?^```")
	inlineCode = regexp.MustCompile("`[^`\n]*`")
	link       = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.+)$`)
	// GitHub makes an anchor from a heading by dropping these characters.
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
	// mention is how code, comments and messages name a page.
	mention = regexp.MustCompile(`\bdocs/[a-z-]+\.md(#[a-z-]+)?`)
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// prose returns a page without its blocks of code.
func prose(t *testing.T, page string) string {
	t.Helper()
	return fencedCode.ReplaceAllString(read(t, page), "")
}

func anchors(t *testing.T, page string) []string {
	t.Helper()
	var all []string
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		all = append(all, strings.ReplaceAll(words, " ", "-"))
	}
	return all
}

// checkTarget reports a target that does not exist. It is a path from dir, an anchor in source, or both.
func checkTarget(t *testing.T, source, dir, target string) {
	t.Helper()
	path, anchor, _ := strings.Cut(target, "#")
	file := source
	if path != "" {
		file = filepath.Join(dir, path)
	}
	if _, err := os.Stat(file); err != nil {
		t.Errorf("%s points to %s, which does not exist", source, target)
		return
	}
	if anchor != "" && !slices.Contains(anchors(t, file), anchor) {
		t.Errorf("%s points to %s, but that page has no such heading", source, target)
	}
}

func pages(t *testing.T) []string {
	t.Helper()
	found, err := filepath.Glob("*.md")
	if err != nil || len(found) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	return found
}

func TestRelativeLinksResolve(t *testing.T) {
	for _, page := range append(pages(t), "../README.md") {
		text := inlineCode.ReplaceAllString(prose(t, page), "")
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(match[1], "://") {
				checkTarget(t, page, filepath.Dir(page), match[1])
			}
		}
	}
}

func TestTheReadmeLinksToEveryPage(t *testing.T) {
	readme := read(t, "../README.md")
	for _, page := range pages(t) {
		if !strings.Contains(readme, "(docs/"+page+")") {
			t.Errorf("README.md has no link to docs/%s", page)
		}
	}
}

func TestPagesThatCodeMentionsExist(t *testing.T) {
	sourceKinds := []string{".go", ".py", ".proto", ".yaml", ".json", ".star"}
	err := filepath.WalkDir("..", func(path string, entry os.DirEntry, err error) error {
		if err != nil {
			return err
		}
		// Hidden folders hold virtual environments and caches, and testdata is never rewritten.
		isHidden := path != ".." && strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (isHidden || entry.Name() == "testdata" || isVirtualEnvironment(path)) {
			return filepath.SkipDir
		}
		if entry.Type().IsRegular() && slices.Contains(sourceKinds, filepath.Ext(path)) {
			for _, target := range mention.FindAllString(read(t, path), -1) {
				checkTarget(t, path, "..", target)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func isVirtualEnvironment(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "pyvenv.cfg"))
	return err == nil
}
