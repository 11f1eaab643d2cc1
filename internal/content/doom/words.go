package doom

import (
	"strings"

	"cellblock/internal/content"
	"cellblock/internal/game"
	"cellblock/level"
)

func words() *content.Words {
	w := &content.Words{
		Names:   map[string]string{"super-shotgun": "super", "rocket-launcher": "launcher", "plasma-gun": "plasma", "arch-vile": "arch-vile"},
		Pickups: map[level.Kind]string{},
		Difficulties: map[game.Difficulty]content.Difficulty{
			game.Easiest: {Name: "Easiest", Note: "Few monsters, half the damage and twice the ammunition."},
			game.Easy:    {Name: "Easy", Note: "Few monsters."},
			game.Normal:  {Name: "Normal", Note: "As it is meant to be played."},
			game.Hard:    {Name: "Hard", Note: "All the monsters."},
			game.Hardest: {Name: "Hardest", Note: "All the monsters, faster, and the dead come back."},
		},
	}
	for _, row := range pickupRows() {
		w.Pickups[row.kind] = row.words
	}
	for _, m := range monsters() { // made now, since a frame asks for them
		if name := string(m.kind); w.Names[name] == "" {
			w.Names[name] = strings.ReplaceAll(name, "-", " ")
		}
	}
	return w
}
