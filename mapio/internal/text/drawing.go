package text

import (
	"bytes"
	"unicode/utf8"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
)

// A drawing is a text map whose floor is the space. Editors strip the ends of
// its lines, so a short row, and even an empty one, may still be whole.

func (t reader) spaceMayBeFloor(rows input.Lines) bool {
	return t.legend.Numbers == legend.Digits && !rows.Any(func(l input.Line) bool {
		return input.Contains(l.Text, '.') || input.Contains(l.Text, '0')
	})
}

func (t reader) isDrawing(rows input.Lines) bool {
	if !t.spaceMayBeFloor(rows) || !rows.Any(func(l input.Line) bool { return input.Contains(l.Text, ' ') }) {
		return false
	}
	if !input.Contains(input.Trim(rows.At(0).Text), ' ') {
		return true
	}
	hasOwnFloor := t.legend.Floor+t.legend.Marks != "" || len(t.legend.Cost) > 0
	return !isMatrixOfDigits(rows) && (!hasOwnFloor || !isSpacedOut(rows))
}

func isMatrixOfDigits(rows input.Lines) bool {
	const digits = "123456789"
	return rows.Any(func(l input.Line) bool { return bytes.ContainsAny(l.Text, digits) }) &&
		!rows.Any(func(l input.Line) bool {
			return len(bytes.Trim(l.Text, digits+legend.StartChars+legend.GoalChars+" \t\"")) > 0
		})
}

// isSpacedOut reports whether there are several rows, in which spaces and other
// characters take turns.
func isSpacedOut(rows input.Lines) bool {
	for _, row := range rows.All() {
		for text, x := input.TrimRight(row.Text), 0; len(text) > 0; x++ {
			c, size := utf8.DecodeRune(text)
			if (c == ' ') != (x%2 == 1) {
				return false
			}
			text = text[size:]
		}
	}
	return rows.Len() > 1
}

func (l layout) widest(rows input.Lines) int {
	width := 0
	for _, row := range rows.All() {
		if len(l.trimEnd(row.Text)) > width {
			width = max(width, l.count(row.Text))
		}
	}
	return width
}

// arrangeDrawing decides which of the blank lines are rows of floor.
func (t reader) arrangeDrawing(g *grid, lines input.Lines) (err error) {
	drawn := g.rows
	g.width = g.widest(drawn)
	if blankLinesPart(drawn, t.Shape.Depth) {
		return nil
	}
	doubleSpaced := drawn.Len() > 2 && !g.keepEnds
	for i := 1; i < drawn.Len(); i++ {
		doubleSpaced = doubleSpaced && drawn.At(i).Number == drawn.At(i-1).Number+2
	}
	if doubleSpaced && drawn.Last().Number-drawn.At(0).Number >= lines.Len() {
		t.Notef("every second line is empty and is skipped; %v reads them as floor", advice.Floor.Set(" "))
		return nil
	}

	top, bottom := t.drawingSpan(g, lines)
	if err := t.CheckSize(int64(g.width), int64(bottom-top)+1); err != nil {
		return err
	}
	if g.rows, err = lines.Numbered(top, bottom, t.Memory); err != nil {
		return err
	}
	for i := 1; i < drawn.Len() && !g.keepEnds; i++ {
		above, below := drawn.At(i-1), drawn.At(i)
		next := g.rows.At(above.Number + 1 - top)
		if next.Number < below.Number && len(next.Text) < g.width && t.opensWithWall(above) && t.opensWithWall(below) {
			return advice.Errorf("line %d: a blank line cuts through the drawing's wall; "+
				"remove it, or read it as floor with %v", next.Number, advice.Floor.Set(" "))
		}
	}
	return nil
}

// blankLinesPart reports whether one blank line stands between each floor and the next, and none elsewhere.
func blankLinesPart(drawn input.Lines, floors int) bool {
	if floors < 2 || drawn.Len()%floors != 0 {
		return false
	}
	for y, row := range drawn.All() {
		if row.Number != drawn.At(0).Number+y+y/(drawn.Len()/floors) {
			return false
		}
	}
	return true
}

// drawingSpan returns the numbers of the first and last rows. Above and below
// the drawn ones, a line of spaces counts if it is as wide as they are.
func (t reader) drawingSpan(g *grid, lines input.Lines) (top, bottom int) {
	top, bottom = g.rows.At(0).Number, g.rows.Last().Number
	isFloor := isSpacesOf(g.width)
	for i := lines.Len() - 1; i >= 0; i-- {
		if l := lines.At(i); l.Number == top-1 && isFloor(l) {
			top--
		}
	}
	for _, l := range lines.All() {
		if l.Number == bottom+1 && isFloor(l) {
			bottom++
		}
	}
	return top, bottom
}

// isSpacesOf returns a test for a line of nothing but at least n spaces.
func isSpacesOf(n int) func(input.Line) bool {
	return func(l input.Line) bool { return len(l.Text) >= n && len(bytes.TrimLeft(l.Text, " ")) == 0 }
}

func (t reader) opensWithWall(l input.Line) bool {
	c, _ := utf8.DecodeRune(l.Text)
	s := t.legend.Lookup(c)
	return s != nil && s.Kind != sapper.Floor
}

// noteSpaces says so where the spaces could have meant something else.
func (t reader) noteSpaces(g *grid) {
	if g.keepEnds {
		return
	}
	padded := layout{keepEnds: true}
	if g.rows.Every(func(l input.Line) bool { return bytes.HasSuffix(l.Text, []byte(" ")) && padded.count(l.Text) > g.width }) {
		t.Notef("the spaces that end every line are skipped; %v reads them as floor", advice.Floor.Set(" "))
	}
	if i := g.rows.Index(func(l input.Line) bool { return len(l.Text) == 0 }); i >= 0 {
		t.Notef("line %d is empty, and is read as a row of floor", g.rows.At(i).Number)
	} else if g.width > 3 && isSpacedOut(g.rows) {
		t.Notef("every second column is blank, and is read as floor, for the map has no '.' or '0'")
	}
}
