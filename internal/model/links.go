package model

import (
	"image"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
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

// length returns the length that the fields stand for.
func (l *Link) length() float64 {
	if l.Length == 0 && !l.Instant {
		return 1
	}
	return l.Length
}

// Links holds a map's links, by both of their ends.
type Links struct {
	leaving, entering linkEnds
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
	priceBits int     // 0 for a free link
	longest   float64 // the least power of two above the length, or 0
	places    int     // the length's decimal places
	decimal   bool    // it is a short decimal
}

func (l *Link) class() linkClass {
	c := linkClass{closedTo: l.ClosedTo, priceBits: bits.Len64(uint64(l.Price))}
	if _, c.places, c.decimal = asDecimal(l.length()); l.length() > 0 {
		_, exponent := math.Frexp(l.length())
		c.longest = math.Ldexp(1, exponent)
	}
	return c
}

// Add adds a valid link, beside any that equal it.
func (s *Links) Add(l Link) {
	if s.classes == nil {
		s.classes = map[linkClass]int{}
	}
	s.mostAtEnd = max(s.mostAtEnd, s.leaving.add(l.From, l), s.entering.add(l.To, l))
	s.classes[l.class()]++
	s.count++
	s.version++
}

// Remove removes one link that equals l, and reports whether there was one.
func (s *Links) Remove(l Link) bool {
	if !s.leaving.remove(l.From, l) {
		return false
	}
	s.entering.remove(l.To, l)
	s.count--
	if s.classes[l.class()]--; s.classes[l.class()] == 0 {
		delete(s.classes, l.class())
	}
	s.version++
	return true
}

// All returns the links in the reading order of the cells that they leave.
func (s *Links) All() (all []Link) {
	for _, from := range slices.SortedFunc(maps.Keys(s.leaving.byCell), geom.ReadingOrder) {
		all = append(all, s.leaving.byCell[from]...)
	}
	return all
}

// differences visits the cells that different links leave in two maps.
func (s *Links) differences(other *Links, visit func(image.Point)) {
	var cells []image.Point
	for _, side := range [...]*Links{s, other} {
		for from := range side.leaving.byCell {
			if !slices.Equal(s.leaving.byCell[from], other.leaving.byCell[from]) {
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
	return Links{s.leaving.cloneOn(grid), s.entering.cloneOn(grid), s.count, maps.Clone(s.classes), s.mostAtEnd, 0}
}

// linkEnds lists links by one of their ends. It takes no memory until it has one.
type linkEnds struct {
	grid   *bitgrid.Grid // for its tiles, and its journal
	cells  []uint64      // those that have a link, as a bitmap of tiles
	byCell map[image.Point][]Link
}

func (e *linkEnds) at(end image.Point) []Link {
	if e.cells == nil || e.cells[e.grid.Tile(end)]&bitgrid.Bit(end) == 0 {
		return nil
	}
	return e.byCell[end]
}

// add returns how many links the end then has.
func (e *linkEnds) add(end image.Point, l Link) int {
	if e.cells == nil {
		e.cells, e.byCell = make([]uint64, len(e.grid.Floor)), map[image.Point][]Link{}
	}
	e.cells[e.grid.Tile(end)] |= bitgrid.Bit(end)
	e.byCell[end] = append(e.byCell[end], l)
	e.grid.Touch(end)
	return len(e.byCell[end])
}

func (e *linkEnds) remove(end image.Point, l Link) bool {
	i := slices.IndexFunc(e.byCell[end], func(other Link) bool {
		sameLength := other.length() == l.length()
		other.Length = l.Length
		return sameLength && other == l
	})
	if i < 0 {
		return false
	}
	if e.byCell[end] = slices.Delete(e.byCell[end], i, i+1); len(e.byCell[end]) == 0 {
		e.cells[e.grid.Tile(end)] &^= bitgrid.Bit(end)
		delete(e.byCell, end)
	}
	e.grid.Touch(end)
	return true
}

func (e *linkEnds) cloneOn(grid *bitgrid.Grid) linkEnds {
	c := linkEnds{grid, slices.Clone(e.cells), maps.Clone(e.byCell)}
	for end, links := range c.byCell {
		c.byCell[end] = slices.Clone(links)
	}
	return c
}

// LeastByLinks returns a length that no route beats if it takes a link: it must come to its first,
// and go on from its last. The caller gives the least length between two cells without one.
// With more than a few links the bound is 0, as it would take long and tell little.
func (w *World) LeastByLinks(from image.Point, goals []image.Point, between func(a, b image.Point) float64) float64 {
	const few = 64
	links := w.source.Links
	if links.count*len(goals) > few {
		return 0
	}
	toFirst, fromLast := math.Inf(1), math.Inf(1)
	for end := range links.leaving.byCell {
		toFirst = min(toFirst, between(from, end))
	}
	for end := range links.entering.byCell {
		for _, goal := range goals {
			fromLast = min(fromLast, between(end, goal))
		}
	}
	return toFirst + fromLast
}

// A linkSummary describes the links that are open to one unit.
type linkSummary struct {
	free, instant bool  // some link is
	leastPrice    int64 // no priced link costs less; 0 if there is none
	mostPrice     int64 // nor more
	lengths       lengthRange
}

func (s *Links) summary(unit UnitKinds) linkSummary {
	sum := linkSummary{lengths: noLengths}
	for c := range s.classes {
		if c.closedTo&unit != 0 {
			continue
		}
		sum.free, sum.instant = sum.free || c.priceBits == 0, sum.instant || c.longest == 0
		if c.priceBits > 0 && (sum.leastPrice == 0 || 1<<(c.priceBits-1) < sum.leastPrice) {
			sum.leastPrice = 1 << (c.priceBits - 1)
		}
		if sum.mostPrice = max(sum.mostPrice, int64(uint64(1)<<c.priceBits-1)); c.longest > 0 {
			sum.lengths = sum.lengths.with(lengthRange{c.longest / 2, c.longest, c.places, c.decimal})
		}
	}
	return sum
}
