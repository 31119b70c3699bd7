package main

import (
	"image"
	"slices"

	"github.com/sapper/sapper"
)

// An ownGrid is what a game's developer would keep in place of Sapper: a byte for each cell, inside a border of walls,
// and searches in four directions that each do one job. Stamps spare them from clearing anything.
type ownGrid struct {
	stride  int32
	offsets [4]int32
	costs   []uint8 // 0 for a wall
	stairs  []uint8 // leadsUp and leadsDown
	floors  int32   // cells from one floor to the next

	stamp        uint32
	seen, wanted []uint32 // by cell, the stamp of the last search that came to it, or had it as a goal
	lengths      []int32
	parents      []int32
	queue        []int32
	buckets      [bucketCount][]int32
	heap         []uint64
	points       []image.Point
}

const (
	leadsUp = 1 << iota
	leadsDown
)

// bucketCount is more than any cost.
const bucketCount = 4

func newOwnGrid(m *sapper.Map, rules sapper.Rules) *ownGrid {
	size := m.Bounds().Max
	stride, cells := int32(size.X+2), (size.X+2)*(size.Y+2)
	g := &ownGrid{
		stride: stride, offsets: [4]int32{1, -1, stride, -stride}, costs: make([]uint8, cells), stairs: make([]uint8, cells),
		seen: make([]uint32, cells), wanted: make([]uint32, cells),
		lengths: make([]int32, cells), parents: make([]int32, cells), queue: make([]int32, cells),
	}
	for p := range cellsOf(m.Bounds()) {
		g.set(p, m.At(p), rules)
	}
	return g
}

func (g *ownGrid) set(p image.Point, c sapper.Cell, rules sapper.Rules) {
	switch {
	case c.Kind != sapper.Floor:
		g.costs[g.cell(p)] = 0
	case c.Terrain == 0:
		g.costs[g.cell(p)] = 1
	default:
		g.costs[g.cell(p)] = uint8(rules.Terrain[c.Terrain].Cost)
	}
}

func (g *ownGrid) cell(p image.Point) int32 { return int32(p.Y+1)*g.stride + int32(p.X+1) }

func (g *ownGrid) point(cell int32) image.Point {
	return image.Pt(int(cell%g.stride)-1, int(cell/g.stride)-1)
}

func (g *ownGrid) begin(from image.Point) (start int32) {
	start = g.cell(from)
	g.stamp++
	g.seen[start], g.lengths[start], g.parents[start], g.queue[0] = g.stamp, 0, 0, start
	return start
}

// trace lists the route to a cell, and returns its length.
func (g *ownGrid) trace(end int32) float64 {
	g.points = g.points[:0]
	for cell := end; cell != 0; cell = g.parents[cell] {
		g.points = append(g.points, g.point(cell))
	}
	slices.Reverse(g.points)
	return float64(g.lengths[end])
}

// nearest is a breadth-first search, which stops at the first item. It returns -1 if there is none.
func (g *ownGrid) nearest(from image.Point, items []image.Point) float64 {
	g.begin(from)
	costs, seen, wanted, queue, stamp := g.costs, g.seen, g.wanted, g.queue, g.stamp
	for _, item := range items {
		wanted[g.cell(item)] = stamp
	}
	for head, tail := 0, 1; head < tail; head++ {
		cell := queue[head]
		if wanted[cell] == stamp {
			return g.trace(cell)
		}
		for _, offset := range &g.offsets {
			if next := cell + offset; costs[next] != 0 && seen[next] != stamp {
				seen[next], g.lengths[next], g.parents[next], queue[tail] = stamp, g.lengths[cell]+1, cell, next
				tail++
			}
		}
	}
	return -1
}

// within is Dijkstra's algorithm with buckets. It returns the cells that a route of at most some length comes to, in a new list.
func (g *ownGrid) within(from image.Point, limit int32) []image.Point {
	g.points, g.buckets[0] = g.points[:0], append(g.buckets[0], g.begin(from))
	costs, seen, lengths, stamp := g.costs, g.seen, g.lengths, g.stamp
	for length := range limit + 1 {
		bucket := &g.buckets[length%bucketCount]
		for _, cell := range *bucket {
			// A cost belongs to the cell that is entered, so the first route to a cell is the shortest.
			g.points = append(g.points, g.point(cell))
			for _, offset := range &g.offsets {
				next := cell + offset
				if longer := length + int32(costs[next]); costs[next] != 0 && seen[next] != stamp && longer <= limit {
					seen[next], lengths[next], g.parents[next] = stamp, longer, cell
					g.buckets[longer%bucketCount] = append(g.buckets[longer%bucketCount], next)
				}
			}
		}
		*bucket = (*bucket)[:0]
	}
	return slices.Clone(g.points)
}

// walk is A* on floors that lie one below another, whose stairs go straight up or down. It returns -1 if there is no route.
func (g *ownGrid) walk(from, to image.Point) float64 {
	start, goal := g.begin(from), g.cell(to)
	costs, seen, lengths, stamp := g.costs, g.seen, g.lengths, g.stamp
	apart := func(a, b int32) int32 { return max(a-b, b-a) }
	goalFloor, goalY, goalX := goal/g.floors, goal%g.floors/g.stride, goal%g.stride
	keyOf := func(cell int32) uint64 { // a tie goes to the cell with less left
		left := apart(cell/g.floors, goalFloor) + apart(cell%g.floors/g.stride, goalY) + apart(cell%g.stride, goalX)
		return uint64(lengths[cell]+left)<<44 | uint64(left)<<32 | uint64(cell)
	}
	offer := func(cell, next int32) {
		if costs[next] != 0 && (seen[next] != stamp || lengths[cell]+1 < lengths[next]) {
			seen[next], lengths[next], g.parents[next] = stamp, lengths[cell]+1, cell
			g.push(keyOf(next))
		}
	}
	g.heap = append(g.heap[:0], keyOf(start))
	for len(g.heap) > 0 {
		key := g.pop()
		cell := int32(key)
		if cell == goal {
			return g.trace(goal)
		}
		if int32(key>>44)-int32(key>>32&0xfff) != lengths[cell] {
			continue
		}
		for _, offset := range &g.offsets {
			offer(cell, cell+offset)
		}
		if g.stairs[cell]&leadsUp != 0 {
			offer(cell, cell-g.floors)
		}
		if g.stairs[cell]&leadsDown != 0 {
			offer(cell, cell+g.floors)
		}
	}
	return -1
}

func (g *ownGrid) push(key uint64) {
	g.heap = append(g.heap, key)
	heap, hole := g.heap, len(g.heap)-1
	for ; hole > 0 && key < heap[(hole-1)/2]; hole = (hole - 1) / 2 {
		heap[hole] = heap[(hole-1)/2]
	}
	heap[hole] = key
}

func (g *ownGrid) pop() uint64 {
	heap, n := g.heap, len(g.heap)-1
	least, last, hole := heap[0], heap[n], 0
	for child := 1; child < n; child = 2*hole + 1 {
		if heap[child+1] < heap[child] {
			child++
		}
		if last <= heap[child] {
			break
		}
		heap[hole], hole = heap[child], child
	}
	heap[hole], g.heap = last, heap[:n]
	return least
}

// flood is a breadth-first search over the floor that has no number in g.lengths yet. Each cell gets the number of the one before, plus so much.
func (g *ownGrid) flood(start, first, perMove int32) {
	costs, numbers, queue := g.costs, g.lengths, g.queue
	numbers[start], queue[0] = first, start
	for head, tail := 0, 1; head < tail; head++ {
		cell := queue[head]
		for _, offset := range &g.offsets {
			if next := cell + offset; costs[next] != 0 && numbers[next] == 0 {
				numbers[next], queue[tail] = numbers[cell]+perMove, next
				tail++
			}
		}
	}
}

// field gives each floor cell 1 more than its length from one, or 0.
func (g *ownGrid) field(from image.Point) {
	clear(g.lengths)
	g.flood(g.cell(from), 1, 1)
}

// label gives each floor cell the number of its region.
func (g *ownGrid) label() {
	clear(g.lengths)
	for cell, cost := range g.costs {
		if cost != 0 && g.lengths[cell] == 0 {
			g.flood(int32(cell), int32(cell), 0)
		}
	}
}
