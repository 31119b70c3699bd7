package render

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper"
)

// A costScale shades the floor of a map that has a cost layer. It holds a few of the
// costs, in order, spread evenly by rank. An even scale of values would lose a whole
// raster to one outlier.
type costScale []float64

const (
	costShades   = 32
	costsSampled = 1 << 14
)

func (s *scene) newCostScale() costScale {
	size := s.Map.Bounds().Max
	least, most, stride := math.Inf(1), 0.0, size.X*size.Y/costsSampled|1
	var sample []float64
	for i := range size.X * size.Y {
		if kind, _, cost := s.groundAt(image.Pt(i%size.X, i/size.X)); kind == sapper.Floor {
			if least, most = min(least, cost), max(most, cost); i%stride == 0 {
				sample = append(sample, cost)
			}
		}
	}
	if least > most {
		return nil
	}
	sample = slices.Compact(slices.Sorted(slices.Values(append(sample, least, most))))
	scale := make(costScale, min(len(sample), costShades))
	for i := range scale {
		scale[i] = sample[i*(len(sample)-1)/max(len(scale)-1, 1)]
	}
	return scale
}

// rank runs from 0 for the least cost to 1 for the greatest.
func (c costScale) rank(cost float64) float64 {
	i, _ := slices.BinarySearch(c, cost)
	return float64(min(i, len(c)-1)) / float64(max(len(c)-1, 1))
}

func (c costScale) label() string {
	if len(c) == 1 {
		return "cost " + number(c[0])
	}
	return "cost " + number(c[0]) + " to " + number(c[len(c)-1])
}
