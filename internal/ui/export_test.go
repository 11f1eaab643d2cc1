package ui

import "cellblock/term/paint"

// Busy reports whether a load or a save is under way. Tests stop their clocks until it is not.
func (s *Session) Busy() bool {
	title, is := s.page.(*backdropScene)
	return s.awaited != nil || len(s.status.writing) > 0 || is && title.search != nil
}

var DrawStatus = drawStatus

// CrosshairOn is the crosshair's colour on a plain ground.
func CrosshairOn(behind paint.Color, glyphs paint.GlyphMode) paint.Color {
	f := paint.NewFrame(20, 10)
	f.Fill(f.Bounds(), paint.Cell{Fg: behind, Bg: behind})
	r := newReticle(f, f.Bounds(), paint.Mode{Glyphs: glyphs})
	r.cross(false, false)
	return f.At(12, 5).Fg
}
