package model

import (
	"image"
	"maps"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
)

// UnitKinds is a set of up to 64 kinds of unit, a bit each.
type UnitKinds uint64

// A Link is a one-way move between any two cells. The public type documents its fields.
type Link struct {
	From, To image.Point
	Length   float64
	Instant  bool
	Price    int64
	ClosedTo UnitKinds
}

// LengthOf returns the length that a link's fields stand for.
func LengthOf(l *Link) float64 {
	if l.Length == 0 && !l.Instant {
		return 1
	}
	return l.Length
}

// Links holds a map's links, by both of their ends.
type Links struct {
	Leaving, Entering LinkEnds
	count             int
	// The classes tell a search what the links are like without its reading them all.
	classes   map[linkClass]int // how many are of each
	mostAtEnd int               // that any one cell has had
	version   uint64
}

// Bytes returns about how much memory the links take. Each is listed at both ends, in Go maps.
func (s *Links) Bytes() int64 { return 400 * int64(s.count) }

// A linkClass is coarse, so that there are few however many links there are.
type linkClass struct {
	closedTo  UnitKinds
	priceBits int // 0 for a free link
	lengths   length.Numbers
}

func (l *Link) class() linkClass {
	return linkClass{l.ClosedTo, bits.Len64(uint64(l.Price)), length.NumbersOf(LengthOf(l)).Class()}
}

// Count returns how many links there are.
func (s *Links) Count() int { return s.count }

// Add adds a valid link, beside any that equal it.
func (s *Links) Add(l Link) {
	if s.classes == nil {
		s.classes = map[linkClass]int{}
	}
	s.mostAtEnd = max(s.mostAtEnd, s.Leaving.add(l.From, l), s.Entering.add(l.To, l))
	s.classes[l.class()]++
	s.count++
	s.version++
}

// Remove removes one link that equals l, and reports whether there was one.
func (s *Links) Remove(l Link) bool {
	if !s.Leaving.remove(l.From, l) {
		return false
	}
	s.Entering.remove(l.To, l)
	s.count--
	class := l.class()
	s.classes[class]--
	if s.classes[class] == 0 {
		delete(s.classes, class)
	}
	s.version++
	return true
}

// All returns the links in the reading order of the cells that they leave.
func (s *Links) All() (all []Link) {
	for _, from := range slices.SortedFunc(maps.Keys(s.Leaving.byCell), geom.ReadingOrder) {
		all = append(all, s.Leaving.byCell[from]...)
	}
	return all
}

// differences visits the cells that different links leave in two maps.
func (s *Links) differences(other *Links, visit func(image.Point)) {
	var cells []image.Point
	for _, side := range [...]*Links{s, other} {
		for from := range side.Leaving.byCell {
			if !slices.Equal(s.Leaving.byCell[from], other.Leaving.byCell[from]) {
				cells = append(cells, from)
			}
		}
	}
	slices.SortFunc(cells, geom.ReadingOrder) // a Go map's order would differ from run to run
	for _, from := range slices.Compact(cells) {
		visit(from)
	}
}

func (s *Links) cloneOn(grid *bitgrid.Grid) Links {
	return Links{s.Leaving.cloneOn(grid), s.Entering.cloneOn(grid), s.count, maps.Clone(s.classes), s.mostAtEnd, 0}
}

// LinkEnds lists links by one of their ends. It takes no memory until it has one.
type LinkEnds struct {
	grid   *bitgrid.Grid // for its tiles, and its journal
	cells  []uint64      // those that have a link, as a bitmap of tiles
	byCell map[image.Point][]Link
}

// At returns the links that have this end.
func (e *LinkEnds) At(end image.Point) []Link {
	if e.cells == nil || e.cells[e.grid.Tile(end)]&bitgrid.Bit(end) == 0 {
		return nil
	}
	return e.byCell[end]
}

// Window returns the ends among the 8×8 cells from a point on.
func (e *LinkEnds) Window(origin image.Point) uint64 {
	if e.cells == nil {
		return 0
	}
	return e.grid.Window(e.cells, origin)
}

// All yields each end, in no fixed order.
func (e *LinkEnds) All(yield func(image.Point) bool) {
	for end := range e.byCell {
		if !yield(end) {
			return
		}
	}
}

// add returns how many links the end then has.
func (e *LinkEnds) add(end image.Point, l Link) int {
	if e.cells == nil {
		e.cells, e.byCell = make([]uint64, len(e.grid.Floor)), map[image.Point][]Link{}
	}
	e.cells[e.grid.Tile(end)] |= bitgrid.Bit(end)
	e.byCell[end] = append(e.byCell[end], l)
	e.grid.Touch(end)
	return len(e.byCell[end])
}

func (e *LinkEnds) remove(end image.Point, l Link) bool {
	i := slices.IndexFunc(e.byCell[end], func(other Link) bool {
		sameLength := LengthOf(&other) == LengthOf(&l)
		other.Length = l.Length
		return sameLength && other == l
	})
	if i < 0 {
		return false
	}
	e.byCell[end] = slices.Delete(e.byCell[end], i, i+1)
	if len(e.byCell[end]) == 0 {
		e.cells[e.grid.Tile(end)] &^= bitgrid.Bit(end)
		delete(e.byCell, end)
	}
	e.grid.Touch(end)
	return true
}

func (e *LinkEnds) cloneOn(grid *bitgrid.Grid) LinkEnds {
	c := LinkEnds{grid, slices.Clone(e.cells), maps.Clone(e.byCell)}
	for end, links := range c.byCell {
		c.byCell[end] = slices.Clone(links)
	}
	return c
}

// A linkSummary describes the links that are open to one unit.
type linkSummary struct {
	free, instant bool  // some link is
	leastPrice    int64 // no priced link costs less; 0 if there is none
	mostPrice     int64 // nor more
	lengths       length.Numbers
}

func (s *Links) summary(unit UnitKinds) linkSummary {
	var sum linkSummary
	for c := range s.classes {
		if c.closedTo&unit != 0 {
			continue
		}
		sum.free, sum.instant = sum.free || c.priceBits == 0, sum.instant || c.lengths.Most == 0
		if c.priceBits > 0 && (sum.leastPrice == 0 || 1<<(c.priceBits-1) < sum.leastPrice) {
			sum.leastPrice = 1 << (c.priceBits - 1)
		}
		sum.mostPrice = max(sum.mostPrice, int64(uint64(1)<<c.priceBits-1))
		sum.lengths = sum.lengths.With(c.lengths)
	}
	return sum
}
