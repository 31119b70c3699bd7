package text

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
)

// belowSize returns the grid below a size header, or nil if the lines open with none.
func (t reader) belowSize(lines input.Lines) (*grid, error) {
	if t.listsItsFlags() {
		return nil, nil // The playground writes no size.
	}
	var header sizeHeader
	var below *grid
	for first, rest := t.cutRow(lines); rest.Any(t.isRow) && header.add(first); first, rest = t.cutRow(rest) {
		var err error
		if below, err = t.arrange(rest); err != nil {
			return nil, err
		}
		// Any numbers make a row of tiles, and the editors write no size.
		if t.legend.Numbers == legend.TileIDs && header.couldBeRowOf(below) {
			return nil, nil
		}
		if header.fits(below) {
			below.sized = true
			return below, t.checkHeader(header, below)
		}
	}
	if below == nil {
		return nil, nil
	}
	first := header.lines[0]
	if header.looksMeant(below) {
		return nil, advice.Errorf("line %d: %s is not a row, nor the size of the rows below, which are %d wide and %d high; "+
			"correct it, or skip it with %v", first.Number, input.Quote(input.Trim(first.Text)), below.width, below.rows.Len(), advice.FirstLine.Set(below.rows.At(0).Number))
	}
	// Some judges put more lines of numbers under the size.
	rows := below.rows
	for rows.Len() > 0 && below.separator != 0 && input.Contains(input.Trim(rows.At(0).Text), below.separator) && new(sizeHeader).add(rows.At(0)) {
		rows = rows.From(1)
	}
	if rows.Len() > 1 && rows.Len() < below.rows.Len() && t.layoutOf(rows).separator == 0 {
		return nil, advice.Errorf("lines %d to %d hold numbers that are not just the map's size; skip them with %v",
			first.Number, rows.At(0).Number-1, advice.FirstLine.Set(rows.At(0).Number))
	}
	return nil, nil
}

// A sizeHeader is one line of up to three whole numbers, or two lines of one.
type sizeHeader struct {
	numbers []int
	lines   []input.Line
}

// add takes in the line, if the header can go on with it.
func (h *sizeHeader) add(l input.Line) bool {
	if len(l.Text) > input.HeadSize {
		return false
	}
	fields := bytes.FieldsFunc(l.Text, func(c rune) bool { return c == ' ' || c == '\t' || c == ',' || c == ';' })
	if len(fields) == 0 || len(fields) > 3 || len(h.lines) > 0 && len(h.numbers)+len(fields) != 2 {
		return false
	}
	numbers := slices.Clone(h.numbers)
	for i, field := range fields {
		field = unquote(field)
		if len(field) == 0 || !input.AllDigits(field) || field[0] == '0' && i < 2 {
			return false
		}
		n, _ := strconv.Atoi(string(field)) // Too large a number stays the largest, and fits nothing.
		numbers = append(numbers, n)
	}
	h.numbers, h.lines = numbers, append(h.lines, l)
	return true
}

// fits reports whether the header gives the grid's size, in either order. It
// widens a drawing whose right edge was stripped.
func (h *sizeHeader) fits(g *grid) bool {
	height, width := h.numbers[0], h.numbers[min(1, len(h.numbers)-1)]
	if len(h.lines) == len(h.numbers) && height == 1 && width == 1 {
		return false // a column of cells
	}
	if height != g.rows.Len() {
		height, width = width, height
	}
	if height != g.rows.Len() || width < g.width {
		return false
	}
	if padded := (layout{keepEnds: true}); g.drawing && (len(h.numbers) > 1 || padded.widest(g.rows) >= width) {
		g.width = width
	}
	return width == g.width
}

// looksMeant reports whether a first line that fits nothing cannot be a row either.
func (h *sizeHeader) looksMeant(below *grid) bool {
	several := len(h.numbers) > len(h.lines)
	return below.drawing && !hasOnes(below) || several && !below.drawing && (below.separator == 0 || below.count(h.lines[0].Text) != below.width)
}

func (h *sizeHeader) couldBeRowOf(below *grid) bool {
	return below.separator != 0 && below.count(h.lines[0].Text) == below.width
}

func hasOnes(g *grid) bool {
	return g.rows.Any(func(l input.Line) bool { return input.Contains(l.Text, '1') })
}

// checkHeader refuses a size that would do as a row too. A layer's own size settles which it is.
func (t reader) checkHeader(h sizeHeader, below *grid) error {
	first := h.lines[0]
	asRow := func(o *Options) { o.FirstLine = first.Number }
	if h.couldBeRowOf(below) && !t.IsLayer() && (t.legend.Numbers.AreMeasures() || t.wouldRead(asRow)) {
		return errRowInDoubt("the map's size", first, below.rows.At(0))
	}
	if len(h.numbers) == 3 {
		t.Notef("the third number on line %d, %d, is not applied; a budget is given with %v", first.Number, h.numbers[2], advice.Budget)
	}
	return nil
}
