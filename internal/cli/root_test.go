package cli

import (
	"runtime/debug"
	"testing"
)

func TestVersion(t *testing.T) {
	for _, c := range []struct{ stamp, module, want string }{
		{"1.2.0", "v1.1.0", "1.2.0"}, {"", "v1.1.0", "v1.1.0"}, {"", "(devel)", "development build"}, {"", "", "development build"},
	} {
		if got := versionOf(c.stamp, &debug.BuildInfo{Main: debug.Module{Version: c.module}}); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
