// Package ranges makes a unit's movement range: a field from one start with a small maximum length, in four directions
// on terrain whose costs are whole. A search over patches would take longer to set out than this takes to finish.
//
// It is Dial's algorithm on rows of bits. A level is the cells of one length. A cost belongs to the cell that a move enters, so
// level n is the cells in no earlier level that have some cost c, and lie beside level n − c.
package ranges

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine.
var Spec = &engine.Spec{
	Name:     "ranges",
	Needs:    model.LengthLimit,
	Handles:  model.Costs,
	Fits:     fits,
	New:      func() engine.Engine { return new(filler) },
	NewField: func() engine.Field { return new(field) },
}

const (
	// longest is the greatest range whose rows fit a word, from the first column of a tile on.
	longest = 28
	// mostTerrains bounds the rules' table. Each terrain takes a pass over the cells in range.
	mostTerrains = 12
)

func fits(_ *run.Run, p *engine.Problem) bool {
	if p.Extent != engine.FieldFromStart || p.MostMoves() > longest {
		return false
	}
	if !p.Features.Has(model.Costs) {
		return true
	}
	terrain := p.World.Rules.Terrain
	_, areBytes := p.Terrain.TerrainBytes()
	isWhole := areBytes && len(terrain) <= mostTerrains
	for i := 0; isWhole && i < len(terrain); i++ {
		isWhole = terrain[i].Cost == math.Trunc(terrain[i].Cost)
	}
	return isWhole
}

// rows holds a set of the cells in range, with an empty row above and below.
type rows [2*longest + 3]uint64

// A class is the floor that has one cost.
type class struct {
	cost  int
	cells rows
}

type filler struct {
	classes [mostTerrains]class
	count   int
	unseen  rows
	beside  [longest]rows // by level, the cells beside it
}

// Solve gives up, since the engine takes no query.
func (*filler) Solve(*run.Run, *engine.Problem, *engine.Answer) bool { return false }

func (e *filler) Fill(r *run.Run, p *engine.Problem, into engine.Field) bool {
	f := into.(*field)
	f.reset(r, p)
	r.Worked(f.reach * f.reach)
	e.readFloor(p, f)
	middle, start := f.reach+1, uint64(1)<<(p.From.X-f.origin.X)
	f.level(0)[middle] = start
	e.unseen[middle] &^= start
	for n := 1; n <= f.reach; n++ {
		last, level := f.level(n-1), f.level(n)
		for y := middle - n; y <= middle+n; y++ {
			e.beside[n-1][y] = last[y-1] | last[y]<<1 | last[y]>>1 | last[y+1]
		}
		for i := range e.classes[:e.count] {
			c := &e.classes[i]
			for y, spread := middle-(n-c.cost+1), n-c.cost; spread >= 0 && y <= middle+spread+1; y++ {
				cells := e.beside[spread][y] & c.cells[y] & e.unseen[y]
				level[y] |= cells
				e.unseen[y] &^= cells
			}
		}
	}
	return true
}

// readFloor sorts the floor that a route could come to into classes.
func (e *filler) readFloor(p *engine.Problem, f *field) {
	w, terrain := p.World, p.World.Rules.Terrain
	codes, _ := p.Terrain.TerrainBytes()
	usual := &e.classes[0] // it has all the floor that no other has
	usual.cost, e.count = 1, 1
	var others [mostTerrains]uint64 // by class, its terrain number in every byte
	if p.Features.Has(model.Costs) {
		usual.cost = asLevels(terrain[0].Cost)
	}
	if p.Features.Has(model.Costs) && codes != nil {
		usual.cost = asLevels(terrain[len(terrain)-1].Cost) // as has each number past the table
		inUse := p.Terrain.TerrainInUse()
		for number := range terrain {
			if cost := asLevels(terrain[number].Cost); cost != usual.cost && inUse.Has(number) {
				e.classes[e.count].cost, others[e.count] = cost, uint64(number)*bitgrid.WestEdge
				e.count++
			}
		}
	}
	for row := 1; row <= 2*f.reach+1; row++ {
		y := f.origin.Y + row
		across := f.reach - max(y-p.From.Y, p.From.Y-y)
		first, last := max(p.From.X-across, 0)&^7, min(p.From.X+across, w.Width-1)
		if y < 0 || y >= w.Height {
			last = -1
		}
		var floor uint64
		for x := first; x <= last; x += 8 {
			floor |= w.Grid.Floor[w.Grid.Tile(image.Pt(x, y))] >> (y & 7 * 8) & 0xff << ((x - f.origin.X) & 63)
		}
		e.unseen[row] = floor
		for i := 1; i < e.count; i++ {
			var cells uint64
			for x := first; x <= last; x += 8 {
				cells |= equalBytes(eightFrom(codes[y*w.Width+x:]), others[i]) << ((x - f.origin.X) & 63)
			}
			e.classes[i].cells[row], floor = cells, floor&^cells
		}
		usual.cells[row] = floor
	}
}

// asLevels returns a whole cost, or one that is out of any range.
func asLevels(cost float64) int {
	if cost > longest {
		return longest + 1
	}
	return int(cost)
}

// eightFrom returns the first eight bytes of a list, with 0 for any that it lacks.
func eightFrom(list []uint8) uint64 {
	if len(list) >= 8 {
		return binary.LittleEndian.Uint64(list)
	}
	var padded [8]uint8
	copy(padded[:], list)
	return binary.LittleEndian.Uint64(padded[:])
}

// equalBytes returns a bit for each byte in which two words agree.
func equalBytes(a, b uint64) uint64 {
	const lowBits = 0x7f * bitgrid.WestEdge
	differences := a ^ b
	return bitgrid.WestColumn(^(differences&lowBits + lowBits | differences) >> 7)
}
