// Package build says which wildgym this is.
package build

import (
	"runtime/debug"
	"sync"
)

// version can be set by the linker, for a build that is made outside a checkout:
//
//	-ldflags "-X github.com/wildgym/wildgym/internal/build.version=v1.2.3"
var version string

// Version returns the module's version as Go stamped it, which for a checkout
// holds the commit. It is "devel" for a build that has no stamp.
var Version = sync.OnceValue(func() string {
	if version != "" {
		return version
	}
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "" || info.Main.Version == "(devel)" {
		return "devel"
	}
	return info.Main.Version
})
