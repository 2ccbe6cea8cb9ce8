package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/bufplace/bufplace/milp"
)

// version is set by a release build, with -ldflags "-X main.version=...".
var version string

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionText() string {
	text := fmt.Sprintf("bufplace %s (%s %s/%s)\n", buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	highsVersion, path, err := milp.Library()
	if err != nil {
		return text + fmt.Sprintf("no HiGHS: %v\n", err)
	}
	return text + fmt.Sprintf("HiGHS %s (%s)\n", highsVersion, path)
}
