// Package rollouttest runs `wildgym rollout` and `wildgym export` as a user does.
package rollouttest

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/run"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "wildgym-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "wildgym")
	if out, err := exec.Command("go", "build", "-trimpath", "-o", binary, "..").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	m.Run()
}

// command takes flags as one string, and then any words that may hold a space. It
// ignores the developer's own models and keys.
func command(t *testing.T, line string, words ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), binary, append(strings.Fields(line), words...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "WILDGYM_") || strings.HasPrefix(v, "OPENAI_")
	})
	return cmd
}

func try(t *testing.T, line string, words ...string) (stdout, stderr string, err error) {
	var out, log bytes.Buffer
	cmd := command(t, line, words...)
	cmd.Stdout, cmd.Stderr = &out, &log
	err = cmd.Run()
	return out.String(), log.String(), err
}

func succeed(t *testing.T, line string, words ...string) string {
	t.Helper()
	stdout, stderr, err := try(t, line, words...)
	if err != nil {
		t.Fatalf("%s: %v\n%s", line, err, stderr)
	}
	return stdout
}

func refuse(t *testing.T, want, line string, words ...string) {
	t.Helper()
	if _, stderr, err := try(t, line, words...); err == nil || !strings.Contains(stderr, want) {
		t.Errorf("%s: got %v and %q, want a failure with %q", line, err, stderr, want)
	}
}

func temp(t *testing.T) string { return filepath.Join(t.TempDir(), "out.jsonl") }

// play runs a rollout into a new file.
func play(t *testing.T, flags string, words ...string) string {
	t.Helper()
	path := temp(t)
	succeed(t, "rollout "+flags, append(words, "--out", path)...)
	return path
}

func episodes(t *testing.T, paths ...string) (all []*run.Episode) {
	t.Helper()
	for e, err := range run.Read(io.Discard, paths...) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, e)
	}
	return all
}

func sortedLines(paths ...string) (lines []string) {
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		lines = slices.AppendSeq(lines, strings.Lines(string(text)))
	}
	slices.Sort(lines)
	return lines
}

// serve returns the address of a server that lasts as long as the test.
func serve(t *testing.T, flags string) string {
	cmd := command(t, "serve --listen 127.0.0.1:0 --exit-with-stdin "+flags)
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { stdin.Close(); _ = cmd.Wait() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(strings.TrimPrefix(line, "listening on"))
}
