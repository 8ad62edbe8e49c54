package pack_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario/pack"
)

func digest(t *testing.T, name string, seed int) string {
	t.Helper()
	sc := generate(t, testkit.Must(pack.Builtin(name)), varied(seed))
	data := testkit.Must(json.Marshal([]any{sc, sc.Formerly, sc.State.Value(), sc.Tools.List()}))
	return fmt.Sprintf("%s %d %.12x", name, seed, sha256.Sum256(data))
}

// digests hashes some scenarios of every pack, taking the seeds in the given direction.
func digests(t *testing.T, from, step int) string {
	var all []string
	for _, name := range pack.BuiltinNames() {
		for seed := from; seed >= 0 && seed < seeds; seed += step {
			all = append(all, digest(t, name, seed))
		}
	}
	slices.Sort(all)
	return strings.Join(all, "\n")
}

func TestASeedGivesTheSameBytesInAnotherProcess(t *testing.T) {
	step := 1
	if seeds < 1000 {
		step = 11
	}
	if os.Getenv("WILDGYM_PRINT_DIGESTS") != "" {
		fmt.Println(digests(t, (seeds-1)/step*step, -step))
		return
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "WILDGYM_PRINT_DIGESTS=1")
	out, err := child.Output()
	if want := digests(t, 0, step); err != nil || want == "" || !strings.Contains(string(out), want) {
		t.Errorf("the other process (%v) gave\n%s\nwant\n%s", err, out, want)
	}
}

// Stored logs replay on what these seeds make. See docs/development.md before you change that.
func TestReleasedPacksMakeTheSameScenarios(t *testing.T) {
	for want := range strings.SplitSeq(strings.TrimSpace(string(testkit.Must(os.ReadFile("testdata/v1-digests.txt")))), "\n") {
		fields := strings.Fields(want)
		if got := digest(t, fields[0], testkit.Must(strconv.Atoi(fields[1]))); got != strings.Join(fields, " ") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
