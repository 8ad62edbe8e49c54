package spec

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// functionFile reads a list of functions, bare or inside a request or an MCP reply.
func functionFile(records []jsonv.Value) (*API, error) {
	for _, path := range []string{"tools", "functions", "result.tools"} {
		list := records[0].At(path)
		if list.Kind() != jsonv.Array {
			continue
		}
		if len(records) > 1 {
			return nil, errSeveralLists
		}
		return functions(list.Items())
	}
	if records[0].Kind() != jsonv.Array {
		return functions(records)
	}
	if len(records) > 1 {
		return nil, errSeveralLists
	}
	return functions(records[0].Items())
}

var errSeveralLists = errors.New("it holds several lists of tools; put each in a file of its own")

// functions reads tools in the forms of OpenAI, Anthropic and MCP.
func functions(list []jsonv.Value) (*API, error) {
	api := &API{Format: "a function list"}
	seen := map[string]jsonv.Value{}
	for i, item := range list {
		if inner := item.Get("function"); inner.Kind() == jsonv.Object {
			item = inner
		}
		name := item.Get("name").Str()
		input := firstOf(item, "parameters", "inputSchema", "input_schema")
		op := &Operation{
			Name:        cmp.Or(name, item.Get("type").Str()),
			Description: cmp.Or(item.Get("description").Str(), item.Get("title").Str()),
			ReadOnly:    item.At("annotations.readOnlyHint").Bool(),
			Input:       newResolver(input).schema(input),
		}
		switch {
		case op.Name == "" && i == 0:
			return nil, errors.New(`it is no OpenAPI or Swagger file (it has no "openapi" or "swagger" key), and no list of functions or MCP tools`)
		case op.Name == "":
			return nil, fmt.Errorf("function %d has no name", i+1)
		case name == "":
			op.Problem = "it is a provider's own tool, with no schema"
		case jsonv.Equal(seen[name], item):
			api.Notes = append(api.Notes, name+" is listed twice, and is taken once")
			continue
		case !input.IsZero() && input.Kind() != jsonv.Object && input.Kind() != jsonv.Null:
			op.Problem = "its parameters are no JSON Schema"
		}
		if !item.Get("inputSchema").IsZero() {
			api.Format = "an MCP tool listing"
		}
		if result := firstOf(item, "outputSchema", "output_schema", "returns", "response"); result.Kind() == jsonv.Object {
			op.Result = informative(newResolver(result).schema(result))
		}
		seen[name] = item
		api.Operations = append(api.Operations, op)
	}
	return api, nil
}

// informative returns nil for a result that is only text or a dictionary, which MCP servers wrap as {"result": ...}.
func informative(result *Schema) *Schema {
	inner := result
	if wrapped := result.Property("result"); wrapped != nil && len(result.Properties()) == 1 {
		inner = wrapped
	}
	if inner.Properties() == nil && inner.Items().Properties() == nil {
		return nil
	}
	return result
}

func firstOf(object jsonv.Value, keys ...string) jsonv.Value {
	for _, key := range keys {
		if v := object.Get(key); !v.IsZero() {
			return v
		}
	}
	return jsonv.Value{}
}
