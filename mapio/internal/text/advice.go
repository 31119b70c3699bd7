package text

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/legend"
)

// This file words the faults of rows. It suggests an option only after reading the map under it.

func (g *grid) place(y int) string {
	if g.listed {
		return fmt.Sprintf("line %d, row %d", g.rows.At(y).Number, y+1)
	}
	return fmt.Sprintf("line %d", g.rows.At(y).Number)
}

func (f *filler) errorAt(x, y int, err error) error {
	if f.reader.isTrial {
		return err
	}
	if f.reader.listsItsFlags() {
		return fmt.Errorf("%s, column %d: %w; give the options that line 1 lists, or open the map with sapper play and no others", f.place(y), x+f.indent+1, err)
	}
	if _, isHeading := f.reader.labelsOf(f.rows.At(0).Text); isHeading && x == 0 && y == 0 && f.width > 2 && f.indent == 0 {
		return fmt.Errorf("%s, column 1: %w; if this is a table with labels, they must open the file and count the rows, so save it without them", f.place(0), err)
	}
	asNumbers := f.legend.Advice(err, f.numbers)
	if asNumbers.IsEmpty() && f.drawing && f.reader.wouldRead(func(o *Options) { o.Numbers = legend.Costs }) {
		// With no 0 and no point, "1 inf" passes for a drawing.
		asNumbers = advice.Textf("; read the numbers as costs with %v", advice.Weighted.Set(true))
	}
	// Almost any numbers would pass for characters, and give a map that nobody meant.
	mayBeNumbers := !asNumbers.IsEmpty() || f.legend.Numbers.AreMeasures()
	var asCell advice.Text
	if !mayBeNumbers && f.separator != 0 && f.separator != '\t' && !f.listed && f.reader.wouldRead(withFloor(string(f.separator))) {
		asCell = advice.Textf("; if %q is a cell and not a separator, say so with %v", f.separator, advice.Floor.Set(string(f.separator)))
	}
	if f.reader.isPostsAndRails(f.grid) {
		asCell = advice.Textf("; read posts and rails as thin walls with %v", advice.Lattice.Set(true))
	}
	return advice.Errorf("%s, column %d: %w%v%v%v%v", f.place(y), x+f.indent+1, err, f.legendAdvice(), asNumbers, f.headingAdvice(y+1), asCell)
}

// legendAdvice names all the characters that lack a meaning, if they are few.
func (f *filler) legendAdvice() advice.Text {
	const most = 6
	var unknown []rune
	for cell := range f.cells {
		c, size := utf8.DecodeRune(cell)
		if len(cell) == 0 {
			c = ' '
		}
		if size == len(cell) && (!f.legend.Knows(c) || size == 0 && !f.legend.IsNamed(c)) && !slices.Contains(unknown, c) {
			if unknown = append(unknown, c); len(unknown) > most {
				return advice.Text{}
			}
		}
	}
	if unknown == nil || !f.reader.wouldRead(withFloor(string(unknown))) {
		return advice.Text{}
	}
	if slices.ContainsFunc(unknown, func(c rune) bool { return !unicode.IsPrint(c) || c == '\'' }) {
		return advice.Textf("; say what it is with %v or %v", advice.Floor, advice.Wall) // A shell would not read it from its quotation.
	}
	what, other := "it is", advice.Wall
	if len(unknown) > 1 {
		what = "each such character is"
	}
	if f.legend.Numbers.AreMeasures() { // pandas writes NaN as an empty cell.
		other = advice.Bedrock
	}
	return advice.Textf("; say what %s with %v or %v", what, advice.Floor.Set(string(unknown)), other.Set(string(unknown)))
}

func (f *filler) unequal(y int) error {
	var asSpaces advice.Text
	switch {
	case f.separator == ' ' || f.legend.Knows(' ') || !f.reader.wouldRead(withFloor(" ")):
	case f.separator == 0:
		asSpaces = advice.Textf("; if spaces were stripped from the ends of the rows, say %v", advice.Floor.Set(" "))
	default:
		asSpaces = advice.Textf("; if empty cells end the rows, say what they are with %v or %v", advice.Floor.Set(" "), advice.Bedrock.Set(" "))
	}
	return advice.Errorf("%s: rows of unequal length: this is %d wide, but the first (line %d) is %d%v%v",
		f.place(y), f.count(f.rows.At(y).Text), f.rows.At(0).Number, f.width, f.headingAdvice(y), asSpaces)
}

// headingAdvice covers a fault that would vanish if the map began at row y.
func (f *filler) headingAdvice(y int) advice.Text {
	if y != 1 || f.rows.Len() < 2 || f.listed || f.sized || !f.reader.wouldRead(func(o *Options) { o.FirstLine = f.rows.At(1).Number }) {
		return advice.Text{}
	}
	return advice.Textf("; if line %d is a heading, skip it with %v", f.rows.At(0).Number, advice.FirstLine.Set(f.rows.At(1).Number))
}

func withFloor(chars string) func(*Options) { return func(o *Options) { o.Floor += chars } }

// wouldRead reports whether the text is a map after a change of the options.
func (t reader) wouldRead(change func(*Options)) bool {
	if t.isTrial || t.legend.Numbers.AreAlone() {
		return false
	}
	o := Options{t.legend.Options, t.firstLine, t.isLattice}
	change(&o)
	// A drawing's short rows are filled up, so without a bound a small file could make a trial large.
	inputBytes := int64(t.lines.Last().Offset + len(t.lines.Last().Text))
	scratch := &draft.Draft{MaxCells: min(t.MaxCells, 8*inputBytes+1<<20), Memory: new(*t.Memory)}
	return reader{scratch, t.lines, legend.New(o.Options), o.FirstLine, o.Lattice, true}.readMap() == nil
}

// cells yields the text of each cell, out of its quotes.
func (g *grid) cells(yield func([]byte) bool) {
	for _, row := range g.rows.All() {
		for rest := g.trimEnd(row.Text); len(rest) > 0; {
			var cell []byte
			if g.separator == 0 {
				_, size := utf8.DecodeRune(rest)
				cell, rest = rest[:size], rest[size:]
			} else {
				cell, rest = cutCell(rest, g.separator)
			}
			if !yield(unquote(cell)) {
				return
			}
		}
	}
}

// numbers yields the cells that stand between separators and are numbers.
func (g *grid) numbers(yield func(float64) bool) {
	for cell := range g.cells {
		if g.separator == 0 {
			return
		}
		if value, err := legend.ParseNumber(cell); err == nil && !yield(value) {
			return
		}
	}
}
