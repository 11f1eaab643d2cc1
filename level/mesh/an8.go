package mesh

import (
	"math"

	"cellblock/level/geom"
	"cellblock/level/source"
	"cellblock/level/texture"
)

type an8Reader struct {
	*reading
	*scanner
	file source.File

	images    map[string]an8Image // by the name of the texture
	materials map[an8Name]an8Material
	object    int                  // the one in hand, from 1
	paintOf   map[an8Mention]int32 // given out for the materials that faces use
	mentions  []an8Mention
}

type an8Image struct {
	path string
	line int
}

// An an8Name is that of a material in one object or, in object 0, in the whole file.
type an8Name struct {
	object int
	name   string
}

type an8Material struct {
	paint
	texture string
}

// An an8Mention is what a paint stands for. It is looked up last, as definitions may come in any order.
type an8Mention struct {
	an8Name
	twoSided bool
}

func readAn8(r *reading) error {
	a := &an8Reader{reading: r, scanner: newScanner(r.file), file: r.file, images: map[string]an8Image{}}
	a.materials, a.paintOf = map[an8Name]an8Material{}, map[an8Mention]int32{}
	starts := []int{0} // of each object's points
	a.chunks(func(name string) {
		switch name {
		case "texture":
			a.texture()
		case "material":
			a.material(0)
		case "object":
			a.object++
			a.chunks(a.objectPart)
			if len(a.points) > starts[len(starts)-1] {
				starts = append(starts, len(a.points))
			}
		}
	})
	if a.token == "}" {
		a.fail(a.line, "this brace closes nothing")
	}
	if a.err != nil {
		return a.err
	}
	sideBySide(a.points, starts)
	a.findPaints()
	return nil
}

func (a *an8Reader) objectPart(name string) {
	if name == "material" {
		a.material(a.object)
	} else {
		a.component(name)
	}
}

// sideBySide moves separate objects into rows, on one floor. Object i has the points from starts[i].
func sideBySide(points []geom.Vec3, starts []int) {
	count := len(starts) - 1
	if count < 2 {
		return
	}
	columns := count
	if count > 3 {
		columns = int(math.Ceil(math.Sqrt(float64(count))))
	}
	var next geom.Vec3 // the lowest corner of the next place
	rowDepth := 0.0
	for i := range count {
		object := points[starts[i]:starts[i+1]]
		low, high := object[0], object[0]
		for _, p := range object {
			low, high = widened(low, high, p)
		}
		if i%columns == 0 {
			next, rowDepth = geom.Vec3{Y: next.Y + rowDepth}, 0
		}
		size := high.Sub(low)
		margin := 0.12 * size.Len()
		for j := range object {
			object[j] = object[j].Sub(low).Add(next).Add(geom.Vec3{X: margin, Y: margin})
		}
		next.X, rowDepth = next.X+size.X+2*margin, max(rowDepth, size.Y+2*margin)
	}
}

func (a *an8Reader) texture() {
	name := a.text()
	a.chunks(func(chunk string) {
		if chunk == "file" && a.images[name].path == "" {
			line := a.line
			a.images[name] = an8Image{a.text(), line}
		}
	})
	a.checkDefinitions()
}

func (a *an8Reader) checkDefinitions() {
	if len(a.images)+len(a.materials) > MaxMaterials {
		a.check(errMaterials)
	}
}

func (a *an8Reader) material(object int) {
	name, m := a.text(), an8Material{paint: plain()}
	a.chunks(func(chunk string) {
		switch chunk {
		case "surface":
			a.surface(&m)
		case "backsurface":
			m.TwoSided = true
		}
	})
	a.materials[an8Name{object, name}] = m
	a.checkDefinitions()
}

func (a *an8Reader) surface(m *an8Material) {
	diffuse := false
	a.chunks(func(kind string) {
		if kind == "rgb" && !diffuse {
			m.color = a.color()
			return
		}
		color, factor, image := m.color, 1.0, ""
		a.chunks(func(part string) {
			switch part {
			case "rgb":
				color = a.color()
			case "factor":
				factor = min(max(a.number(), 0), 1)
			case "texturename":
				image = a.text()
			}
		})
		switch kind {
		case "diffuse":
			m.color, m.texture, diffuse = color, image, true
		case "specular":
			m.Shine = brightness(color) * factor
		case "emissive":
			m.Glow = brightness(color) * factor
		}
	})
}

// color takes three channels, each 0..255.
func (a *an8Reader) color() texture.Color {
	return shade(a.number()/255, a.number()/255, a.number()/255)
}

// mention is the paint for faces of a named material in the object in hand.
func (a *an8Reader) mention(name string, twoSided bool) int32 {
	mention := an8Mention{an8Name{a.object, name}, twoSided}
	index, known := a.paintOf[mention]
	if !known {
		index = int32(len(a.paints))
		a.paintOf[mention], a.paints, a.mentions = index, append(a.paints, plain()), append(a.mentions, mention)
	}
	return index
}

func (a *an8Reader) findPaints() {
	for i, mention := range a.mentions {
		m, defined := a.materials[mention.an8Name]
		if !defined {
			m, defined = a.materials[an8Name{0, mention.name}]
		}
		p := &a.paints[i]
		if defined {
			*p = m.paint
		}
		p.TwoSided = p.TwoSided || mention.twoSided
		if image := a.images[m.texture]; image.path != "" {
			a.loader.paintWith(p, a.file, image.line, image.path)
		}
	}
}
