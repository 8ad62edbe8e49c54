package env

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/wildgym/wildgym/env/noise"
	"github.com/wildgym/wildgym/internal/build"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
)

const (
	logVersion = 2
	// logWindow is how far back compression looks. It spans a step, in which the
	// agent's text stands several times.
	logWindow = 4 << 20
	// maxRecordBytes refuses a log that unpacks to more than any episode can hold.
	maxRecordBytes = 256 << 20
)

// A logFile is a log as it is stored.
type logFile struct {
	Version  int      `json:"wildgym_log"`
	Build    string   `json:"build"`
	Settings Settings `json:"settings"`
	// Fingerprint is the scenario's, as it was at Reset.
	Fingerprint string `json:"fingerprint"`
	// Record is JSON Lines, packed with Zstandard: a recordHead, and then each step.
	Record []byte `json:"record"`
}

// A record is all that has happened in an episode.
type record struct {
	recordHead
	steps []step
}

// A recordHead is what the steps were played on. Its JSON is a file format.
type recordHead struct {
	// Scenario holds each task as it was opened, or as it is planned if it has not been.
	Scenario scenario.Scenario `json:"scenario"`
	Tools    []world.Tool      `json:"tools"`
	// Stateful tools start from the state with this digest. The server has both.
	Stateful    bool            `json:"stateful,omitempty"`
	StateDigest string          `json:"state_digest,omitempty"`
	Persona     usersim.Persona `json:"persona"`
	Noise       noise.Map       `json:"noise"`
	Opening     []entry         `json:"opening"`
	// Ended says that the steps end the episode, so that nothing more will be played.
	Ended bool `json:"ended,omitempty"`
}

// Log returns the episode so far, in the form that Restore takes.
func (e *Episode) Log() string {
	head := recordHead{
		Scenario: *e.scenario, Tools: e.scenario.Tools.List(), Persona: *e.persona, Noise: e.view.Map(),
		Opening: e.opening, Ended: e.stepsEndIt(),
	}
	head.Scenario.Tasks = e.scenario.Tasks[:e.end]
	if head.Ended {
		head.Scenario.Tasks = withoutResults(head.Scenario.Tasks, e.first)
	} else {
		head.Stateful, head.StateDigest = e.scenario.Runner != nil, e.scenario.State.Digest()
	}
	packed, err := record{head, e.steps}.pack()
	if err != nil {
		panic(err) // only a number that is not finite could fail, and Reset refuses those
	}
	text, err := json.Marshal(logFile{logVersion, build.Version(), e.settings, e.scenario.Fingerprint, packed})
	if err != nil {
		panic(err)
	}
	return string(text)
}

// withoutResults returns the tasks less what only playing them needs: the detours, and
// the results of golden calls. Those before first keep theirs, as golden history shows them.
func withoutResults(tasks []scenario.Task, first int) []scenario.Task {
	tasks = slices.Clone(tasks)
	for i := first; i < len(tasks); i++ {
		task := &tasks[i]
		task.Detour, task.Golden = nil, slices.Clone(task.Golden)
		for g := range task.Golden {
			task.Golden[g] = slices.Clone(task.Golden[g])
			for n := range task.Golden[g] {
				task.Golden[g][n].Result = jsonv.Value{}
			}
		}
	}
	return tasks
}

// stepsEndIt reports whether the steps end every planned task, without the help of Close.
func (e *Episode) stepsEndIt() bool {
	left := e.end - e.first
	count := func(entries []entry) {
		for _, en := range entries {
			if en.Ends != nil {
				left--
			}
		}
	}
	count(e.opening)
	for _, s := range e.steps {
		count(s.Entries)
	}
	return left == 0
}

// The options are constants, so neither constructor can fail.
var (
	packers = sync.Pool{New: func() any {
		w, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(logWindow), zstd.WithLowerEncoderMem(true))
		return w
	}}
	unpackers = sync.Pool{New: func() any {
		r, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(logWindow), zstd.WithDecoderLowmem(true))
		return r
	}}
)

func (r record) pack() ([]byte, error) {
	var packed bytes.Buffer
	packer := packers.Get().(*zstd.Encoder)
	defer packers.Put(packer)
	packer.Reset(&packed)
	lines := json.NewEncoder(packer)
	lines.SetEscapeHTML(false)
	err := lines.Encode(&r.recordHead)
	for i := 0; i < len(r.steps) && err == nil; i++ {
		err = lines.Encode(&r.steps[i])
	}
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

func unpack(packed []byte) (r record, err error) {
	unpacker := unpackers.Get().(*zstd.Decoder)
	defer unpackers.Put(unpacker)
	if err := unpacker.Reset(bytes.NewReader(packed)); err != nil {
		return r, err
	}
	limited := &io.LimitedReader{R: unpacker, N: maxRecordBytes}
	lines := json.NewDecoder(limited)
	if err := lines.Decode(&r.recordHead); err != nil {
		return r, err
	}
	for {
		var s step
		err := lines.Decode(&s)
		switch {
		case limited.N == 0:
			return r, fmt.Errorf("it unpacks to more than %d MiB", maxRecordBytes>>20)
		case errors.Is(err, io.EOF):
			return r, nil
		case err != nil:
			return r, err
		}
		r.steps = append(r.steps, s)
	}
}

// parseLog reads all of a log but its record.
func parseLog(text []byte) (logFile, error) {
	var log logFile
	err := json.Unmarshal(text, &log)
	switch {
	case log.Version > logVersion:
		return log, fail(ErrInvalid, "the log has version %d, and this wildgym reads up to %d: upgrade it", log.Version, logVersion)
	case err != nil:
		return log, unreadable(err)
	case log.Version < 1:
		return log, fail(ErrInvalid, `this is no episode log: it lacks "wildgym_log"`)
	}
	return log, nil
}

func unreadable(err error) error { return fail(ErrInvalid, "the log cannot be read: %w", err) }
