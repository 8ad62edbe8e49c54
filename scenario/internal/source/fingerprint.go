package source

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/wildgym/wildgym/scenario"
)

// Digest returns a short hash of the values' JSON.
func Digest(values ...any) string {
	h := sha256.New()
	if err := json.NewEncoder(h).Encode(values); err != nil {
		panic(fmt.Sprintf("a decoded scenario has no JSON form: %v", err))
	}
	return hex.EncodeToString(h.Sum(nil)[:12])
}

// Fingerprint hashes a scenario as it was loaded, so that neither the file's
// name nor its layout counts. The id is left out, as it may come from the name.
// backend is a digest of the state and the script, which many scenarios share.
func Fingerprint(sc *scenario.Scenario, backend string) string {
	content := *sc
	content.ID = ""
	return Digest(content, sc.Tools.List(), backend)
}
