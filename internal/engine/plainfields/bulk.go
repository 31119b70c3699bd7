package plainfields

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
)

// This file reads many cells at once.

// rowAt is lengthAt for a row of a tile, which begins at a point.
func (f *field) rowAt(row *[8]inverted, first image.Point, left int) {
	tile, y := f.Tile(first), first.Y&7
	e := &f.entries[f.numbers[tile]]
	own := (*[8]inverted)(e.lengths[left][8*y:])
	*row = *own
	notFloor := ^uint8(e.floor >> (8 * y))
	if !f.backward || notFloor == 0 {
		return
	}
	ofTile := func(tile, y int) *[8]inverted {
		return (*[8]inverted)(f.entries[f.numbers[tile]].lengths[left][y&7*8:])
	}
	north, south := ofTile(tile+(y-1)>>3*f.Stride, y-1), ofTile(tile+(y+1)>>3*f.Stride, y+1)
	var along [10]inverted
	along[0], along[9], *(*[8]inverted)(along[1:]) = ofTile(tile-1, y)[7], ofTile(tile+1, y)[0], *own
	for ; notFloor != 0; notFloor &= notFloor - 1 {
		x := bits.TrailingZeros8(notFloor) & 7
		row[x] = oneLonger(max(along[x], along[x+2], north[x], south[x]))
	}
}

func (f *field) Row(y int, budget int64, lengths []float64, spent []int64) error {
	var row [8]inverted
	left := f.leastLeft(budget)
	for first := image.Pt(0, y); first.X < f.Width; first.X += 8 {
		f.rowAt(&row, first, left)
		count := min(f.Width-first.X, 8)
		if lengths != nil {
			writeLengths(lengths[first.X:][:count], &row)
		}
		if spent != nil {
			f.writeSpent(spent[first.X:][:count], first, &row, left)
		}
	}
	return nil
}

func writeLengths(lengths []float64, row *[8]inverted) {
	for x := range lengths {
		lengths[x] = float64(int32(^row[x&7]))
		if row[x&7] == 0 {
			lengths[x] = math.Inf(1)
		}
	}
}

// writeSpent is given the lengths of a tile's row, with so many breaks left.
func (f *field) writeSpent(spent []int64, first image.Point, row *[8]inverted, left int) {
	clear(spent)
	for lengths, ties := *row, true; ties; f.rowAt(&lengths, first, left) {
		ties = false
		for x := range spent {
			if lengths[x] == row[x] && row[x] != 0 {
				spent[x], ties = int64(f.breaks-left)*f.price, true
			}
		}
		if left == f.breaks {
			return
		}
		left++
	}
}

// WriteNext chooses as Next does: of the moves that leave the most breaks, the first that goBack tries.
func (f *field) WriteNext(next *engine.NextCells, budget int64) error {
	var k kernel.Descents
	leastLeft, steps := f.leastLeft(budget), [5]int{0, 1, -1, f.Stride, -f.Stride}
	columns := (f.Width + 7) / 8
	for i := range columns * ((f.Height + 7) / 8) {
		origin := image.Pt(i%columns*8, i/columns*8)
		var entries [5]*entry
		tile, numbers := f.Tile(origin), int32(0)
		for i, step := range &steps {
			entries[i], numbers = &f.entries[f.numbers[tile+step]], numbers|f.numbers[tile+step]
		}
		var best [4]uint64
		k.Floor = entries[0].floor
		for left := leastLeft; left <= f.breaks && numbers != 0; left++ {
			for i, e := range &entries {
				k.Tiles[i] = &e.lengths[left]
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
		for tried := range len(best) {
			d := geom.NextToTry(geom.East, tried) & 3
			next.Move(origin, best[d]&undecided, geom.Headings[d])
			undecided &^= best[d]
		}
	}
	return nil
}

func (f *field) Within(limit length.Length) (points []image.Point) {
	least, box := atRoot-inverted(f.movesIn(limit)), image.Rectangle{}
	for i := 1; i < len(f.entries); i++ {
		box = box.Union(image.Rect(-8, -8, 16, 16).Add(f.entries[i].origin()))
	}
	box = box.Intersect(f.Bounds())
	var row [8]inverted
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for first := box.Min.X; first < box.Max.X; first += 8 {
			f.rowAt(&row, image.Pt(first, y), 0)
			for x, length := range row[:min(box.Max.X-first, 8)] {
				if length >= least {
					points = append(points, image.Pt(first+x, y))
				}
			}
		}
	}
	return points
}
