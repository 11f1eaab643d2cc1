package mesh

import (
	"math"
	"slices"

	"cellblock/level/geom"
	"cellblock/level/source"
)

// maxDivisions is the most pieces that an Anim8or primitive may be cut into, each way.
const maxDivisions = 10_000

// component reads a chunk of an object, if it is one that has a shape.
func (a *an8Reader) component(kind string) {
	points, normals, base := len(a.points), len(a.normals), geom.Identity()
	withBase := func(read func(string)) {
		a.chunks(func(name string) {
			if name == "base" {
				base = a.base()
			} else {
				read(name)
			}
		})
	}
	switch kind {
	case "group":
		withBase(a.component)
	case "mesh", "subdivision":
		m := an8Mesh{an8Reader: a, start: corner{int32(points), int32(normals), int32(len(a.uvs))}, firstFace: len(a.faces), degrees: 45}
		withBase(m.read)
		m.finish(kind == "subdivision")
	case "cube", "sphere", "cylinder":
		p := an8Primitive{an8Reader: a, kind: kind, size: geom.Vec3{X: 1, Y: 1, Z: 1}, divisions: [3]int{1, 1, 1}, around: 12, along: 8, diameter: 1, topDiameter: -1, length: 1}
		line := a.line
		withBase(p.read)
		p.finish(line)
	case "modifier":
		a.loader.Warn(a.file.At(a.line, "modifiers are skipped; their shapes are shown unbent"))
		a.chunks(a.component)
	case "pathcom", "textcom", "image":
		a.loader.Warn(a.file.At(a.line, "the component "+source.Quote(kind)+" is skipped"))
	}
	if base == geom.Identity() {
		return
	}
	for i := points; i < len(a.points); i++ {
		a.points[i] = base.Point(a.points[i])
	}
	for i := normals; i < len(a.normals); i++ {
		a.normals[i] = base.Direction(a.normals[i])
	}
}

func (a *an8Reader) base() geom.Transform {
	base := geom.Identity()
	a.chunks(func(name string) {
		switch name {
		case "origin":
			base.Origin = a.point()
		case "orientation":
			a.expect("(")
			axis, w := geom.YUp(a.number(), a.number(), a.number()), a.number()
			a.expect(")")
			if norm := axis.Dot(axis) + w*w; norm > 1e-12 {
				turn := func(v geom.Vec3) geom.Vec3 { return v.Add(axis.Cross(axis.Cross(v).Add(v.Scale(w))).Scale(2 / norm)) }
				base.X, base.Y, base.Z = turn(geom.Vec3{X: 1}), turn(geom.Vec3{Y: 1}), turn(geom.Vec3{Z: 1})
			}
		}
	})
	return base
}

type an8Mesh struct {
	*an8Reader
	start     corner // where its points, normals and texture positions begin
	firstFace int
	degrees   float64
	fallback  string
	names     []string
}

func (m *an8Mesh) read(name string) {
	switch name {
	case "material":
		m.fallback = m.text()
	case "smoothangle":
		m.degrees = m.number()
	case "materiallist":
		m.chunks(func(string) {
			m.names = append(m.names, m.text())
			if len(m.names) > MaxMaterials {
				m.check(errMaterials)
			}
		})
	case "points", "normals", "texcoords", "faces":
		for m.more() {
			m.readItem(name)
			m.check(m.checkLimits(0))
		}
	}
}

func (m *an8Mesh) readItem(list string) {
	switch list {
	case "points":
		m.points = append(reserve(m.points, 1), m.point())
	case "normals":
		m.normals = append(reserve(m.normals, 1), m.point())
	case "texcoords":
		m.expect("(")
		m.uvs = append(m.uvs, uv{float32(m.number()), float32(1 - m.number())})
		m.expect(")")
	default:
		m.readFace()
	}
}

// readFace leaves in the face's paint twice its place in the material list, and 1 if it is two-sided.
func (m *an8Mesh) readFace() {
	const twoSided, hasNormals, hasUVs = 1, 2, 4
	line, count := m.line, m.whole("the number of corners", 3, maxCorners)
	flags, material := m.whole("a face's flags", 0, source.MaxNumber), m.whole("a face's material", -1, MaxMaterials)
	m.number() // the normal of the face as a whole
	m.expect("(")
	first := len(m.corners)
	index := func(start int32) int32 { return start + int32(m.whole("an index", 0, maxPoints)) }
	for i := 0; i < count && m.err == nil; i++ {
		m.expect("(")
		c := corner{index(m.start.point), absent, absent}
		if flags&hasNormals != 0 {
			c.normal = index(m.start.normal)
		}
		if flags&hasUVs != 0 {
			c.uv = index(m.start.uv)
		}
		m.corners = append(m.corners, c)
		m.expect(")")
	}
	m.expect(")")
	slices.Reverse(m.corners[first:])
	m.closeFace(face{paint: int32(max(material, 0)<<1 | flags&twoSided), line: int32(line)})
}

// finish draws a subdivision surface as its cage, shaded smoothly.
func (m *an8Mesh) finish(subdivision bool) {
	if subdivision {
		m.degrees = 180
	}
	paints := map[int32]int32{}
	for i := m.firstFace; i < len(m.faces) && m.err == nil; i++ {
		f := &m.faces[i]
		if _, known := paints[f.paint]; !known {
			name := m.fallback
			if int(f.paint>>1) < len(m.names) {
				name = m.names[f.paint>>1]
			}
			paints[f.paint] = m.mention(name, f.paint&1 != 0)
		}
		f.paint, f.degrees = paints[f.paint], float32(min(max(m.degrees, 0), 180))
		for _, c := range m.corners[f.first:f.end] {
			if int(c.point) >= len(m.points) || int(c.normal) >= len(m.normals) || int(c.uv) >= len(m.uvs) {
				m.fail(int(f.line), "this face refers to a point, a normal or a texture position that its mesh does not have")
			}
		}
	}
	m.check(m.checkLimits(0))
	m.Points, m.Faces = m.Points+len(m.points)-int(m.start.point), len(m.faces)
}

type an8Primitive struct {
	*an8Reader
	kind, material                string
	size                          geom.Vec3
	divisions                     [3]int
	around, along, geodesic       int
	diameter, topDiameter, length float64
	capStart, capEnd              bool
}

func (p *an8Primitive) read(name string) {
	pieces := func(least int) int { return max(p.whole("a number of divisions", 0, maxDivisions), least) }
	switch name {
	case "material":
		p.material = p.text()
	case "scale":
		p.size.X, p.size.Z, p.size.Y = math.Abs(p.number()), math.Abs(p.number()), math.Abs(p.number())
	case "divisions":
		p.divisions[0], p.divisions[2], p.divisions[1] = pieces(1), pieces(1), pieces(1)
	case "longlat":
		p.around, p.along = pieces(3), pieces(1)
	case "geodesic":
		p.geodesic = pieces(1)
	case "diameter":
		p.diameter = math.Abs(p.number())
	case "topdiameter":
		p.topDiameter = math.Abs(p.number())
	case "length":
		p.length = math.Abs(p.number())
	case "capstart":
		p.capStart = true
	case "capend":
		p.capEnd = true
	}
}

// finish counts points as Anim8or does when it converts the primitive to a mesh.
func (p *an8Primitive) finish(line int) {
	var points int
	var build func() *polyMesh
	switch x, y, z := p.divisions[0], p.divisions[1], p.divisions[2]; {
	case p.kind == "cube":
		points, build = 2*(x*y+y*z+z*x)+2, func() *polyMesh { return box(p.size, p.divisions) }
	case p.kind == "cylinder":
		points, build = p.around*(p.along+1), p.cylinder
	case p.geodesic > 0:
		points, build = 4*p.geodesic*p.geodesic+2, func() *polyMesh { return geodesic(p.diameter/2, p.geodesic) }
	default:
		p.along = max(p.along, 2)
		points, build = p.around*(p.along-1)+2, func() *polyMesh { return sphere(p.diameter/2, p.around, p.along) }
	}
	if err := p.checkLimits(2*points - 4); err != nil { // the triangles of a closed surface
		p.fail(line, err.Error())
	}
	if p.err == nil {
		open := p.kind == "cylinder" && (!p.capStart || !p.capEnd)
		p.add(build(), p.mention(p.material, open))
		p.Points, p.Faces = p.Points+points, len(p.faces)
	}
}

func (p *an8Primitive) cylinder() *polyMesh {
	if p.topDiameter < 0 {
		p.topDiameter = p.diameter
	}
	bottom, top := geom.Vec2{X: p.diameter / 2}, geom.Vec2{X: p.topDiameter / 2, Y: p.length}
	var profile []geom.Vec2
	if p.capStart && bottom.X > 0 {
		profile = append(profile, geom.Vec2{})
	}
	for i := range p.along {
		profile = append(profile, bottom.Lerp(top, float64(i)/float64(p.along)))
	}
	profile = append(profile, top)
	if p.capEnd && top.X > 0 {
		profile = append(profile, geom.Vec2{Y: top.Y})
	}
	return lathe(profile, p.around, 60)
}
