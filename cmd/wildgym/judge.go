package main

import (
	"fmt"
	"io"

	"github.com/wildgym/wildgym/env"
)

// warnOfIdleJudge tells a user who has set a judge that it will change no reward.
func warnOfIdleJudge(out io.Writer, engine *env.Engine) {
	if engine.Judge != nil && !engine.Catalog.HasRubrics() {
		fmt.Fprintln(out, "warning: a judge is set, but no task here has a rubric, so it will not be called; a pack adds one with t.judge")
	}
}
