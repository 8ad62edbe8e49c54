package play

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/internal/jsonv"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

type screen struct{ out io.Writer }

// printf drops control characters, so that a model's text cannot drive the terminal.
func (s screen) printf(format string, args ...any) {
	fmt.Fprint(s.out, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, fmt.Sprintf(format, args...)))
}

func (s screen) start(start *pb.ResetResponse, tools []jsonv.Value) {
	set := start.GetSettings()
	s.printf("%s, seed %d. Tasks: %d. Noise: %s. User: %s, %s.\n\n%s\n",
		start.GetScenarioId(), set.GetSeed(), start.GetPlannedTasks(), set.GetNoise(), set.GetUser(), set.GetPersona(), help)
	s.describe(tools, "")
	s.messages(start.GetMessages())
}

func (s screen) messages(messages []*pb.Message) {
	for _, m := range messages {
		if m.GetContent() != "" {
			s.printf("\n%s: %s\n", m.GetRole(), m.GetContent())
		}
		for _, call := range m.GetToolCalls() {
			s.printf("\n%s: /call %s %s\n", m.GetRole(), call.GetName(), call.GetArguments())
		}
	}
}

// describe lists the tools, or shows the one that is named. A "?" marks an optional parameter.
func (s screen) describe(tools []jsonv.Value, name string) {
	found := false
	for _, tool := range tools {
		f := tool.Get("function")
		if name != "" && name != f.Get("name").Str() {
			continue
		}
		found = true
		parameters := f.Get("parameters")
		var names []string
		for _, p := range parameters.Get("properties").Members() {
			if !slices.ContainsFunc(parameters.Get("required").Items(), func(v jsonv.Value) bool { return v.Str() == p.Key }) {
				p.Key += "?"
			}
			names = append(names, p.Key)
		}
		s.printf("%s(%s)\n    %s\n", f.Get("name").Str(), strings.Join(names, ", "), f.Get("description").Str())
		for _, p := range parameters.Get("properties").Members() {
			if name != "" {
				s.printf("    %s: %s\n", p.Key, p.Value)
			}
		}
	}
	if !found && name != "" {
		s.printf("There is no tool %q.\n", name)
	}
}

func (s screen) step(reply *pb.StepResponse) {
	for _, g := range reply.GetGrades() {
		s.printf("\n[task %d is %s]\n", g.GetTask()+1, g.GetStatus())
	}
	if reply.GetTruncated() {
		s.printf("\n[stopped by the limit %s]\n", reply.GetLimit())
	}
	s.messages(reply.GetMessages())
}

func (s screen) result(result *pb.CloseResponse) {
	s.printf("\n")
	for _, g := range result.GetGrades() {
		verdict := g.GetStatus()
		if g.GetSuccess() {
			verdict = "succeeded"
		} else if verdict == "finished" {
			verdict = "failed"
		}
		s.printf("Task %d (%s) %s: reward %.2f", g.GetTask()+1, g.GetType(), verdict, g.GetReward())
		if verdict == "unplayed" || verdict == "blocked" {
			s.printf("\n")
			continue
		}
		s.printf(" (path %.2f, state %.0f", g.GetPath(), g.GetState())
		if g.Subgoals != nil {
			s.printf(", subgoals %.2f", g.GetSubgoals())
		}
		if g.GetSuccess() && g.Efficiency != nil {
			s.printf(", efficiency %.2f", g.GetEfficiency())
		}
		s.printf(")\n")
		if g.GetSpelledOut() {
			s.printf("    capped: the user had to spell a value out\n")
		}
		for _, reason := range g.GetReasons() {
			s.printf("    %s: %s\n", reason.GetKind(), reason.GetDetail())
		}
	}
	s.printf("Episode reward: %.2f\n", result.GetReward())
}
