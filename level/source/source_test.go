package source_test

import (
	"archive/zip"
	"bytes"
	"hash/crc32"
	"path/filepath"
	"strings"
	"testing"

	"cellblock/internal/testfile"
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
	testfile.Write(t, "", path, "v\x00 \x00")
	if _, err := (source.Root{}).Open(path); err == nil || !strings.Contains(err.Error(), "UTF-16 without") {
		t.Errorf("got %v", err)
	}
}

func TestAnErrorIsOnePrintableLine(t *testing.T) {
	got := source.File{Path: "a\x1b[2J"}.AtCell(3, 4, "b\n\u202ec").Error()
	if want := "a\ufffd[2J:3:4: b\ufffd\ufffdc"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAZipIsBoundedAndKeepsToItself(t *testing.T) {
	t.Chdir(t.TempDir())
	open := func(declared uint64) (source.Root, error) {
		var data bytes.Buffer
		archive := zip.NewWriter(&data)
		entry, _ := archive.CreateRaw(&zip.FileHeader{Name: "a.txt", CompressedSize64: 2, UncompressedSize64: declared, CRC32: crc32.ChecksumIEEE([]byte("hi"))})
		_, _ = entry.Write([]byte("hi"))
		if err := archive.Close(); err != nil {
			t.Fatal(err)
		}
		testfile.Write(t, ".", "a.zip", data.String(), "b.txt", "")
		return source.Root{}.Zip("a.zip")
	}
	root, err := open(2)
	if err != nil {
		t.Fatal(err)
	}
	if file, err := root.Open("a.zip/a.txt"); file.Text != "hi" {
		t.Error(file.Text, err)
	}
	if _, err := root.Open("a.zip/../b.txt"); err == nil || !strings.Contains(err.Error(), "outside a.zip") {
		t.Errorf("a file beside the zip gives %v", err)
	}
	if _, err := open(1 << 40); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a vast entry gives %v", err)
	}
	root, _ = open(1)
	if _, err := root.Read("a.zip/a.txt"); err == nil {
		t.Error("an entry larger than it declares is read")
	}
}
