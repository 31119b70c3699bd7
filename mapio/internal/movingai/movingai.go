// Package movingai reads the maps of the Moving AI benchmarks.
package movingai

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
)

var header = input.Pattern(`(?i)^\s*type\s+octile\s|\b((height|width)\s+\d+\s+){2}map\s`)

// Sniff reports whether a file with this head is such a map.
func Sniff(head []byte) bool { return bytes.ContainsAny(head, "pP") && header().Match(head) }

// Read fills in the draft.
func Read(d *draft.Draft, data []byte, o legend.Options) error {
	lines, err := input.Split(data, d.LineLimit(), d.Memory)
	if err != nil {
		return err
	}
	width, height, lines, err := cutHeader(lines)
	if err == nil {
		err = d.CheckSize(width, height)
	}
	if err != nil {
		return err
	}
	rows, err := lines.Through(input.TrimRight).Keep(func(l input.Line) bool { return len(l.Text) > 0 }, d.Memory)
	if err != nil {
		return err
	}
	size := image.Pt(int(width), int(height))
	if err := checkRows(rows, size); err != nil {
		return err
	}
	return fill(d, rows, size, legend.Custom(o, define))
}

// cutHeader returns the header's width and height, and the lines after it.
func cutHeader(lines input.Lines) (width, height int64, rest input.Lines, err error) {
	size := map[string]int64{}
	for i, l := range lines.All() {
		key, value := input.Trim(l.Text), []byte(nil)
		if blank := bytes.IndexAny(key, " \t"); blank >= 0 {
			key, value = key[:blank], input.Trim(key[blank:])
		}
		switch name := strings.ToLower(string(key)); {
		case name == "width" || name == "height":
			if size[name], err = strconv.ParseInt(string(value), 10, 64); err != nil {
				return 0, 0, rest, fmt.Errorf("line %d: the %s %s is not a whole number within the limits", l.Number, name, input.Quote(value))
			}
		case name != "map" || len(value) > 0:
		case len(size) < 2:
			return 0, 0, rest, fmt.Errorf("line %d: the header lacks its width or its height", l.Number)
		default:
			return size["width"], size["height"], lines.From(i + 1), nil
		}
	}
	return 0, 0, rest, errors.New(`the Moving AI header does not end with the line "map"`)
}

func checkRows(rows input.Lines, size image.Point) error {
	for y, row := range rows.All() {
		switch {
		case len(row.Text) != size.X:
			return fmt.Errorf("line %d: the row has %d cells, but the header gives a width of %d", row.Number, len(row.Text), size.X)
		case y == size.Y:
			return fmt.Errorf("line %d: there are more rows than the header's height of %d", row.Number, size.Y)
		}
	}
	if rows.Len() < size.Y {
		return fmt.Errorf("the file ends after %d rows, but the header gives a height of %d", rows.Len(), size.Y)
	}
	return nil
}

func define(l *legend.Legend) {
	for c := '!'; c <= '~'; c++ {
		l.Set(string(c), legend.Symbol{Kind: sapper.Wall, OnFirstUse: func(d *draft.Draft) {
			d.Notef("Moving AI defines no %q, so it is read as a wall; if it is floor, say %v", c, advice.Floor.Set(string(c)))
		}})
	}
	l.Set(".GS", legend.Symbol{})
	l.Set("@OTW", legend.Symbol{Kind: sapper.Wall})
}

func fill(d *draft.Draft, rows input.Lines, size image.Point, l *legend.Legend) error {
	w, err := l.NewWriter(d, size)
	for y := 0; y < size.Y && err == nil; y++ {
		row := rows.At(y)
		for x, quick := 0, w.TryRow(row.Text); !quick && x < size.X && err == nil; x++ {
			s, unknown := l.Character(row.Text[x : x+1])
			if row.Text[x] > '~' {
				unknown = errors.New("a Moving AI map has nothing but ASCII")
			}
			if unknown != nil {
				return fmt.Errorf("line %d, column %d: %w", row.Number, x+1, unknown)
			}
			err = w.Put(image.Pt(x, y), s)
		}
		if err == nil {
			err = w.EndRow(y)
		}
	}
	return err
}
