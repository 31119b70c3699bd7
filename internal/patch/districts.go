package patch

import (
	"image"
	"math/bits"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// A large field is searched by several workers at once, in one Lengths. The patches are grouped in square districts, and a worker
// takes a turn in the district with the least key. A visit touches only the patches round its own, so the turns cannot clash while
// no two are in districts that touch; see schedule.go.
//
// The lengths do not depend on the order of the visits, and routes are traced from the lengths alone. So the field is the same for
// any number of workers. The record of a cell's last leap does depend on that order, so a search that has leaps is not shared.

const (
	// So many visits are made before the rest are shared, since a short search would not repay the workers' start.
	visitsAlone = 2048
	// A turn has so many visits for each patch that waited in the district, and a few more. Longer turns spend less on
	// the schedule, but run further ahead of the districts round them, whose news then undoes more.
	visitsPerWaiting, spareVisits = 5, 16
	// On a map of so many places even one worker is faster in districts, which stay in the caches. It would not be if a maximum
	// length kept it to a few of them, since the tables are made for all.
	placesPastCaches = 1 << 16
	// The caller's goroutine only looks at the context, so often.
	timeBetweenLooks = 5 * time.Millisecond
)

// VisitField is [Search.VisitUpTo] for a field that has just begun, with as many workers as its problem allows.
func (s *Search[L]) VisitField(r *run.Run, plan *Plan[L], limit L) {
	for visits := 0; visits < visitsAlone && s.LeastKey() <= limit; visits++ {
		s.Visit(r)
	}
	if s.LeastKey() > limit || s.kinds&^offLayerBedrock != 0 {
		s.VisitUpTo(r, limit)
		return
	}
	// The steps off a layer's bedrock lie at one end of a route, so they can all be taken before the others, or after.
	if s.lengths.sense == Forward {
		s.stepOffBedrock(r)
	}
	s.leaping = 0
	if runtime.GOARCH != "wasm" { // which has one thread, and must be small
		s.visitInDistricts(r, plan, limit)
	}
	s.VisitUpTo(r, limit)
	s.leaping = s.kinds
	if s.lengths.sense == Backward {
		s.stepOffBedrock(r)
	}
}

// stepOffBedrock takes the steps off every cell that a cost layer makes bedrock, in reading order.
func (s *Search[L]) stepOffBedrock(r *run.Run) {
	f := s.lengths
	for place := 0; s.leaping != 0 && place < len(f.ids); place++ {
		if f.ids[place] == 0 {
			continue
		}
		p := f.patches[f.ids[place]] // a copy, since the records may move
		r.Worked(1)
		if f.sense == Forward {
			s.takeLeaps(r, &p, kernel.Owned)
			continue
		}
		for cells := s.leapEnds(&p, Forward, offLayerBedrock) & widened(p.floor|p.walls); cells != 0; cells &= cells - 1 {
			s.takeBestLeapOnto(r, p.pointOf(bits.TrailingZeros64(cells)))
		}
	}
}

func (s *Search[L]) takeBestLeapOnto(r *run.Run, at image.Point) {
	f := s.lengths
	present := f.At(at)
	isLower := func(from image.Point) bool { return f.At(from) < present }
	best, before := leap[L]{}, kernel.Unreached[L]()
	for _, m := range s.leapsTo(r, at, f.sense.opposite(), s.allowance, isLower) {
		if own := f.At(f.PointOf(int(m.Cell))); own+f.weights.Of(&m) < before+best.weight {
			best, before = s.leapOf(&m, m.Cell, int32(f.CellOf(at))), own
		}
	}
	s.takeLeap(r, before, best)
}

// workersThatFit allows for every patch of the map, so that the workers need not ask the meter.
func (s *Search[L]) workersThatFit(r *run.Run) int {
	const bytesPerWorker, placesPerWorker = 256 << 10, 9 * districtSide * districtSide // the second is what a turn keeps the others out of
	f := s.lengths
	if r.IsPaced() || f.isLarge { // whose footings are made as the search goes
		return 0
	}
	places := int64(len(f.ids))
	forParts := (places - int64(len(f.plane.parts))) * run.SizeOf[kernel.Part[L]]()
	forTables := places * (run.SizeOf[record]() + run.SizeOf[*kernel.Part[L]]() + run.SizeOf[waiting]())
	return int(min(int64(s.problem.Workers), (r.Free()-max(forParts, 0)-forTables)/bytesPerWorker, places/placesPerWorker))
}

// visitInDistricts does all the rest of a search or, if that would not pay, none.
func (s *Search[L]) visitInDistricts(r *run.Run, plan *Plan[L], limit L) {
	f, workers := s.lengths, s.workersThatFit(r)
	if workers < 1 || workers == 1 && (len(f.ids) < placesPastCaches || s.problem.MaxLength != 0) {
		return
	}
	lastID := new(atomic.Int32)
	before, hadParts := f.Bytes(), len(f.plane.parts)
	lastID.Store(int32(len(f.patches) - 1))
	f.patches, f.plane.parts = widenedTo(f.patches, len(f.ids)+1), widenedTo(f.plane.parts, len(f.ids)+1)
	clear(f.plane.parts[hadParts:])

	crew, turns := make([]*worker[L], workers), newSchedule(f.places(), keyOf(limit))
	for i := range crew {
		crew[i] = newWorker(r.Instructions, plan, f, lastID)
	}
	turns.deliver(s.drain(nil))
	defer func() {
		turns.stop()
		f.patches = f.patches[:lastID.Load()+1]
		f.plane.parts = f.plane.parts[:max(hadParts, len(f.patches))]
		r.Used += f.Bytes() - before
		for _, w := range crew {
			f.highest = max(f.highest, w.Highest())
		}
	}()
	for _, w := range crew {
		turns.start(func(t *turn) { w.takeTurn(t, limit) })
	}
	for work := range turns.watch(timeBetweenLooks) {
		r.Worked(work * workPerVisit)
	}
}

// widenedTo returns a slice of at least some length, which begins as another does.
func widenedTo[T any](s []T, length int) []T {
	if cap(s) < length {
		wider := make([]T, length)
		copy(wider, s)
		return wider
	}
	return s[:max(len(s), length)]
}

// places returns the columns and the rows of those that may have a patch.
func (f *Lengths[L]) places() image.Rectangle { return image.Rect(0, 0, f.stride, len(f.ids)/f.stride) }

// drain empties the queue into a list.
func (s *Search[L]) drain(list []waiting) []waiting {
	for s.queue.count() > 0 {
		list = s.setAside(list)
	}
	return list
}

// setAside moves the first patch from the queue to a list.
func (s *Search[L]) setAside(list []waiting) []waiting {
	first := s.queue.least()
	p := &s.lengths.patches[first.id]
	s.queue.remove(p)
	return append(list, waiting{first, p.place()})
}

func (p *record) place() image.Point { return image.Pt(int(p.column), int(p.row)) }

// A worker has a queue, a kernel and weights of its own, and shares the tables of the lengths.
type worker[L kernel.Lane] struct {
	Search[L]
	own    Lengths[L]
	run    run.Run
	lastID *atomic.Int32 // that any worker has given a patch
}

func newWorker[L kernel.Lane](set kernel.InstructionSet, plan *Plan[L], shared *Lengths[L], lastID *atomic.Int32) *worker[L] {
	w := &worker[L]{run: run.Unwatched(set), lastID: lastID}
	w.attach(&w.run, plan, &w.own)
	w.own.patches, w.own.ids, w.own.stride, w.own.plane = shared.patches, shared.ids, shared.stride, shared.plane
	w.leaping = 0
	return w
}

func (w *worker[L]) takeTurn(t *turn, limit L) {
	if t.isFirst {
		w.addPatches(t.district.Inset(-1).Intersect(w.own.places()))
	}
	for _, e := range t.patches {
		if e.key < w.queue.keyOf(&w.own.patches[e.id]) {
			w.queue.lower(&w.run, w.own.patches, e.id, e.key)
		}
	}
	most := visitsPerWaiting*w.queue.count() + spareVisits
	t.patches = t.patches[:0]
	for t.visits < most && w.LeastKey() <= limit {
		if w.own.patches[w.queue.least().id].place().In(t.district) {
			w.Visit(&w.run)
			t.visits++
		} else {
			t.patches = w.setAside(t.patches)
		}
	}
	t.patches = w.drain(t.patches)
}

// addPatches makes all that some places lack, so that no visit there need make one.
func (w *worker[L]) addPatches(places image.Rectangle) {
	f := &w.own
	var missing []image.Point
	for row := places.Min.Y; row < places.Max.Y; row++ {
		for column := places.Min.X; column < places.Max.X; column++ {
			if f.ids[row*f.stride+column] == 0 {
				missing = append(missing, image.Pt(column, row))
			}
		}
	}
	end := int(w.lastID.Add(int32(len(missing)))) + 1
	var slab []kernel.Part[L]
	for i, place := range missing {
		id := end - len(missing) + i
		if f.plane.parts[id] == nil { // as all the later ones then are
			if slab == nil {
				slab = make([]kernel.Part[L], end-id)
			}
			f.plane.parts[id], slab = &slab[0], slab[1:]
		}
		*f.plane.parts[id] = *f.plane.parts[0]
		g := f.groundAt(&w.run, w.problem, place.Mul(pitch), w.breakable)
		f.patches[id] = record{ground: g, column: int32(place.X), row: int32(place.Y)}
		f.ids[place.Y*f.stride+place.X] = int32(id)
	}
}
