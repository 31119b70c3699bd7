// Package text reads maps that are written as text: drawings, matrices, CSV and lists of rows.
// It finds the grid in the text, and package legend says what each cell means.
package text

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
	"github.com/sapper/sapper/mapio/internal/list"
)

// A reader skips what stands above the rows, and works out how they divide into cells.
type reader struct {
	*draft.Draft
	lines     input.Lines
	legend    *legend.Legend
	firstLine int // where the rows begin, or 0 if that is to be worked out
	isLattice bool
	isTrial   bool // it only finds out whether some advice would work
}

// A grid is the part of a text that holds the cells.
type grid struct {
	layout
	rows   input.Lines
	width  int
	indent int  // columns dropped from the beginning of each row
	sized  bool // a header gave the size, so the first row is no heading
	listed bool // rows are items of a list, so that a line may hold several
}

// Options are the fields of mapio.Options that bear on text.
type Options struct {
	legend.Options
	FirstLine int
	Lattice   bool
}

// Read fills in the draft.
func Read(d *draft.Draft, data []byte, o Options) error {
	lines, err := input.Split(data, d.LineLimit(), d.Memory)
	if err != nil {
		return err
	}
	t := reader{Draft: d, lines: lines, legend: legend.New(o.Options), firstLine: o.FirstLine, isLattice: o.Lattice}
	if d.IsLayer() {
		return t.readLayer()
	}
	return t.readMap()
}

func (t reader) readMap() error {
	if t.isLattice {
		return t.readLattice()
	}
	g, err := t.findGrid()
	if err != nil {
		return err
	}
	if !t.legend.Knows(' ') && (g.drawing || g.separator != 0 && t.spaceMayBeFloor(g.rows)) {
		t.legend.Set(" ", legend.Symbol{})
	}
	if g.drawing {
		t.noteSpaces(g)
	}
	t.Indented = g.indentedLayout()
	t.noteEmptyEnds(g)
	if err := cmp.Or(t.checkLabels(g), t.checkEmptyRows(g), t.fill(g)); err != nil {
		return err
	}
	if g.drawing && t.isPostsAndRails(g) {
		t.Notef("each character is a cell; to count the cells between the posts, say %v", advice.Lattice.Set(true))
	}
	return nil
}

// body returns the lines from any firstLine on, without a fence round them.
func (t reader) body() input.Lines {
	lines := t.lines
	if n := lines.Len(); n > 1 && input.HasPrefix(lines.At(0).Text, "```") && string(input.Trim(lines.Last().Text)) == "```" && !t.legend.Knows('`') {
		lines = lines.Before(n - 1).From(1) // pasted from Markdown
	}
	for lines.Len() > 0 && lines.At(0).Number < t.firstLine {
		lines = lines.From(1)
	}
	return lines
}

func (t reader) findGrid() (*grid, error) {
	lines := t.body()
	first := lines.Index(t.isRow)
	switch {
	case first < 0 && t.firstLine > 1:
		return nil, fmt.Errorf("there are no rows from line %d on", t.firstLine)
	case first < 0:
		return nil, errors.New("the map is empty")
	case lines.Len() > first+1 && list.IsScenario(lines.At(first).Text, lines.At(first+1).Text):
		return nil, errors.New("this is a Moving AI scenario, which lists queries; give its map")
	case t.firstLine == 0:
		if g, err := t.labelledGrid(lines.From(first)); g != nil || err != nil {
			return g, err
		}
		return t.skipHeading(lines)
	case t.opensList(lines.At(first)):
		return t.listedGrid(lines.From(first))
	}
	return t.arrange(lines)
}

// isRow reports whether the line has more than blanks and separators.
func (t reader) isRow(l input.Line) bool {
	for _, c := range l.Text {
		switch c {
		case ' ', '\t':
		case ',', ';', '"':
			if t.legend.IsNamed(rune(c)) {
				return true
			}
		default:
			return true
		}
	}
	return false
}

// arrange makes a grid of lines, of which at least one is a row.
func (t reader) arrange(lines input.Lines) (*grid, error) {
	rows, err := lines.Keep(t.isRow, t.Memory)
	if err != nil {
		return nil, err
	}
	if g := t.quotedGrid(rows); g != nil {
		return g, nil
	}
	g := &grid{layout: t.layoutOf(rows), rows: rows}
	if g.layout == (layout{}) && rows.Len() < lines.Len() && lines.Any(isSpacesOf(g.count(rows.At(0).Text))) {
		g.drawing = t.spaceMayBeFloor(rows) // All of its floor lies in blank rows.
	}
	switch {
	case g.drawing:
		return g, t.arrangeDrawing(g, lines)
	case g.separator == 0:
		g.dropIndent()
	case g.keepEnds: // a line of separators is a row of empty cells
		if g.rows, err = lines.Keep(func(l input.Line) bool { return t.isRow(l) || input.Contains(l.Text, g.separator) }, t.Memory); err != nil {
			return nil, err
		}
	}
	g.width = g.count(g.rows.At(0).Text)
	return g, nil
}

// quotedGrid returns nil unless each row is one quoted string, in which no editor
// could add or strip a space.
func (t reader) quotedGrid(rows input.Lines) *grid {
	whole := func(text []byte) []byte { return bytes.TrimSuffix(input.Trim(text), []byte(",")) }
	if !rows.Through(whole).Every(func(l input.Line) bool { return isQuoted(l.Text) && !t.legend.IsNamed(rune(l.Text[0])) }) {
		return nil
	}
	rows = rows.Through(whole).Through(unquote)
	g := &grid{layout: t.layoutOf(rows), rows: rows}
	if g.drawing {
		g.keepEnds = true
		g.width = g.widest(rows)
	} else {
		g.width = g.count(rows.At(0).Text)
	}
	return g
}

func (t reader) layoutOf(rows input.Lines) layout {
	first, spaceNamed := input.Trim(rows.At(0).Text), t.legend.IsNamed(' ')
	parts := func(c byte) bool { return input.Contains(first, c) && !t.legend.IsNamed(rune(c)) }
	switch {
	case parts(';'):
		return layout{separator: ';', keepEnds: spaceNamed}
	case parts(',') && (!parts('\t') || bytes.Contains(first, []byte(",\t"))):
		return layout{separator: ',', keepEnds: spaceNamed}
	case parts('\t') && (!parts(' ') || bytes.Contains(first, []byte(" \t")) || bytes.Contains(first, []byte("\t "))):
		return layout{separator: '\t', keepEnds: spaceNamed}
	case spaceNamed:
		return layout{drawing: true, keepEnds: true}
	case t.isDrawing(rows):
		return layout{drawing: true}
	case parts(' '), t.isColumnOfNumbers(rows):
		return layout{separator: ' '}
	}
	return layout{}
}

var fraction = input.Pattern(`^\d+\.\d+([eE][+-]?\d+)?$`)

// isColumnOfNumbers reports whether rows like 1.5 are one number each. Without
// weights, 1.0 is three cells, and only NumPy's exponent says otherwise.
func (t reader) isColumnOfNumbers(rows input.Lines) bool {
	if t.legend.Numbers == legend.Digits {
		return rows.Every(func(l input.Line) bool { return input.Contains(l.Text, 'e') && fraction().Match(input.Trim(l.Text)) })
	}
	// A word like inf, the value for no data, or a negative height, is no row of digits.
	mayBeNegative := t.legend.NoData != nil || t.legend.Numbers == legend.Heights
	isMarker := func(l input.Line) bool {
		value, err := legend.ParseNumber(l.Text)
		return err == nil && (math.IsNaN(value) || math.IsInf(value, 0) || value < 0 && mayBeNegative)
	}
	isNumber := func(l input.Line) bool { _, err := legend.ParseNumber(l.Text); return err == nil }
	rows = rows.Through(input.Trim)
	return rows.Every(func(l input.Line) bool { return fraction().Match(l.Text) }) || rows.Every(isNumber) && rows.Any(isMarker)
}

// dropIndent removes the blanks that open the first row, if all rows have them.
func (g *grid) dropIndent() {
	first := g.rows.At(0).Text
	indent := first[:len(first)-len(input.TrimLeft(first))]
	if len(indent) > 0 && g.rows.Every(func(l input.Line) bool { return bytes.HasPrefix(l.Text, indent) }) {
		g.indent = len(indent)
		g.rows = g.rows.Through(func(text []byte) []byte { return text[len(indent):] })
	}
}

// indentedLayout returns that of hexagons in rows, if every second row is indented, and otherwise sapper.Four.
func (g *grid) indentedLayout() sapper.Moves {
	if g.separator == 0 || g.listed || g.rows.Len() < 2 {
		return sapper.Four
	}
	indentOf := func(l input.Line) int { return len(l.Text) - len(input.TrimLeft(l.Text)) }
	indents, end := [2]int{indentOf(g.rows.At(0)), indentOf(g.rows.At(1))}, len(input.TrimRight(g.rows.At(0).Text))
	isFlushRight := true // as a matrix of numbers may be, whatever its cells are
	for y, row := range g.rows.All() {
		if indentOf(row) != indents[y%2] || indents[0] == indents[1] {
			return sapper.Four
		}
		isFlushRight = isFlushRight && len(input.TrimRight(row.Text)) == end
	}
	switch {
	case isFlushRight:
		return sapper.Four
	case indents[0] > indents[1]:
		return sapper.HexEvenR
	}
	return sapper.HexOddR
}
