package legend

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
)

// This file gives a number its meaning. A raster has millions, all different, so
// it takes no memory for one.

// Numbers says what a map's numbers are.
type Numbers uint8

// The things that numbers may be.
const (
	Digits     Numbers = iota // a number stands for its digit, as a character
	TileIDs                   // those of Options.Tiles are walls, and the rest are floor
	Costs                     // the numbers go in the map's cost layer
	CostsAlone                // the file is a cost layer, and has nothing but numbers
	Heights                   // the numbers go in the map's heights, and there is nothing else
)

// AreMeasures reports whether they are costs or heights.
func (n Numbers) AreMeasures() bool { return n >= Costs }

// AreAlone reports whether the file may hold nothing else.
func (n Numbers) AreAlone() bool { return n >= CostsAlone }

// Noun names one of the measures.
func (n Numbers) Noun() string {
	if n == Heights {
		return "height"
	}
	return "cost"
}

// setDigits gives each digit the meaning of its number, if that has one.
func (l *Legend) setDigits() {
	for digit := range 10 {
		l.ascii['0'+digit] = nil
		if s, err := l.otherNumber(float64(digit)); err == nil {
			l.ascii['0'+digit] = l.Lasting(s)
		}
	}
}

// Number returns the meaning of a number. The symbol lasts until the next call.
func (l *Legend) Number(value float64) (*Symbol, error) {
	if !isDigit(value) {
		return l.otherNumber(value)
	}
	if s := l.ascii['0'+byte(value)]; s != nil {
		return s, nil
	}
	if l.Numbers == Digits {
		return nil, unknownNumber{fmt.Errorf("the number %g is neither floor nor wall", value)}
	}
	return l.otherNumber(value)
}

func isDigit(value float64) bool { return value >= 0 && value <= 9 && value == math.Trunc(value) }

// otherNumber is Number without regard to what the options say of digits.
func (l *Legend) otherNumber(value float64) (s *Symbol, err error) {
	switch l.Numbers {
	case Digits:
		return nil, unknownNumber{fmt.Errorf("the number %g is not a single digit", value)}
	case TileIDs:
		return l.tile(value)
	case Heights:
		l.lastNumber, err = l.height(value)
	default:
		l.lastNumber, err = l.cost(value)
	}
	return &l.lastNumber, err
}

func (l *Legend) height(height float64) (Symbol, error) {
	switch {
	case l.isNoData(height) || math.IsInf(height, 0) || math.IsNaN(height):
		return Symbol{Kind: sapper.Bedrock, measure: math.NaN(), inLayer: true}, nil
	case math.Abs(height) > sapper.MaxHeight:
		return Symbol{}, advice.Errorf("a height of %g is outside ±%g; if it marks cells with no data, say %v", height, float64(sapper.MaxHeight), advice.NoData.Set(height))
	}
	s := Symbol{measure: height, inLayer: height != 0}
	if l.NoData == nil && !l.markerIsNoted && slices.Contains(usualMarkers, height) {
		s.OnFirstUse = l.markerNote(height)
	}
	return s, nil
}

// usualMarkers stand for no data in elevation models, in which a negative number is otherwise no error.
var usualMarkers = []float64{-9999, -32767, -32768, -99999, -999999}

func (l *Legend) cost(cost float64) (Symbol, error) {
	if l.isNoData(cost) {
		cost = math.NaN()
	}
	s := Symbol{measure: cost, inLayer: cost != 1}
	switch {
	case cost == 0 && l.Numbers != CostsAlone && l.NoData == nil && l.FileNoData == nil:
		return Symbol{Kind: sapper.Wall, OnFirstUse: noteZeroIsWall}, nil
	case math.IsInf(cost, 1) || math.IsNaN(cost):
		s.Kind = sapper.Bedrock
	case cost < 0:
		return s, negativeCost{fmt.Errorf("a cost of %g is negative", cost)}
	case cost > leastHugeMarker && l.NoData == nil && !l.markerIsNoted:
		s.OnFirstUse = l.markerNote(cost)
	}
	return s, costlayer.Check(cost)
}

func noteZeroIsWall(d *draft.Draft) {
	d.Notef("0 is read as a wall; if it is a cost, name another value as bedrock, as in %v", advice.NoData.Set(math.NaN()))
}

// The greatest 32-bit float is a common marker for no data, and no real cost comes near it.
const leastHugeMarker = 1e30

func (l *Legend) markerNote(value float64) func(*draft.Draft) {
	return func(d *draft.Draft) {
		l.markerIsNoted = true
		d.Notef("%g is read as a %s; if it marks cells with no data, say %v", value, l.Numbers.Noun(), advice.NoData.Set(value))
	}
}

func (l *Legend) isNoData(value float64) bool {
	return l.NoData != nil && isMarker(value, *l.NoData) || l.FileNoData != nil && isMarker(value, *l.FileNoData)
}

// isMarker allows for rasters of 32-bit floats. They hold the marker rounded, and the
// usual one, -3.4028235e38, is printed with any number of digits.
func isMarker(value, marker float64) bool {
	if math.Abs(marker) > leastHugeMarker {
		return value == marker || math.Abs(value/marker-1) < 1e-5
	}
	return value == marker || value == float64(float32(marker))
}

// ParseNumber reads a decimal number with a point or a comma, infinity, or NaN as any common
// language prints it. Its error is [strconv.ErrSyntax] or [strconv.ErrRange].
func ParseNumber(cell []byte) (float64, error) {
	if comma := bytes.IndexByte(cell, ','); comma > 0 && input.AllDigits(cell[comma-1:comma]) {
		cell = bytes.Replace(cell, []byte(","), []byte("."), 1)
	}
	value, err := strconv.ParseFloat(string(cell), 64)
	switch {
	case err != nil && missingValue().Match(cell):
		return math.NaN(), nil
	case err != nil && microsoftInfinity().Match(cell):
		return math.Inf(-bit.If(cell[0] == '-')), nil
	case err != nil:
		return 0, errors.Unwrap(err)
	case slices.ContainsFunc(cell, func(c byte) bool { return c == 'x' || c == 'X' || c == '_' }): // Go's own syntax
		return 0, strconv.ErrSyntax
	}
	return value, nil
}

var (
	// As C, Microsoft's C, R, Excel, JSON and Python write it.
	missingValue      = input.Pattern(`^((?i:[-+]?nan(\(\w*\))?)|-?1\.#([QS]NAN|IND)0*|NA|#N/A|null|None)$`)
	microsoftInfinity = input.Pattern(`^-?1\.#INF0*$`)
)

// numeral is Number for a number that was written as text.
func (l *Legend) numeral(cell []byte, value float64) (*Symbol, error) {
	// "01" and "00" are more likely two cells than one number.
	if l.Numbers == Digits && (input.AllDigits(cell) || !isDigit(value)) {
		return nil, unknownNumber{fmt.Errorf("the number %s is not a single digit", input.Quote(cell))}
	}
	if err := l.checkThousands(cell); err != nil {
		return nil, err
	}
	return l.Number(value)
}

// checkThousands refuses a cost in which a comma or a point may part the thousands.
func (l *Legend) checkThousands(cell []byte) error {
	if l.Numbers == Digits {
		return nil
	}
	if mayGroupDigits(cell, ',') {
		return fmt.Errorf("the comma in %s may mark thousands or decimals; drop it, or write a point", input.Quote(cell))
	}
	l.decimalComma = l.decimalComma || input.Contains(cell, ',')
	l.groupingPoint = l.groupingPoint || mayGroupDigits(cell, '.')
	if l.decimalComma && l.groupingPoint {
		return fmt.Errorf("with %s, the map has both decimal commas and points that may mark thousands; write decimal points alone", input.Quote(cell))
	}
	return nil
}

// mayGroupDigits reports whether a number is like 1,500 or 250,000.
func mayGroupDigits(cell []byte, mark byte) bool {
	at := len(cell) - 4
	return at >= 1 && at <= 3 && cell[at] == mark && cell[0] != '0' && input.AllDigits(cell[:at]) && input.AllDigits(cell[at+1:])
}
