package budget

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/history"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// FitsKernel reports whether a [kernel.Sweep] that keeps so many bytes for each tile
// can take a problem, and leave half of the memory for its history. The start must be
// floor, because the kernel would charge for it.
func FitsKernel(r *run.Run, p *engine.Problem, bytesPerTile int64) bool {
	g := p.World.Grid
	return max(g.Width, g.Height) <= kernel.MostSide && g.IsFloor(p.From) &&
		int64(len(g.Floor))*bytesPerTile <= min(r.Limit, math.MaxInt)/2
}

// visitsPerCall bounds a kernel's run, during which nothing can stop it.
const visitsPerCall = 256

// A Feeder runs a [kernel.Sweep] whose records are of type T. The kernel takes no
// memory, so the Feeder makes room before each call, and keeps the history.
type Feeder[T any] struct{ history.History[T] }

// Forget clears the last search. It calls wipe, for the engine to clear its own part,
// with each tile that was visited, or was queued and left.
func (f *Feeder[T]) Forget(k *kernel.Sweep, wipe func(tile int)) {
	for _, tile := range k.Touched {
		f.Tiles[tile] = kernel.TileState{}
		wipe(int(tile))
	}
	k.Touched = k.Touched[:0]
	for _, queue := range [...]*[]kernel.QueuedTile{&k.Own, &k.Away, &k.Toward, &k.NextOwn, &k.NextAway} {
		for _, q := range *queue {
			f.Tiles[q.Index()] = kernel.TileState{}
			wipe(q.Index())
		}
		*queue = (*queue)[:0]
	}
}

// Begin aims the sweep, and queues the start's tile.
func (f *Feeder[T]) Begin(r *run.Run, p *engine.Problem, k *kernel.Sweep) {
	f.prepare(r, p.World.Grid, k, p.Steps)
	k.Begin(p.World.Grid, p.From, p.Goals[0])
}

// BeginOutward is Begin for an outward sweep, which always records.
func (f *Feeder[T]) BeginOutward(r *run.Run, g *bitgrid.Grid, root image.Point, k *kernel.Sweep) {
	f.prepare(r, g, k, true)
	k.BeginOutward(g, root)
}

func (f *Feeder[T]) prepare(r *run.Run, g *bitgrid.Grid, k *kernel.Sweep, records bool) {
	f.Reset(r, len(g.Floor))
	k.Tiles, k.Recording, k.NextOwn = f.Tiles, bit.If(records), run.Grow(r, k.NextOwn, 1)
}

// RunLevel runs a level, and reports whether the next has work. A visit appends at
// most perVisit records to the kernel's slice of them.
func (f *Feeder[T]) RunLevel(r *run.Run, k *kernel.Sweep, records *[]T, level, perVisit int, runKernel func(kernel.InstructionSet)) bool {
	k.BeginLevel(level)
	k.Own, k.Away = ended(r, k.Own, 0), ended(r, k.Away, 0)
	for k.Visits = 0; k.Visits == 0; { // a kernel that has visits left has finished the level
		k.Toward, k.Touched = ended(r, k.Toward, 4*visitsPerCall+1), run.Grow(r, k.Touched, visitsPerCall)
		k.NextOwn, k.NextAway = run.Grow(r, k.NextOwn, visitsPerCall+1), run.Grow(r, k.NextAway, 4*visitsPerCall+1)
		f.Headers, f.Records = run.Grow(r, f.Headers, perVisit*visitsPerCall), run.Grow(r, f.Records, perVisit*visitsPerCall)
		k.Headers, *records, k.Visits = f.Headers, f.Records, visitsPerCall
		runKernel(r.Instructions)
		f.Headers, f.Records = k.Headers, f.Records[:len(k.Headers)]
		r.Worked(visitsPerCall - k.Visits)
	}
	return len(k.NextOwn)+len(k.NextAway) > 0
}

// ended returns a queue with a 0 just past its length, and room for n more tiles.
func ended(r *run.Run, queue []kernel.QueuedTile, n int) []kernel.QueuedTile {
	queue = run.Grow(r, queue, n+1)
	queue[:len(queue)+1][len(queue)] = 0
	return queue
}
