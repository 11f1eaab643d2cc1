package profile

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"io"
	"slices"

	"cellblock/internal/reuse"
)

// bbolt believes every count and link in its file, even in Tx.Check: one damaged byte can make it
// loop or allocate without end. So a file is checked here before bbolt follows anything in it. Each
// page is read once, and every length is tested before it is used.

// bbolt's layout, in the byte order of the machine.
const (
	pageHeaderSize   = 16 // id (8 bytes), kind (2), count of elements (2), further pages (4)
	elementSize      = 16
	bucketHeaderSize = 16 // root page (8), sequence (8); a bucket without a root page follows inline
	metaSize         = 64

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10
	longCount    = 0xffff // in a free list: the real count is the first element
)

// No store that we write comes near these.
const (
	maxNodeBytes = 5 * maxBodyBytes // bbolt splits no leaf of fewer than five values
	maxTreeDepth = 16
)

// A meta is one of the two pages that commits write in turn.
type meta struct {
	Magic, Version, PageSize, Flags uint32
	Root, Sequence                  uint64
	Freelist, Pages, Commit, Sum    uint64
}

// A checker accounts for the pages of a file.
type checker struct {
	file     io.ReaderAt
	pageSize int
	used     []bool
	buffers  [maxTreeDepth][]byte // one for each depth
}

// checkFile returns errDamaged unless every page is in use once or free, every key is where a search
// would look, and every record has its checksum. torn is whether bbolt has lost one of its two meta
// pages, and so may have gone back by one commit. The file must be locked.
func checkFile(file io.ReaderAt, size int64, pageSize int) (torn bool, err error) {
	c := checker{file: file, pageSize: pageSize}
	var newest meta
	for page := range 2 {
		m, valid := c.meta(page)
		if !valid {
			torn = true
		} else if m.Commit >= newest.Commit {
			newest = m
		}
	}
	if newest.Pages < 4 || newest.Pages > uint64(size)/uint64(pageSize) {
		return torn, errDamaged
	}
	c.used = make([]bool, newest.Pages)
	c.used[0], c.used[1] = true, true
	if err := c.freelist(newest.Freelist); err != nil {
		return torn, err
	}
	if _, err := c.subtree(newest.Root, keyRange{}, 0, c.bucket); err != nil {
		return torn, err
	}
	if slices.Contains(c.used, false) {
		return torn, errDamaged
	}
	return torn, nil
}

// unfinished reports whether a file is the start of bbolt's first four pages, as a full disk leaves
// them. Nothing was ever committed to such a file.
func unfinished(file io.ReaderAt, size int64) bool {
	first, valid := (&checker{file: file}).meta(0)
	return valid && first.Commit == 0 && size < 4*int64(first.PageSize)
}

func (c *checker) meta(page int) (m meta, valid bool) {
	var raw [metaSize]byte
	if _, err := c.file.ReadAt(raw[:], int64(page*c.pageSize+pageHeaderSize)); err != nil {
		return m, false
	}
	_, err := binary.Decode(raw[:], binary.NativeEndian, &m)
	sum := fnv.New64a()
	sum.Write(raw[:metaSize-8])
	return m, err == nil && m.Sum == sum.Sum64()
}

// claim marks a page as accounted for, and reports whether it exists and was not already.
func (c *checker) claim(page uint64) bool {
	if page >= uint64(len(c.used)) || c.used[page] {
		return false
	}
	c.used[page] = true
	return true
}

// node claims and reads a page with those that continue it. The bytes last until the next call for
// the same depth.
func (c *checker) node(page uint64, depth int) ([]byte, error) {
	if depth >= maxTreeDepth || !c.claim(page) {
		return nil, errDamaged
	}
	start := int64(page) * int64(c.pageSize)
	var header [pageHeaderSize]byte
	if _, err := c.file.ReadAt(header[:], start); err != nil {
		return nil, err
	}
	further := field32(header[12:])
	size := (further + 1) * uint64(c.pageSize)
	if binary.NativeEndian.Uint64(header[:]) != page || size > maxNodeBytes {
		return nil, errDamaged
	}
	for i := range further {
		if !c.claim(page + 1 + i) {
			return nil, errDamaged
		}
	}
	c.buffers[depth] = reuse.Sized(c.buffers[depth], int(size))
	_, err := c.file.ReadAt(c.buffers[depth], start)
	return c.buffers[depth], err
}

func field32(b []byte) uint64 { return uint64(binary.NativeEndian.Uint32(b)) }

func kindAndCount(node []byte) (kind uint16, count uint64) {
	return binary.NativeEndian.Uint16(node[8:]), uint64(binary.NativeEndian.Uint16(node[10:]))
}

func (c *checker) freelist(page uint64) error {
	node, err := c.node(page, 0)
	if err != nil {
		return err
	}
	kind, count := kindAndCount(node)
	pages := node[pageHeaderSize:]
	if count == longCount {
		count, pages = binary.NativeEndian.Uint64(pages), pages[8:]
	}
	if kind != freelistPage || count > uint64(len(pages)/8) {
		return errDamaged
	}
	for i := range count {
		if !c.claim(binary.NativeEndian.Uint64(pages[8*i:])) {
			return errDamaged
		}
	}
	return nil
}

// A keyRange is from low up to but not including high. Nil is no bound.
type keyRange struct{ low, high []byte }

// An element is an entry of a leaf, or a branch's link to the page that holds keys from this one on.
type element struct {
	key, value []byte
	isBucket   bool
	child      uint64
}

// elements parses a branch or a leaf, whose keys must rise within a range.
func elements(node []byte, within keyRange) (all []element, branch bool, err error) {
	kind, count := kindAndCount(node)
	branch = kind == branchPage && count > 0
	if !branch && kind != leafPage || pageHeaderSize+count*elementSize > uint64(len(node)) {
		return nil, false, errDamaged
	}
	for i := range count {
		raw := node[pageHeaderSize+i*elementSize:]
		var e element
		var offset, keySize, valueSize uint64
		if branch {
			offset, keySize, e.child = field32(raw), field32(raw[4:]), binary.NativeEndian.Uint64(raw[8:])
		} else {
			e.isBucket, offset, keySize, valueSize = field32(raw)&1 != 0, field32(raw[4:]), field32(raw[8:]), field32(raw[12:])
		}
		if keySize == 0 || offset+keySize+valueSize > uint64(len(raw)) {
			return nil, false, errDamaged
		}
		e.key, e.value = raw[offset:][:keySize], raw[offset+keySize:][:valueSize]
		// bbolt finds a node in its parent by its first key, so the two must be the same.
		ordered := i == 0 && (within.low == nil || bytes.Equal(e.key, within.low)) || i > 0 && bytes.Compare(e.key, all[i-1].key) > 0
		if !ordered || within.high != nil && bytes.Compare(e.key, within.high) >= 0 {
			return nil, false, errDamaged
		}
		all = append(all, e)
	}
	return all, branch, nil
}

// A visitor checks one entry of a leaf.
type visitor func(e element, depth int) error

func (c *checker) subtree(page uint64, within keyRange, depth int, visit visitor) (entries uint64, err error) {
	node, err := c.node(page, depth)
	if err != nil {
		return 0, err
	}
	return c.tree(node, within, depth, visit)
}

func (c *checker) tree(node []byte, within keyRange, depth int, visit visitor) (entries uint64, err error) {
	all, branch, err := elements(node, within)
	for i := 0; i < len(all) && err == nil; i++ {
		found := uint64(1)
		if branch {
			below := keyRange{all[i].key, within.high}
			if i+1 < len(all) {
				below.high = all[i+1].key
			}
			found, err = c.subtree(all[i].child, below, depth+1, visit)
		} else {
			err = visit(all[i], depth)
		}
		entries += found
	}
	return entries, err
}

// bucket checks an entry of the root, which holds only buckets, and they only records.
func (c *checker) bucket(e element, depth int) (err error) {
	if !e.isBucket || len(e.value) < bucketHeaderSize {
		return errDamaged
	}
	root, sequence := binary.NativeEndian.Uint64(e.value), binary.NativeEndian.Uint64(e.value[8:])
	var records uint64
	switch inline := e.value[bucketHeaderSize:]; {
	case root != 0:
		records, err = c.subtree(root, keyRange{}, depth+1, checkRecord)
	case len(inline) < pageHeaderSize || binary.NativeEndian.Uint64(inline) != 0:
		err = errDamaged
	default:
		records, err = c.tree(inline, keyRange{}, depth+1, checkRecord)
	}
	if err == nil && string(e.key) != formatBucket && records != sequence {
		return errDamaged
	}
	return err
}

func checkRecord(e element, _ int) error {
	if _, sound := unseal(e.key, e.value); e.isBucket || !sound {
		return errDamaged
	}
	return nil
}
