package paint

// paintGreedily paints a stretch in one pass, in which a cell is kept, or drawn with the pen as it is,
// whenever that is near enough. It takes a fraction of the time of a search, and more bytes.
func paintGreedily(w *writer, left, y int, want, screen []termCell, p *prices) {
	const keepable, drawable = 13, 5 // errors, in bytes' worth
	fg, bg := w.fg.refColor(), w.bg.refColor()
	screen = screen[:len(want)]
	skipping := true
	for x, l := range want {
		t, split := l.sides(), l.glyph
		if l.shaded() {
			t, split = l.blurred(), halves
		}
		var kept int64
		if shown := &screen[x]; bothHalves(split, shown.glyph) {
			kept = 4 * (distance(t.a, shown.fg.lanes()) + distance(t.b, shown.bg.lanes()))
		} else {
			kept = t.errorOf(split, *shown)
		}
		if skipping && kept < keepable*p.byte {
			continue
		}
		next := w.pen
		form, cost := p.fit(fg, bg, t, l.shaded())
		if cost+t.square() > drawable*p.byte {
			if kept < keepable*p.byte {
				skipping = true
				continue
			}
			next, _ = p.propose(w.pen, fg, bg, want[x:])
			fg, bg = next.fg.refColor(), next.bg.refColor()
			form, _ = p.fit(fg, bg, t, l.shaded())
		}
		form = form.of(split)
		if blockBytes[form] == 0 || p.seams && form&^sideB == sideA && p.seam(fg, bg) > p.reverse {
			next, form, fg, bg = next.swapped(), form.inverse(), bg, fg
		}
		w.moveTo(left+x, y)
		w.setPen(next)
		w.block(form)
		screen[x], skipping = next.painted(form), false
	}
}
