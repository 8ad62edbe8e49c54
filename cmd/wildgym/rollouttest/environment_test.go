package rollouttest

import (
	"path/filepath"
	"testing"
)

// A shell that is set up for evaluating a model can still play the oracle.
func TestAPolicyModelInTheEnvironmentLeavesScriptedPoliciesAlone(t *testing.T) {
	out := filepath.Join(t.TempDir(), "run.jsonl")
	cmd := command(t, "rollout --scenarios pack:travel --episodes 1 --policy oracle --out", out)
	cmd.Env = append(cmd.Env, "WILDGYM_POLICY_MODEL=my-model")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
