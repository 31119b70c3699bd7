package patch

import (
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
)

// slants numbers the kinds of step that multiply a cell's cost by different factors. Each has a sheet.
type slants struct {
	count       int
	byDirection [8]uint8
	// A factor is a number and, where isDiagonal is 1, the diagonal's factor too.
	numbers    [mostSlants]float64
	isDiagonal [mostSlants]int
}

const mostSlants = 3

func (s *slants) set(w *model.World, f model.Features) {
	*s = slants{}
	if f&byEachStep != 0 { // the kernel Direct makes the others from it
		s.count, s.numbers[0] = 1, leastFactor(w)
		return
	}
	s.add(w, model.Across, nil)
	if f.Has(model.Diagonals) {
		s.add(w, model.Diagonal, s.byDirection[geom.SouthEast:])
	}
	if f.Has(model.Oblong) {
		s.add(w, model.Down, s.byDirection[geom.South:geom.SouthEast])
	}
}

// add makes a slant that of some directions.
func (s *slants) add(w *model.World, slant model.Slant, directions []uint8) {
	s.numbers[s.count], s.isDiagonal[s.count] = w.FactorOf(slant)
	for i := range directions {
		directions[i] = uint8(s.count)
	}
	s.count++
}

func (s *slants) of(d geom.Direction) int { return int(s.byDirection[d&7]) }

// isOblong reports whether the steps down are a kind of their own. It is then the last.
func (s *slants) isOblong() bool { return s.of(geom.South) != 0 }

// sheetsFrom returns theirs, given the first.
func (s *slants) sheetsFrom(first int32) kernel.Slants {
	return kernel.Slants{Across: first, Diagonal: first + int32(s.of(geom.SouthEast)), Down: first + int32(s.of(geom.South))}
}

// leastFactor returns that of the shortest kind of step.
func leastFactor(w *model.World) float64 { return min(w.Rules.CellWidth, w.Rules.CellHeight) }
