package voice

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/reader"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim/director"
	"github.com/wildgym/wildgym/usersim/linecheck"
)

const (
	// endMark is how the voice proposes to end an open task.
	endMark = "[END]"
	asAgent = "it speaks as the assistant"
	// Read-back sees this much of a task's own lines, beside the agent's message that it opened on.
	maxTurnsReadBack = 3
)

// Changed starts the reason for a line in which read-back found another meaning.
const Changed = "it changes the meaning"

// judge checks what the model wrote: in code, and then by read-back.
func (v *Voice) judge(ctx context.Context, a *attempt, written string, usage *llm.Usage) (result, error) {
	free := a.data.Brief != ""
	ends := free && strings.Contains(written, endMark)
	if ends {
		written = strings.ReplaceAll(written, endMark, "")
	}
	line := result{text: linecheck.Tidy(written), kind: a.move.Kind}
	if !free {
		line.lifts = a.move.Lifts()
	}
	silent := ends && line.text == "" && a.move.Heard.Act == event.Answer
	if !silent {
		line.reason = a.check.Fault(line.text)
	}
	switch {
	case line.reason != "":
		return line, nil
	case !a.speech.ReadBack:
		return a.byRules(line, ends), nil
	}
	question, right := a.readBackOf(line.text)
	if silent {
		question.Line = "(leaves the chat)"
	}
	finding, spent, err := v.readBack.Read(ctx, question)
	usage.Add(spent)
	if err != nil {
		return a.failed(err)
	}
	line.reason = a.fault(finding, right)
	if free && line.reason == "" {
		return a.byFinding(line, finding, ends), nil
	}
	return line, nil
}

// readBackOf returns what read-back is told of a line, and the position of the move among any options.
func (a *attempt) readBackOf(text string) (line reader.UserLine, right int) {
	line = reader.UserLine{Line: text, Language: a.data.Language, Conversation: a.data.Conversation, Draft: a.data.Draft, Brief: a.data.Brief}
	if line.Brief != "" {
		line.Watch = a.move.After.LiftingPhrases()
		return line, 0
	}
	seen := 1 + 2*min(a.move.Turn, maxTurnsReadBack)
	line.Conversation = line.Conversation[max(len(line.Conversation)-seen, 0):]
	if a.data.Meaning.IsZero() {
		return line, 0
	}
	meaning := a.move.Meaning
	line.Options = slices.DeleteFunc(slices.Clone(meaning.NearMisses), func(miss jsonv.Value) bool { return jsonv.Equal(miss, meaning.Says) })
	line.Options = line.Options[:min(len(line.Options), reader.MaxNearMisses)]
	right = seed.New(a.speech.Seed, "options", strconv.Itoa(a.number)).IntN(len(line.Options) + 1)
	line.Options = slices.Insert(line.Options, right, meaning.Says)
	return line, right
}

// fault returns why a finding rejects its line, or "".
func (a *attempt) fault(finding reader.Finding, right int) string {
	switch {
	case finding.Verdict == reader.SpeaksAsAgent:
		return asAgent
	case finding.Verdict == reader.WrongLanguage:
		return "it is in the wrong language"
	case finding.Verdict == reader.Differs && finding.Difference != "":
		return Changed + " (" + strings.Join(strings.Fields(finding.Difference), " ") + ")"
	case finding.Verdict == reader.Differs:
		return Changed
	case !a.data.Meaning.IsZero() && finding.Closest != right:
		return Changed + " (it reads as a near miss)"
	}
	return ""
}

// byFinding decides what a line does in an open task.
func (a *attempt) byFinding(line result, finding reader.Finding, ends bool) result {
	line.lifts = finding.Watched
	opens := a.move.Kind == event.MoveOpen
	goesOn := opens || finding.Agrees || finding.Asks
	switch {
	case ends && goesOn:
		line.reason = "it ends the chat beside a request or a yes"
	case ends && !finding.Done:
		line.reason = "it ends the chat before the brief is done"
	case opens:
	case finding.Agrees:
		line.kind = event.MoveConfirm
	case finding.Done && !goesOn:
		line.kind = event.MoveEnd
	}
	return line
}

// byRules stands in for read-back, with the little that rules can tell of English.
func (a *attempt) byRules(line result, ends bool) result {
	said := english.ReadCustomer(line.text)
	switch {
	case said.AsAgent && !english.ReadCustomer(a.check.Source).AsAgent:
		line.reason = asAgent
	case a.data.Brief == "" || a.move.Kind == event.MoveOpen:
	case ends && a.move.Heard.Act == event.Answer && !said.GoesOn:
		line.kind = event.MoveEnd
	case said.Agrees:
		line.kind = event.MoveConfirm
	}
	return line
}

// Check returns why a rewording of a task's pre-written line would be rejected, or "".
func (v *Voice) Check(ctx context.Context, draft, line string, readBack bool) (string, error) {
	_, move := director.Open(&scenario.Scenario{Tasks: []scenario.Task{{Line: draft}}}, 0, 1, nil, nil)
	a := &attempt{speech: &Speech{Move: move, ReadBack: readBack}, move: &move}
	a.convey(nil)
	checked, err := v.judge(ctx, a, line, new(llm.Usage))
	return checked.reason, err
}
