package pack_test

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/pack"
)

// transcript writes a scenario's golden dialogue for a person to read.
func transcript(sc *scenario.Scenario) string {
	var b strings.Builder
	fmt.Fprintf(&b, "== %s, %s\n", sc.ID, sc.Clock)
	for _, task := range sc.Tasks {
		fmt.Fprintf(&b, "[%s]\nUSER   %s\n", strings.TrimSpace(fmt.Sprint(task.Template, " ", task.Type, " ", task.Intent)), task.Line)
		for _, n := range task.Golden[0] {
			if n.Kind == scenario.Call {
				fmt.Fprintf(&b, "       %s %s\n", n.Tool, n.Args)
				continue
			}
			fmt.Fprintf(&b, "AGENT  %s\n", n.Text)
			if reply := task.Reply(n.Reply); reply != nil {
				fmt.Fprintf(&b, "USER   %s\n", reply.Line)
			}
		}
	}
	return b.String()
}

// TestRead prints dialogues: WILDGYM_READ="travel train 0 20" go test ./scenario/pack -run TestRead -v
func TestRead(t *testing.T) {
	words := append(strings.Fields(os.Getenv("WILDGYM_READ")), "", "", "", "")
	if words[0] == "" {
		t.Skip(`set WILDGYM_READ to "PACK [SPLIT [FIRST_SEED [COUNT]]]" to print dialogues`)
	}
	p, err := pack.Builtin(words[0])
	if err != nil {
		t.Fatal(err)
	}
	first, _ := strconv.Atoi(words[2])
	count, _ := strconv.Atoi(words[3])
	for i := range cmp.Or(count, 20) {
		sc, err := p.Generate(pack.Options{Seed: uint64(first + i), Split: words[1]})
		if err != nil {
			t.Fatal(err)
		}
		fmt.Println(transcript(sc))
	}
}
