package native

import (
	"fmt"
	"slices"
	"strings"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/tomlfile"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

const (
	roomKeys = "floor height ceiling walls floor-material ceiling-material floor-side ceiling-side sky ambient railing " + cellKeys
	// cellKeys are the room keys that do not by themselves make an entry a room.
	cellKeys  = "hazard secret hint brightness flicker flicker-period flicker-low"
	otherKeys = "like wall shape material size top sill key hidden start thing model model-height facing offset skill patrol " +
		"ambush only wake appear light strength reach light-height fit open shut also " + ruleKeys
)

const allModes = level.SoloGames | level.CoopGames | level.DeathmatchGames

// roomKey is the change that a key makes to a room, or nil if it is not that kind of key.
func (r *reader) roomKey(key string, v *tomlfile.Value) func(*grid.Area) {
	switch key {
	case "floor", "ceiling":
		if v.Kind == tomlfile.String {
			r.Fail(v, fmt.Sprintf("%q is a height in metres, without quotes; or did you mean %q?", key, key+"-material"))
		}
		z := r.Number(v, -maxHeight, maxHeight)
		if key == "floor" {
			return func(r *grid.Area) { r.Floor = z }
		}
		return func(r *grid.Area) { r.Ceiling, r.Height = z, 0 }
	case "height":
		height := r.Number(v, 0.1, maxHeight)
		return func(r *grid.Area) { r.Height = height }
	case "walls", "floor-material", "ceiling-material", "floor-side", "ceiling-side", "railing":
		var m *texture.Material
		if key != "railing" || v.Kind != tomlfile.Bool {
			m = r.material(v)
		} else if r.Flag(v) {
			m = texture.Builtin("railing")
		}
		return func(r *grid.Area) { *surface(r, key) = m }
	case "sky":
		outdoors := r.Flag(v)
		return func(r *grid.Area) { r.Outdoors = outdoors }
	case "ambient":
		ambient := r.ambient(v)
		return func(r *grid.Area) { r.Ambient = ambient }
	case "hazard":
		hazard := r.Number(v, 0, 1000)
		return func(r *grid.Area) { r.Hazard = hazard }
	case "secret":
		secret := 0
		if r.Flag(v) {
			secret = 1
		}
		return func(r *grid.Area) { r.Secret = secret }
	case "brightness":
		dim := 1 - r.Number(v, 0, 1)
		return func(r *grid.Area) { r.Dim = dim }
	case "flicker":
		flicker := [...]level.Flicker{
			{}, {Pattern: level.Flickering, Period: 0.15, Dim: 0.6}, {Pattern: level.Wavering, Period: 0.3, Dim: 0.25},
			{Pattern: level.Pulsing, Period: 2, Dim: 0.5}, {Pattern: level.Blinking, Period: 1, Dim: 0.6},
		}[r.Choice(v, "flicker", "none", "faulty", "fire", "pulse", "blink")]
		return func(r *grid.Area) { r.Flicker = flicker }
	case "flicker-period":
		period := r.Number(v, 0.1, maxSeconds)
		return func(r *grid.Area) { r.Flicker.Period = period }
	case "flicker-low":
		dim := 1 - r.Number(v, 0, 1)
		return func(r *grid.Area) { r.Flicker.Dim = dim }
	case "hint":
		hint := r.prose(v)
		return func(r *grid.Area) { r.Hint = hint }
	}
	return nil
}

func surface(r *grid.Area, key string) **texture.Material {
	switch key {
	case "walls":
		return &r.Walls
	case "floor-material":
		return &r.FloorMaterial
	case "ceiling-material":
		return &r.CeilingMaterial
	case "floor-side":
		return &r.FloorSide
	case "ceiling-side":
		return &r.CeilingSide
	default:
		return &r.Railing
	}
}

func (r *reader) ambient(v *tomlfile.Value) level.RGB {
	if v.Kind == tomlfile.String {
		return grid.LightOf(r.color(v))
	}
	return level.Grey(r.Number(v, 0, 2))
}

func (r *reader) shapeKey(e *entry, key string, v *tomlfile.Value) bool {
	switch ft := &e.feature; key {
	case "wall":
		e.solid, e.faces = true, nil
		if v.Kind == tomlfile.Bool {
			e.solid = r.Flag(v)
		} else {
			e.faces = grid.AllFaces(r.material(v))
		}
	case "shape":
		names := strings.Fields("door bars window diagonal round square stairs lift")
		ft.Shape = grid.Shape(names[r.Choice(v, "shape", names...)])
	case "material":
		ft.Material = r.material(v)
	case "size":
		ft.Size = r.Number(v, 0.1, 1.95)
	case "top":
		ft.Top = r.Number(v, 0.05, maxHeight)
	case "sill":
		ft.Sill = max(r.Number(v, 0, maxHeight), 1e-6) // 0 would mean the default
	case "key":
		ft.Key = level.Red << r.Choice(v, "key colour", "red", "blue", "yellow")
	case "hidden":
		ft.Hidden = r.Flag(v)
	case "fit":
		e.fit = r.Flag(v)
	case "open":
		e.open = r.Flag(v)
	case "shut":
		e.shut = r.tags(v)
	case "also":
		e.also = r.also(v)
	default:
		return false
	}
	return true
}

func (r *reader) thingKey(e *entry, key string, v *tomlfile.Value) bool {
	switch key {
	case "start":
		e.start = r.heading(v)
	case "thing":
		names := Things()
		e.thing.Kind, e.model = level.Kind(names[r.Choice(v, "thing", names...)]), nil
	case "model":
		e.model = v
	case "model-height":
		e.modelHeight = r.Number(v, 0.01, 50)
	case "facing":
		e.facing = r.heading(v)
	case "offset":
		if n := len(v.Items); v.Kind != tomlfile.Array || n < 2 || n > 3 {
			r.Fail(v, `"offset" must be [east, north] or [east, north, up]`)
			break
		}
		e.offset = geom.Vec3{X: r.Number(v.Items[0], -1, 1) * 0.999, Y: r.Number(v.Items[1], -1, 1) * 0.999}
		if len(v.Items) == 3 {
			e.offset.Z = r.Number(v.Items[2], -maxHeight, maxHeight)
		}
	case "skill":
		if v.Kind == tomlfile.String {
			e.thing.Absent = e.thing.Absent&allModes | easierThan(r.Choice(v, "skill", "easy", "normal", "hard"))
		} else {
			e.thing.Absent = e.thing.Absent&allModes | easierThan(int(r.Number(v, 0, 2)))
		}
	case "patrol":
		e.thing.Patrol = r.Flag(v)
	case "ambush":
		e.thing.Ambush = r.Flag(v)
	case "only":
		modes := [...]level.Games{level.SoloGames, level.CoopGames, level.DeathmatchGames}
		e.thing.Absent |= allModes
		for _, mode := range v.List() {
			e.thing.Absent &^= modes[r.Choice(mode, "mode", "solo", "co-op", "deathmatch")]
		}
	case "wake":
		e.wake = r.tags(v)
	case "appear":
		e.appear = r.tags(v)
	default:
		return false
	}
	return true
}

func (r *reader) lightKey(e *entry, key string, v *tomlfile.Value) bool {
	switch key {
	case "light":
		e.lit = v.Kind != tomlfile.Bool || r.Flag(v)
		if v.Kind != tomlfile.Bool {
			e.light = grid.LightOf(r.color(v))
		}
		e.unlit = !e.lit
	case "strength":
		e.strength = r.Number(v, 0.01, 20)
	case "reach":
		e.reach = r.Number(v, 0.5, 60)
	case "light-height":
		e.height = r.Number(v, 0.01, maxHeight)
	default:
		return false
	}
	return true
}

// Keys lists the keys of the top level, of legend entries and of materials.
func Keys() []string {
	return append(topKeys()[:6], strings.Fields(roomKeys+" "+otherKeys+" "+materialKeys)...)
}

// Things lists the kinds of thing that a level may name. A cast explains them.
func Things() []string {
	return slices.Concat(enemies(), pickups(), strings.Fields("exit switch spawn barrel lamp lamp-post brazier bunk table console tree bush"))
}

func enemies() []string {
	return strings.Fields("guard hound drone sentry enforcer sniper mender charger warden overseer")
}

func pickups() []string {
	return strings.Fields(`bandage medkit armour bullets shells rockets cells pistol shotgun launcher chaingun railgun
		overcharge forcefield adrenaline red-key blue-key yellow-key`)
}

// easierThan is the games below a skill of 0, 1 or 2.
func easierThan(skill int) level.Games { return level.EasyGames<<skill - 1 }
