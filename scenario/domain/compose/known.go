package compose

import (
	"slices"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/domain/goal"
)

// known is what the tools have shown to the golden agent. It only grows, and the newest entry counts.
type known struct {
	sightings []sighting
	searches  []search
	looks     []look
}

// origin is the task, and the nodes of it, that showed something.
type origin struct {
	task  int
	nodes []string
}

type sighting struct {
	origin
	of    *domain.Entity
	id    string
	tool  *domain.Tool // says which fields; nil is all
	stale bool         // the record changed out of sight
}

// A search has shown every record that passes its filters.
type search struct {
	origin
	of      *domain.Entity
	filters []*goal.Filter
	stale   bool // the table changed
}

type look struct {
	origin
	tool *domain.Tool
	args jsonv.Value
}

// fork returns a copy that can grow by itself.
func (k known) fork() known {
	return known{slices.Clip(k.sightings), slices.Clip(k.searches), slices.Clip(k.looks)}
}

// clone returns a copy with no room to spare.
func (k known) clone() known {
	return known{slices.Clone(k.sightings), slices.Clone(k.searches), slices.Clone(k.looks)}
}

// asOf returns the part of k that an earlier state of it held.
func (k known) asOf(earlier known) known {
	return known{k.sightings[:len(earlier.sightings)], k.searches[:len(earlier.searches)], k.looks[:len(earlier.looks)]}.fork()
}

// sighted returns where a record's field was shown, or nil.
func (k *known) sighted(of *domain.Entity, id string, f *domain.Field) *origin {
	for i := len(k.sightings) - 1; i >= 0; i-- {
		switch s := &k.sightings[i]; {
		case s.of != of || s.id != id:
		case s.stale && f != of.Label && f != of.Key:
			return nil
		case !s.stale && (s.tool == nil || s.tool.Shows(f)):
			return &s.origin
		}
	}
	return nil
}

// searched returns where every record that passes the filters was shown, or nil.
func (k *known) searched(of *domain.Entity, filters []*goal.Filter) *origin {
	lacks := func(used *goal.Filter) bool {
		return !slices.ContainsFunc(filters, func(f *goal.Filter) bool {
			return f.Field == used.Field && f.Match == used.Match && jsonv.Equal(f.Value, used.Value)
		})
	}
	for i := len(k.searches) - 1; i >= 0; i-- {
		switch s := &k.searches[i]; {
		case s.of != of:
		case s.stale:
			return nil
		case !slices.ContainsFunc(s.filters, lacks):
			return &s.origin
		}
	}
	return nil
}

func (k *known) looked(tool *domain.Tool, args jsonv.Value) *origin {
	for i := range k.looks {
		if l := &k.looks[i]; l.tool == tool && jsonv.Equal(l.args, args) {
			return &l.origin
		}
	}
	return nil
}
