package text

import (
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/legend"
)

// This file words the faults of rows. It suggests a flag only after reading the map under it.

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
		return fmt.Errorf("%s, column %d: %w; give the flags that line 1 lists, or open the map with sapper play and no flags", f.place(y), x+f.indent+1, err)
	}
	if _, isHeading := f.reader.labelsOf(f.rows.At(0).Text); isHeading && x == 0 && y == 0 && f.width > 2 && f.indent == 0 {
		return fmt.Errorf("%s, column 1: %w; if this is a table with labels, they must open the file and count the rows, so save it without them", f.place(0), err)
	}
	asNumbers := f.legend.Advice(err, f.numbers)
	if asNumbers == "" && f.drawing && f.reader.wouldRead(func(o *trial) { o.Numbers = legend.LayerCosts }) {
		asNumbers = "; read the numbers as costs with --weighted" // With no 0 and no point, "1 inf" passes for a drawing.
	}
	advice := f.legendAdvice() + asNumbers + f.headingAdvice(y+1)
	// Almost any numbers would pass for characters, and give a map that nobody meant.
	mayBeNumbers := asNumbers != "" || f.legend.Numbers.AreCosts()
	if !mayBeNumbers && f.separator != 0 && f.separator != '\t' && !f.listed && f.reader.wouldRead(withFloor(string(f.separator))) {
		advice += fmt.Sprintf("; if %[1]q is a cell and not a separator, say so with --floor %[1]q", f.separator)
	}
	return fmt.Errorf("%s, column %d: %w%s", f.place(y), x+f.indent+1, err, advice)
}

// legendAdvice names all the characters that lack a meaning, if they are few.
func (f *filler) legendAdvice() string {
	const most = 6
	var unknown []rune
	for cell := range f.cells {
		c, size := utf8.DecodeRune(cell)
		if len(cell) == 0 {
			c = ' '
		}
		if size == len(cell) && (!f.legend.Knows(c) || size == 0 && !f.legend.IsNamed(c)) && !slices.Contains(unknown, c) {
			if unknown = append(unknown, c); len(unknown) > most {
				return ""
			}
		}
	}
	if unknown == nil || !f.reader.wouldRead(withFloor(string(unknown))) {
		return ""
	}
	if slices.ContainsFunc(unknown, func(c rune) bool { return !unicode.IsPrint(c) || c == '\'' }) {
		return "; say what it is with --floor or --wall" // A shell would not read it from its quotation.
	}
	flags := func(name string) (each string) {
		for _, c := range unknown {
			each += fmt.Sprintf(" --%s %q", name, c)
		}
		return each
	}
	what, other := "it is", "wall"
	if len(unknown) > 1 {
		what = "each such character is"
	}
	if f.legend.Numbers.AreCosts() { // pandas writes NaN as an empty cell.
		other = "bedrock"
	}
	return fmt.Sprintf("; say what %s with%s or%s", what, flags("floor"), flags(other))
}

func (f *filler) unequal(y int) error {
	advice := f.headingAdvice(y)
	switch {
	case f.separator == ' ' || f.legend.Knows(' ') || !f.reader.wouldRead(withFloor(" ")):
	case f.separator == 0:
		advice += "; if spaces were stripped from the ends of the rows, say --floor ' '"
	default:
		advice += "; if empty cells end the rows, say what they are with --floor ' ' or --bedrock ' '"
	}
	return fmt.Errorf("%s: rows of unequal length: this is %d wide, but the first (line %d) is %d%s",
		f.place(y), f.count(f.rows.At(y).Text), f.rows.At(0).Number, f.width, advice)
}

// headingAdvice covers a fault that would vanish if the map began at row y.
func (f *filler) headingAdvice(y int) string {
	if y != 1 || f.rows.Len() < 2 || f.listed || f.sized || !f.reader.wouldRead(func(o *trial) { o.firstLine = f.rows.At(1).Number }) {
		return ""
	}
	return fmt.Sprintf("; if line %d is a heading, skip it with --first-line %d", f.rows.At(0).Number, f.rows.At(1).Number)
}

// A trial has the options that advice may change.
type trial struct {
	legend.Options
	firstLine int
}

func withFloor(chars string) func(*trial) { return func(o *trial) { o.Floor += chars } }

// wouldRead reports whether the text is a map after a change of the options.
func (t reader) wouldRead(change func(*trial)) bool {
	if t.isTrial || t.legend.Numbers == legend.CostsAlone {
		return false
	}
	o := trial{t.legend.Options, t.firstLine}
	change(&o)
	// A drawing's short rows are filled up, so without a bound a small file could make a trial large.
	inputBytes := int64(t.lines.Last().Offset + len(t.lines.Last().Text))
	scratch := &draft.Draft{MaxCells: min(t.MaxCells, 8*inputBytes+1<<20), Memory: new(*t.Memory)}
	return reader{scratch, t.lines, legend.New(o.Options), o.firstLine, true}.readMap() == nil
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
