package model

import (
	"image"
	"maps"
	"math/bits"
	"slices"
	"sort"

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

// isLike reports whether two links differ in nothing but how they say a length of 1.
func (l Link) isLike(other Link) bool {
	sameLength := LengthOf(&other) == LengthOf(&l)
	other.Length = l.Length
	return sameLength && other == l
}

// Links holds a map's single links, by both of their ends. Those that leave a cell are in the order in which they
// were added, and those that enter one in the reading order of the cells that they leave.
type Links struct {
	Leaving, Entering byCell[Link]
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

func newLinks(grid *bitgrid.Grid) *Links {
	return &Links{Leaving: byCell[Link]{grid: grid}, Entering: byCell[Link]{grid: grid}, classes: map[linkClass]int{}}
}

// Add adds a valid link, beside any that equal it.
func (s *Links) Add(l Link) {
	leaving, entering := append(s.Leaving.At(l.From), l), s.Entering.At(l.To)
	place := sort.Search(len(entering), func(i int) bool { return geom.ReadingOrder(entering[i].From, l.From) > 0 })
	entering = slices.Insert(entering, place, l)
	s.Leaving.set(l.From, leaving)
	s.Entering.set(l.To, entering)
	s.mostAtEnd = max(s.mostAtEnd, len(leaving), len(entering))
	s.classes[l.class()]++
	s.count++
	s.version++
}

// remove removes one link that is like l, and reports whether there was one.
func (s *Links) remove(l Link) bool {
	leaving, entering := s.Leaving.At(l.From), s.Entering.At(l.To)
	i, j := slices.IndexFunc(leaving, l.isLike), slices.IndexFunc(entering, l.isLike)
	if i < 0 {
		return false
	}
	s.Leaving.set(l.From, slices.Delete(leaving, i, i+1))
	s.Entering.set(l.To, slices.Delete(entering, j, j+1))
	s.count--
	class := l.class()
	s.classes[class]--
	if s.classes[class] == 0 {
		delete(s.classes, class)
	}
	s.version++
	return true
}

// setLeaving makes the links that leave a cell those of a list.
func (s *Links) setLeaving(from image.Point, links []Link) {
	if slices.Equal(s.Leaving.At(from), links) {
		return
	}
	for len(s.Leaving.At(from)) > 0 {
		s.remove(s.Leaving.At(from)[0])
	}
	for _, l := range links {
		s.Add(l)
	}
}

// All returns the links in the reading order of the cells that they leave.
func (s *Links) All() (all []Link) {
	for _, from := range slices.Sorted(maps.Keys(s.Leaving.lists)) {
		all = append(all, s.Leaving.lists[from]...)
	}
	return all
}

// differences visits the cells that different links leave in two maps.
func (s *Links) differences(other *Links, visit func(image.Point)) {
	var cells []image.Point
	for _, side := range [...]*Links{s, other} {
		for from := range side.Leaving.All {
			if !slices.Equal(s.Leaving.At(from), other.Leaving.At(from)) {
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
	return Links{s.Leaving.cloneOn(grid), s.Entering.cloneOn(grid), s.count, maps.Clone(s.classes), s.mostAtEnd, s.version}
}

func (s *Links) anyClosedTo(unit UnitKinds) bool {
	for c := range s.classes {
		if c.closedTo&unit != 0 {
			return true
		}
	}
	return false
}

// A linkSummary describes the links and the portals that are open to one unit.
type linkSummary struct {
	free, instant bool  // some link is
	leastPrice    int64 // no priced link costs less; 0 if there is none
	mostPrice     int64 // nor more
	lengths       length.Numbers
}

func summaryOf(links *Links, portals *Portals) linkSummary {
	sum := linkSummary{free: len(portals.all) > 0, instant: portals.instant, lengths: portals.lengths}
	for c := range links.classes {
		sum.free, sum.instant = sum.free || c.priceBits == 0, sum.instant || c.lengths.Most == 0
		if c.priceBits > 0 && (sum.leastPrice == 0 || 1<<(c.priceBits-1) < sum.leastPrice) {
			sum.leastPrice = 1 << (c.priceBits - 1)
		}
		sum.mostPrice = max(sum.mostPrice, int64(uint64(1)<<c.priceBits-1))
		sum.lengths = sum.lengths.With(c.lengths)
	}
	return sum
}
