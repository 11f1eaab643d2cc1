package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestViewRefusesABadModelBeforeTouchingTheScreen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bad.obj")
	if err := os.WriteFile(path, []byte("v 0 0 0\nf 1 1 2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	if status := Main([]string{"view", path}, &stdout, &stderr); status != 1 || stdout.Len() > 0 || !strings.HasPrefix(stderr.String(), path+":2: there is no vertex 2") {
		t.Errorf("status %d, output %q, errors %q", status, stdout.String(), stderr.String())
	}
}
