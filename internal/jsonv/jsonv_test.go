package jsonv_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/wildgym/wildgym/internal/jsonv"
)

func TestKeyOrderAndNumbersSurvive(t *testing.T) {
	const text = `{"z":123456789012345678901234567890,"a":[1.50,-0,1E+2,true,null],"é\n\u0001":"<\"\\>"}`
	if got := jsonv.MustParse(text).String(); got != text {
		t.Errorf("got %s", got)
	}
}

func TestARepeatedKeyKeepsItsLastValue(t *testing.T) {
	var members []string
	for i := range 100 {
		members = append(members, fmt.Sprintf(`"k%d":%d`, i%50, i))
	}
	v := jsonv.MustParse("{" + strings.Join(members, ",") + "}")
	if len(v.Members()) != 50 || v.Get("k0").String() != "50" || v.Get("k49").String() != "99" {
		t.Errorf("got %s", v)
	}
}

func TestEqualComparesMeaning(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{`{"a":33,"b":[1]}`, `{"b":[1.0],"a":3.3e1}`}: true,
		{`[1,2]`, `[2,1]`}:                            false,
		{`{"a":null}`, `{"b":null}`}:                  false,
		{`9007199254740993`, `9007199254740992`}:      false,
		{`1e999999999`, `2e999999999`}:                false,
		{`"1"`, `1`}:                                  false,
	} {
		if got := jsonv.Equal(jsonv.MustParse(pair[0]), jsonv.MustParse(pair[1])); got != want {
			t.Errorf("%s and %s: %v", pair[0], pair[1], got)
		}
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`{'a':1}`:                "expected a key in double quotes but found '\\'' at byte 1",
		`[1,`:                    "expected a value but the text ends at byte 3",
		`{} x`:                   "expected the end but found 'x' at byte 3",
		strings.Repeat("[", 999): "nested deeper than the limit of 128 at byte 128",
	} {
		if _, err := jsonv.Parse(text); err == nil || err.Error() != want {
			t.Errorf("%.20s: %v", text, err)
		}
	}
}

func FuzzParseAgreesWithTheStandardLibrary(f *testing.F) {
	for _, text := range []string{`{"a":[1,-2.5e3,"\ud83d\ude00\ud800"],"a":null}`, `01`, `"\`, "[\x00]", `tru`, `1.`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v, err := jsonv.Parse(text)
		if (err == nil) != json.Valid([]byte(text)) && strings.Count(text, "[")+strings.Count(text, "{") <= jsonv.MaxDepth {
			t.Fatalf("%q: %v", text, err)
		}
		if err == nil && utf8.ValidString(text) && !jsonv.Equal(v, jsonv.MustParse(v.String())) {
			t.Fatalf("%q came back as %s", text, v)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	const call = `{"city":"Porto","check_in":"2026-03-04","nights":3,"guests":["Ana","Luís"],"refundable":true}`
	for name, text := range map[string]string{"call": call, "result": "[" + strings.Repeat(call+",", 19) + call + "]"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				jsonv.MustParse(text)
			}
		})
	}
}
