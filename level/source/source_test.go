package source_test

import (
	"testing"

	"cellblock/level/source"
)

func TestDecodeReadsTextHoweverItWasSaved(t *testing.T) {
	const want = "v é\n"
	for _, saved := range []string{
		want, "v é\r\n", "v é\r", "\ufeffv é\n", "v \xe9\n", "\ufeffv \xe9\n",
		"\xff\xfev\x00 \x00\xe9\x00\n\x00", "v\x00 \x00\xe9\x00\r\x00\n\x00",
		"\xfe\xff\x00v\x00 \x00\xe9\x00\n", "\x00v\x00 \x00\xe9\x00\n",
	} {
		if got := source.Decode("a", []byte(saved)).Text; got != want {
			t.Errorf("%q is read as %q, want %q", saved, got, want)
		}
	}
	if got := source.Decode("a", []byte("世\xe9")).Text; got != "世é" {
		t.Errorf("UTF-8 beside a stray byte is read as %q", got)
	}
}

func TestAnErrorIsOnePrintableLine(t *testing.T) {
	got := source.File{Path: "a\x1b[2J"}.AtCell(3, 4, "b\n\u202ec").Error()
	if want := "a\ufffd[2J:3:4: b\ufffd\ufffdc"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
