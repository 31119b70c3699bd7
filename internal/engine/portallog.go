package engine

import (
	"image"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A PortalLog lists the routes of a search over labels that have taken each portal. A route that one of those dominates
// need not take it, so a portal's cells are not each offered the moves from all the others.
type PortalLog struct {
	world    *model.World
	backward bool
	last     run.Pages[int32] // by portal and facing, the head of its list
	taken    []takenPortal
}

type takenPortal struct {
	model.Totals
	earlier int32 // 0 ends the list
}

// facings counts those of a route, with any.
const facings = 1 + len(geom.Headings)

// Reset begins a search.
func (log *PortalLog) Reset(r *run.Run, w *model.World, backward bool) {
	log.world, log.backward, log.taken = w, backward, run.Resize(r, log.taken[:0], 1)
	log.last.Reset(r, facings*len(w.Map.Portals.All()), 0)
}

// Take yields the moves through portals for a route that has come to a cell.
func (log *PortalLog) Take(r *run.Run, at image.Point, route model.Totals, facing geom.Facing) func(yield func(model.Move) bool) {
	return func(yield func(model.Move) bool) {
		for _, number := range log.world.PortalsAt(at, log.backward) {
			if log.admit(r, int32(facings)*number+int32(facing), route) {
				r.Worked(len(log.world.Map.Portals.All()[number].Cells))
				log.world.ThroughPortal(number, at, log.backward)(yield)
			}
		}
	}
}

// admit lists a route, unless another dominates it.
func (log *PortalLog) admit(r *run.Run, list int32, route model.Totals) bool {
	last := log.last.Write(r, list)
	for i := *last; i != 0; i = log.taken[i].earlier {
		if log.taken[i].Dominates(route) != 0 {
			return false
		}
	}
	log.taken = run.Push(r, log.taken, takenPortal{route, *last})
	*last = int32(len(log.taken) - 1)
	return true
}
