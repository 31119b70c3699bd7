package legend

import (
	"fmt"
	"image"
	"iter"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
)

// maxMarks bounds the starts, goals and other marks, which take far more memory than cells.
const maxMarks = 1 << 20

// The flags of an entry in Writer.quick.
const (
	notZeroOne = 0b0100
	needsCare  = 0b1000 // a mark, a cost, terrain, a first use, part of a longer character, or unknown
)

// A Writer writes symbols to a map, a row at a time. Most rows of text can go through
// a table with an entry for each byte; the rest are put a symbol at a time.
type Writer struct {
	draft      *draft.Draft
	legend     *Legend
	quick      [256]sapper.Kind
	kinds      []sapper.Kind // the row at hand
	setMeasure func(image.Point, float64) error
	marks      int  // how many there have been
	mixed      bool // some cell has no place in a 0/1 map
}

// NewWriter makes the draft's map. The size must be any LayerSize.
func (l *Legend) NewWriter(d *draft.Draft, size image.Point) (*Writer, error) {
	if err := l.CheckLayer(d, size); err != nil {
		return nil, err
	}
	if err := d.NewMap(size); err != nil {
		return nil, err
	}
	w := &Writer{draft: d, legend: l, kinds: make([]sapper.Kind, size.X), setMeasure: d.SetCost}
	if l.Numbers == Heights {
		w.setMeasure = d.SetHeight
	}
	w.makeQuickTable()
	return w, nil
}

// CheckLayer refuses a layer of another size than its map.
func (l *Legend) CheckLayer(d *draft.Draft, size image.Point) error {
	if want := d.LayerSize; d.IsLayer() && size != want {
		return fmt.Errorf("the %s layer is %d×%d, but the map is %d×%d", l.Numbers.Noun(), size.X, size.Y, want.X, want.Y)
	}
	return nil
}

func (w *Writer) makeQuickTable() {
	for c := range w.quick {
		w.quick[c] = needsCare
	}
	for c, s := range w.legend.ascii {
		if s != nil && s.mark == noMark && s.terrain == (sapper.Terrain{}) && !s.inLayer && s.OnFirstUse == nil {
			if w.quick[c] = s.Kind; !s.zeroOne {
				w.quick[c] |= notZeroOne
			}
		}
	}
}

// TryRow takes a row of plain one-byte cells, and reports whether it was one. A short row
// is filled up with spaces.
func (w *Writer) TryRow(text []byte) bool {
	switch {
	case len(text) == len(w.kinds):
		return w.accept(draft.Translate(w.kinds, text, &w.quick))
	case len(text) < len(w.kinds) && w.quick[' ']&^notZeroOne == sapper.Floor:
		clear(w.kinds[len(text):])
		return w.accept(draft.Translate(w.kinds, text, &w.quick) | notZeroOne)
	}
	return false
}

// TrySeparatedRow is TryRow for cells with a separator, and perhaps a space, between them.
func (w *Writer) TrySeparatedRow(text []byte, separator byte) bool {
	last, stride, closes := len(w.kinds)-1, 2, separator
	switch len(text) {
	case 2*last + 1:
	case 3*last + 1:
		stride, closes = 3, ' '
	default:
		return false
	}
	// Here a space is padding, though the legend may give it a meaning.
	kinds, table, space := w.kinds, &w.quick, w.quick[' ']
	table[' '] = needsCare
	seen, stray := table[text[stride*last]], byte(0)
	kinds[last] = seen & draft.KindBits
	for x, i := 0, 0; x < last; x, i = x+1, i+stride {
		stray |= (text[i+1] ^ separator) | (text[i+stride-1] ^ closes)
		entry := table[text[i]]
		seen |= entry
		kinds[x] = entry & draft.KindBits
	}
	table[' '] = space
	return stray == 0 && w.accept(seen)
}

func (w *Writer) accept(seen sapper.Kind) bool {
	if seen&needsCare != 0 {
		return false
	}
	w.mixed = w.mixed || seen&notZeroOne != 0
	return true
}

// Put writes one cell of the row at hand.
func (w *Writer) Put(p image.Point, s *Symbol) (err error) {
	w.kinds[p.X], w.mixed = s.Kind, w.mixed || !s.zeroOne
	if use := s.OnFirstUse; use != nil {
		s.OnFirstUse = nil
		use(w.draft)
		w.makeQuickTable()
	}
	if s.mark != noMark {
		err = w.putMark(p, s)
	}
	if s.inLayer && err == nil {
		err = w.setMeasure(p, s.measure)
	}
	if s.terrain == (sapper.Terrain{}) || err != nil {
		return err
	}
	if s.number == 0 {
		if s.number, err = w.draft.TerrainNumber(s.terrain); err != nil {
			return err
		}
	}
	return w.draft.Map.Set(p, sapper.Cell{Kind: s.Kind, Terrain: s.number})
}

func (w *Writer) putMark(p image.Point, s *Symbol) error {
	if w.marks++; w.marks > maxMarks {
		return advice.Errorf("the map is past the limit of %d starts, goals and other marks; "+
			"if some letter is no mark, say what it is with %v or %v", maxMarks, advice.Floor, advice.Wall)
	}
	switch d := w.draft; {
	case s.mark == startMark:
		d.Starts = append(d.Starts, p)
	case s.mark == goalMark:
		d.Goals = append(d.Goals, p)
	case d.Marks == nil:
		d.Marks = map[rune][]image.Point{s.letter: {p}}
	default:
		d.Marks[s.letter] = append(d.Marks[s.letter], p)
	}
	return nil
}

// EndRow makes the row at hand row y of the map. The last row ends the map.
func (w *Writer) EndRow(y int) error {
	if y == w.draft.Map.Bounds().Dy()-1 {
		w.draft.ZeroOne = !w.mixed
		w.legend.noteUnusedTiles(w.draft)
	}
	return w.draft.Map.SetRow(y, w.kinds)
}

// Fill makes the draft's map from a number for each cell, in reading order.
func (l *Legend) Fill(d *draft.Draft, size image.Point, numbers iter.Seq[float64]) error {
	w, err := l.NewWriter(d, size)
	if err != nil {
		return err
	}
	var p image.Point
	for value := range numbers {
		s, err := l.Number(value)
		if err != nil {
			return advice.Errorf("cell %s: %w%v", d.CellText(p), err, l.Advice(err, numbers))
		}
		if err = w.Put(p, s); err == nil && p.X == size.X-1 {
			err = w.EndRow(p.Y)
			p = image.Pt(-1, p.Y+1)
		}
		if p.X++; err != nil {
			return err
		}
	}
	return nil
}
