package plainfields

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/run"
)

// A flood is a breadth-first search over the states. An arrival that leaves no more than an earlier one at its cell is dropped.
type flood struct {
	// mostLeft has a byte for each cell, and for a border: 1 plus the most breaks that a route has had left on coming there, or 0.
	mostLeft []uint8
	stride   int

	arrivals []arrival
	frontier []arrival // those of them that could pay, and gained
}

type arrival struct {
	x, y int16
	left uint8 // only in the frontier: 1 plus the breaks left after paying
}

// arrivalsPerWork are about as quick as a tile's visit.
const arrivalsPerWork = 4

// fill reports false if a length is too great to store.
func (s *flood) fill(r *run.Run, g *bitgrid.Grid, root image.Point, f *field) bool {
	s.stride = g.Width + 2
	s.mostLeft = run.Resize(r, s.mostLeft, s.stride*(g.Height+2))
	clear(s.mostLeft)
	s.arrivals = run.Push(r, s.arrivals[:0], arrival{x: int16(root.X), y: int16(root.Y)})
	s.mostLeft[s.indexOf(s.arrivals[0])] = uint8(f.breaks + 1)
	for length := 0; length <= longest; length++ {
		r.Worked(1 + len(s.arrivals)/arrivalsPerWork)
		s.settle(r, g, f, atRoot-inverted(length))
		s.spread(r)
		if len(s.arrivals) == 0 {
			return true
		}
	}
	return false
}

func (s *flood) indexOf(a arrival) int { return (int(a.y)+1)*s.stride + int(a.x) + 1 }

// settle pays for each cell that was come to, and gives a length to the states that it has gained.
func (s *flood) settle(r *run.Run, g *bitgrid.Grid, f *field, length inverted) {
	frontier := run.Grow(r, s.frontier[:0], len(s.arrivals))
	for _, a := range s.arrivals {
		at := image.Pt(int(a.x), int(a.y))
		number, cell := f.numberOf(r, g, g.Tile(at)), bitgrid.Index(at)&63
		e := &f.Entries[number]
		left := int(s.mostLeft[s.indexOf(a)]) - 1 - breaksAt(e.Floor, e.Walls, cell)
		if left < 0 || e.Lengths[left][cell] != 0 {
			continue
		}
		frontier = append(frontier, arrival{a.x, a.y, uint8(left + 1)})
		for ; left >= 0 && e.Lengths[left][cell] == 0; left-- {
			e.Lengths[left][cell] = length
		}
	}
	s.frontier = frontier
}

// spread lists the cells beside the frontier to which it brings more breaks. It has no branch that is hard to predict.
func (s *flood) spread(r *run.Run) {
	arrivals, count := run.Resize(r, s.arrivals, 4*len(s.frontier)), 0
	mostLeft, stride := s.mostLeft, s.stride
	offer := func(index int, x, y int16, left uint8) {
		most := mostLeft[index]
		arrivals[count].x, arrivals[count].y = x, y
		count += bit.If(left > most)
		mostLeft[index] = uint8(max(uint32(most), uint32(left)))
	}
	for _, a := range s.frontier {
		index := s.indexOf(a)
		offer(index+1, a.x+1, a.y, a.left)
		offer(index-1, a.x-1, a.y, a.left)
		offer(index+stride, a.x, a.y+1, a.left)
		offer(index-stride, a.x, a.y-1, a.left)
	}
	s.arrivals = arrivals[:count]
}
