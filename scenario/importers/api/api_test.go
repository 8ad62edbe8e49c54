package api_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wildgym/wildgym/env/offline"
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/world"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/backend"
	"github.com/wildgym/wildgym/scenario/importers/api"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

const helpdesk = "../../../examples/apis/helpdesk.yaml"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// imported returns a description's file, and the domain as it loads from that text.
func imported(path string, options api.Options) (string, *domain.Domain) {
	text := string(must(must(api.Import(must(spec.Open(path)), options)).YAML()))
	return text, must(domain.Parse("out.yaml", text))
}

func outline(d *domain.Domain) string {
	var tools []string
	for _, t := range d.Tools {
		subject := t.Lookup
		if t.Of != nil {
			subject = t.Of.Name
		}
		tools = append(tools, fmt.Sprintf("%s: %s %s", t.Name, t.Op, subject))
	}
	return strings.Join(tools, "; ")
}

func TestImportedToolsWorkAsTheDescriptionSays(t *testing.T) {
	text, d := imported(helpdesk, api.Options{})
	want := "listCustomers: search customer; listTickets: search ticket; createTicket: create ticket; " +
		"getTicket: get ticket; updateTicket: update ticket; closeTicket: action ticket"
	if got := outline(d); got != want || !strings.Contains(text, "# printTicket: it returns a file") {
		t.Fatalf("%s\n%s", got, text)
	}
	if d.Entity("ticket").Field("customer_id").To != d.Entity("customer") {
		t.Error("a ticket does not refer to its customer")
	}
	workspace := d.Tool("getTicket").Param("workspace").Default.Str()
	if !strings.Contains(d.Policy, workspace) {
		t.Errorf("the policy %q does not give the workspace", d.Policy)
	}
	state, runner := world.NewState(must(world.NewBase(backend.Tables(d, 1)))), backend.Runner{Tools: d.Tools, World: 1}
	call := func(tool, args string) (jsonv.Value, error) {
		all := jsonv.MustParse(`{"workspace":"` + workspace + `"` + args + `}`)
		outcome, err := runner.Call(d.Tool(tool), all, state, "2026-03-12 09:30:00 Thursday")
		return outcome.Result, err
	}
	open, all := must(call("listTickets", `,"status":"open"`)), must(call("listTickets", `,"status":"all"`))
	if all.Get("total").Float() != 12 || open.Get("total").Float() >= 12 || !strings.HasPrefix(open.At("data.0.customer_id").Str(), "cus_") {
		t.Errorf("open: %s\nall: %s", open, all)
	}
	id := `,"ticket_id":` + open.At("data.0.id").Text()
	if _, err := call("closeTicket", id+`,"workspace":"other"`); err == nil {
		t.Error("another workspace was accepted")
	}
	if closed := must(call("closeTicket", id)); closed.Get("status").Str() != "closed" {
		t.Error(closed)
	}
	if _, err := call("closeTicket", id); err == nil {
		t.Error("a ticket was closed twice")
	}
}

func TestEachStyleOfAPIIsUnderstood(t *testing.T) {
	for name, c := range map[string]struct{ file, text, want string }{
		"Swagger 2 with forms and no operation ids": {"s.yaml", `
swagger: 2.0
paths:
  /notes.json:
    get: {responses: {200: {schema: {type: array, items: {$ref: "#/definitions/Note"}}}}}
    post: {parameters: [{name: title, in: formData, type: string, required: true}]}
  /notes/{id}.json:
    put: {parameters: [{name: note, in: body, schema: {$ref: "#/definitions/Note"}}]}
    delete: {}
definitions:
  Note: {properties: {id: {type: string}, title: {type: string}}}`,
			"get_notes_json: search note; post_notes_json: create note; put_notes_id_json: update note; delete_notes_id_json: delete note"},
		"paths that are calls": {"s.yaml", `
openapi: 3.0.0
paths:
  /channels.list:
    get: {responses: {200: {content: {application/json: {schema: {properties: {ok: {type: boolean}, channels: {items: {properties: {id: {}, name: {}}}}}}}}}}}
  /channels.archive:
    post: {parameters: [{name: channel, in: query, required: true, schema: {type: string}}]}`,
			"get_channels_list: search channel; post_channels_archive: action channel"},
		"functions": {"f.json", `[
{"type":"function","function":{"name":"getForecast","description":"Get the weather forecast for a given city.","parameters":{"properties":{"city":{"type":"string"}},"required":["city"]}}},
{"name":"create_task","input_schema":{"properties":{"title":{"type":"string"},"hours":{"type":"float"}},"required":["title","undefined"]}},
{"name":"list_tasks","outputSchema":{"properties":{"result":{"type":"string"}}}},
{"name":"complete_task","parameters":{"properties":{"task_id":{"type":"integer"}},"required":["task_id"]}}]`,
			"getForecast: lookup weather forecast; create_task: create task; list_tasks: search task; complete_task: action task"},
		"an object with a needed and an optional part": {"f.json", `[{"name":"getRoute","parameters":{"required":["trip"],"properties":{"trip":
{"required":["city"],"properties":{"city":{"type":"string"},"mode":{"enum":["bus","tram"]}}}}}}]`, "getRoute: lookup route"},
		"schemas that are made of themselves": {"s.yaml", `
openapi: 3.1.0
paths:
  /nodes:
    post: {operationId: add, requestBody: {content: {application/json: {schema: {$ref: "#/x/Node"}}}}, parameters: []}
  /loop: {$ref: "#/paths/~1loop"}
x:
  Node: {allOf: [{$ref: "#/x/Node"}], required: [name], properties: {name: {type: string}, next: {$ref: "#/x/Node"}, same: {$ref: "#/x/Same"}}}
  Same: {$ref: "#/x/Same"}`, "add: create node"},
	} {
		t.Run(name, func(t *testing.T) {
			text, d := imported(write(t, c.file, c.text), api.Options{})
			if got := outline(d); got != c.want {
				t.Errorf("%s\n%s", got, text)
			}
			if trial, err := api.Try(d); err != nil || len(trial.Faults) > 0 {
				t.Error(trial.Faults, err)
			}
			var findings strings.Builder
			if err := offline.Validate(t.Context(), []string{write(t, "out.yaml", text)}, 4, &findings); err != nil {
				t.Error(findings.String())
			}
		})
	}
}

func TestARefOpensNoURLAndNoFileOutsideItsFolder(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a $ref was fetched") }))
	defer server.Close()
	const body = "{required: [title], properties: {title: {type: string}}}"
	outside := write(t, "outside.yaml", body)
	text := "openapi: 3.0.0\npaths:\n"
	for _, c := range [][2]string{{"url", server.URL + "/a.yaml"}, {"above", "../outside.yaml"}, {"absolute", outside}, {"beside", "body.yaml"}} {
		text += fmt.Sprintf("  /%s: {post: {operationId: %[1]s, requestBody: {content: {application/json: {schema: {$ref: %q}}}}}}\n", c[0], c[1])
	}
	folder := filepath.Join(filepath.Dir(outside), "spec")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{"spec.yaml": text, "body.yaml": body} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	file, d := imported(filepath.Join(folder, "spec.yaml"), api.Options{})
	if outline(d) != "beside: create beside" || !strings.Contains(file, "url, above, absolute: its body is behind a $ref") {
		t.Error(file)
	}
}

func TestFlagsChooseAPartAndTheRestIsNamed(t *testing.T) {
	text, d := imported(helpdesk, api.Options{Tags: []string{"Tickets"}, Skip: []string{"*teTicket"}})
	if len(d.Tools) != 3 || !strings.Contains(text, "listCustomers, createTicket, updateTicket, printTicket: the flags did not choose it") {
		t.Error(text)
	}
	if text, d = imported(helpdesk, api.Options{MaxTools: 5}); len(d.Tools) != 5 || !strings.Contains(text, "listCustomers: it is past the limit") {
		t.Error(text)
	}
	if _, err := api.Import(must(spec.Open(helpdesk)), api.Options{Tags: []string{"ticket"}}); err == nil || !strings.Contains(err.Error(), "has tickets") {
		t.Error(err)
	}
}

func TestADescriptionReadsAlikeHoweverItWasSaved(t *testing.T) {
	want, _ := imported(helpdesk, api.Options{})
	saved := "\uFEFF" + strings.ReplaceAll(string(must(os.ReadFile(helpdesk))), "\n", "\r\n")
	if got, _ := imported(write(t, "API.YML", saved), api.Options{}); got != want {
		t.Error(got)
	}
}

func TestADescriptionsTextStaysText(t *testing.T) {
	const description = "Get {x}: a\nrules: [b] # \x1b[2J"
	list := `[{"name":"get x\n#","description":` + jsonv.NewString(description).String() + `,"parameters":{"properties":{"a\nb: \u001b":{"type":"object"}}}}]`
	text, d := imported(write(t, "f.json", list), api.Options{})
	if d.Tools[0].Description != description || d.Rules != nil || strings.Contains(text, "\x1b") {
		t.Errorf("%q", text)
	}
}

func TestWhatIsNoDescriptionIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"hello":1}`:                            "no OpenAPI",
		`{"swagger":"1.2"}`:                      "Swagger 1.2",
		`{"openapi":"3.0.0","paths":{}}`:         "no operations",
		"[{\"name\":\"a\"}]\n[{\"name\":\"b\"}]": "several lists",
		"":                                       "empty",
	} {
		if _, err := spec.Open(write(t, "f.jsonl", text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

// BenchmarkLarge imports 10 MB of schemas that all lead to each other.
func BenchmarkLarge(b *testing.B) {
	const n = 9000
	var paths, schemas []string
	for i := range n {
		ref := func(step int) string { return fmt.Sprintf(`{"$ref":"#/components/schemas/Thing%d"}`, (i+step)%n) }
		content := `{"content":{"application/json":{"schema":` + ref(0) + `}}}`
		paths = append(paths, fmt.Sprintf(`"/things%d/{id}":{"get":{"responses":{"200":%s}},"put":{"requestBody":%[2]s}}`, i, content))
		schemas = append(schemas, fmt.Sprintf(`"Thing%d":{"description":%q,"oneOf":[%s,%s],"properties":{"id":{},"name":{},"a":%[3]s,"b":{"items":%[4]s}}}`,
			i, strings.Repeat("word ", 130), ref(1), ref(7)))
	}
	path := filepath.Join(b.TempDir(), "large.json")
	text := `{"openapi":"3.1.0","paths":{` + strings.Join(paths, ",") + `},"components":{"schemas":{` + strings.Join(schemas, ",") + `}}}`
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		imported(path, api.Options{})
	}
}

func TestUsersGiveValuesInTheFormThatADescriptionShows(t *testing.T) {
	text, _ := imported(write(t, "tools.json", `[
		{"type": "function", "function": {"name": "getGreeting", "description": "Get a greeting.", "parameters": {"type": "object", "required": ["language"],
			"properties": {"language": {"type": "string", "description": "The language of the greeting, default is 'en'."}}}}},
		{"type": "function", "function": {"name": "submitSample", "description": "Submit a sample.", "parameters": {"type": "object", "required": ["file"],
			"properties": {"file": {"type": "string", "description": "The Base64 encoding of the sample."}}}}}]`), api.Options{})
	if strings.Contains(text, "Japanese") || !strings.Contains(text, "ja,") {
		t.Errorf("a language is no code:\n%s", text)
	}
	if !strings.Contains(text, "# submitSample: it needs file") {
		t.Errorf("a user is to type a file:\n%s", text)
	}
}
