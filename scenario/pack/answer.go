package pack

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wildgym/wildgym/reader/english/mention"
	"github.com/wildgym/wildgym/scenario"
)

// checkAnswer adds the subgoals on the answer. It leaves out any rival that a
// good answer might repeat: one that the golden answer has, or that came up before.
func (d *draft) checkAnswer() error {
	if d.declines {
		d.require(scenario.Subgoal{ID: "declines", Description: "says that it cannot be done", Declines: true})
	}
	if len(d.states) == 0 {
		return nil
	}
	answer, asked := mention.Read(d.answerText), d.line
	for _, f := range d.task.Facts {
		if f.Mode != scenario.Stated {
			asked = append(asked, mention.Read(f.Value)...)
		}
	}
	onlyAnswer := len(d.task.Goals) == 0
	echo, rivals := onlyAnswer, d.rivals
	for _, spellings := range d.states {
		if !slices.ContainsFunc(spellings, answer.States) {
			return fmt.Errorf("its answer %q does not state %q", d.answerText, spellings)
		}
		if echo = echo && slices.ContainsFunc(spellings, asked.States); onlyAnswer {
			rivals = append(rivals, d.decoys(spellings[0])...)
		}
	}
	if echo {
		return dropped("an answer that only repeats the user would pass")
	}
	statement := &scenario.Statement{Values: d.states}
	if slices.ContainsFunc(d.pairs, func(p scenario.Pair) bool { return p.Subject != d.pairs[0].Subject }) {
		statement.Pairs = d.pairs
	}
	for _, rival := range rivals {
		tokens := mention.Read(rival)
		if answer.Find(tokens) < 0 && asked.Find(tokens) < 0 && !slices.Contains(statement.Rivals, rival) && !d.g.cameUp(rival) {
			statement.Rivals = append(statement.Rivals, rival)
		}
	}
	d.require(scenario.Subgoal{ID: "answer", Description: "gives the right answer", States: statement})
	return nil
}

// cameUp reports whether an earlier task's request or answer had a value.
func (g *generator) cameUp(value string) bool {
	return slices.ContainsFunc(g.past, func(d *draft) bool {
		return d.has(value) || slices.ContainsFunc(d.states, func(spellings []string) bool { return slices.Contains(spellings, value) })
	})
}

// inSight reports whether the policy or a foreseen result might hold a value. It errs towards yes.
func (d *draft) inSight(value string) bool {
	holds := func(n scenario.Node) bool { return strings.Contains(n.Result.Str(), value) }
	returned := func(d *draft) bool {
		return slices.ContainsFunc(d.golden.nodes, holds) || slices.ContainsFunc(d.detour.nodes, holds)
	}
	return strings.Contains(d.g.policy, value) || returned(d) || slices.ContainsFunc(d.g.past, returned)
}

// decoys returns near misses of a value. No good answer has cause to say one, but
// an answer that counts through every number, date or time does. Dates and times
// get them only in chat, where no tool can have brought up others.
func (d *draft) decoys(value string) []string {
	if f, err := strconv.ParseFloat(value, 64); err == nil {
		return d.nearNumbers(f)
	}
	var near []string
	if day, err := time.Parse(time.DateOnly, value); err == nil {
		near = []string{day.AddDate(0, 0, 3).Format(time.DateOnly)} // working it out may name the days before
	}
	if clock, err := time.Parse("15:04", value); err == nil {
		const gap = 150 * time.Minute // no whole number of hours, which a time zone could explain
		near = []string{clock.Add(-gap).Format("15:04"), clock.Add(gap).Format("15:04")}
	}
	if d.typ != scenario.Chat {
		return nil
	}
	return slices.DeleteFunc(near, d.inSight)
}

// nearNumbers steps the last digit each way, past what rounding could give ("just under $200").
func (d *draft) nearNumbers(f float64) []string {
	const small = 60 // an answer may have counts, days and minutes in passing
	_, fraction, _ := strings.Cut(strconv.FormatFloat(f, 'f', -1, 64), ".")
	if fraction == "" && math.Abs(f) <= small || len(fraction) > 2 || !(math.Abs(f) < 1e12) {
		return nil
	}
	scale, gap := math.Pow10(len(fraction)), int64(1)
	if len(fraction) == 2 {
		gap = 2 // a cent either way may be another rounding
	}
	var near []string
	for _, step := range [...]int64{-gap, gap} {
		for i := range int64(10) {
			n := int64(math.Round(f*scale)) + (i+1)*step
			if text := strconv.FormatFloat(float64(n)/scale, 'f', -1, 64); n%5 != 0 && !d.inSight(text) {
				near = append(near, text)
				break
			}
		}
	}
	return near
}
