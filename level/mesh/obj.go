package mesh

import (
	"fmt"
	"strconv"
	"strings"

	"cellblock/level/geom"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// Degrees of bend under which faces without normals blend: where nothing is said of smoothing,
// and within a smoothing group.
const (
	unsaidSmoothing = 32
	groupSmoothing  = 85
)

type objReader struct {
	*reading
	library *Library
	current face // the paint and smoothing of the faces to come
	paintOf map[string]int32
	uses    []use // one for each paint after the first, which is plain
}

// A use is the first mention of a material. Its library may come later in the file.
type use struct {
	name string
	line int
}

func readOBJ(r *reading) error {
	o := objReader{reading: r, library: r.loader.NewLibrary(), paintOf: map[string]int32{}}
	o.paints, o.current.degrees = []paint{plain()}, unsaidSmoothing
	if err := Statements(r.file, true, o.statement); err != nil {
		return err
	}
	o.Points, o.Faces = len(o.points), len(o.faces)
	if err := o.checkCorners(); err != nil {
		return err
	}
	for i, u := range o.uses {
		p, defined := o.library.paint(u.name)
		if !defined && len(o.library.added) > 0 && !o.library.Incomplete {
			o.loader.Warn(o.file.At(u.line, "the material "+source.Quote(u.name)+" is not defined"))
		}
		o.paints[i+1] = p
	}
	return nil
}

func (o *objReader) statement(line int, keyword string, w *Words) error {
	switch keyword {
	case "v":
		o.addPoint(w)
	case "vt":
		o.uvs = append(o.uvs, uv{float32(w.Number()), float32(1 - w.NumberOr(0))})
	case "vn":
		o.normals = append(reserve(o.normals, 1), w.normal())
	case "f", "fo":
		if err := o.addFace(line, w); err != nil {
			return err
		}
	case "s":
		o.current.smoothing = smoothing{}
		if group := w.Next(); group != "off" && group != "0" {
			number, _ := strconv.ParseInt(group, 10, 32) // "on" is a group like any other
			o.current.smoothing = smoothing{int32(number), groupSmoothing}
		}
	case "usemtl":
		name := w.Name()
		if o.paintOf[name] == 0 {
			o.paintOf[name] = int32(len(o.paints))
			o.paints, o.uses = append(o.paints, paint{}), append(o.uses, use{name, line})
		}
		o.current.paint = o.paintOf[name]
	case "mtllib":
		return o.library.Add(o.file, line, w)
	}
	return o.checkLimits(0)
}

// addPoint reads "x y z", then perhaps a weight, which is for curves only, or a colour.
func (o *objReader) addPoint(w *Words) {
	o.points = append(reserve(o.points, 1), w.Point())
	r, g := w.NumberOr(0), w.NumberOr(0)
	if !w.More() {
		return
	}
	b := w.Number()
	if max(r, g, b) >= 2 {
		r, g, b = r/255, g/255, b/255
	}
	o.colors = append(o.colors, make([]texture.Color, len(o.points)-len(o.colors))...)
	o.colors[len(o.points)-1] = shade(r, g, b)
}

func (o *objReader) addFace(line int, w *Words) error {
	count := 0
	for ; w.More() && count <= maxCorners; count++ {
		indices, read := [3]int32{absent, absent, absent}, [3]int{len(o.points), len(o.uvs), len(o.normals)}
		rest, _, commented := strings.Cut(w.Next(), "#")
		for i := 0; i < 3 && rest != ""; i++ {
			var part string
			// Some exporters write 0 for a normal or a texture position that is not there.
			part, rest, _ = strings.Cut(rest, "/")
			if i > 0 && (part == "" || part == "0") {
				continue
			}
			reference, err := strconv.Atoi(part)
			if err != nil || max(reference, -reference) > source.MaxNumber {
				return fmt.Errorf("%s is not the number of a vertex", source.Quote(part))
			}
			indices[i], err = Index(float64(reference), read[i])
			if err != nil {
				return err
			}
		}
		o.corners = append(o.corners, corner{indices[0], indices[2], indices[1]})
		if commented {
			w.rest = ""
		}
	}
	if count < 3 || count > maxCorners {
		return errCorners
	}
	o.current.line = int32(line)
	o.closeFace(o.current)
	return nil
}

// checkCorners comes last, because a face may refer to what follows it.
func (o *objReader) checkCorners() error {
	for _, f := range o.faces {
		for i := f.first; i < f.end; i++ {
			c := &o.corners[i]
			if int(c.point) >= len(o.points) {
				return o.file.At(int(f.line), fmt.Sprintf("there is no vertex %d; the file has %d", c.point+1, len(o.points)))
			}
			if int(c.normal) >= len(o.normals) || int(c.uv) >= len(o.uvs) {
				o.loader.Warn(o.file.At(int(f.line), "a face refers to a normal or a texture position that is not there"))
			}
			if int(c.normal) >= len(o.normals) || c.normal != absent && o.normals[c.normal] == (geom.Vec3{}) {
				c.normal = absent
			}
			if int(c.uv) >= len(o.uvs) {
				c.uv = absent
			}
		}
	}
	return nil
}
