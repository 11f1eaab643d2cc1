package paint

// paintGreedily is search.paint without the search: one pass, in which a cell is kept, or drawn with the
// pen as it is, whenever that is near enough. It takes a fraction of the time, and more bytes.
func paintGreedily(w *writer, left, y int, want, screen []termCell, p *prices) {
	const keepable, drawable = 13, 5 // errors, in bytes' worth
	fg, bg := w.fg.refColor(), w.bg.refColor()
	screen = screen[:len(want)]
	skipping := true
	for x, l := range want {
		c := l.pair()
		if l.shaded() {
			c = l.halves()
		}
		if skipping && c.errorOf(screen[x]) < keepable*p.byte {
			continue
		}
		form, relError := p.fit(fg, bg, c, l.shaded())
		if relError+c.square() > drawable*p.byte {
			if !skipping && c.errorOf(screen[x]) < keepable*p.byte {
				skipping = true
				continue
			}
			next, _ := p.propose(w.pen, fg, bg, want[x:])
			w.setPen(next)
			fg, bg = next.fg.refColor(), next.bg.refColor()
			form, _ = p.fit(fg, bg, c, l.shaded())
		}
		w.moveTo(left+x, y)
		w.block(form)
		screen[x], skipping = w.painted(form), false
	}
}
