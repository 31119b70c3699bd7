package patch

import (
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A leap is a move that the kernel cannot take, because it leaves the patch or because its weight is not
// a number for each of its two cells. After a visit, the search asks package model for the leaps from each
// cell that was lowered, and takes them one by one. Jumps have a faster way; see jumps.go.

// leapKinds is a set of the kinds of leap that a problem has.
type leapKinds uint8

const (
	links leapKinds = 1 << iota
	jumps
	offLayerBedrock // with mean costs, a step off a start whose cost is not finite, which counts the other cell's twice
	edgeLeaps       // see edges.go
	verticalMoves   // see vertical.go
	pricedVertical  // those of them that lead to another plane
)

func leapKindsOf(p *engine.Problem) leapKinds {
	w, f := p.World, p.Features
	when := func(kind leapKinds, has bool) leapKinds { return kind * leapKinds(bit.If(has)) }
	startsOffCosts := f.Has(model.MeanCosts|model.LayerBedrock) &&
		(p.Extent == engine.FieldToGoals || w.LayerForbids(p.From) || slices.ContainsFunc(p.OrFrom, w.LayerForbids))
	return when(links, f&model.AnyLinks != 0) | when(jumps, f.Has(model.Jumps)) | when(offLayerBedrock, startsOffCosts) |
		when(edgeLeaps, f.Has(model.Wrapped)) | when(verticalMoves, f.Has(model.Vertical))
}

// A leap records how the search came to a cell, if not by a step of the kernel. Tracing
// needs it, since the World may have changed by then. A cell has one for its last such leap, and one if it is a root.
type leap[L kernel.Lane] struct {
	recorded   uint64 // the cells of this record and of the earlier ones, which spares most looks through them
	weight     L      // of the move, or the root's handicap; Unreached if the move or the root has gone
	cell, from int32  // their numbers in the map
	price      uint32 // if it comes from a lower plane; 0 if it stays within one
	earlier    int32  // the record before this one, in the patch that owns the cell
	action     model.Action
}

func (l *leap[L]) isRoot() bool { return l.action == model.Start }

// takeLeaps takes those from some cells of a patch that stay within the plane.
func (s *Search[L]) takeLeaps(r *run.Run, p *record, cells uint64) {
	f, kinds := s.lengths, s.leaping
	if kinds&jumps != 0 {
		s.takeJumps(r, p, f.plane.parts[f.ids[f.placeOf(p)]], cells, 0)
	}
	if kinds&verticalMoves != 0 {
		s.takeVertical(r, p, cells)
	}
	kinds &^= jumps | verticalMoves
	if kinds == 0 {
		return
	}
	for cells &= s.leapEnds(p, f.sense, kinds); cells != 0; cells &= cells - 1 {
		from := p.pointOf(bits.TrailingZeros64(cells))
		own := f.At(from)
		moves := s.leapsTo(r, from, f.sense, s.allowance, func(to image.Point) bool { return f.Has(to) && f.At(to) > own })
		for i := range moves {
			s.takeLeap(r, f.At(from), s.leapOf(&moves[i], int32(f.CellOf(from)), moves[i].Cell))
		}
		for _, number := range s.problem.World.PortalsAt(from, f.sense == Backward) {
			s.takePortal(r, number, from)
		}
	}
}

// takePortal takes the moves of one from a cell, unless the plane has taken them from a cell that is no longer.
func (s *Search[L]) takePortal(r *run.Run, number int32, from image.Point) {
	f, w := s.lengths, s.problem.World
	before := f.At(from)
	if before >= *s.portals.Read(number) {
		return
	}
	*s.portals.Write(r, number) = before
	r.Worked(len(w.Map.Portals.All()[number].Cells))
	l := leap[L]{weight: f.weights.Move(w.Map.Portals.All()[number].Length, 0), from: int32(f.CellOf(from)), action: model.TakeLink}
	for m := range w.ThroughPortal(number, from, f.sense == Backward) {
		l.cell = m.Cell
		s.takeLeap(r, before, l)
	}
}

// forgetPortals begins a plane.
func (s *Search[L]) forgetPortals(r *run.Run) {
	s.portals.Reset(r, len(s.problem.World.Map.Portals.All()), kernel.Unreached[L]())
}

// allLeapsAt is leapsAt with those too, for a repair.
func (s *Search[L]) allLeapsAt(r *run.Run, at image.Point, sense Sense) []model.Move {
	w := s.problem.World
	budget := uint64(s.problem.Budget)
	s.leapsAt(r, at, sense, budget)
	s.appendJumps(at, w.Straight, sense, budget, false)
	s.moves = w.AppendVertical(s.moves, at, s.allowance, sense == Backward)
	for _, number := range w.PortalsAt(at, sense == Backward) {
		for m := range w.ThroughPortal(number, at, sense == Backward) {
			s.moves = run.Push(r, s.moves, m)
		}
	}
	return s.moves
}

// leapOf returns the record of a move that the search would take from one cell to another.
func (s *Search[L]) leapOf(m *model.Move, from, to int32) leap[L] {
	f := s.lengths
	l := leap[L]{weight: f.weights.Of(m), cell: to, from: from, action: m.Action}
	// These have a faster way, whose weights may be rounded otherwise. A move must always weigh the same.
	switch ends := [2]int{int(from), int(to)}; {
	case geom.IsVertical(m.Direction):
		l.weight = f.weights.ofVertical(ends[f.sense&1], ends[^f.sense&1], m.Action == model.Break)
	case m.Action == model.Jump && s.problem.Features&model.Directed != 0 && !f.wraps(m, from, to):
		l.weight = f.jumpWeight(f.PointOf(ends[0]), f.PointOf(ends[1]))
	}
	if m.Price > s.allowance {
		l.price = uint32(m.Price)
	}
	return l
}

// takeLeap offers a cell the way by a move from another, which has some length.
func (s *Search[L]) takeLeap(r *run.Run, before L, l leap[L]) {
	f := s.lengths
	if to := f.PointOf(int(l.cell)); before+l.weight <= s.horizon && s.lower(r, to, before+l.weight) {
		f.noteLeap(r, f.ownerOf(to), bitInOwner(to), l)
	}
}

// noteLeap makes one the last onto its cell, given that cell's owner and its bit there.
func (f *Lengths[L]) noteLeap(r *run.Run, id int32, cell uint64, l leap[L]) {
	last := f.patches[id].lastLeap
	for i := last; f.leaps[i].recorded&cell != 0; i = f.leaps[i].earlier {
		if old := &f.leaps[i]; old.cell == l.cell && !old.isRoot() {
			old.weight, old.from, old.price, old.action = l.weight, l.from, l.price, l.action
			return
		}
	}
	f.addLeap(r, id, cell, l)
}

func (f *Lengths[L]) addLeap(r *run.Run, id int32, cell uint64, l leap[L]) {
	owner := &f.patches[id]
	f.leaps = run.Grow(r, f.leaps, 1)[:len(f.leaps)+1]
	added := &f.leaps[len(f.leaps)-1]
	added.weight, added.cell, added.from, added.price, added.action = l.weight, l.cell, l.from, l.price, l.action
	added.earlier, added.recorded = owner.lastLeap, f.leaps[owner.lastLeap].recorded|cell
	owner.lastLeap = int32(len(f.leaps) - 1)
}

// bitInOwner returns a cell as a set of those of the patch that owns it.
func bitInOwner(at image.Point) uint64 { return 1 << (uint32(at.Y)%pitch*8 + uint32(at.X)%pitch) }

// leapsFrom yields a record and all that are earlier: those for the cells that one patch owns.
func (f *Lengths[L]) leapsFrom(last int32) func(yield func(*leap[L]) bool) {
	return func(yield func(*leap[L]) bool) {
		for i := last; i != 0 && yield(&f.leaps[i]); {
			i = f.leaps[i].earlier
		}
	}
}

// leapOnto returns the record of the last leap onto a cell, or nil.
func (f *Lengths[L]) leapOnto(at image.Point) *leap[L] {
	return f.findLeap(f.patches[f.ownerOf(at)].lastLeap, at)
}

func (f *Lengths[L]) findLeap(last int32, at image.Point) *leap[L] {
	cell := int32(f.CellOf(at))
	for l := range f.leapsFrom(last) {
		if l.cell == cell && !l.isRoot() {
			return l
		}
	}
	return nil
}

// leapEnds returns cells of a patch from which a search in one sense may have a leap of some kinds. Each cell that has
// one is among those of some patch that holds it.
func (s *Search[L]) leapEnds(p *record, sense Sense, kinds leapKinds) uint64 {
	w, origin := s.problem.World, p.origin()
	var ends [2]uint64 // by sense: the cells that a leap leaves, and those that one enters
	if kinds&links != 0 {
		ends[sense] = w.LinkEnds(origin, sense == Backward) & kernel.Owned
	}
	if kinds&jumps != 0 {
		ends[sense] |= besideWalls(w, origin) & kernel.Owned
	}
	if kinds&edgeLeaps != 0 {
		ends[sense] |= s.edgeLeapEnds(origin) & kernel.Owned
	}
	if kinds&verticalMoves != 0 {
		ends[sense] |= kernel.Owned
	}
	if kinds&pricedVertical != 0 {
		ends[sense] |= s.verticalBreakEnds(p, sense) & kernel.Owned
	}
	inMap := s.lengths.inMap(origin)
	if kinds&offLayerBedrock != 0 && p.floor|p.walls != inMap {
		forbidden := forbiddenAmong(inMap&^(p.floor|p.walls), w, origin)
		ends[Forward] |= forbidden
		ends[Backward] |= widened(forbidden)
	}
	return ends[sense] & inMap
}

// besideWalls returns at least the cells that a patch owns, and that share a side with a wall.
func besideWalls(w *model.World, origin image.Point) uint64 {
	g := w.Grid
	own := g.Window(g.Wall, origin)
	toWest, toNorth := g.Window(g.Wall, origin.Sub(geom.Headings[geom.East])), g.Window(g.Wall, origin.Sub(geom.Headings[geom.South]))
	cells := toWest | toNorth | bitgrid.West(own) | bitgrid.North(own)
	if w.Layout != geom.Squares {
		cells |= g.Window(g.Wall, origin.Sub(geom.Headings[geom.SouthEast])) | bitgrid.North(toWest) | bitgrid.West(toNorth) | bitgrid.North(bitgrid.West(own))
	}
	return cells
}

// leapsAt lists the leaps that a search in one sense takes from a cell, but for a portal's and for those that have a faster way. The next call overwrites them.
func (s *Search[L]) leapsAt(r *run.Run, at image.Point, sense Sense, allowance uint64) []model.Move {
	return s.leapsTo(r, at, sense, allowance, s.lengths.Has)
}

// leapsTo is leapsAt, but may leave out those to cells that are not wanted.
func (s *Search[L]) leapsTo(r *run.Run, at image.Point, sense Sense, allowance uint64, isWanted func(image.Point) bool) []model.Move {
	w := s.problem.World
	s.moves = w.AppendLinks(s.moves[:0], at, allowance, sense == Backward)
	for d := geom.East; s.leaping&offLayerBedrock != 0 && d <= geom.NorthEast; d++ {
		other := w.Onward(at, d)
		from, to := at, other
		if sense == Backward {
			from, to = other, at
		}
		if !w.Has(other) || !w.LayerForbids(from) || !isWanted(other) {
			continue
		}
		if m, legal := w.MoveBetween(from, to); legal && m.Price <= allowance {
			m.Cell = int32(w.CellOf(other))
			s.moves = append(s.moves, m)
		}
	}
	if s.kinds&edgeLeaps != 0 {
		s.appendEdgeLeaps(at, sense, allowance, isWanted)
	}
	if s.kinds&verticalMoves != 0 && allowance > s.allowance {
		s.appendPricedVertical(at, sense, allowance)
	}
	r.Worked(1 + len(s.moves))
	return s.moves
}
