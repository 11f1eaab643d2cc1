package source

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Limits on what is read.
const (
	MaxBytes      = 32 << 20  // of one file, a zip included
	maxUnpacked   = 128 << 20 // of all the files in a zip
	maxZipEntries = 4096
)

// A Root is a folder or a zip outside which nothing is opened, whether by an absolute path, by ".."
// or by a link. Its methods take whole paths, which start with its own: "maps.zip/one.toml". It needs
// no closing. The zero Root is the whole machine.
type Root struct {
	fsys fs.FS
	path string
}

// Folder is the Root of a folder.
func Folder(path string) Root { return Root{folder(path), path} }

// Zip reads the zip at a path, as a Root of its own. Its error is an *Error.
func (r Root) Zip(path string) (Root, error) {
	data, err := r.Read(path)
	if err != nil {
		return Root{}, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Root{}, unreadable(path, err)
	}
	// Package zip refuses to unpack more than an entry declares.
	var size uint64
	for _, entry := range archive.File {
		size += min(entry.UncompressedSize64, maxUnpacked+1)
	}
	if size > maxUnpacked || len(archive.File) > maxZipEntries {
		return Root{}, &Error{File: path, Cause: fmt.Sprintf("it unpacks to more than the limit of %d MiB or %d files", maxUnpacked>>20, maxZipEntries)}
	}
	return Root{archive, path}, nil
}

// Within narrows r to one of its folders.
func (r Root) Within(path string) (Root, error) {
	if _, onDisk := r.fsys.(folder); onDisk || r.fsys == nil {
		_, err := r.Stat(path) // a link to elsewhere fails here
		if err != nil {
			return Root{}, unreadable(path, err)
		}
		return Folder(path), nil
	}
	fsys, name, err := r.locate(path)
	if err == nil {
		fsys, err = fs.Sub(fsys, name)
	}
	if err != nil {
		return Root{}, unreadable(path, err)
	}
	return Root{fsys, path}, nil
}

// locate gives the file system that holds a path, and the name that it has there.
func (r Root) locate(path string) (fsys fs.FS, name string, err error) {
	if r.fsys == nil {
		return machine{}, path, nil
	}
	name, err = filepath.Rel(r.path, path)
	if err != nil || !filepath.IsLocal(name) {
		return nil, "", fmt.Errorf("it lies outside %s", filepath.Base(r.path))
	}
	return r.fsys, filepath.ToSlash(name), nil
}

// Stat describes a file without opening it.
func (r Root) Stat(path string) (fs.FileInfo, error) {
	fsys, name, err := r.locate(path)
	if err != nil {
		return nil, err
	}
	return fs.Stat(fsys, name)
}

// ReadDir lists a folder in the order of the names.
func (r Root) ReadDir(path string) ([]fs.DirEntry, error) {
	// Opening a pipe would wait for a writer.
	if info, err := r.Stat(path); err != nil || !info.IsDir() {
		return nil, unreadable(path, cmp.Or(err, errors.New("not a folder")))
	}
	fsys, name, _ := r.locate(path)
	return fs.ReadDir(fsys, name)
}

// OpenFile opens a regular file, and gives its size. Devices and pipes are refused without being
// opened. Its error is an *Error.
func (r Root) OpenFile(path string) (file fs.File, size int64, err error) {
	info, err := r.Stat(path)
	if err != nil {
		return nil, 0, unreadable(path, err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, &Error{File: path, Cause: "not a regular file"}
	}
	fsys, name, _ := r.locate(path)
	file, err = fsys.Open(name)
	if err != nil {
		return nil, 0, unreadable(path, err)
	}
	return file, info.Size(), nil
}

// Read returns the bytes of a regular file. Its error is an *Error.
func (r Root) Read(path string) ([]byte, error) {
	file, size, err := r.OpenFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > MaxBytes {
		return nil, &Error{File: path, Cause: fmt.Sprintf("larger than the limit of %d MiB", MaxBytes>>20)}
	}
	// The limit keeps clear of endless files that claim to be empty. The one byte more takes a zip's
	// entry to its end, where its checksum is tested.
	data, err := io.ReadAll(io.LimitReader(file, size+1))
	if err != nil {
		return nil, unreadable(path, err)
	}
	return data, nil
}

// Open reads a text file. Its error is an *Error.
func (r Root) Open(path string) (File, error) {
	data, err := r.Read(path)
	file := Decode(path, data)
	file.Root = r
	if strings.ContainsRune(file.Text[:min(len(file.Text), 16)], 0) {
		err = file.At(1, "not text, or UTF-16 without a byte order mark; save it as UTF-8")
	}
	return file, err
}

func unreadable(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &Error{File: path, Cause: err.Error()}
}

// machine is every file, by the operating system's own paths.
type machine struct{}

func (machine) Open(path string) (fs.File, error)     { return os.Open(path) }
func (machine) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

// A folder opens its os.Root for each call, and so holds no descriptor between them.
type folder string

func (f folder) Open(name string) (fs.File, error) { return os.OpenInRoot(string(f), name) }

func (f folder) Stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.Stat(name)
}
