package backend_test

import (
	"strings"
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
)

const inn = `
version: 1
domain: inn
clock: 2026-03-12 09:30:00
style: {errors: code}
entities:
  room:
    id: {type: integer}
    name: name
    records:
      - {id: 1, name: Attic, rate: 80, free: 1, city: Oslo}
      - {id: 2, name: Garden, rate: 120.5, free: 0, city: Oslo}
      - {id: 3, name: Tower, rate: 200, free: 2, city: Rome}
    fields: {name: text, rate: money, free: integer, city: {draw: city, path: address.city}}
  stay:
    records: [{id: S1, room: 1, nights: 2, from: 2026-04-01, status: booked, note: null}]
    fields:
      room: {ref: room}
      nights: {min: 1, max: 5}
      from: date
      total: {type: money, from: $nights * $room.rate}
      status: [booked, cancelled]
      note: prose
tools:
  rooms:
    search: room
    params: {q: name, most: {field: rate, match: max}, cities: {field: city, list: true}, sort: {role: sort}, dir: {role: direction}}
    show: name
  paged: {search: room, show: name, style: {paging: cursor, page_size: 2, list: data.rows, total: n}}
  room: {get: room, params: {title: {field: name, role: key}}, style: {record: room}}
  book:
    create: stay
    params: {room: {by_name: true}, when.from: , nights: {default: 1}, note: {required: false}}
    needs: {room.free: {min: 1}}
    set: {status: booked}
    add: {room.free: -1}
    show: [total, status]
  edit: {update: stay, params: {room: {role: scope}, nights: }, show: total}
  postpone: {action: stay, params: {days: integer}, add: {from: $days}, needs: {status: booked}, show: [from, room], expand: room}
  drop: {delete: stay, params: {ids: {field: id, list: true}}}
  weather:
    lookup: forecast
    params: {city: {draw: city}, detail: {type: boolean, required: false}}
    returns: {high: {min: 1, max: 9000}}
`

type session struct {
	*backend.Runner
	*world.State
	*world.Toolset
}

func open(t *testing.T) session {
	t.Helper()
	d, err := domain.Parse("inn.yaml", inn)
	if err != nil {
		t.Fatal(err)
	}
	base, _ := world.NewBase(backend.Tables(d, 1))
	var tools []world.Tool
	for _, tool := range d.Tools {
		tools = append(tools, backend.Declare(tool))
	}
	return session{&backend.Runner{Tools: d.Tools, World: 1}, world.NewState(base), world.NewToolset(tools)}
}

func (s session) call(line string) string {
	name, text, _ := strings.Cut(line, " ")
	args, _ := jsonv.Parse(text)
	if violation := s.Check(name, args); violation != nil {
		return violation.String()
	}
	result, err := s.Run(name, args, s.State, "2026-03-12 09:30:00 Thursday")
	if err != nil {
		return err.Error()
	}
	return result
}

func TestTools(t *testing.T) {
	s := open(t)
	for _, step := range [][2]string{
		{`rooms {"q":"TOW"}`, `[{"id":3,"name":"Tower"}]`},
		{`rooms {"most":120.5,"cities":["oslo","Bern"],"sort":"rate","dir":"desc"}`, `[{"id":2,"name":"Garden"},{"id":1,"name":"Attic"}]`},
		{`paged {}`, `{"data":{"rows":[{"id":1,"name":"Attic"},{"id":2,"name":"Garden"}]},"n":3,"next_cursor":"cur_16v7q"}`},
		{`paged {"cursor":"cur_16v7q"}`, `{"data":{"rows":[{"id":3,"name":"Tower"}]},"n":3,"next_cursor":null}`},
		{`paged {"cursor":"2"}`, "INVALID_ARGUMENT: `cursor` is not a cursor"},
		{`room {"title":"attic"}`, `{"room":{"id":1,"name":"Attic","rate":80,"free":1,"address":{"city":"Oslo"}}}`},
		{`book {"room":"Garden","when":{"from":"2026-05-01"}}`, `FAILED_PRECONDITION: Not possible while room free is 0.`},
		{`book {"room":"Attic","when":{"from":"May 1"}}`, "`when.from` must be a date"},
		{`book {"room":"Attic","when":{"from":"2026-05-01"},"nights":-3}`, "must not be negative"},
		{`book {"room":"Attic","when":{"from":"2026-05-01"},"nights":3}`, `"total":240,"status":"booked"}`},
		{`room {"title":"Attic"}`, `"free":0`},
		{`edit {"id":"S1","room":3,"nights":4}`, "NOT_FOUND"},
		{`edit {"id":"s1","room":1,"nights":4}`, `{"id":"S1","total":320}`},
		{`postpone {"id":"S1","days":30}`, `"name":"Attic","rate":80,"free":0,"address":{"city":"Oslo"}},"from":"2026-05-01"}`},
		{`drop {"ids":["S1","S9"]}`, `NOT_FOUND: No stay has the ID "S9".`},
		{`drop {"ids":["S1"]}`, `[{"id":"S1","deleted":true}]`},
	} {
		if got := s.call(step[0]); !strings.Contains(got, step[1]) {
			t.Errorf("%s\n got %s\nwant %s", step[0], got, step[1])
		}
	}
}

func TestEqualMeaningsGiveEqualResults(t *testing.T) {
	for _, pair := range [][2]string{
		{`weather {"city":"Oslo"}`, `weather {"city":"oslo, Norway","detail":true}`},
		{`book {"room":"Tower","when":{"from":"2026-05-01"}}`, `book {"room":"tower","when":{"from":"2026-05-01"},"nights":1,"note":"hi"}`},
	} {
		if a, b := open(t).call(pair[0]), open(t).call(pair[1]); a != b || a[0] != '{' {
			t.Errorf("%s gave %s, and %s gave %s", pair[0], a, pair[1], b)
		}
	}
	high := func(city string) string {
		_, rest, _ := strings.Cut(open(t).call(`weather {"city":"`+city+`"}`), "high")
		return rest
	}
	if high("Oslo") == high("Lima") {
		t.Error("two cities have one forecast")
	}
}
