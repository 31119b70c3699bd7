package render

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/sapper/sapper/internal/costlayer"
)

// A relief is what the shading of heights needs to know of the whole map.
type relief struct {
	lowest, highest float64
	// usualSlope is the mean of those that are not level. Shades are relative to it, since heights come in any unit.
	usualSlope float64
}

// How far the steepest slopes are lightened and darkened. More shows the hills better, and the colours beneath worse.
const mostLight, mostShadow = 0.5, 0.4

func (s *scene) newRelief() *relief {
	r := relief{lowest: math.Inf(1), highest: math.Inf(-1)}
	var sum, count float64
	for i := range s.shape.Cells() {
		at := s.shape.PointOf(i)
		height := s.Map.Heights().At(at)
		if costlayer.IsBedrock(height) {
			continue
		}
		r.lowest, r.highest = min(r.lowest, height), max(r.highest, height)
		if slope := s.slopeAt(at); slope != 0 {
			sum += math.Abs(slope)
			count++
		}
	}
	r.usualSlope = cmp.Or(sum, 1) / max(count, 1)
	return &r
}

// slopeAt returns how steeply the ground rises away from the light, which comes from the top left, as on printed maps.
func (s *scene) slopeAt(at image.Point) float64 {
	heights := s.Map.Heights()
	rise := func(step image.Point) float64 {
		behind, ahead := heights.At(s.shape.Joined(at, at.Sub(step))), heights.At(s.shape.Joined(at, at.Add(step)))
		switch hasBehind, hasAhead := !costlayer.IsBedrock(behind), !costlayer.IsBedrock(ahead); {
		case hasBehind && hasAhead:
			return (ahead - behind) / 2
		case hasAhead:
			return ahead - heights.At(at)
		case hasBehind:
			return heights.At(at) - behind
		}
		return 0
	}
	return rise(image.Pt(1, 0))/cmp.Or(s.Rules.CellWidth, 1) + rise(image.Pt(0, 1))/cmp.Or(s.Rules.CellHeight, 1)
}

// rank runs from 0 for the lowest height to 1 for the highest.
func (r *relief) rank(height float64) float64 {
	return (height - r.lowest) / cmp.Or(r.highest-r.lowest, 1)
}

// shaded returns the colour of a slope, at some share of the full strength.
func (r *relief) shaded(c color.RGBA, slope, strength float64) color.RGBA {
	light := strength * slope / math.Hypot(slope, 2*r.usualSlope)
	if light > 0 {
		return mix(c, paper, mostLight*light)
	}
	return mix(c, ink, -mostShadow*light)
}

func (r *relief) label() string { return "height " + number(r.lowest) + " to " + number(r.highest) }
