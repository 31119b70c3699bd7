package model

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
)

// A Portal stands for a free link from each of its cells to all the others. It is never changed, so maps may share it.
type Portal struct {
	Cells  []image.Point // in reading order, each once
	Length float64       // which may be 0
}

// Link returns the one between two of the portal's cells.
func (p *Portal) Link(from, to image.Point) Link {
	l := Link{From: from, To: to, Length: p.Length, Instant: p.Length == 0}
	if p.Length == 1 {
		l.Length = 0
	}
	return l
}

func (p *Portal) has(cell image.Point) bool {
	_, found := slices.BinarySearchFunc(p.Cells, cell, geom.ReadingOrder)
	return found
}

// Portals holds a map's portals, in memory that follows the number of their cells.
type Portals struct {
	all     []*Portal
	numbers byCell[int32] // of the portals that each cell is in
	version uint64

	// These sum them up.
	cells, largest int
	lengths        length.Numbers
	instant        bool
}

// All returns the portals by their numbers, for reading.
func (s *Portals) All() []*Portal { return s.all }

// At returns the numbers of those that a cell is in.
func (s *Portals) At(cell image.Point) []int32 { return s.numbers.At(cell) }

// Cells returns how many they have in all.
func (s *Portals) Cells() int { return s.cells }

// Largest returns how many cells that one has.
func (s *Portals) Largest() int { return s.largest }

// Bytes returns about how much memory the portals take.
func (s *Portals) Bytes() int64 { return 100 * int64(s.cells) }

// Add adds a portal of some cells of the map, unless they are too few to have a link.
func (s *Portals) Add(cells []image.Point, length float64) {
	cells = slices.Compact(slices.SortedFunc(slices.Values(cells), geom.ReadingOrder))
	if len(cells) > 1 {
		s.add(&Portal{cells, length})
	}
}

func (s *Portals) add(p *Portal) {
	for _, cell := range p.Cells {
		s.numbers.set(cell, append(s.At(cell), int32(len(s.all))))
	}
	s.all = append(s.all, p)
	s.cells, s.largest = s.cells+len(p.Cells), max(s.largest, len(p.Cells))
	s.lengths, s.instant = s.lengths.With(length.NumbersOf(p.Length)), s.instant || p.Length == 0
	s.version++
}

// replace makes the portals those of a list.
func (s *Portals) replace(all []*Portal) {
	if slices.EqualFunc(s.all, all, samePortal) {
		return
	}
	for _, p := range s.all {
		for _, cell := range p.Cells {
			s.numbers.set(cell, nil)
		}
	}
	*s = Portals{numbers: s.numbers, version: s.version + 1}
	for _, p := range all {
		s.add(p)
	}
}

func samePortal(a, b *Portal) bool {
	return a == b || a.Length == b.Length && slices.Equal(a.Cells, b.Cells)
}

// release takes the cell that a link leaves out of a portal that has such a link, if there is one. It returns all
// the links that the portal has lost.
func (s *Portals) release(l Link) (lost []Link) {
	for _, number := range s.At(l.From) {
		p := s.all[number]
		if l.From == l.To || !p.has(l.To) || !p.Link(l.From, l.To).isLike(l) {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(p.Cells), func(cell image.Point) bool { return cell == l.From })
		for _, cell := range rest {
			lost = append(lost, p.Link(l.From, cell), p.Link(cell, l.From))
		}
		all := slices.Clone(s.all)
		all[number] = &Portal{rest, p.Length}
		s.replace(slices.DeleteFunc(all, func(p *Portal) bool { return len(p.Cells) < 2 }))
		return lost
	}
	return nil
}

// differences visits the cells of each portal that the other map does not have under the same number.
func (s *Portals) differences(other *Portals, visit func(image.Point)) {
	for number, p := range s.all {
		if number >= len(other.all) || !samePortal(p, other.all[number]) {
			for _, cell := range p.Cells {
				visit(cell)
			}
		}
	}
}

func (s *Portals) cloneOn(grid *bitgrid.Grid) Portals {
	c := *s
	c.all, c.numbers, c.version = slices.Clone(s.all), s.numbers.cloneOn(grid), 0
	return c
}

// Covers reports whether one of the portals has all the links that another has from a cell, and is no longer. To save
// time it compares only a few of their cells at each, so the answer holds once it has been true for all the other's cells.
func (s *Portals) Covers(other *Portal, from image.Point) bool {
	i := slices.IndexFunc(s.At(other.Cells[0]), func(number int32) bool {
		return s.all[number].Length <= other.Length && s.all[number].has(other.Cells[len(other.Cells)-1])
	})
	return i >= 0 && s.all[s.At(other.Cells[0])[i]].has(from)
}
