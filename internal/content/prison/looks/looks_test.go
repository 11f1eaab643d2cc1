package looks_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"cellblock/internal/art"
	"cellblock/internal/content/prison"
	"cellblock/internal/content/prison/looks"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
	"cellblock/level/mesh"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

var (
	figures = []level.Kind{"guard", "hound", "drone", "sentry", "enforcer", "warden", "sniper", "mender", "charger", "overseer", "prisoner"}
	weapons = []game.Weapon{prison.Fists, prison.Pistol, prison.Shotgun, prison.Launcher, prison.Chaingun, prison.Railgun}
)

func kinds() []level.Kind {
	return slices.Concat(slices.Sorted(maps.Keys(prison.Cast().Actors)), slices.Sorted(maps.Keys(prison.Cast().Props)), []level.Kind{"model"})
}

// A shoot is a grey hall, with the player of slot 0 at the origin looking east.
type shoot struct {
	game.State
	looks    *looks.Looks
	view     art.View
	scene    art.Scene
	renderer raycaster.Renderer
	image    *texture.Image
}

func newShoot(width int) *shoot {
	hall := leveltest.Room(geom.Box{Min: geom.Vec2{X: -20, Y: -20}, Max: geom.Vec2{X: 20, Y: 20}}, 0, 4, leveltest.Paint(0x606060))
	s := &shoot{looks: prison.Cast().Looks.(*looks.Looks), image: texture.NewImage(width, width*6/10)}
	s.State = game.State{World: *leveltest.World(level.Plan{Shapes: []level.Shape{hall}}), Cast: prison.Cast(), Now: 1000, Players: make([]game.Player, 16)}
	s.view = art.View{Camera: raycaster.Camera{At: geom.Vec3{Z: level.EyeHeight}, FOV: 1.4}, Width: width}
	s.Players[0] = game.Player{Present: true, Actor: game.Actor{Def: &s.Cast.Player.ActorDef, Health: 100}, Hand: game.Ready}
	return s
}

// add stands a figure ahead of the player and facing them.
func (s *shoot) add(kind level.Kind, ahead, left float64) *game.Actor {
	a := game.Actor{Kind: kind, Facing: math.Pi, Turret: math.Pi, Def: &s.Cast.Player.ActorDef, Health: 10, Doing: game.Idle, State: new(game.Step)}
	a.Body = level.Player(geom.Vec3{X: ahead, Y: left})
	if kind == "prisoner" {
		s.Players[1] = game.Player{Present: true, Actor: a}
		return &s.Players[1].Actor
	}
	s.Actors = append(s.Actors, a)
	return &s.Actors[len(s.Actors)-1]
}

func (s *shoot) populate() {
	s.scene.Fill(s.looks, &s.State, s.view)
}

func (s *shoot) draw() {
	s.populate()
	s.renderer.Render(s.image, &s.scene.Scene, s.view.Camera)
	s.scene.DrawWeapon(s.image)
}

func (s *shoot) snap() []texture.Color {
	s.draw()
	return slices.Clone(s.image.Pixels)
}

// fight fills the view with so many enemies, and some of everything that flies.
func (s *shoot) fight(enemies int) {
	s.Players[0].Weapon = prison.Shotgun
	for i := range enemies {
		ahead := 5 + 0.6*float64(i)
		a := s.add(figures[i%5], ahead, ahead*0.7*math.Sin(2.4*float64(i)))
		a.Doing, a.Since = []game.Activity{game.Walking, game.WindingUp, game.Attacking}[i%3], s.Now-3*i
	}
	for i, kind := range []game.Missile{"rocket", "bolt", "slug"} {
		s.Projectiles = append(s.Projectiles, game.Projectile{Kind: kind, At: geom.Vec3{X: 8, Y: float64(2*i - 2), Z: 1}, Velocity: geom.Vec3{X: -9}, Since: s.Now - 20})
	}
	for i, kind := range []game.EffectKind{game.Tracer, game.Muzzle, game.Spark, "blood"} {
		s.effect(kind, geom.Vec3{X: 9, Y: float64(i), Z: 1})
	}
}

func (s *shoot) effect(kind game.EffectKind, at geom.Vec3) {
	s.Effects = append(s.Effects, game.Effect{Kind: kind, At: at, From: geom.Vec3{X: 3, Y: 2, Z: 1}, Span: game.Span{Since: s.Now - 4, Until: s.Now + 8}, Owner: 1})
}

func colorOf(c texture.Color) geom.Vec3 {
	r, g, b, _ := c.Channels()
	return geom.Vec3{X: float64(r), Y: float64(g), Z: float64(b)}
}

// changed counts the pixels that differ plainly, and gives their mean colour in the second picture.
// As with the eye, vivid pixels count for more than shadows and outlines.
func changed(before, after []texture.Color) (count int, mean geom.Vec3) {
	total := 1e-9
	for i := range before {
		if c := colorOf(after[i]); c.Sub(colorOf(before[i])).Len() > 40 {
			vividness := 10 + max(c.X, c.Y, c.Z) - min(c.X, c.Y, c.Z)
			count, mean, total = count+1, mean.Add(c.Scale(vividness)), total+vividness
		}
	}
	return count, mean.Scale(1 / total)
}

func wantChange(t *testing.T, what string, before, after []texture.Color, least int) {
	t.Helper()
	if count, _ := changed(before, after); count < least {
		t.Errorf("%s changes %d pixels, want at least %d", what, count, least)
	}
}

func wantSame(t *testing.T, what string, before, after []texture.Color) {
	t.Helper()
	if !slices.Equal(before, after) {
		t.Errorf("%s changes the picture", what)
	}
}

func TestEveryKindHasItsOwnLookAndRestsStill(t *testing.T) {
	empty := newShoot(80).snap()
	seen := map[level.Kind][]texture.Color{}
	for _, kind := range kinds() {
		s := newShoot(80)
		switch {
		case kind == "spawn":
			continue
		case kind == "barrel" || slices.Contains(figures, kind):
			s.add(kind, 5, 0)
		default:
			s.Props = []game.Prop{{Kind: kind, At: geom.Vec3{X: 5}}}
			if kind == "model" {
				s.Props[0].Model = mesh.Box(geom.Vec3{X: 1, Y: 1, Z: 2}, texture.RGB(0xff0000))
			}
		}
		look := s.snap()
		wantChange(t, string(kind), empty, look, 12)
		for other := range seen {
			wantChange(t, fmt.Sprint(kind, " for ", other), seen[other], look, 8)
		}
		seen[kind] = look
		s.Now += 37
		wantSame(t, fmt.Sprint("time passing by ", kind), look, s.snap())
	}
}

func TestFiguresDifferInColourAcrossARoom(t *testing.T) {
	empty := newShoot(80).snap()
	var means []geom.Vec3
	for _, kind := range figures[:len(figures)-1] {
		s := newShoot(80)
		s.add(kind, 9, 0)
		_, mean := changed(empty, s.snap())
		for i, other := range means {
			// One step of the 256-colour cube is 40.
			if gap := mean.Sub(other).Len(); gap < 40 {
				t.Errorf("%s and %s are only %.0f apart", kind, figures[i], gap)
			}
		}
		means = append(means, mean)
	}
}

func TestPlayersHaveDistinctColoursAndWearThem(t *testing.T) {
	s := newShoot(160)
	empty, figure := s.snap(), *s.add("prisoner", 4, 0)
	s.view.Slot = game.Nobody
	for slot := range s.Players {
		clear(s.Players)
		s.Players[slot] = game.Player{Present: true, Actor: figure}
		_, mean := changed(empty, s.snap())
		own := colorOf(art.PlayerColor(slot))
		if likeness := mean.Unit().Dot(own.Unit()); likeness < 0.93 {
			t.Errorf("slot %d is drawn in %.0f but named in %.0f", slot, mean, own)
		}
		for other := range slot {
			if gap := own.Sub(colorOf(art.PlayerColor(other))).Len(); gap < 70 {
				t.Errorf("slots %d and %d are only %.0f apart", other, slot, gap)
			}
		}
	}
	s.view.Slot = len(s.Players) - 1
	wantSame(t, "the viewer's own figure", empty, s.snap())
}

func TestFiguresPointTheWayTheyFace(t *testing.T) {
	// A guard's flash is at the end of his arm. North is to the viewer's left.
	for facing, want := range map[float64]float64{math.Pi / 2: -1, 3 * math.Pi / 4: -1, -math.Pi / 2: 1, -3 * math.Pi / 4: 1} {
		s := newShoot(160)
		guard := s.add("guard", 5, 0)
		guard.Facing, guard.Doing, guard.Since = facing, game.Attacking, s.Now
		var offset, count float64
		for i, pixel := range s.snap() {
			if c := colorOf(pixel); c.X > 180 && c.X-c.Z > 70 {
				offset, count = offset+float64(i%160-80), count+1
			}
		}
		if !(want*offset/count > 5) {
			t.Errorf("facing %.2f, the flash is %.1f pixels right of the guard", facing, offset/count)
		}
	}
}

func TestEightDirectionsDiffer(t *testing.T) {
	for _, kind := range figures {
		s := newShoot(160)
		a := s.add(kind, 5, 0)
		var views [][]texture.Color
		for i := range 8 {
			a.Facing, a.Turret = float64(i)*math.Pi/4, float64(i)*math.Pi/4
			view := s.snap()
			for j, other := range views {
				wantChange(t, fmt.Sprint(kind, " turning from ", j, " to ", i), other, view, 10)
			}
			views = append(views, view)
		}
	}
}

func TestTheSentrysTurretTurnsOnItsTracks(t *testing.T) {
	s := newShoot(160)
	s.add("sentry", 5, 0).Turret = math.Pi / 2
	s.populate()
	if m := s.scene.Models; len(m) != 2 || m[0].Transform.X.X > -0.99 || m[1].Transform.X.Y < 0.99 {
		t.Errorf("got %+v, want tracks facing west and a turret facing north", m)
	}
}

func TestActionsShowAtTheSmallestSize(t *testing.T) {
	for _, kind := range figures[:len(figures)-1] {
		s := newShoot(80)
		a := s.add(kind, 7, 0)
		idle := s.snap()
		a.Hit = s.Now
		wantChange(t, fmt.Sprint("a hit on ", kind), idle, s.snap(), 20)
		a.Hit, a.Span = 0, game.Span{Since: s.Now - 5, Until: s.Now + 5}
		for doing, least := range map[game.Activity]int{game.WindingUp: 15, game.Attacking: 10, game.Flinching: 5} {
			a.Doing = doing
			wantChange(t, fmt.Sprint(kind, " ", doing), idle, s.snap(), least)
		}
	}
}

func TestAWalkHoldsEachPoseFor300ms(t *testing.T) {
	s := newShoot(80)
	guard := s.add("guard", 5, 0)
	guard.Doing, guard.Since = game.Walking, s.Now
	var shown []*texture.Texture
	for range 3 * game.Rate {
		s.populate()
		shown = append(shown, s.scene.Sprites[0].Texture)
		s.Now++
	}
	if poses := slices.Compact(shown); len(poses) != 10 || poses[0] != poses[4] || poses[0] == poses[2] {
		t.Errorf("three seconds show %v, want ten poses in a cycle of four", poses)
	}
}

func TestDeathPlaysOnce(t *testing.T) {
	empty := newShoot(160).snap()
	for _, kind := range figures {
		s := newShoot(160)
		a := s.add(kind, 5, 0)
		last := s.snap()
		a.Health, a.Span = 0, game.Span{Since: s.Now, Until: s.Now + 30}
		for _, stage := range []struct {
			doing game.Activity
			ticks int
		}{{game.Falling, 8}, {game.Falling, 20}, {game.Lying, 30}} {
			a.Doing, s.Now = stage.doing, a.Since+stage.ticks
			next := s.snap()
			wantChange(t, fmt.Sprint(kind, stage), last, next, 20)
			last = next
		}
		s.Now += 500
		wantSame(t, fmt.Sprint(kind, " lying on"), last, s.snap())
		a.Doing = game.Fading
		wantSame(t, fmt.Sprint(kind, " faded"), empty, s.snap())
	}
}

func TestPropsShowTheirState(t *testing.T) {
	s := newShoot(80)
	empty := s.snap()
	s.Props = []game.Prop{{Kind: "switch", At: geom.Vec3{X: 5}}}
	off := s.snap()
	s.Props[0].On = true
	wantChange(t, "throwing a switch", off, s.snap(), 10)
	s.Props[0] = game.Prop{Kind: "shotgun", At: geom.Vec3{X: 5}, TakenBy: 2}
	wantChange(t, "a weapon that a team-mate has had", empty, s.snap(), 10)
	s.Props[0].TakenBy = 1
	wantSame(t, "a weapon that the viewer has had", empty, s.snap())
	s.Props[0].TakenBy, s.Props[0].Gone = 0, true
	wantSame(t, "a pickup that is gone", empty, s.snap())
}

func TestShotsAndEffectsAreSeenFromAfar(t *testing.T) {
	s := newShoot(80)
	s.view.NoFlashes = true
	empty, at := s.snap(), geom.Vec3{X: 12, Z: 1}
	for _, kind := range []game.EffectKind{game.Tracer, game.Spark, "blood", game.Deflect, "explosion", game.Arrival} {
		s.Effects = nil
		s.effect(kind, at)
		wantChange(t, string(kind), empty, s.snap(), 1)
	}
	s.Effects = nil
	for _, kind := range []game.Missile{"rocket", "bolt", "slug"} {
		s.Projectiles = []game.Projectile{{Kind: kind, At: at, Velocity: geom.Vec3{X: -9}, Since: s.Now - 9}}
		wantChange(t, string(kind), empty, s.snap(), 2)
	}
}

func TestMovingLightsAreFewAndCanBeTurnedOff(t *testing.T) {
	s := newShoot(80)
	s.fight(20)
	s.effect("explosion", geom.Vec3{X: 6, Z: 1})
	for off, want := range map[bool]int{false: 2, true: 0} {
		s.view.NoFlashes = off
		if s.populate(); len(s.scene.Lights) != want {
			t.Errorf("with NoFlashes %v there are %d lights, want %d", off, len(s.scene.Lights), want)
		}
	}
}

func TestWhatIsBehindTheViewerIsLeftOut(t *testing.T) {
	s := newShoot(80)
	s.fight(20)
	s.view.Camera.Angle, s.Effects = math.Pi, nil
	if s.populate(); len(s.scene.Sprites)+len(s.scene.Models) != 0 {
		t.Errorf("got %d sprites and %d models", len(s.scene.Sprites), len(s.scene.Models))
	}
}

func TestWeaponsLeaveTheViewClear(t *testing.T) {
	for _, width := range []int{40, 80, 120, 160, 400} {
		s := newShoot(width)
		empty := s.snap()
		for _, weapon := range weapons {
			s.Players[0].Weapon = weapon
			held := s.snap()
			if count, _ := changed(empty, held); count < len(empty)/100 || count > len(empty)/9 {
				t.Errorf("at width %d, weapon %d covers %d of %d pixels", width, weapon, count, len(empty))
			}
			upper := (s.image.Height/2 + 1) * width
			wantSame(t, fmt.Sprint("down to the crosshair at width ", width, ", ", weapon), empty[:upper], held[:upper])
		}
	}
}

func TestAnyPictureTakesAWeapon(t *testing.T) {
	s := newShoot(80)
	s.Players[0].Weapon, s.Players[0].Fired = prison.Launcher, s.Now
	for _, size := range [][2]int{{0, 0}, {1, 1}, {500, 2}, {2, 500}, {1000, 1000}} {
		picture := texture.NewImage(size[0], size[1])
		s.populate()
		s.scene.DrawWeapon(picture)
		if drawn := slices.Max(append(picture.Pixels, 0)) != 0; !drawn && size[0] >= 500 {
			t.Errorf("nothing is drawn at %v", size)
		}
	}
}

func TestTheWeaponMoves(t *testing.T) {
	for _, weapon := range weapons {
		s := newShoot(160)
		empty, p := s.snap(), &s.Players[0]
		p.Weapon = weapon
		ready := s.snap()

		p.Velocity, p.Walked = geom.Vec2{X: prison.Cast().Player.Speed}, 1
		wantChange(t, fmt.Sprint("running with ", weapon), ready, s.snap(), 50)
		s.view.NoBob, p.Turning = true, game.TurnSpeed
		wantSame(t, fmt.Sprint("running without bob with ", weapon), ready, s.snap())

		p.Hand, p.HandSpan = game.Lowering, game.Span{Since: s.Now - 10, Until: s.Now}
		wantSame(t, fmt.Sprint("a lowered ", weapon), empty, s.snap())
		p.Hand = game.Raising
		wantSame(t, fmt.Sprint("a raised ", weapon), ready, s.snap())

		p.Hand, p.HandSpan, p.Fired = game.Firing, game.Span{Since: s.Now - 2, Until: s.Now + 20}, s.Now-2
		flashing := s.snap()
		s.view.NoFlashes = true
		wantChange(t, fmt.Sprint("the kick of ", weapon), ready, s.snap(), 50)
		if weapon != prison.Fists {
			wantChange(t, fmt.Sprint("the flash of ", weapon), s.snap(), flashing, 50)
		}
	}
}

func TestTheLogoFitsAndHasAClearGround(t *testing.T) {
	for width, want := range map[int]int{0: 63, 70: 63, 123: 63, 140: 124, 200: 185} {
		logo := looks.Logo(width)
		if logo.Width != want || logo.Pixels[0] != 0 || slices.Max(logo.Pixels)>>24 != 0xff {
			t.Errorf("for %d pixels the logo is %d wide, want %d, solid on a clear ground", width, logo.Width, want)
		}
	}
}

func TestPlayersShareOneSetOfLooks(t *testing.T) {
	alone := newShoot(80)
	alone.fight(10)
	want, shared := alone.snap(), looks.New()
	var group sync.WaitGroup
	group.Go(func() { shared.Prepare(&level.Level{Things: []level.Thing{{Kind: "guard"}, {Kind: "medkit"}}}) })
	for range 4 {
		group.Go(func() {
			s := newShoot(80)
			s.looks = shared
			s.fight(10)
			wantSame(t, "baking at the same time as others", want, s.snap())
		})
	}
	group.Wait()
}

func TestSpritesAreKeptWhileInUseAndDroppedOnceNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShoot(160)
		s.looks = looks.New()
		shown := func(kind level.Kind, facing float64) *texture.Texture {
			s.Actors = nil
			s.add(kind, 4, 0).Facing = facing
			s.populate()
			return s.scene.Sprites[0].Texture
		}
		guard, hound := shown("guard", 0), shown("hound", 0)
		for slot := 1; slot < len(s.Players); slot++ {
			for direction := range 5 {
				for _, doing := range []game.Activity{game.Idle, game.Flinching} {
					s.Players[slot] = game.Player{Present: true, Actor: s.Actors[0]}
					s.Players[slot].Facing, s.Players[slot].Doing = float64(direction)*math.Pi/4, doing
					if shown("guard", 0) != guard {
						t.Fatal("a sprite in use was baked again")
					}
					time.Sleep(time.Second)
				}
			}
		}
		if shown("hound", 0) == hound {
			t.Error("a sprite that has been out of use for minutes was kept")
		}
	})
}

func TestAFrameAllocatesNothing(t *testing.T) {
	s := newShoot(80)
	s.fight(20)
	s.add("prisoner", 3, 1)
	s.effect("explosion", geom.Vec3{X: 6, Z: 1})
	s.Players[0].Fired = s.Now
	for _, kind := range kinds() {
		s.Props = append(s.Props, game.Prop{Kind: kind, At: geom.Vec3{X: 8}})
	}
	if allocations := testing.AllocsPerRun(5, s.draw); allocations != 0 {
		t.Errorf("got %v allocations a frame", allocations)
	}
}

// BenchmarkFight draws a bare hall at 160x96, by turns empty and with a fight of 20 enemies from 5
// to 17 m away, and reports the ratio of the quickest frame of each.
func BenchmarkFight(b *testing.B) {
	empty, fight := newShoot(160), newShoot(160)
	empty.Players[0].Weapon = prison.Shotgun
	fight.fight(20)
	quickest := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, s := range [2]*shoot{empty, fight} {
			start := time.Now()
			s.draw()
			quickest[i] = min(quickest[i], time.Since(start))
		}
	}
	b.ReportMetric(float64(quickest[0].Microseconds()), "empty-µs")
	b.ReportMetric(float64(quickest[1])/float64(quickest[0]), "fight/empty")
}

// BenchmarkFirstFrame draws the same fight with nothing baked.
func BenchmarkFirstFrame(b *testing.B) {
	s := newShoot(160)
	s.fight(20)
	for b.Loop() {
		s.looks = looks.New()
		s.draw()
	}
}

func TestASnipersBeamShowsAndChangesAsItLocks(t *testing.T) {
	s := newShoot(80)
	a := s.add("sniper", 18, 3)
	a.Doing, a.Mind.Foe, a.Turret = game.WindingUp, game.PlayerRef(0), a.At.XY().Scale(-1).Angle()
	s.Players[0].Body = level.Player(geom.Vec3{})
	last := s.snap()
	for _, pose := range []string{"aiming", "locked"} {
		a.State.Pose = pose
		next := s.snap()
		wantChange(t, pose, last, next, 15)
		last = next
	}
}

// outline is the box, as shares of the picture, round all that differs between two pictures.
func outline(before, after []texture.Color, width int) (box geom.Box) {
	box = geom.Box{Min: geom.Vec2{X: 1, Y: 1}}
	for i := range before {
		if colorOf(after[i]).Sub(colorOf(before[i])).Len() > 40 {
			at := geom.Vec2{X: float64(i%width) + 0.5, Y: float64(i/width) + 0.5}.Scale(1 / float64(width))
			box.Min, box.Max = geom.Vec2{X: min(box.Min.X, at.X), Y: min(box.Min.Y, at.Y)}, geom.Vec2{X: max(box.Max.X, at.X), Y: max(box.Max.Y, at.Y)}
		}
	}
	return box
}

func TestThingsKeepTheirSizeAndPlaceAtEveryScale(t *testing.T) {
	const columns = 80
	for name, stage := range map[string]func(*shoot){
		"a near guard": func(s *shoot) { s.add("guard", 3, 1) },
		"a far warden": func(s *shoot) { s.add("warden", 15, -4) },
		"a medkit":     func(s *shoot) { s.Props = []game.Prop{{Kind: "medkit", At: geom.Vec3{X: 5}}} },
		"the chaingun": func(s *shoot) { s.Players[0].Weapon = prison.Chaingun },
		"a distant bolt": func(s *shoot) {
			s.Projectiles = []game.Projectile{{Kind: "slug", At: geom.Vec3{X: 19, Z: 1}, Since: s.Now}}
		},
	} {
		var first geom.Box
		for _, scale := range []int{1, 2, 4, 8} {
			s := newShoot(columns * scale)
			s.view.Scale = scale
			empty := s.snap()
			stage(s)
			box := outline(empty, s.snap(), columns*scale)
			if scale == 1 {
				first = box
			}
			if off := columns * max(box.Min.Sub(first.Min).Len(), box.Max.Sub(first.Max).Len()); off > 1.3 {
				t.Errorf("at scale %d, a corner of %s has moved by %.1f cells", scale, name, off)
			}
		}
	}
}
