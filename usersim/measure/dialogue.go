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
	sim          *usersim.Sim
	sc           *scenario.Scenario
	seed         uint64
	live         bool
	persona      *usersim.Persona
	conversation []event.Line
	turns        []Turn
	onTurn       func(Turn) error
}

// asideRate is the share of tasks in which the agent also says something unforeseen.
const asideRate = 0.25

func (g *dialogue) play(ctx context.Context) (err error) {
	if g.persona, err = g.sim.Persona(g.sc.Persona, g.seed); err != nil {
		return err
	}
	for i := range g.sc.Tasks {
		if err := g.playTask(ctx, i); err != nil {
			return err
		}
	}
	return nil
}

func (g *dialogue) playTask(ctx context.Context, i int) error {
	task := &g.sc.Tasks[i]
	d, opening := usersim.Open(g.sc, i, g.persona.Patience, nil, nil)
	if err := g.speak(ctx, i, "", opening); err != nil {
		return err
	}
	for _, node := range texts(task) {
		if r := seed.New(g.seed, "aside", strconv.Itoa(i)); node.Kind == scenario.Answer && r.Float() < asideRate {
			branch, kept := d, len(g.conversation)
			if err := g.respond(ctx, i, &branch, aside(r, task)); err != nil {
				return err
			}
			g.conversation = g.conversation[:kept]
		}
		if err := g.respond(ctx, i, &d, node.Text); err != nil {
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

// aside draws one of the director's own moves.
func aside(r *seed.Rand, task *scenario.Task) string {
	asides := []string{"What is your loyalty number?", "Shall I go ahead?", "That is a lot of work. Shall we skip it?", "?"}
	if len(task.Facts) > 0 {
		fact := task.Facts[r.IntN(len(task.Facts))]
		again := "Please tell me " + english.Label(fact.Name, fact.About) + "."
		asides = append(asides, again, again)
	}
	return seed.Pick(r, asides)
}

func (g *dialogue) respond(ctx context.Context, task int, d *usersim.Director, text string) error {
	g.conversation = append(g.conversation, event.Line{Text: text})
	heard, _, err := g.sim.Listen(ctx, d, text, false, false)
	if err != nil {
		return err
	}
	if move := d.Respond(heard, text, g.live); !move.Ends {
		return g.speak(ctx, task, text, move)
	}
	return nil
}

func (g *dialogue) speak(ctx context.Context, task int, agent string, move usersim.Move) error {
	began := time.Now()
	user, usage, err := g.sim.Speak(ctx, usersim.Speech{
		Move: move, Persona: g.persona, Conversation: slices.Clip(g.conversation), Live: g.live,
		Seed: seed.New(g.seed, "turn", strconv.Itoa(len(g.turns))).Uint64(),
	})
	if err != nil {
		return err
	}
	turn := Turn{
		Version: Version, Scenario: g.sc.ID, Task: task, Persona: g.persona.Name, Agent: agent, Move: user.Move, Scripted: move.Line,
		Text: user.Text, Voice: user.Voice, Rejections: user.Rejections, usage: usage, took: time.Since(began),
	}
	g.conversation, g.turns = append(g.conversation, event.Line{FromUser: true, Text: user.Text}), append(g.turns, turn)
	if g.onTurn == nil {
		return nil
	}
	return g.onTurn(turn)
}
