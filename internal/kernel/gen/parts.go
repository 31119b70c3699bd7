package main

import (
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// parts moves lengths between rows and the four of [kernel.Parts].
type parts[L kernel.Lane] struct {
	rows[L]
	own, east, south, southEast Place
}

func partsAt[L kernel.Lane](pointers Place) parts[L] {
	part := func(i int) Place { return pointers.Element(i).Element(0) }
	return parts[L]{own: part(0), east: part(1), south: part(2), southEast: part(3)}
}

// placeOf returns where the first seven lengths of a row lie, and where its last does.
func (p parts[L]) placeOf(y int) (first, last Place) {
	if y == kernel.Pitch {
		return p.south.Element(0), p.southEast.Element(0)
	}
	return p.own.Element(kernel.Pitch * y), p.east.Element(kernel.Pitch * y)
}

// gather returns one row of the patch.
func (p parts[L]) gather(y int) Vector {
	first, last := p.placeOf(y)
	return p.rowAt(first).WithLane(kernel.Pitch, last)
}

// scatter is the reverse of gather, for a whole square, of which it is also given a copy in memory.
func (p parts[L]) scatter(s square, stored Place) {
	for y, row := range s {
		first, last := p.placeOf(y)
		if y == kernel.Pitch { // in the other rows, the next one overwrites the last lane
			row = row.WithLane(kernel.Pitch, first.Offset(kernel.Pitch*p.size()))
		}
		p.rowAt(first).Set(row)
		last.Set(stored.Element(8*y + kernel.Pitch).Get())
	}
}

// gatherWithMargins copies the patch to the stack, for stepBefore. The room on each side serves the steps that are not open.
func (p parts[L]) gatherWithMargins() Place {
	gathered := Local[[3]kernel.Sheet[L]]().Element(1)
	for y, row := range p.squareAt(gathered) {
		row.Set(p.gather(y))
	}
	return gathered
}
