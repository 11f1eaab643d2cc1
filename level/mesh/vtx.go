package mesh

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

type vtxReader struct {
	*reading
	section    string
	row        int // within the section
	firstPoint int // of the faceset in hand
	firstFace  int
}

func readVTX(r *reading) error {
	v := vtxReader{reading: r}
	v.paints = []paint{plain()}
	if err := Statements(r.file, false, v.statement); err != nil {
		return err
	}
	if len(v.faces) == 0 {
		return v.file.At(0, "there are no triangles: an Anim8or .vtx file has .Vertex and .Index sections")
	}
	v.Points, v.Faces = len(v.points), len(v.faces)
	return v.endFaceset()
}

func (v *vtxReader) statement(line int, first string, w *Words) error {
	w.rest, _, _ = strings.Cut(w.whole, "//")
	if !w.More() {
		return nil
	}
	if first[0] == '.' && len(first) > 1 && first[1] > '9' { // ".5" is a number
		v.section, v.row = strings.ToLower(w.Next()), 0
		if v.section != ".faceset" {
			return nil
		}
		v.paints = append(v.paints, plain())
		return cmp.Or(v.endFaceset(), v.checkLimits(0))
	}
	v.row++
	switch v.section {
	case ".vertex":
		v.points, v.normals = append(reserve(v.points, 1), w.Point()), append(reserve(v.normals, 1), w.normal())
		v.uvs = append(v.uvs, uv{float32(w.NumberOr(0)), float32(1 - w.NumberOr(0))})
	case ".index":
		if err := v.addFace(line, w); err != nil {
			return err
		}
	case ".brdf":
		p := &v.paints[len(v.paints)-1]
		if color, _ := w.color(); v.row == 2 {
			p.color = color
		} else if v.row == 3 {
			p.Shine = brightness(color) / 5 // its strength is given only in a comment, and is most often this
		}
	}
	return v.checkLimits(0)
}

func (v *vtxReader) addFace(line int, w *Words) error {
	first := len(v.corners)
	for n := w.Number(); n != -1 && len(v.corners)-first <= maxCorners; n = w.NumberOr(-1) {
		if n < 0 || n != float64(int(n)) {
			return fmt.Errorf("%.12g is not the number of a vertex", n)
		}
		v.corners = append(v.corners, corner{point: int32(n)})
	}
	if count := len(v.corners) - first; count < 3 || count > maxCorners {
		return errCorners
	}
	slices.Reverse(v.corners[first:])
	v.closeFace(face{paint: int32(len(v.paints) - 1), line: int32(line)})
	return nil
}

// endFaceset counts its indices from its own first vertex, unless they make sense only when
// counted from the start of the file.
func (v *vtxReader) endFaceset() error {
	faces, from := v.faces[v.firstFace:], int32(v.firstPoint)
	if len(faces) > 0 {
		corners := v.corners[faces[0].first:]
		tooHigh := slices.ContainsFunc(corners, func(c corner) bool { return int(from+c.point) >= len(v.points) })
		if tooHigh && !slices.ContainsFunc(corners, func(c corner) bool { return c.point < from }) {
			from = 0
		}
	}
	for _, f := range faces {
		for i := f.first; i < f.end; i++ {
			point := from + v.corners[i].point
			if int(point) >= len(v.points) {
				return v.file.At(int(f.line), fmt.Sprintf("there is no vertex %d; the faceset has %d, counted from 0", point-from, len(v.points)-v.firstPoint))
			}
			v.corners[i] = corner{point, point, point}
		}
	}
	v.firstPoint, v.firstFace = len(v.points), len(v.faces)
	return nil
}
