package mesh

import (
	"math"
	"slices"

	"cellblock/level/geom"
)

// normalSets sorts corners into sets that share a normal. It is a union-find forest.
type normalSets struct {
	parent []int32
	sums   [][3]float32 // at each root
}

// smooth joins the corners on the two sides of every edge that should not show as a crease.
func (s *polyMesh) smooth() normalSets {
	if !slices.ContainsFunc(s.faces, s.needsNormals) {
		return normalSets{}
	}
	b := normalSets{make([]int32, len(s.corners)), make([][3]float32, len(s.corners))}
	faceOf, normals := make([]int32, len(s.corners)), make([]geom.Vec3, len(s.faces))
	for i, f := range s.faces {
		normals[i] = s.facing(f).Unit()
		for c := f.first; c < f.end; c++ {
			b.parent[c], faceOf[c] = c, int32(i)
		}
	}
	after := func(c int32) int32 {
		if f := &s.faces[faceOf[c]]; c+1 == f.end {
			return f.first
		}
		return c + 1
	}
	s.eachSharedEdge(after, func(c, d int32) {
		f, g := s.faces[faceOf[c]], s.faces[faceOf[d]]
		const margin = 1e-4 // edges that bend by just the angle are all creases, however they round
		if f.smoothing == g.smoothing && normals[faceOf[c]].Dot(normals[faceOf[d]]) > math.Cos(float64(f.degrees)*math.Pi/180)+margin {
			b.parent[b.root(c)] = b.root(after(d))
			b.parent[b.root(d)] = b.root(after(c))
		}
	})
	for c, face := range faceOf {
		sum, n := &b.sums[b.root(int32(c))], normals[face]
		*sum = [3]float32{sum[0] + float32(n.X), sum[1] + float32(n.Y), sum[2] + float32(n.Z)}
	}
	return b
}

func (s *polyMesh) needsNormals(f face) bool {
	return f.degrees > 0 && s.corners[f.first].normal == absent
}

// eachSharedEdge visits pairs of corners whose edges join the same two points in opposite ways.
func (s *polyMesh) eachSharedEdge(after func(corner int32) int32, visit func(c, d int32)) {
	ends := func(c int32) (from, to int32) { return s.corners[c].point, s.corners[after(c)].point }
	// Edges are chained by their lower point; within a chain, waiting finds them by their higher.
	chain, next := slices.Repeat([]int32{absent}, len(s.points)), make([]int32, len(s.corners))
	for c := range int32(len(s.corners)) {
		from, to := ends(c)
		next[c], chain[min(from, to)] = chain[min(from, to)], c
	}
	waiting := slices.Repeat([]int32{absent}, len(s.points))
	for _, first := range chain {
		for c := first; c != absent; c = next[c] {
			from, to := ends(c)
			other := &waiting[max(from, to)]
			if *other != absent {
				if otherFrom, otherTo := ends(*other); otherFrom == to && otherTo == from {
					visit(c, *other)
				}
			}
			*other = c
		}
	}
}

func (b normalSets) root(c int32) int32 {
	for b.parent[c] != c {
		b.parent[c] = b.parent[b.parent[c]]
		c = b.parent[c]
	}
	return c
}

// at is the normal at a corner of a face that, by itself, has the normal flat.
func (b normalSets) at(corner int32, flat geom.Vec3) geom.Vec3 {
	if b.parent == nil {
		return flat
	}
	sum := b.sums[b.root(corner)]
	if normal := (geom.Vec3{X: float64(sum[0]), Y: float64(sum[1]), Z: float64(sum[2])}).Unit(); normal.Dot(flat) > 0 {
		return normal
	}
	return flat
}
