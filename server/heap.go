package server

import (
	"os"
	"sync"
)

var ballast []byte //nolint:unused // its size is its use

// SpareTheCollector lets the process make 64 MiB more garbage between
// collections. A small heap is otherwise collected many times a second, and each
// time all the scenarios are marked again. The ballast is never touched, so it
// takes no memory itself. Whoever sets GOGC or GOMEMLIMIT keeps control.
var SpareTheCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 64<<20)
	}
})
