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
func (s Standing) Tag() string {
	fingerprint := strings.TrimPrefix(s.Identity, "SHA256:")
	return fingerprint[:min(len(fingerprint), 6)]
}

func (s Standing) plus(more Standing) Standing {
	more.Rounds += s.Rounds
	more.Wins += s.Wins
	more.Kills += s.Kills
	more.Deaths += s.Deaths
	return more
}

// Score adds to an identity's record. Guests have none.
func (s *Store) Score(result Standing) {
	s.mu.Lock()
	before, known := s.standings[result.Identity]
	admitted := result.Identity != Guest && (known || len(s.standings) < s.maxIdentities)
	if admitted {
		s.standings[result.Identity] = before.plus(result)
		s.ranked = nil
	}
	s.mu.Unlock()
	if admitted {
		s.enqueue(func(b *batch) { b.addStanding(result) })
	}
}

// Leaderboard lists every record, best first. The list is shared and must not be changed.
func (s *Store) Leaderboard() []Standing {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ranked == nil {
		s.ranked = slices.SortedFunc(maps.Values(s.standings), func(a, b Standing) int {
			return cmp.Or(b.Wins-a.Wins, b.Kills-a.Kills, a.Deaths-b.Deaths, strings.Compare(a.Identity, b.Identity))
		})
	}
	return s.ranked
}
