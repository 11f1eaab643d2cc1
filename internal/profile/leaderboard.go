package profile

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A Standing is one identity's deathmatch record. The name is only a label: two keys that use the
// same name have two records.
type Standing struct {
	Identity string `json:"-"`
	Name     string `json:"name"` // the last one used
	Rounds   int    `json:"rounds"`
	Wins     int    `json:"wins"`
	Kills    int    `json:"kills"`
	Deaths   int    `json:"deaths"`
}

// Tag is a few characters of the key's fingerprint, to tell apart players of the same name.
func (s Standing) Tag() string { return Tag(s.Identity, 6) }

func (s Standing) plus(more Standing) Standing {
	more.Rounds += s.Rounds
	more.Wins += s.Wins
	more.Kills += s.Kills
	more.Deaths += s.Deaths
	return more
}

// Leaderboard lists every record, best first. The list is shared and must not be changed.
func (s *Store) Leaderboard() []Standing {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ranked == nil {
		s.ranked = slices.SortedFunc(maps.Values(s.common.standings), func(a, b Standing) int {
			return cmp.Or(b.Wins-a.Wins, b.Kills-a.Kills, a.Deaths-b.Deaths, strings.Compare(a.Identity, b.Identity))
		})
	}
	return s.ranked
}

func (s *Store) isRanked(identity string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, ranked := s.common.standings[identity]
	return ranked
}
