package rollout

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/wildgym/wildgym/clients/tools/run"
)

const (
	barWidth      = 24
	shownFailures = 5
	eraseLine     = "\r\x1b[K"
)

// progress redraws a bar on a terminal, and elsewhere prints a line now and then.
type progress struct {
	out           io.Writer
	columns       int // 0 if out is no terminal
	began         time.Time
	before, total int
	quit          chan struct{}
	drawing       sync.WaitGroup

	mu           sync.Mutex
	done, failed int
}

func startProgress(out io.Writer, done, total int) *progress {
	p := &progress{out: out, began: time.Now(), before: done, done: done, total: total, quit: make(chan struct{})}
	every := 10 * time.Second
	if f, ok := out.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		if p.columns, _, _ = term.GetSize(int(f.Fd())); p.columns < 2 {
			p.columns = 80
		}
		every = 200 * time.Millisecond
	}
	p.drawing.Go(func() {
		for ticks := time.Tick(every); ; p.draw() {
			select {
			case <-ticks:
			case <-p.quit:
				return
			}
		}
	})
	return p
}

func (p *progress) add(e *run.Episode) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.done++; !e.Failed() {
		return
	}
	if p.failed++; p.failed <= shownFailures {
		if p.columns > 0 {
			fmt.Fprint(p.out, eraseLine)
		}
		fmt.Fprintf(p.out, "an episode of start %d (%s) failed: %q\n", e.Start, e.ScenarioID, e.Failure)
	}
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	line := fmt.Sprintf("%d/%d episodes, %d failed", p.done, p.total, p.failed)
	if rate := float64(p.done-p.before) / time.Since(p.began).Seconds(); rate > 0 {
		if rate >= 1 {
			line += fmt.Sprintf(", %.1f/s", rate)
		} else {
			line += fmt.Sprintf(", %.1f/min", rate*60)
		}
		line += fmt.Sprintf(", %s left", time.Duration(float64(p.total-p.done)/rate)*time.Second)
	}
	if p.columns == 0 {
		fmt.Fprintln(p.out, line)
		return
	}
	filled := barWidth * p.done / max(1, p.total)
	line = "[" + strings.Repeat("=", filled) + strings.Repeat(" ", barWidth-filled) + "] " + line
	fmt.Fprint(p.out, eraseLine, line[:min(len(line), p.columns-1)])
}

func (p *progress) stop() {
	close(p.quit)
	p.drawing.Wait()
	if p.draw(); p.columns > 0 {
		fmt.Fprintln(p.out)
	}
}
