// Package wad reads Doom's WAD files: levels, pictures and sounds. It turns line and sector types
// into triggers, and leaves what things are to a cast.
//
// A lump is read when it is needed, so a file stays open for as long as anything made from it lives.
package wad

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"cellblock/level/source"
)

// Limits on a file. For a zip, MaxBytes holds for all its WADs together, unpacked.
const (
	MaxBytes = 256 << 20
	maxLumps = 1 << 17
)

// A File is the directory of one WAD, or of the WADs and DeHackEd patches in one zip.
type File struct {
	Path    string // names it in errors
	IWAD    bool   // a whole game, on which other files are laid
	lumps   []lump
	patched func() patch
}

// A lump is a named stretch of a file.
type lump struct {
	name string
	file *File
	data *io.SectionReader
}

// otherGames are told by a lump that only they have.
var otherGames = map[string]string{
	"WINNOWR": "Hexen", "M_HTIC": "Heretic or Hexen", "MUS_E1M1": "Heretic", "ENDSTRF": "Strife", "XLATAB": "Strife", "LEAFS": "Doom 64",
}

// Read reads the directory of a WAD, or of a zip that holds some.
func Read(name string, r io.ReaderAt, size int64) (*File, error) {
	f := &File{Path: name}
	f.patched = sync.OnceValue(f.patch)
	if size > MaxBytes {
		return nil, f.fault(fmt.Sprintf("larger than the limit of %d MiB", MaxBytes>>20))
	}
	read := f.readDirectory
	if strings.EqualFold(path.Ext(name), ".zip") {
		read = f.readZip
	}
	if err := read(io.NewSectionReader(r, 0, size)); err != nil {
		return nil, err
	}
	for _, l := range f.lumps {
		if game, found := otherGames[l.name]; found {
			return nil, f.fault(fmt.Sprintf("a WAD for %s; only Doom's and Doom II's are played", game))
		}
	}
	return f, nil
}

func (f *File) readDirectory(r *io.SectionReader) error {
	const headerSize, entrySize = 12, 16
	var header [headerSize]byte
	if _, err := r.ReadAt(header[:], 0); err != nil {
		return f.fault("not a WAD: it is too short")
	}
	switch string(header[:4]) {
	case "IWAD":
		f.IWAD = true
	case "PWAD":
	case "WAD2":
		return f.fault("a WAD for Quake; only Doom's and Doom II's are played")
	case "WAD3":
		return f.fault("a WAD for Half-Life; only Doom's and Doom II's are played")
	default:
		return f.fault("not a WAD: it does not start with IWAD or PWAD")
	}
	count, start := int(uint32At(header[:], 4)), uint32At(header[:], 8)
	if len(f.lumps)+count > maxLumps {
		return f.fault(fmt.Sprintf("the directory has more than the limit of %d lumps", maxLumps))
	}
	directory := make([]byte, count*entrySize)
	if n, _ := r.ReadAt(directory, start); n < len(directory) {
		return f.fault("the directory runs past the end: the file is cut short")
	}
	// Packers let equal lumps share their bytes, but a small file must not stand for endless reading.
	const mostSharing = 16
	room := mostSharing * r.Size()
	for entry := range slices.Chunk(directory, entrySize) {
		offset, size := uint32At(entry, 0), uint32At(entry, 4)
		l := lump{nameAt(entry, 8), f, io.NewSectionReader(r, offset, size)}
		if size > 0 && offset+size > r.Size() {
			return l.fault("it runs past the end of the file")
		}
		room -= size
		if room < 0 {
			return f.fault(fmt.Sprintf("its lumps share their bytes more than the limit of %d times over", mostSharing))
		}
		f.lumps = append(f.lumps, l)
	}
	return nil
}

// readZip unpacks an archive's WADs and patches, and lays them over each other in the order of their names.
func (f *File) readZip(r *io.SectionReader) error {
	archive, err := zip.NewReader(r, r.Size())
	if err != nil {
		return f.fault(err.Error())
	}
	members := slices.DeleteFunc(archive.File, func(m *zip.File) bool { return !isWAD(m.Name) && !isPatch(m.Name) })
	slices.SortFunc(members, func(a, b *zip.File) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	if !slices.ContainsFunc(members, func(m *zip.File) bool { return isWAD(m.Name) }) {
		return f.fault("there is no WAD in it")
	}
	room := uint64(MaxBytes)
	for _, member := range members {
		if member.UncompressedSize64 > room {
			return f.fault(fmt.Sprintf("unpacked, it is larger than the limit of %d MiB", MaxBytes>>20))
		}
		room -= member.UncompressedSize64
	}
	for _, member := range members {
		data, err := unpack(member)
		if err != nil {
			return f.fault(fmt.Sprintf("%s: %v", member.Name, err))
		}
		if isPatch(member.Name) {
			f.lumps = append(f.lumps, lump{"DEHACKED", f, data})
		} else if err := f.readDirectory(data); err != nil {
			return err
		}
	}
	return nil
}

// unpack relies on package zip, which fails a member that is longer than its header says.
func unpack(member *zip.File) (*io.SectionReader, error) {
	r, err := member.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

// isWAD passes over the "._" companions that macOS packs beside each file.
func isWAD(name string) bool {
	return strings.EqualFold(path.Ext(name), ".wad") && !strings.HasPrefix(path.Base(name), "._")
}

func isPatch(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return (extension == ".deh" || extension == ".bex") && !strings.HasPrefix(path.Base(name), "._")
}

// Recognises reports whether a file is a WAD, or a zip that holds one.
func Recognises(name string, r io.ReaderAt, size int64) bool {
	if !strings.EqualFold(path.Ext(name), ".zip") {
		var magic [4]byte
		_, err := r.ReadAt(magic[:], 0)
		return isWAD(name) || err == nil && (string(magic[:]) == "IWAD" || string(magic[:]) == "PWAD")
	}
	archive, err := zip.NewReader(r, size)
	return err == nil && slices.ContainsFunc(archive.File, func(m *zip.File) bool { return isWAD(m.Name) })
}

func (f *File) fault(cause string) error { return &source.Error{File: f.Path, Cause: cause} }

func (l lump) fault(cause string) error { return l.file.fault("lump " + l.name + ": " + cause) }

// read returns a lump's bytes. No lump of a classic kind comes near the limit.
func (l lump) read() ([]byte, error) {
	const limit = 16 << 20
	if l.data.Size() > limit {
		return nil, l.fault(fmt.Sprintf("larger than the limit of %d MiB", limit>>20))
	}
	data := make([]byte, l.data.Size())
	if n, err := l.data.ReadAt(data, 0); n < len(data) {
		return nil, l.fault(err.Error())
	}
	return data, nil
}

func int16At(b []byte, at int) int    { return int(int16(binary.LittleEndian.Uint16(b[at:]))) }
func uint16At(b []byte, at int) int   { return int(binary.LittleEndian.Uint16(b[at:])) }
func uint32At(b []byte, at int) int64 { return int64(binary.LittleEndian.Uint32(b[at:])) }

// nameAt reads a name of eight bytes, which ends at the first NUL and has no case.
func nameAt(b []byte, at int) string {
	name, _, _ := bytes.Cut(b[at:at+8], []byte{0})
	return strings.ToUpper(string(name))
}
