package ui_test

import (
	"cmp"
	"context"
	"strings"
	"testing"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/profile"
	"cellblock/internal/ui"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/source"
	"cellblock/term"
	"cellblock/term/paint"
)

// A player sits at a session with a terminal that reports releases, on a clock of their own.
type player struct {
	*testing.T
	session   *ui.Session
	frame     *paint.Frame
	now       time.Time
	mode      paint.Mode
	plainKeys bool
	fallback  string
	name      string
	me        *profile.Profile
	store     *profile.Store
	impatient bool // does not wait for loading to end
}

func (p *player) Mode() paint.Mode      { return p.mode }
func (p *player) Name() string          { return p.name }
func (p *player) Options() term.Options { return term.Options{} }
func (p *player) SetMode(mode paint.Mode) {
	p.mode = paint.Mode{Color: cmp.Or(mode.Color, paint.TrueColor), Glyphs: cmp.Or(mode.Glyphs, paint.HalfBlocks)}
}
func (p *player) SetMouse(bool)        {}
func (p *player) SetPlainKeys(bool)    {}
func (p *player) ClaimsReleases() bool { return !p.plainKeys }
func (p *player) HasMouse() bool       { return true }
func (p *player) Fallback() string     { return p.fallback }
func (p *player) Stats() term.Stats    { return term.Stats{FPS: 30} }
func (p *player) CheckLink()           {}
func (p *player) Wake()                {}

func newProfile() *profile.Profile { return profile.Open("unused").Profile(profile.Guest) }

// lobbyOf has rooms that keep to the player's clock.
func lobbyOf(campaign *episode.Episode) *match.Lobby {
	return match.NewLobby(match.Config{Arenas: episode.Arenas().Positions(), Campaign: campaign, Local: true})
}

func sit(t *testing.T, me *profile.Profile, start ui.Start) *player {
	t.Helper()
	return sitWith(t, ui.Config{Profile: me, Start: start})
}

func sitWith(t *testing.T, config ui.Config) *player {
	t.Helper()
	return sitAt(t, "xterm", config)
}

func sitAt(t *testing.T, terminal string, config ui.Config) *player {
	t.Helper()
	p := &player{T: t, frame: paint.NewFrame(80, 24), now: time.Now(), name: terminal, me: config.Profile}
	config.Name = "ann"
	config.Lobby = cmp.Or(config.Lobby, lobbyOf(nil))
	if config.Episodes == nil {
		config.Episodes = episode.BuiltIn()
	}
	session, err := ui.NewSession(t.Context(), config, p)
	if err != nil {
		t.Fatal(err)
	}
	p.session = session
	t.Cleanup(session.Close)
	p.wait(600 * time.Millisecond)
	return p
}

// episodeOf has a level for each grid, named One, Two and so on.
func episodeOf(t *testing.T, id string, grids ...string) *episode.Episode {
	t.Helper()
	e := episode.Single(id, levelOf(t, grids[0]))
	e.Name, e.Levels = id, nil
	for i, grid := range grids {
		l := levelOf(t, grid)
		l.Name = []string{"One", "Two", "Three", "Four", "Five"}[i]
		e.Levels = append(e.Levels, episode.Level{Name: l.Name, Title: l.Name, Load: func(context.Context) (*level.Level, error) { return l, nil }})
	}
	episode.Chain(e.Levels)
	return e
}

func levelOf(t *testing.T, grid string) *level.Level {
	t.Helper()
	m, err := format.Parse(source.File{Path: "test.toml", Text: "version = 1\nname = 'Test'\ngrid = '''\n" + grid + "\n'''\n[legend]\n'~' = { hazard = 40 }\nX = { exit = 'secret' }\nF = { thing = 'forcefield' }\n"})
	if err != nil {
		t.Fatal(err)
	}
	return m.Level
}

func startIn(t *testing.T, grid string) ui.Start {
	t.Helper()
	return ui.Start{At: episode.Single("test", levelOf(t, grid)).First(0), Difficulty: game.Hard}
}

func campaignStart() ui.Start { return ui.Start{At: episode.BuiltIn()[0].First(0)} }

func sitIn(t *testing.T, grid string) *player {
	t.Helper()
	return sit(t, newProfile(), startIn(t, grid))
}

func (p *player) wait(length time.Duration) {
	for end := p.now.Add(length); p.now.Before(end); {
		p.now = p.now.Add(min(end.Sub(p.now), 200*time.Millisecond))
		p.session.Draw(p.frame, p.now)
		for !p.impatient && p.session.Busy() {
			time.Sleep(time.Millisecond)
			p.session.Draw(p.frame, p.now)
		}
	}
}

func (p *player) hold(key term.Key, length time.Duration) {
	p.session.Handle(term.Event{Key: 'z', Action: term.Release, At: p.now})
	p.session.Handle(term.Event{Key: key, Text: rune(key), At: p.now})
	p.wait(length)
	p.session.Handle(term.Event{Key: key, Action: term.Release, At: p.now})
}

func (p *player) press(keys ...term.Key) {
	for _, key := range keys {
		p.hold(key, 40*time.Millisecond)
	}
}

// choose moves a menu's cursor to a label.
func (p *player) choose(label string) {
	p.Helper()
	for range 30 {
		if strings.Contains(p.text(), "> "+label) {
			p.press(term.KeyEnter)
			return
		}
		p.press(term.KeyDown)
	}
	p.Fatalf("no %q to choose:\n%s", label, p.text())
}

func (p *player) text() string {
	var text strings.Builder
	for y := range p.frame.Rows {
		for _, cell := range p.frame.Cells()[y*p.frame.Cols:][:p.frame.Cols] {
			text.WriteRune(max(cell.Glyph, ' '))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (p *player) sees(texts ...string) {
	p.Helper()
	for _, text := range texts {
		if !strings.Contains(p.text(), text) {
			p.Fatalf("%q is not on the screen:\n%s", text, p.text())
		}
	}
}

func (p *player) doesNotSee(text string) {
	p.Helper()
	if strings.Contains(p.text(), text) {
		p.Fatalf("%q is on the screen:\n%s", text, p.text())
	}
}

func (p *player) awaits(text string) {
	p.Helper()
	for i := 0; i < 600 && !strings.Contains(p.text(), text); i++ {
		p.wait(200 * time.Millisecond)
	}
	p.sees(text)
}

// picture is a copy of the middle of the view, clear of captions.
func (p *player) picture() (cells []paint.Cell) {
	for y := 9; y < 15; y++ {
		cells = append(cells, p.frame.Cells()[y*p.frame.Cols:][:p.frame.Cols][:50]...)
	}
	return cells
}
