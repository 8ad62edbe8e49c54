package run

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/atomicfile"
)

// Writer appends episodes to a run, and holds a lock on it until Close.
// It is not safe for concurrent use.
type Writer struct {
	path, id, plan string
	file           *os.File
	unlock         func() // nil for a pipe or a device
	size           int64
	rules          int // the version of the reward rules that graded its lines; 0 while there are none
	typed          columns
	firstTyped     []span // the lines that first showed a column's type
}

// span is a line's place in the file.
type span struct{ from, to int64 }

// sampled is how much of a file a loader is trusted to look at for its types.
// Hugging Face datasets reads 10 MiB.
const sampled = 8 << 20

// Open creates a run, or resumes the one at path if it has the same plan. It
// calls found with each stored episode; an error from it refuses the file. Failed
// episodes and a torn last line are then removed, so that they can be played again.
// A refused file is not changed.
func Open(path string, plan map[string]any, found func(*Episode) error) (*Writer, error) {
	w := &Writer{path: path, plan: compact(plan)}
	digest := sha256.Sum256([]byte(w.plan))
	w.id = fmt.Sprintf("r%x", digest[:8])
	var err error
	if info, statErr := os.Stat(path); statErr == nil && !info.Mode().IsRegular() {
		w.file, err = os.OpenFile(path, os.O_WRONLY, 0)
		return w, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	if err := create(path); err != nil {
		return nil, err
	}
	if w.path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, err
	}
	if w.unlock, err = lock(w.path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err = w.resume(path, found); err == nil {
		w.file, err = os.OpenFile(w.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err != nil {
		w.unlock()
		return nil, err
	}
	return w, nil
}

// create makes an empty file, unless there is one.
func create(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	return f.Close()
}

// resume leaves the file with its graded episodes, one a line, in plain UTF-8.
// It reads as Read does, so the two agree on which files are runs. Errors call the file name.
func (w *Writer) resume(name string, found func(*Episode) error) error {
	var keep []bool
	checksum := crc32.NewIEEE()
	for stored, err := range lines(name) {
		if errors.Is(err, errTorn) && stored.last && startsAlike(stored.Text, linePrefix+w.id) {
			break
		}
		if err == nil {
			err = w.accept(stored, found)
		}
		if err != nil {
			return fmt.Errorf("%w; the file is left as it is: choose another --out, or delete it", err)
		}
		keep = append(keep, !stored.episode.Failed())
		if !stored.episode.Failed() {
			text := oneLine(stored.Text)
			checksum.Write(text)
			w.note(stored.episode, int64(len(text)))
		}
	}
	// Most often only a torn end has to go, which needs no room for a copy.
	if startsWith(w.path, w.size, checksum.Sum32()) {
		return os.Truncate(w.path, w.size)
	}
	return w.keepOnly(keep)
}

func (w *Writer) accept(stored line, found func(*Episode) error) error {
	if stored.episode.Run != w.id {
		return stored.Errorf("the run has other settings (%s)", planDifference(stored.episode.Plan, w.plan))
	}
	if err := found(stored.episode); err != nil {
		return stored.Errorf("%w", err)
	}
	return nil
}

// oneLine returns a record, which is good JSON, as a line with its ending.
func oneLine(record string) []byte {
	if !strings.Contains(record, "\n") {
		return []byte(record + "\n")
	}
	var text bytes.Buffer
	_ = json.Compact(&text, []byte(record))
	return append(text.Bytes(), '\n')
}

// startsWith reports whether the first size bytes of a file have this checksum.
func startsWith(path string, size int64, checksum uint32) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	sum := crc32.NewIEEE()
	_, err = io.CopyN(sum, f, size)
	return err == nil && sum.Sum32() == checksum
}

// keepOnly replaces the file with those of its records whose place in keep is true.
func (w *Writer) keepOnly(keep []bool) error {
	next, err := atomicfile.Create(w.path)
	if err != nil {
		return err
	}
	defer next.Discard()
	for record, err := range records(w.path) {
		if len(keep) == 0 {
			break
		} else if err != nil {
			return err
		}
		if keep[0] {
			_, _ = next.Write(oneLine(record.Text)) // Commit reports an error
		}
		keep = keep[1:]
	}
	return next.Commit()
}

// planDifference names the settings in which two plans differ.
func planDifference(stored, asked string) string {
	var there, here map[string]json.RawMessage
	if json.Unmarshal([]byte(stored), &there) != nil || json.Unmarshal([]byte(asked), &here) != nil {
		return "its plan cannot be read"
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(there)), maps.Keys(here))
	slices.Sort(keys)
	var differences []string
	for _, key := range slices.Compact(keys) {
		if a, b := string(there[key]), string(here[key]); a != b {
			differences = append(differences, fmt.Sprintf("%s was %s and is now %s", key, cmp.Or(a, "unset"), cmp.Or(b, "unset")))
		}
	}
	return cmp.Or(strings.Join(differences, "; "), "its id is not its plan's")
}

// Write stamps an episode with the version, the run's id and its plan, and
// appends it. Once Write returns, the line outlives this process.
func (w *Writer) Write(e *Episode) error {
	if err := w.CheckRules(e.RulesVersion); err != nil {
		return err
	}
	e.Version, e.Run, e.Plan = Version, w.id, w.plan
	line := encode(e)
	if _, err := w.file.Write(line); err != nil {
		return err
	}
	w.note(e, int64(len(line)))
	return nil
}

// CheckRules refuses a version of the reward rules other than the one that graded the run so far.
func (w *Writer) CheckRules(version int) error {
	if w.rules == 0 || w.rules == version {
		return nil
	}
	return fmt.Errorf("%s: %w", w.path, OtherRules(w.rules, version))
}

// OtherRules is the reason why a run cannot go on under another version of the reward rules.
func OtherRules(stored, now int) error {
	return fmt.Errorf("the run was graded by version %d of the reward rules, and the server has version %d: "+
		"finish it with the wildgym that began it, or play it anew into another --out", stored, now)
}

func (w *Writer) note(e *Episode, length int64) {
	w.rules = e.RulesVersion
	if typed := typedColumns(e); typed&^w.typed != 0 {
		w.typed |= typed
		w.firstTyped = append(w.firstTyped, span{w.size, w.size + length})
	}
	w.size += length
}

// Close flushes the run to disk and unlocks it. If a column got its first value
// too late for a loader to see, Close moves that line to the top.
func (w *Writer) Close() error {
	if w.unlock == nil {
		return w.file.Close()
	}
	defer w.unlock()
	if err := errors.Join(w.file.Sync(), w.file.Close()); err != nil {
		return err
	}
	if n := len(w.firstTyped); n > 0 && w.firstTyped[n-1].from > sampled {
		return w.reorder(slices.Concat(w.firstTyped, around(w.firstTyped, w.size)))
	}
	return nil
}

// Abort is Close for a run that stopped early. It leaves no empty file behind.
func (w *Writer) Abort() error {
	if w.unlock == nil || w.size > 0 {
		return w.Close()
	}
	defer w.unlock()
	return errors.Join(w.file.Close(), os.Remove(w.path))
}

// around returns what is left of a file of this size without some lines, which are in order.
func around(lines []span, size int64) []span {
	var rest []span
	var from int64
	for _, line := range lines {
		rest, from = append(rest, span{from, line.from}), line.to
	}
	return append(rest, span{from, size})
}

// reorder replaces the file with these parts of it.
func (w *Writer) reorder(parts []span) error {
	next, err := atomicfile.Create(w.path)
	if err != nil {
		return err
	}
	defer next.Discard()
	old, err := os.Open(w.path)
	if err != nil {
		return err
	}
	for _, part := range parts {
		_, copyErr := io.Copy(next, io.NewSectionReader(old, part.from, part.to-part.from))
		err = errors.Join(err, copyErr)
	}
	// Windows cannot replace a file that is open.
	if err := errors.Join(err, old.Close()); err != nil {
		return err
	}
	return next.Commit()
}
