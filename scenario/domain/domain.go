// Package domain reads a domain: one file that declares an API's entities, tools
// and rules, and what people call them. The file's format is public
// (docs/domains.md); this Go API is the server's own.
//
// The subpackages do the rest: backend draws worlds and runs tools, goal holds
// what a user can want, compose makes dialogues, and phrase words them.
package domain

import (
	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/script"
)

// Version is the newest version of the format.
const Version = 1

// Domain is immutable once loaded. The fields of these types that have no key in
// the file are filled in by loading, and so is every default.
type Domain struct {
	Version   int         `json:"version" doc:"The format's version: 1."`
	Name      string      `json:"domain" doc:"The domain's name, in lower-case letters, digits, - and _."`
	Policy    string      `json:"policy" doc:"The start of the system message. The rules follow it."`
	HeldOut   bool        `json:"held_out" doc:"In a mix, the domain is kept for the unseen split."`
	Clock     string      `json:"clock" doc:"A fixed present, as 2026-03-12 09:30:00. By default each world has its own."`
	Currency  string      `json:"currency" doc:"The sign before an amount of money. The default is $."`
	Style     Style       `json:"style" doc:"The shape of results and errors."`
	Entities  []*Entity   `json:"entities" doc:"The kinds of record, by name."`
	Tools     []*Tool     `json:"tools" doc:"The tools, by the name that the agent sees. Most model APIs refuse a name that has a dot."`
	Rules     []Rule      `json:"rules" doc:"What the system message demands, and code checks."`
	Knowledge []*Question `json:"knowledge" doc:"Questions that need no tool, each with a short answer."`

	// Origin is the file, for messages.
	Origin string `json:"-"`
	// Source is the file's content, with the records of other files put in.
	Source jsonv.Value `json:"-"`
	// Files are the files of records that it read.
	Files []string `json:"-"`
	// Fingerprint changes with the content, and not with comments or layout.
	Fingerprint string `json:"-"`
}

// Style is how an API shapes what it returns.
type Style struct {
	List     string `json:"list" doc:"The key that holds a list of results. With none a list is bare, or under results if it has pages or a total."`
	Record   string `json:"record" doc:"The key that wraps a single result."`
	Total    string `json:"total" doc:"The key for the number of matches."`
	Next     string `json:"next" doc:"The key for the next page, offset or cursor. The default is next_page, and so on."`
	Paging   Role   `json:"paging" doc:"Gives each search a parameter of this role." enum:"page offset cursor none"`
	PageSize int    `json:"page_size" doc:"Records on a page. The default is 10. A limit can lower it, but not raise it."`
	Errors   string `json:"errors" doc:"How errors are worded: code starts one with NOT_FOUND, and http with 404 Not Found." enum:"plain code http"`
}

// Entity is a kind of record.
type Entity struct {
	Name    string      `json:"-"`
	Called  []string    `json:"called" doc:"What people call one. The default is the entity's name."`
	Plural  []string    `json:"plural" doc:"The plural of each word in called, where it is not regular."`
	Mine    bool        `json:"mine" doc:"The records are the user's own: my order."`
	ID      ID          `json:"id" doc:"The id's pattern, or its field, type and pattern. The default is two letters and five digits."`
	NamedBy string      `json:"name" doc:"The field by which people name a record."`
	KnownAs []string    `json:"known_as" doc:"How a name is said, with {} for it: the {} project."`
	Count   int         `json:"count" doc:"Records in a world. The default is 12, or all of records. A smaller count takes a sample of them. There are fewer if a unique field runs out of values."`
	Twins   int         `json:"twins" doc:"How many records repeat the name of another."`
	Records jsonv.Value `json:"records" doc:"Records to start from, or the name of a file of them. Missing fields are drawn. Use it for values that belong together, such as a title and its author."`
	Fields  []*Field    `json:"fields" doc:"The fields, by name, in the order in which they are drawn."`

	Domain *Domain `json:"-"`
	// Table is the entity's table in the state.
	Table string `json:"-"`
	// Key is the id as a field. It is not among Fields.
	Key *Field `json:"-"`
	// Label is the field that NamedBy names, or nil.
	Label *Field `json:"-"`
}

// ID says what an entity's ids look like.
type ID struct {
	Field   string `json:"field" doc:"The id's key in results. The default is id."`
	Type    Type   `json:"type" doc:"The default is text." enum:"text integer"`
	Pattern string `json:"pattern" doc:"As for a field, or uuid."`
}

// Type is the type of a field's values.
type Type string

// The types. Prose is free text, which nobody searches by or asks for.
const (
	Text     Type = "text"
	Prose    Type = "prose"
	Enum     Type = "enum"
	Integer  Type = "integer"
	Number   Type = "number"
	Money    Type = "money"
	Boolean  Type = "boolean"
	Date     Type = "date"
	Time     Type = "time"
	DateTime Type = "datetime"
	Ref      Type = "ref"
)

// Field is a value of a record, of a look-up's result or of a parameter.
type Field struct {
	Name        string `json:"-"`
	Type        Type   `json:"type" doc:"By default it follows from ref, values, min or max, and is else text. Moments are stored as 2026-03-14, 2026-03-14T09:30:00Z and 09:30." enum:"text prose enum integer number money boolean date time datetime ref"`
	Ref         string `json:"ref" doc:"The entity whose id it holds."`
	List        bool   `json:"list" doc:"It holds a list of such values. On a parameter: a filter passes any of them, and a key works on each."`
	Description string `json:"description" doc:"The description of a parameter for it."`
	Path        string `json:"path" doc:"Where it stands in a result, as a dotted path. The default is its name."`
	Kind        string `json:"kind" doc:"A value can be passed to a look-up's parameter of the same kind: the weather where my hotel is. The default is draw."`

	Range
	Step    float64 `json:"step" doc:"Numbers are multiples of this: by default 1, or 0.1 for the type number. For a time it is in minutes, by default 30."`
	After   string  `json:"after" doc:"An earlier date field, from which min and max count."`
	Draw    string  `json:"draw" doc:"A built-in kind of text." enum:"person first_name last_name username email phone company city country address url word title sentence"`
	Pattern string  `json:"pattern" doc:"Text in which # is a digit, ? a capital, {a|b} a choice and {field} an earlier field."`
	From    Expr    `json:"from" doc:"A value computed from earlier fields, such as $nights * $hotel.rate. One date less another gives days."`
	Unique  bool    `json:"unique" doc:"No two records share a value."`
	Cases   []Case  `json:"cases" doc:"Other ways to draw it. The first that applies is used."`

	Called    []string            `json:"called" doc:"What people call it. The default is its name."`
	Phrase    []string            `json:"phrase" doc:"How a value follows a noun or a request to create one, with {} for it: by {}. A date in on {} may become tomorrow."`
	Adjective bool                `json:"adjective" doc:"A value can stand before the noun: open tickets."`
	Ask       []string            `json:"ask" doc:"Questions for it, with {} for the record: when is {} due. In a look-up they have no {}, and may name a parameter: how hot is it in {city}."`
	Change    []string            `json:"change" doc:"Requests to update it, with {} for the record and {value}: move {} to {value}."`
	Words     map[string][]string `json:"words" doc:"What people say for each value of an enum or a boolean."`
	Unit      string              `json:"unit" doc:"What follows a number: kg, nights."`
	Least     []string            `json:"least" doc:"The superlative for its lowest value: cheapest."`
	Most      []string            `json:"most" doc:"The superlative for its highest value: most expensive."`
	Sums      bool                `json:"sums" doc:"A total over several records makes sense."`
	Quiet     bool                `json:"quiet" doc:"Users never ask for it or pick records by it. On a parameter: they leave it out if they can."`

	// To is the entity that Ref names.
	To *Entity `json:"-"`
}

// Range is where a field's values come from.
type Range struct {
	Values []jsonv.Value `json:"values" doc:"The values to draw from. Repeat one to make it likelier."`
	Min    *float64      `json:"min" doc:"The least value drawn. For a date, days from today; for a time, the hour."`
	Max    *float64      `json:"max" doc:"The greatest value drawn."`
}

// Case draws a field in another way for some records.
type Case struct {
	When []*Condition `json:"when" doc:"Conditions on earlier fields, or on ref.field."`
	Range
	Absent bool `json:"absent" doc:"The field is null."`
}

// Expr is a literal, or text such as "$amount", "-$amount", "$today + 14" or
// "$nights * $hotel.rate". A name is a parameter, or else a path from the record.
type Expr = jsonv.Value

// Condition is a test of one value. Path is a field, or a ref field and a field of its entity.
type Condition struct {
	Path string `json:"-"`
	Is   []Expr `json:"is" doc:"It is one of these."`
	Not  []Expr `json:"not" doc:"It is none of these."`
	Min  Expr   `json:"min" doc:"It is at least this."`
	Max  Expr   `json:"max" doc:"It is at most this."`
}

// Op is what a tool does.
type Op string

// The operations.
const (
	Search Op = "search"
	Get    Op = "get"
	Create Op = "create"
	Update Op = "update"
	Delete Op = "delete"
	Action Op = "action"
	Lookup Op = "lookup"
	// Script is a tool that has only a script. It is offered, and no task needs it.
	Script Op = "script"
)

// Tool is one function of the API. It has exactly one of the keys from search to lookup, or only a script.
type Tool struct {
	Name   string `json:"-"`
	Search string `json:"search" doc:"It lists this entity's records."`
	Get    string `json:"get" doc:"It returns one record of this entity."`
	Create string `json:"create" doc:"It makes a record of this entity. A field is taken from a parameter or set, is null if its parameter was left out, and is else drawn."`
	Update string `json:"update" doc:"It sets the fields that it is given."`
	Delete string `json:"delete" doc:"It removes a record of this entity."`
	Action string `json:"action" doc:"It changes a record of this entity by set and add."`
	Lookup string `json:"lookup" doc:"It returns seeded values. This is what people call them: weather forecast."`
	Script string `json:"script" doc:"Starlark that defines run(db, args), which gives a lookup's result, or run(db, args, record), which finishes an action. Alone, it is a tool that no task needs."`

	Description string      `json:"description" doc:"What the agent reads."`
	Params      []*Param    `json:"params" doc:"The parameters, by name. A dotted name is nested."`
	Parameters  jsonv.Value `json:"parameters" doc:"A JSON Schema that the agent sees in place of the one that params give. params then says what its properties mean, and must cover the required ones. The others are accepted and ignored."`
	Say         []string    `json:"say" doc:"How people ask for it, with {} for the record and {name} for a parameter. The other parameters follow by their phrase. For a look-up it is a noun phrase or a command: the weather in {city}, translate {text}."`

	Show    []string `json:"show" doc:"The fields in a result, beside the id. The default is all. A search that shows few makes the agent call get."`
	Expand  []string `json:"expand" doc:"Ref fields that are returned as records, not ids."`
	Order   string   `json:"order" doc:"The field by which a search sorts, with - before it for descending."`
	Style   Style    `json:"style" doc:"Overrides the domain's style."`
	Returns []*Field `json:"returns" doc:"The fields of a look-up's result."`
	Rows    int      `json:"rows" doc:"A look-up returns a list of this many results."`

	Needs   []*Condition `json:"needs" doc:"What must hold of the record, which for create is the new one, or the tool refuses."`
	Refusal string       `json:"refusal" doc:"The error when a need is not met."`
	Set     jsonv.Value  `json:"set" doc:"Fields to set, by path."`
	Add     jsonv.Value  `json:"add" doc:"Amounts to add to numbers, or days to dates, by path."`

	Domain *Domain `json:"-"`
	Op     Op      `json:"-"`
	// Of is the entity that it works on. It is nil for a look-up, and for a script alone.
	Of *Entity `json:"-"`
	// Code is Script, compiled, or nil.
	Code *script.Function `json:"-"`
	// Key is the parameter that picks the record, for the operations that take one.
	Key *Param `json:"-"`
}

// Role is what a parameter is for, if it is no filter and no value to write.
type Role string

// The roles.
const (
	Key       Role = "key"   // picks the record
	Scope     Role = "scope" // must equal a field of that record, as in a nested path
	Page      Role = "page"
	Offset    Role = "offset"
	Cursor    Role = "cursor"
	Limit     Role = "limit"
	Sort      Role = "sort"
	Direction Role = "direction"
	Ignored   Role = "ignored"
	Fixed     Role = "fixed" // must equal its default, which the policy states
)

// Match is how a filter compares.
type Match string

// The ways to match. AtLeast and AtMost include the bound.
const (
	Equals   Match = "equals"
	Contains Match = "contains"
	AtLeast  Match = "min"
	AtMost   Match = "max"
)

// Param is a tool's parameter. What it does not say of its values it takes from its field.
type Param struct {
	Maps     string      `json:"field" doc:"The entity's field that it stands for. The default is the one of its name."`
	Match    Match       `json:"match" doc:"How a search compares it. The default is contains for the name, else equals. Bounds are inclusive, and case does not matter." enum:"equals contains min max"`
	Role     Role        `json:"role" doc:"What it is for, if it is no filter and no value. key picks the record. scope must equal the record's field, as the owner in /owners/{id}/pets/{id}. sort takes a field's name. ignored has no effect. fixed must equal its default, which the policy should state." enum:"key scope page offset cursor limit sort direction ignored fixed"`
	Required *bool       `json:"required" doc:"By default filters, updates and parameters with a default are optional."`
	Default  jsonv.Value `json:"default" doc:"The value if it is left out."`
	Any      jsonv.Value `json:"any" doc:"For a filter: the value that lets every record pass, such as all."`
	ByName   bool        `json:"by_name" doc:"For a ref: it takes the record's name, not its id."`
	Field

	// Target is the field that Maps names, or nil.
	Target *Field `json:"-"`
	// Needed is whether a call must have it.
	Needed bool `json:"-"`
}

// Rule has one of confirm, never and after.
type Rule struct {
	Confirm []string     `json:"confirm" doc:"Tools that need the user's yes first."`
	Never   []string     `json:"never" doc:"Tools that must not be used on a record for which when holds."`
	When    []*Condition `json:"when" doc:"The conditions of never."`
	After   []string     `json:"after" doc:"Tools after which tell or judge applies."`
	Tell    []string     `json:"tell" doc:"Fields of the record that the agent must then state."`
	Judge   string       `json:"judge" doc:"A rubric for the judge."`
	Example string       `json:"example" doc:"A sentence that meets the rubric, for the golden answer."`
	Text    string       `json:"text" doc:"The rule as the system message puts it."`
}

// Question is general knowledge about the domain's subject.
type Question struct {
	Text   string `json:"-"`
	Answer string `json:"answer" doc:"A short, true answer."`
}

// SetName implements source.Named.
func (e *Entity) SetName(name string) { e.Name = name }

// SetName implements source.Named.
func (f *Field) SetName(name string) { f.Name = name }

// SetName implements source.Named.
func (t *Tool) SetName(name string) { t.Name = name }

// SetName implements source.Named.
func (c *Condition) SetName(path string) { c.Path = path }

// SetName implements source.Named.
func (q *Question) SetName(text string) { q.Text = text }
