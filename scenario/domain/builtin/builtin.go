// Package builtin holds the domains that are compiled in.
package builtin

import (
	"embed"
	"errors"
	"sync"

	"github.com/wildgym/wildgym/scenario/domain"
)

//go:embed *.yaml
var files embed.FS

// All returns the built-in domains, in the order of their names.
var All = sync.OnceValues(func() ([]*domain.Domain, error) {
	entries, err := files.ReadDir(".")
	faults := []error{err}
	var domains []*domain.Domain
	for _, entry := range entries {
		text, _ := files.ReadFile(entry.Name()) // it was just listed
		d, err := domain.Parse(entry.Name(), string(text))
		domains, faults = append(domains, d), append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return domains, nil
})
