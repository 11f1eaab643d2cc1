// Package source reads the files that levels and models come from, within limits, and says where
// in them something is wrong.
package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"cellblock/internal/plaintext"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 32 << 20

// Read returns the bytes of a regular file. Devices and pipes are refused without being opened.
func Read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if !info.Mode().IsRegular() {
		return nil, &Error{File: path, Cause: "not a regular file"}
	}
	tooLarge := &Error{File: path, Cause: fmt.Sprintf("larger than the limit of %d MiB", MaxBytes>>20)}
	if info.Size() > MaxBytes {
		return nil, tooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	// Reading no more than Stat promised also keeps clear of endless files that claim to be empty.
	data, err := io.ReadAll(io.LimitReader(file, info.Size()))
	if err != nil {
		return nil, unreadable(path, err)
	}
	return data, nil
}

func unreadable(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &Error{File: path, Cause: err.Error()}
}

// A File is text to be parsed.
type File struct {
	Path string // names it in errors; other files that it mentions are found from here
	Text string // with "\n" for every line ending
}

// Open reads a text file.
func Open(path string) (File, error) {
	data, err := Read(path)
	file := Decode(path, data)
	if strings.ContainsRune(file.Text[:min(len(file.Text), 16)], 0) {
		err = file.At(1, "not text, or UTF-16 without a byte order mark; save it as UTF-8")
	}
	return file, err
}

// Decode makes a File of bytes: UTF-8, or UTF-16 after its byte order mark.
func Decode(path string, data []byte) File { return File{path, plaintext.Decode(data)} }

// At is an error on a line, counted from 1.
func (f File) At(line int, cause string) *Error {
	return &Error{File: f.Path, Line: line, Cause: cause}
}

// AtCell is an error at a line and a column, both counted from 1.
func (f File) AtCell(line, column int, cause string) *Error {
	return &Error{f.Path, line, column, cause}
}

// An Error is a fault or a warning at a place in a file.
type Error struct {
	File         string
	Line, Column int // 0 where there is none
	Cause        string
}

// Error is "file:line:column: cause" on one line, with nothing in it that a terminal would obey.
func (e *Error) Error() string {
	place := e.File
	for _, n := range []int{e.Line, e.Column} {
		if n > 0 {
			place += fmt.Sprintf(":%d", n)
		}
	}
	return plaintext.Visible(place + ": " + e.Cause)
}

// Quote shows a piece of a file in a message, cut short if it is long.
func Quote(s string) string {
	const longest = 40
	if len(s) > longest {
		s = strings.ToValidUTF8(s[:longest], "") + "..."
	}
	return fmt.Sprintf("%q", s)
}
