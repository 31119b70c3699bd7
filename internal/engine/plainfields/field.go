package plainfields

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/run"
)

// A field has memory only for the tiles that the search came to.
type field struct {
	geom.Topology
	bitgrid.Tiling
	numbers []int32 // by tile, of its entry
	entries []entry // entry 0 stands for all the other tiles, and has no lengths
	lengths run.Arena[kernel.LengthTile]

	breaks   int // in the budget
	price    int64
	scale    length.Scale
	move     length.Length // of one, on that scale
	backward bool

	instructions kernel.InstructionSet // of the search
}

// An entry is what a field knows of one tile.
type entry struct {
	floor, walls uint64
	lengths      []kernel.LengthTile // by the number of breaks left
	x, y         int32               // of its first cell
}

func (e *entry) origin() image.Point { return image.Pt(int(e.x), int(e.y)) }

// breaksAt returns the breaks that a cell of the tile takes, and more than any budget for bedrock.
func (e *entry) breaksAt(cell uint) int {
	return int(e.walls>>(cell&63)&1) + int(^(e.floor|e.walls)>>(cell&63)&1)*(mostBreaks+1)
}

// An inverted length has every bit flipped, as in a kernel.LengthTile. So 0 is none, and the greater number is the shorter length.
type inverted = uint16

const atRoot inverted = math.MaxUint16

// longest is the greatest length of a state. It leaves room for one more move.
const longest = math.MaxUint16 - 2

// oneLonger returns the length after one more move, or none after none.
func oneLonger(length inverted) inverted { return max(length, 1) - 1 }

func (f *field) reset(r *run.Run, p *engine.Problem) {
	for i := 1; i < len(f.entries); i++ {
		f.numbers[f.Tile(f.entries[i].origin())] = 0
	}
	g := p.World.Grid
	f.entries = f.entries[:0]
	f.Topology, f.Tiling, f.numbers = p.World.Topology, g.Tiling, run.Resize(r, f.numbers, len(g.Floor))
	f.price, f.backward = p.World.Rules.BreakPrice, p.Extent == engine.FieldToGoals
	f.breaks, f.instructions = int(p.Budget/f.price), r.Instructions
	f.setScale(&p.World.Scale)
	f.lengths.Reset()
	f.addEntry(r, entry{})
}

func (f *field) setScale(s *length.Scale) { f.scale, f.move = *s, s.Of(1) }

func (f *field) addEntry(r *run.Run, e entry) {
	r.Worked(1 + f.breaks/4)
	e.lengths = f.lengths.AddMany(r, int32(f.breaks+1))
	clear(e.lengths)
	f.entries = run.Push(r, f.entries, e)
}

// numberOf returns that of a tile's entry, and first makes it if there is none. It may move the entries.
func (f *field) numberOf(r *run.Run, g *bitgrid.Grid, tile int) int32 {
	if f.numbers[tile] == 0 {
		f.addTile(r, g, tile)
	}
	return f.numbers[tile]
}

func (f *field) addTile(r *run.Run, g *bitgrid.Grid, tile int) {
	origin := f.Origin(tile)
	f.addEntry(r, entry{floor: g.Floor[tile], walls: g.Wall[tile], x: int32(origin.X), y: int32(origin.Y)})
	f.numbers[tile] = int32(len(f.entries) - 1)
}

// entryOf returns that of a cell's tile. The cell may lie just outside the map.
func (f *field) entryOf(at image.Point) *entry { return &f.entries[f.numbers[f.Tile(at)]] }

// stateAt returns the length of a state.
func (f *field) stateAt(at image.Point, left int) inverted {
	return f.entryOf(at).lengths[left][bitgrid.Index(at)&63]
}

// bestBeside returns the least length of the states beside a cell.
func (f *field) bestBeside(at image.Point, left int) (best inverted) {
	for _, heading := range geom.Headings[:4] {
		best = max(best, f.stateAt(at.Add(heading), left))
	}
	return best
}

func (f *field) Bytes() int64 { return run.Bytes(f.numbers) + run.Bytes(f.entries) + f.lengths.Bytes() }
