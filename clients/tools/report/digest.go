package report

import (
	"fmt"
	"hash/maphash"
	"strings"
	"unicode"

	"google.golang.org/protobuf/proto"

	"github.com/wildgym/wildgym/clients/tools/run"
)

// Digests stand in for an episode's text, which a Run does not keep. They can be
// compared only within one process.
type Digests struct {
	// Shape covers the settings under which one id is another dialogue.
	Shape uint64
	// Conversation covers the tools and every message.
	Conversation uint64
	// UserLines has one for each of the user's lines, blind to case and punctuation.
	UserLines []uint64

	butForNoise uint64 // covers who played and every setting, but the level of noise
}

var digestSeed = maphash.MakeSeed()

func digest(parts ...any) uint64 {
	return maphash.Bytes(digestSeed, fmt.Appendf(nil, "%#v", parts))
}

func digestsOf(e *run.Episode) Digests {
	settings := proto.CloneOf(e.Settings)
	settings.Noise, settings.NoiseMix, settings.NoiseTarget = "", nil, ""
	wire, _ := proto.MarshalOptions{Deterministic: true}.Marshal(settings) // it was read as valid UTF-8
	d := Digests{
		Shape:       digest(settings.Tasks, settings.Difficulty, fmt.Sprint(settings.TypeMix, settings.IntentMix)),
		butForNoise: digest(string(wire), e.ScenarioID, e.Member, e.Policy, e.Models, e.RulesVersion),
	}
	var conversation maphash.Hash
	conversation.SetSeed(digestSeed)
	conversation.WriteString(e.Tools)
	for _, m := range e.Messages {
		conversation.WriteString(m.Content)
		for _, call := range m.ToolCalls {
			conversation.WriteString(call.Function.Name + call.Function.Arguments)
		}
	}
	d.Conversation = conversation.Sum64()
	for _, turn := range e.UserTurns {
		d.UserLines = append(d.UserLines, maphash.String(digestSeed, strings.Map(letterOrDigit, e.Messages[turn.Message].Content)))
	}
	return d
}

func letterOrDigit(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return unicode.ToLower(r)
	}
	return -1
}
