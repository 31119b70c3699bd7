// Package landmark holds lower bounds on lengths, for any rules with nothing to spend (Goldberg and
// Harrelson, 2005). A landmark is a cell whose length to and from every other is known. No route from
// a to b is shorter than how much further b is from the landmark than a is, nor than how much nearer
// to it. That stays true while edits only make moves longer, or take them away.
package landmark

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// Tables has two for each landmark. Each gives a cell a value, in quanta, that no move raises by more
// than its own length: the length from the landmark, or the greatest value less the length to it.
//
// They are laid out for package patch. Each patch has eight strips of each table: its first seven
// rows, and its first column. The strips of all the tables for the same cells lie together.
type Tables struct {
	count  int
	stride int // patches in a row
	// The first rows and columns, which a search reads all the time, are kept apart from the other rows.
	edges, inner []kernel.Strip
	quantum      float64
}

const (
	mostLandmarks = 12
	greatest      = math.MaxUint16
	// MostQuanta is more than any bound has.
	MostQuanta  = greatest + 1
	firstColumn = 7 // the number of that strip
)

// Edge returns the strips of one side of a patch, which must have cells of the map.
func (t *Tables) Edge(column, row int, side geom.Direction) []kernel.Strip {
	place := row*t.stride + column
	switch side {
	case geom.East:
		return t.stripsAt(place+1, firstColumn)
	case geom.West:
		return t.stripsAt(place, firstColumn)
	case geom.South:
		return t.stripsAt(place+t.stride, 0)
	}
	return t.stripsAt(place, 0)
}

func (t *Tables) stripsAt(place, strip int) []kernel.Strip {
	if strip%firstColumn == 0 {
		return t.edges[(2*place+strip/firstColumn)*t.count:][:t.count]
	}
	return t.inner[(6*place+strip-1)*t.count:][:t.count]
}

// holding returns the strips that hold a cell, and its number in them.
func (t *Tables) holding(p image.Point) ([]kernel.Strip, int) {
	x, y := uint(p.X), uint(p.Y)
	return t.stripsAt(int(y/kernel.Pitch)*t.stride+int(x/kernel.Pitch), int(y%kernel.Pitch)), int(x % kernel.Pitch)
}

// Quantum returns a little less than the length of one, to allow for rounding.
func (t *Tables) Quantum() float64 { return t.quantum * (1 - 1e-4) }

// StartValues returns what to take from the strips of other cells, with [kernel.GreatestExcess], to
// have the quanta from a start to them. It appends to values.
func (t *Tables) StartValues(values []kernel.Strip, start image.Point) []kernel.Strip {
	strips, i := t.holding(start)
	for table := range strips {
		v := min(strips[table][i], greatest-1) + 1 // values were rounded down
		values = append(values, kernel.Strip{v, v, v, v, v, v, v, v})
	}
	return values
}

// QuantaTo returns the bound from a start, given by its values, to one cell.
func (t *Tables) QuantaTo(p image.Point, start []kernel.Strip) (most int) {
	strips, i := t.holding(p)
	for table := range strips {
		most = max(most, int(strips[table][i])-int(start[table][0]))
	}
	return most
}

// Bytes returns the memory that the tables take.
func (t *Tables) Bytes() int64 { return run.Bytes(t.edges) + run.Bytes(t.inner) }
