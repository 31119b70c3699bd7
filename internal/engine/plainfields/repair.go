package plainfields

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/queue"
	"github.com/sapper/sapper/internal/run"
)

// A repair makes the package's equation hold again (Ramalingam and Reps, 1996). A state at which it fails is queued by the lesser of
// its length and the one that it should have. At its turn, it takes the new length if that is less. Otherwise it loses its own, and
// is queued again for the new one. Either way the states that depend on it are then checked.
type repair struct {
	queue  queue.Ties
	states []repaired // by ID in the queue
	field  *field
	grid   *bitgrid.Grid
}

// A repaired state is one whose tile may have no entry yet.
type repaired struct{ x, y, left int32 }

// mostTurns take about as long as a new field would. With no breaks they take a fraction of that, since patches then take over.
func mostTurns(f *field) int {
	if f.breaks == 0 {
		return 512 + len(f.Entries)/4
	}
	return 4096 + 2*len(f.Entries)
}

// run gives up after those.
func (s *repair) run(r *run.Run, g *bitgrid.Grid, f *field, affected []image.Point) bool {
	s.field, s.grid = f, g
	defer func() { s.field = nil }() // or the scratch would keep it alive
	s.queue.Reset(r)
	s.states = run.Push(r, s.states[:0], repaired{})
	for _, at := range affected {
		if tile := g.Tile(at); f.Numbers[tile] != 0 {
			f.entryOf(at).Floor, f.entryOf(at).Walls = g.Floor[tile], g.Wall[tile]
		}
	}
	for _, at := range affected {
		for left := range f.breaks + 1 {
			s.check(r, at, left)
		}
	}
	for turns := mostTurns(f); !s.queue.Empty(); turns-- {
		first := s.queue.Pop()
		if turns == 0 || first.High > longest {
			return false
		}
		next := s.states[first.ID]
		s.takeTurn(r, image.Pt(int(next.x), int(next.y)), int(next.left), ^inverted(first.High))
	}
	return true
}

// breaksFor is breaksAt, for any cell in the map or beside it.
func (s *repair) breaksFor(at image.Point) int {
	tile := s.grid.Tile(at)
	return breaksAt(s.grid.Floor[tile], s.grid.Wall[tile], bitgrid.Index(at))
}

// lengthsOf returns the length that a state has, and the one that its neighbours give it.
func (s *repair) lengthsOf(at image.Point, left int) (own, due inverted) {
	f := s.field
	own, left = f.stateAt(at, left), left+s.breaksFor(at)
	switch {
	case own == atRoot:
		return own, own
	case left > f.breaks:
		return own, 0
	}
	return own, oneLonger(f.bestBeside(at, left))
}

// check queues a state if it lacks the length that is due.
func (s *repair) check(r *run.Run, at image.Point, left int) {
	r.Worked(1)
	if own, due := s.lengthsOf(at, left); own != due {
		s.queue.Push(r, queue.Entry{High: uint64(^max(own, due)), ID: int32(len(s.states))})
		s.states = run.Push(r, s.states, repaired{int32(at.X), int32(at.Y), int32(left)})
	}
}

// takeTurn is given the length by which a state was queued, which may be out of date.
func (s *repair) takeTurn(r *run.Run, at image.Point, left int, queued inverted) {
	f := s.field
	own, due := s.lengthsOf(at, left)
	if own == due || max(own, due) != queued {
		return
	}
	if isLonger := due < own; isLonger {
		due = 0
	}
	number := f.numberOf(r, s.grid, f.Tile(at))
	f.Entries[number].Lengths[left][bitgrid.Index(at)] = due
	s.check(r, at, left)
	for _, heading := range geom.Headings[:4] {
		next := at.Add(heading)
		if breaks := s.breaksFor(next); breaks <= left {
			s.check(r, next, left-breaks)
		}
	}
}
