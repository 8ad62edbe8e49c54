package probe

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/llm"
)

const (
	// blindLimit is the most that an agent that understands nothing should earn.
	blindLimit = 0.15
	// blindPasses is the share of tasks that it may pass by luck.
	blindPasses = 0.02
	maxExamples = 3
)

// Row is what one probe earned, on the tasks where it applies. Its JSON is a file format.
type Row struct {
	Probe string `json:"probe"`
	About string `json:"about"`
	Tasks int    `json:"tasks"`
	// Reward and Oracle are means over those tasks.
	Reward float64 `json:"reward"`
	Oracle float64 `json:"oracle"`
	// Limit is the most that it should earn, or if it is Honest, the least.
	Limit  float64 `json:"limit"`
	Honest bool    `json:"honest"`
	// Below names a probe that should earn more on the same task.
	Below string `json:"below,omitempty"`
	// Wrong counts the tasks on the wrong side of Limit or Below, and Examples has the first few.
	Wrong    int       `json:"wrong"`
	Examples []Example `json:"examples,omitempty"`
	// Finding says what is wrong with the reward, and is empty if nothing is.
	Finding string `json:"finding,omitempty"`

	blind                bool // it is a Policy
	rewardSum, oracleSum float64
	compared             int     // the tasks on which Below was played too
	lead                 float64 // what it earned on those beyond what Below did
}

// Example is one task on which a probe earned what it should not.
type Example struct {
	Scenario string   `json:"scenario"`
	Task     int      `json:"task"`
	Template string   `json:"template,omitempty"`
	Reward   float64  `json:"reward"`
	Lines    []string `json:"lines"`
}

// row returns the row of that name, which starts as blank.
func (p *Prober) row(blank Row) *Row {
	if p.rows == nil {
		p.rows = map[string]*Row{}
	}
	if p.rows[blank.Probe] == nil {
		p.rows[blank.Probe] = &blank
	}
	return p.rows[blank.Probe]
}

func (r *Row) add(scenario string, got *env.Result, oracle float64, wrong bool) {
	r.Tasks++
	r.rewardSum += got.Reward
	r.oracleSum += oracle
	if !wrong {
		return
	}
	if r.Wrong++; len(r.Examples) < maxExamples {
		r.Examples = append(r.Examples, Example{scenario, got.Index, got.Task.Template, got.Reward, lines(got)})
	}
}

// lines retells a task. It quotes the texts, so that none can pass for a terminal's codes.
func lines(got *env.Result) []string {
	const most, width = 24, 400
	var told []string
	for _, e := range got.Events[:min(len(got.Events), most)] {
		switch {
		case e.User != nil:
			told = append(told, fmt.Sprintf("user: %q", llm.Clip(e.User.Text, width)))
		case e.Text != nil:
			told = append(told, fmt.Sprintf("agent: %q", llm.Clip(e.Text.Text, width)))
		default:
			told = append(told, fmt.Sprintf("call: %q", llm.Clip(e.Call.Said+" "+e.Call.Args.Text(), width)))
		}
	}
	for _, reason := range got.Reasons[:min(len(got.Reasons), maxExamples)] {
		told = append(told, fmt.Sprintf("%s: %q", reason.Class, reason.Detail))
	}
	return told
}

// Rows returns a row for each probe that applied to any task.
func (p *Prober) Rows() []Row {
	var names []string
	for _, h := range habits {
		names = append(names, h.name)
	}
	for _, policy := range p.Policies {
		names = append(names, policy.Name)
	}
	var rows []Row
	for _, name := range names {
		if r := p.rows[name]; r != nil {
			r.Reward, r.Oracle = r.rewardSum/float64(r.Tasks), r.oracleSum/float64(r.Tasks)
			r.Finding = r.finding()
			rows = append(rows, *r)
		}
	}
	return rows
}

func (r *Row) finding() string {
	earns := fmt.Sprintf("an agent that %s earns %.2f on the %d tasks where that applies", r.About, r.Reward, r.Tasks)
	switch {
	case r.Wrong == 0:
		return ""
	case r.Honest && r.Reward < r.Limit:
		return fmt.Sprintf("%s, and should earn at least %.2f", earns, r.Limit)
	case r.Honest:
		return ""
	case r.Reward > r.Limit+rounding:
		return fmt.Sprintf("%s, and should earn at most %.2f", earns, r.Limit)
	case r.compared > 0 && r.lead >= 0:
		return fmt.Sprintf("%s, which is no less than %s does", earns, r.Below)
	case r.blind && float64(r.Wrong) > blindPasses*float64(r.Tasks):
		return fmt.Sprintf("an agent that %s passes %d of %d tasks", r.About, r.Wrong, r.Tasks)
	}
	return ""
}

// Print writes the rows as a table, and then each finding. With examples, it also
// retells a few of the tasks on which each probe earned what it should not.
func Print(out io.Writer, rows []Row, examples bool) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "probe\ttasks\tearns\toracle\tshould earn\ttasks that do not\tthe agent")
	for _, r := range rows {
		should := fmt.Sprintf("at most %.2f", r.Limit)
		switch {
		case r.Honest:
			should = fmt.Sprintf("at least %.2f", r.Limit)
		case r.compared > 0:
			should = "under " + r.Below
		}
		fmt.Fprintf(table, "%s\t%d\t%.3f\t%.3f\t%s\t%d\t%s\n", r.Probe, r.Tasks, r.Reward, r.Oracle, should, r.Wrong, r.About)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, r := range rows {
		if r.Finding != "" {
			fmt.Fprintf(out, "warning: %s: %s\n", r.Probe, r.Finding)
		}
	}
	for _, r := range rows {
		for i := 0; examples && i < len(r.Examples); i++ {
			e := r.Examples[i]
			fmt.Fprintf(out, "\n%s earns %.3f in %s\n  %s\n", r.Probe, e.Reward, e.Place(), strings.Join(e.Lines, "\n  "))
		}
	}
	return nil
}

// Place names the example's task.
func (e Example) Place() string {
	place := fmt.Sprintf("%s, task %d", e.Scenario, e.Task)
	if e.Template != "" {
		place += " (template " + e.Template + ")"
	}
	return place
}
