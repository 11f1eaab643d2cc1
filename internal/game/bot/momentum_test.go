package bot_test

import (
	"testing"

	"cellblock/internal/content/doom"
	"cellblock/internal/game"
	"cellblock/internal/game/bot/bottest"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
)

func TestABotWithMomentumJumpsAndRaces(t *testing.T) {
	// A gap of a metre, half a metre deep, before a ledge too high to step onto from its bottom.
	stone := gametest.NewRow(0, 0, -0.5, 0.5)
	stone.Shapes[2] = leveltest.Room(geom.Box{Min: geom.Vec2{X: 8}, Max: geom.Vec2{X: 9.1, Y: 4}}, -0.5, 4, nil)
	stone.Shapes[3] = leveltest.Room(geom.Box{Min: geom.Vec2{X: 9.1}, Max: geom.Vec2{X: 16, Y: 4}}, 0.5, 4, nil)
	race := gametest.NewRow(make([]float64, 16)...)
	race.On(level.Used, gametest.North(0), race.Door(14, 4))
	for name, c := range map[string]struct {
		*gametest.Row
		finishes bool
	}{
		"a pit":         {gametest.NewRow(0, 0, 0, -5, 0), true},
		"a wide pit":    {gametest.NewRow(0, 0, 0, -5, -5, 0), false},
		"a leap down":   {gametest.NewRow(0, 0, 0, -9, -9, -3), true},
		"a shallow gap": {stone, true},
		"a far door":    {race, true},
	} {
		c.On(level.Used, gametest.North(len(c.Shapes)-1), level.Action{Do: level.EndLevel})
		if r := bottest.Playthrough(doom.Cast(nil, nil), c.Level(), game.Normal, game.Loadout{}, 1); r.Outcome == game.Escaped != c.finishes {
			t.Errorf("%s: %v", name, r)
		}
	}
}
