package generate

// A theme is what one level is built from.
type theme struct {
	nouns                   []string
	walls, floors, ceilings []string
	passage, trim, pillar   string // materials
	ornament                string // a wall that is set between plain ones
	yard, path              string
	plants                  []string // kinds of thing
	pool, poolLight         string
	hazard                  int  // of the pool
	flames                  bool // lit by braziers, not by lamps and tiles
	ambient, daylight       string
	lamp                    string
	accents                 []string
	weather                 string
}

var themes = [...]theme{
	{
		nouns: []string{"Keep", "Bastion", "Citadel", "Barbican"},
		walls: []string{"stone", "sandstone", "brick"}, floors: []string{"flagstone", "checker", "wood"}, ceilings: []string{"wood", "beams"},
		passage: "rubble", trim: "sandstone", pillar: "stone", ornament: "emblem", yard: "grass", path: "cobble", plants: []string{"tree", "bush"},
		pool: "water", poolLight: "#60b0ff", flames: true,
		ambient: "#9898b0", daylight: "#a4a8c8", lamp: "#ffb868", accents: []string{"#70a0ff", "#ffd890", "#ff9860"},
		weather: `[sky]
zenith = "#34508e"
horizon = "#ffb878"
clouds = 0.4
sun = "#ffc080"
sun-strength = 1.1
sun-direction = 245
sun-height = 35

[fog]
color = "#383040"
distance = 80`,
	},
	{
		nouns: []string{"Works", "Reactor", "Pumphouse", "Laboratory"},
		walls: []string{"metal", "panel", "concrete"}, floors: []string{"plate", "deck", "grating"}, ceilings: []string{"ceiling", "metal"},
		passage: "pipes", trim: "hazard", pillar: "rust", ornament: "servers", yard: "cement", path: "plate",
		pool: "slime", poolLight: "#70ff50", hazard: 6,
		ambient: "#94a0b4", daylight: "#98a8d8", lamp: "#e0f0ff", accents: []string{"#40e0ff", "#ffa040", "#a0b0ff"},
		weather: `[sky]
zenith = "#0a1030"
horizon = "#38508c"
clouds = 0.15
stars = true
sun = "#a0b8ff"
sun-strength = 0.6
sun-height = 55

[fog]
color = "#141c30"
distance = 70`,
	},
	{
		nouns: []string{"Wing", "Stockade", "Barracks", "Remand"},
		walls: []string{"brick", "plaster", "tile"}, floors: []string{"checker", "cement", "wood"}, ceilings: []string{"concrete", "ceiling"},
		passage: "slate", trim: "metal", pillar: "concrete", ornament: "lockers", yard: "sand", path: "flagstone", plants: []string{"tree"},
		pool: "water", poolLight: "#60e0e0",
		ambient: "#9494a0", daylight: "#b4c0dc", lamp: "#ffe4b0", accents: []string{"#80c0ff", "#ffb050", "#a0ffd0"},
		weather: `[fog]
color = "#505868"
distance = 100`,
	},
	{
		nouns: []string{"Cistern", "Cloister", "Crypt", "Abbey"},
		walls: []string{"moss", "rubble", "sandstone"}, floors: []string{"cobble", "flagstone", "dirt"}, ceilings: []string{"rock", "stone"},
		passage: "slate", trim: "stone", pillar: "sandstone", ornament: "wood", yard: "grass", path: "flagstone", plants: []string{"bush", "tree", "tree"},
		pool: "water", poolLight: "#50f0d0", flames: true,
		ambient: "#9ca4ac", daylight: "#acc4c4", lamp: "#ffc880", accents: []string{"#50e0c0", "#ffe090", "#80a0ff"},
		weather: `[sky]
zenith = "#4c84a8"
horizon = "#e0ecd0"
clouds = 0.55
sun = "#fff4c8"
sun-direction = 130
sun-height = 50

[fog]
color = "#405850"
distance = 70`,
	},
	{
		nouns: []string{"Foundry", "Furnace", "Smeltery", "Forge"},
		walls: []string{"slate", "rust", "firebrick"}, floors: []string{"plate", "flagstone", "cement"}, ceilings: []string{"metal", "concrete"},
		passage: "concrete", trim: "hazard", pillar: "metal", ornament: "pipes", yard: "dirt", path: "plate",
		pool: "molten", poolLight: "#ff8030", hazard: 12,
		ambient: "#9890a0", daylight: "#c0a0a0", lamp: "#ffd8a0", accents: []string{"#ff8040", "#60b0ff", "#ffd040"},
		weather: `[sky]
zenith = "#48203c"
horizon = "#ff8848"
clouds = 0.6
sun = "#ff9860"
sun-strength = 1
sun-direction = 100
sun-height = 40

[fog]
color = "#402420"
distance = 70`,
	},
}
