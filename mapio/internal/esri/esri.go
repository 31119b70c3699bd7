// Package esri reads the ASCII grids of ArcGIS and GDAL: a header of
// keywords and values, then the numbers from the top row down, in lines of any length.
package esri

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"iter"
	"math"
	"strings"

	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
)

const (
	keywords = `ncols|nrows|[xy]llcorner|[xy]llcenter|cellsize|dx|dy|nodata_value`
	// The format's own value for no data, where the header names none.
	usualNoData = -9999.0
)

var (
	keyword = input.Pattern(`(?i)^(` + keywords + `)$`)
	opening = input.Pattern(`(?i)^\s*((` + keywords + `)\s+\S+\s+){2}`)
	// A title above the header, or a spreadsheet's commas, would leave it to be skipped as words.
	strayHeader = input.Pattern(`(?is)\bncols\W+\d.*\bnrows\W+\d.*\b(cellsize|nodata_value|xllcorner|xllcenter)\W+\d`)
)

// Sniff reports whether a file with this head is a grid, or was meant for one.
func Sniff(head []byte) bool {
	return bytes.ContainsAny(head, "nN") && (opening().Match(head) || strayHeader().Match(head))
}

// Read fills in the draft. The options must take numbers for costs.
func Read(d *draft.Draft, data []byte, o legend.Options) error {
	if !opening().Match(input.Head(data)) {
		return errors.New(`this looks like an ESRI grid, but one opens with its header, in lines like "ncols 480"; remove what stands above it, and any commas`)
	}
	h, count, err := readHeader(data)
	if err != nil {
		return err
	}
	if d.World, err = h.world(d); err != nil {
		return err
	}
	size := d.World.Size
	// Each number takes two bytes, or the last one. Check that before taking the map's memory.
	cells := size.X * size.Y
	if len(data)/2 < cells {
		return fmt.Errorf("the grid is truncated: %d bytes cannot hold %d rows of %d numbers", len(data), size.Y, size.X)
	}
	noData, named := h["nodata_value"]
	if o.FileNoData = &noData; !named {
		noData = usualNoData
	}
	body := numbers{data: data, skipped: count, cells: cells}
	if err := legend.New(o).Fill(d, size, body.all); err != nil || body.err != nil {
		return cmp.Or(body.err, err)
	}
	if !named && o.NoData == nil && body.hasZero {
		d.Notef("the header has no NODATA_value, so 0 is a cost; if it is bedrock, say --nodata=0")
	}
	if w := d.World; w.Resolution < 0.01 && math.Abs(w.OriginX) <= 360 && math.Abs(w.OriginY) <= 90 {
		d.Notef("the grid may be in degrees; its cells are taken for squares, and its unit for the metre")
	}
	return nil
}

// words yields each word, with the number of its line.
func words(data []byte) iter.Seq2[[]byte, int] {
	return func(yield func([]byte, int) bool) {
		for l := range input.EachLine(data) {
			for word := range bytes.FieldsSeq(l.Text) {
				if !yield(word, l.Number) {
					return
				}
			}
		}
	}
}

// A header holds the values by their keywords, in lower case.
type header map[string]float64

// readHeader also returns how many words the header has.
func readHeader(data []byte) (h header, count int, err error) {
	h = header{}
	var key string
	for word, line := range words(data) {
		switch {
		case count%2 == 1:
			if h[key], err = legend.ParseNumber(word); err != nil {
				return nil, 0, fmt.Errorf("line %d: the %s %s is not a number", line, key, input.Quote(word))
			}
		case !keyword().Match(word):
			return h, count, nil
		default:
			key = strings.ToLower(string(word))
			if _, again := h[key]; again {
				return nil, 0, fmt.Errorf("line %d: the header gives %s twice", line, key)
			}
		}
		count++
	}
	return h, count, nil
}

// get returns the value of the first of the keywords that the header has, and which that is.
func (h header) get(keys ...string) (value float64, which int, err error) {
	for i, key := range keys {
		if value, ok := h[key]; ok && math.Abs(value) <= 1e12 {
			return value, i, nil
		} else if ok {
			return 0, 0, fmt.Errorf("the header's %s of %g is out of range", key, value)
		}
	}
	return 0, 0, fmt.Errorf("the ESRI grid's header lacks %s", keys[0])
}

func (h header) world(d *draft.Draft) (*draft.World, error) {
	columns, _, errColumns := h.get("ncols")
	rows, _, errRows := h.get("nrows")
	x, xIsCentre, errX := h.get("xllcorner", "xllcenter")
	y, yIsCentre, errY := h.get("yllcorner", "yllcenter")
	width, _, errWidth := h.get("cellsize", "dx") // GDAL writes dx and dy for cells that are not square.
	height, _, errHeight := h.get("cellsize", "dy")
	switch err := cmp.Or(errColumns, errRows, errX, errY, errWidth, errHeight); {
	case err != nil:
		return nil, err
	case columns != math.Trunc(columns) || rows != math.Trunc(rows):
		return nil, errors.New("the header's ncols and nrows must be whole numbers")
	case width <= 0:
		return nil, fmt.Errorf("the cellsize %g is not above 0", width)
	case math.Abs(height/width-1) > 1e-6:
		return nil, fmt.Errorf("the cells are %g wide and %g high; resample the grid to squares", width, height)
	}
	return &draft.World{
		Resolution: width, Size: image.Pt(int(columns), int(rows)),
		OriginX: x - float64(xIsCentre)*width/2, OriginY: y - float64(yIsCentre)*width/2,
	}, d.CheckSize(int64(columns), int64(rows))
}

// numbers are the words that follow the header.
type numbers struct {
	data           []byte
	skipped, cells int
	hasZero        bool
	err            error // why all ended early
}

func (n *numbers) all(yield func(float64) bool) {
	count := -n.skipped
	for word, line := range words(n.data) {
		if count++; count <= 0 {
			continue
		}
		value, err := legend.ParseNumber(word)
		switch {
		case err != nil:
			n.err = fmt.Errorf("line %d: %s %w", line, input.Quote(word), input.ErrNotANumber)
		case count > n.cells:
			n.err = fmt.Errorf("line %d: there are more than the %d numbers that the header's ncols and nrows make", line, n.cells)
		}
		if n.hasZero = n.hasZero || value == 0; n.err != nil || !yield(value) {
			return
		}
	}
	if count < n.cells {
		n.err = fmt.Errorf("the grid ends after %d numbers, but the header's ncols and nrows make %d", count, n.cells)
	}
}
