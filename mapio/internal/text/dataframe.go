package text

import (
	"slices"
	"strconv"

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
func (t reader) labelledGrid(lines input.Lines) *grid {
	heading, rows := lines.At(0), lines.From(1)
	// In a map of digits whose empty cells have a kind, the corner may be one of them.
	if rows.Len() < 2 || t.legend.Numbers == legend.Digits && t.legend.IsNamed(' ') {
		return nil
	}
	i := slices.IndexFunc([]byte(",;\t"), func(separator byte) bool {
		corner, labels := cutCell(heading.Text, separator)
		if len(unquote(corner)) > 0 || labels == nil || t.legend.IsNamed(rune(separator)) {
			return false
		}
		return countsRows(rows, separator) && (countsAcross(labels, separator) || t.areNames(labels, separator))
	})
	if i < 0 {
		return nil
	}
	g := &grid{layout: layout{separator: ",;\t"[i], keepEnds: true}, indent: 1, sized: true}
	g.rows = rows.Through(func(row []byte) []byte {
		_, cells := cutCell(row, g.separator)
		return cells
	})
	g.width = g.count(g.rows.At(0).Text)
	t.Notef("line %d and the first column are skipped as labels", heading.Number)
	return g
}

// areNames reports whether no cell of the row could be one of the map's.
func (t reader) areNames(row []byte, separator byte) bool {
	for row != nil {
		var cell []byte
		cell, row = cutCell(row, separator)
		_, asSymbol := t.legend.Token(unquote(cell))
		if _, asNumber := legend.ParseNumber(unquote(cell)); asSymbol == nil || asNumber == nil {
			return false
		}
	}
	return true
}

// countsAcross reports whether a row is 0, 1, 2 and so on.
func countsAcross(row []byte, separator byte) bool {
	for x := 0; row != nil; x++ {
		var cell []byte
		if cell, row = cutCell(row, separator); string(unquote(cell)) != strconv.Itoa(x) {
			return false
		}
	}
	return true
}

// countsRows reports whether the first cells count from 0, as in pandas, or from 1, as in R.
func countsRows(rows input.Lines, separator byte) bool {
	return slices.ContainsFunc([]int{0, 1}, func(first int) bool {
		for y, row := range rows.All() {
			if cell, rest := cutCell(row.Text, separator); rest == nil || string(unquote(cell)) != strconv.Itoa(first+y) {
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

// noteDataFrame remarks on what may be labels, or missing numbers, but is not read so.
func (t reader) noteDataFrame(g *grid) {
	if t.legend.Numbers == legend.Digits || g.separator == 0 || g.listed {
		return
	}
	if countsColumns(g) {
		t.Notef("line %d is read as a row, though it may number the columns; if so, say --first-line %d", g.rows.At(0).Number, g.rows.At(1).Number)
	}
	if g.rows.Len() >= 4 && countsRows(g.rows, g.separator) {
		t.Notef("the first column is read as cells, though it may number the rows; if so, save the table without it")
	}
	if !t.legend.Numbers.AreCosts() || g.separator == ' ' || g.keepEnds {
		return
	}
	i := t.lines.Index(func(l input.Line) bool { return l.Text[len(l.Text)-1] == g.separator })
	if i >= 0 && t.wouldRead(withFloor(" ")) {
		t.Notef("empty cells are skipped where they end a line, as on line %d; if they are missing numbers, say --bedrock ' '", t.lines.At(i).Number)
	}
}
