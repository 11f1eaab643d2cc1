package cli

import (
	"io"
	"runtime/debug"
	"strings"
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

func TestAWrongCommandLineSaysWhatWouldBeRight(t *testing.T) {
	for line, want := range map[string]string{
		"plya":             "\n  play\n",
		"root.go":          "cellblock play root.go",
		"render":           "Usage: cellblock render MAP|MODEL",
		"play --colour 16": "cellblock play --help",
	} {
		var stderr strings.Builder
		if status := Main(strings.Fields(line), io.Discard, &stderr); status != 1 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: status %d, and %q", line, status, &stderr)
		}
	}
}
