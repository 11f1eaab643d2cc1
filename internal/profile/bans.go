package profile

import (
	"cmp"
	"slices"
	"time"
)

// A Ban keeps a key and an address off a server.
type Ban struct {
	Name     string    `json:"name"` // that the player had
	Identity string    `json:"key,omitempty"`
	Address  string    `json:"address,omitempty"`
	Until    time.Time `json:"until,omitzero"` // zero is for good
}

func (b *Ban) key() string { return b.Name + "\n" + b.Identity + "\n" + b.Address }

func (b *Ban) holds(now time.Time) bool { return b != nil && (b.Until.IsZero() || b.Until.After(now)) }

// Ban takes effect at once. The channel says whether it will outlast a restart.
func (s *Store) Ban(ban Ban) <-chan error {
	return s.submit(batch{common: common{bans: map[string]*Ban{ban.key(): &ban}}}, nil)
}

// Unban lifts one of Bans.
func (s *Store) Unban(ban Ban) <-chan error {
	return s.submit(batch{common: common{bans: map[string]*Ban{ban.key(): nil}}}, nil)
}

// Bans lists those that are in force, by name.
func (s *Store) Bans() []Ban {
	s.mu.Lock()
	defer s.mu.Unlock()
	var bans []Ban
	now := time.Now()
	for _, ban := range s.common.bans {
		if ban.holds(now) {
			bans = append(bans, *ban)
		}
	}
	slices.SortFunc(bans, func(a, b Ban) int { return cmp.Compare(a.key(), b.key()) })
	return bans
}
