package patch

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
)

// This file gives the same steps as model/moves.go, for 64 cells at once, but for those that leaps.go
// takes over. A test holds the two alike. Its directions are those of rows and columns, on hexagons too.
// A set of a patch's cells has the bits of a tile.

// A ground is the cells of a patch that a step may enter.
type ground struct{ floor, walls uint64 }

// groundAt reads the patch that begins at a point. Of the walls, it keeps those in a bitmap that the budget pays for.
func groundAt(p *engine.Problem, origin image.Point, breakable []uint64) (g ground) {
	w, f := p.World, p.Features
	if !w.Has(origin) {
		return g
	}
	g.floor = w.Grid.Window(w.Grid.Floor, origin)
	if f&(model.Breaks|model.BreakLengths) != 0 && !f.Has(model.LargeBreaks) {
		g.walls = w.Grid.Window(breakable, origin)
	}
	switch {
	case !f.Has(model.LayerBedrock):
	case w.Rules.Size > 1:
		g.floor = cellsWhere(g.floor, origin, w.StandsOnFloor)
	default:
		forbidden := forbiddenIn(w, origin)
		g = ground{g.floor &^ forbidden, g.walls &^ forbidden}
	}
	if f.Has(model.Breaks) && w.Strongest > p.Budget/w.Rules.BreakPrice {
		g.walls = cellsWhere(g.walls, origin, func(at image.Point) bool { return w.BreakPrice(w.CellOf(at)) <= uint64(p.Budget) })
	}
	return g
}

// cellsWhere returns those of a patch's cells that pass a test.
func cellsWhere(cells uint64, origin image.Point, test func(image.Point) bool) (passing uint64) {
	for ; cells != 0; cells &= cells - 1 {
		if i := bits.TrailingZeros64(cells); test(origin.Add(bitgrid.OffsetOf(i))) {
			passing |= 1 << i
		}
	}
	return passing
}

// forbiddenIn returns the cells whose number in the cost layer is not finite.
func forbiddenIn(w *model.World, origin image.Point) (cells uint64) {
	for y := range min(8, w.Height-origin.Y) {
		for x, number := range w.Rules.Costs.Numbers[w.CellOf(origin)+y*w.Width:][:min(8, w.Width-origin.X)] {
			cells |= uint64(bit.If(costlayer.IsBedrock(number))) << ((8*y + x) & 63)
		}
	}
	return cells
}

// widened returns a set of cells with the eight round each.
func widened(cells uint64) uint64 {
	cells |= bitgrid.East(cells) | bitgrid.West(cells)
	return cells | bitgrid.South(cells) | bitgrid.North(cells)
}

// stepRules is all that a patch's steps depend on, beside its ground.
type stepRules struct {
	geom.Topology
	moves    model.Moves
	fences   *model.Fences   // nil if the map has none
	favoured geom.Directions // see shortcut.Favoured
}

// inMap returns the cells of a patch that the map has.
func (rules *stepRules) inMap(origin image.Point) uint64 {
	return bitgrid.ColumnsBefore(rules.Width-origin.X) & bitgrid.RowsBefore(rules.Height-origin.Y)
}

// openSteps sets, for each direction, the cells that a search may enter by a step that way. No
// step leaves one of the closed cells.
func (rules *stepRules) openSteps(open *[8]uint64, g ground, origin image.Point, sense Sense, closed uint64) {
	var from [8]uint64
	rules.legalSteps(&from, g, origin)
	for d := 0; closed != 0 && d < len(from); d++ {
		from[d] &^= closed
	}
	if sense == Backward { // a step of the search is a move the other way
		open[0], open[1], open[2], open[3] = from[1], from[0], from[3], from[2]
		open[4], open[5], open[6], open[7] = from[5], from[4], from[7], from[6]
		return
	}
	for d := range from {
		open[d] = bits.RotateLeft64(from[d], kernel.CellSteps[d])
	}
}

// legalSteps sets, for each direction, the cells from which a step is legal and stays in the patch.
func (rules *stepRules) legalSteps(from *[8]uint64, g ground, origin image.Point) {
	enterable, inMap := g.floor|g.walls, rules.inMap(origin)
	toEast, toWest := bitgrid.West(enterable), bitgrid.East(enterable)&inMap
	from[geom.East], from[geom.West] = toEast, toWest
	from[geom.South], from[geom.North] = bitgrid.North(enterable), bitgrid.South(enterable)&inMap
	if rules.moves != model.Four {
		from[geom.SouthEast], from[geom.SouthWest] = bitgrid.North(toEast), bitgrid.North(toWest)
		from[geom.NorthEast], from[geom.NorthWest] = bitgrid.South(toEast)&inMap, bitgrid.South(toWest)&inMap
		rules.keepDiagonals(from, g.floor, origin)
	}
	if rules.fences != nil {
		rules.closeFences(from, origin)
	}
}

// before returns the cells whose neighbour in each straight direction is in a set.
func before(cells uint64) [4]uint64 {
	return [4]uint64{bitgrid.West(cells), bitgrid.East(cells), bitgrid.North(cells), bitgrid.South(cells)}
}

// keepDiagonals applies the corner rule or, on hexagons, keeps the steps between cells that touch.
func (rules *stepRules) keepDiagonals(from *[8]uint64, floor uint64, origin image.Point) {
	switch layout := rules.Layout; {
	case layout != geom.Squares:
		for i, touching := range &touchingDiagonals[layout][layout.Parity(origin)] {
			from[4+i] &= touching
		}
	case rules.moves == model.Eight:
		east, west, south, north := bitgrid.West(floor), bitgrid.East(floor), bitgrid.North(floor), bitgrid.South(floor)
		from[geom.SouthEast] &= south & east
		from[geom.NorthWest] &= north & west
		from[geom.SouthWest] &= south & west
		from[geom.NorthEast] &= north & east
	case rules.moves == model.EightPastOne:
		besideFloor := before(floor)
		for i, parts := range geom.DiagonalParts {
			from[4+i] &= besideFloor[parts[0]] | besideFloor[parts[1]]
		}
	}
}

// touchingDiagonals holds, by layout, by the parity of a patch and by diagonal direction, the
// hexagons that share a side with the one that way.
var touchingDiagonals = func() (cells [geom.EvenQ + 1][2][4]uint64) {
	for layout := geom.OddR; layout <= geom.EvenQ; layout++ {
		for parity := range 2 {
			for i, heading := range geom.Headings[4:] {
				cells[layout][parity][i] = cellsWhere(^uint64(0), image.Pt(parity, parity), func(p image.Point) bool {
					return layout.Steps(p, p.Add(heading)) == 1
				})
			}
		}
	}
	return cells
}()

func (rules *stepRules) closeFences(from *[8]uint64, origin image.Point) {
	var fenced [8]uint64
	rules.fences.Windows(&fenced, origin)
	for d, cells := range &fenced {
		from[d] &^= cells
	}
	if rules.Layout != geom.Squares || fenced[geom.East]|fenced[geom.West]|fenced[geom.South]|fenced[geom.North] == 0 {
		return
	}
	for i, parts := range geom.DiagonalParts {
		across, down := parts[0], parts[1]
		from[4+i] &^= fenced[across] | before(fenced[down])[across] | fenced[down] | before(fenced[across])[down]
	}
}
