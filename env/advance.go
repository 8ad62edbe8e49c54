package env

import "github.com/wildgym/wildgym/reward"

// advanceShare is how much of a task's reward its golden path can earn in advance.
// It is the most that a failure earns, so a success is always left something to pay.
const advanceShare = 0.5

// payProgress pays, or takes back, the change in an open task's path score. The
// task's ending settles the account, so the episode's total is the same without it.
func (e *Episode) payProgress(t *turn) {
	in := e.rewardInput(reward.Truncated)
	in.Changes = e.task.changes()
	earned := advanceShare * e.score(in).Path / float64(e.end-e.first)
	if earned != e.task.advanced {
		e.apply(t, entry{Advance: earned - e.task.advanced})
	}
}
