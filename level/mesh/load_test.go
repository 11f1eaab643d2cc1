package mesh

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"math"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cellblock/internal/testfile"
	"cellblock/level/geom"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// The same tetrahedron in each format: 1 along x, 2 up and 3 along z.
const (
	tetraPoints = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n"
	tetraOBJ    = tetraPoints + "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
	tetraMesh   = `points { (0 0 0) (1 0 0) (0 2 0) (0 0 3) }
faces {
3 0 0 -1 ( (0) (1) (2) ) 3 0 0 -1 ( (0) (3) (1) )
3 0 0 -1 ( (0) (2) (3) ) 3 0 0 -1 ( (1) (3) (2) )
}`
	tetraAn8 = "header { version { \"1.00\" } }\nobject { \"a { \\\" }\" /* } */\nmesh { name { L\"m\" }\n" + tetraMesh + "\n}\n}\n"
	tetraVTX = `// Export
.Faceset 1
.Vertex
0 0 0 -1 -1 -1 0 0
1 0 0 1 -.1 -.1 0 0
0 2 0 -.1 1 -.1 0 0
.0 0 3 -.1 -.1 1 0 0
// end of .Vertex
.Index
0 1 2 -1
0 3 1 -1
0 2 3 -1
1 3 2 -1
.Brdf
0 0 0
1 0.5 0
1 1 1 32
`
)

var tetrahedra = map[string]string{"t.obj": tetraOBJ, "t.an8": tetraAn8, "t.vtx": tetraVTX}

// loadFiles writes pairs of names and contents to a new folder, and loads the first.
func loadFiles(t *testing.T, files ...string) (*Model, error) {
	t.Helper()
	return Load(testfile.Write(t, t.TempDir(), files...))
}

func mustLoad(t *testing.T, files ...string) *Model {
	t.Helper()
	m, err := loadFiles(t, files...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func redPNG(t *testing.T, width, height int) string {
	picture, encoded := texture.NewImage(width, height), new(bytes.Buffer)
	picture.Fill(texture.RGB(0xff0000))
	if err := png.Encode(encoded, picture); err != nil {
		t.Fatal(err)
	}
	return encoded.String()
}

func (m *Model) look(triangle int) (texture.Color, Material) {
	return m.Vertices[m.Triangles[triangle].Corners[0]].Color, m.Materials[m.Triangles[triangle].Material]
}

func TestFormatsAgreeHoweverTheyAreSaved(t *testing.T) {
	for name, text := range tetrahedra {
		t.Run(name, func(t *testing.T) {
			clean := mustLoad(t, name, text)
			checkSolid(t, clean.Mesh, vec(0, -3, 0), vec(1, 0, 2), 1)
			if clean.Points != 4 || clean.Faces != 4 || clean.Warnings != nil {
				t.Errorf("%d vertices, %d faces, warnings %v", clean.Points, clean.Faces, clean.Warnings)
			}
			wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
			for _, saved := range []string{
				wide, "\ufeff" + text, strings.TrimSpace(text), "My model, caf\xe9 size\n\n" + text,
				strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, " ", "\t"), strings.ReplaceAll(text, " ", "\u00a0"), strings.ReplaceAll(text, "\n", "  \n\n "),
			} {
				if got := mustLoad(t, strings.ToUpper(name), saved); !reflect.DeepEqual(got, clean) {
					t.Errorf("%q is read differently", saved)
				}
			}
		})
	}
}

func TestNamesInAnOldCodePageStayApart(t *testing.T) {
	m := mustLoad(t, "t.obj", "mtllib t.mtl\n"+tetraPoints+"usemtl r\xf6d\nf 1 3 2\nusemtl r\xe4d\nf 1 2 4\n",
		"t.mtl", "newmtl r\xf6d\nKd 0 0 1\nnewmtl r\xe4d\nmap_Kd red.png\n", "red.png", redPNG(t, 2, 2))
	first, _ := m.look(0)
	if _, second := m.look(1); first != texture.RGB(0x0000ff) || second.Texture == nil {
		t.Errorf("got %x and %+v, with warnings %v", first, second, m.Warnings)
	}
}

func TestOBJQuirks(t *testing.T) {
	for _, text := range []string{
		tetraPoints + "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1",
		"f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n" + tetraPoints,
		tetraPoints + "vt 0.5\nvn 0 0 -1\nf 1/1/1 3/1/1 2//1\nf 1/1 2/-1 4/1\nf 1// 4/0/0 3/\nl 1 2\ns on\nf 2 3 4# last",
		"# from C:\\\nv 0 0 0 1\nv 1 \\\n0 \\ \n0\nv 0 2e0 0 # top\nv 0 0 +3#tip\no a\ng b c\nusemtl x\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4",
	} {
		checkSolid(t, mustLoad(t, "t.obj", text).Mesh, vec(0, -3, 0), vec(1, 0, 2), 1)
	}
	colored := mustLoad(t, "t.obj", "v 0 0 0 0 0 1\nv 1 0 0 0 0 255\nv 0 1 0 0 0 1\nf 1 2 3")
	for _, v := range colored.Vertices {
		if v.Color != texture.RGB(0x0000ff) {
			t.Errorf("a vertex is %08x", v.Color)
		}
	}
	arrow := mustLoad(t, "t.obj", "v 0 0 1\nv 2 1 1\nv 4 0 1\nv 2 4 1\nf 1 2 3 4")
	checkSolid(t, arrow.Mesh, vec(0, -1, 0), vec(4, -1, 4), 2)
	if cloud := mustLoad(t, "t.obj", tetraPoints); len(cloud.Vertices) != 4 {
		t.Errorf("a cloud of 4 points has %d vertices", len(cloud.Vertices))
	}
}

func TestOBJMaterials(t *testing.T) {
	m := mustLoad(t,
		"t.obj", "v 0 0 0\nv 0 -32 0\nv 32 -32 0\nusemtl deep  blue \nf 1 2 3\nusemtl b\nf 1 2 3\nusemtl c\nf 1 2 3\nusemtl d\nf 1 2 3\nmtllib my lib.mtl\nmtllib lost.mtl c.mtl",
		"My Lib.MTL", "newmtl deep  blue\nKd 0 0 1\nKe 1\nnewmtl b\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp on C:\\art\\red 1.png",
		"c.mtl", "newmtl c\nKd .2\nmap_Kd gone.png\nnewmtl d\nmap_Kd c.mtl\nnewmtl unused\nmap_Kd unused.png",
		"red 1.png", redPNG(t, 64, 16))
	if color, material := m.look(0); color != texture.RGB(0x0000ff) || material.Glow != 1 {
		t.Errorf("blue is %08x, %+v", color, material)
	}
	if color, material := m.look(1); color != white || material.Texture == nil || material.Texture.Average() != texture.RGB(0xff0000) {
		t.Errorf("the textured face is %08x, %+v", color, material)
	}
	for _, corner := range m.Triangles[1].Corners {
		if v := m.Vertices[corner]; v.U != float32(v.Position.X/64) || v.V != float32(-v.Position.Z/16) {
			t.Errorf("with no vt, %v has the texture position %g, %g", v.Position, v.U, v.V)
		}
	}
	if color, _ := m.look(2); color != texture.RGB(0x333333) {
		t.Errorf("without its image, a face is %08x", color)
	}
	if len(m.Warnings) != 2 || !strings.Contains(m.Warnings[0].Error(), `t.obj:13: missing "lost.mtl", "gone.png";`) ||
		!strings.Contains(m.Warnings[1].Error(), "c.mtl:5: an image is left out") {
		t.Errorf("warnings: %v", m.Warnings)
	}
}

func an8Object(parts string) string { return `object { "o" ` + parts + " }\n" }

func TestAnim8orComponents(t *testing.T) {
	const quarterAboutY = "orientation { (0 0.70711 0 0.70711) }"
	for parts, want := range map[string]struct {
		low, high     geom.Vec3
		volume        float64
		points, faces int
	}{
		"cube { scale { 2 4 6 } divisions { 1 2 3 } }":                                         {vec(-1, -3, -2), vec(1, 3, 2), 48, 24, 22},
		"sphere { diameter { 2 } longlat { 4 2 } }":                                            {vec(-1, -1, -1), vec(1, 1, 1), 4.0 / 3, 6, 8},
		"sphere { diameter { 2 } geodesic { 2 } }":                                             {vec(-1, -1, -1), vec(1, 1, 1), 2 + 2*math.Sqrt2/3, 18, 32},
		"cylinder { length { 3 } diameter { 2 } longlat { 4 2 } capstart { } capend { } }":     {vec(-1, -1, 0), vec(1, 1, 3), 6, 12, 10},
		"cylinder { length { 3 } diameter { 2 } topdiameter { 0 } longlat { 4 1 } capstart{}}": {vec(-1, -1, 0), vec(1, 1, 3), 2, 8, 5},
		"modifier { subdivision { " + tetraMesh + " divisions { 1 } } } textcom { }":           {vec(0, -3, 0), vec(1, 0, 2), 1, 4, 4},

		"group { group { mesh { " + tetraMesh + " base { origin { (10 0 0) } } } } base { origin { (0 5 0) } " + quarterAboutY + " } }": {
			vec(0, 10, 5), vec(3, 11, 7), 1, 4, 4,
		},
	} {
		t.Run(parts[:8], func(t *testing.T) {
			m := mustLoad(t, "t.an8", an8Object(parts))
			if checkSolid(t, m.Mesh, want.low, want.high, want.volume); m.Points != want.points || m.Faces != want.faces {
				t.Errorf("%d points and %d faces, want %d and %d", m.Points, m.Faces, want.points, want.faces)
			}
		})
	}
}

func TestAnim8orObjectsStandApartInTheirOwnMaterials(t *testing.T) {
	const cube = `cube { material { "m" } scale { 1 1 1 } }`
	m := mustLoad(t, "t.an8",
		an8Object(`material { "m" surface { rgb { 1 1 1 } diffuse { rgb { 0 255 0 } factor { 0.7 } } } }`+cube)+an8Object(cube)+
			`material { "m" surface { diffuse { texturename { "t" } } } } texture { "t" file { "C:\\art\\red.png" } }`,
		"red.png", redPNG(t, 2, 2))
	if color, material := m.look(0); color != texture.RGB(0x00ff00) || material.Texture != nil {
		t.Errorf("the first cube is %08x, %+v", color, material)
	}
	if _, material := m.look(12); material.Texture == nil {
		t.Errorf("the second cube has no texture: %v", m.Warnings)
	}
	if low, high := m.Bounds(); high.X-low.X <= 2 || high.Z-low.Z != 1 {
		t.Errorf("two cubes span %v to %v", low, high)
	}
}

func TestSmoothAngleDecidesCreases(t *testing.T) {
	for degrees, vertices := range map[int]int{45: 12, 90: 12, 100: 7} {
		m := mustLoad(t, "t.an8", an8Object(fmt.Sprintf("mesh { smoothangle { %d } %s }", degrees, tetraMesh)))
		if len(m.Vertices) != vertices {
			t.Errorf("at %d degrees there are %d vertices, want %d", degrees, len(m.Vertices), vertices)
		}
	}
}

func TestVTXFacesetsCountEitherWay(t *testing.T) {
	onward := strings.NewReplacer("0 1 2 -1", "4 5 6 -1", "0 3 1 -1", "4 7 5 -1", "0 2 3 -1", "4 6 7 -1", "1 3 2 -1", "5 7 6 -1")
	higher := strings.Replace(tetraVTX, "0 2 0 -.1", "0 4 0 -.1", 1)
	for _, second := range []string{higher, onward.Replace(higher)} {
		m := mustLoad(t, "t.vtx", tetraVTX+second)
		checkSolid(t, m.Mesh, vec(0, -3, 0), vec(1, 0, 4), 3)
		if color, _ := m.look(7); color != texture.RGB(0xff8000) {
			t.Errorf("the colour is %08x", color)
		}
	}
}

func TestFaultsAreNamedWithTheirLines(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"t.obj", "just words", "t.obj: there are no vertices"},
		{"t.stl", tetraOBJ, "t.stl: not a model"},
		{"t.obj", "\nv 1 2", ":2: a number is missing"},
		{"t.obj", "v 1 \\\n2 3\nv 1 nan 3", `:3: "nan" is not a number`},
		{"t.obj", "v 1 -1.#IND 3", ":1: \"-1.#\" is not a number"},
		{"t.obj", "v 1 2 1e30", ":1: \"1e30\" is beyond the limit"},
		{"t.obj", "v 1 2 -inf", "is beyond the limit"},
		{"t.obj", tetraPoints + "f 1 2 5", ":5: there is no vertex 5"},
		{"t.obj", tetraPoints + "f 1 2 0", ":5: 0 refers to nothing"},
		{"t.obj", tetraPoints + "f 1 2 -5", ":5: -5 refers to nothing"},
		{"t.obj", tetraPoints + "f 1 2 -9223372036854775808", ":5: "},
		{"t.obj", tetraPoints + "f 1 2", ":5: a face needs from 3"},
		{"t.obj", tetraPoints + "f" + strings.Repeat(" 1", maxCorners+1), "limit of 200000 corners"},
		{"t.obj", tetraPoints + strings.Repeat("f"+strings.Repeat(" 1", maxCorners)+"\n", 6), ":10: more than the limit of 1000000 triangles"},
		{"t.an8", strings.TrimSuffix(tetraAn8, "}\n"), `:2: the file ends before the chunk "object" is closed`},
		{"t.an8", tetraAn8 + "}", ":11: this brace closes nothing"},
		{"t.an8", "\n/* open", ":2: this comment is never closed"},
		{"t.an8", "object { \"open", ":1: this string is never closed"},
		{"t.an8", strings.Replace(tetraAn8, "(1) (3) (2)", "(1) (4) (2)", 1), ":7: this face refers to a point"},
		{"t.an8", strings.Replace(tetraAn8, "(0 2 0)", "(0 NaN 0)", 1), `:4: "NaN" is not a number`},
		{"t.an8", an8Object(strings.Repeat("group {", 200)), "nested beyond the limit"},
		{"t.an8", an8Object("sphere { geodesic { 9000 } }"), "limit of 1000000 triangles"},
		{"t.an8", an8Object("cube { divisions { 1 1 999999999 } }"), "limit of 10000"},
		{"t.vtx", strings.Replace(tetraVTX, "1 3 2 -1", "1 4 2 -1", 1), ":13: there is no vertex 4"},
		{"t.vtx", tetraOBJ, "there are no triangles"},
	} {
		_, err := loadFiles(t, c.name, c.text)
		if _, placed := errors.AsType[*source.Error](err); !placed || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q gives %v, want %q", c.text, err, c.want)
		}
	}
}

func fuzzFormat(f *testing.F, name string, seeds ...string) {
	for _, seed := range append(seeds, tetrahedra[name]) {
		f.Add(seed)
	}
	path := filepath.Join(f.TempDir(), name)
	f.Fuzz(func(t *testing.T, text string) {
		// With no slashes, names cannot lead out of the folder.
		if strings.Contains(text, "..") || strings.Contains(text, "mtllib") || strings.Contains(text, "file") {
			text = strings.NewReplacer("/", "", `\`, "").Replace(text)
		}
		m, err := parse(source.File{Path: path, Text: text})
		if err != nil {
			if _, placed := errors.AsType[*source.Error](err); !placed {
				t.Fatalf("%v has no place", err)
			}
			return
		}
		for _, v := range m.Vertices {
			if sum := v.Position.Len() + v.Normal.Len() + float64(v.U+v.V); math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("a vertex is %+v", v)
			}
		}
		for i := range m.Triangles {
			if c := m.Triangles[i].Corners; int(max(c[0], c[1], c[2])) >= len(m.Vertices) || int(m.Triangles[i].Material) >= len(m.Materials) {
				t.Fatalf("a triangle is %+v", m.Triangles[i])
			}
		}
	})
}

func FuzzOBJ(f *testing.F) {
	fuzzFormat(f, "t.obj", tetraPoints+"v 1 1 1 1 0 0\nvt 0 1\nvn 0 1 0\nusemtl a\ns 1\nf 1/1/1 2//1 -1/1 \\\n3 4 1 2\nmtllib a.mtl b")
}

func FuzzAn8(f *testing.F) {
	fuzzFormat(f, "t.an8", an8Object(`material { "m" surface { diffuse { rgb { 1 2 3 } factor { 1 } texturename { "t" } } } }
group { base { origin { (1 2 3) } orientation { (0 1 0 1) } } cube { scale { 1 2 3 } divisions { 1 2 1 } } sphere { geodesic { 2 } } }
mesh { materiallist { materialname { "m" } } points { (0 0 0) } normals { (0 1 0) } texcoords { (0 0) } faces { 3 7 0 -1 ((0 0 0)(0 0 0)(0 0 0)) } }`)+
		an8Object("cylinder { length { 0 } diameter { 0 } topdiameter { 1 } longlat { 3 2 } capstart { } capend { } } sphere { diameter { 0 } }"))
}

func FuzzVTX(f *testing.F) { fuzzFormat(f, "t.vtx", tetraVTX+tetraVTX) }

func FuzzMTL(f *testing.F) {
	f.Add("newmtl a b\nKd 1 .5 0\nKs spectral x\nKe 2\nmap_Kd -s 1 2 -clamp on a b.png\n")
	f.Fuzz(func(t *testing.T, text string) {
		definitions, _ := readMTL(source.File{Path: "t.mtl", Text: text})
		for _, d := range definitions {
			if d.color>>24 != 0xff || !(d.Glow >= 0 && d.Glow <= 1 && d.Shine >= 0 && d.Shine <= 1) {
				t.Fatalf("a material is %+v", d.paint)
			}
		}
	})
}
