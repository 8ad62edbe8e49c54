package rollouttest

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestServeTakesSettingsFromAFileAndTheEnvironmentAndExitsCleanly(t *testing.T) {
	config := filepath.Join(t.TempDir(), "serve.yaml")
	if err := os.WriteFile(config, []byte("listen: 127.0.0.1:0\nscenarios: [pack:travel]\ntoken: beaten\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, end := range []string{"SIGTERM", "stdin"} {
		cmd := command(t, "serve --exit-with-stdin --config", config)
		cmd.Env = append(cmd.Env, "WILDGYM_TOKEN=sesame")
		stdin, _ := cmd.StdinPipe()
		stdout, _ := cmd.StdoutPipe()
		var address string
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		if _, err := fmt.Fscanf(stdout, "listening on %s\n", &address); err != nil {
			t.Fatal(err)
		}
		line := "rollout --scenarios pack:travel --policy idle --episodes 1 --server " + address
		refuse(t, "wrong token", line+" --token beaten --out", temp(t))
		succeed(t, line+" --token sesame --out", temp(t))

		if end == "stdin" {
			stdin.Close()
		} else if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		more, _ := io.ReadAll(stdout)
		if err := cmd.Wait(); err != nil || len(more) > 0 {
			t.Errorf("after %s: %v, and on stdout %q", end, err, more)
		}
	}
}

func TestServeRefusesFlagsThatCannotWork(t *testing.T) {
	for flags, want := range map[string]string{
		"--listen 0.0.0.0:0":                              "--allow-no-token",
		"--listen 127.0.0.1:0 --metrics-listen 0.0.0.0:0": "--metrics-listen",
		"--listen 7450":                                   "missing port",
		"--pprof":                                         "--metrics-listen",
		"--tls-cert cert.pem":                             "--tls-key",
		"--config missing.yaml":                           "missing.yaml",
	} {
		refuse(t, want, "serve --exit-with-stdin --scenarios pack:travel "+flags)
	}
}

// Only that each measure runs and gives a figure: their values are for the docs.
func TestBenchGivesEveryFigure(t *testing.T) {
	var figures map[string]any
	out := succeed(t, "bench --json --time 1ms --live 300 --waiting 20 --scenarios ../../../server/testdata/jar.yaml")
	if err := json.Unmarshal([]byte(out), &figures); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"step_vs_echo", "episodes_per_cpu_second", "bytes_per_live_episode", "user_turn_added_p99_ms", "step_cost_10x_state", "step_cost_10x_history"} {
		if value, _ := figures[key].(float64); value <= 0 {
			t.Errorf("%s is %v", key, figures[key])
		}
	}
	if figures["live_episodes"] != 300.0 || figures["tool_steps"] != 2048.0 || figures["mean_reward"] != 1.0 {
		t.Error(out)
	}
	refuse(t, "nowhere.yaml", "bench --scenarios nowhere.yaml")
}
