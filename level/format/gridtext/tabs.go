package gridtext

import (
	"slices"
	"strings"
	"unicode/utf8"

	"cellblock/level/format/grid"
	"cellblock/level/source"
)

// AmbiguousTab is the cause of refusing a tab among cells.
const AmbiguousTab = "a tab here could stand for any number of cells; use spaces"

// FirstTab is where the rows have a tab, or nowhere.
func FirstTab(rows []Row) grid.Spot {
	for i, r := range rows {
		if before, _, found := strings.Cut(r.Text, "\t"); found {
			return grid.Spot{Col: utf8.RuneCountInString(before), Row: i}
		}
	}
	return grid.Nowhere
}

// WithoutTabs replaces tabs by spaces, if just one of the usual readings makes a sound grid.
func WithoutTabs(file source.File, rows []Row, sound func([]Row) bool) ([]Row, error) {
	tab := FirstTab(rows)
	if tab == grid.Nowhere {
		return rows, nil
	}
	if err := grid.CheckSize(Widest(rows), len(rows)); err != nil {
		return nil, Locator(file, rows)(grid.Nowhere, err.Error())
	}
	var found []Row
	for _, width := range [...]int{1, 2, 4, 8} {
		for _, toStops := range [...]bool{true, false} {
			tried := expandTabs(rows, width, toStops)
			if grid.CheckSize(Widest(tried), len(tried)) != nil || !sound(tried) {
				continue
			}
			if found != nil && !slices.Equal(found, tried) {
				return nil, Locator(file, rows)(tab, AmbiguousTab)
			}
			found = tried
		}
	}
	if found == nil {
		return nil, Locator(file, rows)(tab, AmbiguousTab)
	}
	return found, nil
}

func expandTabs(rows []Row, width int, toStops bool) []Row {
	rows = slices.Clone(rows)
	for i := range rows {
		var cells []rune
		for _, r := range rows[i].Text {
			n := 1
			if r == '\t' {
				r, n = ' ', width
				if toStops {
					n -= len(cells) % width
				}
			}
			for range n {
				cells = append(cells, r)
			}
		}
		rows[i].Text = string(cells)
	}
	return rows
}
