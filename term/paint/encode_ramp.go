package paint

import "unicode/utf8"

// paintRamp paints in the modes in which each cell has a character of its own. Stretch by
// stretch it repaints what is worth its bytes, keeping a pen that is near enough.
func paintRamp(w *writer, left, y int, want, screen []termCell, p *prices) {
	const stretch = 8
	for start := 0; start < len(want); start += stretch {
		from, to, gain, price := len(want), 0, int64(0), p.jump
		for x := start; x < min(start+stretch, len(want)); x++ {
			if want[x] == screen[x] {
				continue
			}
			from, to = min(from, x), x+1
			// Two characters of one weight look alike from afar, but not from near.
			const wrongShape = 400
			gain += want[x].target().errorOf(halves, screen[x])
			if want[x].glyph != screen[x].glyph {
				gain += wrongShape
			}
			price += p.ink/4 + p.byte*int64(utf8.RuneLen(want[x].glyph&^shading))
		}
		for x := from; x < to && gain > price; x++ {
			l := want[x]
			if w.fg != noInk && distance(l.fg.lanes(), w.fg.lanes())*int64(l.inked()) < p.ink {
				l.fg = w.fg
			}
			if w.bg != noInk && distance(l.bg.lanes(), w.bg.lanes())*int64(16-l.inked()) < p.ink {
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
