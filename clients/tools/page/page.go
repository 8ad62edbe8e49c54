// Package page writes a report or a comparison as one HTML file that needs no
// network. It is the server's own, not an API.
//
// Dialogues go to the file as they are read, in compressed chunks that the page
// opens on demand. So neither side holds a whole run's text.
package page

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/wildgym/wildgym/clients/tools/compare"
	"github.com/wildgym/wildgym/clients/tools/report"
	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/atomicfile"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

//go:embed assets
var assets embed.FS

const (
	doctype  = "<!doctype html>"
	perChunk = 32
)

// Page is a file in the making. It appears at its path only when it is finished.
type Page struct {
	out   *atomicfile.File // which keeps its first error for Commit
	zip   *gzip.Writer
	chunk []dialogue
	rows  []row
}

// row is what the list of dialogues shows and filters by.
type row struct {
	ID      string   `json:"id"`
	Noise   string   `json:"noise"`
	Start   int      `json:"start"`
	Member  int      `json:"member"`
	Reward  *float64 `json:"reward"`
	Tasks   []mark   `json:"tasks"`
	Failure bool     `json:"failure,omitempty"`
}

type mark struct {
	Task     int32    `json:"task"`
	Type     string   `json:"type"`
	Success  bool     `json:"success,omitempty"`
	Fallback bool     `json:"fallback,omitempty"`
	Classes  []string `json:"classes,omitempty"`
}

type dialogue struct {
	Persona  string        `json:"persona"`
	User     string        `json:"user"`
	Failure  string        `json:"failure"`
	Limit    string        `json:"limit"`
	Opening  int           `json:"opening"`
	Messages []run.Message `json:"messages"`
	Grades   []*pb.Grade   `json:"grades"`
	Traces   []*pb.Trace   `json:"traces"`
}

// Create starts a page. It refuses to replace a file that is not a page, such as a run.
func Create(path string) (*Page, error) {
	if err := replaceable(path); err != nil {
		return nil, fmt.Errorf("--html %s: %w", path, err)
	}
	out, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	p := &Page{out: out, zip: gzip.NewWriter(nil)}
	// The policy lets nothing run or load but our own script and style.
	style := asset("style.css")
	fmt.Fprintf(p.out, doctype+`
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src %s; style-src %s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>wildgym</title>
<style>%s</style>
<body>
<noscript>This page needs JavaScript. It uses no network.</noscript>
`, digest(script()), digest(style), style)
	return p, nil
}

func replaceable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	old, err := os.Open(path)
	if err != nil {
		return err
	}
	defer old.Close()
	head, err := io.ReadAll(io.LimitReader(old, int64(len(doctype))))
	if err == nil && len(head) > 0 && !bytes.EqualFold(head, []byte(doctype)) {
		err = errors.New("it exists and is not an HTML page, so it is left as it is")
	}
	return err
}

func asset(names ...string) (text []byte) {
	for _, name := range names {
		part, err := assets.ReadFile("assets/" + name)
		if err != nil {
			panic(err) // they are embedded
		}
		// A browser hashes the text with CRLF made LF.
		text = append(text, bytes.ReplaceAll(part, []byte("\r"), nil)...)
	}
	return text
}

func script() []byte {
	return asset("dom.js", "report.js", "compare.js", "dialogue.js", "browser.js", "main.js")
}

func digest(text []byte) string {
	sum := sha256.Sum256(text)
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Add stores an episode and returns its number, as report.Options.Keep asks.
func (p *Page) Add(e *run.Episode) (int, error) {
	traces, err := e.DecodeTraces()
	if err != nil {
		return 0, err
	}
	r := row{ID: e.ScenarioID, Noise: report.Noise(e), Start: e.Start, Member: e.Member, Reward: e.Reward, Tasks: []mark{}, Failure: e.Failed()}
	for _, g := range e.Grades {
		r.Tasks = append(r.Tasks, mark{g.Task, g.Type, g.Success, g.UserFallbacks > 0, report.Classes(g)})
	}
	p.rows = append(p.rows, r)
	p.chunk = append(p.chunk, dialogue{e.Settings.Persona, e.Settings.User, e.Failure, e.Limit, e.Opening, e.Messages, e.Grades, traces})
	if len(p.chunk) == perChunk {
		err = p.flushChunk()
	}
	return len(p.rows) - 1, err
}

func (p *Page) flushChunk() error {
	err := p.embed(fmt.Sprint("chunk-", (len(p.rows)-1)/perChunk), p.chunk)
	p.chunk = nil
	return err
}

// embed writes data as base64, which no content can break out of.
func (p *Page) embed(id string, data any) error {
	fmt.Fprintf(p.out, `<script type="application/gzip" id="%s">`, id)
	text := base64.NewEncoder(base64.StdEncoding, p.out)
	p.zip.Reset(text)
	err := errors.Join(json.NewEncoder(p.zip).Encode(data), p.zip.Close(), text.Close())
	fmt.Fprintln(p.out, "</script>")
	return err
}

// FinishReport finishes the page with a report on the episodes that were added.
func (p *Page) FinishReport(r *report.Report, files []string) error {
	return p.finish(map[string]any{"report": r, "files": files, "breakdowns": report.Breakdowns})
}

// FinishComparison finishes the page with a comparison of the episodes that were added.
func (p *Page) FinishComparison(c *compare.Comparison) error {
	var matches [][4]int
	for i, pair := range c.Pairs {
		for _, m := range pair.Matches {
			matches = append(matches, [4]int{m.A.Ref, m.B.Ref, i, m.Repeat})
		}
	}
	return p.finish(map[string]any{"comparison": c, "matches": matches, "subsets": compare.Subsets, "headline": compare.Headline})
}

func (p *Page) finish(data map[string]any) (err error) {
	if len(p.chunk) > 0 {
		err = p.flushChunk()
	}
	data["rows"], data["perChunk"], data["measures"], data["settingNames"] = p.rows, perChunk, report.Measures, report.SettingNames
	err = errors.Join(err, p.embed("data", data))
	fmt.Fprintf(p.out, "<script>%s</script>\n", script())
	if err != nil {
		return err
	}
	return p.out.Commit()
}

// Discard removes what there is of an unfinished page. It leaves a finished one alone.
func (p *Page) Discard() { p.out.Discard() }
