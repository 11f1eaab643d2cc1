package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestRenderSaysWhichFlagAPictureCannotFollow(t *testing.T) {
	for flag, told := range map[string]bool{"--color 256": true, "--color 16": true, "--glyphs ascii": true, "--color 24bit": false, "--glyphs fine": false} {
		got := command(append([]string{"render", "cellblock", "--size", "8x4", "-o", filepath.Join(t.TempDir(), "a.png")}, strings.Fields(flag)...)...)
		if got.status != 0 || strings.Contains(got.stderr, flag) != told {
			t.Errorf("%s: %+v", flag, got)
		}
	}
}
