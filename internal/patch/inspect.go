package patch

import (
	"image"

	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// These serve the tests alone. In a test file of this package they would make go test compile every engine a second time.

// EachMove visits the moves that a search which has begun would take from the cells of every patch, with their weights.
func EachMove[L kernel.Lane](s *Search[L], r *run.Run, visit func(from, to image.Point, weight L)) {
	places := PlacesHolding(s.lengths.Bounds())
	for place := range places.Dx() * places.Dy() {
		id := s.patchAt(r, int32(place%places.Dx()), int32(place/places.Dx()))
		p, k := &s.lengths.patches[id], s.kernel
		s.writeSteps(r, p)
		for cell := range 64 {
			for d, step := range kernel.CellSteps {
				leaving, entering := k.SheetsOf(d)
				if k.Open[d]>>cell&1 != 0 && s.lengths.Has(p.pointOf(cell-step)) {
					visit(p.pointOf(cell-step), p.pointOf(cell), leaving[cell-step]+entering[cell])
				}
			}
			var leaps []model.Move
			if s.leapEnds(p, s.lengths.sense, s.leaping)>>cell&1 != 0 {
				leaps = s.allLeapsAt(r, p.pointOf(cell), s.lengths.sense)
			}
			for _, m := range leaps {
				visit(p.pointOf(cell), s.lengths.PointOf(int(m.Cell)), s.leapOf(&m, int32(s.lengths.CellOf(p.pointOf(cell))), m.Cell).weight)
			}
		}
	}
}

// HasMadePass reports whether a search has ever left the order of its keys.
func HasMadePass[L kernel.Lane](s *Search[L]) bool { return len(s.queue.pass.due) > 0 }
