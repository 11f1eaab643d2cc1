package cli

import (
	"bytes"
	"flag"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cellblock/internal/testfile"
	"cellblock/maps"
)

func TestMain(m *testing.M) {
	// These tests mostly wait for games that run in real time, so more can run than there are processors.
	_ = flag.Set("test.parallel", "6") // the command line still overrules it
	m.Run()
}

type outcome struct {
	status         int
	stdout, stderr string
}

func command(args ...string) outcome {
	var stdout, stderr bytes.Buffer
	status := Main(args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func scratchFile(t *testing.T, name, text string) string {
	t.Helper()
	return testfile.Write(t, t.TempDir(), name, text)
}

func TestEveryListedLevelRendersTheSameBytesTwice(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(command("maps").stdout), "\n")
	if len(lines) != len(maps.All()) {
		t.Fatalf("maps printed %q", lines)
	}
	for _, line := range lines {
		args := []string{"render", strings.Fields(line)[0], "--size", "40x12", "--color", "24bit", "--glyphs", "half"}
		if first := command(args...); first.status != 0 || strings.Count(first.stdout, "\n") != 12 || first != command(args...) {
			t.Errorf("%v: status %d, %d lines, %s", args, first.status, strings.Count(first.stdout, "\n"), first.stderr)
		}
	}
}

func TestRenderWritesPicturesFromTheCamera(t *testing.T) {
	level := scratchFile(t, "room.txt", "#####\n#p..#\n#..2#\n#####\n")
	render := func(name string, flags ...string) []byte {
		path := filepath.Join(t.TempDir(), name)
		if got := command(append([]string{"render", level, "--size", "20x6", "--scale", "2", "-o", path}, flags...)...); got.status != 0 {
			t.Fatal(got.stderr)
		}
		data, _ := os.ReadFile(path)
		return data
	}
	still := render("a.png")
	if config, err := png.DecodeConfig(bytes.NewReader(still)); err != nil || config.Width != 40 || config.Height != 24 {
		t.Errorf("the PNG is %dx%d: %v", config.Width, config.Height, err)
	}
	if bytes.Equal(still, render("b.PNG", "--camera", "5,-3,180")) {
		t.Error("the camera changed nothing")
	}
	film, err := gif.DecodeAll(bytes.NewReader(render("c.gif")))
	if err != nil || len(film.Image) != 150 || bytes.Equal(film.Image[10].Pix, film.Image[30].Pix) {
		t.Errorf("the GIF does not move: %v", err)
	}
}

func TestMistakesGetOneLineAndStatusOne(t *testing.T) {
	broken := scratchFile(t, "broken.toml", "version = 1\ngrid = '''\n>.\x1b\n'''\n")
	for want, args := range map[string][]string{
		broken + ":3":               {"play", broken},
		"no such file or":           {"play", "nowhere"},
		"not a regular file":        {"play", t.TempDir()},
		"a model, not a map":        {"play", scratchFile(t, "thing.obj", "")},
		"such as 160x50":            {"render", "cellblock", "--size", "99999x3"},
		"camera is in solid":        {"render", "cellblock", "--camera", "-50,50,0"},
		"is not a number":           {"render", "cellblock", "--camera", "NaN,0,0"},
		"end in .png or .gif":       {"render", "cellblock", "-o", "picture.jpg"},
		"no vertex 2":               {"view", scratchFile(t, "bad.obj", "v 0 0 0\nf 1 1 2\n")},
		"--truth needs --save":      {"bench", "--truth"},
		"`cellblock render --help`": {"render"},
		"`cellblock play " + broken: {broken},
		"easy, normal or hard":      {"play", "--difficulty", "brutal"},
	} {
		got := command(args...)
		if got.status != 1 || !strings.Contains(got.stderr, want) || strings.Count(got.stderr, "\n") != 1 || strings.Contains(got.stdout+got.stderr, "\x1b") {
			t.Errorf("%v: got %+v, want %q", args, got, want)
		}
	}
}

func TestCompletionsKnowTheLevels(t *testing.T) {
	name := "drains"
	if got := command("__complete", "play", name[:3]).stdout; !strings.HasPrefix(got, name+"\t") {
		t.Errorf("got %q", got)
	}
}

func TestAMistypedCommandGetsASuggestion(t *testing.T) {
	if got := command("plya"); got.status != 1 || !strings.HasSuffix(got.stderr, " play\n") {
		t.Errorf("got %+v", got)
	}
}
