package env

import "github.com/wildgym/wildgym/reward"

// A protocol is the mechanics that come with a reward profile. The benchmarks
// publish rules for how a dialogue goes, as well as for how it is graded.
type protocol struct {
	// followsGolden ends a task at its first step off the golden path. Nobody
	// listens to a text: it counts as whichever one the golden graph has ready.
	followsGolden bool
	// goldenHistory makes golden history the default.
	goldenHistory bool
	// oneStep ends the episode at the agent's first step.
	oneStep bool
	// noiseHitsGolden makes noise rename the golden tools and parameters, besides those it draws.
	noiseHitsGolden bool
	// keepsOrder lists tools and parameters as published, even under noise.
	keepsOrder bool
	// emptyArguments reads "" as {}, which some servers send for a tool with no parameters.
	emptyArguments bool
	// faults allows transient faults and the dials on results, which need a retry to be free.
	faults bool
	// judged has the judge grade rubrics.
	judged bool
}

func protocolOf(profile reward.Profile) protocol {
	switch profile {
	case reward.WildToolBench:
		return protocol{followsGolden: true, goldenHistory: true, keepsOrder: true}
	case reward.RoTBench:
		return protocol{oneStep: true, noiseHitsGolden: true, keepsOrder: true}
	}
	return protocol{emptyArguments: true, faults: true, judged: true}
}

// oneStep reports whether the current task ends at the agent's first step.
func (e *Episode) oneStep() bool { return e.protocol.oneStep || e.currentTask().OneStep }

// listens reports whether the user reads the agent's text in the current task.
func (e *Episode) listens() bool { return !e.protocol.followsGolden && !e.oneStep() }
