package text

import (
	"fmt"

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
	advice := f.headingAdvice(y + 1)
	if f.separator != 0 && f.separator != '\t' && !f.listed && f.reader.wouldRead(string(f.separator), f.reader.firstLine) {
		advice += fmt.Sprintf("; if %[1]q is a cell and not a separator, say so with --floor %[1]q", f.separator)
	}
	return fmt.Errorf("%s, column %d: %w%s", f.place(y), x+f.indent+1, f.legend.WithAdvice(err, f.numbers), advice)
}

func (f *filler) unequal(y int) error {
	advice := f.headingAdvice(y)
	if f.separator == 0 && !f.legend.Knows(' ') && f.reader.wouldRead(" ", f.reader.firstLine) {
		advice += "; if spaces were stripped from the ends of the rows, say --floor ' '"
	}
	return fmt.Errorf("%s: rows of unequal length: this is %d wide, but the first (line %d) is %d%s",
		f.place(y), f.count(f.rows.At(y).Text), f.rows.At(0).Number, f.width, advice)
}

// headingAdvice covers a fault that would vanish if the map began at row y.
func (f *filler) headingAdvice(y int) string {
	if y != 1 || f.rows.Len() < 2 || f.listed || f.sized || !f.reader.wouldRead("", f.rows.At(1).Number) {
		return ""
	}
	return fmt.Sprintf("; if line %d is a heading, skip it with --first-line %d", f.rows.At(0).Number, f.rows.At(1).Number)
}

// wouldRead reports whether the text is a map if some more characters are floor, and the rows begin on this line.
func (t reader) wouldRead(floor string, firstLine int) bool {
	o := t.legend.Options
	if o.Floor += floor; t.isTrial || o.Numbers == legend.CostsAlone {
		return false
	}
	scratch := &draft.Draft{MaxCells: t.MaxCells, Memory: new(*t.Memory)}
	return reader{scratch, t.lines, legend.New(o), firstLine, true}.readMap() == nil
}

// numbers yields the cells that stand between separators and are numbers.
func (g *grid) numbers(yield func(float64) bool) {
	for _, row := range g.rows.All() {
		for rest := row.Text; g.separator != 0 && rest != nil; {
			var cell []byte
			cell, rest = cutCell(rest, g.separator)
			if value, err := legend.ParseNumber(unquote(cell)); err == nil && !yield(value) {
				return
			}
		}
	}
}
