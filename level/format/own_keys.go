package format

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

const (
	roomKeys  = "floor height ceiling walls floor-material ceiling-material floor-side ceiling-side sky ambient railing hazard secret hint"
	otherKeys = "like wall shape material size top sill key hidden start thing model model-height facing offset skill patrol tag " +
		"light strength reach light-height"
)

// roomKey is the change that a key makes to a room, or nil if it is not that kind of key.
func (r *ownReader) roomKey(key string, v *value) func(*room) {
	switch key {
	case "floor", "ceiling":
		if v.kind == unstable.String {
			r.fail(v, fmt.Sprintf("%q is a height in metres, without quotes; or did you mean %q?", key, key+"-material"))
		}
		z := r.number(v, -maxHeight, maxHeight)
		if key == "floor" {
			return func(r *room) { r.Floor = z }
		}
		return func(r *room) { r.Ceiling, r.height = z, 0 }
	case "height":
		height := r.number(v, 0.1, maxHeight)
		return func(r *room) { r.height = height }
	case "walls", "floor-material", "ceiling-material", "floor-side", "ceiling-side", "railing":
		var m *texture.Material
		if key != "railing" || v.kind != unstable.Bool {
			m = r.material(v)
		} else if r.flag(v) {
			m = texture.Builtin("railing")
		}
		return func(r *room) { *r.surface(key) = m }
	case "sky":
		outdoors := r.flag(v)
		return func(r *room) { r.Outdoors = outdoors }
	case "ambient":
		ambient := r.ambient(v)
		return func(r *room) { r.Ambient = ambient }
	case "hazard":
		hazard := r.number(v, 0, 1000)
		return func(r *room) { r.Hazard = hazard }
	case "secret":
		secret := 0
		if r.flag(v) {
			secret = 1
		}
		return func(r *room) { r.Secret = secret }
	case "hint":
		hint := r.prose(v)
		return func(r *room) { r.Hint = hint }
	}
	return nil
}

func (r *room) surface(key string) **texture.Material {
	switch key {
	case "walls":
		return &r.walls
	case "floor-material":
		return &r.FloorMaterial
	case "ceiling-material":
		return &r.CeilingMaterial
	case "floor-side":
		return &r.floorSide
	case "ceiling-side":
		return &r.ceilingSide
	default:
		return &r.railing
	}
}

func (r *ownReader) ambient(v *value) level.RGB {
	if v.kind == unstable.String {
		return lightOf(r.color(v))
	}
	return grey(r.number(v, 0, 2))
}

func (r *ownReader) shapeKey(e *entry, key string, v *value) bool {
	switch ft := &e.feature; key {
	case "wall":
		if e.solid, e.faces = true, nil; v.kind == unstable.Bool {
			e.solid = r.flag(v)
		} else {
			e.faces = allFaces(r.material(v))
		}
	case "shape":
		names := strings.Fields("door bars window diagonal round square stairs lift")
		ft.shape = shape(names[r.word(v, "shape", names...)])
	case "material":
		ft.material = r.material(v)
	case "size":
		ft.size = r.number(v, 0.1, 1.95)
	case "top":
		ft.top = r.number(v, 0.05, maxHeight)
	case "sill":
		ft.sill = max(r.number(v, 0, maxHeight), 1e-6) // 0 would mean the default
	case "key":
		ft.key = level.Red << r.word(v, "key colour", "red", "blue", "yellow")
	case "hidden":
		ft.hidden = r.flag(v)
	default:
		return false
	}
	return true
}

func (r *ownReader) thingKey(e *entry, key string, v *value) bool {
	switch key {
	case "start":
		e.start = r.heading(v)
	case "thing":
		var names []string
		for _, kind := range level.Kinds() {
			if kind != level.Ornament {
				names = append(names, string(kind))
			}
		}
		e.thing.Kind, e.model = level.Kind(names[r.word(v, "thing", names...)]), nil
	case "model":
		e.model = v
	case "model-height":
		e.modelHeight = r.number(v, 0.01, 50)
	case "facing":
		e.facing = r.heading(v)
	case "offset":
		if n := len(v.children); v.kind != unstable.Array || n < 2 || n > 3 {
			r.fail(v, `"offset" must be [east, north] or [east, north, up]`)
			break
		}
		e.offset = geom.Vec3{X: r.number(v.children[0], -1, 1) * 0.999, Y: r.number(v.children[1], -1, 1) * 0.999}
		if len(v.children) == 3 {
			e.offset.Z = r.number(v.children[2], -maxHeight, maxHeight)
		}
	case "skill":
		if v.kind == unstable.String {
			e.thing.Skill = r.word(v, "skill", "easy", "normal", "hard")
		} else {
			e.thing.Skill = int(r.number(v, 0, 2))
		}
	case "patrol":
		e.thing.Patrol = r.flag(v)
	case "tag":
		e.thing.Tag = r.prose(v)
	default:
		return false
	}
	return true
}

func (r *ownReader) lightKey(e *entry, key string, v *value) bool {
	switch key {
	case "light":
		if e.lit = v.kind != unstable.Bool || r.flag(v); v.kind != unstable.Bool {
			e.light = lightOf(r.color(v))
		}
		e.unlit = !e.lit
	case "strength":
		e.strength = r.number(v, 0.01, 20)
	case "reach":
		e.reach = r.number(v, 0.5, 60)
	case "light-height":
		e.height = r.number(v, 0.01, maxHeight)
	default:
		return false
	}
	return true
}
