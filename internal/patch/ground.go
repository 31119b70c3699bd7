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
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// This file gives the same steps as model/moves.go, for 64 cells at once, but for those that leaps.go
// takes over. A test holds the two alike. Its directions are those of rows and columns, on hexagons too.
// A set of a patch's cells has the bits of a tile.

// A ground is the cells of a patch that a step may enter.
type ground struct{ floor, walls uint64 }

// groundAt reads the patch that begins at a point. Of the walls, it keeps those in a bitmap that the budget pays for.
func (f *Lengths[L]) groundAt(r *run.Run, p *engine.Problem, origin image.Point, breakable []uint64) (g ground) {
	w := p.World
	if !w.Has(origin) {
		return g
	}
	g.floor = w.Grid.Window(w.Grid.Floor, origin)
	if f.isLarge {
		g.walls = f.makeFooting(r, p, origin, g.floor)
		return g
	}
	if p.Features&(model.Breaks|model.BreakLengths) != 0 {
		g.walls = w.Grid.Window(breakable, origin)
	}
	if p.Features.Has(model.Breaks) && w.Strongest > p.Budget/w.Rules.BreakPrice {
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

// forbiddenAmong returns those of some cells of the map whose number in the cost layer is not finite.
func forbiddenAmong(cells uint64, w *model.World, origin image.Point) (forbidden uint64) {
	numbers := w.Rules.Costs.Numbers[w.CellOf(origin):]
	for ; cells != 0; cells &= cells - 1 {
		i := bits.TrailingZeros64(cells)
		forbidden |= uint64(bit.If(costlayer.IsBedrock(numbers[i>>3*w.Width+i&7]))) << (i & 63)
	}
	return forbidden
}

// widened returns a set of cells with the eight round each.
func widened(cells uint64) uint64 {
	cells |= bitgrid.East(cells) | bitgrid.West(cells)
	return cells | bitgrid.South(cells) | bitgrid.North(cells)
}

// stepRules is all that a patch's steps depend on, beside its ground.
type stepRules struct {
	geom.Topology
	moves  model.Moves
	fences *model.Fences // nil if the map has none
	// The directions of a step, and those that a route takes among tied ones. On hexagons they are axial.
	directions, favoured geom.Directions
}

func stepRulesOf(w *model.World, f model.Features) stepRules {
	rules := stepRules{Topology: w.Topology, moves: w.Rules.Moves, directions: w.Directions, favoured: shortcut.Favoured(w)}
	if f.Has(model.Fenced) {
		rules.fences = w.Map.Fences
	}
	return rules
}

// inMap returns the cells of a patch that the map has.
func (rules *stepRules) inMap(origin image.Point) uint64 {
	columns, rows := rules.Width-origin.X, rules.Height-origin.Y
	if min(columns, rows) >= 8 {
		return ^uint64(0)
	}
	return bitgrid.ColumnsBefore(columns) & bitgrid.RowsBefore(rows)
}

// openSteps sets, for each direction, the cells that a search may come to by a step that way. Those may include
// steps from cells outside the map, which never have a length.
func (rules *stepRules) openSteps(open *[8]uint64, g ground, origin image.Point, sense Sense) {
	// The unit must be able to enter the cell that a forward search comes to, or that a backward one leaves.
	from, to := ^uint64(0), g.floor|g.walls
	if sense == Backward {
		from, to = to, rules.inMap(origin)
	}
	east, west := bitgrid.East(from), bitgrid.West(from)
	open[geom.East], open[geom.West] = east&to, west&to
	open[geom.South], open[geom.North] = bitgrid.South(from)&to, bitgrid.North(from)&to
	if rules.moves != model.Four {
		southEast, northWest, southWest, northEast := rules.diagonalsAllowed(g.floor, origin)
		open[geom.SouthEast], open[geom.NorthWest] = bitgrid.South(east)&to&southEast, bitgrid.North(west)&to&northWest
		open[geom.SouthWest], open[geom.NorthEast] = bitgrid.South(west)&to&southWest, bitgrid.North(east)&to&northEast
	}
	if rules.fences != nil {
		rules.closeFences(open, origin, sense)
	}
	if rules.FloorRows != 0 {
		rules.closeFloors(open, origin)
	}
}

// diagonalsAllowed returns the cells that a diagonal step each way may come to, under the corner rule or, on hexagons, from a cell that touches.
func (rules *stepRules) diagonalsAllowed(floor uint64, origin image.Point) (southEast, northWest, southWest, northEast uint64) {
	// These are the cells that a straight step from floor comes to.
	east, west, south, north := bitgrid.East(floor), bitgrid.West(floor), bitgrid.South(floor), bitgrid.North(floor)
	switch rules.moves {
	case model.Eight:
		return south & east, north & west, south & west, north & east
	case model.EightPastOne:
		return south | east, north | west, south | west, north | east
	}
	touching := &touchingDiagonals[rules.Layout][rules.Layout.Parity(origin)]
	return touching[0], touching[1], touching[2], touching[3]
}

// touchingDiagonals holds, by layout, by the parity of a patch and by diagonal direction, the cells
// that touch the one from which a step that way comes. All squares do, at a corner.
var touchingDiagonals = func() (cells [geom.EvenQ + 1][2][4]uint64) {
	for layout := range geom.EvenQ + 1 {
		for parity := range 2 {
			for i, heading := range geom.Headings[4:] {
				cells[layout][parity][i] = cellsWhere(^uint64(0), image.Pt(parity, parity), func(p image.Point) bool {
					return layout == geom.Squares || layout.Steps(p.Sub(heading), p) == 1
				})
			}
		}
	}
	return cells
}()

func (rules *stepRules) closeFences(open *[8]uint64, origin image.Point, sense Sense) {
	var fenced [8]uint64
	if !rules.fences.Windows(&fenced, origin) {
		return
	}
	// A diagonal between squares needs both ways round its corner.
	for i := 0; rules.Layout == geom.Squares && i < len(geom.DiagonalParts); i++ {
		across, down := geom.DiagonalParts[i][0]&3, geom.DiagonalParts[i][1]&3
		fenced[4+i] = fenced[across] | stepped(fenced[down], geom.Opposite(across)) | fenced[down] | stepped(fenced[across], geom.Opposite(down))
	}
	closeSteps(open, &fenced, sense)
}

// stepped returns the cells that a step from some others comes to. It is wrong only for a step that leaves the patch.
func stepped(cells uint64, d geom.Direction) uint64 {
	return bits.RotateLeft64(cells, kernel.CellSteps[d&7])
}

// closeSteps is given, for each direction, the cells that the unit may not leave that way.
func closeSteps(open, barred *[8]uint64, sense Sense) {
	for d := range geom.Direction(8) {
		if sense == Backward {
			open[d] &^= barred[geom.Opposite(d)]
		} else {
			open[d] &^= stepped(barred[d], d)
		}
	}
}
