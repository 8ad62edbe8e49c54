package script

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"go.starlark.net/starlark"

	"github.com/wildgym/wildgym/internal/world"
)

const (
	// maxSteps is about a second of work. An argument has at most 64 KiB, so a tool
	// may spend hundreds of steps on each byte of it.
	maxSteps = 50_000_000
	// checkSteps is how often a script is checked.
	checkSteps = 256
	// untimed is how long a script runs before its CPU time is measured. Most end long before.
	untimed = 10 * time.Millisecond
	// stepsPerItem is what one item of a range costs in a built-in that goes through them all.
	stepsPerItem = 8
)

// maxTime stops a script whose steps are few but slow, such as searches of long texts.
// It is CPU time, so that a busy machine never turns a sound call into the agent's mistake.
var maxTime = 5 * time.Second

// A limitedThread runs Starlark until it is cancelled or passes a limit.
type limitedThread struct {
	starlark.Thread
	ctx        context.Context
	firstCheck time.Time
	timed      bool          // the goroutine is locked to its OS thread, whose CPU time is the script's
	timedFrom  time.Duration // that time when it was locked
	stopped    error
}

func newThread() *limitedThread {
	t := new(limitedThread)
	t.OnMaxSteps = t.check
	return t
}

// run calls f, which runs Starlark on the thread, under the limits. Its errors name the file and line.
func (t *limitedThread) run(ctx context.Context, f func() error) error {
	t.ctx, t.Steps, t.firstCheck, t.timed = ctx, 0, time.Time{}, false
	t.SetMaxExecutionSteps(checkSteps)
	defer func() {
		t.ctx = nil
		if t.timed {
			runtime.UnlockOSThread()
		}
	}()
	if err := f(); err != nil {
		return t.located(err)
	}
	return nil
}

func (t *limitedThread) check(*starlark.Thread) {
	t.SetMaxExecutionSteps(t.Steps + checkSteps)
	switch {
	case t.ctx.Err() != nil:
		t.stopped = t.ctx.Err()
	case t.Steps >= maxSteps:
		t.stopped = errTooManySteps
	case t.outOfTime():
		t.stopped = fmt.Errorf("%w: it passed its time limit of %v", world.ErrRunaway, maxTime)
	default:
		return
	}
	t.Cancel(t.stopped.Error())
}

func (t *limitedThread) outOfTime() bool {
	switch {
	case t.firstCheck.IsZero():
		t.firstCheck = time.Now()
	case t.timed:
		// CPU time is costly to read, and cannot be more than the time that has passed.
		return time.Since(t.firstCheck) >= maxTime && threadTime()-t.timedFrom >= maxTime
	case time.Since(t.firstCheck) > untimed:
		runtime.LockOSThread()
		t.timed, t.timedFrom = true, threadTime()
	}
	return false
}

var errTooManySteps = fmt.Errorf("%w: it passed its step limit", world.ErrRunaway)

// Call calls a script's function under the limits. Errors name the file and line.
func Call(fn starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return call(context.Background(), fn, args, kwargs)
}

func call(ctx context.Context, fn starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (v starlark.Value, err error) {
	thread := threads.Get().(*limitedThread)
	err = thread.run(ctx, func() (err error) {
		v, err = starlark.Call(&thread.Thread, fn, args, kwargs)
		return err
	})
	if err != nil {
		return nil, err
	}
	threads.Put(thread)
	return v, nil
}

// threads keeps the call frames of threads that ended well. One that failed may be cancelled for good.
var threads = sync.Pool{New: func() any { return newThread() }}

// located puts the innermost place in a script before an error.
func (t *limitedThread) located(err error) error {
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err // a syntax error has its place already
	}
	if t.stopped != nil {
		err = t.stopped
	}
	for i := range failure.CallStack {
		if frame := failure.CallStack.At(i); frame.Pos.Filename() != "<builtin>" {
			return fmt.Errorf("%s: %w", frame.Pos, err)
		}
	}
	return err
}

// meteredNames are the built-ins that go through every item of their argument.
var meteredNames = []string{"all", "bytes", "enumerate", "list", "max", "min", "reversed", "set", "sorted", "sum", "tuple"}

// metered makes a built-in pay for a range in steps, before it starts. Nothing can
// stop a built-in midway, and a range is the one collection that costs nothing to make.
func metered(b *starlark.Builtin) *starlark.Builtin {
	return starlark.NewBuiltin(b.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if len(args) > 0 && args[0].Type() == "range" {
			thread.Steps += stepsPerItem * min(uint64(starlark.Len(args[0])), maxSteps)
			if thread.Steps >= maxSteps {
				return nil, errTooManySteps
			}
		}
		return b.CallInternal(thread, args, kwargs)
	})
}
