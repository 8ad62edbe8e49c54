package spec

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"

	"github.com/wildgym/wildgym/internal/jsonv"
)

var methods = []string{"get", "post", "put", "patch", "delete", "head", "options", "trace"}

// openAPI reads OpenAPI 3 or Swagger 2. The library gets one operation at a time, so that
// a fault costs only that one. Schemas are held back from it and read as a function's are,
// on demand and in their own order.
func openAPI(root jsonv.Value, folder string) (*API, error) {
	root, notes := bundle(root, folder)
	format := "OpenAPI " + root.Get("openapi").Text()
	if root.Get("openapi").IsZero() {
		format = "Swagger " + root.Get("swagger").Text()
	}
	r := &reader{resolver: newResolver(root), swagger: strings.HasPrefix(format, "Swagger 2")}
	if !r.swagger && !strings.HasPrefix(format, "OpenAPI 3") {
		return nil, fmt.Errorf("it is %s; wildgym reads OpenAPI 3 and Swagger 2", format)
	}
	api := &API{Title: root.At("info.title").Str(), Format: format, Notes: notes}
	for _, path := range root.Get("paths").Members() {
		item := r.followed(path.Value)
		for _, m := range item.Members() {
			if slices.Contains(methods, m.Key) && strings.HasPrefix(path.Key, "/") && len(api.Operations) <= maxOperations {
				api.Operations = append(api.Operations, r.operation(m.Key, path.Key, r.followed(m.Value), item.Get("parameters")))
			}
		}
	}
	return api, nil
}

type reader struct {
	*resolver
	swagger bool
	held    []jsonv.Value // the schemas that the library has only the numbers of
}

// heldKey marks a schema that stands for one of held.
const heldKey = "x-wildgym-schema"

func (r *reader) followed(v jsonv.Value) jsonv.Value {
	for i := 0; i < longestChain && v.Get("$ref").Str() != ""; i++ {
		v = r.target(v.Get("$ref").Str())
	}
	return v
}

// outline returns a parameter, a body or a response, with a number in place of each schema.
func (r *reader) outline(part jsonv.Value) jsonv.Value {
	hold := func(holder jsonv.Value) jsonv.Value {
		if holder.Get("schema").IsZero() {
			return jsonv.Value{}
		}
		r.held = append(r.held, holder.Get("schema"))
		return jsonv.NewObject().With(heldKey, jsonv.NewInt(int64(len(r.held)-1)))
	}
	part = r.followed(part)
	if r.swagger && part.Get("in").Str() != "body" && part.Get("schema").IsZero() && !part.Get("in").IsZero() {
		// Swagger 2 puts a schema's keywords on the parameter itself. A form's are sent as a query's are.
		part = part.With("schema", only(part, "type", "format", "items", "enum", "default", "minimum", "maximum", "minLength", "maxLength", "pattern", "x-example"))
		part = part.With("in", jsonv.NewString(strings.Replace(part.Get("in").Str(), "formData", "query", 1)))
	}
	outline := only(part, "name", "in", "description", "required", "example").With("schema", hold(part))
	if types := part.Get("content").Members(); len(types) > 0 {
		content := jsonv.NewObject()
		for _, m := range types[:min(len(types), maxNesting)] {
			content = content.With(m.Key, jsonv.NewObject().With("schema", hold(m.Value)))
		}
		outline = outline.With("content", content)
	}
	return outline
}

func only(object jsonv.Value, keys ...string) jsonv.Value {
	return jsonv.NewObject(slices.DeleteFunc(slices.Clone(object.Members()), func(m jsonv.Member) bool { return !slices.Contains(keys, m.Key) })...)
}

// parse has the library read an operation, and bring one of Swagger 2 to version 3.
func (r *reader) parse(raw, shared jsonv.Value) (*openapi3.Operation, error) {
	var parameters []jsonv.Value
	for _, p := range slices.Concat(shared.Items(), raw.Get("parameters").Items()) {
		parameters = append(parameters, r.outline(p))
	}
	outline := only(raw, "summary", "description", "tags", "deprecated").With("parameters", jsonv.NewArray(parameters...))
	if body := raw.Get("requestBody"); !body.IsZero() {
		outline = outline.With("requestBody", r.outline(body))
	}
	outline = outline.With("responses", jsonv.NewObject().With("200", r.outline(success(raw.Get("responses")))))
	if !r.swagger {
		var operation openapi3.Operation
		return &operation, json.Unmarshal(outline.Append(nil), &operation)
	}
	var old openapi2.Operation
	if err := json.Unmarshal(outline.Append(nil), &old); err != nil {
		return nil, err
	}
	operation, err := openapi2conv.ToV3Operation(&openapi3.Components{}, &openapi2.PathItem{}, &old, nil)
	if err != nil {
		return nil, err
	}
	// The conversion drops the schema of any parameter but the body. Their outlines have the form of version 3 already.
	plain := slices.DeleteFunc(parameters, func(p jsonv.Value) bool { return p.Get("in").Str() == "body" })
	operation.Parameters = nil
	return operation, json.Unmarshal(jsonv.NewArray(plain...).Append(nil), &operation.Parameters)
}

// success returns the first response of a call that worked, which may be absent.
func success(responses jsonv.Value) jsonv.Value {
	for _, m := range responses.Members() {
		if strings.HasPrefix(m.Key, "2") {
			return m.Value
		}
	}
	return responses.Get("default")
}

// A parameter is one of the path, the query, the headers or the body, with its schema.
type parameter struct {
	name, in string
	required bool
	schema   jsonv.Value
}

func (r *reader) operation(method, path string, raw, shared jsonv.Value) *Operation {
	op := &Operation{Name: raw.Get("operationId").Str(), Method: strings.ToUpper(method), Path: path}
	op.Name = cmp.Or(op.Name, strings.Trim(notInWord.ReplaceAllString(method+"_"+path, "_"), "_"))
	o, err := r.parse(raw, shared)
	if err != nil {
		op.Problem = "it is not valid: " + err.Error()
		return op
	}
	op.Summary, op.Description, op.Tags, op.Deprecated = o.Summary, o.Description, o.Tags, o.Deprecated
	var parameters []parameter
	for _, ref := range o.Parameters {
		p := ref.Value
		schema, _ := r.content(p.Content)
		if p.Schema != nil {
			schema = r.release(p.Schema)
		}
		if text, isText := p.Example.(string); isText {
			schema = schema.With("example", jsonv.NewString(text))
		}
		parameters = append(parameters, parameter{p.Name, p.In, p.Required, described(schema, p.Description)})
	}
	if o.RequestBody != nil {
		body, readable := r.content(o.RequestBody.Value.Content)
		parameters = append(parameters, parameter{name: "body", in: "body", schema: body})
		if !readable {
			op.Problem = "it takes a file"
		}
	}
	result, readable := r.content(o.Responses.Value("200").Value.Content)
	if len(result.Members()) > 0 {
		op.Result = r.schema(result)
	}
	if !readable || op.Result.Type() == "file" || op.Result.Get("format").Str() == "binary" {
		op.Problem = "it returns a file"
	}
	r.join(op, parameters)
	return op
}

// content returns the schema of the media type that suits an agent best, and whether any does.
func (r *reader) content(types openapi3.Content) (schema jsonv.Value, readable bool) {
	for _, wanted := range []string{"application/json", "json", "form", "*/*", "xml", "yaml", "text/"} {
		for _, name := range slices.Sorted(maps.Keys(types)) {
			if strings.Contains(name, wanted) {
				return r.release(types[name].Schema), true
			}
		}
	}
	return jsonv.NewObject(), len(types) == 0
}

// release returns the schema that the library's stands for.
func (r *reader) release(schema *openapi3.SchemaRef) jsonv.Value {
	if schema != nil && schema.Value != nil {
		if number, held := schema.Value.Extensions[heldKey].(float64); held {
			return r.held[int(number)]
		}
	}
	return jsonv.NewObject()
}

func described(schema jsonv.Value, description string) jsonv.Value {
	if description == "" {
		return schema
	}
	return schema.With("description", jsonv.NewString(description))
}

var (
	// PathParameter finds a parameter in a path, and its name.
	PathParameter = regexp.MustCompile(`\{([^{}]+)\}`)
	notInWord     = regexp.MustCompile(`[^A-Za-z0-9]+`)
)

// join makes an operation's parameters and its body one object. Headers and
// cookies are left out, since the code around an agent sets them.
func (r *reader) join(op *Operation, parameters []parameter) {
	properties, required := jsonv.NewObject(), map[string]bool{}
	for _, match := range PathParameter.FindAllStringSubmatch(op.Path, -1) {
		properties, required[match[1]] = properties.With(match[1], jsonv.MustParse(`{"type":"string"}`)), true
	}
	var body *parameter
	for _, p := range parameters[:min(len(parameters), maxProperties)] {
		switch p.in {
		case "path", "query":
			properties, required[p.name] = properties.With(p.name, p.schema), p.required || p.in == "path"
		case "body":
			body = &p
		case "header", "cookie":
		case "":
			op.Problem = "one of its parameters cannot be read"
		default:
			op.Problem = fmt.Sprintf("its parameter %.40q is in %.40q, and not in path, query, header or cookie", p.name, p.in)
		}
	}
	if body != nil {
		schema := r.schema(body.schema)
		for _, p := range schema.Properties() {
			if properties.Get(p.Name).IsZero() {
				properties, required[p.Name] = properties.With(p.Name, schema.Get("properties").Get(p.Name)), p.Required
			}
		}
		if !schema.Get(unresolvedKey).IsZero() {
			op.Problem = "its body is behind a $ref that was not followed"
		} else if kind := schema.Type(); kind != "object" && kind != "" {
			properties, required[body.name] = properties.With(body.name, body.schema), true
		}
	}
	var names []jsonv.Value
	for _, m := range properties.Members() {
		if required[m.Key] {
			names = append(names, jsonv.NewString(m.Key))
		}
	}
	op.Input = r.schema(jsonv.NewObject().With("properties", properties).With("required", jsonv.NewArray(names...)))
}
