package mesh

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"cellblock/level/geom"
	"cellblock/level/source"
)

// Limits on a model. MaxTriangles holds for all the models of one Loader together.
const (
	MaxTriangles = 1_000_000
	maxPoints    = 2_000_000 // and as many normals and texture positions
	maxCorners   = 200_000   // of one face
	MaxMaterials = 65_536
)

// A Model is a mesh read from a file, in the file's own units.
type Model struct {
	*Mesh
	Format        string
	Points, Faces int  // as the file has them
	ZUp           bool // the file's z axis is taken as upright, rather than the usual y
	Warnings      []error
}

// formatOf gives, by extension, a format's name and what reads it into a reading's polyMesh.
func formatOf(path string) (name string, read func(*reading) error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".obj", ".obj3d":
		return "OBJ", readOBJ
	case ".an8":
		return "Anim8or", readAn8
	case ".vtx":
		return "Anim8or VTX", readVTX
	}
	return "", nil
}

// IsModel reports whether a path has the extension of a model format.
func IsModel(path string) bool {
	name, _ := formatOf(path)
	return name != ""
}

// Load reads a model and the materials and images that it names. Its error is a *source.Error.
func Load(path string) (*Model, error) {
	file, err := source.Root{}.Open(path)
	if err != nil {
		return nil, err
	}
	return parse(file)
}

// parse is Load for a file that has been read.
func parse(file source.File) (*Model, error) {
	l := NewLoader()
	model, err := l.parse(file)
	if err != nil {
		return nil, err
	}
	model.Warnings = l.Warnings("plain colours stand in")
	return model, nil
}

// A reading is one model on its way from a file.
type reading struct {
	polyMesh
	Model
	loader *Loader
	file   source.File
}

// parse reads a model, keeping its warnings and the names of its files in l.
func (l *Loader) parse(file source.File) (*Model, error) {
	format, read := formatOf(file.Path)
	if read == nil {
		return nil, file.At(0, "not a model: the name should end in .obj, .an8 or .vtx")
	}
	r := &reading{loader: l, file: file}
	if err := read(r); err != nil {
		return nil, err
	}
	if len(r.points) == 0 {
		return nil, file.At(0, "there are no vertices; is this an "+format+" model?")
	}
	l.triangles += r.triangleCount()
	m, tangled := r.mesh()
	if tangled > 0 {
		l.Warn(file.At(tangled, "this face's outline is tangled, and is filled only roughly"))
	}
	if len(r.faces) == 0 {
		m.Vertices = r.cloud()
	}
	model := &Model{Mesh: m, Format: format, Points: r.Points, Faces: r.Faces}
	// No format says which way is up, but Tinkercad signs its files and always means z.
	firstLine, _, _ := strings.Cut(strings.TrimSpace(file.Text), "\n")
	return model.WithZUp(strings.HasPrefix(firstLine, "#") && strings.Contains(strings.ToLower(firstLine), "tinkercad")), nil
}

// WithZUp is the model turned so that its file's z axis is upright, or else its y axis.
func (m *Model) WithZUp(zUp bool) *Model {
	if zUp == m.ZUp {
		return m
	}
	angle := math.Pi / 2
	if zUp {
		angle = -angle
	}
	turned := *m
	turned.Mesh, turned.ZUp = new(Mesh).Add(m.Mesh, geom.Identity().TurnedX(angle)), zUp
	return &turned
}

// cloud makes vertices of a polyMesh that has only points.
func (s *polyMesh) cloud() []Vertex {
	vertices, grey := make([]Vertex, len(s.points)), plain()
	for i := range vertices {
		vertices[i] = s.vertex(corner{int32(i), absent, absent}, &grey, geom.Vec2{})
		vertices[i].Normal.Z = 1
	}
	return vertices
}

// checkLimits is an error if the model, with so many more triangles, would be beyond a limit.
func (r *reading) checkLimits(triangles int) error {
	switch {
	case r.loader.triangles+r.triangleCount()+triangles > MaxTriangles:
		return fmt.Errorf("more than the limit of %d triangles", MaxTriangles)
	case max(len(r.points), len(r.normals), len(r.uvs)) > maxPoints:
		return fmt.Errorf("more than the limit of %d vertices", maxPoints)
	case len(r.paints) > MaxMaterials:
		return errMaterials
	}
	return nil
}

var (
	errMaterials = fmt.Errorf("more than the limit of %d materials", MaxMaterials)
	errCorners   = fmt.Errorf("a face needs from 3 to the limit of %d corners", maxCorners)
)
