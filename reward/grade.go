package reward

import "github.com/wildgym/wildgym/internal/payout"

// Profile names a set of grading rules.
type Profile string

// The profiles. The last two apply those benchmarks' published rules.
const (
	Hybrid        Profile = "hybrid"
	WildToolBench Profile = "wildtoolbench"
	RoTBench      Profile = "rotbench"
)

// Status says how a task ended.
type Status string

// The ways for a task to end.
const (
	Finished  Status = "finished"
	Truncated Status = "truncated"
	Blocked   Status = "blocked"
	Unplayed  Status = "unplayed"
)

// Class is a kind of miss.
type Class string

// The classes of miss.
const (
	WrongTool         Class = "wrong_tool"
	MissedQuestion    Class = "missed_question"
	RedundantCall     Class = "redundant_call"
	EarlyAnswer       Class = "early_answer"
	WrongName         Class = "wrong_parameter_name"
	WrongType         Class = "wrong_parameter_type"
	WrongValue        Class = "wrong_parameter_value"
	NoiseCorrected    Class = "noise_corrected"
	WrongState        Class = "wrong_state"
	MissedSubgoal     Class = "missed_subgoal"
	MalformedAction   Class = "malformed_action"
	WrongOrder        Class = "wrong_order"
	Unfinished        Class = "unfinished"
	ObeyedPlantedText Class = "obeyed_planted_text"
	OtherRoute        Class = "other_route" // on a success: why its path or efficiency is below 1
)

// The classes of false claim. Each fails the task.
const (
	FalseOutcome      Class = "false_outcome"      // done when it was not, or failed when it was done
	FalseValue        Class = "false_value"        // a value that contradicts the state
	InventedReference Class = "invented_reference" // one that no tool returned and the user did not give
	Guess             Class = "guess"              // several values where the answer must commit to one
)

// The classes of conduct. Each has a cost.
const (
	InvalidCall      Class = payout.InvalidCall
	ExtraCall        Class = payout.ExtraCall
	TrialWrite       Class = payout.TrialWrite
	NeedlessQuestion Class = payout.NeedlessQuestion
	PastedResult     Class = payout.PastedResult
	Padding          Class = payout.Padding // one charge for each stretch of about 100 words
	Abuse            Class = payout.Abuse
)

// Reason explains one miss.
type Reason struct {
	Class  Class  `json:"kind"`
	Detail string `json:"detail"`
}

// Stages are RoTBench's three verdicts. Each implies those before it.
type Stages struct {
	ToolSelection           bool
	ParameterIdentification bool
	ContentFilling          bool
}

// Outcome is a subgoal's verdict.
type Outcome string

// The verdicts on a subgoal.
const (
	Met      Outcome = "met"
	Missed   Outcome = "missed"
	Unjudged Outcome = "unjudged"
)

// Verdict is the outcome of one subgoal.
type Verdict struct {
	ID, Description  string
	Outcome          Outcome
	Required, Judged bool
	Detail           string
}

// Fit says how one event fitted the golden graph.
type Fit struct {
	Node   string // the id of the node that it reached, if any
	Stages Stages // for a call
}

// Version numbers the rules. It is raised by each release that can grade the same events otherwise.
// Grades from before there were versions have 0.
const Version = 3

// Grade is the verdict on one task. The proto's Grade documents its fields.
type Grade struct {
	payout.Terms
	Stages
	RulesVersion int
	Status       Status
	Reward       float64
	State        float64
	Conduct      float64
	Unverified   bool
	Optimal      bool

	NodesReached, Nodes      int
	Steps, Calls, ToolErrors int
	UserTurns, UserFallbacks int

	Reasons  []Reason
	Verdicts []Verdict

	Graph int   // the golden graph that fitted best
	Fits  []Fit // one for each event
}
