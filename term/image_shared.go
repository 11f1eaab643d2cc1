package term

import (
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// A sharedMemory hands images to a terminal on the same machine. The terminal removes each when it
// has read it, which frees its name for another.
type sharedMemory struct {
	paths, offers [8]string
	next          int
}

// newSharedMemory uses POSIX shared memory where that is a folder. Elsewhere Go cannot reach it
// without cgo, and temporary files, which never get further than the page cache, stand in.
func newSharedMemory(folder string) *sharedMemory {
	m, unique := new(sharedMemory), rand.Text()
	_, missing := os.Stat(folder)
	for i := range m.paths {
		name := fmt.Sprintf("tty-graphics-protocol-%s-%d", unique, i) // terminals remove only files so named
		path, medium, told := filepath.Join(folder, name), "s", "/"+name
		if missing != nil {
			path = filepath.Join(os.TempDir(), name)
			medium, told = "t", path
		}
		m.paths[i], m.offers[i] = path, ",t="+medium+";"+base64.StdEncoding.EncodeToString([]byte(told))+endImage
	}
	return m
}

// appendOffer stores pixels, and ends a command with where they are.
func (m *sharedMemory) appendOffer(dst, pixels []byte) ([]byte, error) {
	path, offer := m.paths[m.next], m.offers[m.next]
	m.next = (m.next + 1) % len(m.paths)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	_, err = file.Write(pixels)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	return append(dst, offer...), nil
}

// release removes whatever the terminal has not.
func (m *sharedMemory) release() {
	for _, path := range m.paths {
		_ = os.Remove(path) // most are gone already
	}
}
