package game

// A Weapon has the number of the key that chooses it.
type Weapon uint8

// The weapons.
const (
	NoWeapon Weapon = iota
	Fists
	Pistol
	Shotgun
	Launcher
)

// String is the name in lower case.
func (w Weapon) String() string { return weapons[w].name }

// A WeaponSet is the weapons that a player owns.
type WeaponSet uint8

// Has reports whether w is in the set.
func (s WeaponSet) Has(w Weapon) bool { return s&(1<<w) != 0 }

// With is the set with w added.
func (s WeaponSet) With(w Weapon) WeaponSet { return s | 1<<w }

var weapons = [...]struct{ name string }{{"none"}, {"fists"}, {"pistol"}, {"shotgun"}, {"launcher"}}
