// Package page writes a report or a comparison as one HTML file that needs no
// network. It is the server's own, not an API.
//
// Dialogues go to the file as they are read, in compressed chunks that the page
// opens on demand. So neither side holds a whole run's text.
package page

import (
	"bytes"
	"cmp"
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
	chunk chunk
	rows  []row
	index wordIndex
}

// chunk keeps the offers together, where their likeness lets them compress well.
type chunk struct {
	Dialogues []dialogue `json:"dialogues"`
	Offers    []offer    `json:"offers"`
}

// row is what the list of dialogues shows and filters by.
type row struct {
	ID      string   `json:"id"`
	Noise   string   `json:"noise"`
	Start   int      `json:"start"`
	Member  int      `json:"member"`
	Task    *int32   `json:"task,omitempty"` // on golden history
	Reward  *float64 `json:"reward"`
	Tasks   []mark   `json:"tasks"`
	Failure bool     `json:"failure,omitempty"`
}

type mark struct {
	Task       int32    `json:"task"`
	Type       string   `json:"type"`
	Intent     string   `json:"intent,omitempty"`
	Domain     string   `json:"domain,omitempty"`
	Difficulty int32    `json:"difficulty,omitempty"`
	Success    bool     `json:"success,omitempty"`
	Fallback   bool     `json:"fallback,omitempty"`
	Classes    []string `json:"classes,omitempty"`
	Charges    []string `json:"charges,omitempty"`
}

type dialogue struct {
	Policy   string        `json:"policy"`
	Persona  string        `json:"persona"`
	User     string        `json:"user"`
	Reward   string        `json:"reward"` // the profile
	Failure  string        `json:"failure"`
	Limit    string        `json:"limit"`
	Opening  int           `json:"opening"`
	Messages []run.Message `json:"messages"`
	Grades   []*pb.Grade   `json:"grades"`
	Traces   []*pb.Trace   `json:"traces"`
}

// offer is what the agent was given beside the messages.
type offer struct {
	Tools        string `json:"tools"`
	FormatPrompt string `json:"format_prompt"`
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
	p := &Page{out: out, zip: gzip.NewWriter(nil), index: wordIndex{words: map[string]*postings{}}}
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
	return asset("dom.js", "chart.js", "report.js", "compare.js", "names.js", "reading.js", "dialogue.js", "search.js", "filters.js", "browser.js", "main.js")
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
	r := row{
		ID: e.ScenarioID, Noise: report.Noise(e), Start: e.Start, Member: e.Member, Task: e.Settings.Task,
		Reward: e.Reward, Tasks: []mark{}, Failure: e.Failed(),
	}
	for i, g := range e.Grades {
		r.Tasks = append(r.Tasks, mark{
			Task: g.Task, Type: g.Type, Intent: g.Intent, Success: g.Success, Fallback: g.UserFallbacks > 0,
			Domain: g.Domain, Difficulty: g.Difficulty, Classes: report.Classes(g), Charges: report.Charges(g),
		})
		var trace *pb.Trace
		if i < len(traces) {
			trace = traces[i]
		}
		p.index.addTask(g, trace)
	}
	p.rows = append(p.rows, r)
	p.chunk.Offers = append(p.chunk.Offers, offer{Tools: e.Tools, FormatPrompt: e.FormatPrompt})
	p.chunk.Dialogues = append(p.chunk.Dialogues, dialogue{
		Policy: cmp.Or(e.Models.Policy, e.Policy), Persona: e.Settings.Persona, User: e.Settings.User, Reward: e.Settings.Reward,
		Failure: e.Failure, Limit: e.Limit, Opening: e.Opening, Messages: e.Messages, Grades: e.Grades, Traces: traces,
	})
	if len(p.chunk.Dialogues) == perChunk {
		err = p.flushChunk()
	}
	return len(p.rows) - 1, err
}

func (p *Page) flushChunk() error {
	err := p.embed(fmt.Sprint("chunk-", (len(p.rows)-1)/perChunk), p.chunk)
	p.chunk = chunk{}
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
	var matches [][5]int
	for i, pair := range c.Pairs {
		for _, m := range pair.Matches {
			matches = append(matches, [5]int{m.A.Ref, m.B.Ref, i, m.Repeat, m.A.Task})
		}
	}
	return p.finish(map[string]any{"comparison": c, "matches": matches, "subsets": compare.Subsets, "headline": compare.Headline})
}

func (p *Page) finish(data map[string]any) (err error) {
	if len(p.chunk.Dialogues) > 0 {
		err = p.flushChunk()
	}
	data["rows"], data["perChunk"], data["measures"], data["settingNames"] = p.rows, perChunk, report.Measures, report.SettingNames
	err = errors.Join(err, p.embed("words", p.index.columns()), p.embed("data", data))
	fmt.Fprintf(p.out, "<script>%s</script>\n", script())
	if err != nil {
		return err
	}
	return p.out.Commit()
}

// Discard removes what there is of an unfinished page. It leaves a finished one alone.
func (p *Page) Discard() { p.out.Discard() }
