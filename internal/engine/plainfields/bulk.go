package plainfields

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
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

// WriteNext chooses as Next does: of the moves that leave the most breaks, the first that goBack tries.
func (f *field) WriteNext(next *engine.NextCells, budget int64) error {
	var k kernel.Descents
	leastLeft, steps := f.leastLeft(budget), [5]int{0, 1, -1, f.Stride, -f.Stride}
	columns := (f.Width + 7) / 8
	for i := range columns * ((f.Height + 7) / 8) {
		origin := image.Pt(i%columns*8, i/columns*8)
		var entries [5]*kernel.Entry
		tile, numbers := f.Tile(origin), int32(0)
		for i, step := range &steps {
			entries[i], numbers = &f.Entries[f.Numbers[tile+step]], numbers|f.Numbers[tile+step]
		}
		var best [4]uint64
		k.Floor = entries[0].Floor
		for left := leastLeft; left <= f.breaks && numbers != 0; left++ {
			for i, e := range &entries {
				k.Tiles[i] = &e.Lengths[left]
			}
			k.IsFirst = left == leastLeft
			k.Run(f.instructions)
			found := k.Found[0] | k.Found[1] | k.Found[2] | k.Found[3]
			if found == 0 {
				break
			}
			for d, cells := range &k.Found {
				best[d] = best[d]&^found | cells
			}
		}
		undecided := bitgrid.ColumnsBefore(f.Width-origin.X) & bitgrid.RowsBefore(f.Height-origin.Y)
		for tried := range best {
			d := geom.NextToTry(firstHeading, tried) & 3
			next.Move(origin, best[d]&undecided, geom.Headings[d])
			undecided &^= best[d]
		}
	}
	return nil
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
