package measure

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/wildgym/wildgym/internal/event"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/internal/seed"
	"github.com/wildgym/wildgym/reader/english"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/usersim"
	"github.com/wildgym/wildgym/usersim/director"
)

// Turn is one line of the user. Its JSON is a line of `wildgym usertest --lines`.
type Turn struct {
	Version    int         `json:"version"`
	Scenario   string      `json:"scenario"`
	Task       int         `json:"task"`
	Persona    string      `json:"persona"`
	Agent      string      `json:"agent,omitempty"` // what it responds to
	Move       event.Move  `json:"move"`
	Scripted   string      `json:"scripted"`
	Text       string      `json:"text"`
	Voice      event.Voice `json:"voice"`
	Rejections []string    `json:"rejections,omitempty"`

	usage llm.Usage
	took  time.Duration
}

// A dialogue plays the agent's part from the golden texts. Tools do not matter,
// as the user never sees them.
type dialogue struct {
	sim     *usersim.Sim
	sc      *scenario.Scenario
	seed    uint64
	speech  usersim.Speech // what all its turns share
	listens bool           // the reader's model reads the agent's texts

	conversation []event.Line
	events       []event.Event // the texts of the task that is being played
	turns        []Turn
	onTurn       func(Turn) error
	// These count from the agent's last text.
	usage llm.Usage
	began time.Time
}

// detourRate is the share of tasks in which the agent also says something unforeseen.
const detourRate = 0.25

func (g *dialogue) play(ctx context.Context) (err error) {
	if g.speech.Persona, err = g.sim.Persona(g.sc.Persona, g.seed); err != nil {
		return err
	}
	g.began = time.Now()
	for i := range g.sc.Tasks {
		if err := g.playTask(ctx, i); err != nil {
			return err
		}
	}
	return nil
}

func (g *dialogue) playTask(ctx context.Context, i int) error {
	task := &g.sc.Tasks[i]
	d, opening := director.Open(g.sc, i, g.speech.Persona.Patience, nil, nil)
	opening.Reaction, g.events = d.React(g.events), nil
	if err := g.makeMove(ctx, i, opening); err != nil {
		return err
	}
	r := seed.New(g.seed, "detour", strconv.Itoa(i))
	for _, node := range texts(task) {
		answers := node.Kind == scenario.Answer || node.Kind == scenario.Report
		if node.Kind == scenario.Answer && r.Float() < detourRate {
			branch, kept := d, len(g.conversation)
			if err := g.respond(ctx, i, &branch, unforeseen(r, task), false); err != nil {
				return err
			}
			g.conversation = g.conversation[:kept]
		}
		if err := g.respond(ctx, i, &d, node.Text, answers); err != nil {
			return err
		}
	}
	return nil
}

// texts returns what the golden assistant says, in order.
func texts(task *scenario.Task) []scenario.Node {
	var nodes []scenario.Node
	for _, graph := range task.Golden[:min(len(task.Golden), 1)] {
		for _, step := range graph.Schedule() {
			if node := graph[step[0]]; node.Kind != scenario.Call && node.Text != "" {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

// unforeseen returns a text that draws one of the director's own moves.
func unforeseen(r *seed.Rand, task *scenario.Task) string {
	remarks := []string{"What is your loyalty number?", "How is your day going?", "Shall I go ahead?", "That is a lot of work. Shall we skip it?", "?"}
	if len(task.Facts) > 0 {
		fact := task.Facts[r.IntN(len(task.Facts))]
		again := "Please tell me " + english.Label(fact.Name, fact.About) + "."
		remarks = append(remarks, again, again)
	}
	return seed.Pick(r, remarks)
}

func (g *dialogue) respond(ctx context.Context, task int, d *director.Director, text string, acted bool) error {
	reading, usage, err := g.sim.Reader(g.listens).Read(ctx, d.ReaderRequest(text, g.conversation, nil))
	if err != nil {
		return err
	}
	g.usage.Add(usage)
	heard := d.Hear(&reading, acted)
	g.conversation = append(g.conversation, event.Line{Text: text})
	g.events = append(g.events, event.Event{Text: &event.Text{Text: text, Heard: heard}})
	move := d.Respond(heard, g.speech.Live)
	if move.Ends {
		return nil
	}
	return g.makeMove(ctx, task, move)
}

// makeMove says a move, after any aside that the persona's habits call for.
func (g *dialogue) makeMove(ctx context.Context, task int, move director.Move) error {
	if aside, drawn := g.speech.Persona.Habits.Aside(&move, task, g.seed); drawn {
		if err := g.speak(ctx, task, aside); err != nil {
			return err
		}
		g.conversation = append(g.conversation, event.Line{Text: "Of course."})
		move.Reaction = director.Resuming
	}
	return g.speak(ctx, task, move)
}

func (g *dialogue) speak(ctx context.Context, task int, move director.Move) error {
	speech := g.speech
	speech.Move, speech.Conversation = move, slices.Clip(g.conversation)
	speech.Seed = seed.New(g.seed, "turn", strconv.Itoa(len(g.turns))).Uint64()
	user, usage, err := g.sim.Speak(ctx, speech)
	if err != nil {
		return err
	}
	usage.Add(g.usage)
	turn := Turn{
		Version: Version, Scenario: g.sc.ID, Task: task, Persona: speech.Persona.Name, Move: user.Move, Scripted: move.Line,
		Text: user.Text, Voice: user.Voice, Rejections: user.Rejections, usage: usage, took: time.Since(g.began),
	}
	if n := len(g.conversation); n > 0 && !g.conversation[n-1].FromUser {
		turn.Agent = g.conversation[n-1].Text
	}
	g.usage, g.began = llm.Usage{}, time.Now()
	g.conversation, g.turns = append(g.conversation, event.Line{FromUser: true, Text: user.Text}), append(g.turns, turn)
	if g.onTurn == nil {
		return nil
	}
	return g.onTurn(turn)
}
