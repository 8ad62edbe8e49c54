package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/clients/tools/report"
	"github.com/wildgym/wildgym/clients/tools/stats"
)

// choosing holds the keys of a plan that only choose the episodes, of which just
// those on both sides are compared, or that the lines' settings speak for.
var choosing = []string{
	"episodes", "group", "seed", "noise", "noise_mix", "scenarios", "in_turn", "paired", "starts", "user_model", "judge_model", "reader_model",
}

// shapesVoice reports whether a setting only shapes the user's wording.
func shapesVoice(name string) bool {
	return slices.Contains([]string{"user", "voice_seed", "on_reject", "read_back"}, name) || strings.HasPrefix(name, "user-")
}

// differences names the settings that differ between two runs. Noise and seed are
// left to the pairs of episodes, since a run may hold levels that found no partner.
func differences(a, b *report.Run) (names []string) {
	for _, name := range report.SettingNames {
		if !slices.Equal(a.Settings[name], b.Settings[name]) {
			names = append(names, name)
		}
	}
	listed := a.Plan["starts"] != nil || b.Plan["starts"] != nil // then a plan does not hold the settings
	for _, key := range slices.Concat(slices.Collect(maps.Keys(a.Plan)), slices.Collect(maps.Keys(b.Plan))) {
		// The lines' settings have their defaults filled in, and so have spoken for these.
		settled := slices.Contains(report.SettingNames, key)
		unknown := listed && (a.Plan[key] == nil || b.Plan[key] == nil || key == "scenario_content")
		if !settled && !unknown && string(a.Plan[key]) != string(b.Plan[key]) {
			names = append(names, report.Printable(key))
		}
	}
	scripted := isScripted(a) || isScripted(b)
	return slices.DeleteFunc(names, func(name string) bool {
		return slices.Contains(choosing, name) || scripted && slices.Contains(liveOnly, name)
	})
}

// liveOnly holds the settings that mean nothing to a scripted user.
var liveOnly = []string{"read_back", "on_reject"}

func isScripted(r *report.Run) bool { return slices.Equal(r.Settings["user"], []string{"scripted"}) }

// findDifferences fills in what differs between the sides, and how much of their text does.
func (p *Pair) findDifferences(a *report.Run, repeats []*report.Run) {
	names := []string{}
	for _, b := range repeats {
		names = append(names, differences(a, b)...)
	}
	var lines, sameLines, sameEpisodes int
	for _, m := range p.Matches {
		if m.A.Noise != m.B.Noise {
			names = append(names, "noise")
		}
		if m.A.Seed != m.B.Seed {
			names = append(names, "seed")
		}
		if m.A.Conversation == m.B.Conversation {
			sameEpisodes++
		}
		for _, line := range m.B.UserLines {
			lines++
			if slices.Contains(m.A.UserLines, line) {
				sameLines++
			}
		}
	}
	slices.Sort(names)
	p.Differences = slices.Compact(names)
	p.Confounds = slices.DeleteFunc(slices.Clone(p.Differences), shapesVoice)
	p.SameLineRate, p.SameEpisodeRate = stats.Ratio(sameLines, lines), float64(sameEpisodes)/float64(len(p.Matches))
}

// differenceNotes warns of sides that differ in too much, or in too little, to learn from.
func (p *Pair) differenceNotes() (notes []string) {
	voices := len(p.Differences) > len(p.Confounds)
	switch {
	case len(p.Differences) == 0:
		notes = append(notes, "No setting differs between the sides, so any difference is the policy's or the user's own sampling.")
	case voices && len(p.Confounds) > 0:
		notes = append(notes, "More than the user's voice differs between the sides: "+strings.Join(p.Confounds, ", ")+".")
	case len(p.Confounds) > 1:
		notes = append(notes, "Several settings differ between the sides, so a difference cannot be put down to one of them.")
	}
	if voices && p.SameLineRate != nil && *p.SameLineRate > 0.5 {
		notes = append(notes, fmt.Sprintf("The sides hardly differ: %.0f%% of the user's lines in B are word for word those in A, which hides what the voice changes.", 100**p.SameLineRate))
	} else if p.SameEpisodeRate > 0.5 {
		notes = append(notes, fmt.Sprintf("The sides hardly differ: %.0f%% of the paired episodes have the same tools and messages.", 100*p.SameEpisodeRate))
	}
	return notes
}

// name is a side's policy and user, and its value of each other setting that differs.
func (p *Pair) name(side Side) string {
	name := side.Settings.Get("policy") + ", " + side.Settings.Get("user") + " user"
	for _, setting := range p.Differences {
		if setting != "policy" && setting != "user" && slices.Contains(report.SettingNames, setting) {
			name += ", " + strings.ReplaceAll(setting, "_", " ") + " " + cmp.Or(side.Settings.Get(setting), "off")
		}
	}
	return name
}
