package run_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/jsonv"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

var plan = map[string]any{"seed": 1, "policy": "idle"}

func plain(start int) *run.Episode {
	e := &run.Episode{Start: start, SessionEpisodes: 1, RulesVersion: 2, Reward: new(1.0), Settings: &pb.Settings{}, Grades: []*pb.Grade{{}}}
	e.Append(&pb.Message{Role: "user", Content: "Héllo <b>\u2028"})
	return e
}

func failed(start int) *run.Episode {
	return &run.Episode{Start: start, SessionEpisodes: 1, RulesVersion: 2, Failure: "the judge is down", Settings: &pb.Settings{}}
}

func full(start int) *run.Episode {
	e := plain(start)
	e.Reward, e.StepRewards = new(0.125), []float64{0, 0.125}
	e.Settings = &pb.Settings{Seed: 1<<53 - 1, Task: new(int32(0)), TypeMix: map[string]float64{"chat": 2}, FaultRate: 1e-7, Weights: &pb.Weights{Path: 1}, Costs: &pb.Costs{Padding: new(0.0)}}
	e.Grades = []*pb.Grade{{Goals: new(0.0), Reasons: []*pb.Reason{{Kind: "wrong_tool"}}}}
	e.Usage = run.Usage{Policy: &pb.Usage{Calls: 2}, User: &pb.Usage{}, Listener: &pb.Usage{}, Judge: &pb.Usage{}}
	e.Append(&pb.Message{Role: "assistant", ToolCalls: []*pb.ToolCall{{Id: "a", Name: "f", Arguments: `{"n":12345678901234567890}`}}},
		&pb.Message{Role: "tool", ToolCallId: "a"}, &pb.Message{Role: "user", User: &pb.UserTurn{Move: "open", Rejections: []string{"empty"}}})
	e.SetTraces([]*pb.Trace{{Events: []*pb.Event{{Kind: "call", Tool: "f"}}}})
	return e
}

// write resumes or creates a run, and returns the starts that it held.
func write(t *testing.T, path string, episodes ...*run.Episode) (found []int) {
	t.Helper()
	w, err := run.Open(path, plan, func(e *run.Episode) error { found = append(found, e.Start); return nil })
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range episodes {
		err = errors.Join(err, w.Write(e))
	}
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return found
}

func starts(warnings io.Writer, paths ...string) (string, error) {
	var got []int
	for e, err := range run.Read(warnings, paths...) {
		if err != nil {
			return "", err
		}
		got = append(got, e.Start)
	}
	return fmt.Sprint(got), nil
}

func content(t *testing.T, episodes ...*run.Episode) (path, text string) {
	path = filepath.Join(t.TempDir(), "run.jsonl")
	write(t, path, episodes...)
	data, _ := os.ReadFile(path)
	return path, string(data)
}

func put(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAnEpisodeReadsBackAsItWasWritten(t *testing.T) {
	want := full(3)
	path, _ := content(t, want)
	var got []*run.Episode
	for e, err := range run.Read(io.Discard, path, path) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, e)
	}
	if diff := cmp.Diff([]*run.Episode{want, want}, got, protocmp.Transform(), cmpopts.EquateEmpty()); diff != "" {
		t.Fatal(diff)
	}
	if traces, err := got[0].DecodeTraces(); err != nil || traces[0].Events[0].Tool != "f" {
		t.Errorf("traces: %v, %v", traces, err)
	}
}

func TestAKeyHasOneTypeOnEveryLine(t *testing.T) {
	_, text := content(t, failed(0), plain(1), full(2))
	types := map[string]string{}
	var walk func(path string, v jsonv.Value)
	walk = func(path string, v jsonv.Value) {
		kind := v.Kind().String()
		if v.Kind() == jsonv.Number && strings.Contains(v.Text(), ".") {
			kind = "float"
		}
		for _, m := range v.Members() {
			if walk(path+"."+m.Key, m.Value); path != ".messages" {
				kind += " " + m.Key
			}
		}
		for _, item := range v.Items() {
			walk(path, item)
		}
		if v.Kind() == jsonv.Null || v.Kind() == jsonv.Array {
			return
		} else if before, ok := types[path]; ok && before != kind {
			t.Errorf("%s is %s and %s", path, before, kind)
		}
		types[path] = kind
	}
	for line := range strings.Lines(text) {
		walk("", jsonv.MustParse(line))
	}
	if types[".reward"] != "float" || types[".settings.type_mix"] != "string" {
		t.Errorf("types: %v", types)
	}
}

func TestALateFirstToolCallMovesToWhereALoaderLooks(t *testing.T) {
	big := plain(1)
	big.Log = strings.Repeat("x", 9<<20)
	path, _ := content(t, plain(0), big, plain(2), full(3), full(4))
	if got, err := starts(io.Discard, path); got != "[0 3 1 2 4]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestARunThatIsCutAnywhereReadsAndResumes(t *testing.T) {
	path, text := content(t, plain(0), plain(1))
	second := strings.IndexByte(text, '\n') + 1
	cuts := []int{1, 20, second - 1, second, second + 1, second + 25, strings.LastIndex(text, "é") + 1, len(text) - 2, len(text) - 1}
	for _, cut := range cuts {
		for _, padding := range []string{"", "\x00\x00\x00"} {
			put(t, path, text[:cut]+padding)
			whole := strings.Count(text[:cut+1], "\n")
			var warnings bytes.Buffer
			got, err := starts(&warnings, path)
			torn := text[cut] != '\n' && text[cut-1] != '\n'
			if got != fmt.Sprint([]int{0, 1}[:whole]) || torn != strings.Contains(warnings.String(), "cut short") {
				t.Errorf("cut at %d: read %s, %v, with %q", cut, got, err, &warnings)
			}
			write(t, path, []*run.Episode{plain(0), plain(1)}[whole:]...)
			if after, _ := os.ReadFile(path); string(after) != text {
				t.Errorf("cut at %d: the resumed file differs", cut)
			}
		}
	}
}

func TestARunThatAnEditorSavedReadsAndResumes(t *testing.T) {
	_, whole := content(t, plain(0), plain(1), plain(2))
	path, text := content(t, plain(0), plain(1))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, saved := range map[string]string{
		"a mark":      "\uFEFF" + text,
		"UTF-16":      wide,
		"CRLF":        strings.ReplaceAll(text, "\n", "\r\n"),
		"blank lines": "\n" + strings.TrimSpace(text),
		"indented":    strings.ReplaceAll(text, `,"start":`, ",\n  \"start\":"),
	} {
		put(t, path, saved)
		if got, err := starts(io.Discard, path); got != "[0 1]" {
			t.Errorf("%s: read %s, %v", name, got, err)
		}
		write(t, path, plain(2))
		if after, _ := os.ReadFile(path); string(after) != whole {
			t.Errorf("%s: the resumed file differs", name)
		}
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestResumingRemovesFailedEpisodes(t *testing.T) {
	path, _ := content(t, failed(0), plain(1), failed(2), plain(3))
	link := filepath.Join(t.TempDir(), "link.jsonl")
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	found := write(t, link, plain(0))
	if got, err := starts(io.Discard, path); got != "[1 3 0]" || len(found) != 4 {
		t.Errorf("found %v, and then %s, %v", found, got, err)
	}
}

func TestAForeignFileIsRefusedAndLeftAlone(t *testing.T) {
	path, ours := content(t, plain(0))
	for text, want := range map[string]string{
		"my notes":                    ":1: not a line of a wildgym run",
		strings.TrimSpace(ours) + ",": ":1: not a line of a wildgym run",
		strings.Replace(ours, `"role":"user"`, `"role":"User"`, 1): `"role" is not`,
		`{"messages":[]}`:       `lacks "version" or "run"`,
		`{"messages":[`:         ":1: not a line of a wildgym run",
		ours + "my notes":       ":2: not a line of a wildgym run",
		ours[:90] + "\n" + ours: ":1: the line is cut short",
		strings.Replace(ours, `"version":1`, `"version":2`, 1):    "format version 2",
		strings.Replace(ours, `"reward":1.0`, `"reward":null`, 1): `either a "reward" or a "failure"`,
		strings.Replace(ours, `"opening":0`, `"opening":9`, 1):    "points outside",
		strings.Replace(ours, `"start":0`, `"start":"0"`, 1):      "damaged",
	} {
		put(t, path, text)
		_, opening := run.Open(path, plan, func(*run.Episode) error { return nil })
		_, reading := starts(io.Discard, path)
		for _, err := range []error{opening, reading} {
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
				t.Errorf("%.40q: got %v, want %q", text, err, want)
			}
		}
		if after, _ := os.ReadFile(path); string(after) != text {
			t.Errorf("%.40q was changed", text)
		}
	}
}

func TestOtherSettingsAreNamed(t *testing.T) {
	path, _ := content(t, plain(0))
	_, err := run.Open(path, map[string]any{"seed": 2, "policy": "idle", "split": "test"}, nil)
	if want := `(seed was 1 and is now 2; split was unset and is now "test")`; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}

func TestASecondWriterIsRefusedEvenAfterARewrite(t *testing.T) {
	path, _ := content(t, failed(0), plain(1))
	accept := func(*run.Episode) error { return nil }
	first, err := run.Open(path, plan, accept)
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	if _, err := run.Open(path, plan, accept); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("got %v", err)
	}
}

func TestARunNeverTakesGradesOfOtherRules(t *testing.T) {
	dir := t.TempDir()
	path, other := filepath.Join(dir, "run.jsonl"), filepath.Join(dir, "other.jsonl")
	write(t, path, plain(0))
	later := plain(1)
	later.RulesVersion = 3
	write(t, other, later)

	w, err := run.Open(path, plan, func(*run.Episode) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	if err := w.Write(later); err == nil || !strings.Contains(err.Error(), "version 2 of the reward rules") {
		t.Errorf("got %v", err)
	}
	var warnings strings.Builder
	for _, err := range run.Read(&warnings, path, other, other) {
		if err != nil {
			t.Fatal(err)
		}
	}
	if strings.Count(warnings.String(), "not comparable") != 1 {
		t.Errorf("warnings: %q", &warnings)
	}
}
