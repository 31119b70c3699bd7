package text

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
)

// This file knows how pandas and R save a matrix: with labels for its rows and columns,
// and with nothing where a number is missing.
//
//	,0,1,2
//	0,1.5,,3.0
//	1,2.0,4.5,1.0

// labelledGrid returns nil unless the lines are such a table, with both kinds of label.
func (t reader) labelledGrid(lines input.Lines) (*grid, error) {
	heading := lines.At(0)
	separator, isHeading := t.labelsOf(heading.Text)
	// In a map of digits whose empty cells have a kind, the corner may be one of them.
	if !isHeading || t.legend.Numbers == legend.Digits && t.legend.IsNamed(' ') {
		return nil, nil
	}
	rows, err := lines.From(1).Keep(t.isRow, t.Memory)
	if err != nil || rows.Len() < 2 || !countsRows(rows, separator) {
		return nil, err
	}
	// An empty last cell is a missing number, unless the heading has one too.
	g := &grid{layout: layout{separator: separator, keepEnds: heading.Text[len(heading.Text)-1] != separator}, indent: 1, sized: true}
	g.rows = rows.Through(func(row []byte) []byte {
		_, cells := cutCell(row, separator)
		return cells
	})
	g.width = g.count(g.rows.At(0).Text)
	t.Notef("line %d and the first column are skipped as labels", heading.Number)
	return g, nil
}

// labelsOf reports whether a line is an empty corner and then the columns' labels, and what parts them.
func (t reader) labelsOf(line []byte) (separator byte, ok bool) {
	for _, separator := range []byte(",;\t") {
		corner, labels := cutCell(layout{separator: separator}.trimEnd(line), separator)
		if len(unquote(corner)) == 0 && labels != nil && !t.legend.IsNamed(rune(separator)) && (countsAcross(labels, separator) || t.areNames(labels, separator)) {
			return separator, true
		}
	}
	return 0, false
}

// isLabel also takes a number as a spreadsheet may rewrite it, such as 2.0.
func isLabel(cell []byte, number int) bool {
	value, err := legend.ParseNumber(unquote(cell))
	return err == nil && value == float64(number)
}

// areNames reports whether no cell of the row could be one of the map's.
func (t reader) areNames(row []byte, separator byte) bool {
	return everyCell(row, separator, func(cell []byte, _ int) bool {
		_, asSymbol := t.legend.Token(unquote(cell))
		_, asNumber := legend.ParseNumber(unquote(cell))
		return asSymbol != nil && asNumber != nil
	})
}

// countsAcross reports whether a row is 0, 1, 2 and so on.
func countsAcross(row []byte, separator byte) bool { return everyCell(row, separator, isLabel) }

func everyCell(row []byte, separator byte, test func(cell []byte, x int) bool) bool {
	for x := 0; row != nil; x++ {
		var cell []byte
		if cell, row = cutCell(row, separator); !test(cell, x) {
			return false
		}
	}
	return true
}

// countsRows reports whether the first cells count from 0, as in pandas, or from 1, as in R.
func countsRows(rows input.Lines, separator byte) bool {
	return slices.ContainsFunc([]int{0, 1}, func(first int) bool {
		for y, row := range rows.All() {
			if cell, rest := cutCell(row.Text, separator); rest == nil || !isLabel(cell, first+y) {
				return false
			}
		}
		return true
	})
}

// countsColumns reports whether the first of several rows could be the columns' labels.
func countsColumns(g *grid) bool {
	return g.separator != 0 && !g.listed && g.width >= 3 && g.rows.Len() >= 2 && countsAcross(g.trimEnd(g.rows.At(0).Text), g.separator)
}

// checkLabels refuses a row or a column that counts, if nothing else in the file says whether it holds labels or cells.
func (t reader) checkLabels(g *grid) error {
	if g.separator == 0 || g.listed || g.sized || t.legend.Numbers == legend.Digits || t.firstLine > 0 || t.listsItsFlags() {
		return nil
	}
	if countsColumns(g) {
		return errRowInDoubt("the columns' numbers", g.rows.At(0), g.rows.At(1))
	}
	if g.rows.Len() >= 4 && countsRows(g.rows, g.separator) {
		return advice.Errorf("the first column may number the rows; save the table without it, or keep it as cells with %v", advice.FirstLine.Set(g.rows.At(0).Number))
	}
	return nil
}

// noteEmptyEnds speaks of the separators that end the rows, unless a header has shown that no cell follows them.
func (t reader) noteEmptyEnds(g *grid) {
	endsEmpty := func(l input.Line) bool { return input.Contains(l.Text[len(g.trimEnd(l.Text)):], g.separator) }
	if g.separator == 0 || g.separator == ' ' || g.listed || g.keepEnds || g.sized || !g.rows.Every(endsEmpty) {
		return
	}
	t.EmptyEdge = t.legend.Numbers.AreMeasures()
	remedy := advice.Textf("say what they are with %v or %v", advice.Floor.Set(" "), advice.Bedrock.Set(" "))
	if t.legend.Numbers == legend.Heights {
		remedy = advice.Textf("write nan in them")
	}
	t.Notef("every row ends with an empty cell, which is skipped; if those are a column of the map, %v", remedy)
}

// checkEmptyRows looks for lines of nothing but separators, which in a table of costs or heights may be missing numbers.
// Under a title, and between floors, they are only spacing.
func (t reader) checkEmptyRows(g *grid) error {
	if !t.legend.Numbers.AreMeasures() || g.separator == 0 || g.separator == ' ' || g.listed || g.keepEnds || g.sized || t.Shape.Depth > 1 {
		return nil
	}
	lines, first := t.body(), g.rows.At(0).Number
	hasTitle := lines.At(lines.Index(t.isRow)).Number < first
	i := lines.Index(func(l input.Line) bool {
		return !t.isRow(l) && bytes.Count(l.Text, []byte{g.separator}) >= max(g.width-1, 1) && (l.Number > first || !hasTitle)
	})
	switch {
	case i < 0:
	case lines.At(i).Number < g.rows.Last().Number:
		return fmt.Errorf("line %d may be spacing, or a row of missing numbers; delete it, or write nan in its cells", lines.At(i).Number)
	default:
		t.EmptyEdge = true
		t.Notef("line %d has only empty cells, and is skipped; if it is a row of the map, write nan in them", lines.At(i).Number)
	}
	return nil
}
