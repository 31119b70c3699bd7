package dial

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A field is the marks of one search. It gives a page of 64 slots to each tile
// that the search comes near, so its memory follows the search and not the map.
// A cell's slot is 64 times its page, plus its bit's number in the tile.
type field struct {
	marks  []uint32 // by slot; 0 where there is no floor
	costs  []uint8  // by slot
	pages  []page   // page 0 is all 0, and stands for every tile that has none
	pageOf []uint32 // by tile

	world    *model.World // read only while the field is being made
	frame    model.Frame
	tiling   bitgrid.Tiling
	backward bool
	start    image.Point
	limit    uint32 // the greatest length that counts
}

type page struct {
	// What to add to a move that crosses the tile's edge in each direction, so that
	// it lands in the neighbour's page.
	over   [4]node
	floor  uint64
	tile   int32
	linked bool // the four neighbours have pages, and over is set
}

const (
	tileCells = 64
	// rootMark stands for a length of 0. It is above every cost, because a start is not
	// paid for: its mark is rootMark less its cost, and must stay above 0.
	rootMark  = mostCost + 1
	unreached = math.MaxUint32
)

// within holds what a move in each direction adds to a slot, inside a tile.
var within = [4]int32{1, -1, 8, -8}

// onEdge is all ones for each cell of a tile, and each direction, that leaves the tile.
var onEdge = func() (masks [tileCells][4]node) {
	for cell := range masks {
		for d, edge := range [4]uint64{bitgrid.EastEdge, bitgrid.WestEdge, bitgrid.SouthEdge, bitgrid.NorthEdge} {
			masks[cell][d] = -node(edge >> cell & 1)
		}
	}
	return masks
}()

func (f *field) reset(r *run.Run, p *engine.Problem) {
	for _, page := range f.pages {
		f.pageOf[page.tile] = 0
	}
	f.pages = f.pages[:0]
	f.pageOf = run.Resize(r, f.pageOf, len(p.World.Grid.Floor))
	f.marks, f.costs = run.Resize(r, f.marks[:0], tileCells), run.Resize(r, f.costs[:0], tileCells)
	f.pages = run.Push(r, f.pages, page{})
	f.world, f.backward, f.start = p.World, p.Extent == engine.FieldToGoals, p.From
	f.frame, f.tiling = p.World.Frame, p.World.Grid.Tiling
	f.limit = uint32(p.Limit().AtMost(math.MaxInt32))
}

// slotOf returns the slot of p, which may lie just outside the map.
func (f *field) slotOf(p image.Point) uint32 {
	return f.pageOf[f.tiling.Tile(p)]*tileCells + uint32(bitgrid.Index(p))
}

func (f *field) isFloor(slot uint32) bool {
	return f.pages[slot/tileCells].floor>>(slot%tileCells)&1 != 0
}

// beside returns the slot that is one move from a slot of a linked page.
func (f *field) beside(slot uint32, d model.Direction) uint32 {
	next := slot + uint32(within[d&3])
	if onEdge[slot%tileCells][d&3] != 0 { // a branch, so that a trace need not wait for the page
		next += uint32(f.pages[slot/tileCells].over[d&3])
	}
	return next
}

// leaving returns the mark that a reached cell offers to its neighbours.
func (f *field) leaving(slot uint32) uint32 { return f.marks[slot] + uint32(f.costs[slot]) }

func (f *field) addRoot(r *run.Run, p image.Point) node {
	f.ensurePage(r, f.tiling.Tile(p))
	slot := f.slotOf(p)
	if f.marks[slot] = rootMark; !f.backward {
		f.marks[slot] -= uint32(f.costs[slot])
	}
	return node(slot) + node(p.X+border)*perX + node(p.Y+border)*perY
}

// link readies a page's cells to be expanded.
func (f *field) link(r *run.Run, number uint32) {
	tile, stride := int(f.pages[number].tile), f.tiling.Stride
	for d, step := range [4]int{1, -1, stride, -stride} {
		// Eight moves back bring the cell from past one edge to the opposite edge.
		over := (int64(f.ensurePage(r, tile+step))-int64(number))*tileCells - 8*int64(within[d])
		f.pages[number].over[d] = node(over)
	}
	f.pages[number].linked = true
}

// ensurePage returns a tile's page, which it makes if there is none.
func (f *field) ensurePage(r *run.Run, tile int) uint32 {
	if f.pageOf[tile] == 0 {
		f.addPage(r, tile)
	}
	return f.pageOf[tile]
}

func (f *field) addPage(r *run.Run, tile int) {
	number, more, floor := len(f.pages), 1, f.world.Grid.Floor[tile]
	// A search that has spread this far may well cover the map. Taking room for all of
	// it at once spares the copying, during which the old and the new memory both count.
	const pageBytes = 5*tileCells + 48
	if all := len(f.pageOf) + 1; number == cap(f.pages) && number > all/16 && int64(all)*pageBytes <= r.Free()/8*7 {
		more = all - number
	}
	f.marks, f.costs, f.pages = run.Grow(r, f.marks, more*tileCells), run.Grow(r, f.costs, more*tileCells), run.Grow(r, f.pages, more)
	f.marks, f.costs, f.pages = f.marks[:(number+1)*tileCells], f.costs[:(number+1)*tileCells], append(f.pages, page{floor: floor, tile: int32(tile)})
	f.pageOf[tile] = uint32(number)

	marks := (*[tileCells]uint32)(f.marks[number*tileCells:])
	for i := 0; i < tileCells; i += 4 {
		*(*[4]uint32)(marks[i:]) = blankMarks[floor>>i&15]
	}
	f.world.SmallCosts(tile, (*[tileCells]uint8)(f.costs[number*tileCells:]))
}

// blankMarks gives the marks of four cells, by which of them are floor.
var blankMarks = func() (marks [16][4]uint32) {
	for floor := range marks {
		for x := range 4 {
			marks[floor][x] = unreached * uint32(floor>>x&1)
		}
	}
	return marks
}()

func (f *field) Touched(i int) (image.Point, bool) {
	number := 1 + i/tileCells
	if number >= len(f.pages) {
		return image.Point{}, false
	}
	return f.tiling.Origin(int(f.pages[number].tile)).Add(image.Pt(i%8, i/8%8)), true
}

func (f *field) Bytes() int64 {
	return run.Bytes(f.marks) + run.Bytes(f.costs) + run.Bytes(f.pages) + run.Bytes(f.pageOf)
}
