package profile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"cellblock/internal/testfile"
)

// noise is bytes that do not compress.
func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func place(t *testing.T, dir string, data []byte) {
	t.Helper()
	testfile.Write(t, "", path(dir), string(data))
}

const samplePlayers = 30

func sampleBody(player int) Body { return Body{Spot: noise(1 + player*player*7)} }

// sample is a store with branches, long leaves, inline buckets and free pages. Its last write is a
// best depth of 1 for "last".
func sample(t testing.TB) []byte {
	dir, changes := t.TempDir(), batch{records: map[string]record{}}
	store := open(t, dir)
	for i := range samplePlayers {
		body := sampleBody(i)
		changes.records[fmt.Sprint("key", i)] = record{Saves: []Save{{Game: Campaign, PlayedAt: time.Unix(1, 0).UTC(), body: &body}}}
	}
	must(t, <-store.submit(changes, nil))
	must(t, <-store.submit(batch{records: map[string]record{"last": {BestDepth: 1}}}, nil))
	flush(t, store)
	return contents(t, dir)
}

// damageRuns gives each run of -count other damage.
var damageRuns atomic.Uint64

func TestDamageIsHarmlessOrReportedAndKept(t *testing.T) {
	whole, dir, page := sample(t), t.TempDir(), os.Getpagesize()
	whole = whole[:len(bytes.TrimRight(whole, "\x00"))/page*page+page]
	random, reported := rand.New(rand.NewPCG(damageRuns.Add(1), 2)), 0
	for trial := range 100 {
		data := bytes.Clone(whole)
		at := 1 + random.IntN(len(data)-1)
		switch trial % 5 {
		case 0:
			data = data[:at]
		case 1:
			clear(data[at:min(at+5000, len(data))])
		case 2:
			data[at] ^= 1 << random.IntN(8)
		case 3:
			data[at/page*page+random.IntN(48)] = byte(random.Uint32()) // a page's header and first elements
		case 4:
			data[at/page*page+10+random.IntN(6)] = byte(random.Uint32()) // its counts
		}
		place(t, dir, data)
		store := Open(dir)
		if err := store.Err(); errors.Is(err, errDamaged) || errors.Is(err, errNewer) { // the version may be what is hit
			reported++
			playOn(t, dir, store, errors.Unwrap(err))
			continue
		}
		if store.Profile("last").BestDepth() != 1 && store.Notice() == "" {
			t.Fatalf("trial %d: the last write was lost without a word", trial)
		}
		err := store.read(func(stored tables) error {
			for i := range samplePlayers {
				identity := fmt.Sprint("key", i)
				r, _, _ := stored.record(identity)
				if body, _ := stored.body(identity, r.Saves[0]); !bytes.Equal(body.Spot, sampleBody(i).Spot) {
					t.Fatalf("trial %d: a save was lost without a word", trial)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatalf("trial %d: passed its check, and then %v", trial, err)
		}
	}
	if reported < 30 {
		t.Errorf("only %d trials did damage", reported)
	}
}

func TestNoCountOrLinkMakesTheCheckGrow(t *testing.T) {
	data, page := sample(t), os.Getpagesize()
	for start := 2 * page; start < len(data); start += page {
		if binary.NativeEndian.Uint64(data[start:]) != uint64(start/page) {
			continue // it continues the page before
		}
		for at := start + 8; at < start+pageHeaderSize+elementSize; at++ {
			for _, damage := range []byte{0xff, byte(start / page)} { // the second links a page to itself
				sound := data[at]
				data[at] = damage
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				_, _ = checkFile(bytes.NewReader(data), int64(len(data)), page)
				runtime.ReadMemStats(&after)
				if used := after.TotalAlloc - before.TotalAlloc; used > 4*uint64(len(data)) {
					t.Fatalf("with %#x at %d, checking %d bytes took %d", damage, at, len(data), used)
				}
				data[at] = sound
			}
		}
	}
}

func FuzzCheckFile(f *testing.F) {
	whole := sample(f)
	f.Add(uint32(3*os.Getpagesize()+10), []byte{0xff, 0xff, 0xff})
	f.Fuzz(func(_ *testing.T, at uint32, damage []byte) {
		data := bytes.Clone(whole)
		copy(data[int(at)%len(data):], damage)
		_, _ = checkFile(bytes.NewReader(data), int64(len(data)), os.Getpagesize())
	})
}

func TestATornWriteIsToldOf(t *testing.T) {
	dir, data := t.TempDir(), sample(t)
	place(t, dir, data)
	if notice := open(t, dir).Notice(); notice != "" {
		t.Errorf("a sound store says %q", notice)
	}
	clear(data[os.Getpagesize()+40:][:40]) // the second commit wrote the second meta page
	place(t, dir, data)
	store := open(t, dir)
	if p := store.Profile("last"); p.Err() != nil || p.BestDepth() != 0 || p.Notice() == "" {
		t.Errorf("error %v, depth %d, notice %q", p.Err(), p.BestDepth(), p.Notice())
	}
	newest(t, store.Profile("key1"), Campaign)
}

func TestDamageWhileRunningIsFoundBeforeAWrite(t *testing.T) {
	dir, data := t.TempDir(), sample(t)
	place(t, dir, data)
	store := open(t, dir)
	for page := 2 * os.Getpagesize(); page < len(data); page += os.Getpagesize() {
		data[page+15] = 0x7f
	}
	place(t, dir, append(data, 0))
	playOn(t, dir, store, errDamaged)
}

// The check is stricter than bbolt's own, so it must not take any shape of a sound tree for damage.
func TestEveryStoreThatWeWritePassesItsCheck(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(3, 4))
	store := open(t, dir)
	for round := range 30 {
		since := time.Now()
		for range random.IntN(40) {
			store.Profile(fmt.Sprint(random.IntN(200))).Save(Save{Game: Campaign}, Body{Spot: noise(random.IntN(6000))})
		}
		flush(t, store)
		if round%7 == 6 {
			if _, err := store.Prune(t.Context(), since, true); err != nil {
				t.Fatal(err)
			}
		}
		if err := Open(dir).Err(); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
	}
}
