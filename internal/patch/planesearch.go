package patch

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A PlaneSearch makes [Planes], one at a time from the amount 0 up. Each is an ordinary search that takes only the
// moves that are free. A patch enters it with its lengths from the planes below. At its first visit it is opened: it is
// offered each move with a price p, from its labels in the plane that lies p below; see tolls.go.
//
// That is exact, because a route that spends just the plane's amount ends in one such move and then some free ones.
// Only a label can give a new one, so only the patches that one of those lower planes opened need be woken. That
// is done in the order of their keys there; see wakequeue.go. So the work follows the labels, and not the budget or the size of the prices.
//
// A caller calls Begin, then VisitUpTo until it has seen enough of a plane, then Keep, and goes on while NextPlane allows.
type PlaneSearch[L kernel.Lane] struct {
	search Repair[L]
	plane  Lengths[L] // the one under way
	amount int64
	loads  []load // by id in that plane

	planes *Planes[L]
	guide  *Lengths[L] // nil if the estimate is the plan's alone
	tolls  tolls

	waking wakeQueue
	effort effort
	dirty  dirtyPatches
}

// A load is what the search knows of a patch in the plane under way.
type load struct {
	stored int32 // its id in the planes
	opened bool
}

// Begin overwrites some planes, and begins the first. If they freeze, a cell gets only its cheapest label.
func (s *PlaneSearch[L]) Begin(r *run.Run, plan *Plan[L], into *Planes[L], freezes bool) {
	s.attach(r, plan, into)
	into.reset(r)
	into.freezes = freezes
	s.beginPlane(r, 0)
	s.search.plantRoots(r)
}

func (s *PlaneSearch[L]) attach(r *run.Run, plan *Plan[L], f *Planes[L]) {
	search, p := &s.search, plan.Problem
	search.attach(r, plan, &s.plane)
	s.tolls.reset(r, search.leaping, p.Features)
	search.leaping, search.allowance, search.planeSearch = search.leaping&^jumps, 0, s
	if !p.Features.Has(model.FreeLinks) {
		search.leaping &^= links
	}
	if p.Features.Has(model.Breaks) {
		search.mayBreak = 0
	}
	f.store.follow(r, plan)
	f.store.ownFootings(r)
	s.plane.footings = f.store.footings
	f.breakPrice, f.store.jumps = p.World.Rules.BreakPrice, jumpRulesOf(p, p.World.Rules.JumpPrice)
	search.recordsJumps = f.store.jumps.grid == nil
	s.planes, s.guide, s.effort = f, nil, effort{}
	s.waking.reset()
}

// GuideBy makes the estimate at each cell its length in a search from the other end. Call it before the first visit.
func (s *PlaneSearch[L]) GuideBy(guide *Lengths[L]) { s.guide, s.search.raise = guide, s }

// EstimateAt returns the guide's.
func (s *PlaneSearch[L]) EstimateAt(at image.Point) L { return s.guide.At(at) }

// End lets go of the planes, which may then outlive the search or be repaired.
func (s *PlaneSearch[L]) End() { s.planes, s.guide, s.plane.footings = nil, nil, nil }

func (s *PlaneSearch[L]) beginPlane(r *run.Run, amount int64) {
	s.plane.reset(r)
	s.search.queue.reset(r, kernel.IsReal[L]())
	s.amount, s.loads, s.search.frozen = amount, run.Push(r, s.loads[:0], load{}), s.search.frozen[:0]
	s.search.forgetPortals(r)
	s.waking.beginPlane()
}

// NextPlane begins the next that could have a label, and reports false if the budget pays for none.
func (s *PlaneSearch[L]) NextPlane(r *run.Run) bool {
	amount, exists := s.nextAmount(r)
	if !exists {
		return false
	}
	s.beginPlane(r, amount)
	s.waking.set(r, amount, s.planes.prices)
	return true
}

// nextAmount returns the least, past that of this plane, that is one price above a plane with labels.
func (s *PlaneSearch[L]) nextAmount(r *run.Run) (_ int64, exists bool) {
	r.Worked(1 + len(s.planes.prices))
	s.effort.plane.scans += int64(len(s.planes.prices))
	amounts, next := s.planes.amounts, int64(math.MaxInt64)
	for _, price := range s.planes.prices {
		if i, _ := slices.BinarySearch(amounts, s.amount-price+1); i < len(amounts) {
			next = min(next, amounts[i]+price)
		}
	}
	return next, next != math.MaxInt64 && next <= s.search.problem.Budget
}

// Amount returns that of the plane under way.
func (s *PlaneSearch[L]) Amount() int64 { return s.amount }

// At returns a cell's length in that plane, or Unreached if the plane has not come to its patch.
func (s *PlaneSearch[L]) At(at image.Point) L { return s.plane.At(at) }

// VisitUpTo visits the next patch and reports true, unless there is none whose key is within a limit.
func (s *PlaneSearch[L]) VisitUpTo(r *run.Run, limit L) bool {
	for most := keyOf(limit); ; {
		queued := s.search.queue.least()
		if s.waking.next.key < queued.key && s.waking.next.key <= most {
			if s.wake(r) {
				return true
			}
			continue
		}
		if queued.key > most {
			return false
		}
		s.visit(r, queued.id, queued.key)
		return true
	}
}

// IsExhausted reports whether the plane under way has no patch left to visit.
func (s *PlaneSearch[L]) IsExhausted() bool {
	return min(s.waking.next.key, s.search.queue.least().key) == noKey
}

// wake visits the next patch that is to be woken, and reports false if that turns out to be needless.
func (s *PlaneSearch[L]) wake(r *run.Run) bool {
	r.Worked(1)
	o := s.waking.next
	p := &s.planes.store.patches[o.stored]
	needed := s.waking.markDone(r, o.stored) && s.hasOffers(r, o.stored)
	if needed {
		s.visit(r, s.search.patchAt(r, p.column, p.row), o.key)
	}
	s.waking.findNext()
	s.effort.plane.scans += int64(len(s.waking.pending))
	return needed
}

func (s *PlaneSearch[L]) visit(r *run.Run, id int32, k key) {
	search, opens := &s.search, !s.loads[id].opened
	if opens {
		s.loads[id].opened = true
		s.waking.noteOpening(r, opening{k, s.loads[id].stored})
		s.takePricedLeaps(r, id)
	}
	s.effort.plane.visits++
	search.take(r, id)
	if opens {
		s.offerBreaks(r, &search.visited)
	}
	if s.guide != nil {
		s.guide.copyEdges(&search.kernel.Known, s.plane.placeOf(&search.visited))
	}
	search.runKernel(r)
	search.Propagate(r)
}

// copyEdges writes the lengths along each side of the patch at a place.
func (f *Lengths[L]) copyEdges(edges *[4][8]L, place int) {
	var parts kernel.Parts[L]
	f.findParts(&parts, place)
	parts.CopyEdges(edges)
}

// has reports whether any plane has come to a place.
func (s *PlaneSearch[L]) has(place int) bool { return s.planes.store.ids[place] != 0 }

// storedAt returns a patch's id in the planes, and first makes it there if no plane has come to it.
func (s *PlaneSearch[L]) storedAt(r *run.Run, column, row int32) int32 {
	if id := s.planes.store.ids[int(row)*s.planes.store.stride+int(column)]; id != 0 {
		return id
	}
	origin := image.Pt(pitch*int(column), pitch*int(row))
	return s.planes.addPatch(r, column, row, s.planes.store.groundAt(r, s.search.problem, origin, s.search.breakable))
}

// load adds a patch to the plane under way, with the lengths that it has so far, and returns its id.
func (s *PlaneSearch[L]) load(r *run.Run, column, row int32) int32 {
	f, storedID := s.planes, s.storedAt(r, column, row)
	stored := &f.store.patches[storedID]
	number, v := f.upTo(storedID, s.amount)
	isRepair := v.amount == s.amount
	if f.freezes && !isRepair {
		number = 0
	}
	id := s.plane.add(r, column, row, stored.ground, f.store.plane.parts[number])
	s.loads = run.Push(r, s.loads, load{stored: storedID})
	p := &s.plane.patches[id]
	p.seeds = stored.seeds
	if f.freezes {
		s.search.frozen = run.Resize(r, s.search.frozen, int(id)+1)
		s.search.frozen[id] = f.labelsBelow(p, s.amount)
	}
	if isRepair {
		for l := range f.store.leapsFrom(v.lastLeap) {
			s.plane.addLeap(r, id, bitInOwner(s.plane.PointOf(int(l.cell))), *l)
		}
	}
	return id
}

// Keep ends the plane under way, and stores its labels.
func (s *PlaneSearch[L]) Keep(r *run.Run) {
	f := s.planes
	versionsBefore := s.effort.versions
	for id := range int32(len(s.loads) - 1) {
		s.keepPatch(r, id+1)
	}
	f.store.highest = max(f.store.highest, s.search.Highest())
	s.waking.endPlane(r, s.amount, s.effort.plane.labels > 0)
	s.countEffort()
	if s.effort.versions > versionsBefore {
		f.amounts = insert(r, f.amounts, s.amount)
	}
}

func (s *PlaneSearch[L]) keepPatch(r *run.Run, id int32) {
	r.Worked(1)
	f, p, stored, lengths := s.planes, &s.plane.patches[id], s.loads[id].stored, s.plane.plane.parts[id]
	// The lengths of a patch that is still queued are not at rest, and its next visit must go on from them.
	f.store.patches[stored].seeds |= p.seeds &^ kernel.Corners
	labels := kernel.Differences(r.Instructions, lengths, f.inherited(stored, s.amount))
	if labels == 0 {
		return
	}
	if isPast(s.search.horizon, lengths, labels) { // so their moves need not be offered to later planes
		labels = 0
	}
	s.effort.plane.labels += int64(bits.OnesCount64(labels))
	s.effort.versions++
	v := f.addVersion(r, stored, s.amount, labels, lengths)
	for l := range s.plane.leapsFrom(p.lastLeap) {
		if labels>>p.cellOf(s.plane.PointOf(int(l.cell)))&1 != 0 && (l.price == 0 || s.isTight(l)) {
			f.addLeap(r, v, *l)
		}
	}
}

// isPast reports whether all of some cells that a patch owns lie beyond a horizon.
func isPast[L kernel.Lane](horizon L, lengths *kernel.Part[L], cells uint64) bool {
	for ; cells != 0; cells &= cells - 1 {
		if cell := bits.TrailingZeros64(cells); lengths[cell-cell/8] <= horizon {
			return false
		}
	}
	return true
}

// isTight reports whether a priced leap gives its cell the length that it has.
func (s *PlaneSearch[L]) isTight(l *leap[L]) bool {
	f := &s.plane
	return s.lengthBelow(f.PointOf(int(l.from)), l.price)+l.weight <= f.At(f.PointOf(int(l.cell)))
}
