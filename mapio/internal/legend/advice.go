package legend

import (
	"errors"
	"iter"
	"math"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/internal/costlayer"
)

// The errors that an option may mend. Which one will depends on the map's other numbers.
type (
	unknownNumber struct{ error }
	negativeCost  struct{ error }
)

// Advice returns, to follow the error of a cell, the options under which all the map's numbers could be read.
func (l *Legend) Advice(err error, numbers iter.Seq[float64]) advice.Text {
	if _, ok := errors.AsType[negativeCost](err); ok {
		if s := l.survey(numbers); s.negatives == 1 && !s.needsNoData {
			return advice.Textf("; if it marks cells that cannot be entered, say %v", advice.NoData.Set(s.negative))
		}
		return advice.Textf("; %v makes bedrock of one value alone, so the other negative ones must be changed", advice.NoData)
	}
	if _, ok := errors.AsType[unknownNumber](err); !ok {
		return advice.Text{}
	}
	s := l.survey(numbers)
	weighted := advice.Weighted.Set(true)
	if s.negatives == 1 {
		weighted = weighted.And(advice.NoData, s.negative)
	}
	asCosts := advice.Textf("as costs with %v", weighted)
	asTiles := advice.Textf("as tiles by listing the walls, as in %v", advice.Tiles.Set([]int{int(s.greatest)}))
	switch mayBeCosts, mayBeTiles := !s.tooLarge && s.negatives <= 1, !s.notTiles && (s.greatest > 1 || s.negatives > 0); {
	case mayBeCosts && mayBeTiles:
		return advice.Textf("; read the numbers %v, or %v", asCosts, asTiles)
	case mayBeCosts:
		return advice.Textf("; read the numbers %v", asCosts)
	case mayBeTiles:
		return advice.Textf("; read the numbers %v", asTiles)
	}
	return advice.Text{}
}

type survey struct {
	negatives          int // 0, 1 if they are all the same, or more
	negative, greatest float64
	tooLarge, notTiles bool
	needsNoData        bool // some cell has the value that the user named, so no other can take its place
}

func (l *Legend) survey(numbers iter.Seq[float64]) survey {
	s := survey{greatest: math.Inf(-1)}
	for value := range numbers {
		switch {
		case l.isNoData(value):
			s.needsNoData = s.needsNoData || l.NoData != nil && isMarker(value, *l.NoData)
		case value < 0 && (s.negatives == 0 || !isMarker(value, s.negative)):
			s.negatives, s.negative = s.negatives+1, value
		case value > 0 && !costlayer.IsValid(value):
			s.tooLarge = true
		}
		s.greatest, s.notTiles = max(s.greatest, value), s.notTiles || !isTile(value)
	}
	return s
}
