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

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
)

const (
	keywords = `ncols|nrows|[xy]llcorner|[xy]llcenter|cellsize|dx|dy|nodata_value`
	// The format's own value for no data, where the header names none.
	usualNoData = -9999.0
	// GDAL's dx and dy differ by rounding alone for many a grid of squares.
	squareTolerance = 1e-6
)

var (
	keyword = input.Pattern(`(?i)^(` + keywords + `)$`)
	opening = input.Pattern(`(?i)^\s*((` + keywords + `)\s+\S+\s+){2}`)
	// These also find a header below a title, or with a spreadsheet's commas, which text would skip as words.
	sizeEntry  = input.Pattern(`(?i)\bn(cols|rows)\W+\d`)
	otherEntry = input.Pattern(`(?i)\b(cellsize|nodata_value|[xy]llcorner|[xy]llcenter)\W+\d`)
)

// Sniff reports whether a file with this head is a grid, or was meant for one.
// A size alone may be the title of any matrix.
func Sniff(head []byte) bool {
	return bytes.ContainsAny(head, "nN") && sizeEntry().Match(head) && otherEntry().Match(head)
}

// Read fills in the draft. The options must take numbers for costs or heights.
func Read(d *draft.Draft, data []byte, o legend.Options, allowOblong bool) error {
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
	if w := d.World; w.ResolutionY != 0 && !allowOblong {
		return advice.Errorf("the cells are %g wide and %g high; say %v, and give the rules their size", w.Resolution, w.ResolutionY, advice.Oblong.Set(true))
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
	body := numbers{data: data, skipped: count, cells: cells, noData: noData}
	if err := legend.New(o).Fill(d, size, body.all); err != nil || body.err != nil {
		return cmp.Or(body.err, err)
	}
	switch isAsWritten := o.NoData == nil && o.Floor+o.Wall+o.Bedrock == ""; {
	case !isAsWritten || !body.hasZero || o.Numbers == legend.Heights:
	case !body.hasOthers && o.Numbers != legend.CostsAlone:
		d.Notef("the grid holds only 0 and 1, which are read as costs; if 1 is a wall, say %v", advice.Floor.Set("0").And(advice.Wall, "1"))
	case !named:
		d.Notef("the header has no NODATA_value, so 0 is a cost; if it is bedrock, say %v", advice.NoData.Set(0.0))
	}
	if w := d.World; mayBeInDegrees(w) {
		shape := "squares"
		if w.ResolutionY != 0 {
			shape = "rectangles"
		}
		d.Notef("the grid may be in degrees; its cells are taken for %s, and its unit for the metre", shape)
	}
	return nil
}

// mayBeInDegrees reports whether the grid lies on the globe, and is not a plain one with round cells or at 0,0.
func mayBeInDegrees(w *draft.World) bool {
	// A header of centres reaches half a cell past the pole.
	reach := cmp.Or(w.ResolutionY, w.Resolution)
	isOnGlobe := math.Abs(w.OriginX) <= 360+reach && w.OriginY >= -90-reach && w.OriginY+float64(w.Size.Y-1)*reach <= 90
	isPlaced := w.OriginX != 0 || w.OriginY != 0
	spansGlobe := math.Abs(float64(w.Size.X)*w.Resolution-360) <= w.Resolution && w.OriginY < 0
	return isOnGlobe && (w.Resolution < 0.01 || w.Resolution < 1 && isPlaced || spansGlobe)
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
	case height/width < sapper.MinFactor || height/width > sapper.MaxFactor:
		return nil, fmt.Errorf("the cells are %g wide and %g high, but dy/dx must be from %g to %g", width, height, sapper.MinFactor, float64(sapper.MaxFactor))
	}
	w := &draft.World{Resolution: width, Size: image.Pt(int(columns), int(rows)), FromTop: true}
	if math.Abs(height/width-1) > squareTolerance {
		w.ResolutionY = height
	}
	w.OriginX = x - float64(xIsCentre)*width/2
	w.OriginY = y - float64(yIsCentre)*cmp.Or(w.ResolutionY, width)/2
	return w, d.CheckSize(int64(columns), int64(rows))
}

// numbers are the words that follow the header.
type numbers struct {
	data           []byte
	skipped, cells int
	noData         float64
	hasZero        bool
	hasOthers      bool  // than 0, 1 and no data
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
		n.hasOthers = n.hasOthers || value != 0 && value != 1 && value != n.noData && !math.IsNaN(value)
		if n.hasZero = n.hasZero || value == 0; n.err != nil || !yield(value) {
			return
		}
	}
	if count < n.cells {
		n.err = fmt.Errorf("the grid ends after %d numbers, but the header's ncols and nrows make %d", count, n.cells)
	}
}
