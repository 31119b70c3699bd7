package plainfields

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
)

// This file reads many cells at once.

// A line holds the lengths of part of a row, in moves, or kernel.Unreached.
type line [256]uint32

// read returns the lengths of the cells from a point on, which is the first of a row of its tile.
func (f *field) read(into *line, first image.Point, left int) []uint32 {
	count := min(f.Width-first.X, len(into))
	k := kernel.Line{Tiles: &f.Tiles, First: f.Tile(first), Y: first.Y & 7, Left: left, StepsOff: f.backward}
	k.Last = k.First + (count-1)/8
	k.Run(f.instructions, into[:])
	return into[:count]
}

func (f *field) Row(y int, budget int64, lengths []float64, spent []int64) error {
	var buffer line
	left, decode := f.leastLeft(budget), kernel.Decode{P: 1, Grain: 1, PerLength: 1, Limit: math.MaxUint16}
	for first := image.Pt(0, y); first.X < f.Width; first.X += len(buffer) {
		moves := f.read(&buffer, first, left)
		if lengths != nil {
			decode.Run(f.instructions, lengths[first.X:], moves)
		}
		if spent != nil {
			f.writeSpent(spent[first.X:][:len(moves)], first, moves, left)
		}
	}
	return nil
}

// writeSpent is given the lengths of some cells, with so many breaks left. A route saves a break for each
// greater number with which it is as long.
func (f *field) writeSpent(spent []int64, first image.Point, moves []uint32, left int) {
	if left == f.breaks {
		clear(spent)
		return
	}
	var buffer line
	moves = moves[:len(spent)]
	most, price := int64(f.breaks-left)*f.price, f.price
	for x := range spent {
		spent[x] = most * int64(bit.If(moves[x] <= math.MaxUint16))
	}
	for left++; left <= f.breaks; left++ {
		for x, length := range f.read(&buffer, first, left)[:len(spent)] {
			spent[x] -= price * int64(bit.If(uint32(uint16(moves[x])) == length))
		}
	}
}

// Band implements [engine.BandReader].
func (f *field) Band(y int, budget int64, lengths []float64, spent []int64) {
	if lengths != nil {
		readBand(f, y, budget, lengths)
	}
	if f.leastLeft(budget) == f.breaks {
		clear(spent)
	} else if spent != nil {
		readBand(f, y, budget, spent)
	}
}

// WriteNext implements [engine.NextWriter].
func (f *field) WriteNext(next engine.FirstSteps, budget int64) error {
	y := 0
	fill := func(rows []int32) {
		readBand(f, y, budget, rows)
		if !f.backward {
			f.mendOffFloor(y, budget, rows)
		}
	}
	for ; y < f.Height; y += engine.BandHeight {
		next.SetRows(y, min(engine.BandHeight, f.Height-y), fill)
	}
	next.Set(f.root, f.root)
	return nil
}

// mendOffFloor is for a band of a field from the start. The kernel lets a route step off any cell for nothing, as one to a goal may.
func (f *field) mendOffFloor(y int, budget int64, next []int32) {
	inBand := bitgrid.RowsBefore(len(next) / f.Width)
	for origin := image.Pt(0, y); origin.X < f.Width; origin.X += 8 {
		for cells := inBand & bitgrid.ColumnsBefore(f.Width-origin.X) &^ f.entryOf(origin).Floor; cells != 0; cells &= cells - 1 {
			at := origin.Add(bitgrid.OffsetOf(bits.TrailingZeros64(cells)))
			before := at
			if f.breaks > 0 {
				if step, _, err := f.Next(at, budget); err == nil {
					before = step.At
				}
			}
			next[f.CellOf(at)-y*f.Width] = int32(f.CellOf(before))
		}
	}
}

// readBand fills up to eight rows, from the first of some tiles on.
func readBand[T float64 | int64 | int32](f *field, y int, budget int64, rows []T) {
	k := kernel.Band{Tiles: &f.Tiles, Left: f.leastLeft(budget), Breaks: f.breaks, StepsOff: f.backward, Price: f.price, Width: int32(f.Width)}
	if _, isNext := any(rows).([]int32); isNext {
		k.StepsOff = true
	}
	read := func(x, count int, array []T, stride int) {
		k.First, k.Count, k.FirstCell, k.Stride = f.Tile(image.Pt(x, y)), count, int32(y*f.Width+x), stride
		kernel.ReadBand(&k, f.instructions, array)
	}
	x := 0
	if len(rows) == 8*f.Width && f.Width >= 8 {
		read(0, f.Width/8, rows, f.Width)
		x = f.Width &^ 7
	}
	for ; x < f.Width; x += 8 { // the tiles that the map has only part of
		var tile [64]T
		read(x, 1, tile[:], 8)
		for i := range len(rows) / f.Width {
			copy(rows[i*f.Width:][x:f.Width], tile[8*i:][:8])
		}
	}
}

// Within counts the cells first, since to grow a long list takes many times as long as to read the field again.
func (f *field) Within(limit length.Length) []image.Point {
	most, count := uint32(f.movesIn(limit)), 0
	f.eachLine(func(_ image.Point, line []uint32) { count += countUpTo(line, most) })
	if count == 0 {
		return nil
	}
	points := make([]image.Point, 0, count)
	f.eachLine(func(first image.Point, line []uint32) { points = appendUpTo(points, first, line, most) })
	return points
}

func countUpTo(line []uint32, most uint32) (count int) {
	for _, moves := range line {
		count += bit.If(moves <= most)
	}
	return count
}

func appendUpTo(points []image.Point, first image.Point, line []uint32, most uint32) []image.Point {
	for x, moves := range line {
		if moves <= most {
			points = append(points, image.Pt(first.X+x, first.Y))
		}
	}
	return points
}

// eachLine reads, in order, the box of all the cells that may have a route with the whole budget.
func (f *field) eachLine(use func(first image.Point, line []uint32)) {
	var box image.Rectangle
	for i := 1; i < len(f.Entries); i++ {
		box = box.Union(image.Rect(-8, -8, 16, 16).Add(f.Entries[i].Origin()))
	}
	box = box.Intersect(f.Bounds())
	var buffer line
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x += len(buffer) {
			use(image.Pt(x, y), f.read(&buffer, image.Pt(x, y), 0))
		}
	}
}
