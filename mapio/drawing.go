package mapio

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/sapper/sapper"
)

// A drawing is a text map whose floor is the space. Editors strip the ends of
// its lines, so a short row, and even an empty one, may still be whole.

func (t textReader) spaceMayBeFloor(rows []line) bool {
	return t.legend.weights == unweighted && !slices.ContainsFunc(rows, func(l line) bool {
		return contains(l.text, '.') || contains(l.text, '0')
	})
}

func (t textReader) isDrawing(rows []line) bool {
	if !t.spaceMayBeFloor(rows) || !slices.ContainsFunc(rows, func(l line) bool { return contains(l.text, ' ') }) {
		return false
	}
	if !contains(trim(rows[0].text), ' ') {
		return true
	}
	hasOwnFloor := t.opts.Floor+t.opts.Marks != "" || len(t.opts.Cost) > 0
	return !isMatrixOfDigits(rows) && (!hasOwnFloor || !isSpacedOut(rows))
}

func isMatrixOfDigits(rows []line) bool {
	const digits = "123456789"
	return slices.ContainsFunc(rows, func(l line) bool { return bytes.ContainsAny(l.text, digits) }) &&
		!slices.ContainsFunc(rows, func(l line) bool { return len(bytes.Trim(l.text, digits+startChars+goalChars+" \t\"")) > 0 })
}

// isSpacedOut reports whether there are several rows, in which spaces and other
// characters take turns.
func isSpacedOut(rows []line) bool {
	for _, row := range rows {
		for text, x := trimRight(row.text), 0; len(text) > 0; x++ {
			c, size := utf8.DecodeRune(text)
			if (c == ' ') != (x%2 == 1) {
				return false
			}
			text = text[size:]
		}
	}
	return len(rows) > 1
}

func (l layout) widest(rows []line) int {
	width := 0
	for _, row := range rows {
		if len(l.trimEnd(row.text)) > width {
			width = max(width, l.count(row.text))
		}
	}
	return width
}

// arrangeDrawing decides which of the blank lines are rows of floor.
func (t textReader) arrangeDrawing(g *grid, lines []line) error {
	drawn := g.rows
	g.width = g.widest(drawn)
	doubleSpaced := len(drawn) > 2 && !g.keepEnds
	for i := 1; i < len(drawn); i++ {
		doubleSpaced = doubleSpaced && drawn[i].number == drawn[i-1].number+2
	}
	if doubleSpaced && drawn[len(drawn)-1].number-drawn[0].number >= len(lines) {
		t.notef("every second line is empty and is skipped; --floor ' ' reads them as floor")
		return nil
	}

	top, bottom := t.drawingSpan(g, lines)
	if err := t.checkSize(int64(g.width), int64(bottom-top)+1); err != nil {
		return err
	}
	g.rows = make([]line, bottom-top+1)
	for y := range g.rows {
		g.rows[y].number = top + y
	}
	for _, l := range lines {
		if l.number >= top && l.number <= bottom {
			g.rows[l.number-top] = l
		}
	}
	for i := 1; i < len(drawn) && !g.keepEnds; i++ {
		above, below := drawn[i-1], drawn[i]
		next := g.rows[above.number+1-top]
		if next.number < below.number && len(next.text) < g.width && t.opensWithWall(above) && t.opensWithWall(below) {
			return fmt.Errorf("line %d: a blank line cuts through the drawing's wall; "+
				"remove it, or read it as floor with --floor ' '", next.number)
		}
	}
	return nil
}

// drawingSpan returns the numbers of the first and last rows. Above and below
// the drawn ones, a line of spaces counts if it is as wide as they are.
func (t textReader) drawingSpan(g *grid, lines []line) (top, bottom int) {
	top, bottom = g.rows[0].number, g.rows[len(g.rows)-1].number
	isFloor := isSpacesOf(g.width)
	for _, l := range slices.Backward(lines) {
		if l.number == top-1 && isFloor(l) {
			top--
		}
	}
	for _, l := range lines {
		if l.number == bottom+1 && isFloor(l) {
			bottom++
		}
	}
	return top, bottom
}

// isSpacesOf returns a test for a line of nothing but at least n spaces.
func isSpacesOf(n int) func(line) bool {
	return func(l line) bool { return len(l.text) >= n && len(bytes.TrimLeft(l.text, " ")) == 0 }
}

func (t textReader) opensWithWall(l line) bool {
	c, _ := utf8.DecodeRune(l.text)
	s := t.legend.lookup(c)
	return s != nil && s.kind != sapper.Floor
}

// noteSpaces says so where the spaces could have meant something else.
func (t textReader) noteSpaces(g *grid) {
	if g.keepEnds {
		return
	}
	padded := layout{keepEnds: true}
	if !slices.ContainsFunc(g.rows, func(l line) bool { return !bytes.HasSuffix(l.text, []byte(" ")) || padded.count(l.text) <= g.width }) {
		t.notef("the spaces that end every line are skipped; --floor ' ' reads them as floor")
	}
	if i := slices.IndexFunc(g.rows, func(l line) bool { return len(l.text) == 0 }); i >= 0 {
		t.notef("line %d is empty, and is read as a row of floor", g.rows[i].number)
	} else if g.width > 3 && isSpacedOut(g.rows) {
		t.notef("every second column is blank, and is read as floor, for the map has no '.' or '0'")
	}
}
