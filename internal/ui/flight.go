package ui

import (
	"image"
	"math"

	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/raycaster"
	"cellblock/term/paint"
)

// The length and the rate of a flight.
const (
	FlightFrames = 300
	FlightFPS    = 30
)

// A Flight is a fixed path through a level that never rests: by turns, a second and a quarter of
// walking and as long again of turning at full speed. It is the same on every run.
type Flight struct {
	game     *game.Game
	view     viewport
	settings profile.Settings
	commands [1]game.Command
	frame    int
	turn     float64 // 1 or -1
}

const flightLeg = FlightFrames * game.Rate / FlightFPS / 8 // ticks

// NewFlight starts at the level's start.
func NewFlight(cast *game.Cast, l *level.Level) *Flight {
	g := game.New(cast, l, game.Rules{Difficulty: game.Normal}, 1)
	g.Join("", game.Loadout{})
	return &Flight{game: g, settings: profile.DefaultSettings()}
}

// StartAt moves the start, if a player fits there.
func (fl *Flight) StartAt(place level.Place) { fl.game.Place(0, place) }

// Step plays on for one frame.
func (fl *Flight) Step() {
	player := &fl.game.Players[0]
	for i := range game.Rate / FlightFPS {
		fl.commands[0] = fl.steer(player, fl.frame*game.Rate/FlightFPS+i)
		player.Health = player.Def.Health // keep the player alive, so that the flight never stops
		fl.game.Tick(fl.commands[:])
	}
	fl.frame++
}

// Draw draws the view, over one line of text that changes.
func (fl *Flight) Draw(f *paint.Frame, mode paint.Mode) {
	player := &fl.game.Players[0]
	fl.view.mode = mode
	area := image.Rect(0, 0, f.Cols, f.Rows-1)
	camera := raycaster.Camera{At: player.EyeAt(), Angle: player.Facing, FOV: fieldOfView(fl.settings.FieldOfView, area)}
	fl.view.firstPerson(f, area, &fl.game.State, 0, camera, &fl.settings)

	blank(f, image.Rect(0, area.Max.Y, f.Cols, f.Rows), backdrop)
	p := pen{f, 1, area.Max.Y, backdrop}
	p.text("Frame ", faint).number(fl.frame, 3, bright).text("  ", faint).text(fl.game.Name, accent)
}

func (fl *Flight) steer(player *game.Player, tick int) game.Command {
	if tick/flightLeg%2 == 1 {
		// Of the two ways round, take the one that ends facing more room.
		if sweep := flightLeg * game.TurnSpeed; tick%flightLeg == 0 {
			fl.turn = math.Copysign(1, fl.clearance(player, sweep)-fl.clearance(player, -sweep))
		}
		return game.Command{Turn: fl.turn * game.TurnSpeed}
	}
	// Walking bears towards open space, so that it does not end against a wall.
	best, most := 0.0, 0.0
	for _, bearing := range [...]float64{0, 0.25, -0.25, 0.6, -0.6, 1.2, -1.2, 2, -2, math.Pi} {
		if metres := fl.clearance(player, bearing) * (1 - math.Abs(bearing)/5); metres > most {
			best, most = bearing, metres
		}
	}
	way := geom.Heading(best)
	return game.Command{Forward: way.X, Strafe: -way.Y, Turn: min(max(best/8, -game.TurnSpeed), game.TurnSpeed)}
}

// clearance is how many metres, up to a few, the player could walk on a bearing from their heading.
func (fl *Flight) clearance(player *game.Player, bearing float64) (metres float64) {
	const stride, farthest = 0.5, 5
	body, step := player.Body, geom.Heading(player.Facing+bearing).Scale(stride)
	for ; metres < farthest; metres += stride {
		body.At = body.At.Add(step.At(0))
		if !fl.game.Fits(body) {
			break
		}
		body.At.Z, _ = fl.game.Clearance(body)
	}
	return metres
}
