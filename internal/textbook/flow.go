package textbook

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper"
)

// A Flow is the baseline for a field on a map that changes: Dijkstra's algorithm from the goal, with a
// binary heap, run afresh each time. It knows terrain, doors, break lengths and free links, on squares,
// and breaks at a price of 1, for which it goes over (cell, spent) and drops the routes that another dominates.
// Like [Gated], it keeps each cell's legal directions as a byte, and its lengths must be whole numbers.
type Flow struct {
	*Baseline
	world  World
	budget int32
	shift  uint // of a cell's number in a state

	entries []byte   // by cell: bit d is set if the move onto it in direction d is legal
	breaks  []uint32 // by cell: what breaking it adds, in straight moves
	linked  []bool   // by cell: a link enters it
	links   map[int32][]linkTo
	next    []int32 // by state: the cell after it
	moves   []move
}

// NewFlow reads a world, whose links must stay as they are.
func NewFlow(w World, budget int) *Flow {
	f := &Flow{Baseline: NewBaseline(w), world: w, budget: int32(budget), shift: spentBits(budget), links: map[int32][]linkTo{}}
	cells := len(f.kinds)
	f.entries, f.breaks, f.linked, f.next, f.lengths = make([]byte, cells), make([]uint32, cells), make([]bool, cells), make([]int32, cells<<f.shift), make([]uint64, cells<<f.shift)
	for _, l := range w.Links {
		f.linked[f.cell(l.To)] = true
		f.links[f.cell(l.To)] = append(f.links[f.cell(l.To)], linkTo{f.cell(l.From), uint64(max(l.Length, 1)) * straightUnits})
	}
	f.world.Links = nil
	f.read(w.Cells.Bounds())
	return f
}

// Edited reads a cell again.
func (f *Flow) Edited(p image.Point) {
	f.read(image.Rect(p.X-1, p.Y-1, p.X+2, p.Y+2).Intersect(f.world.Cells.Bounds()))
}

// read works out some cells, and the moves from them.
func (f *Flow) read(area image.Rectangle) {
	w := &f.world
	for i := range area.Dx() * area.Dy() {
		p := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
		cell := f.cell(p)
		if f.costs[cell], f.breaks[cell], f.kinds[cell] = byte(w.cost(p)), 0, floor; w.kind(p) != sapper.Floor {
			strength := max(w.terrain(p).Strength, 1)
			f.breaks[cell], f.kinds[cell] = uint32(w.Rules.BreakLength)*uint32(strength), byte(strength)
		}
		for d, offset := range f.offsets {
			f.entries[cell+offset] &^= 1 << d
		}
		f.moves = w.appendMoves(f.moves[:0], p)
		for _, m := range f.moves {
			f.entries[f.cell(m.At)] |= 1 << directionOf(m.At.Sub(p))
		}
	}
}

// Dijkstra finds the routes from every cell to a goal.
func (f *Flow) Dijkstra(goal image.Point) {
	clear(f.lengths) // which are inverted, so that 0 is none
	lengths, next, shift, mask := f.lengths, f.next, f.shift&31, int32(1)<<f.shift-1
	offer := func(from, spent, to int32, length uint64) {
		state := from<<shift | spent
		if ^length <= lengths[state] {
			return
		}
		f.heap.push(entry{key: length, state: state})
		for last := from<<shift | f.budget; state <= last && ^length > lengths[state]; state++ { // it serves a greater budget too
			lengths[state], next[state] = ^length, to
		}
	}
	for offer(f.cell(goal), 0, f.cell(goal), 0); len(f.heap) > 0; {
		e := f.heap.pop()
		cell, spent := e.state>>shift, e.state&mask
		if e.key != ^lengths[e.state] || spent > 0 && e.key == ^lengths[e.state-1] {
			continue
		}
		spent += int32(f.kinds[cell]) * int32(f.world.Rules.BreakPrice)
		if spent > f.budget {
			continue
		}
		broken, cost := e.key+uint64(f.breaks[cell])*straightUnits, uint64(f.costs[cell])
		longer := [2]uint64{broken + cost*straightUnits, broken + cost*diagonalUnits}
		for open := f.entries[cell]; open != 0; open &= open - 1 {
			d := bits.TrailingZeros8(open) & 7
			offer(cell-f.offsets[d], spent, cell, longer[d/4])
		}
		if f.linked[cell] && f.kinds[cell] == floor {
			for _, l := range f.links[cell] {
				offer(l.cell, spent, cell, e.key+l.units)
			}
		}
	}
}

// From returns the cell after one, and the length from there with so much left to spend, as of the last Dijkstra.
func (f *Flow) From(p image.Point, left int64) (next image.Point, length float64, found bool) {
	state := f.cell(p)<<f.shift | int32(left)
	return f.point(f.next[state]), float64(^f.lengths[state]) / straightUnits, f.lengths[state] != 0
}
