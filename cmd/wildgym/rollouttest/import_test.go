package rollouttest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/wildgym/wildgym/internal/llm/llmtest"
)

const helpdeskAPI = "../../../examples/apis/helpdesk.yaml"

// importAPI returns the file that an import wrote, its text, and what the command said.
func importAPI(t *testing.T, from, flags string) (path, text, said string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "mine.yaml")
	said = succeed(t, "domain import "+flags, from, "--out", path)
	written, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, string(written), said
}

// trains checks that a domain has five types of task, which the oracle passes and idle does not.
func trains(t *testing.T, path string) {
	t.Helper()
	types := map[string]bool{}
	for policy, within := range map[string][2]float64{"oracle": {1, 1}, "idle": {0, 0.15}} {
		total, played := 0.0, episodes(t, play(t, "--episodes 25 --policy "+policy, "--scenarios", path))
		for _, e := range played {
			total += *e.Reward
			for _, grade := range e.Grades {
				types[grade.Type] = true
			}
		}
		if mean := total / float64(len(played)); mean < within[0]-1e-9 || mean > within[1] {
			t.Errorf("%s earns %.3f", policy, mean)
		}
	}
	if len(types) < 5 {
		t.Errorf("the only task types are %v", types)
	}
}

func TestAnImportedAPICanBeTrainedOn(t *testing.T) {
	path, _, said := importAPI(t, helpdeskAPI, "")
	for _, want := range []string{"ticket, which refers to customer", "Its effect is a guess: closeTicket", "printTicket: it returns a file"} {
		if !strings.Contains(said, want) {
			t.Errorf("want %q in\n%s", want, said)
		}
	}
	trains(t, path)
	refuse(t, "--force", "domain import", helpdeskAPI, "--out", path)
}

func TestPublicAPIsCanBeTrainedOn(t *testing.T) {
	folder := os.Getenv("WILDGYM_PUBLIC_DATA")
	if folder == "" {
		t.Skip("WILDGYM_PUBLIC_DATA is not set")
	}
	for _, name := range []string{"petstore", "petclinic", "museum", "resend"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path, _, _ := importAPI(t, filepath.Join(folder, "openapi", name+".yaml"), "")
			trains(t, path)
		})
	}
}

func TestAnMCPServersToolsAreListedAndNeverCalled(t *testing.T) {
	type note struct {
		ID    int    `json:"id"`
		Title string `json:"title"`
	}
	type title struct {
		Title string `json:"title" jsonschema:"The note's title."`
	}
	type key struct {
		NoteID int `json:"note_id"`
	}
	type notes struct {
		Notes []note `json:"notes"`
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "Notebook"}, &mcp.ServerOptions{PageSize: 2})
	addUncalled[title, note](t, server, "create_note")
	addUncalled[struct{}, notes](t, server, "list_notes")
	addUncalled[key, note](t, server, "delete_note")
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	defer web.Close()

	_, text, said := importAPI(t, web.URL, "")
	if !strings.Contains(said, "note: create_note (create), delete_note (delete), list_notes (search)") || !strings.Contains(text, "The note's title.") {
		t.Error(said, text)
	}
}

func addUncalled[In, Out any](t *testing.T, server *mcp.Server, name string) {
	mcp.AddTool(server, &mcp.Tool{Name: name}, func(context.Context, *mcp.CallToolRequest, In) (_ *mcp.CallToolResult, out Out, _ error) {
		t.Errorf("%s was called", name)
		return nil, out, nil
	})
}

func TestTheDrafterRepairsItsDraftAndCannotChangeTheAPI(t *testing.T) {
	const first = "```yaml\n" + `
entities: {ticket: {called: case}, customer: {records: customers.csv}}
tools: {getTicket: {description: Changed.}, closeTicket: {set: {state: closed}}}
rules: [{confirm: closeTicket, text: Get a yes before you close a ticket.}]` + "\n```"
	model := llmtest.Script(t, llmtest.Response{Content: first}, llmtest.Response{Content: "tools: {closeTicket: {set: {status: closed}}}"})
	_, text, _ := importAPI(t, helpdeskAPI, "--drafter-model m --drafter-url "+model.URL)
	if !strings.Contains(text, "called: case") || !strings.Contains(text, "Get a yes") || strings.Contains(text, "Changed.") || strings.Contains(text, "customers.csv") {
		t.Error(text)
	}
	repair := model.Requests()[1].Messages
	if findings := repair[len(repair)-1].Content; !strings.Contains(findings, "tools.closeTicket.set.state") {
		t.Error(findings)
	}
}

func TestADraftThatStaysFaultyIsNotUsed(t *testing.T) {
	model := llmtest.New(t, func(llmtest.Request) llmtest.Response {
		return llmtest.Response{Content: "rules: [{confirm: nothing}]"}
	})
	_, text, said := importAPI(t, helpdeskAPI, "--repairs 1 --drafter-model m --drafter-url "+model.URL)
	if len(model.Requests()) != 2 || strings.Contains(text, "\nrules:") || !strings.Contains(said, "Nothing of the model's draft is used") {
		t.Error(len(model.Requests()), said)
	}
}
