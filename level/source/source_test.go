package source_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cellblock/level/source"
)

func TestDecodeReadsTextHoweverItWasSaved(t *testing.T) {
	const want = "v é\n"
	for _, saved := range []string{
		want, "v é\r\n", "v é\r", "\ufeffv é\n", "\xff\xfev\x00 \x00\xe9\x00\n\x00", "\xfe\xff\x00v\x00 \x00\xe9\x00\n",
	} {
		if got := source.Decode("a", []byte(saved)).Text; got != want {
			t.Errorf("%q is read as %q, want %q", saved, got, want)
		}
	}
	if source.Decode("a", []byte("\xe9")) == source.Decode("a", []byte("\xe8")) {
		t.Error("two Latin-1 letters became one")
	}
}

func TestOpenNamesUnmarkedUTF16(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	if err := os.WriteFile(path, []byte("v\x00 \x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := source.Open(path); err == nil || !strings.Contains(err.Error(), "UTF-16 without") {
		t.Errorf("got %v", err)
	}
}

func TestAnErrorIsOnePrintableLine(t *testing.T) {
	got := source.File{Path: "a\x1b[2J"}.AtCell(3, 4, "b\n\u202ec").Error()
	if want := "a\ufffd[2J:3:4: b\ufffd\ufffdc"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
