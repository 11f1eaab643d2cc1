package paint

// A choice is a cost, shifted up eight bits, over the shape that has it.
type choice int64

// choose finds the best shape of a cell's own split in a pen, and in that pen reversed.
func (p *prices) choose(fg, bg refColor, seam int64, want termCell) (choices [2]choice) {
	t, split := want.sides(), want.glyph
	if want.shaded() {
		t, split = want.blurred(), halves
	}
	aInFg, aInBg := t.area*fg.relError(t.a), t.area*bg.relError(t.a)
	bInFg, bInBg := (8-t.area)*fg.relError(t.b), (8-t.area)*bg.relError(t.b)
	block := func(cost int64, s shape) choice { return choice(cost+p.block)<<8 | choice(s) }
	a, b := shape(split)<<2|sideA, shape(split)<<2|sideB
	choices[0] = min(choice(aInBg+bInBg)<<8, block(aInFg+bInFg+seam, fullBlock), block(aInFg+bInBg+seam, a))
	choices[1] = min(choice(aInFg+bInFg)<<8, block(aInBg+bInBg+seam, fullBlock), block(aInBg+bInFg+seam, a))
	if blockBytes[b] != 0 {
		choices = [2]choice{min(choices[0], block(aInBg+bInFg, b)), min(choices[1], block(aInFg+bInBg, b))}
	}
	if want.shaded() {
		best := shadeError(aInFg+bInFg, aInBg+bInBg, fg.apart(bg))
		choices = [2]choice{min(choices[0], block(best>>3, shape(best&7))), min(choices[1], block(best>>3, shape(best&7).inverse()))}
	}
	return choices
}

// A step is what paintRun knows of one cell, for the pen as given and for it reversed.
type step struct {
	shapes [2]shape
	swaps  [2]uint8 // 1 if the cell before is best painted the other way round
}

// paintRun paints columns from..to of a row in one pair of colours. Most eighths have no glyph for
// their other side, and a space is shorter than a full block, so it swaps the two with reverse video
// wherever that pays: a Viterbi search with two states.
func (e *Encoder) paintRun(from, to, y int, given pen, p *prices) {
	w, pens := &e.out, [2]pen{given, given.swapped()}
	want, screen := e.row(y)
	want, screen, steps := want[from:to], screen[from:to], e.steps[:to-from]
	fg, bg := given.fg.refColor(), given.bg.refColor()
	straight, reversed := w.cost(pens[0], p), w.cost(pens[1], p)
	if p.reverse == infinite {
		reversed = infinite
	}
	w.moveTo(from, y)
	seam := p.seam(fg, bg)
	if p.anyColor && !e.fitted && len(steps) <= 2 && seam < p.reverse { // half of the runs, and too short to gain by the search
		if reversed < straight {
			given, fg, bg = given.swapped(), bg, fg
		}
		w.setPen(given)
		for i := range want {
			form, _ := p.fit(fg, bg, want[i].sides(), false)
			w.block(form)
			screen[i] = given.painted(form)
		}
		return
	}
	for i := range steps {
		var choices [2]choice
		if e.fitted && given.fg != noInk && given.bg != noInk {
			choices = e.moments[y*e.cols+from+i].choose(given.fg.lanes(), given.bg.lanes(), p)
		} else {
			choices = p.choose(fg, bg, seam, want[i])
		}
		steps[i] = step{
			[2]shape{shape(choices[0]), shape(choices[1])},
			[2]uint8{uint8(uint64(reversed+p.reverse-straight) >> 63), uint8(uint64(straight+p.reverse-reversed) >> 63)},
		}
		straight, reversed = min(straight, reversed+p.reverse)+int64(choices[0]>>8), min(reversed, straight+p.reverse)+int64(choices[1]>>8)
	}
	way := uint8(uint64(reversed-straight) >> 63)
	for i := len(steps) - 1; i >= 0; i-- {
		s := &steps[i]
		s.shapes[0], s.swaps[0], way = s.shapes[way&1], way, way^s.swaps[way&1]
	}
	for i := 0; i < len(steps); {
		s := steps[i]
		w.setPen(pens[s.swaps[0]&1])
		painted, first := w.painted(s.shapes[0]), i
		if s.shapes[0] != blank {
			w.block(s.shapes[0])
			screen[i] = painted
			i++
			continue
		}
		for ; i < len(steps) && steps[i].shapes[0] == blank && steps[i].swaps[0] == s.swaps[0]; i++ {
			screen[i] = painted
		}
		w.blanks(i-first, i == len(steps))
	}
}
