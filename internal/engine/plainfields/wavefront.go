package plainfields

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// A wavefront fills a field that has no breaks.
type wavefront struct{ kernel kernel.Wavefront }

// visitsAtOnce is how many the kernel makes between two counts of the work.
const visitsAtOnce = 128

// fill reports false if a level could have a length that is too great to store.
func (s *wavefront) fill(r *run.Run, g *bitgrid.Grid, root image.Point, f *field) bool {
	k := &s.kernel
	makeRoom := func() {
		for parity, queue := range k.Queues {
			k.Queues[parity] = run.Grow(r, queue, 5*visitsAtOnce)
		}
	}
	makeRoom()
	k.States, k.LastLevel = run.Resize(r, k.States, len(g.Floor)), (longest-g.Width-g.Height)/2
	k.Begin(g, root, &f.Tiles)
	defer k.End()
	for !k.Finished() {
		makeRoom()
		for k.Visits = visitsAtOnce; k.Visits > 0 && !k.Finished(); {
			k.Ready = f.readyEntries(r)
			k.Run(r.Instructions)
		}
		r.Worked(visitsAtOnce - k.Visits)
	}
	return !k.HasNextLevel()
}
