package phrase

import (
	"strings"
	"unicode"

	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// Opening is the user's first line in a task.
func (v *Voice) Opening(g *goal.Goal) string {
	var sentences []string
	if g.Deferred != nil {
		wording := v.of("later I'll want you to {}, but not yet.", "in a bit I'll need you to {}, but hold off until I say.",
			"don't do it yet, but I'm going to ask you to {}.", "I'll have you {} later, so wait on that.")
		sentences = append(sentences, fill(wording, v.action(g.Deferred)))
	}
	if g.Remark != nil {
		sentences = append(sentences, v.remark(g.Remark))
	}
	merges := v.merge(g.Requests)
	for i, r := range g.Requests {
		switch {
		case i == 1 && merges:
		case r.If != nil:
			sentences = append(sentences, v.branch(r))
		case i == 0 && g.Deferred != nil:
			sentences = append(sentences, v.of("first, ", "for now, ")+v.sentence(v.request(r), false))
		case i == 0:
			sentences = append(sentences, v.lead(v.request(r)))
		default:
			sentences = append(sentences, v.further(r))
		}
	}
	if s := g.Standing; s != nil {
		wording := v.of("oh, and for any new {} from now on, the {} is {}.", "by the way, whenever I ask for a new {}, the {} should be {}.",
			"also, on every new {} from here on, make the {} {}.", "and remember, for any new {} I want the {} to be {}.")
		sentences = append(sentences, fill(wording, v.noun(s.Tool.Of, false), v.called(&s.Arg.Param.Field), v.arg(s.Arg)))
	}
	for i, in := range g.Instructions {
		sentences = append(sentences, v.instruction(in, i > 0 && g.Instructions[i-1].Postponed)...)
	}
	return v.typed(sentences...)
}

// merge arranges for a second request that repeats the first to be said with it: "cancel A and B".
func (v *Voice) merge(requests []*goal.Request) bool {
	v.merged = nil
	if len(requests) < 2 || requests[1].Echo == nil || requests[1].Echo.Task != goal.ThisTask {
		return false
	}
	first, second := requests[0], requests[1]
	changed := second.Echo.Arg
	switch {
	case first.Gaps() != nil:
	case changed != nil && changed.Param.Type == domain.Text && !strings.ContainsFunc(changed.Value.Text(), func(r rune) bool { return !unicode.IsLower(r) && r != ' ' }):
		// "Jazz and street food" could be one search.
	case first.Echo != nil && !v.Spelled:
		if changed == nil && first.Echo.Arg == nil && first.Echo.Filter == nil && !first.Echo.Fields && second.Echo.Filter == nil {
			v.merged = map[any]any{first.Pick: second.Pick}
		} else if changed != nil && first.Echo.Arg != nil && first.Echo.Arg.Param == changed.Param && first.Kind == goal.Look {
			v.merged = map[any]any{first.Echo.Arg: changed}
		}
	case changed != nil && (first.Kind == goal.Look || len(first.Args) == 1 && len(first.Tool.Say) > 0 && changed.Pick != nil):
		for _, a := range first.Args {
			if a.Param == changed.Param && !a.Param.List && !a.Withheld {
				v.merged = map[any]any{a: changed}
			}
		}
	case changed == nil && second.Echo.Filter == nil && first.Pick.Direct() && first.Pick.Back == nil && (first.Args == nil || v.chance(0.5)):
		v.merged = map[any]any{first.Pick: second.Pick}
	}
	return v.merged != nil
}

// typed joins sentences in the user's manner.
func (v *Voice) typed(sentences ...string) string {
	if v.Manner == Terse {
		return strings.TrimSuffix(strings.Join(sentences, " "), ".")
	}
	for i, s := range sentences {
		sentences[i] = capital(s)
	}
	return strings.Join(sentences, " ")
}

// lead is a line's first sentence, perhaps after a greeting or a word about the last answer.
func (v *Voice) lead(c clause) string {
	text := v.sentence(c, true)
	if !v.chance(0.3) {
		return text
	}
	opener := v.of("ok, ", "got it. ", "thanks. ", "alright, ", "great, ", "ok. ", "oh, and ", "right. ", "also, ")
	switch {
	case v.First:
		opener = v.of("hi, ", "hey, ", "hello, ", "hi there. ", "hi! ")
	case v.Sour:
		opener = v.of("ok, ", "hm. ", "anyway, ")
	}
	if strings.HasPrefix(text, "and ") && strings.HasSuffix(opener, "and ") || c.form == whole && opener == "also, " {
		return text
	}
	if v.Manner != Terse && !strings.HasSuffix(opener, ", ") && !strings.HasSuffix(opener, "and ") {
		text = capital(text)
	}
	return opener + text
}

// further is a sentence after the first.
func (v *Voice) further(r *goal.Request) string {
	c := v.request(r)
	follows := false
	r.Picks(func(p *goal.Pick) { follows = follows || p.Prior })
	switch {
	case c.form == whole:
		return c.text
	case follows:
		return v.of("then ", "after that, ", "and then ", "once that's done, ") + v.sentence(c, false)
	}
	return v.of("also, ", "and ", "also ", "oh, and ", "and ") + v.sentence(c, false)
}

// sentence makes a clause a sentence. Only a line's first may have a long frame.
func (v *Voice) sentence(c clause, first bool) string {
	polite, terse := first && v.Manner == Polite, v.Manner == Terse
	switch {
	case c.form == whole:
		return c.text
	case c.form == question:
		return c.text + "?"
	case c.form == thing && terse && first && v.chance(0.5):
		return fill(v.of("{}?", "{} please.", "need {}."), strings.TrimPrefix(c.text, "the "))
	case c.form == thing && first && !v.First && v.chance(0.25):
		return fill(v.of("and {}?", "what about {}?", "how about {}?"), c.text)
	case c.form == thing && polite:
		return fill(v.of("could you tell me {}?", "can you check {}?", "I'd like to know {}.", "would you mind checking {}?", "please look up {}.", "could you find {} for me?"), c.text)
	case c.form == thing:
		return fill(v.of("what's {}?", "what is {}?", "check {}.", "look up {}.", "I need {}.", "tell me {}.", "can you get me {}?"), c.text)
	}
	// "I need to" suits only what the user could do for themselves.
	own := !strings.Contains(c.text, " me ") && !strings.HasPrefix(c.text, "show") && !strings.HasPrefix(c.text, "list") &&
		!strings.HasPrefix(c.text, "pull") && !strings.HasPrefix(c.text, "go ") && !strings.Contains(c.text, " you")
	switch {
	case first && own && !terse && v.chance(0.3):
		return fill(v.of("I need to {}.", "I want to {}.", "I'd like to {}.", "I have to {}.", "let's {}."), c.text)
	case polite:
		return fill(v.of("could you {}?", "please {}.", "can you please {}?", "would you {}, please?", "{}, please."), c.text)
	case !first:
		return fill(v.of("{}.", "{}.", "can you {}?"), c.text)
	case terse:
		return fill(v.of("{}.", "{}.", "{} pls.", "{} please.", "can you {}."), c.text)
	}
	return fill(v.of("{}.", "can you {}?", "{}.", "{}, please.", "please {}."), c.text)
}

func (v *Voice) branch(r *goal.Request) string {
	test := r.If
	if test.Else {
		return v.of("otherwise ", "if not, ", "otherwise, ", "or else ") + v.action(r) + "."
	}
	value := v.value(test.Field, test.Value)
	if test.Match != domain.Equals {
		value = v.beyond(test.Field, test.Match, value)
	}
	return fill(v.of("if it's {}, {}.", "if that's {}, {}.", "if it's {} then {}.", "if it turns out to be {}, {}."), value, v.action(r))
}

func (v *Voice) remark(r *goal.Remark) string {
	switch r.Mood {
	case goal.Curious:
		lead := v.of("", "quick question, ", "", "out of curiosity, ", "just wondering, ")
		if !v.First && v.chance(0.4) {
			lead = v.of("by the way, ", "oh, and ", "also, ")
		}
		return lead + strings.TrimSuffix(r.Question.Text, "?") + "?"
	case goal.Unhappy:
		return v.of("that's not really what I asked for, but never mind.", "hm, that wasn't much help. Leave it for now.",
			"not quite what I wanted. Forget it.", "well, that didn't go how I hoped. Just leave it.")
	}
	return v.of("thanks.", "great, thank you!", "perfect, thanks.", "ok cool, thanks for that.", "thanks, that helps.",
		"got it, thanks.", "that was quick, thanks!", "much appreciated.", "ok, good to know.")
}

// Reply gives what the opening left out.
func (v *Voice) Reply(gaps []goal.Gap) string {
	v.merged = nil
	parts := make([]string, len(gaps))
	for i, gap := range gaps {
		switch a := gap.Arg; {
		case a == nil:
			parts[i] = v.which(gap.Pick)
		case len(gaps) == 1:
			parts[i] = v.arg(a)
		case a.Param.Phrase != nil && !strings.HasPrefix(a.Param.Phrase[0], "of ") && v.chance(0.6):
			parts[i] = v.attach(&a.Param.Field, v.arg(a))
		default:
			parts[i] = fill(v.of("the {} is {}", "{} is {}", "{}: {}"), v.called(&a.Param.Field), v.arg(a))
		}
	}
	text := strings.Join(parts, ", ")
	if len(gaps) == 1 && v.Manner == Terse {
		return text
	}
	return v.typed(fill(v.of("{}.", "{}", "oh, {}.", "ah right, {}.", "{}, please.", "{}."), text))
}

// which tells one record from the others that fit.
func (v *Voice) which(p *goal.Pick) string {
	loose := p.Loose
	if p.ID != "" || len(p.Filters) <= len(loose.Filters) || loose.Unsaid() {
		return v.outright(p)
	}
	return v.described("the", "one", p.Filters[len(loose.Filters):], p.Of, false)
}

// Afterthought corrects or takes back what was just done.
func (v *Voice) Afterthought(r *goal.Request) string {
	v.merged = nil
	lead := v.of("actually, ", "wait, sorry, ", "hmm, on second thought, ", "oh no, my mistake. Please ", "sorry, I changed my mind, ")
	return v.typed(lead + v.action(r) + ".")
}
