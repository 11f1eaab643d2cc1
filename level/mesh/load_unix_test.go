//go:build unix

package mesh

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"cellblock/level/source"
)

func TestAPipeIsRefusedUnopened(t *testing.T) {
	folder := t.TempDir()
	if err := unix.Mkfifo(filepath.Join(folder, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"t.obj": "mtllib pipe\n" + tetraOBJ,
		"t.an8": `texture { "t" file { "pipe" } } material { "m" surface { diffuse { texturename { "t" } } } }` + an8Object(`cube { material { "m" } }`),
	} {
		m, err := parse(source.File{Path: filepath.Join(folder, name), Text: text})
		if err == nil {
			err = errors.Join(m.Warnings...)
		}
		if err == nil || !strings.Contains(err.Error(), "pipe: not a regular file") {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
