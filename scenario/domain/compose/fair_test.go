package compose_test

import (
	"testing"

	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/scenario"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/compose"
)

const inn = `
version: 1
domain: inn
entities:
  room:
    count: 3
    fields: {rate: {type: money, min: 40, max: 90}}
  stay:
    count: 6
    fields: {room: {ref: room}, nights: {min: 2, max: 9}, price: {type: money, from: $nights * $room.rate}}
tools:
  rooms: {search: room}
  stays: {search: stay}
  reprice: {update: room, params: [rate]}
  extend: {update: stay, params: [nights]}
`

// A stay's price would depend on which of the two writes came first.
func TestNoLineChangesARecordAndOneThatItsFormulaReads(t *testing.T) {
	g, both := compose.New("inn", testkit.Must(domain.Parse("inn.yaml", inn))), 0
	for n := range uint64(150) {
		sc := generate(t, g, scenario.Options{Seed: n, Difficulty: 5, Tasks: 1})
		changed := map[string]bool{}
		for _, goal := range sc.Tasks[0].Goals {
			changed[goal.Table], changed[goal.ID] = true, true
		}
		if !changed["inn.room"] || !changed["inn.stay"] {
			continue
		}
		both++
		for _, goal := range sc.Tasks[0].Goals {
			room := sc.State.Value().Get("inn.stay").Get(goal.ID).Get("room")
			if !room.IsZero() && changed[room.Text()] {
				t.Errorf("seed %d: %s", n, sc.Tasks[0].Line)
			}
		}
	}
	if both == 0 {
		t.Error("no line changes both a room and a stay")
	}
}

const chatRooms = `
version: 1
domain: chat
tools:
  room_of:
    lookup: chat room
    params: {user_id: {pattern: U####, kind: user}}
    returns: {room_id: {pattern: R####, kind: room}}
  activity:
    lookup: activity
    params: {room_id: {pattern: R####, kind: room}, user_id: {pattern: U####, kind: user}}
    returns: {posts: {min: 5, max: 90}}
`

// In "the activity in the room of user U1234", anyone would take that user to be meant twice.
func TestNoValueIsLeftOutThatItsLineGivesToAnotherLookUp(t *testing.T) {
	g, asked := compose.New("chat", testkit.Must(domain.Parse("chat.yaml", chatRooms))), 0
	for n := range uint64(300) {
		task := generate(t, g, scenario.Options{Seed: n, Tasks: 1, TypeMix: map[string]float64{"clarify": 1}}).Tasks[0]
		if task.Type != scenario.Clarify {
			continue
		}
		asked++
		users := map[string]bool{}
		for _, node := range task.Golden[0] {
			if node.Kind == scenario.Call {
				users[node.Args.Get("user_id").Text()] = true
			}
		}
		if len(users) > 1 && nests(task) {
			t.Errorf("seed %d: %s", n, task.Line)
		}
	}
	if asked == 0 {
		t.Error("no task needs a question")
	}
}

// nests reports whether one look-up waits for another, and the user is asked for a user's id.
func nests(task scenario.Task) bool {
	waits, asksUser := false, false
	for _, node := range task.Golden[0] {
		for _, id := range node.After {
			waits = waits || node.Tool == "activity" && task.Golden[0][task.Golden[0].Index(id)].Tool == "room_of"
		}
	}
	for _, fact := range task.Facts {
		asksUser = asksUser || fact.Mode == scenario.Withheld && fact.Name == "user_id"
	}
	return waits && asksUser
}
