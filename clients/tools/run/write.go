package run

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Writer appends episodes to a run, and holds a lock on its file until Close.
// It is not safe for concurrent use.
type Writer struct {
	path, id, plan string
	file           *os.File
	regular        bool // not a pipe or a device
	size           int64
	typed          columns
	witnesses      []span // the lines that first showed a column's type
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
	if w.file, err = openLocked(path); err != nil {
		return nil, err
	}
	w.regular = true
	if err := w.resume(found); err != nil {
		w.file.Close()
		return nil, err
	}
	return w, nil
}

// openLocked opens the file that is at path once the lock is held: the writer
// that held it before may have replaced or removed the one that was opened.
func openLocked(path string) (*os.File, error) {
	for {
		f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return nil, err
		}
		if err := lock(f); err != nil {
			f.Close()
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		held, err := f.Stat()
		if now, _ := os.Stat(path); err == nil && os.SameFile(held, now) {
			return f, nil
		}
		if f.Close(); err != nil {
			return nil, err
		}
	}
}

func (w *Writer) resume(found func(*Episode) error) error {
	var failed []span
	var end int64 // of the last whole line
	in, unended := bufio.NewReaderSize(w.file, 1<<20), false
	for number := 1; ; number++ {
		line, err := in.ReadBytes('\n')
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return err
		}
		// A machine that loses power can leave zeros after what was written.
		text := bytes.TrimSpace(bytes.TrimRight(line, "\x00"))
		if len(text) == 0 && last {
			break
		}
		if len(text) == 0 {
			end, w.size = end+int64(len(line)), w.size+int64(len(line))
			continue
		}
		e, err := decode(text)
		if errors.Is(err, errTorn) && last && startsAlike(string(text), linePrefix+w.id) {
			break
		}
		if err == nil && e.Run != w.id {
			err = fmt.Errorf("the run has other settings (%s)", planDifference(e.Plan, w.plan))
		}
		if err == nil {
			err = found(e)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w; the file is left as it is: choose another --out, or delete it", w.path, number, err)
		}
		length := int64(len(line))
		if last {
			length, unended = int64(len(bytes.TrimRight(line, "\x00")))+1, true
		}
		if end += length; e.Failed() {
			failed = append(failed, span{end - length, end})
		} else {
			w.note(e, length)
		}
	}
	if unended {
		end--
	}
	if err := w.file.Truncate(end); err != nil {
		return err
	}
	if unended {
		if _, err := w.file.WriteString("\n"); err != nil {
			return err
		}
		end++
	}
	if len(failed) == 0 {
		return nil
	}
	return w.rewrite(around(failed, end))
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
	e.Version, e.Run, e.Plan = Version, w.id, w.plan
	line := encode(e)
	if _, err := w.file.Write(line); err != nil {
		return err
	}
	w.note(e, int64(len(line)))
	return nil
}

func (w *Writer) note(e *Episode, length int64) {
	if typed := typedColumns(e); typed&^w.typed != 0 {
		w.typed |= typed
		w.witnesses = append(w.witnesses, span{w.size, w.size + length})
	}
	w.size += length
}

// Close flushes the run to disk and unlocks it. If a column got its first value
// too late for a loader to see, Close moves that line to the top.
func (w *Writer) Close() error {
	var err error
	switch {
	case !w.regular:
	case len(w.witnesses) > 0 && w.witnesses[len(w.witnesses)-1].from > sampled:
		err = w.rewrite(slices.Concat(w.witnesses, around(w.witnesses, w.size)))
	default:
		err = w.file.Sync()
	}
	return errors.Join(err, w.file.Close())
}

// Abort is Close for a run that stopped early. It leaves no empty file behind.
func (w *Writer) Abort() error {
	if w.regular && w.size == 0 {
		return errors.Join(os.Remove(w.path), w.file.Close())
	}
	return w.Close()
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

// rewrite replaces the file, atomically, with these parts of it.
func (w *Writer) rewrite(parts []span) (err error) {
	target, err := filepath.EvalSymlinks(w.path)
	if err != nil {
		return err
	}
	info, err := w.file.Stat()
	if err != nil {
		return err
	}
	// The name is fixed, so a copy that a killed writer left behind is reused.
	name := filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".wildgym-tmp")
	next, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_TRUNC|os.O_APPEND, info.Mode().Perm())
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			next.Close()
			os.Remove(name)
		}
	}()
	for _, part := range parts {
		if _, err := io.Copy(next, io.NewSectionReader(w.file, part.from, part.to-part.from)); err != nil {
			return err
		}
	}
	if err := errors.Join(lock(next), next.Sync()); err != nil {
		return err
	}
	if err := os.Rename(name, target); err != nil {
		return err
	}
	w.file.Close()
	w.file = next
	return nil
}
