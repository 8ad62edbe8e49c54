package bench

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	wildgym "github.com/wildgym/wildgym/clients/go"
)

// child is a process that says where it listens, and exits when its stdin closes.
type child struct {
	cmd    *exec.Cmd
	stdin  io.Closer
	stdout *bufio.Reader
	stderr *strings.Builder // complete after stop
}

func (c Config) spawn(ctx context.Context, args ...string) (*child, error) {
	cmd := exec.CommandContext(ctx, c.Executable, args...)
	// A model or a token meant for real runs must not reach the measured server.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "WILDGYM_") || strings.HasPrefix(v, "OPENAI_") })
	stderr := new(strings.Builder)
	cmd.Stderr = stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &child{cmd, stdin, bufio.NewReader(stdout), stderr}, cmd.Start()
}

// address reads a line such as "listening on ADDR".
func (c *child) address() (string, error) {
	line, err := c.stdout.ReadString('\n')
	_, address, ok := strings.Cut(strings.TrimSpace(line), " on ")
	if err != nil || !ok {
		return "", fmt.Errorf("`wildgym %s` did not start", c.cmd.Args[1])
	}
	return address, nil
}

// stop ends the process, and returns all the CPU time that it used.
func (c *child) stop() time.Duration {
	c.stdin.Close()
	_ = c.cmd.Wait() // had it failed earlier, a call would have
	return c.cmd.ProcessState.UserTime() + c.cmd.ProcessState.SystemTime()
}

// server is a `wildgym serve` under measurement.
type server struct {
	*wildgym.Client
	process *child
	monitor string
}

// withServer runs f against a fresh server, so that no measure meets another's leftovers.
func (c Config) withServer(ctx context.Context, sources, flags []string, f func(*server) error) (err error) {
	args := []string{"serve", "--listen=127.0.0.1:0", "--metrics-listen=127.0.0.1:0", "--pprof", "--offer-solve", "--exit-with-stdin", "--log-level=error"}
	for _, source := range sources {
		args = append(args, "--scenarios="+source)
	}
	process, err := c.spawn(ctx, append(args, flags...)...)
	if err != nil {
		return err
	}
	defer func() {
		if process.stop(); err != nil && process.stderr.Len() > 0 {
			err = fmt.Errorf("%w\n%s", err, strings.TrimSpace(process.stderr.String()))
		}
	}()
	s := &server{process: process}
	address, err := process.address()
	if err != nil {
		return err
	}
	if s.monitor, err = process.address(); err != nil {
		return err
	}
	if s.Client, err = wildgym.Dial(address, wildgym.WithRetry(0)); err != nil {
		return err
	}
	defer s.Disconnect()
	return f(s)
}

func (s *server) get(path string) (string, error) {
	response, err := http.Get("http://" + s.monitor + path)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("GET %s: %s", path, response.Status)
	}
	return string(body), err
}

// gauge reads a metric that has no labels.
func (s *server) gauge(name string) (float64, error) {
	page, err := s.get("/metrics")
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(page) {
		if value, ok := strings.CutPrefix(line, name+" "); ok {
			return strconv.ParseFloat(strings.TrimSpace(value), 64)
		}
	}
	return 0, fmt.Errorf("the server does not report %s on this system", name)
}

// cost returns the seconds of server CPU, on all cores, that pass while f runs.
func (s *server) cost(f func() error) (float64, error) {
	before, err := s.gauge("process_cpu_seconds_total")
	if err != nil {
		return 0, err
	}
	if err := f(); err != nil {
		return 0, err
	}
	after, err := s.gauge("process_cpu_seconds_total")
	return after - before, err
}

// heap returns the bytes that the server holds, after two collections: pooled
// buffers survive one.
func (s *server) heap() (float64, error) {
	for range 2 {
		if _, err := s.get("/debug/pprof/heap?gc=1"); err != nil {
			return 0, err
		}
	}
	return s.gauge("go_memstats_heap_alloc_bytes")
}
