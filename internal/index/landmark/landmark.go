// Package landmark holds lower bounds on lengths, for any rules with nothing to spend (Goldberg and
// Harrelson, 2005). A landmark is a cell whose length to and from every other is known. No route from
// a to b is shorter than how much further b is from the landmark than a is, nor than how much nearer
// to it. That stays true while edits only make moves longer, or take them away.
package landmark

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Tables has two for each landmark. Each gives a cell a value, in quanta, that no move raises by more
// than its own length: the length from the landmark, or the greatest value less the length to it.
//
// They are laid out for package relax. Each patch has eight strips of each table: its first seven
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
	firstColumn   = 7 // the number of that strip
)

// Row returns the strips of the first row of a patch, which is given by its place in reading order.
func (t *Tables) Row(place int) []kernel.Strip { return t.stripsAt(place, 0) }

// Column returns those of its first column.
func (t *Tables) Column(place int) []kernel.Strip { return t.stripsAt(place, firstColumn) }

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

// A Target gives bounds on the length from any cell to the nearest of some goals.
type Target struct {
	tables *Tables
	least  [2 * mostLandmarks]uint16 // of the goals' values
}

// Toward returns the target for some goals.
func (t *Tables) Toward(goals []image.Point) Target {
	target := Target{tables: t}
	for table := range target.least {
		target.least[table] = greatest
	}
	for _, goal := range goals {
		strips, i := t.holding(goal)
		for table := range strips {
			target.least[table] = min(target.least[table], strips[table][i])
		}
	}
	return target
}

// From returns the bound at a cell, in the units of a frame.
func (target *Target) From(f *model.Frame, p image.Point) model.Length {
	strips, i := target.tables.holding(p)
	most := 1
	for table := range strips {
		most = max(most, int(target.least[table])-int(strips[table][i]))
	}
	return f.UpTo(float64(most-1) * target.tables.Quantum())
}

// Bytes returns the memory that the tables take.
func (t *Tables) Bytes() int64 { return run.Bytes(t.edges) + run.Bytes(t.inner) }
