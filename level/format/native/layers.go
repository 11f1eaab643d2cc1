package native

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/format/tomlfile"
	"cellblock/level/source"
)

const maxOverlays = 8

// cellText drops the marks that editors add after symbols, which take no cell of their own.
func cellText(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, s)
}

// layer is the rows of a grid or of an overlay.
func (r *reader) layer(v *tomlfile.Value) []gridtext.Row {
	rows, err := gridtext.Rows(source.File{Text: cellText(r.Text(v))})
	if err != nil || v.Kind != tomlfile.String {
		r.Fail(v, grid.ErrSize.Error()) // unless it has failed as no text
		return nil
	}
	// TOML drops a line break right after the quotes; spaces there must not make it a row.
	first := v.Line
	opening, _, _ := strings.Cut(r.File.Text[v.Offset:], "\n")
	if rest := strings.TrimLeft(opening, `'"`); strings.TrimSpace(rest) == "" {
		first++
		if rest != "" {
			rows = rows[1:]
		}
	} else {
		before := r.File.Text[:v.Offset+len(opening)-len(rest)]
		rows[0].Column += utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	}
	for i := range rows {
		rows[i].Line = first + i
	}
	return rows
}

// layers is the grid and then its overlays, without the indentation that they all share.
func (r *reader) layers() [][]gridtext.Row {
	layers := [][]gridtext.Row{r.layer(r.Root.Get("grid"))}
	for _, v := range r.Few(r.Root.Get("overlay"), maxOverlays, "overlays") {
		layers = append(layers, r.layer(v))
	}
	indent := gridtext.IndentOf(slices.Concat(layers...))
	// A row that is blank on every layer could only cut the level in two.
	used := map[int]bool{}
	for _, s := range layers {
		gridtext.Unindent(s, indent)
		for i, written := range s {
			used[i] = used[i] || !written.Blank()
		}
	}
	for i, s := range layers {
		layers[i] = nil
		for j, written := range s {
			if used[j] {
				layers[i] = append(layers[i], written)
			}
		}
	}
	return layers
}
