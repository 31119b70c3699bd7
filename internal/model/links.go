package model

import (
	"image"
	"maps"
	"math"
	"math/bits"
	"slices"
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

// Links holds a map's links, by both of their ends. The zero Links has none.
type Links struct {
	leaving, entering map[image.Point][]Link
	// The classes tell a search what the links are like without its reading them all.
	classes   map[linkClass]int // how many are of each
	mostAtEnd int               // that any one cell has had
	version   uint64
}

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
		s.leaving, s.entering, s.classes = map[image.Point][]Link{}, map[image.Point][]Link{}, map[linkClass]int{}
	}
	s.leaving[l.From], s.entering[l.To] = append(s.leaving[l.From], l), append(s.entering[l.To], l)
	s.mostAtEnd = max(s.mostAtEnd, len(s.leaving[l.From]), len(s.entering[l.To]))
	s.classes[l.class()]++
	s.version++
}

// Remove removes one link that equals l, and reports whether there was one.
func (s *Links) Remove(l Link) bool {
	if !removeAt(s.leaving, l.From, l) {
		return false
	}
	removeAt(s.entering, l.To, l)
	if s.classes[l.class()]--; s.classes[l.class()] == 0 {
		delete(s.classes, l.class())
	}
	s.version++
	return true
}

func removeAt(byEnd map[image.Point][]Link, end image.Point, l Link) bool {
	i := slices.IndexFunc(byEnd[end], func(other Link) bool {
		sameLength := other.length() == l.length()
		other.Length = l.Length
		return sameLength && other == l
	})
	if i < 0 {
		return false
	}
	if byEnd[end] = slices.Delete(byEnd[end], i, i+1); len(byEnd[end]) == 0 {
		delete(byEnd, end)
	}
	return true
}

// All returns the links in the reading order of the cells that they leave.
func (s *Links) All() (all []Link) {
	for _, from := range slices.SortedFunc(maps.Keys(s.leaving), ReadingOrder) {
		all = append(all, s.leaving[from]...)
	}
	return all
}

func (s *Links) clone() Links {
	c := Links{maps.Clone(s.leaving), maps.Clone(s.entering), maps.Clone(s.classes), s.mostAtEnd, 0}
	for _, byEnd := range []map[image.Point][]Link{c.leaving, c.entering} {
		for end, links := range byEnd {
			byEnd[end] = slices.Clone(links)
		}
	}
	return c
}

// A linkSummary describes the links that are open to one unit.
type linkSummary struct {
	free, instant bool  // some link is
	leastPrice    int64 // no priced link costs less; 0 if there is none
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
		if c.longest > 0 {
			sum.lengths = sum.lengths.with(lengthRange{c.longest / 2, c.longest, c.places, c.decimal})
		}
	}
	return sum
}
