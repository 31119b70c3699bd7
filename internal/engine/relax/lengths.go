package relax

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

const pitch = kernel.Pitch

// Lengths is what one search has found. It has a patch for each that the search came to, so
// its memory follows the search and not the map.
type Lengths[L kernel.Lane] struct {
	Weights // set by the caller, before the search

	patches    pool[patch[L]]        // patch 0 stands for all that there are not
	sheets     pool[kernel.Sheet[L]] // the first few are shared; see sheets.go
	patchAt    []int32               // by place, in reading order
	stride     int                   // places in a row
	placeSteps [4]int32              // to the place at each side
	leaps      []leap[L]             // leap 0 is none

	frame    model.Frame
	backward bool
	limit    model.Length
	// In a field, every length of up to so many units is right, and any other may be too great.
	horizon     uint64
	handicapped bool // its roots have lengths
}

type patch[L kernel.Lane] struct {
	key            uint64 // in units, or notQueued
	walls, leaping uint64 // the cells that a step breaks, and those that the search may leap from
	x, y           int32  // of its first cell
	place          int32
	lastLeap       int32 // of those that lowered a cell here
	sides          uint8 // a bit for each that has a neighbour
	loaded         bool
	roots          int32          // in a field, a sheet of the lengths that its own cells began with; 0 if none did
	ownSheets      [2]kernel.Pair // those that no other patch has, to be written again after an edit
	// Those above fill one cache line, so the rows begin at the next.
	kernel.Patch[L]
}

// A pool keeps records, which never move, from one search to the next.
type pool[T any] struct {
	all  []*T
	used int
}

// take returns a record that may hold old values, and its index.
func (p *pool[T]) take(r *run.Run) (int32, *T) {
	if p.used == len(p.all) {
		p.all = run.Grow(r, p.all, 1)
		p.all = append(p.all, run.New[T](r))
	}
	p.used++
	return int32(p.used - 1), p.all[p.used-1]
}

func (p *pool[T]) bytes() int64 { return run.Bytes(p.all) + int64(len(p.all))*run.SizeOf[T]() }

// Bytes returns what the lengths add to [run.Run.Used].
func (f *Lengths[L]) Bytes() int64 {
	return f.patches.bytes() + f.sheets.bytes() + run.Bytes(f.patchAt) + run.Bytes(f.leaps)
}

func (f *Lengths[L]) reset(r *run.Run, p *engine.Problem, backward bool) {
	if f.patches.used > len(f.patchAt)/32 { // which is quicker than fetching each patch
		clear(f.patchAt)
	} else {
		for _, old := range f.patches.all[:f.patches.used] {
			f.patchAt[old.place] = 0
		}
	}
	w := p.World
	f.patches.used, f.sheets.used, f.stride = 0, 0, (w.Width-1)/pitch+1
	f.frame, f.backward, f.limit, f.handicapped = w.Frame, backward, p.Limit(), p.Features.Has(model.Handicaps)
	f.placeSteps = [4]int32{1, -1, int32(f.stride), -int32(f.stride)}
	f.patchAt, f.leaps = run.Resize(r, f.patchAt, f.stride*((w.Height-1)/pitch+1)), run.Resize(r, f.leaps[:0], 1)
	_, none := f.patches.take(r)
	for cell := range none.Lengths {
		none.Lengths[cell], none.Edges[cell>>3&3][cell&7] = kernel.Unreached[L](), kernel.Unreached[L]()
	}
	none.key = notQueued
}

// add makes a patch with no lengths, and returns its index.
func (f *Lengths[L]) add(r *run.Run, place int, x, y int32) int32 {
	id, p := f.patches.take(r)
	*p = *f.patches.all[0]
	p.x, p.y, p.place, f.patchAt[place] = x, y, int32(place), id
	p.sides = uint8(bit.If(int(x)+pitch < f.frame.Width)<<geom.East | bit.If(x > 0)<<geom.West |
		bit.If(int(y)+pitch < f.frame.Height)<<geom.South | bit.If(y > 0)<<geom.North)
	return id
}

// placeOf returns the place of the patch that owns a cell of the map. A patch owns all
// of its cells but the last row and column.
func (f *Lengths[L]) placeOf(at image.Point) int {
	return int(uint32(at.Y)/pitch)*f.stride + int(uint32(at.X)/pitch)
}

const ownedCells = 0x007f7f7f7f7f7f7f

// The patches that hold a cell are the owners of the cells that lie so far up and to the left.
var towardHolders = [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}}

func (f *Lengths[L]) ownerOf(at image.Point) *patch[L] {
	return f.patches.all[f.patchAt[f.placeOf(at)]]
}

func (p *patch[L]) holds(at image.Point) bool { return uint(at.X-int(p.x))|uint(at.Y-int(p.y)) < 8 }

// cellOf returns the number of a cell that the patch holds.
func (p *patch[L]) cellOf(at image.Point) int { return (8*(at.Y-int(p.y)) + at.X - int(p.x)) & 63 }

func (p *patch[L]) pointOf(cell int) image.Point { return image.Pt(int(p.x)+cell&7, int(p.y)+cell>>3) }

// Touched lists each patch's cells. One that several patches hold comes with the first of them.
func (f *Lengths[L]) Touched(i int) (image.Point, bool) {
	if 1+i/64 >= f.patches.used {
		return image.Point{}, false
	}
	p := f.patches.all[1+i/64]
	at := p.pointOf(i % 64)
	for _, back := range towardHolders {
		if corner := at.Sub(back); corner.In(f.frame.Bounds()) && f.patchAt[f.placeOf(corner)] != 0 {
			if f.ownerOf(corner) == p {
				return at, true
			}
			break
		}
	}
	return image.Pt(-1, -1), true
}
