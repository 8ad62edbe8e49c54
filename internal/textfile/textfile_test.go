package textfile_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/wildgym/wildgym/internal/textfile"
)

func save(t testing.TB, content string) string {
	path := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// records lists each record as "line value", or as its error.
func records(path string) string {
	var all []string
	for r, err := range textfile.Records(path) {
		if err == nil {
			v, parseErr := r.Parse()
			if err = parseErr; err == nil {
				all = append(all, fmt.Sprint(r.Line, " ", v))
				continue
			}
		}
		all = append(all, strings.TrimPrefix(err.Error(), path))
	}
	return strings.Join(all, " | ")
}

func TestEveryEncodingAndLineEndingReadsTheSame(t *testing.T) {
	const text = "{\"a\":\"é😀\"}\n\n{\"b\":2}\n"
	for _, enc := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			saved, _ := enc.NewEncoder().String(strings.ReplaceAll(text, "\n", ending))
			path := save(t, saved)
			if got, err := textfile.Read(path); got != text {
				t.Errorf("%v, %q: Read gives %q, %v", enc, ending, got, err)
			}
			if got := records(path); got != `1 {"a":"é😀"} | 3 {"b":2}` {
				t.Errorf("%v, %q: Records gives %s", enc, ending, got)
			}
		}
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	for _, enc := range []encoding.Encoding{
		charmap.Windows1252, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		saved, _ := enc.NewEncoder().String("{\"a\":\"é\"}\n")
		path := save(t, saved)
		if _, err := textfile.Read(path); !errors.Is(err, textfile.ErrNotText) {
			t.Errorf("%v: Read gives %v", enc, err)
		}
		if got := records(path); !strings.HasPrefix(got, ":1: not UTF-8") {
			t.Errorf("%v: Records gives %s", enc, got)
		}
	}
}

var layouts = map[string]string{
	"":                                       "",
	" []\n":                                  "",
	`[{"a":"]\"}"}, 2,"x y"]`:                `1 {"a":"]\"}"} | 1 2 | 1 "x y"`,
	"\n[\n {\n  \"a\": 1\n },\n\n {}\n]\n":   `3 {"a":1} | 7 {}`,
	"[1]\n\n[2]":                             "1 [1] | 3 [2]",
	"{\n \"a\": 1\n}\n{\n \"a\": 2\n}":       `1 {"a":1} | 4 {"a":2}`,
	"{\"a\": [\n{}]}":                        `1 {"a":[{}]}`,
	"\uFEFF{}\n\uFEFF{}\n":                   "1 {} | 2 {}",
	"{\"a\":\n{}\n":                          ":1: bad JSON at character 6: expected a value but the text ends | 2 {}",
	"{}\n{\"a\":\"caf\xe9\"}\n{}":            "1 {} | :2: not UTF-8 or UTF-16 text (byte 0xE9); save the file as UTF-8 | 3 {}",
	"[\n{\n\"a\": x}]":                       ":3: bad JSON at character 6: expected a value but found 'x'",
	"[\n{},\n":                               "2 {} | :3: the file ends before its array is closed; it may be cut short",
	"[\n{}\n{}]":                             "2 {} | :3: bad JSON: expected ',' or ']' after the record before",
	"[\n{}]\n{}":                             "2 {} | :3: bad JSON: more follows the end of the array",
	"\x1f\x8b\x08\x00":                       ":1: not UTF-8 or UTF-16 text (byte 0x8B); save the file as UTF-8",
	strings.Repeat("{\"a\":", 200) + "1}\n{": ":1: bad JSON at character 641: nested deeper than the limit of 128 | :2: bad JSON at character 2: expected a key in double quotes but the text ends",
}

func TestEachRecordOrFaultIsNamedByLine(t *testing.T) {
	for content, want := range layouts {
		if got := records(save(t, content)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", content, got, want)
		}
	}
}

func TestAMissingFileIsNamedOnce(t *testing.T) {
	_, err := textfile.Read("no-such-file")
	if !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), "no-such-file") != 1 {
		t.Error(err)
	}
}

func FuzzAnArrayGivesTheElementsThatEncodingJSONFinds(f *testing.F) {
	for content := range layouts {
		f.Add(content)
	}
	path := save(f, "")
	f.Fuzz(func(t *testing.T, content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		var got []string
		for r, err := range textfile.Records(path) {
			if err != nil {
				r.Text = err.Error()
			}
			got = append(got, r.Text)
		}
		var want []json.RawMessage
		if text, err := textfile.Read(path); err == nil && json.Unmarshal([]byte(text), &want) == nil && want != nil {
			if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}
