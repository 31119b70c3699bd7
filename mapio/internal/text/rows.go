package text

import (
	"fmt"
	"image"
	"math"
	"unicode/utf8"

	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
)

// A filler writes the rows of a grid to the map.
type filler struct {
	*grid
	*legend.Writer
	reader reader
	legend *legend.Legend
	tokens map[string]*legend.Symbol // cells met before, as they were written
}

// checkFloors refuses blank lines that part the rows otherwise than the floors do.
func (g *grid) checkFloors(floors int) error {
	if floors < 2 || g.rows.Len()%floors != 0 || g.listed {
		return nil
	}
	gapAbove := func(y int) int { return g.rows.At(y).Number - g.rows.At(y-1).Number }
	usual, perFloor := math.MaxInt, g.rows.Len()/floors
	for y := 1; y < g.rows.Len(); y++ {
		usual = min(usual, gapAbove(y))
	}
	for y := 1; y < g.rows.Len(); y++ {
		if y%perFloor != 0 && gapAbove(y) > usual {
			return fmt.Errorf("line %d: a blank line cuts through a floor, as %d floors have %d rows each; remove it, or give another depth",
				g.rows.At(y).Number-1, floors, perFloor)
		}
	}
	return nil
}

func (t reader) fill(g *grid) (err error) {
	size := image.Pt(g.width, g.rows.Len())
	if err := t.CheckSize(int64(size.X), int64(size.Y)); err != nil {
		return err
	}
	if err := g.checkFloors(t.Shape.Depth); err != nil {
		return err
	}
	f := &filler{grid: g, reader: t, legend: t.legend, tokens: map[string]*legend.Symbol{}}
	// Each cell but the last takes a byte. Check that before taking the map's memory.
	if y := g.rows.Index(func(l input.Line) bool { return len(l.Text) < g.width-1 }); y >= 0 && !g.drawing {
		return f.unequal(y)
	}
	f.Writer, err = t.legend.NewWriter(t.Draft, size)
	for y := 0; y < size.Y && err == nil; y++ {
		if text := f.trimEnd(f.rows.At(y).Text); f.separator == 0 {
			err = f.characterRow(text, y)
		} else {
			err = f.separatedRow(text, y)
		}
		if err == nil {
			err = f.EndRow(y)
		}
	}
	return err
}

func (f *filler) characterRow(text []byte, y int) error {
	if (f.drawing || len(text) == f.width) && f.TryRow(text) {
		return nil
	}
	x := 0
	for ; len(text) > 0; x++ {
		c, size := utf8.DecodeRune(text)
		s := f.legend.Lookup(c)
		if s == nil {
			_, err := f.legend.Character(text)
			return f.errorAt(x, y, err)
		}
		if err := f.put(x, y, s); err != nil {
			return err
		}
		text = text[size:]
	}
	for ; f.drawing && x < f.width; x++ {
		if err := f.put(x, y, f.legend.Lookup(' ')); err != nil {
			return err
		}
	}
	if x != f.width {
		return f.unequal(y)
	}
	return nil
}

func (f *filler) separatedRow(text []byte, y int) error {
	const maxTokens = 1 << 12
	if f.TrySeparatedRow(text, f.separator) {
		return nil
	}
	x := 0
	for ; text != nil; x++ {
		var cell []byte
		cell, text = cutCell(text, f.separator)
		s := f.tokens[string(cell)]
		if s == nil {
			var err error
			if s, err = f.legend.Token(unquote(cell)); err != nil {
				return f.errorAt(x, y, err)
			}
			if len(f.tokens) < maxTokens {
				s = f.legend.Lasting(s)
				f.tokens[string(cell)] = s
			}
		}
		if err := f.put(x, y, s); err != nil {
			return err
		}
	}
	if x != f.width {
		return f.unequal(y)
	}
	return nil
}

func (f *filler) put(x, y int, s *legend.Symbol) error {
	if x >= f.width {
		return f.unequal(y)
	}
	return f.Put(image.Pt(x, y), s)
}
