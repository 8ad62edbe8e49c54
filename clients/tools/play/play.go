// Package play lets a person be the agent in a terminal, for `wildgym play`. It
// is the command's own, not an API.
package play

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	wildgym "github.com/wildgym/wildgym/clients/go"
	"github.com/wildgym/wildgym/internal/jsonv"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

const help = `You are the agent. Type a message to the user, or:
  /call TOOL {"name": "value"}   call a tool; more /call on the same line run in parallel
  /tools [TOOL]                  list the tools, or show one's parameters
  /quit                          stop, and be graded as things stand
`

const closeTimeout = 2 * time.Minute // Close may wait for the judge

// Run plays one episode from in, to its end or to the end of the input, and
// prints its grades. echo prints each line read, for input that no terminal shows.
func Run(ctx context.Context, client *wildgym.Client, settings *pb.Settings, in io.Reader, out io.Writer, echo bool) error {
	episode, err := client.Start(ctx, settings)
	if err != nil {
		return errors.New(status.Convert(err).Message())
	}
	tools, err := jsonv.Parse(episode.Start.GetToolsJson())
	if err != nil {
		return fmt.Errorf("the server's tools: %w", err)
	}
	reading, stopReading := context.WithCancel(ctx)
	defer stopReading()
	g := game{episode, tools.Items(), screen{out}}
	g.start(episode.Start, g.tools)
	err = g.loop(ctx, readLines(reading, in), echo)

	// An interrupt is a way to quit, and still earns the grade.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
	defer cancel()
	result, closeErr := episode.Close(ctx)
	switch {
	case err != nil || closeErr != nil:
		return errors.New(status.Convert(cmp.Or(err, closeErr)).Message())
	case result.Reward == nil:
		return fmt.Errorf("the episode was given up, and has no reward: %s", result.GetFailure())
	}
	g.result(result)
	return nil
}

type game struct {
	episode *wildgym.Episode
	tools   []jsonv.Value
	screen
}

func (g game) loop(ctx context.Context, lines <-chan string, echo bool) error {
	for {
		g.printf("\nyou> ")
		var line string
		var more bool
		select {
		case line, more = <-lines:
		case <-ctx.Done():
		}
		if echo || !more {
			g.printf("%s\n", line)
		}
		command, rest, _ := strings.Cut(line, " ")
		action := &pb.Message{}
		var err error
		switch {
		case !more, command == "/quit":
			return nil
		case line == "":
			continue
		case command == "/tools":
			g.describe(g.tools, strings.TrimSpace(rest))
			continue
		case command == "/call":
			if action.ToolCalls, err = parseCalls(line); err != nil {
				g.printf("Not sent: %v\n", err)
				continue
			}
		case strings.HasPrefix(line, "/"):
			g.printf(help)
			continue
		default:
			action.Content = line
		}
		reply, err := g.episode.Step(ctx, action)
		switch {
		case ctx.Err() != nil:
			return nil //nolint:nilerr // interrupted
		case status.Code(err) == codes.Unavailable:
			g.printf("Not played, so try again: %s\n", status.Convert(err).Message())
		case err != nil:
			return err
		default:
			if g.step(reply); reply.GetTerminated() || reply.GetTruncated() {
				return nil
			}
		}
	}
}

// readLines reads in the background, since a read from a terminal cannot be cancelled.
func readLines(ctx context.Context, in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for reader := bufio.NewReader(in); ; {
			line, err := reader.ReadString('\n')
			if line == "" && err != nil {
				return
			}
			select {
			case lines <- strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")):
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

// parseCalls refuses a slip of the finger, which the server would grade as the agent's mistake.
func parseCalls(line string) ([]*pb.ToolCall, error) {
	var calls []*pb.ToolCall
	for line != "" {
		rest, ok := strings.CutPrefix(line, "/call")
		if !ok {
			return nil, fmt.Errorf("expected arguments in braces, or another /call, at %q", line)
		}
		rest = strings.TrimSpace(rest)
		end := strings.IndexAny(rest+" ", " {")
		call := &pb.ToolCall{Name: rest[:end], Arguments: "{}"}
		if line = strings.TrimSpace(rest[end:]); call.Name == "" {
			return nil, errors.New("/call needs a tool's name")
		}
		if strings.HasPrefix(line, "{") {
			_, size, err := jsonv.ParsePrefix(line)
			if err != nil {
				return nil, fmt.Errorf("the arguments of %s are not JSON: %w", call.Name, err)
			}
			call.Arguments, line = line[:size], strings.TrimSpace(line[size:])
		}
		calls = append(calls, call)
	}
	return calls, nil
}
