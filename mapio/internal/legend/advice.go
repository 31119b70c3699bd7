package legend

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/sapper/sapper/internal/costlayer"
)

// The errors that a flag may mend. Which one will depends on the map's other numbers.
type (
	unknownNumber struct{ error }
	negativeCost  struct{ error }
)

// Advice returns, to follow the error of a cell, the flags under which all the map's numbers could be read.
func (l *Legend) Advice(err error, numbers iter.Seq[float64]) string {
	if _, ok := errors.AsType[negativeCost](err); ok {
		if s := l.survey(numbers); s.negatives == 1 && !s.needsNoData {
			return "; if it marks cells that cannot be entered, say " + s.noDataFlag()
		}
		return "; --nodata makes bedrock of one value alone, so the other negative ones must be changed"
	}
	if _, ok := errors.AsType[unknownNumber](err); !ok {
		return ""
	}
	var ways []string
	s := l.survey(numbers)
	switch {
	case s.tooLarge:
	case s.negatives == 0:
		ways = append(ways, "as costs with --weighted")
	case s.negatives == 1:
		ways = append(ways, "as costs with --weighted "+s.noDataFlag())
	}
	if !s.notTiles && (s.greatest > 1 || s.negatives > 0) {
		ways = append(ways, fmt.Sprintf("as tiles by listing the walls, as in --tile=%.0f", s.greatest))
	}
	if ways == nil {
		return ""
	}
	return "; read the numbers " + strings.Join(ways, ", or ")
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

func (s survey) noDataFlag() string {
	return "--nodata=" + strings.ToLower(strconv.FormatFloat(s.negative, 'g', -1, 64))
}
