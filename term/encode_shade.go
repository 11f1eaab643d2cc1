package term

import "unicode/utf8"

// impression is the colour that a shaded cell has from a distance.
func (l look) impression() lanes { return l.bg.lanes().mix(l.fg.lanes(), l.inked()) }

// paintShaded brings the cells of screen, which start at (left, y), towards the shaded cells of
// want. Stretch by stretch it repaints what is worth its bytes, keeping a pen that is near enough.
func paintShaded(w *writer, left, y int, want, screen []look, p *prices) {
	const stretch = 8
	for start := 0; start < len(want); start += stretch {
		from, to, gain, price := len(want), 0, int64(0), p.jump
		for x := start; x < min(start+stretch, len(want)); x++ {
			if want[x] == screen[x] {
				continue
			}
			from, to = min(from, x), x+1
			gain += wrongness(want[x], screen[x])
			price += p.ink/4 + p.byte*int64(utf8.RuneLen(want[x].glyph&^shading))
		}
		for x := from; x < to && gain > price; x++ {
			l := want[x]
			if w.fg != noInk && distance(l.fg.lanes(), w.fg.lanes())*int64(l.inked()) < 4*p.ink {
				l.fg = w.fg
			}
			if w.bg != noInk && distance(l.bg.lanes(), w.bg.lanes())*int64(16-l.inked()) < 4*p.ink {
				l.bg = w.bg
			}
			if w.mode.Color == NoColor {
				l = want[x] // the two colours go together
			}
			w.moveTo(left+x, y)
			w.text(l)
			screen[x] = l
		}
	}
}

func wrongness(want, shown look) int64 {
	const wrongShape = 100
	switch {
	case !shown.shaded():
		return shown.errorAsStranger()
	case want.glyph != shown.glyph:
		return 2*distance(want.impression(), shown.impression()) + wrongShape
	}
	return 2 * distance(want.impression(), shown.impression())
}
