// Package testfile writes the files that tests need, and reads those that they keep compressed.
package testfile

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Gunzip returns what a gzip file holds, or ends the test.
func Gunzip(t testing.TB, path string) []byte {
	t.Helper()
	packed, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer packed.Close()
	r, err := gzip.NewReader(packed)
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Write puts pairs of names and contents in a folder, which it makes if need be. It returns the first one's path.
func Write(t testing.TB, folder string, files ...string) string {
	t.Helper()
	for file := range slices.Chunk(files, 2) {
		path := filepath.Join(folder, file[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(file[1]), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(folder, files[0])
}

// Zip is an archive of pairs of names and contents, in that order.
func Zip(t testing.TB, files ...string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for file := range slices.Chunk(files, 2) {
		entry, err := archive.Create(file[0])
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(entry, file[1]) // a buffer takes every write
	}
	_ = archive.Close()
	return data.Bytes()
}
