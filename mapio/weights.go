package mapio

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/costlayer"
)

// This file reads a cell that is written as a number. A raster has millions, all
// different, so it takes no memory for one.

// weights says what the numbers of a text mean.
type weights uint8

const (
	unweighted     weights = iota // a number stands for its digit, as a character
	terrainWeights                // a number is a terrain's cost, and 0 is a wall
	layerWeights                  // a number goes in a cost layer, and 0 is a wall
	costsAlone                    // the text is a cost layer, and has nothing but numbers
)

func (o *Options) weights() weights {
	switch {
	case !o.Weighted:
		return unweighted
	case o.CostLayer:
		return layerWeights
	}
	return terrainWeights
}

// symbolOf returns the meaning of a number that is a cost.
func (w weights) symbolOf(cost float64) (symbol, error) {
	s := symbol{weight: cost, inLayer: w != terrainWeights && cost != 1}
	switch {
	case cost == 0 && w != costsAlone:
		return symbol{kind: sapper.Wall}, nil
	case math.IsInf(cost, 1) || math.IsNaN(cost):
		s.kind = sapper.Bedrock
	case w != terrainWeights:
		return s, costlayer.Check(cost)
	case cost != 1:
		s.terrain.Cost = cost
		return s, checkCost(cost)
	}
	return s, nil
}

// parseNumber reads a decimal number, with a point or a comma, and in a weighted text also
// infinity and NaN. Its error is [strconv.ErrSyntax] or [strconv.ErrRange].
func (w weights) parseNumber(cell []byte) (float64, error) {
	if comma := bytes.IndexByte(cell, ','); comma > 0 && isDigit(cell[comma-1]) {
		cell = bytes.Replace(cell, []byte(","), []byte("."), 1)
	}
	if w != unweighted && bytes.EqualFold(cell, []byte("-nan")) { // as C prints it
		return math.NaN(), nil
	}
	value, err := strconv.ParseFloat(string(cell), 64)
	if err != nil {
		return 0, errors.Unwrap(err)
	}
	isGoSyntax := slices.ContainsFunc(cell, func(c byte) bool { return c == 'x' || c == 'X' || c == '_' })
	if isGoSyntax || w == unweighted && (math.IsInf(value, 0) || math.IsNaN(value)) {
		return 0, strconv.ErrSyntax
	}
	return value, nil
}

// numeral returns the meaning of a number. The symbol lasts until the next call.
func (l *legend) numeral(cell []byte, value float64, separator byte) (*symbol, error) {
	if err := l.checkThousands(cell); err != nil {
		return nil, err
	}
	// "01" and "00" are more likely two cells than one number.
	padded := l.weights == unweighted && allDigits(cell)
	switch {
	case value >= 0 && value <= 9 && value == math.Trunc(value) && !padded:
		return l.character([]byte{'0' + byte(value)})
	case l.weights == unweighted:
		return nil, fmt.Errorf("the number %s is not a single digit; read numbers as costs with --weighted%s",
			quote(cell), separatorAdvice(separator))
	}
	var err error
	l.lastNumber, err = l.weights.symbolOf(value)
	return &l.lastNumber, err
}

// checkThousands refuses a cost in which a comma or a point may part the thousands.
func (l *legend) checkThousands(cell []byte) error {
	if l.weights == unweighted {
		return nil
	}
	if mayGroupDigits(cell, ',') {
		return fmt.Errorf("the comma in %s may mark thousands or decimals; drop it, or write a point", quote(cell))
	}
	l.decimalComma = l.decimalComma || contains(cell, ',')
	l.groupingPoint = l.groupingPoint || mayGroupDigits(cell, '.')
	if l.decimalComma && l.groupingPoint {
		return fmt.Errorf("with %s, the map has both decimal commas and points that may mark thousands; write decimal points alone", quote(cell))
	}
	return nil
}

// mayGroupDigits reports whether a number is like 1,500 or 250,000.
func mayGroupDigits(cell []byte, mark byte) bool {
	at := len(cell) - 4
	return at >= 1 && at <= 3 && cell[at] == mark && cell[0] != '0' && allDigits(cell[:at]) && allDigits(cell[at+1:])
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func allDigits(text []byte) bool { return len(bytes.TrimLeft(text, "0123456789")) == 0 }
