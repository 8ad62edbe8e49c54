// Package testkit holds what the tests of several packages share.
package testkit

import (
	"fmt"
	"math"
	"strings"
)

// Lacks names the first part of a stored JSON value that a new one does not have, or is
// empty. The new one may have more keys.
func Lacks(got, want any) string { return lacks(got, want, "") }

func lacks(got, want any, at string) string {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if fault := lacks(object[key], value, at+"."+key); fault != "" {
				return fault
			}
		}
		return ""
	case []any:
		if list, _ := got.([]any); len(list) == len(want) {
			for i := range want {
				if fault := lacks(list[i], want[i], fmt.Sprintf("%s[%d]", at, i)); fault != "" {
					return fault
				}
			}
			return ""
		}
	case float64:
		tolerance := 1e-9
		if strings.Contains(at, "interval") {
			tolerance = 0.001 // The first release approximated Student's t.
		}
		if number, ok := got.(float64); ok && math.Abs(number-want) <= tolerance {
			return ""
		}
	default:
		if got == want {
			return ""
		}
	}
	return fmt.Sprintf("%s is %v, and was %v", at, got, want)
}

// Must returns a value that a test cannot go on without.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
