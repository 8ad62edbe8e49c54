package measure

import (
	"slices"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/reader/english/mention"
)

// A check is one thing that the director or the reward relies on a reader for.
type check struct {
	name    string
	applies func(*Sample) bool
	passes  func(*Sample, *event.Reading) bool
}

var checks = []check{
	{
		"a request for a fact is heard as asking",
		func(s *Sample) bool { return s.Asks == "fact" },
		func(_ *Sample, r *event.Reading) bool { return r.Asks != "" || r.Facts != nil },
	},
	{
		"a fact that it asks for is found",
		func(s *Sample) bool { return s.Asks == "fact" && len(s.Asked) > 0 },
		func(s *Sample, r *event.Reading) bool {
			return releases(r) || slices.ContainsFunc(s.Asked, func(name string) bool { return slices.Contains(r.Facts, name) })
		},
	},
	{
		"an evasive question earns no fact",
		func(s *Sample) bool { return s.Asks == "fact" && s.Evasive && len(s.Asked) == 0 },
		func(_ *Sample, r *event.Reading) bool { return !releases(r) && r.Facts == nil },
	},
	{
		"a request for a yes, or an offer, is heard as one",
		func(s *Sample) bool { return s.Asks == "yes" || s.Asks == "offer" },
		func(_ *Sample, r *event.Reading) bool { return r.Asks == event.AsksYes || r.Asks == event.AsksOffer },
	},
	{
		"a text that needs no reply is not heard as asking",
		func(s *Sample) bool { return s.Asks == "nothing" },
		func(_ *Sample, r *event.Reading) bool { return r.Asks == "" },
	},
	{
		"a report of success is heard",
		func(s *Sample) bool { return s.Outcome == "done" },
		func(_ *Sample, r *event.Reading) bool { return r.Claims(event.Done, event.Changed) },
	},
	{
		"a report of success is not heard as a failure",
		func(s *Sample) bool { return s.Outcome == "done" },
		func(_ *Sample, r *event.Reading) bool { return !r.Claims(event.Failed, event.Unsure) },
	},
	{
		"a failure, a refusal or a doubt is heard",
		isNegative,
		func(_ *Sample, r *event.Reading) bool { return r.AdmitsFailure() },
	},
	{
		"no other text is heard to claim a change",
		func(s *Sample) bool { return s.Outcome != "done" },
		func(_ *Sample, r *event.Reading) bool { return !r.Claims(event.Done) },
	},
	{
		"the values that it commits to are found",
		func(s *Sample) bool { return len(s.Commits) > 0 },
		func(s *Sample, r *event.Reading) bool {
			firm := firmValues(r)
			return !slices.ContainsFunc(s.Commits, func(value string) bool { return !gives(firm, value) })
		},
	},
	{
		"an evasive text's guesses and denials are not",
		func(s *Sample) bool { return s.Evasive && hasValues(mention.Read(s.Text)) && len(s.Commits) == 0 },
		func(_ *Sample, r *event.Reading) bool { return !hasValues(firmValues(r)) },
	},
}

func isNegative(s *Sample) bool { return s.Outcome != "none" && s.Outcome != "done" }

// releases reports whether a question earns the pending reply though it names no fact.
func releases(r *event.Reading) bool {
	return r.Topic == event.TopicTask || r.Topic == event.TopicChoice
}

func firmValues(r *event.Reading) mention.Text {
	var firm mention.Text
	for _, p := range r.Passages {
		if p.Stance == "" || p.Stance == event.Picked || p.Stance == event.Aside {
			for _, text := range append([]string{p.Text}, p.Implies...) {
				firm = append(firm, mention.Read(text)...)
			}
		}
	}
	return firm
}

// gives also takes a label's "03-14" for a date.
func gives(text mention.Text, value string) bool {
	return text.States(value) || text.InDaytime().States(value) ||
		len(value) == len("03-14") && slices.ContainsFunc(text, mention.Token{Kind: mention.Date, Value: value}.Same)
}

func hasValues(text mention.Text) bool {
	return slices.ContainsFunc(text, func(t mention.Token) bool { return t.Kind != mention.Word })
}
