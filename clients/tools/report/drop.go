package report

import (
	"maps"
	"slices"

	"github.com/wildgym/wildgym/clients/tools/stats"
)

// Drop is what one level of noise costs, on the starts that were also played clean.
type Drop struct {
	Noise     string `json:"noise"`
	Dialogues int    `json:"dialogues"`
	Tasks     int    `json:"tasks"`
	// Measures has the keys of DropMeasures.
	Measures map[string]Loss `json:"measures"`
}

// Loss is one measure on the same tasks, clean and under noise.
type Loss struct {
	Clean    float64         `json:"clean"`
	Noisy    float64         `json:"noisy"`
	Drop     float64         `json:"drop"`     // clean less noisy
	Interval *stats.Interval `json:"interval"` // nil for one dialogue
}

// DropMeasures are RoTBench's three stages, and then the task as a whole.
var DropMeasures = []string{"tool_selection", "parameter_identification", "content_filling", "task_accuracy", "task_reward"}

// levelTally accumulates a Drop.
type levelTally struct {
	tasks    int
	measures map[string]*stats.Paired
}

// measureDrops pairs each noisy episode with the clean one that differs in nothing
// else. It also counts the noisy episodes that have no such partner.
func measureDrops(r *Run) (drops []Drop, unpaired int) {
	clean := map[uint64]*Episode{}
	for _, e := range r.Episodes {
		if e.Noise == "clean" {
			clean[e.butForNoise] = e
		}
	}
	levels := map[string]*levelTally{}
	for dialogue, session := range r.Sessions() {
		for _, e := range session {
			partner := clean[e.butForNoise]
			switch {
			case e.Noise == "clean":
			case partner == nil || len(partner.Tasks) != len(e.Tasks):
				unpaired++
			default:
				if levels[e.Noise] == nil {
					levels[e.Noise] = &levelTally{measures: map[string]*stats.Paired{}}
				}
				levels[e.Noise].add(dialogue, e, partner)
			}
		}
	}
	drops = []Drop{}
	for _, level := range slices.SortedFunc(maps.Keys(levels), inOrder) {
		drop := Drop{Noise: level, Tasks: levels[level].tasks, Measures: map[string]Loss{}}
		for key, paired := range levels[level].measures {
			d := paired.Difference()
			drop.Dialogues = d.Dialogues
			drop.Measures[key] = Loss{Clean: d.B, Noisy: d.A, Drop: d.Difference, Interval: d.Interval}
		}
		drops = append(drops, drop)
	}
	return drops, unpaired
}

func (t *levelTally) add(dialogue int, noisy, clean *Episode) {
	t.tasks += len(noisy.Tasks)
	for _, key := range DropMeasures {
		if t.measures[key] == nil {
			t.measures[key] = &stats.Paired{}
		}
		measure := Measures[measureIndex(key)]
		for i := range noisy.Tasks {
			a, ofA := measure.Task(&noisy.Tasks[i])
			b, ofB := measure.Task(&clean.Tasks[i])
			t.measures[key].Add(dialogue, a, ofA, b, ofB)
		}
	}
}
