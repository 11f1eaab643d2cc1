package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/geom"
	"cellblock/level/source"
)

// addChoice adds a flag whose Type lists its values, parted by "|". They end its usage, and complete it.
func addChoice(cmd *cobra.Command, value pflag.Value, name, usage string) {
	choices := strings.Split(value.Type(), "|")
	cmd.Flags().Var(value, name, usage+": "+strings.Join(choices, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

// needs names a command's missing argument in plain words, and leaves the rest to another check.
func needs(what string, rest cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%s needs %s", cmd.Name(), what)
		}
		return rest(cmd, args)
	}
}

// A size is a flag written as COLSxROWS.
type size struct{ cols, rows int }

func (s *size) Type() string   { return "COLSxROWS" }
func (s *size) String() string { return fmt.Sprintf("%dx%d", s.cols, s.rows) }

func (s *size) Set(text string) error {
	const maxCols, maxRows = 2000, 1000
	across, down, _ := strings.Cut(strings.ToLower(text), "x")
	cols, _ := strconv.Atoi(across)
	rows, _ := strconv.Atoi(down)
	if cols < 2 || rows < 2 || cols > maxCols || rows > maxRows {
		return fmt.Errorf("want columns and rows such as 160x50, from 2x2 to %dx%d", maxCols, maxRows)
	}
	s.cols, s.rows = cols, rows
	return nil
}

// A difficulty is a flag that names one.
type difficulty struct{ game.Difficulty }

func (d *difficulty) add(cmd *cobra.Command, usage string) {
	d.Difficulty = game.Normal
	addChoice(cmd, d, "difficulty", usage)
}

func (d *difficulty) Type() string { return "easiest|easy|normal|hard|hardest" }

func (d *difficulty) Set(text string) error {
	for choice := game.Easiest; choice <= game.Hardest; choice++ {
		if strings.EqualFold(text, choice.String()) {
			d.Difficulty = choice
			return nil
		}
	}
	return errors.New("want easy, normal or hard, or for a WAD easiest or hardest")
}

// parseCamera reads X,Y,DEGREES.
func parseCamera(text string) (*level.Place, error) {
	var numbers []float64
	for field := range strings.SplitSeq(text, ",") {
		n, err := source.Number(strings.TrimSpace(field))
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, n)
	}
	if len(numbers) != 3 {
		return nil, errors.New("want three numbers, such as 9,-5,90")
	}
	return &level.Place{At: geom.Vec2{X: numbers[0], Y: numbers[1]}, Angle: numbers[2] * math.Pi / 180}, nil
}

// A cell is a flag written as COL,ROW.
type cell struct{ at *grid.Spot }

func (c *cell) set(text string) error {
	across, down, _ := strings.Cut(text, ",")
	col, colErr := strconv.Atoi(strings.TrimSpace(across))
	row, rowErr := strconv.Atoi(strings.TrimSpace(down))
	if colErr != nil || rowErr != nil {
		return errors.New("want two whole numbers, such as 12,4")
	}
	c.at = &grid.Spot{Col: col, Row: row}
	return nil
}

// placeIn is the middle of the cell, facing as the level's start does. It is nil if the flag is not set.
func (c *cell) placeIn(l *level.Level) (*level.Place, error) {
	if c.at == nil {
		return nil, nil
	}
	middle := c.at.Centre()
	if l.SectorAt(middle) == level.None {
		return nil, fmt.Errorf("--at: there is no floor in column %d, row %d; both count from 0", c.at.Col, c.at.Row)
	}
	return &level.Place{At: middle, Angle: l.Start.Angle}, nil
}
