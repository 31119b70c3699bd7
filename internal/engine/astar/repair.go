package astar

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Repair first empties each cell whose move from its parent has changed, with all that descend from
// it. Every length that is left is that of a route. It then searches on from the cells round those
// and round the edits, which are the only ones whose moves can lower a length.
func (s *search) Repair(r *run.Run, p *engine.Problem, into engine.Field, affected []image.Point) bool {
	f := into.(*field)
	if f.frame != p.World.Frame { // the unit of length has changed
		return false
	}
	s.begin(r, p, f)
	s.plan.Onward, s.emptied = model.Onward{}, s.emptied[:0] // the cell before may not be expanded again
	s.around(r, affected, func(cell int32) {
		if !s.followsFromParent(f, cell) {
			s.empty(r, f, cell)
		}
	})
	for i := 0; i < len(s.emptied); i++ { //nolint:intrange // the list grows meanwhile
		r.Worked(s.world.WorkPerCell())
		for _, m := range s.movesAt(s.emptied[i], f.backward) {
			if child := f.cells.Read(m.Cell); child.hasParent() && child.parent == s.emptied[i] {
				s.empty(r, f, m.Cell)
			}
		}
	}
	s.around(r, affected, func(cell int32) { s.reopen(r, f, cell) })
	for _, cell := range s.emptied {
		r.Worked(s.world.WorkPerCell())
		for _, m := range s.movesAt(cell, !f.backward) {
			s.reopen(r, f, m.Cell)
		}
	}
	s.plant(r, p, f)
	s.search(r, f)
	return true
}

// around visits the cells within one row and one column of some points.
func (s *search) around(r *run.Run, points []image.Point, visit func(cell int32)) {
	for _, p := range points {
		r.Worked(9 * s.world.WorkPerCell())
		for i := range 9 {
			if near := p.Add(image.Pt(i%3-1, i/3-1)); near.In(s.world.Bounds()) {
				visit(int32(s.world.CellOf(near)))
			}
		}
	}
}

// movesAt lists the moves that leave a cell or, if onto is set, end there.
func (s *search) movesAt(cell int32, onto bool) []model.Move {
	if onto {
		return s.world.Predecessors(s.moves[:0], s.world.PointOf(int(cell)), 0)
	}
	return s.world.Successors(s.moves[:0], s.world.PointOf(int(cell)), geom.AllDirections, 0)
}

// followsFromParent reports whether the map still has the move that gave a cell its length, if one did.
func (s *search) followsFromParent(f *field, cell int32) bool {
	here := f.cells.Read(cell)
	return !here.hasParent() || slices.ContainsFunc(s.movesAt(here.parent, f.backward), func(m model.Move) bool {
		return m.Cell == cell && m.Way == here.way && f.cells.Read(here.parent).length.Plus(m.Length) == here.length
	})
}

func (s *search) empty(r *run.Run, f *field, cell int32) {
	s.emptied, *f.cells.Read(cell) = run.Push(r, s.emptied, cell), unreached
}

// reopen queues a cell to be expanded again, if it has a length.
func (s *search) reopen(r *run.Run, f *field, cell int32) {
	if here := f.cells.Read(cell); here.closed {
		here.closed = false
		s.queue.Push(r, here.length, cell)
	}
}
