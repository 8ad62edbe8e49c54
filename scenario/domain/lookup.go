package domain

import (
	"slices"
	"strings"
)

func find[T any](items []*T, is func(*T) bool) *T {
	if i := slices.IndexFunc(items, is); i >= 0 {
		return items[i]
	}
	return nil
}

// Entity returns the entity with this name, or nil.
func (d *Domain) Entity(name string) *Entity {
	return find(d.Entities, func(e *Entity) bool { return e.Name == name })
}

// Tool returns the tool with this name, or nil.
func (d *Domain) Tool(name string) *Tool {
	return find(d.Tools, func(t *Tool) bool { return t.Name == name })
}

// Field returns the field with this name, which may be the id's, or nil.
func (e *Entity) Field(name string) *Field {
	if name == e.Key.Name {
		return e.Key
	}
	return find(e.Fields, func(f *Field) bool { return f.Name == name })
}

// At returns the field at a path, or nil, and the ref field that leads to it, if any.
func (e *Entity) At(path string) (via, field *Field) {
	first, rest, crosses := strings.Cut(path, ".")
	if !crosses {
		return nil, e.Field(path)
	}
	if via = e.Field(first); via == nil || via.To == nil || via.List {
		return nil, nil
	}
	return via, via.To.Field(rest)
}

// Param returns the parameter with this name, or nil.
func (t *Tool) Param(name string) *Param {
	return find(t.Params, func(p *Param) bool { return p.Name == name })
}

// WithRole returns the first parameter that has this role, or nil.
func (t *Tool) WithRole(role Role) *Param {
	return find(t.Params, func(p *Param) bool { return p.Role == role })
}

// Pager returns the parameter that turns a search's pages, or nil.
func (t *Tool) Pager() *Param {
	return find(t.Params, func(p *Param) bool { return p.Role == Page || p.Role == Offset || p.Role == Cursor })
}

// Shows reports whether the tool's results hold a field of its entity.
func (t *Tool) Shows(f *Field) bool {
	return t.Show == nil || f == t.Of.Key || slices.Contains(t.Show, f.Name)
}

// Writes reports whether the tool changes records of its entity.
func (t *Tool) Writes() bool { return t.Op != Search && t.Op != Get && t.Of != nil }

// Numeric reports whether the field holds numbers.
func (f *Field) Numeric() bool { return f.Type == Integer || f.Type == Number || f.Type == Money }

// Dated reports whether the field holds days, with or without a time.
func (f *Field) Dated() bool { return f.Type == Date || f.Type == DateTime }

// Ordered reports whether one of the field's values can be less than another.
func (f *Field) Ordered() bool { return !f.List && (f.Numeric() || f.Dated() || f.Type == Time) }

// IsStage reports whether a field is an enum or a boolean that records move through, such as a status.
func (e *Entity) IsStage(f *Field) bool {
	moved := slices.ContainsFunc(e.Domain.Tools, func(t *Tool) bool {
		v := t.Set.Get(f.Name)
		return t.Of == e && t.Op == Action && !v.IsZero() && !IsFormula(v)
	})
	return (f.Type == Enum || f.Type == Boolean) && !f.List && (moved || strings.EqualFold(f.Name, "status"))
}
