package measure

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/reader/english/words"
	"github.com/wildgym/wildgym/usersim/linecheck"
	"github.com/wildgym/wildgym/usersim/voice"
)

// Report is what `wildgym usertest` prints.
type Report struct {
	Version      int            `json:"version"`
	Model        string         `json:"model"`
	Reader       string         `json:"reader_model"`
	Dialogues    int            `json:"dialogues"`
	Voice        *VoiceReport   `json:"voice,omitempty"` // nil without a model
	Faithfulness *Faithfulness  `json:"faithfulness,omitempty"`
	Listener     ListenerReport `json:"listener"`
}

// Manner holds shares of the user's lines. It is for English only.
type Manner struct {
	Short           float64 `json:"short_rate"` // three words or fewer
	Acknowledgement float64 `json:"acknowledgement_rate"`
	Polite          float64 `json:"polite_rate"`
}

// people is what a published study found of people who played tau-bench's tasks.
var people = Manner{Short: 0.29, Acknowledgement: 0.13, Polite: 0.15}

func rateManner(turns []Turn) *Manner {
	rate := func(holds func(line string) bool) float64 {
		others := slices.DeleteFunc(slices.Clone(turns), func(t Turn) bool { return holds(t.Text) })
		return share(len(turns)-len(others), len(turns))
	}
	return &Manner{
		Short:           rate(func(line string) bool { return len(strings.Fields(line)) <= 3 }),
		Acknowledgement: rate(english.IsAcknowledgement),
		Polite:          rate(english.IsPolite),
	}
}

// VoiceReport rates the live lines. Rates are shares of Turns.
type VoiceReport struct {
	Turns        int            `json:"turns"`
	FirstTryRate float64        `json:"first_try_rate"`
	PassRate     float64        `json:"pass_rate"` // retries included
	FallbackRate float64        `json:"fallback_rate"`
	Rejections   map[string]int `json:"rejections"` // of tries, by reason

	// These compare the turns that have a scripted line. A fallback counts as unchanged.
	SameAsScript  int     `json:"same_as_script"`
	RewordedRate  float64 `json:"reworded_rate"`
	ScriptedPairs int     `json:"scripted_word_pairs"` // distinct
	LivePairs     int     `json:"live_word_pairs"`

	Manner *Manner `json:"manner,omitempty"`

	CallsPerTurn      float64 `json:"calls_per_turn"`
	PromptPerTurn     float64 `json:"prompt_tokens_per_turn"`
	CompletionPerTurn float64 `json:"completion_tokens_per_turn"`
	MedianSeconds     float64 `json:"median_seconds"`
	P95Seconds        float64 `json:"p95_seconds"`
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func rateVoice(turns []Turn) *VoiceReport {
	n := len(turns)
	r := &VoiceReport{Turns: n, Rejections: map[string]int{}}
	voices := map[event.Voice]int{}
	scriptedPairs, livePairs := map[[2]string]bool{}, map[[2]string]bool{}
	var usage llm.Usage
	var took []time.Duration
	compared, reworded := 0, 0
	for _, turn := range turns {
		voices[turn.Voice]++
		usage.Add(turn.usage)
		took = append(took, turn.took)
		for _, reason := range turn.Rejections {
			if strings.HasPrefix(reason, linecheck.Dropped) {
				reason = linecheck.Dropped + " a fact"
			} else if strings.HasPrefix(reason, voice.Changed) {
				reason = voice.Changed
			}
			r.Rejections[reason]++
		}
		if turn.Scripted == "" {
			continue
		}
		scripted, live := words.Split(turn.Scripted), words.Split(turn.Text)
		addPairs(scriptedPairs, scripted)
		addPairs(livePairs, live)
		if compared++; !slices.Equal(scripted, live) {
			reworded++
		}
	}
	r.FirstTryRate, r.FallbackRate = share(voices[event.Live], n), share(voices[event.Fallback], n)
	r.PassRate = share(voices[event.Live]+voices[event.Retried], n)
	r.SameAsScript = compared - reworded
	r.RewordedRate, r.ScriptedPairs, r.LivePairs = share(reworded, compared), len(scriptedPairs), len(livePairs)
	r.CallsPerTurn, r.PromptPerTurn, r.CompletionPerTurn = share(usage.Calls, n), share(usage.PromptTokens, n), share(usage.CompletionTokens, n)
	if slices.Sort(took); n > 0 {
		r.MedianSeconds, r.P95Seconds = took[n/2].Seconds(), took[n*95/100].Seconds()
	}
	return r
}

func addPairs(pairs map[[2]string]bool, w words.List) {
	for i := 1; i < len(w); i++ {
		pairs[[2]string{w[i-1], w[i]}] = true
	}
}

// Write prints the report for a person.
func (r *Report) Write(w io.Writer) error {
	var b strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&b, "  %-28s%s\n", label, fmt.Sprintf(format, args...))
	}
	if r.Model == "" {
		b.WriteString("No user model is set (--user-model), so there is no voice to rate.\n")
	}
	if v := r.Voice; v != nil {
		fmt.Fprintf(&b, "Voice: %s, %d turns in %d dialogues\n", r.Model, v.Turns, r.Dialogues)
		row("passed at the first try", "%.1f%%", 100*v.FirstTryRate)
		row("passed after retries", "%.1f%%", 100*v.PassRate)
		row("fell back to the script", "%.1f%%", 100*v.FallbackRate)
		row("the same as the script", "%d lines", v.SameAsScript)
		row("distinct word pairs", "%d (scripted: %d)", v.LivePairs, v.ScriptedPairs)
		if m := v.Manner; m != nil {
			const beside = "%.1f%% (people: %.0f%%)"
			row("three words or fewer", beside, 100*m.Short, 100*people.Short)
			row("a bare acknowledgement", beside, 100*m.Acknowledgement, 100*people.Acknowledgement)
			row("polite", beside, 100*m.Polite, 100*people.Polite)
		}
		row("a turn's cost", "%.2f calls, %.0f prompt and %.0f completion tokens", v.CallsPerTurn, v.PromptPerTurn, v.CompletionPerTurn)
		row("a turn's latency", "median %.2f s, 95th percentile %.2f s", v.MedianSeconds, v.P95Seconds)
		if len(v.Rejections) > 0 {
			b.WriteString("\nRejected tries\n")
		}
		for _, reason := range slices.SortedFunc(maps.Keys(v.Rejections), func(x, y string) int {
			return cmp.Or(v.Rejections[y]-v.Rejections[x], strings.Compare(x, y))
		}) {
			fmt.Fprintf(&b, "  %4d  %s\n", v.Rejections[reason], reason)
		}
	}
	if f := r.Faithfulness; f != nil {
		by := "code alone"
		if f.ReadBack {
			by = "code and read-back by " + r.Reader
		}
		fmt.Fprintf(&b, "\nLabelled lines, checked by %s\n", by)
		row("faithful lines that pass", "%d of %d", f.FaithfulPassed, f.Faithful)
		row("changed lines that pass", "%d of %d", f.ChangedPassed, f.Changed)
	}
	_, err := io.WriteString(w, b.String())
	return err
}
