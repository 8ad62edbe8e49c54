package compare_test

import (
	"encoding/json"
	"testing"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/reward/compare"
)

var schema = jsonv.MustParse(`{"properties":{"v":{},"page":{"default":1},"unit":{"enum":["Celsius"]},"n":{"type":"integer"}}}`)

func TestHybridIsLenientOnlyOnFreeText(t *testing.T) {
	for _, c := range []struct {
		want, got, rule string
		miss            compare.Miss
	}{
		{`{"v":33}`, `{"v":33.0}`, ``, compare.None},
		{`{"v":9007199254740993}`, `{"v":9007199254740992}`, ``, compare.WrongValue},
		{`{"v":33}`, `{"v":"33"}`, ``, compare.WrongType},
		{`{"v":"123.456.78.90"}`, `{"v":"123.456.78.95"}`, ``, compare.WrongValue},
		{`{"v":"2024-07-13"}`, `{"v":"July 13, 2024"}`, ``, compare.WrongValue},
		{`{"v":"LasVegas"}`, `{"v":"las vegas"}`, ``, compare.None},
		{`{"v":"Austria"}`, `{"v":"Australia"}`, ``, compare.WrongValue},
		{`{"v":"Room A"}`, `{"v":"Room"}`, ``, compare.WrongValue},
		{`{"v":"C++ books"}`, `{"v":"C# books"}`, ``, compare.WrongValue},
		{`{"v":"from Oslo to Rome"}`, `{"v":"from Rome to Oslo"}`, ``, compare.WrongValue},
		{`{"v":"12 Elm Street, Apt 4, Springfield, Illinois, United States"}`, `{"v":"12 Elm Street, Apt 5, Springfield, Illinois, United States"}`, ``, compare.WrongValue},
		{`{"v":"12 Elm Street, Apt 4, Springfield, Illinois, United States"}`, `{"v":"12 Oak Street, Apt 4, Springfield, Illinois, United States"}`, ``, compare.WrongValue},
		{`{"v":"we should really meet again soon to discuss next steps"}`, `{"v":"We should meet again soon to discuss the next steps."}`, ``, compare.None},
		{`{"v":"we should really meet again soon to discuss next steps"}`, `{"v":"we should not meet again soon to discuss next steps"}`, ``, compare.WrongValue},
		{`{"v":"quiet table for two people near window seats outside"}`, `{"v":"quiet table for three people near window seats outside"}`, ``, compare.WrongValue},
		{`{"v":"remind me to water all those plants tomorrow morning"}`, `{"v":"remind me to water all those plants today morning"}`, ``, compare.WrongValue},
		{`{"v":"it seems that this order doesn't need any wrapping"}`, `{"v":"it seems that this order does need any wrapping"}`, ``, compare.WrongValue},
		{`{"v":"北京市朝阳区建国路八十八号"}`, `{"v":"北京市朝阳区建国路八十九号"}`, ``, compare.WrongValue},
		{`{"v":"Alice"}`, `{"v":"Alice Smith"}`, ``, compare.WrongValue},
		{`{"v":"-price"}`, `{"v":"price"}`, ``, compare.WrongValue},
		{`{"v":"blue-sky.example.com"}`, `{"v":"bluesky.example.com"}`, ``, compare.WrongValue},
		{`{"v":"my-shop.example.com"}`, `{"v":"My-Shop.example.com"}`, ``, compare.None},
		{`{"v":"blood type A-"}`, `{"v":"blood type A"}`, ``, compare.WrongValue},
		{`{"v":"Wi-Fi, St. Louis"}`, `{"v":"wifi St Louis"}`, ``, compare.None},
		{`{"userPassword":"abc"}`, `{"userPassword":"ABC"}`, ``, compare.WrongValue},
		{`{"game_id":"ultraman"}`, `{"game_id":"Ultraman"}`, ``, compare.WrongValue},
		{`{"unit":"Celsius"}`, `{"unit":"celsius"}`, ``, compare.WrongValue},
		{`{}`, `{"page":1,"v":null}`, ``, compare.None},
		{`{"page":1}`, `{}`, ``, compare.None},
		{`{}`, `{"page":2}`, ``, compare.WrongKeys},
		{`{"v":[1,2]}`, `{"v":[2,1]}`, ``, compare.WrongValue},
		{`{"v":[1,2]}`, `{"v":[2,1]}`, `{"v":{"match":"unordered"}}`, compare.None},
		{`{"v":[1,2]}`, `{"v":[1,1]}`, `{"v":{"match":"unordered"}}`, compare.WrongValue},
		{`{"v":"Oslo"}`, `{"v":"oslo"}`, `{"v":{"match":"exact"}}`, compare.WrongValue},
		{`{"v":"Oslo"}`, `{}`, `{"v":{"match":"any"}}`, compare.None},
		{`{"v":"US"}`, `{"v":"USA"}`, `{"v":{"match":"one_of","values":["USA"]}}`, compare.None},
		{`{"v":"US"}`, `{"v":"UK"}`, `{"v":{"match":"one_of","values":["USA"]}}`, compare.WrongValue},
		{`{"v":[{"x":1}]}`, `{"v":[{"x":1.1}]}`, `{"v.x":{"match":"tolerance","within":0.1}}`, compare.None},
		{`{"v":[{"x":1}]}`, `{"v":[{"x":1.2}]}`, `{"v.x":{"match":"tolerance","within":0.1}}`, compare.WrongValue},
		{`{"v":"Budget review"}`, `{"v":"budget review meeting"}`, `{"v":{"match":"text"}}`, compare.None},
		{`{"v":"Budget review"}`, `{"v":"Design review"}`, `{"v":{"match":"text"}}`, compare.WrongValue},
		{`{"v":"x"}`, `{"v":"See you March 3 at 2 pm"}`, `{"v":{"match":"mentions","values":["2026-03-03","14:00"]}}`, compare.None},
		{`{"v":"x"}`, `{"v":"See you March 3"}`, `{"v":{"match":"mentions","values":["2026-03-03","14:00"]}}`, compare.WrongValue},
	} {
		h := compare.Hybrid{Lenient: true}
		if c.rule != "" {
			if err := json.Unmarshal([]byte(c.rule), &h.Rules); err != nil {
				t.Fatal(err)
			}
		}
		if miss, _ := h.Objects(jsonv.MustParse(c.want), jsonv.MustParse(c.got), schema); miss != c.miss {
			t.Errorf("%s against %s under %q: miss %d, want %d", c.got, c.want, c.rule, miss, c.miss)
		}
	}
}

func TestWildToolBenchRules(t *testing.T) {
	for _, c := range []struct {
		want, got string
		same      bool
	}{
		{`{"v":"123.456.78.90"}`, `{"v":"123.456.78.95"}`, true},
		{`{"v":"Las Vegas"}`, `{"v":"lasvegas"}`, true},
		{`{"v":"Chicago"}`, `{"v":"Chicag0"}`, false},
		{`{"v":"a.b.c.d"}`, `{"v":"a.b.c.e"}`, true},
		{`{"v":"a.b.c.d"}`, `{"v":"a.b.c.eee"}`, false},
		{`{"v":"北京今天的天气怎么样呢"}`, `{"v":"北京明天的天气怎么样呢"}`, true},
		{`{"v":200}`, `{"v":200.0}`, false},
		{`{"unit":"Celsius"}`, `{"unit":"celsius"}`, false},
		{`{"n":"golden breaks the schema"}`, `{"n":"golden breaks the schema"}`, true},
		{`{"n":"golden breaks the schema"}`, `{"n":"Golden breaks the schema"}`, false},
	} {
		if got := compare.WildToolBench(jsonv.MustParse(c.want), jsonv.MustParse(c.got), schema); got != c.same {
			t.Errorf("%s against %s: %v", c.got, c.want, got)
		}
	}
}
