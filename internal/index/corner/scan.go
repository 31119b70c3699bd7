package corner

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/model"
)

// A scan finds the corners that a route from one cell can come to first. In each wedge it walks
// along one direction, the spine, and from each cell there looks along the other. A corner or an
// obstacle hides all that lies behind it in both, so each look is no longer than the last:
//
//	      / . . c            c  a corner that is found
//	    / . . . . #
//	  / . . . . . . . c
//	S . . . . . . . . . . #

// A Neighbour is a corner that a scan has found. Any order of the moves there is legal.
type Neighbour struct {
	Corner int32
	Units  uint32
}

// A Scanner holds the state of one scan at a time.
type Scanner struct {
	*Map
	Units [2]uint32 // of a straight move, and of a diagonal one
	Found []Neighbour
	Work  int // the words that the last scan read, roughly

	from     image.Point
	allCount model.Directions // all directions if every corner counts, and otherwise none
}

// wedges holds each spine, with the two directions that are looked along from it.
var (
	diagonalWedges = [][3]model.Direction{
		{model.SouthEast, model.East, model.South}, {model.NorthWest, model.West, model.North},
		{model.SouthWest, model.West, model.South}, {model.NorthEast, model.East, model.North},
	}
	straightWedges = [][3]model.Direction{{model.South, model.East, model.West}, {model.North, model.East, model.West}}
)

// Edges finds the corners that a floor cell reaches with no other corner in the way.
func (s *Scanner) Edges(from image.Point) {
	s.allCount = model.AllDirections
	s.scan(from, 1<<62)
}

// FirstTurns finds corners such that, if a shortest route from a floor cell has a hindered turn, one as
// short passes one of them before it. It passes over those at which a route from there turns
// freely, which on a ragged wall are most. It gives up, with false, after about so much work.
func (s *Scanner) FirstTurns(from image.Point, mostWork int) bool {
	if s.at(from).arrivals != 0 {
		s.Found, s.Work = append(s.Found[:0], Neighbour{Corner: s.numberOf(from)}), 1
		return true
	}
	s.allCount = 0
	return s.scan(from, mostWork)
}

func (s *Scanner) scan(from image.Point, mostWork int) bool {
	s.Found, s.Work, s.from = s.Found[:0], 0, from
	wedges, straights := straightWedges, model.West+1
	if s.diagonals {
		wedges, straights = diagonalWedges, model.North+1
	}
	var reach [4]int
	for d := range straights {
		reach[d] = s.look(from, d, 1<<30, 1<<d)
	}
	for _, wedge := range wedges {
		if s.walk(wedge, reach[wedge[1]&3], reach[wedge[2]&3]); s.Work > mostWork {
			return false
		}
	}
	return true
}

// walk follows a spine, given how far its two looks may first go.
func (s *Scanner) walk(wedge [3]model.Direction, reachA, reachB int) {
	spine, a, b, p := wedge[0]&7, wedge[1]&3, wedge[2]&3, s.from
	heading, lines := model.Headings[spine], s.open
	atA, atB := lines.Heading[a].Position(p)+1, lines.Heading[b].Position(p)+1
	stepA, stepB := lines.Heading[a].Position(p.Add(heading))+1-atA, lines.Heading[b].Position(p.Add(heading))+1-atB
	for here := s.at(p); here.exits>>spine&1 != 0; s.Work++ {
		p, atA, atB = p.Add(heading), atA+stepA, atB+stepB
		if here = s.at(p); here.arrivals&(1<<spine|s.allCount) != 0 {
			s.add(p)
			return
		}
		if s.openFrom(atA) < reachA {
			reachA = s.look(p, a, reachA, 1<<spine|1<<a)
		}
		if s.openFrom(atB) < reachB {
			reachB = s.look(p, b, reachB, 1<<spine|1<<b)
		}
	}
}

// cellsInWord is how many of a line's cells one load is sure to hold.
const cellsInWord = 56

// openFrom returns how many cells of a line, from a position on, are floor and no corner. It counts
// no further than cellsInWord.
func (s *Scanner) openFrom(position int64) int {
	word := binary.LittleEndian.Uint64(s.open.Bits[position>>3:]) >> (position & 7)
	return bits.TrailingZeros64(^word | 1<<cellsInWord)
}

// look goes at most so many cells from p. It stops before an obstacle, or at a corner that hinders
// one of the arrivals, and returns how many cells it has passed.
func (s *Scanner) look(p image.Point, d model.Direction, reach int, arrivals model.Directions) (passed int) {
	first := s.open.Heading[d&3].Position(p) + 1
	for ; ; s.Work++ {
		open := s.openFrom(first + int64(passed))
		if passed += open; passed >= reach {
			return reach
		}
		if open == cellsInWord {
			continue
		}
		stop := p.Add(model.Headings[d&3].Mul(passed + 1))
		hindered := s.at(stop).arrivals
		if hindered == 0 {
			return passed
		}
		if hindered&(arrivals|s.allCount) != 0 {
			s.add(stop)
			return passed
		}
		passed++
	}
}

func (s *Scanner) add(p image.Point) {
	s.Found = append(s.Found, Neighbour{s.numberOf(p), s.Between(s.from, p)})
}

// Between returns the units of the wedge between two cells.
func (s *Scanner) Between(a, b image.Point) uint32 {
	dx, dy := model.Apart(a, b)
	return uint32(max(dx, dy))*s.Units[0] + uint32(min(dx, dy))*(s.Units[1]-s.Units[0])
}
