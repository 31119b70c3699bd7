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

type field struct {
	geom.Topology
	kernel.Tiles
	lengths slabs
	ready   int // so many entries, which may be past their length, have lengths of their own

	breaks   int // in the budget
	price    int64
	scale    length.Scale
	move     length.Length // of one, on that scale
	root     image.Point
	backward bool

	instructions kernel.InstructionSet // of the search
}

// breaksAt returns the breaks that a cell of a tile takes, and more than any budget for bedrock.
func breaksAt(floor, walls uint64, cell uint) int {
	return int(walls>>(cell&63)&1) + int(^(floor|walls)>>(cell&63)&1)*(mostBreaks+1)
}

// An inverted length has every bit flipped, as in a kernel.LengthTile. So 0 is none, and the greater number is the shorter length.
type inverted = uint16

const atRoot inverted = math.MaxUint16

// longest is the greatest length of a state. It leaves room for one more move.
const longest = math.MaxUint16 - 2

// oneLonger returns the length after one more move, or none after none.
func oneLonger(length inverted) inverted { return max(length, 1) - 1 }

func (f *field) reset(r *run.Run, p *engine.Problem) {
	for i := 1; i < len(f.Entries); i++ {
		f.Numbers[f.Tile(f.Entries[i].Origin())] = 0
	}
	g := p.World.Grid
	f.Entries = f.Entries[:0]
	f.Topology, f.Tiling, f.Numbers = p.World.Topology, g.Tiling, run.Resize(r, f.Numbers, len(g.Floor))
	f.price, f.backward, f.instructions = p.World.Rules.BreakPrice, p.Extent == engine.FieldToGoals, r.Instructions
	f.root = rootOf(p)
	if breaks := breaksOf(p); breaks != int64(f.breaks) {
		f.breaks, f.ready = int(breaks), 0
		f.lengths.reset()
	}
	f.setScale(&p.World.Scale)
	f.addEntry(r)
}

func (f *field) setScale(s *length.Scale) { f.scale, f.move = *s, s.Of(1) }

// readyEntries makes sure of lengths for one more entry, and returns how many entries have them.
func (f *field) readyEntries(r *run.Run) int {
	const atOnce = 16
	if len(f.Entries) == f.ready {
		f.Entries = run.Grow(r, f.Entries, atOnce)
		for spare := f.Entries[:f.ready+atOnce]; f.ready < len(spare); f.ready++ {
			spare[f.ready].Lengths = f.lengths.take(r, f.breaks+1)
		}
	}
	return f.ready
}

// addEntry returns one that has no lengths.
func (f *field) addEntry(r *run.Run) *kernel.Entry {
	r.Worked(1 + f.breaks/4)
	f.readyEntries(r)
	f.Entries = f.Entries[:len(f.Entries)+1]
	e := &f.Entries[len(f.Entries)-1]
	clear(e.Lengths)
	return e
}

// numberOf returns that of a tile's entry, and first makes it if there is none. It may move the entries.
func (f *field) numberOf(r *run.Run, g *bitgrid.Grid, tile int) int32 {
	if f.Numbers[tile] == 0 {
		f.addTile(r, g, tile)
	}
	return f.Numbers[tile]
}

func (f *field) addTile(r *run.Run, g *bitgrid.Grid, tile int) {
	e, origin := f.addEntry(r), f.Origin(tile)
	e.Floor, e.Walls, e.X, e.Y = g.Floor[tile], g.Wall[tile], int32(origin.X), int32(origin.Y)
	f.Numbers[tile] = int32(len(f.Entries) - 1)
}

// entryOf returns that of a cell's tile. The cell may lie just outside the map.
func (f *field) entryOf(at image.Point) *kernel.Entry { return &f.Entries[f.Numbers[f.Tile(at)]] }

// stateAt returns the length of a state.
func (f *field) stateAt(at image.Point, left int) inverted {
	return f.entryOf(at).Lengths[left][bitgrid.Index(at)&63]
}

// bestBeside returns the least length of the states beside a cell.
func (f *field) bestBeside(at image.Point, left int) (best inverted) {
	for _, heading := range geom.Headings[:4] {
		best = max(best, f.stateAt(at.Add(heading), left))
	}
	return best
}

func (f *field) Bytes() int64 { return run.Bytes(f.Numbers) + run.Bytes(f.Entries) + f.lengths.Bytes() }
