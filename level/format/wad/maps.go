package wad

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Map is one level of a file, not yet read.
type Map struct {
	Name    string // such as "E1M1" or "MAP07"
	Episode int    // 0 for a name like Doom II's
	Number  int
	file    *File
	lumps   []lump
}

// levelLumps are those that may follow a level's marker.
var levelLumps = []string{
	"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP", "BEHAVIOR", "TEXTMAP",
}

// Maps lists a file's levels in the order of their numbers. Levels in a later layout than the classic one are refused.
func (f *File) Maps() ([]Map, error) {
	byName := map[string]Map{}
	for i, marker := range f.lumps {
		m, named := mapNamed(marker.name)
		if !named {
			continue
		}
		m.file, m.lumps = f, f.lumps[i+1:]
		if end := slices.IndexFunc(m.lumps, func(l lump) bool { return !slices.Contains(levelLumps, l.name) }); end >= 0 {
			m.lumps = m.lumps[:end]
		}
		for _, l := range m.lumps {
			if layout, later := map[string]string{"BEHAVIOR": "Hexen's", "TEXTMAP": "the UDMF"}[l.name]; later {
				return nil, f.fault(fmt.Sprintf("%s is in %s format; only Doom's classic format is played", m.Name, layout))
			}
		}
		if len(m.lumps) > 0 {
			byName[m.Name] = m
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b Map) int { return strings.Compare(a.Name, b.Name) }), nil
}

func mapNamed(name string) (m Map, ok bool) {
	digit := func(at int) int {
		ok = ok && name[at] >= '0' && name[at] <= '9'
		return int(name[at] - '0')
	}
	m.Name, ok = name, true
	switch {
	case len(name) == 4 && name[0] == 'E' && name[2] == 'M':
		m.Episode, m.Number = digit(1), digit(3)
		return m, ok && m.Episode > 0
	case len(name) == 5 && strings.HasPrefix(name, "MAP"):
		m.Number = 10*digit(3) + digit(4)
		return m, ok
	}
	return m, false
}

// afterSecret is the level to which each episode returns from its secret ninth. The fifth and sixth are Sigil's.
var afterSecret = map[int]int{1: 4, 2: 6, 3: 7, 4: 3, 5: 7, 6: 4}

// Next is the level that an exit leads to, by name and number alone, unless the game ends there.
func (m Map) Next(secret bool) (next Map, exists bool) {
	number := m.Number + 1
	if m.Episode > 0 {
		if m.Number == 9 {
			number = afterSecret[m.Episode]
		} else if secret {
			number = 9
		}
		next, exists = mapNamed(fmt.Sprintf("E%dM%d", m.Episode, number))
		return next, exists && m.Number != 8 && number != 0
	}
	switch {
	case secret && m.Number == 15:
		number = 31
	case m.Number == 32, m.Number == 31 && !secret:
		number = 16
	}
	next, exists = mapNamed(fmt.Sprintf("MAP%02d", number))
	return next, exists && m.Number != 30
}

// HasDeathmatchStarts reports whether the level can be an arena.
func (m Map) HasDeathmatchStarts() (has bool) {
	_ = m.each("THINGS", thingSize, func(_ int, b []byte) error { // loading it reports faults
		has = has || uint16At(b, 6) == deathmatchStart
		return nil
	})
	return has
}

// sky names the texture of the level's sky.
func (m Map) sky() string {
	switch {
	case m.Episode > 0:
		return fmt.Sprintf("SKY%d", min(m.Episode, 4))
	case m.Number <= 11:
		return "SKY1"
	case m.Number <= 20:
		return "SKY2"
	}
	return "SKY3"
}
