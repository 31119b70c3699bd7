package render

import (
	"image"
	"image/color"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/model"
)

// A patch is the average of the cells under one pixel or one character.
type patch struct {
	features feature
	cold     color.RGBA // without the field
	colour   color.RGBA
	solid    float64 // the share that is not floor
	rank     float64 // of its cost, with a cost layer, or else of its height
	heat     float64 // negative where the field reaches no cell
}

// groundAt returns what a cell is to the unit.
func (s *scene) groundAt(p image.Point) (kind sapper.Kind, terrain uint32, cost float64) {
	cell, inLayer := s.Map.At(p), 1.0
	if s.Rules.Costs != nil {
		inLayer = s.Rules.Costs.At(p)
	}
	kind, cost = model.GroundOf(cell.Kind, s.Rules.Terrain, cell.Terrain, inLayer)
	if s.relief != nil && costlayer.IsBedrock(s.Map.Heights().At(p)) {
		kind = sapper.Bedrock
	}
	return kind, cell.Terrain, cost
}

// cell returns the patch of one cell.
func (s *scene) cell(p image.Point) patch {
	c := s.unlitCell(p)
	if s.relief == nil || c.solid > 0 {
		return c
	}
	slope, strength := s.slopeAt(p), 1.0
	if s.Field != nil {
		strength = 0.6 // The heat must still be read from its scale.
	}
	c.cold, c.colour = s.relief.shaded(c.cold, slope, strength), s.relief.shaded(c.colour, slope, strength)
	return c
}

func (s *scene) unlitCell(p image.Point) patch {
	c := patch{heat: -1}
	kind, terrain, cost := s.groundAt(p)
	l := plainShade[kind]
	switch layered := kind == sapper.Floor && s.Rules.Costs != nil; {
	case layered && s.Field == nil:
		c.rank = s.costs.rank(cost)
		l = look{layeredFloor, costRamp.at(c.rank, 1)}
	case !layered && uint64(terrain) < uint64(len(s.shades)):
		l = s.shades[terrain][kind]
	}
	if l.feature == plainFloor && s.relief != nil && s.Field == nil {
		c.rank = s.relief.rank(s.Map.Heights().At(p))
		l = look{hillyFloor, hillRamp.at(c.rank, 1)}
	}
	c.features, c.cold, c.colour = l.feature, l.colour, l.colour
	if kind != sapper.Floor {
		c.solid = 1
	}
	if s.Field == nil {
		return c
	}
	// Under a heat map the terrain gives way, so that colour has one meaning.
	c.cold = mix(floorInk, rockInk, c.solid)
	c.colour = c.cold
	if heat, ok := s.heatAt(p); ok {
		c.heat = heat
		c.colour = mix(heatRamp.at(heat, s.hottest), rockInk, 0.85*c.solid)
	}
	return c
}

// patch averages a block of cells, of which it reads a bounded number. The
// stride is odd, or it would meet only the walls of a regular maze.
func (s *scene) patch(block image.Rectangle) patch {
	block = block.Intersect(s.shape.FloorAt(block.Min))
	if block.Dx() == 1 && block.Dy() == 1 {
		return s.cell(block.Min)
	}
	var sum patch
	var cold, colour colourSum
	var reached float64
	for y := block.Min.Y; y < block.Max.Y; y += block.Dy()/8 | 1 {
		for x := block.Min.X; x < block.Max.X; x += block.Dx()/8 | 1 {
			c := s.cell(image.Pt(x, y))
			sum.features |= c.features
			sum.solid += c.solid
			sum.rank += c.rank
			cold.add(c.cold)
			colour.add(c.colour)
			if c.heat >= 0 {
				sum.heat += c.heat
				reached++
			}
		}
	}
	mean := patch{sum.features, cold.mean(), colour.mean(), sum.solid / float64(cold.n), sum.rank / float64(cold.n), -1}
	if reached > 0 {
		mean.heat = sum.heat / reached
	}
	return mean
}

type colourSum struct{ r, g, b, n uint32 }

func (s *colourSum) add(c color.RGBA) {
	*s = colourSum{s.r + uint32(c.R), s.g + uint32(c.G), s.b + uint32(c.B), s.n + 1}
}

func (s *colourSum) mean() color.RGBA { return rgb(s.r/s.n<<16 | s.g/s.n<<8 | s.b/s.n) }
