package rollouttest

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/scenario/pack"
)

const allLevels = " --noise clean,slight,medium,heavy,union"

type scores struct {
	episodes, failed      int
	reward, task, session float64
}

func score(t *testing.T, path string) (s scores) {
	var tasks, passed, whole float64
	flawed := map[run.Session]bool{}
	for e, err := range run.Read(io.Discard, path) {
		if err != nil {
			t.Fatal(err)
		} else if s.episodes++; e.Failed() {
			s.failed++
			continue
		}
		s.reward += *e.Reward
		for _, grade := range e.Grades {
			if tasks++; grade.Success {
				passed++
			}
			flawed[e.Session()] = flawed[e.Session()] || !grade.Success
		}
	}
	for _, flaw := range flawed {
		if !flaw {
			whole++
		}
	}
	s.reward, s.task, s.session = s.reward/float64(s.episodes-s.failed), passed/tasks, whole/float64(len(flawed))
	return s
}

func TestTheOraclePassesEveryTaskAndIdlingNoSession(t *testing.T) {
	data := os.Getenv("WILDGYM_PUBLIC_DATA")
	sample := filepath.Join(data, "wildtoolbench", "sample.jsonl")
	for _, c := range []struct {
		source, flags string
		episodes      int
	}{
		{"pack:travel", "", 100},
		{"pack:travel", "--history golden --episodes 10", 40},
		{sample, "", 12 * 5 * 4},
		{sample, "--history own", 12 * 5},
		{sample, "--reward wildtoolbench", 12 * 5 * 4},
	} {
		t.Run(filepath.Base(c.source)+c.flags, func(t *testing.T) {
			if c.source == sample && data == "" {
				t.Skip("WILDGYM_PUBLIC_DATA is not set")
			}
			flags := c.flags + allLevels + " --scenarios"
			if s := score(t, play(t, "--policy oracle "+flags, c.source)); s.task != 1 || s.failed > 0 || s.episodes != c.episodes {
				t.Errorf("oracle: %+v", s)
			}
			if s := score(t, play(t, "--policy idle "+flags, c.source)); s.session != 0 || s.failed > 0 {
				t.Errorf("idle: %+v", s)
			}
		})
	}
}

func TestSolversGetThroughFaultsInEveryActionFormat(t *testing.T) {
	for format, policy := range map[string]string{"native": "oracle", "hermes": "oracle", "json": "detour", "react": "detour"} {
		path := play(t, "--scenarios pack:travel --episodes 20 --fault-rate 0.5 --distractors 3 --action-format "+format+" --policy "+policy+allLevels)
		if s := score(t, path); s.task != 1 || s.failed > 0 {
			t.Errorf("%s in %s: %+v", policy, format, s)
		}
	}
}

func TestNoPackCanBeFarmed(t *testing.T) {
	seeds := cmp.Or(os.Getenv("WILDGYM_SEEDS"), "250")
	for _, name := range pack.BuiltinNames() {
		for _, policy := range []string{"idle", "spam", "random"} {
			t.Run(name+"/"+policy, func(t *testing.T) {
				s := score(t, play(t, "--scenarios pack:"+name+" --policy "+policy+" --episodes "+seeds))
				if t.Logf("%+v", s); s.reward > 0.15 || s.session >= 0.005 || s.failed > 0 {
					t.Fail()
				}
			})
		}
	}
}
