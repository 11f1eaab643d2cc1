package ui

import (
	"math"

	"cellblock/internal/game"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// How long each sign lasts, in seconds.
const (
	hurtSeconds  = 0.9
	deathSeconds = 0.8
)

var blood = texture.RGB(0xe01410)

// paintHurt shows where damage came from: an arrowhead around the crosshair, and a red glow on
// that side. Ahead is up. The glow keeps to the rim, so that the whole view never flashes.
func paintHurt(picture *texture.Image, state *game.State, player *game.Player, facing float64, glow bool) {
	left := 1 - state.Age(player.Hurt.Tick)/hurtSeconds
	if left <= 0 {
		return
	}
	bearing := geom.Heading(player.Hurt.Angle - facing)
	toward := geom.Vec2{X: -bearing.Y, Y: -bearing.X}
	if !player.Hurt.Directed {
		toward = geom.Vec2{Y: 1}
	}
	if glow {
		paintRim(picture, toward, left*left*min(0.55+float64(player.Hurt.Amount)/40, 0.9))
	}
	if player.Hurt.Directed {
		paintArrowhead(picture, toward, min(3*left, 1))
	}
}

func paintRim(picture *texture.Image, toward geom.Vec2, strength float64) {
	const clear = 0.55 // the share of the way out from the middle that stays untouched
	perX, perY := 2/float64(picture.Width), 2/float64(picture.Height)
	for y := range picture.Height {
		row := picture.Pixels[y*picture.Width:][:picture.Width]
		for x := range row {
			if out := toward.Dot(geom.Vec2{X: float64(x)*perX - 1, Y: float64(y)*perY - 1}) - clear; out > 0 {
				row[x] = row[x].Lanes().Mix(blood.Lanes(), uint64(min(int(256/(1-clear)*out*strength), 230))).Color()
			}
		}
	}
}

func paintArrowhead(picture *texture.Image, toward geom.Vec2, strength float64) {
	size := max(float64(picture.Height)/9, 6)
	tip := geom.Vec2{X: float64(picture.Width) / 2, Y: float64(picture.Height) / 2}.Add(toward.Scale(float64(picture.Height) * 0.34))
	for y := int(tip.Y - 2*size); y <= int(tip.Y+2*size); y++ {
		for x := int(tip.X - 2*size); x <= int(tip.X+2*size); x++ {
			d := geom.Vec2{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(tip)
			behind := -d.Dot(toward)
			aside := math.Abs(d.Cross(toward))
			inside := min((behind-2*aside)*0.45, size-behind+0.7*aside-size/4) + 0.5 // a dart, notched at the back
			if inside <= -0.8 {
				continue
			}
			picture.Blend(x, y, texture.Color(0).Mix(texture.RGB(0x200000), strength*min(inside+0.8, 0.8)))
			picture.Blend(x, y, texture.Color(0).Mix(texture.RGB(0xff3828), strength*min(inside, 1)))
		}
	}
}

// wash tints the whole picture.
func wash(picture *texture.Image, color texture.Color, share float64) {
	weight := uint64(256 * min(share, 1))
	for i, c := range picture.Pixels {
		picture.Pixels[i] = c.Lanes().Mix(color.Lanes(), weight).Color()
	}
}
