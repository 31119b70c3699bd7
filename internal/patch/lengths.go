package patch

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

const pitch = kernel.Pitch

// A Sense says which way a search follows the moves.
type Sense uint8

// The senses.
const (
	Forward  Sense = iota // from the starts
	Backward              // from the goals, against the moves
)

// SenseOf returns that of a field's search.
func SenseOf(p *engine.Problem) Sense {
	if p.Extent == engine.FieldToGoals {
		return Backward
	}
	return Forward
}

func (s Sense) opposite() Sense { return s ^ 1 }

// Lengths is what one search has found: for each cell, the least weight so far of a route between it and
// a root. It has memory only for the patches that the search came to. It holds no more of the World
// than the map and the cost layer, so any number of goroutines may read it while those are not edited.
type Lengths[L kernel.Lane] struct {
	stepRules
	weights cellWeights[L]
	sense   Sense

	patches []record // by id. Patch 0 stands for all that the search has not come to
	ids     []int32  // by place, which is a patch's number in reading order
	stride  int      // places in a row, with one more past the map
	plane   plane[L]
	leaps   []leap[L] // leap 0 is none
	highest L         // of the lengths that any cell has had, if they are exact

	isLarge  bool      // the unit is larger than a cell, and can break
	footings *footings // nil until it is

	// In a field with several roots, a route takes the first step of each cell on it. One that went straight on
	// wherever it could might reach another root than a unit does, which asks for each step.
	followsNext bool

	jumps        jumpRules
	plateaus     plateaus
	instructions kernel.InstructionSet // of the search
	workers      int                   // likewise
}

// A record is what a search knows of a patch, beside its lengths.
type record struct {
	ground
	seeds       uint64 // the cells that others have lowered since its last visit
	leaf        int32  // in the queue, or 0
	column, row int32
	lastLeap    int32 // of those onto the cells that it owns
}

// A plane has one length for each cell. It is a table of parts, by patch.
type plane[L kernel.Lane] struct{ parts []*kernel.Part[L] }

// partsInSlab are allocated together. So many fill one of the runtime's classes of size.
const partsInSlab = 81

// grow makes sure of parts for so many patches. They may hold old lengths.
func (p *plane[L]) grow(r *run.Run, patches int) {
	for len(p.parts) < patches {
		p.parts = run.Grow(r, p.parts, partsInSlab)
		slab := run.New[[partsInSlab]kernel.Part[L]](r)
		for i := range slab {
			p.parts = append(p.parts, &slab[i])
		}
	}
}

// Bytes returns what the lengths add to [run.Run.Used].
func (f *Lengths[L]) Bytes() int64 {
	parts := run.Bytes(f.plane.parts) + int64(len(f.plane.parts))*run.SizeOf[kernel.Part[L]]()
	return parts + run.Bytes(f.patches) + run.Bytes(f.ids) + run.Bytes(f.leaps) + f.footings.bytes()
}

// Weights returns those that the lengths are counted in.
func (f *Lengths[L]) Weights() *Weights[L] { return &f.weights.Weights }

// Sense returns that of the search.
func (f *Lengths[L]) Sense() Sense { return f.sense }

// follow makes the lengths those of a plan.
func (f *Lengths[L]) follow(r *run.Run, plan *Plan[L]) {
	p := plan.Problem
	f.sense, f.stepRules = plan.Sense, stepRulesOf(p.World, p.Features)
	f.jumps, f.isLarge = jumpRulesOf(p, 0), p.Features.Has(model.LargeBreaks)
	f.followsNext = p.Extent != engine.OneQuery && p.Features&(model.SeveralGoals|model.SeveralStarts) != 0
	f.weights.set(p, &plan.Weights)
	f.plateaus.forget()
	f.instructions, f.workers = r.Instructions, p.Workers
}

// reset forgets every patch.
func (f *Lengths[L]) reset(r *run.Run) {
	const idsClearedPerRecord = 32 // in the time that fetching a record takes
	if len(f.patches) > len(f.ids)/idsClearedPerRecord {
		clear(f.ids)
	} else {
		for i := range f.patches {
			f.ids[f.placeOf(&f.patches[i])] = 0
		}
	}
	f.stride, f.highest = (f.Width-1)/pitch+2, 0
	f.patches = run.Push(r, f.patches[:0], record{})
	f.ids = run.Resize(r, f.ids, f.stride*((f.Height-1)/pitch+2))
	f.leaps = run.Resize(r, f.leaps[:0], 1)
	f.plane.grow(r, 1)
	for i := range f.plane.parts[0] {
		f.plane.parts[0][i] = kernel.Unreached[L]()
	}
}

// add makes a patch with a copy of some lengths, and returns its id. It may move the records.
func (f *Lengths[L]) add(r *run.Run, column, row int32, g ground, lengths *kernel.Part[L]) int32 {
	id := len(f.patches)
	if id == len(f.plane.parts) {
		f.plane.grow(r, id+1)
	}
	*f.plane.parts[id] = *lengths
	return f.addRecord(r, column, row, g)
}

func (f *Lengths[L]) addRecord(r *run.Run, column, row int32, g ground) int32 {
	id := len(f.patches)
	if id == cap(f.patches) {
		f.patches = run.GrowWithin(r, f.patches, len(f.ids)+1)
	}
	f.patches = f.patches[:id+1]
	p := &f.patches[id]
	p.floor, p.walls, p.column, p.row = g.floor, g.walls, column, row
	p.seeds, p.leaf, p.lastLeap = 0, 0, 0 // one by one, since in WebAssembly to clear the whole is a call
	f.ids[int(row)*f.stride+int(column)] = int32(id)
	return int32(id)
}

// noteLength is for one that the kernel did not give.
func (f *Lengths[L]) noteLength(units L) {
	if !kernel.IsReal[L]() {
		f.highest = max(f.highest, units)
	}
}

func (f *Lengths[L]) placeOf(p *record) int { return int(p.row)*f.stride + int(p.column) }

// ownerOf returns the id of the patch that owns a cell of the map. A patch owns all its cells but
// the last column and the last row.
func (f *Lengths[L]) ownerOf(at image.Point) int32 {
	return f.ids[int(uint32(at.Y)/pitch)*f.stride+int(uint32(at.X)/pitch)]
}

// indexInPart returns where a cell lies in the part of its owner.
func indexInPart(at image.Point) uint32 { return uint32(at.Y)%pitch*pitch + uint32(at.X)%pitch }

// At returns the length of a cell of the map, or [kernel.Unreached].
func (f *Lengths[L]) At(at image.Point) L { return f.plane.parts[f.ownerOf(at)][indexInPart(at)] }

// findParts points to the lengths of the patch at a place in the map. They are only for reading, unless all four patches exist.
func (f *Lengths[L]) findParts(into *kernel.Parts[L], place int) {
	parts, own, below := f.plane.parts, (*[2]int32)(f.ids[place:]), (*[2]int32)(f.ids[place+f.stride:])
	into[0], into[1], into[2], into[3] = parts[own[0]], parts[own[1]], parts[below[0]], parts[below[1]]
}

// PlacesHolding returns the columns and the rows of the places whose patches hold any of some cells of the map.
func PlacesHolding(cells image.Rectangle) image.Rectangle {
	return image.Rect(max(cells.Min.X-1, 0)/pitch, max(cells.Min.Y-1, 0)/pitch, (cells.Max.X-1)/pitch+1, (cells.Max.Y-1)/pitch+1)
}

// origin returns the patch's first cell.
func (p *record) origin() image.Point { return image.Pt(pitch*int(p.column), pitch*int(p.row)) }

// cellOf returns the number of a cell that the patch holds.
func (p *record) cellOf(at image.Point) int {
	return (8*(at.Y-pitch*int(p.row)) + at.X - pitch*int(p.column)) & 63
}

// pointOf is the inverse of cellOf.
func (p *record) pointOf(cell int) image.Point {
	return image.Pt(pitch*int(p.column)+cell&7, pitch*int(p.row)+cell>>3)
}
