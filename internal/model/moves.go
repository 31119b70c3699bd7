package model

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
)

// This file is the definition of a legal move, under every rule. A move is a step to a
// neighbour, which is a walk or a break; or a leap, which is a jump or a link. Each is stated
// once, and listed both forward and backward. quickmoves.go lists
// them faster, and package patch gives the steps of 64 cells at once.

// A Move is one legal move, as seen from the cell that was asked about.
type Move struct {
	Length length.Length
	Price  uint64 // one too great for 64 bits is math.MaxUint64, which no budget pays
	Cell   int32  // at the other end
	Way
}

// A Way is how a move is made.
type Way struct {
	Action    Action
	Direction geom.Direction // from the cell that was asked about; on hexagons, an axial one; 0 for a link
}

// Successors appends the moves that leave p, which may be of any kind, but for a portal's.
//
// It leaves out the walks and breaks in other directions than the wanted ones. With an
// allowance of 0 it lists only the moves that spend nothing, and with another it may leave
// out a move whose price is above that.
func (w *World) Successors(moves []Move, p image.Point, wanted geom.Directions, allowance uint64) []Move {
	moves = w.AppendJumps(w.stepsFrom(moves, p, wanted, allowance), p, allowance, false)
	return w.AppendLinks(w.AppendVertical(moves, p, allowance, false), p, allowance, false)
}

func (w *World) stepsFrom(moves []Move, p image.Point, wanted geom.Directions, allowance uint64) []Move {
	for open := wanted & w.Directions; open != 0; open &= open - 1 {
		if move, legal := w.Step(p, geom.FirstOf(open)); legal && move.Price <= allowance {
			moves = append(moves, move)
		}
	}
	return moves
}

// AppendStep appends the step in one direction from p or, if backward is set, onto p from the neighbour that lies that way.
func (w *World) AppendStep(moves []Move, p image.Point, d geom.Direction, allowance uint64, backward bool) []Move {
	from, along, other := p, d, w.Beside(p, d)
	if !w.Has(other) {
		return moves
	}
	if backward {
		from, along = other, geom.Opposite(d)
	}
	if move, legal := w.Step(from, along); legal && move.Price <= allowance {
		move.Cell, move.Direction = int32(w.CellOf(other)), d
		return append(moves, move)
	}
	return moves
}

// AppendVertical is AppendStep for both of the floors beside p's, if the unit may step to those.
func (w *World) AppendVertical(moves []Move, p image.Point, allowance uint64, backward bool) []Move {
	if w.Rules.Vertical == 0 {
		return moves
	}
	return w.AppendStep(w.AppendStep(moves, p, geom.NextFloor, allowance, backward), p, geom.PreviousFloor, allowance, backward)
}

// Predecessors appends the moves that end on p, but for a portal's. Each may be a route's first, so
// the kind of the cell that it leaves does not matter.
func (w *World) Predecessors(moves []Move, p image.Point, allowance uint64) []Move {
	moves = w.AppendJumps(w.stepsOnto(moves, p, allowance), p, allowance, true)
	return w.AppendLinks(w.AppendVertical(moves, p, allowance, true), p, allowance, true)
}

func (w *World) stepsOnto(moves []Move, p image.Point, allowance uint64) []Move {
	for open := w.Directions; open != 0; open &= open - 1 {
		moves = w.AppendStep(moves, p, geom.FirstOf(open), allowance, true)
	}
	return moves
}

// AppendJumps appends those from p or, if backward is set, onto it.
func (w *World) AppendJumps(moves []Move, p image.Point, allowance uint64, backward bool) []Move {
	return w.AppendJumpsToward(moves, p, w.Straight, allowance, backward)
}

// AppendJumpsToward is AppendJumps for those whose other end lies in some directions.
func (w *World) AppendJumpsToward(moves []Move, p image.Point, wanted geom.Directions, allowance uint64, backward bool) []Move {
	for open := wanted & w.jumpDirections(p, allowance); open != 0 && (!backward || w.StandsOnFloor(p)); open &= open - 1 {
		if backward {
			moves = w.appendJumpsOnto(moves, p, geom.FirstOf(open))
		} else if move, legal := w.jump(p, geom.FirstOf(open)); legal {
			moves = append(moves, move)
		}
	}
	return moves
}

// MostMoves bounds how many moves a cell has by one call of Successors or, if backward is
// set, of Predecessors, which has one for each cell that a jump may leave from.
func (w *World) MostMoves(backward bool) int {
	const vertical = 2
	span := w.LongestSpan()
	if !backward {
		span = 1
	}
	return len(geom.Headings) + vertical + bits.OnesCount8(w.Straight)*span + w.Links.mostAtEnd
}

// LongestSpan returns a number of walls that no jump clears more than.
func (w *World) LongestSpan() int {
	if w.Layout != geom.Squares && w.Wrap != geom.NoWrap { // a line may wind round many times
		return min(w.Rules.JumpSpan, w.Cells())
	}
	return min(w.Rules.JumpSpan, max(w.Width, w.Height))
}

// WorkPerCell returns about how long a cell's moves take to list, in the units of
// Run.Worked. Long jumps, many links and a large unit's footprint all add to it.
func (w *World) WorkPerCell() int {
	work := 1 + w.MostMoves(true)/64
	if side := min(w.Rules.Size, 64); w.Rules.Breaks() {
		work += side * side / 4
	}
	return work
}

// Step returns the walk or the break from p to its neighbour in direction d.
func (w *World) Step(p image.Point, d geom.Direction) (move Move, legal bool) {
	to := w.Beside(p, d)
	if !to.In(w.Bounds()) || w.LayerForbids(to) || !w.mayPass(p, to, d) {
		return move, false
	}
	move = Move{Cell: int32(w.CellOf(to)), Way: Way{Walk, d}}
	if !w.StandsOnFloor(to) && !w.addBreaks(&move, p, to) {
		return move, false
	}
	move.Length, legal = w.direct(stride{w.CellOf(p), int(move.Cell), d, 1}, w.LengthBetween(p, to, d), move.Length)
	return move, legal
}

// addBreaks adds the price and the length of the walls that a step newly covers, and reports whether the unit may enter them all.
func (w *World) addBreaks(move *Move, from, to image.Point) bool {
	if !w.Rules.Breaks() {
		return false
	}
	for cell := range w.newlyCovered(from, to) {
		switch w.KindAt(cell) {
		case bitgrid.Floor:
		case bitgrid.Wall:
			number := w.CellOf(cell)
			move.Action, move.Price = Break, move.Price+min(w.BreakPrice(number), math.MaxUint64-move.Price)
			move.Length = w.Scale.Add(move.Length, w.Scale.Repeat(w.perStrength, uint64(w.TerrainAt(number).Strength)))
		case bitgrid.Bedrock:
			return false
		}
	}
	return true
}

// MoveBetween returns the step or the jump from a cell to another that is in line with it. It takes none across a wrapped edge or between floors.
func (w *World) MoveBetween(from, to image.Point) (move Move, legal bool) {
	offset := w.Layout.Heading(from, to)
	heading := geom.Toward(image.Point{}, offset)
	d := geom.DirectionOf(heading)
	switch {
	case !w.Has(from) || from == to || w.Directions>>d&1 == 0:
		return move, false
	case offset != heading:
		move, legal = w.jump(from, d)
		return move, legal && w.PointOf(int(move.Cell)) == to
	case w.walksNeedOnlyFloor && w.IsWalk(from, to):
		return Move{w.LengthBetween(from, to, d), 0, int32(w.CellOf(to)), Way{Walk, d}}, true
	}
	move, legal = w.Step(from, d)
	return move, legal && int(move.Cell) == w.CellOf(to)
}

// StepBetween returns the step from a cell to another, if they are neighbours in any way.
func (w *World) StepBetween(from, to image.Point) (move Move, legal bool) {
	if w.IsFlat() {
		move, legal = w.MoveBetween(from, to)
		return move, legal && move.Action != Jump
	}
	if d, found := w.DirectionBetween(from, to); found {
		return w.Step(from, d)
	}
	return move, false
}

// DirectionBetween returns the unit's in which a cell has another for its neighbour.
func (w *World) DirectionBetween(from, to image.Point) (_ geom.Direction, found bool) {
	for d := geom.East; d <= geom.PreviousFloor; d++ {
		if (w.Directions>>d&1 != 0 || geom.IsVertical(d) && w.Rules.Vertical > 0) && w.Beside(from, d) == to {
			return d, true
		}
	}
	return 0, false
}

// CostAt returns a cell's cost, which is not finite if the cost layer makes it bedrock.
func (w *World) CostAt(p image.Point) float64 {
	return w.TerrainAt(w.CellOf(p)).Cost * w.Rules.Costs.Factor(w.CellOf(p))
}

// mayPass reports whether the fences and the corner rule allow a step.
func (w *World) mayPass(from, to image.Point, d geom.Direction) bool {
	if w.SlantOf(d) != Diagonal {
		return geom.IsVertical(d) || !w.IsFenced(from, to)
	}
	floors := 0
	for _, corner := range [2]image.Point{{to.X, from.Y}, {from.X, to.Y}} {
		if w.IsFenced(from, corner) || w.IsFenced(corner, to) {
			return false
		}
		if w.StandsOnFloor(corner) {
			floors++
		}
	}
	return floors >= floorsAtCorners[w.Rules.Moves&3]
}

// floorsAtCorners is how many of the two cells that a diagonal passes between must be floor.
var floorsAtCorners = [4]int{Four: 3, Eight: 2, EightPastOne: 1, EightCutCorners: 0}

// newlyCovered yields the cells that the unit covers after a step, and did not before.
func (w *World) newlyCovered(from, to image.Point) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		last := w.Rules.Size - 1
		front := image.Pt(to.X+max(to.X-from.X, 0)*last, to.Y+max(to.Y-from.Y, 0)*last)
		for y := to.Y; to.X != from.X && y <= to.Y+last; y++ {
			if !yield(image.Pt(front.X, y)) {
				return
			}
		}
		for x := to.X; to.Y != from.Y && x <= to.X+last; x++ {
			if (to.X == from.X || x != front.X) && !yield(image.Pt(x, front.Y)) {
				return
			}
		}
	}
}

// jump returns the jump from p in direction d.
func (w *World) jump(p image.Point, d geom.Direction) (move Move, legal bool) {
	at, next, cleared := p, w.Beside(p, d), 0
	for ; cleared < w.Rules.JumpSpan && next != p && w.KindAt(next) == bitgrid.Wall && !w.IsFenced(at, next); cleared++ {
		at, next = next, w.Beside(next, d)
	}
	if cleared == 0 || next == p || w.KindAt(next) != bitgrid.Floor || w.IsFenced(at, next) {
		return move, false
	}
	return w.jumpOver(cleared, p, next, d)
}

// jumpOver is given a jump that the cells and the fences allow.
func (w *World) jumpOver(walls int, from, to image.Point, d geom.Direction) (move Move, legal bool) {
	move = Move{Price: uint64(w.Rules.JumpPrice), Cell: int32(w.CellOf(to)), Way: Way{Jump, d}}
	move.Length, legal = w.direct(stride{w.CellOf(from), int(move.Cell), d, walls + 1}, w.LengthBetween(from, to, d), length.Length{})
	return move, legal
}

// appendJumpsOnto appends the jumps that land on the floor at p, from direction d.
func (w *World) appendJumpsOnto(moves []Move, p image.Point, d geom.Direction) []Move {
	after, wall := p, w.Beside(p, d)
	for cleared := 0; cleared < w.Rules.JumpSpan && w.KindAt(wall) == bitgrid.Wall && !w.IsFenced(wall, after); cleared++ {
		from := w.Beside(wall, d)
		if !w.Has(from) || from == p || w.IsFenced(from, wall) {
			break
		}
		if move, legal := w.jumpOver(cleared+1, from, p, geom.Opposite(d)); legal {
			move.Cell, move.Direction = int32(w.CellOf(from)), d
			moves = append(moves, move)
		}
		after, wall = wall, from
	}
	return moves
}

// jumpDirections returns those in which a jump might leave p, or from which one might land there.
func (w *World) jumpDirections(p image.Point, allowance uint64) geom.Directions {
	switch _, aJump := w.affords(allowance); {
	case !aJump:
		return 0
	case w.Layout != geom.Squares || w.Wrap != geom.NoWrap:
		return w.Straight
	}
	return w.Straight & directionsIn[w.cells.Around(w.cells.Wall, p)]
}

// AppendLinks appends the single links that the unit can take from p or, if backward is set, onto it.
func (w *World) AppendLinks(moves []Move, p image.Point, allowance uint64, backward bool) []Move {
	links := w.linksBy(backward).At(p)
	for i := range links {
		if l := &links[i]; uint64(l.Price) <= allowance && w.StandsOnFloor(l.To) {
			otherEnd := l.To
			if backward {
				otherEnd = l.From
			}
			moves = append(moves, Move{w.lengthOfLink(LengthOf(l)), uint64(l.Price), int32(w.CellOf(otherEnd)), Way{Action: TakeLink}})
		}
	}
	return moves
}

// ThroughPortal yields the moves of one that [World.PortalsAt] has returned. Nothing else lists
// them, since a search that took them from every cell of a portal would take the square of their number.
func (w *World) ThroughPortal(number int32, p image.Point, backward bool) func(yield func(Move) bool) {
	return func(yield func(Move) bool) {
		portal := w.Map.Portals.all[number]
		move := Move{Length: w.lengthOfLink(portal.Length), Way: Way{Action: TakeLink}}
		for _, other := range portal.Cells {
			move.Cell = int32(w.CellOf(other))
			if other != p && (backward || w.StandsOnFloor(other)) && !yield(move) {
				return
			}
		}
	}
}

// PortalsAt returns the numbers of those that have a move from p or, if backward is set, onto it.
func (w *World) PortalsAt(p image.Point, backward bool) []int32 {
	numbers := w.Map.Portals.At(p)
	if numbers == nil || backward && !w.StandsOnFloor(p) {
		return nil
	}
	return numbers
}

// LinkEnds returns those of the 8×8 cells from a point on that a link leaves or, if backward is set, enters. A portal's count too.
func (w *World) LinkEnds(origin image.Point, backward bool) uint64 {
	return w.linksBy(backward).window(origin) | w.Map.Portals.numbers.window(origin)
}

// linksBy returns the links by the end that a search takes them from.
func (w *World) linksBy(backward bool) *byCell[Link] {
	if backward {
		return &w.Links.Entering
	}
	return &w.Links.Leaving
}

// lengthOfLink remembers the last that it converted, since that is slow and most links are alike.
func (w *World) lengthOfLink(number float64) length.Length {
	if number != w.lastLink.number {
		w.lastLink.number, w.lastLink.length = number, w.Scale.Of(number)
	}
	return w.lastLink.length
}

// LengthBetween returns the length that the cells' costs give a step or a jump.
func (w *World) LengthBetween(from, to image.Point, d geom.Direction) length.Length {
	entering := w.lengthInto(w.CellOf(to), d)
	if !w.Rules.MeanCost || w.LayerForbids(from) {
		return entering
	}
	return w.Scale.Halve(w.Scale.Add(entering, w.lengthInto(w.CellOf(from), d)), 1)
}

// BreakPrice returns that of a cell's wall, or math.MaxUint64 if 64 bits cannot hold it.
func (w *World) BreakPrice(cell int) uint64 {
	overflow, price := bits.Mul64(uint64(w.Rules.BreakPrice), uint64(w.Rules.Terrain[w.terrainOf(cell)].Strength))
	if overflow != 0 {
		return math.MaxUint64
	}
	return price
}

// affords reports which of the prices are set, and within an allowance.
func (w *World) affords(allowance uint64) (aBreak, aJump bool) {
	// A price of 0 wraps round to the greatest number here.
	return uint64(w.Rules.BreakPrice)-1 < allowance, uint64(w.Rules.JumpPrice)-1 < allowance
}

// LayerForbids reports whether a cell's number in the cost layer is not finite.
func (w *World) LayerForbids(p image.Point) bool {
	return w.measured.layer.Bedrock && costlayer.IsBedrock(w.Rules.Costs.Numbers[w.CellOf(p)])
}

// IsFenced reports whether there is a fence from a cell to its neighbour.
func (w *World) IsFenced(from, to image.Point) bool {
	return w.measured.fenced && w.Map.Fences.Has(from, to)
}
