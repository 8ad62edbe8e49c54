package world

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// ViolationKind says how arguments break a schema.
type ViolationKind uint8

// The kinds of violation, in the order in which they are reported.
const (
	UnknownParameter ViolationKind = iota + 1
	MissingParameter
	WrongType
	WrongValue
)

// Violation is one way in which arguments break a tool's schema.
type Violation struct {
	Kind ViolationKind
	// Param is the top-level parameter, or empty if the fault is in the arguments as a whole.
	Param string
	// Detail completes a sentence about Param: "must be a string". It names no
	// top-level parameter, so it stays true under noise.
	Detail string
}

func (v *Violation) String() string { return v.Describe(v.Param) }

// Describe words the violation, with the parameter under this name.
func (v *Violation) Describe(param string) string {
	if v.Param == "" && v.Kind != UnknownParameter {
		return "the arguments " + v.Detail
	}
	return fmt.Sprintf("parameter %.80q %s", param, v.Detail)
}

// Check returns the first way in which args break the tool's schema, or nil. Of
// tools that share a name, any one may accept them. An unknown tool has no
// schema to break.
func (ts *Toolset) Check(tool string, args jsonv.Value) *Violation {
	var first *Violation
	for i := ts.byName[tool]; i < len(ts.list); i++ {
		if ts.list[i].Name != tool {
			continue
		}
		v := ts.schema(i).check(args)
		if v == nil {
			return nil
		}
		if first == nil || (first.Kind == UnknownParameter && v.Kind != UnknownParameter) {
			first = v
		}
	}
	return first
}

// SchemaFault says why only the basic keywords of the i-th tool's schema are
// enforced, or returns nil if all of them are.
func (ts *Toolset) SchemaFault(i int) error { return ts.schema(i).fault }

type schema struct {
	once     sync.Once
	compiled *jsonschema.Schema
	shortcut *shortcut
	fault    error
}

func (ts *Toolset) schema(i int) *schema {
	s := ts.schemas[i]
	s.once.Do(func() {
		parameters := ts.list[i].Parameters
		doc := dialect{full: true}.root(parameters)
		s.shortcut = newShortcut(doc)
		if s.compiled, s.fault = compile(doc); s.fault != nil {
			s.compiled, _ = compile(dialect{}.root(parameters)) // the basic keywords are mended, so they compile
		}
	})
	return s
}

func compile(doc any) (*jsonschema.Schema, error) {
	const url = "tool:parameters"
	c := jsonschema.NewCompiler()
	c.UseLoader(jsonschema.SchemeURLLoader{}) // knows no scheme, so a $ref opens no file or URL
	if err := c.AddResource(url, doc); err != nil {
		return nil, err
	}
	return c.Compile(url)
}

func (s *schema) check(args jsonv.Value) *Violation {
	if args.Kind() != jsonv.Object {
		return &Violation{Kind: WrongType, Detail: "must be an object"}
	}
	for _, m := range args.Members() {
		if outOfRange(m.Value) {
			return &Violation{WrongValue, m.Key, "has a number that is out of range"}
		}
	}
	if s.compiled == nil || s.shortcut.accepts(args) {
		return nil
	}
	failure, ok := errors.AsType[*jsonschema.ValidationError](s.compiled.Validate(plain(args)))
	if !ok {
		return nil
	}
	return firstViolation(failure)
}

// outOfRange finds a number, such as 1e999999999, that exact arithmetic would choke on.
func outOfRange(v jsonv.Value) bool {
	const maxDigits, maxExponent = 400, 400
	if v.Kind() == jsonv.Number {
		literal := v.String()
		exponent := 0.0
		if i := strings.IndexAny(literal, "eE"); i >= 0 {
			exponent, _ = strconv.ParseFloat(literal[i+1:], 64)
		}
		return len(literal) > maxDigits || math.Abs(exponent) > maxExponent || math.IsInf(v.Float(), 0)
	}
	return slices.ContainsFunc(v.Items(), outOfRange) ||
		slices.ContainsFunc(v.Members(), func(m jsonv.Member) bool { return outOfRange(m.Value) })
}

// plain converts a value to the form that the validator reads.
func plain(v jsonv.Value) any {
	switch v.Kind() {
	case jsonv.String:
		return v.Str()
	case jsonv.Bool:
		return v.Bool()
	case jsonv.Number:
		return json.Number(v.String())
	case jsonv.Array:
		items := make([]any, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = plain(item)
		}
		return items
	case jsonv.Object:
		members := make(map[string]any, len(v.Members()))
		for _, m := range v.Members() {
			members[m.Key] = plain(m.Value)
		}
		return members
	}
	return nil
}

// firstViolation picks one of the validator's errors, which come in map order.
func firstViolation(e *jsonschema.ValidationError) *Violation {
	causes := e.Causes
	switch e.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
	case *kind.AnyOf, *kind.OneOf:
		// If one alternative alone has the value's type, it is the one that was meant.
		causes = slices.DeleteFunc(slices.Clone(causes), func(c *jsonschema.ValidationError) bool {
			_, wrongType := c.ErrorKind.(*kind.Type)
			return wrongType && len(c.InstanceLocation) == len(e.InstanceLocation)
		})
		if len(causes) == 0 && len(e.Causes) > 0 {
			all := &kind.Type{}
			for _, c := range e.Causes {
				t := c.ErrorKind.(*kind.Type)
				all.Got, all.Want = t.Got, append(all.Want, t.Want...)
			}
			return violation(all, e.InstanceLocation)
		}
		if len(causes) > 1 {
			causes = nil
		}
	default:
		causes = nil
	}
	if len(causes) == 0 {
		return violation(e.ErrorKind, e.InstanceLocation)
	}
	var first *Violation
	for _, c := range causes {
		v := firstViolation(c)
		if first == nil || cmp.Or(cmp.Compare(v.Kind, first.Kind), cmp.Compare(v.Param, first.Param), cmp.Compare(v.Detail, first.Detail)) < 0 {
			first = v
		}
	}
	return first
}

func violation(cause jsonschema.ErrorKind, path []string) *Violation {
	v := &Violation{Kind: WrongValue, Detail: "must fit the schema"}
	switch k := cause.(type) {
	case *kind.AdditionalProperties:
		v.Kind, v.Detail, path = UnknownParameter, "is unknown", append(slices.Clone(path), slices.Min(k.Properties))
	case *kind.Required:
		v.Kind, v.Detail, path = MissingParameter, "is required", append(slices.Clone(path), k.Missing[0])
	case *kind.Type:
		v.Kind, v.Detail = WrongType, fmt.Sprintf("must be of type %s, not %s", strings.Join(k.Want, " or "), k.Got)
	case *kind.Enum:
		want, _ := json.Marshal(k.Want)
		v.Detail = "must be one of " + string(want)
	case *kind.Const:
		want, _ := json.Marshal(k.Want)
		v.Detail = "must be " + string(want)
	case *kind.Minimum:
		v.Detail = "must be at least " + decimal(k.Want.Float64())
	case *kind.Maximum:
		v.Detail = "must be at most " + decimal(k.Want.Float64())
	case *kind.ExclusiveMinimum:
		v.Detail = "must be more than " + decimal(k.Want.Float64())
	case *kind.ExclusiveMaximum:
		v.Detail = "must be less than " + decimal(k.Want.Float64())
	case *kind.MultipleOf:
		v.Detail = "must be a multiple of " + decimal(k.Want.Float64())
	case *kind.MinLength:
		v.Detail = fmt.Sprintf("must have a length of at least %d", k.Want)
	case *kind.MaxLength:
		v.Detail = fmt.Sprintf("must have a length of at most %d", k.Want)
	case *kind.MinItems:
		v.Detail = fmt.Sprintf("must have a length of at least %d", k.Want)
	case *kind.MaxItems:
		v.Detail = fmt.Sprintf("must have a length of at most %d", k.Want)
	case *kind.UniqueItems:
		v.Detail = "must not repeat an item"
	case *kind.Pattern:
		v.Detail = "must match " + k.Want
	}
	if len(path) > 0 {
		v.Param = path[0]
	}
	if len(path) > 1 {
		v.Detail = fmt.Sprintf("is invalid: %.80q %s", strings.Join(path[1:], "."), v.Detail)
	}
	return v
}

func decimal(f float64, _ bool) string { return strconv.FormatFloat(f, 'f', -1, 64) }
