package doom

import (
	"cellblock/internal/game"
	"cellblock/internal/game/nav"
	"cellblock/level"
)

func marks() []thing {
	return []thing{
		{number: 2, kind: "start-2", prop: &game.PropDef{Start: game.Coop}},
		{number: 3, kind: "start-3", prop: &game.PropDef{Start: game.Coop}},
		{number: 4, kind: "start-4", prop: &game.PropDef{Start: game.Coop}},
		{number: 11, kind: "deathmatch-start", prop: &game.PropDef{Start: game.Deathmatch}},
	}
}

func decorations() (all []thing) {
	for _, row := range []struct {
		number         int
		kind           level.Kind
		sprite, script string
		radius         float64 // that it blocks
		hangs          float64 // its length, if it is on the ceiling
	}{
		{2028, "floor-lamp", "COLU", "A*", 16, 0},
		{85, "tall-lamp", "TLMP", "ABCD4*", 16, 0},
		{86, "short-lamp", "TLP2", "ABCD4*", 16, 0},
		{34, "candle", "CAND", "A*", 0, 0},
		{35, "candelabra", "CBRA", "A*", 16, 0},
		{44, "tall-blue-torch", "TBLU", "ABCD4*", 16, 0},
		{45, "tall-green-torch", "TGRN", "ABCD4*", 16, 0},
		{46, "tall-red-torch", "TRED", "ABCD4*", 16, 0},
		{55, "short-blue-torch", "SMBT", "ABCD4*", 16, 0},
		{56, "short-green-torch", "SMGT", "ABCD4*", 16, 0},
		{57, "short-red-torch", "SMRT", "ABCD4*", 16, 0},
		{70, "burning-barrel", "FCAN", "ABC4*", 16, 0},

		{48, "tech-column", "ELEC", "A", 16, 0},
		{30, "tall-green-pillar", "COL1", "A", 16, 0},
		{31, "short-green-pillar", "COL2", "A", 16, 0},
		{32, "tall-red-pillar", "COL3", "A", 16, 0},
		{33, "short-red-pillar", "COL4", "A", 16, 0},
		{36, "heart-pillar", "COL5", "AB14", 16, 0},
		{37, "skull-pillar", "COL6", "A", 16, 0},
		{41, "evil-eye", "CEYE", "ABCB6*", 16, 0},
		{42, "floating-skulls", "FSKU", "ABC6*", 16, 0},
		{43, "burnt-tree", "TRE1", "A", 16, 0},
		{54, "large-tree", "TRE2", "A", 32, 0},
		{47, "stalagmite", "SMIT", "A", 16, 0},

		{25, "impaled-body", "POL1", "A", 16, 0},
		{26, "twitching-impaled-body", "POL6", "A6 B8", 16, 0},
		{27, "skull-on-a-pole", "POL4", "A", 16, 0},
		{28, "skulls-on-a-pole", "POL2", "A", 16, 0},
		{29, "pile-of-skulls", "POL3", "AB6*", 16, 0},

		{15, "dead-marine", "PLAY", "N", 0, 0},
		{10, "burst-marine", "PLAY", "W", 0, 0},
		{12, "burst-marine-2", "PLAY", "W", 0, 0},
		{18, "dead-zombie", "POSS", "L", 0, 0},
		{19, "dead-sergeant", "SPOS", "L", 0, 0},
		{20, "dead-imp", "TROO", "M", 0, 0},
		{21, "dead-demon", "SARG", "N", 0, 0},
		{22, "dead-cacodemon", "HEAD", "L", 0, 0},
		{23, "dead-lost-soul", "", "", 0, 0}, // nothing is left of one
		{24, "pool-of-gore", "POL5", "A", 0, 0},
		{79, "large-pool", "POB1", "A", 0, 0},
		{80, "small-pool", "POB2", "A", 0, 0},
		{81, "pool-of-brains", "BRS1", "A", 0, 0},

		{49, "twitching-victim", "GOR1", "A10 B15 C8 B6", 16, 68},
		{50, "hanging-victim", "GOR2", "A", 16, 84},
		{51, "one-legged-victim", "GOR3", "A", 16, 84},
		{52, "hanging-legs", "GOR4", "A", 16, 68},
		{53, "hanging-leg", "GOR5", "A", 16, 52},
		{63, "loose-twitching-victim", "GOR1", "A10 B15 C8 B6", 0, 68},
		{59, "loose-hanging-victim", "GOR2", "A", 0, 84},
		{61, "loose-one-legged-victim", "GOR3", "A", 0, 52},
		{60, "loose-hanging-legs", "GOR4", "A", 0, 68},
		{62, "loose-hanging-leg", "GOR5", "A", 0, 52},
		{73, "gutted-victim", "HDB1", "A", 16, 88},
		{74, "gutted-brainless-victim", "HDB2", "A", 16, 88},
		{75, "torso-looking-down", "HDB3", "A", 16, 64},
		{76, "torso-with-open-skull", "HDB4", "A", 16, 64},
		{77, "torso-looking-up", "HDB5", "A", 16, 64},
		{78, "brainless-torso", "HDB6", "A", 16, 64},
	} {
		def := &game.PropDef{Frames: frames(row.sprite, row.script), Drop: row.hangs * unit}
		if row.radius != 0 {
			// Levels count on these blocking at every height, wherever their floors may move.
			def.Footprint = nav.Obstacle{Radius: row.radius * unit, Bottom: -level.MaxExtent, Top: level.MaxExtent}
		}
		all = append(all, thing{number: row.number, kind: row.kind, prop: def})
	}
	return all
}
