package game

import "cmp"

// A Power is an index in Cast.Powers. Zero is none.
type Power uint8

// wholeLevel is the seconds that a power with no set end is given: longer than any level is played.
const wholeLevel = 1e6

// A PowerDef is a sort of power-up. No power is carried to the next level or the next life.
type PowerDef struct {
	Name    string
	Seconds float64 // 0 is the rest of the level
	Boost
}

// A Boost is what powers do for a player.
type Boost struct {
	Invulnerable bool
	Unseen       bool // enemies aim badly at them
	HazardProof  bool
	NightVision  bool // for the picture alone

	// These are factors. In a PowerDef, 0 is no change.
	Damage   float64
	Strength float64 // on the damage of a Shot that is UsesStrength
	Speed    float64
}

// Boost is what all of a player's powers now add up to.
func (s *State) Boost(p *Player) Boost {
	all := Boost{Damage: 1, Strength: 1, Speed: 1}
	for i := range s.Cast.Powers {
		if b := &s.Cast.Powers[i].Boost; s.Now < p.Powers[i] {
			all = Boost{
				all.Invulnerable || b.Invulnerable, all.Unseen || b.Unseen, all.HazardProof || b.HazardProof, all.NightVision || b.NightVision,
				all.Damage * cmp.Or(b.Damage, 1), all.Strength * cmp.Or(b.Strength, 1), all.Speed * cmp.Or(b.Speed, 1),
			}
		}
	}
	return all
}
