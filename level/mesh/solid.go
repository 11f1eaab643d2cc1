package mesh

import (
	"math"
	"slices"

	"cellblock/level/geom"
	"cellblock/level/texture"
)

// Box is a box of a size, centred on the origin. Each side shows a whole texture.
func Box(size geom.Vec3, color texture.Color) *Mesh {
	return box(size, [3]int{1, 1, 1}).solid(color)
}

// Cylinder stands on the origin and is closed at both ends. It has a radius at the bottom and
// another at the top, which is 0 for a cone. With six sides or fewer it is faceted.
func Cylinder(bottom, top, height float64, sides int, color texture.Color) *Mesh {
	return Lathe([]geom.Vec2{{}, {X: bottom}, {X: top, Y: height}, {Y: height}}, sides, color)
}

// Lathe turns a profile about Z. Its points are a radius (X) and a height (Y), from the bottom up
// along the outside; a radius of 0 closes an end. Edges that bend by under 60 degrees are smooth.
func Lathe(profile []geom.Vec2, sides int, color texture.Color) *Mesh {
	return lathe(slices.Compact(slices.Clone(profile)), sides, 60).solid(color)
}

// Prism raises an outline, which may be concave and run either way, from Z = 0 to a height.
func Prism(outline []geom.Vec2, height float64, color texture.Color) *Mesh {
	s, n := new(polyMesh), len(outline)
	bottom, top := make([]int, n), make([]int, n)
	if geom.Polygon(outline).Area() < 0 {
		outline = slices.Clone(outline)
		slices.Reverse(outline)
	}
	for i, p := range outline {
		s.points = append(s.points, p.At(0), p.At(height))
		bottom[n-1-i], top[i] = 2*i, 2*i+1
		j := (i + 1) % n
		s.addFace(0, 2*i, 2*j, 2*j+1, 2*i+1)
	}
	s.addFace(0, bottom...)
	s.addFace(0, top...)
	return s.solid(color)
}

func (s *polyMesh) solid(color texture.Color) *Mesh {
	s.paints = []paint{{color: color}}
	m, _ := s.mesh()
	return m
}

// addFace adds a face whose points have texture positions of the same index, or none at all.
func (s *polyMesh) addFace(smoothDegrees float32, points ...int) {
	for _, p := range points {
		c := corner{int32(p), absent, absent}
		if p < len(s.uvs) {
			c.uv = c.point
		}
		s.corners = append(s.corners, c)
	}
	s.closeFace(face{smoothing: smoothing{degrees: smoothDegrees}})
}

// box has each side divided into a grid, by the numbers of divisions along X, Y and Z.
func box(size geom.Vec3, divisions [3]int) *polyMesh {
	s := new(polyMesh)
	axes := [3]geom.Vec3{{X: size.X}, {Y: size.Y}, {Z: size.Z}}
	for _, side := range [6]struct {
		across, up, out int
		turn, sign      float64
	}{{1, 2, 0, 1, 1}, {1, 2, 0, -1, -1}, {0, 2, 1, -1, 1}, {0, 2, 1, 1, -1}, {0, 1, 2, 1, 1}, {0, 1, 2, -1, -1}} {
		columns, rows := divisions[side.across], divisions[side.up]
		across, up, middle := axes[side.across].Scale(side.turn), axes[side.up], axes[side.out].Scale(side.sign/2)
		for row := range rows + 1 {
			for column := range columns + 1 {
				x, y, here := float64(column)/float64(columns), float64(row)/float64(rows), len(s.points)
				s.points = append(s.points, middle.Add(across.Scale(x-0.5)).Add(up.Scale(y-0.5)))
				s.uvs = append(s.uvs, uv{float32(x), float32(1 - y)})
				if row > 0 && column > 0 {
					s.addFace(0, here-columns-2, here-columns-1, here, here-1)
				}
			}
		}
	}
	return s
}

func sphere(radius float64, around, bands int) *polyMesh {
	profile := make([]geom.Vec2, bands+1)
	for i := range profile {
		profile[i] = geom.Heading(math.Pi * (float64(i)/float64(bands) - 0.5)).Scale(radius)
	}
	profile[0].X, profile[bands].X = 0, 0
	return lathe(profile, around, 180)
}

// geodesic is an octahedron with each edge cut into so many pieces, blown up into a sphere.
func geodesic(radius float64, pieces int) *polyMesh {
	s := new(polyMesh)
	for octant := range 8 {
		quarter, pole := float64(octant/2), geom.Vec3{Z: float64(1 - octant%2*2)}
		from, to := quarter, quarter+1
		if pole.Z < 0 {
			from, to = to, from
		}
		left, right := geom.Heading(from*math.Pi/2).At(0), geom.Heading(to*math.Pi/2).At(0)
		for row := range pieces + 1 {
			for i := range row + 1 {
				along, here := float64(i)/float64(max(row, 1)), len(s.points)
				normal := pole.Lerp(left.Lerp(right, along), float64(row)/float64(pieces)).Unit()
				s.points, s.normals = append(s.points, normal.Scale(radius)), append(s.normals, normal)
				s.uvs = append(s.uvs, uv{float32(from+(to-from)*along) / 4, float32(math.Acos(normal.Z) / math.Pi)})
				if i > 0 {
					s.addFace(0, here-row-1, here-1, here)
				}
				if i > 0 && i < row {
					s.addFace(0, here-row-1, here, here-row)
				}
			}
		}
	}
	for i := range s.corners {
		s.corners[i].normal = s.corners[i].point
	}
	return s
}

// lathe starts its rings on X. A texture wraps once around and once along the profile.
func lathe(profile []geom.Vec2, sides int, smoothDegrees float32) *polyMesh {
	s := new(polyMesh)
	for ring, p := range profile {
		for side := range sides + 1 {
			s.points = append(s.points, geom.Heading(2*math.Pi*float64(side)/float64(sides)).Scale(p.X).At(p.Y))
			s.uvs = append(s.uvs, uv{float32(side) / float32(sides), 1 - float32(ring)/float32(len(profile)-1)})
		}
	}
	for ring := 1; ring < len(profile); ring++ {
		s.addBand(profile[ring-1], profile[ring], (ring-1)*(sides+1), sides, smoothDegrees)
	}
	// Along the seam and at the poles, corners keep their texture positions but share one point.
	for i := range s.corners {
		c := &s.corners[i]
		if ring, side := int(c.point)/(sides+1), int(c.point)%(sides+1); side == sides || profile[ring].X == 0 {
			c.point -= int32(side)
		}
	}
	return s
}

// addBand joins the ring of points that starts at first to the one after it.
func (s *polyMesh) addBand(lower, upper geom.Vec2, first, sides int, smoothDegrees float32) {
	if lower.Y == upper.Y && (lower.X == 0) != (upper.X == 0) {
		lid := make([]int, sides)
		for i := range lid {
			lid[i] = first + i
			if lower.X == 0 {
				lid[i] = first + 2*sides - i
			}
		}
		s.addFace(0, lid...)
		for i, point := range lid { // a lid shows a round cut from the texture
			flat := s.points[point].XY().Unit().Scale(0.5)
			s.corners[len(s.corners)-sides+i].uv = int32(len(s.uvs))
			s.uvs = append(s.uvs, uv{float32(0.5 + flat.X), float32(0.5 - flat.Y)})
		}
		return
	}
	for a := first; a < first+sides; a++ {
		switch b := a + sides + 1; {
		case lower.X == 0:
			s.addFace(smoothDegrees, a, b+1, b)
		case upper.X == 0:
			s.addFace(smoothDegrees, a, a+1, b)
		default:
			s.addFace(smoothDegrees, a, a+1, b+1, b)
		}
	}
}
