package patch

import (
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Facings is what a [TurnSearch] has found: for each patch of some Lengths, a part for each direction of the search's
// steps. In a backward search that is the reverse of the way that the unit faces. The methods take the unit's own facing.
type Facings[L kernel.Lane] struct {
	lengths *Lengths[L]
	notch   L
	first   geom.Facing // of the search at its roots
	count   int         // of the directions
	slabs   []*[facingsInSlab]kernel.Part[L]
	patches int // that have parts
}

// facingsInSlab are allocated together. They are a whole number of patches' parts.
const facingsInSlab = 80

// Bytes returns what they add to [run.Run.Used].
func (f *Facings[L]) Bytes() int64 {
	return run.Bytes(f.slabs) + int64(len(f.slabs))*run.SizeOf[[facingsInSlab]kernel.Part[L]]()
}

func (f *Facings[L]) reset(r *run.Run, lengths *Lengths[L], notch L) {
	f.lengths, f.notch, f.count, f.patches = lengths, notch, bits.OnesCount8(lengths.directions), 0
	f.grow(r)
}

// grow gives parts, with no lengths, to the patches that lack them.
func (f *Facings[L]) grow(r *run.Run) {
	for f.patches < len(f.lengths.patches) {
		if f.patches*f.count == len(f.slabs)*facingsInSlab {
			f.slabs = run.Grow(r, f.slabs, 1)
			f.slabs = append(f.slabs, run.New[[facingsInSlab]kernel.Part[L]](r))
		}
		f.patches++
		parts := f.partsOf(int32(f.patches - 1))
		for d := range parts {
			parts[d] = *f.lengths.plane.parts[0]
		}
	}
}

// partsOf returns those of a patch, by direction. One that has none gets those of patch 0.
func (f *Facings[L]) partsOf(id int32) []kernel.Part[L] {
	first := uint(id) * uint(f.count*bit.If(int(id) < f.patches))
	return f.slabs[first/facingsInSlab][first%facingsInSlab:][:f.count]
}

// At returns the length of a cell for a facing, or [kernel.Unreached].
func (f *Facings[L]) At(at image.Point, facing geom.Facing) L {
	_, length := f.directionFor(at, facing)
	return length
}

// directionFor returns the search's direction for a facing, and the cell's length in that. For any facing it is the best.
func (f *Facings[L]) directionFor(at image.Point, facing geom.Facing) (best geom.Direction, least L) {
	parts, index := f.partsOf(f.lengths.ownerOf(at)), indexInPart(at)
	if facing != geom.AnyFacing {
		best = facing.Direction() ^ geom.Direction(f.lengths.sense)
		return best, parts[best][index]
	}
	least = kernel.Unreached[L]()
	for d := range parts {
		if length := parts[d][index]; length < least {
			best, least = geom.Direction(d), length
		}
	}
	return best, least
}

// Choose makes the plane of the Lengths that of one facing, so that those can be read as any others are.
func (f *Facings[L]) Choose(r *run.Run, facing geom.Facing) {
	for id := range int32(len(f.lengths.patches)) {
		r.Worked(1)
		parts, chosen := f.partsOf(id), f.lengths.plane.parts[id]
		if facing != geom.AnyFacing {
			*chosen = parts[facing.Direction()^geom.Direction(f.lengths.sense)]
			continue
		}
		for ; len(parts) >= 4; parts = parts[4:] { // the plane had the roots, which no facing is above
			a, b, c, d := &parts[0], &parts[1], &parts[2], &parts[3]
			for i := range chosen {
				chosen[i] = lesser(chosen[i], lesser(lesser(a[i], b[i]), lesser(c[i], d[i])))
			}
		}
	}
}

// lesser is quicker than min is for floats.
func lesser[L kernel.Lane](a, b L) L {
	if a < b {
		return a
	}
	return b
}

// AppendTrace is that of [Lengths], for a unit that faces some way at the cell.
func (f *Facings[L]) AppendTrace(steps []model.Step, at image.Point, facing geom.Facing) []model.Step {
	for step, d := (model.Step{At: at}), f.start(at, facing); ; {
		step, d = f.goBack(step.At, d)
		if step.Action == model.Start {
			return steps
		}
		steps = append(steps, step)
	}
}

// Next is that of [Lengths]. It also returns the facing after the step.
func (f *Facings[L]) Next(at image.Point, facing geom.Facing) (model.Step, geom.Facing) {
	step, d := f.goBack(at, f.start(at, facing))
	if step.Action == model.Start {
		return step, facing
	}
	return step, geom.FacingAlong(geom.Opposite(d))
}

// Nodes returns that of an [engine.Forest], in which a cell has one for each direction.
func (f *Facings[L]) Nodes() int { return f.patches * f.count * pitch * pitch }

// NodeAt returns the node of a unit that faces some way.
func (f *Facings[L]) NodeAt(at image.Point, facing geom.Facing) engine.Node {
	return f.nodeOf(at, f.start(at, facing))
}

// Parent is that of an [engine.Forest].
func (f *Facings[L]) Parent(n engine.Node) (engine.Node, bool) {
	step, d := f.goBack(n.At, geom.Direction(n.Number/(pitch*pitch)&(f.count-1))) // the count is 4 or 8
	return f.nodeOf(step.At, d), step.Action != model.Start
}

func (f *Facings[L]) nodeOf(at image.Point, d geom.Direction) engine.Node {
	part := int(f.lengths.ownerOf(at))*f.count + int(d)
	return engine.Node{Number: part*pitch*pitch + int(indexInPart(at)), At: at}
}

func (f *Facings[L]) start(at image.Point, facing geom.Facing) geom.Direction {
	d, _ := f.directionFor(at, facing)
	return d
}

// goBack goes one step toward the root, and returns the direction of that step. At a root it returns the cell itself, with the action Start.
//
// It first undoes every turn that is tight. So it never comes back to a cell, and then the step that is left must be tight.
func (f *Facings[L]) goBack(at image.Point, d geom.Direction) (model.Step, geom.Direction) {
	lengths := f.lengths
	owner, index, ring := lengths.ownerOf(at), indexInPart(at), kernel.Rings[f.count/8]
	parts, place := f.partsOf(owner), slices.Index(ring, int(d))
	for hasTurned := true; hasTurned; {
		hasTurned = false
		for _, next := range [2]int{(place + 1) % f.count, (place + f.count - 1) % f.count} {
			if own, other := parts[ring[place]][index], parts[ring[next]][index]; !hasTurned && other < own && isTight(other+f.notch, own) {
				place, hasTurned = next, true
			}
		}
	}
	d = geom.Direction(ring[place])
	for l := range lengths.leapsFrom(lengths.patches[owner].lastLeap) {
		if int(l.cell) == lengths.CellOf(at) && l.weight == parts[d][index] && f.mayBegin(d) {
			return model.Step{At: at, Action: model.Start}, d
		}
	}
	before := at.Sub(geom.Headings[d&7])
	entered := [2]image.Point{Forward: at, Backward: before}[lengths.sense&1]
	isBreak := lengths.patches[lengths.ownerOf(entered)].walls&bitInOwner(entered) != 0
	return model.Step{At: before, Action: model.Walk + model.Action(bit.If(isBreak))}, d
}

// mayBegin reports whether a root has its own length in a direction. In another, only a route from a further root could give it that.
func (f *Facings[L]) mayBegin(d geom.Direction) bool {
	return f.first == geom.AnyFacing || f.first.Direction() == d
}
