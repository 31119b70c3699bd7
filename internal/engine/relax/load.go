package relax

import (
	"math/bits"

	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// load prepares a patch for its first visit, or for the first after an edit.
func (s *Search[L]) load(r *run.Run, p *patch[L]) {
	problem, f, origin := s.problem, s.field, p.pointOf(0)
	w := problem.World
	var steps model.PatchSteps
	w.StepsIn(&steps, origin, problem.Features, problem.Budget, s.breakable)
	entered, left := s.sheets.sheetsFor(r, &p.ownSheets, origin, steps.Walls)
	if from := &steps.From; f.backward { // a step of the search is a move the other way
		for d := 0; d < 8; d += 2 {
			p.Open[d], p.Open[d+1] = from[d+1], from[d]
		}
		p.Leaving, p.Entering = entered, left
	} else {
		for d := range from {
			p.Open[d] = bits.RotateLeft64(from[d], kernel.CellSteps[d])
		}
		p.Leaving, p.Entering = left, entered
	}
	// A route may start on any cell, but no other passes through one that cannot be entered.
	// So those get no length here, but for a query's start.
	if p.Wanted = steps.Enterable; p.holds(s.start) {
		p.Wanted |= 1 << p.cellOf(s.start)
	}
	if p.leaping = 0; problem.Features&(model.Jumps|model.FreeLinks|model.PricedLinks) != 0 {
		p.leaping = w.LeapsIn(origin, problem.Features, f.backward) & ownedCells
	}
	axial := w.Layout.Axial(origin)
	p.X, p.Y, p.Parity = int32(axial.X), int32(axial.Y), int32(w.Layout.Parity(origin))
	p.walls, p.loaded, s.kernel.Sheets = steps.Walls, true, f.sheets.all
}
