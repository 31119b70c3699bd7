package mapio

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// A textReader finds the grid in a text: it skips what stands above the rows,
// and works out how they divide into cells.
type textReader struct {
	*builder
	legend *legend
}

func (b *builder) readText(data []byte) error {
	lines, err := b.splitLines(data)
	if err != nil {
		return err
	}
	t := textReader{b, textLegend(&b.opts)}
	g, err := t.findGrid(lines)
	if err != nil {
		return err
	}
	if t.legend.ascii[' '] == nil && (g.drawing || g.separator != 0 && t.spaceMayBeFloor(g.rows)) {
		t.legend.set(" ", symbol{})
	}
	if g.drawing {
		t.noteSpaces(g)
	}
	if b.opts.Weighted && countsColumns(g) {
		b.notef("line %d is read as costs, though it may number the columns; --first-line skips it", g.rows[0].number)
	}
	return b.fill(g, t.legend)
}

func (t textReader) findGrid(lines []line) (*grid, error) {
	if n := len(lines); n > 1 && hasPrefix(lines[0].text, "```") && string(trim(lines[n-1].text)) == "```" && t.legend.ascii['`'] == nil {
		lines = lines[1 : n-1] // pasted from Markdown
	}
	for len(lines) > 0 && lines[0].number < t.opts.FirstLine {
		lines = lines[1:]
	}
	first := slices.IndexFunc(lines, t.isRow)
	switch {
	case first < 0 && t.opts.FirstLine > 1:
		return nil, fmt.Errorf("there are no rows from line %d on", t.opts.FirstLine)
	case first < 0:
		return nil, errors.New("the map is empty")
	case scenarioVersion().Match(lines[first].text) && len(lines) > first+1 && len(bytes.Fields(lines[first+1].text)) == scenarioFields:
		return nil, errors.New("this is a Moving AI scenario, which lists queries; give its map")
	case t.opts.FirstLine == 0:
		return t.skipHeading(lines)
	case t.opensList(lines[first]):
		return t.listedGrid(lines[first:])
	}
	return t.arrange(lines)
}

// isRow reports whether the line has more than blanks and separators.
func (t textReader) isRow(l line) bool {
	for _, c := range l.text {
		switch c {
		case ' ', '\t':
		case ',', ';', '"':
			if t.legend.isNamed(rune(c)) {
				return true
			}
		default:
			return true
		}
	}
	return false
}

// arrange makes a grid of lines, of which at least one is a row.
func (t textReader) arrange(lines []line) (*grid, error) {
	rows := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !t.isRow(l) })
	if t.unquoteRows(rows) {
		return t.exactGrid(rows), nil
	}
	g := &grid{layout: t.layoutOf(rows), rows: rows}
	if g.layout == (layout{}) && slices.ContainsFunc(lines, isSpacesOf(g.count(rows[0].text))) {
		g.drawing = t.spaceMayBeFloor(rows) // All of its floor lies in blank rows.
	}
	switch {
	case g.drawing:
		return g, t.arrangeDrawing(g, lines)
	case g.separator == 0:
		g.dropIndent()
	case g.keepEnds: // a line of separators is a row of empty cells
		g.rows = slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !t.isRow(l) && !contains(l.text, g.separator) })
	}
	g.width = g.count(g.rows[0].text)
	return g, nil
}

// unquoteRows takes the quotes off, if each row is one quoted string.
func (t textReader) unquoteRows(rows []line) bool {
	whole := func(l line) []byte { return bytes.TrimSuffix(trim(l.text), []byte(",")) }
	if slices.ContainsFunc(rows, func(l line) bool {
		text := whole(l)
		return !isQuoted(text) || t.legend.isNamed(rune(text[0]))
	}) {
		return false
	}
	for i, row := range rows {
		rows[i].text = unquote(whole(row))
	}
	return true
}

// exactGrid makes a grid of rows that stood in quotes, where no editor could
// add or strip a space.
func (t textReader) exactGrid(rows []line) *grid {
	g := &grid{layout: t.layoutOf(rows), rows: rows}
	if g.drawing {
		g.keepEnds = true
		g.width = g.widest(rows)
	} else {
		g.width = g.count(rows[0].text)
	}
	return g
}

func (t textReader) layoutOf(rows []line) layout {
	first, spaceNamed := trim(rows[0].text), t.legend.isNamed(' ')
	parts := func(c byte) bool { return contains(first, c) && !t.legend.isNamed(rune(c)) }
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
	case parts(' '), t.isColumnOfFractions(rows):
		return layout{separator: ' '}
	}
	return layout{}
}

var fraction = pattern(`^\d+\.\d+([eE][+-]?\d+)?$`)

// isColumnOfFractions reports whether rows like 1.5 are one number each. Without
// weights, 1.0 is three cells, and only NumPy's exponent says otherwise.
func (t textReader) isColumnOfFractions(rows []line) bool {
	return !slices.ContainsFunc(rows, func(l line) bool {
		return t.legend.weights == unweighted && !contains(l.text, 'e') || !fraction().Match(trim(l.text))
	})
}

// dropIndent removes the blanks that open the first row, if all rows have them.
func (g *grid) dropIndent() {
	first := g.rows[0].text
	indent := first[:len(first)-len(trimLeft(first))]
	if !slices.ContainsFunc(g.rows, func(l line) bool { return !bytes.HasPrefix(l.text, indent) }) {
		g.indent = len(indent)
		for i := range g.rows {
			g.rows[i].text = g.rows[i].text[g.indent:]
		}
	}
}

// countsColumns reports whether the first row is 0, 1, 2 and so on, which is
// the heading that pandas gives a bare matrix.
func countsColumns(g *grid) bool {
	if g.separator == 0 || g.listed || g.width < 3 {
		return false
	}
	rest := g.rows[0].text
	for x := range g.width {
		var cell []byte
		if cell, rest = cutCell(rest, g.separator); string(unquote(cell)) != fmt.Sprint(x) {
			return false
		}
	}
	return true
}
