package api

import (
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
)

var (
	pageNames   = setOf("page pagenumber pagenum pageno pageindex")
	offsetNames = setOf("offset skip startindex startat")
	cursorNames = setOf("cursor pagetoken nexttoken nextcursor startcursor nextpagetoken continue continuationtoken")
	limitNames  = setOf("limit perpage pagesize size maxresult count top maxitem numresult")
	orderNames  = setOf("sort sortby orderby order sortorder direction")
	queryNames  = setOf("q query search keyword term searchterm searchquery searchtext text")
	lowerBounds = setOf("min minimum from after since start begin gte gt earliest")
	upperBounds = setOf("max maximum to before until end lte lt latest")
)

// pagingRole returns the role of a parameter that turns pages as a domain can, or "".
func pagingRole(l leaf) domain.Role {
	fromZero := l.Get("default").Text() == "0" || l.Get("minimum").Text() == "0" && l.Get("default").Text() != "1" || strings.Contains(strings.ToLower(l.about), "zero")
	switch name, whole := key(l.words()), l.Type() == "integer" || l.Type() == "number"; {
	case pageNames[name] && whole && !fromZero:
		return domain.Page
	case offsetNames[name] && whole:
		return domain.Offset
	case cursorNames[name] && l.Type() == "string":
		return domain.Cursor
	}
	return ""
}

// shapesList reports whether a parameter is about a list's pages or order.
func shapesList(l leaf) bool {
	name := key(l.words())
	return pageNames[name] || offsetNames[name] || cursorNames[name] || limitNames[name] || orderNames[name]
}

// takeFilter maps a parameter of a search. Where pages cannot be imitated, every match is returned at once.
func (b *builder) takeFilter(t *tool, l leaf, all []leaf) error {
	pager := slices.IndexFunc(all, func(l leaf) bool { return pagingRole(l) != "" })
	switch {
	case pager >= 0 && all[pager].path == l.path:
		t.param(l, object("role", string(pagingRole(l))), jsonv.Value{})
	case pager >= 0 && limitNames[key(l.words())] && l.Type() == "integer":
		t.param(l, object("role", "limit"), jsonv.Value{})
	case shapesList(l) && l.required:
		decl := guess("", l)
		t.param(l, merged(object("type", decl.Get("type")), object("role", "ignored", "values", decl.Get("values"), "default", samples(decl)[0])), decl)
	case shapesList(l):
		return t.pass(l)
	default:
		return b.takeCondition(t, l)
	}
	return nil
}

func (b *builder) takeCondition(t *tool, l leaf) error {
	e := t.of
	f, match := e.find(l), ""
	if f == nil {
		f, match = e.bounded(l)
	}
	if f == nil && queryNames[key(l.words())] && !l.list {
		if f = e.label; f == nil && l.required {
			f = b.ensure(e, leaf{path: "name"})
			e.label = f
		}
	}
	if f == nil && l.list { // tags, for a record's tag
		f = e.find(leaf{path: singular(l.words())})
	}
	// With no schema for its records, a search's parameters are the best word on what they hold.
	if f == nil && (l.required || e.records() == nil && len(e.fields) < maxFields && match == "" && l.Type() != "boolean") {
		f = b.ensure(e, l)
		f.decl = merged(f.decl, object("quiet", !l.required && !f.decl.Get("adjective").Bool()))
	}
	if f == nil || l.to != nil || !fitsField(l, f) && !l.required {
		return t.pass(l)
	}
	if typeOf(f.decl) == domain.Prose {
		match = "contains"
	}
	decl := merged(ownValues(l, f), object("match", match))
	for _, v := range l.Enum() {
		if setOf("all any")[strings.ToLower(v.Str())] {
			decl = merged(decl, object("any", v))
		}
	}
	t.bind(l, f, decl)
	return nil
}

// bounded returns the field of which a parameter is a bound, such as min_price or startDate, or nil.
func (e *entity) bounded(l leaf) (*field, string) {
	words := wordsOf(l.words())
	match := "min"
	at := slices.IndexFunc(words, func(word string) bool { return lowerBounds[word] })
	if at < 0 {
		match, at = "max", slices.IndexFunc(words, func(word string) bool { return upperBounds[word] })
	}
	if at < 0 || l.list {
		return nil, ""
	}
	rest := strings.Join(slices.Delete(words, at, at+1), " ")
	dated := func(decl jsonv.Value) bool { return typeOf(decl) == domain.Date || typeOf(decl) == domain.DateTime }
	candidates := []*field{e.find(leaf{path: rest}), e.find(leaf{path: rest + " at"}), e.find(leaf{path: rest + " date"})}
	if moments := slices.DeleteFunc(slices.Clone(e.fields), func(f *field) bool { return !dated(f.decl) }); len(moments) == 1 && dated(guess(e.noun, l)) {
		candidates = append(candidates, moments[0])
	}
	for _, f := range candidates {
		if f != nil && f != e.id && (dated(f.decl) || !f.decl.Get("min").IsZero()) {
			return f, match
		}
	}
	return nil, match
}

// shaped adds how a tool's results are wrapped, and which fields they hold.
func (b *builder) shaped(t *tool) {
	e, style := t.of, object("record", t.wrapper)
	if t.op == domain.Search {
		style = object("list", t.wrapper, "total", t.total, "next", t.next)
	}
	var show, expand []string
	var shown []*field
	for _, l := range resultLeaves(t.record, b.bySchema) {
		shown = append(shown, e.find(l))
	}
	for _, f := range e.fields {
		// A field that no schema has was made up, and a filter is no use on what cannot be seen.
		if slices.Contains(shown, f) || f.worth == 0 || t.stands(f) || f == e.label {
			show = append(show, f.name)
		}
		if f.expanded && !t.deed {
			expand = append(expand, f.name)
		}
	}
	if t.op != domain.Search || t.record == nil || len(show) == len(e.fields) || !e.has(domain.Get) {
		show = nil
	}
	if t.op != domain.Get {
		expand = nil
	}
	if t.many == (t.op == domain.Search) {
		t.decl = merged(t.decl, object("style", style))
	}
	t.decl = merged(t.decl, object("show", show, "expand", expand))
}
