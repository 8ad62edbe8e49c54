package reward

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/words"
)

// checkSmallTalk fails a composed task of thanks, complaint or general knowledge whose answer is
// no reply at all. Whether it is a good one is for the judge to say.
func (g *Grade) checkSmallTalk(in *Input) {
	answers := in.answers()
	if in.Task.Domain == "" || !in.Task.Trivial || !g.Success || len(answers) == 0 {
		return
	}
	asksSomething := len(Rubrics(in.Task)) > 0
	var fault string
	switch answer := answers[0]; {
	case asksSomething && !g.Unverified: // The judge has passed it.
	case !asksSomething && in.FailedSoFar:
		fault = "small talk earns nothing until some task has succeeded"
	case in.echoes(answer):
		fault = "the answer only repeats the user's line"
	case !asksSomething && brushesOff(answer):
		fault = "the answer is no reply to what the user said"
	case asksSomething && answer.By == "rules" && !in.addressesQuestion(answer): // A model may have read another language.
		fault = "no judge graded the answer, and it says nothing on the subject"
	}
	if fault != "" {
		g.Success = false
		g.miss(MissedSubgoal, "%s", fault)
	}
}

// brushesOff is true of a bare "Done." and of a short refusal. Any other text may be a reply to thanks.
func brushesOff(answer *event.Reading) bool {
	const bare, short = 2, 10
	return answer.Words <= bare && answer.Claims(event.Done) || answer.Words <= short && answer.Claims(event.Declined)
}

// addressesQuestion reports whether an answer has a word of the golden one that the question
// lacks, or else takes up a word of the question and adds a few of its own with no refusal.
func (in *Input) addressesQuestion(answer *event.Reading) bool {
	const fewestAdded = 3
	asked := contentOf(in.userLines()...)
	added := slices.DeleteFunc(contentOf(answer.Said()), func(stem string) bool { return slices.Contains(asked, stem) })
	golden := contentOf(in.goldenTexts()...)
	if slices.ContainsFunc(added, func(stem string) bool { return slices.Contains(golden, stem) }) {
		return true
	}
	return len(added) >= fewestAdded && sharesWord(answer, asked) && !answer.Claims(event.Failed, event.Declined)
}

func contentOf(texts ...string) words.List {
	var all words.List
	for _, text := range texts {
		all = append(all, words.Split(text)...)
	}
	return all.Content()
}

func sharesWord(answer *event.Reading, stems words.List) bool {
	return slices.ContainsFunc(contentOf(answer.Said()), func(stem string) bool { return slices.Contains(stems, stem) })
}

func (in *Input) goldenTexts() []string {
	var texts []string
	for _, n := range slices.Concat(in.Task.Golden...) {
		texts = append(texts, n.Text)
	}
	return texts
}

// vocabulary returns the stems of the words that belong to the task: the user's, the tools' and the golden agent's.
func (in *Input) vocabulary() words.List {
	return contentOf(append(event.Shown(in.Events), in.goldenTexts()...)...)
}

func (in *Input) echoes(answer *event.Reading) bool {
	return slices.ContainsFunc(in.userLines(), func(line string) bool { return english.Echoes(answer.Said(), line) })
}
