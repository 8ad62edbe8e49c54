package llm

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/wildgym/wildgym/internal/atomicfile"
)

const (
	cacheVersion = "1"
	versionFile  = "wildgym-cache-version"
)

// diskCache holds one file for each reply. Files appear whole, by a rename, so
// processes can share the folder and be killed at any time.
type diskCache struct{ dir string }

func openDiskCache(dir string) (*diskCache, error) {
	path := filepath.Join(dir, versionFile)
	version, err := os.ReadFile(path)
	switch found := strings.TrimSpace(string(version)); {
	case errors.Is(err, fs.ErrNotExist), err == nil && found == "":
		err = atomicfile.WriteUnsynced(path, []byte(cacheVersion+"\n"))
	case err == nil && found != cacheVersion:
		err = fmt.Errorf("it has version %q and this wildgym reads version %s: upgrade, or use another folder", Clip(found, 40), cacheVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("the LLM cache %s: %w", dir, err)
	}
	return &diskCache{dir}, nil
}

func (d *diskCache) path(key cacheKey) string {
	name := hex.EncodeToString(key[:])
	return filepath.Join(d.dir, name[:2], name[2:]+".json")
}

type diskEntry struct {
	Reply *Reply `json:"reply"`
}

// get treats a damaged file, such as a power cut may leave, as a miss.
func (d *diskCache) get(key cacheKey) (Reply, bool) {
	var entry diskEntry
	data, err := os.ReadFile(d.path(key))
	if err != nil || json.Unmarshal(data, &entry) != nil || entry.Reply == nil {
		return Reply{}, false
	}
	return *entry.Reply, true
}

func (d *diskCache) put(key cacheKey, reply Reply) error {
	data, err := json.Marshal(diskEntry{&reply})
	if err == nil {
		err = atomicfile.WriteUnsynced(d.path(key), data)
	}
	if err != nil {
		return fmt.Errorf("the LLM cache %s: %w", d.dir, err)
	}
	return nil
}
