package ros

import (
	"image"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/picture"
)

// far is the distance of every cell on a map with no obstacle.
const far = math.MaxInt64

// A clearance gives each cell's exact squared distance to the nearest occupied cell, a row at a
// time. It is the distance transform of Felzenszwalb and Huttenlocher.
//
// Of a column's obstacles, only the one fewest rows away can be the nearest to a cell of the row.
// Its squared distance along the row is a parabola, and the answer is the lowest of the parabolas.
type clearance struct {
	size         image.Point
	y            int
	obstacles    []uint64 // a bit a cell, column by column
	above, below []int    // each column's last obstacle at or above row y, and its next; or none
	lowest       []parabola
	squares      []int64
}

const none = -1

// A parabola is the lowest from the cell `from` on, until the next takes over.
type parabola struct{ x, height, from int64 }

func (p parabola) at(x int64) int64 { return (x-p.x)*(x-p.x) + p.height }

func newClearance(size image.Point, shade picture.RowShader, memory *input.Memory) (*clearance, error) {
	if err := memory.Take(int64(size.X) * int64(size.Y/8+48)); err != nil {
		return nil, err
	}
	c := &clearance{
		size: size, obstacles: make([]uint64, size.X*size.Y/64+1), above: make([]int, size.X), below: make([]int, size.X),
		lowest: make([]parabola, 0, size.X), squares: make([]int64, size.X),
	}
	kinds := make([]sapper.Kind, size.X)
	for y := range size.Y {
		shade(kinds, y)
		for x, kind := range kinds {
			if i := x*size.Y + y; kind == occupied {
				c.obstacles[i/64] |= 1 << (i % 64)
			}
		}
	}
	for x := range size.X {
		c.above[x], c.below[x] = none, c.nextObstacle(x, 0)
	}
	return c, nil
}

// nextObstacle returns the first row from y on with an obstacle in column x.
func (c *clearance) nextObstacle(x, y int) int {
	for ; y < c.size.Y; y++ {
		if i := x*c.size.Y + y; c.obstacles[i/64]>>(i%64)&1 != 0 {
			return y
		}
	}
	return none
}

// nextRow returns the distances of the rows in turn, or nil if c is nil.
func (c *clearance) nextRow() []int64 {
	if c == nil {
		return nil
	}
	c.lowest = c.lowest[:0]
	for x := range c.size.X {
		if rows := c.rowsToObstacle(x); rows != none {
			c.add(parabola{x: int64(x), height: int64(rows) * int64(rows)})
		}
	}
	c.y++
	for x, i := c.size.X-1, len(c.lowest)-1; x >= 0; x-- {
		if c.squares[x] = far; i >= 0 {
			if c.squares[x] = c.lowest[i].at(int64(x)); c.lowest[i].from == int64(x) {
				i--
			}
		}
	}
	return c.squares
}

func (c *clearance) rowsToObstacle(x int) int {
	if c.below[x] == c.y {
		c.above[x], c.below[x] = c.y, c.nextObstacle(x, c.y+1)
	}
	switch above, below := c.above[x], c.below[x]; {
	case above != none && (below == none || c.y-above < below-c.y):
		return c.y - above
	case below != none:
		return below - c.y
	}
	return none
}

// add takes a parabola that lies to the right of all so far, and drops those that it hides.
func (c *clearance) add(p parabola) {
	for n := len(c.lowest); n > 0; n-- {
		last := c.lowest[n-1]
		if last.at(last.from) <= p.at(last.from) {
			p.from = 1 + (p.at(0)-last.at(0))/(2*(p.x-last.x)) // just past where they cross
			break
		}
		c.lowest = c.lowest[:n-1]
	}
	if p.from < int64(c.size.X) {
		c.lowest = append(c.lowest, p)
	}
}
