// Package source reads the files that levels and models come from, within limits, and says where
// in them something is wrong.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cellblock/internal/plaintext"
)

// A File is text to be parsed.
type File struct {
	Path string // names it in errors; other files that it mentions are found from here
	Text string // with "\n" for every line ending
	Root Root   // holds the files that it may mention
}

// Decode makes a File of bytes: UTF-8, or UTF-16 after its byte order mark. It undoes what copying
// from a page or a chat adds: no-break spaces, and the lines of backticks round code.
func Decode(path string, data []byte) File {
	text := strings.ReplaceAll(plaintext.Decode(data), "\u00a0", " ")
	if strings.Contains(Head(text), "```") {
		text = codeFence.ReplaceAllString(text, "")
	}
	return File{Path: path, Text: text}
}

var codeFence = regexp.MustCompile("(?m)^[ \t]*```\\w*[ \t]*$")

// Head is as much of a file as is needed to tell its format. It ends with a whole line, unless they are very long.
func Head(text string) string {
	const size = 16 << 10
	text = text[:min(len(text), size)]
	if end := strings.LastIndexByte(text, '\n'); len(text) == size && end > size/2 {
		return text[:end]
	}
	return text
}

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

// Few lists the first so many names, and counts the rest.
func Few(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// MaxErrors is the most errors of one file that are reported.
const MaxErrors = 20

// Errors gathers the faults of a file, so that its author can mend them all at once.
type Errors struct{ all []*Error }

// Add notes a fault, unless it has been noted or the list is full.
func (e *Errors) Add(fault *Error) {
	if !e.Full() && !slices.ContainsFunc(e.all, func(noted *Error) bool { return *noted == *fault }) {
		e.all = append(e.all, fault)
	}
}

// Len is the number of faults noted.
func (e *Errors) Len() int { return len(e.all) }

// Full reports whether further faults would be dropped.
func (e *Errors) Full() bool { return len(e.all) == MaxErrors }

// List is the faults in the order of their lines.
func (e *Errors) List() (list []error) {
	slices.SortStableFunc(e.all, func(a, b *Error) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	for _, fault := range e.all {
		list = append(list, fault)
	}
	return list
}

// Err is nil, or the faults joined, one to a line.
func (e *Errors) Err() error { return errors.Join(e.List()...) }

// Split lists the errors that were joined into one.
func Split(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return joined.Unwrap()
	}
	return []error{err}
}
