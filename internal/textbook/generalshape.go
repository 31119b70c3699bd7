package textbook

import (
	"image"

	"github.com/sapper/sapper"
)

// A gap is how far apart some cells lie.
type gap struct{ across, down, floors int }

// A block is the cells from one corner to the other, on some floors. Its rows count from their floor's first.
type block struct {
	image.Rectangle       // it includes its Max
	firstFloor, lastFloor int
}

func (g *General) blockOf(p image.Point) block {
	floor := p.Y / g.floorRows
	p = g.placeOf(image.Pt(p.X, p.Y-floor*g.floorRows))
	return block{image.Rectangle{p, p}, floor, floor}
}

func (b block) with(other block) block {
	b.Min, b.Max = image.Pt(min(b.Min.X, other.Min.X), min(b.Min.Y, other.Min.Y)), image.Pt(max(b.Max.X, other.Max.X), max(b.Max.Y, other.Max.Y))
	return block{b.Rectangle, min(b.firstFloor, other.firstFloor), max(b.lastFloor, other.lastFloor)}
}

// gapBetween goes the shorter way round, from a cell to a block.
func (g *General) gapBetween(cell, b *block) gap {
	along := func(x, first, last, period int, wraps bool) int {
		direct := max(first-x, x-last, 0)
		if wraps {
			return min(direct, period-direct-(last-first))
		}
		return direct
	}
	wrap := g.world.Shape.Wrap
	return gap{
		along(cell.Min.X, b.Min.X, b.Max.X, int(g.stride-2), wrap == sapper.WrapX || wrap == sapper.WrapXY),
		along(cell.Min.Y, b.Min.Y, b.Max.Y, g.floorRows, wrap == sapper.WrapY || wrap == sapper.WrapXY),
		along(cell.firstFloor, b.firstFloor, b.lastFloor, 0, false),
	}
}
