package native

import (
	"maps"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/tomlfile"
	"cellblock/level/texture"
)

// cellKeys are the room keys that do not by themselves make an entry a room.
var cellKeys = []string{"hazard", "secret", "hint", "brightness", "flicker", "flicker-period", "flicker-low"}

// A change is what one key does to a room.
type change struct {
	key   string
	apply func(*grid.Area)
}

// roomKey reads a value now, and keeps a change that will set it in any number of rooms.
func roomKey[T any](changes *[]change, read func(*tomlfile.Value) T, set func(*grid.Area, T)) func(*tomlfile.Value) {
	return func(v *tomlfile.Value) {
		value := read(v)
		*changes = append(*changes, change{v.Name(), func(a *grid.Area) { set(a, value) }})
	}
}

func (r *reader) roomKeys(c *[]change) tomlfile.Keys {
	type (
		area     = grid.Area
		material = texture.Material
	)
	return tomlfile.Keys{
		"floor":            roomKey(c, r.altitude, func(a *area, z float64) { a.Floor = z }),
		"ceiling":          roomKey(c, r.altitude, func(a *area, z float64) { a.Ceiling, a.Height = z, 0 }),
		"height":           roomKey(c, r.Between(0.1, maxHeight), func(a *area, h float64) { a.Height = h }),
		"walls":            roomKey(c, r.material, func(a *area, m *material) { a.Walls = m }),
		"floor-material":   roomKey(c, r.material, func(a *area, m *material) { a.FloorMaterial = m }),
		"ceiling-material": roomKey(c, r.material, func(a *area, m *material) { a.CeilingMaterial = m }),
		"floor-side":       roomKey(c, r.material, func(a *area, m *material) { a.FloorSide = m }),
		"ceiling-side":     roomKey(c, r.material, func(a *area, m *material) { a.CeilingSide = m }),
		"railing":          roomKey(c, r.railing, func(a *area, m *material) { a.Railing = m }),
		"sky":              roomKey(c, r.Flag, func(a *area, open bool) { a.Outdoors = open }),
		"ambient":          roomKey(c, r.ambient, func(a *area, light level.RGB) { a.Ambient = light }),
		"hazard":           roomKey(c, r.Between(0, 1000), func(a *area, rate float64) { a.Hazard = rate }),
		"secret":           roomKey(c, r.Flag, func(a *area, secret bool) { a.Secret = map[bool]int{true: 1}[secret] }),
		"hint":             roomKey(c, r.prose, func(a *area, text string) { a.Hint = text }),
		"brightness":       roomKey(c, r.Between(0, 1), func(a *area, share float64) { a.Dim = 1 - share }),
		"flicker":          roomKey(c, r.flicker, func(a *area, f level.Flicker) { a.Flicker = f }),
		"flicker-period":   roomKey(c, r.Between(0.1, maxSeconds), func(a *area, seconds float64) { a.Flicker.Period = seconds }),
		"flicker-low":      roomKey(c, r.Between(0, 1), func(a *area, share float64) { a.Flicker.Dim = 1 - share }),
	}
}

// entryKeys is all the keys of a legend entry.
func (r *reader) entryKeys(e *entry) tomlfile.Keys {
	kind := word(r, "thing", Things()...)
	keys := tomlfile.Keys{
		"like": func(*tomlfile.Value) {}, // see inherited
		"wall": func(v *tomlfile.Value) { e.solid, e.faces = r.wall(v) },
		"fit":  tomlfile.Into(&e.fit, r.Flag),

		"shape":    tomlfile.Into(&e.feature.Shape, word(r, "shape", shapes...)),
		"material": tomlfile.Into(&e.feature.Material, r.material),
		"size":     tomlfile.Into(&e.feature.Size, r.Between(0.1, 1.95)),
		"top":      tomlfile.Into(&e.feature.Top, r.Between(0.05, maxHeight)),
		"sill":     func(v *tomlfile.Value) { e.feature.Sill = max(r.Number(v, 0, maxHeight), 1e-6) }, // 0 would mean the default
		"key": func(v *tomlfile.Value) {
			e.feature.Key = level.Red << r.Choice(v, "key colour", "red", "blue", "yellow")
		},
		"hidden": tomlfile.Into(&e.feature.Hidden, r.Flag),
		"open":   tomlfile.Into(&e.open, r.Flag),
		"shut":   tomlfile.Into(&e.shut, r.tags),
		"also":   tomlfile.Into(&e.also, r.also),

		"start":        tomlfile.Into(&e.start, r.heading),
		"thing":        func(v *tomlfile.Value) { e.thing.Kind, e.model = level.Kind(kind(v)), nil },
		"model":        func(v *tomlfile.Value) { e.model = v },
		"model-height": tomlfile.Into(&e.modelHeight, r.Between(0.01, 50)),
		"facing":       tomlfile.Into(&e.facing, r.heading),
		"offset":       tomlfile.Into(&e.offset, r.offset),
		"skill":        func(v *tomlfile.Value) { e.thing.Absent = e.thing.Absent&allModes | r.easierGames(v) },
		"only":         func(v *tomlfile.Value) { e.thing.Absent = e.thing.Absent&^allModes | r.otherModes(v) },
		"patrol":       tomlfile.Into(&e.thing.Patrol, r.Flag),
		"ambush":       tomlfile.Into(&e.thing.Ambush, r.Flag),
		"wake":         tomlfile.Into(&e.wake, r.tags),
		"appear":       tomlfile.Into(&e.appear, r.tags),

		"light":        func(v *tomlfile.Value) { e.lit = r.light(v, &e.light); e.unlit = !e.lit },
		"strength":     tomlfile.Into(&e.strength, r.Between(0.01, 20)),
		"reach":        tomlfile.Into(&e.reach, r.Between(0.5, 60)),
		"light-height": tomlfile.Into(&e.height, r.Between(0.01, maxHeight)),
	}
	maps.Copy(keys, r.roomKeys(&e.changes))
	maps.Copy(keys, r.ruleKeys(&e.rule))
	return keys
}

var shapes = []grid.Shape{grid.Door, grid.Bars, grid.Window, grid.Diagonal, grid.Round, grid.Square, grid.Stairs, grid.Lift}

// shapesTaking is, for each key that needs a shape, those that it suits.
var shapesTaking = map[string][]grid.Shape{
	"key": {grid.Door}, "hidden": {grid.Door}, "sill": {grid.Window}, "size": {grid.Round, grid.Square},
	"top": {grid.Door, grid.Bars, grid.Window, grid.Round, grid.Square, grid.Lift}, "material": shapes,
}
