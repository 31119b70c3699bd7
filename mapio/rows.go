package mapio

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"unicode/utf8"

	"github.com/sapper/sapper"
)

// maxMarks bounds the starts, goals and other marks, which take far more memory than cells.
const maxMarks = 1 << 20

// A grid is the part of a text that holds the cells.
type grid struct {
	layout
	rows   []line
	width  int
	indent int  // columns dropped from the beginning of each row
	sized  bool // a header gave the size, so the first row is no heading
	listed bool // rows are items of a list, so that a line may hold several
}

// The bits of an entry in filler.quick.
const (
	kindBits   = 0b0011
	notZeroOne = 0b0100
	needsCare  = 0b1000 // a mark, a cost, terrain, part of a longer character, or unknown
)

// A filler writes the rows of a grid to the map. Most rows go through a table
// with an entry for each byte; the rest are read again, a symbol at a time.
type filler struct {
	*builder
	*grid
	legend *legend
	quick  [256]sapper.Kind
	tokens map[string]*symbol // cells met before, as they were written
	kinds  []sapper.Kind      // the row at hand
	marks  int                // how many there have been
	mixed  bool               // some cell has no place in a 0/1 map
}

func (b *builder) fill(g *grid, l *legend) error {
	if err := b.checkSize(int64(g.width), int64(len(g.rows))); err != nil {
		return err
	}
	f := &filler{builder: b, grid: g, legend: l, tokens: map[string]*symbol{}, kinds: make([]sapper.Kind, g.width)}
	// Each cell but the last takes a byte. Check that before taking the map's memory.
	for y, row := range g.rows {
		if len(row.text) < g.width-1 && !g.drawing {
			return f.unequal(y)
		}
	}
	if err := b.newMap(g.width, len(g.rows)); err != nil {
		return err
	}
	for c := range f.quick {
		f.quick[c] = needsCare
	}
	for c, s := range l.ascii {
		if s != nil && s.mark == noMark && s.terrain == (sapper.Terrain{}) && !s.inLayer {
			if f.quick[c] = s.kind; !s.zeroOne {
				f.quick[c] |= notZeroOne
			}
		}
	}
	if g.separator != 0 {
		f.quick[' '], f.quick[g.separator] = needsCare, needsCare
	}
	for y := range g.rows {
		if err := f.fillRow(y); err != nil {
			return err
		}
	}
	b.ZeroOne = !f.mixed
	return nil
}

func (f *filler) fillRow(y int) (err error) {
	switch text := f.trimEnd(f.rows[y].text); {
	case f.quickRow(text):
	case f.separator == 0:
		err = f.characterRow(text, y)
	default:
		err = f.separatedRow(text, y)
	}
	if err != nil {
		return err
	}
	return f.Map.SetRow(y, f.kinds)
}

// quickRow reads a row of plain one-byte cells, and reports whether it was one.
func (f *filler) quickRow(text []byte) bool {
	var seen sapper.Kind
	switch {
	case f.separator == 0 && len(text) == f.width:
		seen = translate(f.kinds, text, &f.quick)
	case f.separator == 0 && len(text) < f.width && f.drawing && f.quick[' ']&^notZeroOne == sapper.Floor:
		seen = translate(f.kinds, text, &f.quick) | notZeroOne
		clear(f.kinds[len(text):])
	case f.separator == 0:
		return false
	case len(text) == 2*f.width-1:
		seen = translateSeparated(f.kinds, text, &f.quick, []byte{f.separator})
	case len(text) == 3*f.width-2:
		seen = translateSeparated(f.kinds, text, &f.quick, []byte{f.separator, ' '})
	default:
		return false
	}
	if seen&needsCare != 0 {
		return false
	}
	f.mixed = f.mixed || seen&notZeroOne != 0
	return true
}

func (f *filler) characterRow(text []byte, y int) error {
	x := 0
	for ; len(text) > 0; x++ {
		c, size := utf8.DecodeRune(text)
		s := f.legend.lookup(c)
		if s == nil {
			_, err := f.legend.character(text)
			return f.errorAt(x, y, text[:size], err)
		}
		if err := f.put(x, y, s); err != nil {
			return err
		}
		text = text[size:]
	}
	for ; f.drawing && x < f.width; x++ {
		if err := f.put(x, y, f.legend.ascii[' ']); err != nil {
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
	x := 0
	for ; text != nil; x++ {
		var cell []byte
		cell, text = cutCell(text, f.separator)
		s := f.tokens[string(cell)]
		if s == nil {
			var err error
			if s, err = f.legend.token(cell, f.separator); err != nil {
				return f.errorAt(x, y, cell, err)
			}
			if len(f.tokens) < maxTokens {
				if s == &f.legend.lastNumber {
					s = new(*s)
				}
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

func (f *filler) put(x, y int, s *symbol) error {
	if x >= f.width {
		return f.unequal(y)
	}
	p := image.Pt(x, y)
	f.kinds[x], f.mixed = s.kind, f.mixed || !s.zeroOne
	if s.mark != noMark {
		if err := f.putMark(p, s); err != nil {
			return f.errorAt(x, y, nil, err)
		}
	}
	if s.inLayer {
		if err := f.putCost(p, s.weight); err != nil {
			return err
		}
	}
	if s.terrain == (sapper.Terrain{}) {
		return nil
	}
	if s.number == 0 {
		s.number = f.terrainNumber(s.terrain)
	}
	return f.Map.Set(p, sapper.Cell{Kind: s.kind, Terrain: s.number})
}

func (f *filler) putMark(p image.Point, s *symbol) error {
	if f.marks++; f.marks > maxMarks {
		return fmt.Errorf("the map is past the limit of %d starts, goals and other marks; "+
			"if this is no mark, say what it is with --floor or --wall", maxMarks)
	}
	switch s.mark {
	case startMark:
		f.Starts = append(f.Starts, p)
	case goalMark:
		f.Goals = append(f.Goals, p)
	default:
		f.Marks = with(f.Marks, s.letter, append(f.Marks[s.letter], p))
	}
	return nil
}

func (f *filler) putCost(p image.Point, cost float64) (err error) {
	if f.Costs == nil {
		if f.Costs, err = sapper.NewCostLayer(f.width, len(f.rows)); err != nil {
			return err
		}
	}
	return f.Costs.Set(p, cost)
}

func (g *grid) place(y int) string {
	if g.listed {
		return fmt.Sprintf("line %d, row %d", g.rows[y].number, y+1)
	}
	return fmt.Sprintf("line %d", g.rows[y].number)
}

func (f *filler) errorAt(x, y int, cell []byte, err error) error {
	advice := f.headingAdvice(y + 1)
	if advice != "" && len(cell) > 0 && slices.ContainsFunc(f.rows[1:], func(l line) bool { return bytes.Contains(l.text, cell) }) {
		advice = ""
	}
	return fmt.Errorf("%s, column %d: %w%s", f.place(y), x+f.indent+1, err, advice)
}

func (f *filler) unequal(y int) error {
	advice := f.headingAdvice(y)
	if f.separator == 0 && advice == "" && f.legend.weights != costsAlone && f.legend.ascii[' '] == nil {
		advice = "; if spaces were stripped from the ends of the rows, say --floor ' '"
	}
	return fmt.Errorf("%s: rows of unequal length: this is %d wide, but the first (line %d) is %d%s",
		f.place(y), f.count(f.rows[y].text), f.rows[0].number, f.width, advice)
}

// headingAdvice covers a fault that would vanish if the map began at row y.
func (g *grid) headingAdvice(y int) string {
	if y != 1 || len(g.rows) < 2 || g.listed || g.sized {
		return ""
	}
	return fmt.Sprintf("; if line %d is a heading, say where the rows begin with --first-line", g.rows[0].number)
}
