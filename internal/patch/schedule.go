package patch

import (
	"image"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// districtSide is in patches. Smaller districts let more workers into a map, and send more patches through the schedule.
const districtSide = 16

// A schedule gives workers their turns: each in the district with the least key, of those that touch none in which a turn is under way.
// A worker that finds none sleeps, since to spin would slow the others on a busy machine.
type schedule struct {
	mutex   sync.Mutex
	changed sync.Cond
	workers sync.WaitGroup

	columns   int
	limit     key
	districts []district // in reading order
	records   []record   // the same, as the queue needs them
	queue     queue
	run       run.Run // for that

	taken    []image.Point // the districts in which turns are under way
	passed   []entry       // those that were first, but touched one of them
	visits   int           // since the last look
	isOver   bool
	panicked any
}

type district struct {
	patches    []waiting // perhaps with repeats
	wasVisited bool
}

// A waiting patch is in no queue, but in its district's list.
type waiting struct {
	entry
	place image.Point
}

// A turn is one worker's use of a district.
type turn struct {
	district image.Rectangle // its places
	isFirst  bool
	patches  []waiting // those that wait there, and afterwards those that the turn has left, there or beside it
	visits   int
}

func newSchedule(places image.Rectangle, limit key) *schedule {
	size := places.Max.Div(districtSide).Add(image.Pt(1, 1))
	s := &schedule{columns: size.X, limit: limit, run: run.Unwatched(kernel.PureGo)}
	s.changed.L, s.districts, s.records = &s.mutex, make([]district, size.X*size.Y), make([]record, size.X*size.Y)
	s.queue.reset(&s.run, false)
	return s
}

// start has a new goroutine take turns until there are no more.
func (s *schedule) start(take func(*turn)) {
	s.workers.Go(func() {
		defer func() { s.end(recover()) }()
		for t := new(turn); s.next(t); {
			take(t)
		}
	})
}

// watch yields, every so often, how many more visits have been made. It returns when the workers have, and passes on a panic of theirs.
func (s *schedule) watch(interval time.Duration) iter.Seq[int] {
	return func(yield func(int) bool) {
		done := make(chan struct{})
		go func() {
			s.workers.Wait()
			close(done)
		}()
		for ticks, isDone := time.Tick(interval), false; !isDone; {
			select {
			case <-ticks:
			case <-done:
				isDone = true
			}
			if !yield(s.takeVisits()) {
				return
			}
		}
		if s.panicked != nil {
			panic(s.panicked)
		}
	}
}

func (s *schedule) takeVisits() (visits int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	visits, s.visits = s.visits, 0
	return visits
}

// stop returns once no turn is under way.
func (s *schedule) stop() {
	s.end(nil)
	s.workers.Wait()
}

func (s *schedule) end(panicked any) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.isOver = true
	if panicked != nil {
		s.panicked = panicked
	}
	s.changed.Broadcast()
}

// next ends a worker's turn, if it has had one, and waits for its next. It returns false once there will be none.
func (s *schedule) next(t *turn) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.visits += t.visits
	s.deliver(t.patches)
	s.taken = slices.DeleteFunc(s.taken, func(at image.Point) bool { return at.Mul(districtSide).In(t.district) })
	for _, e := range s.passed {
		s.enqueue(e)
	}
	s.passed = s.passed[:0]
	for !s.isOver {
		if s.takeFirst(t) {
			if s.queue.count() > 0 {
				s.changed.Signal()
			}
			return true
		}
		if len(s.taken) == 0 {
			return false
		}
		s.changed.Wait()
	}
	return false
}

// deliver adds patches to the lists of their districts.
func (s *schedule) deliver(patches []waiting) {
	for _, p := range patches {
		if p.key <= s.limit {
			id := p.place.Y/districtSide*s.columns + p.place.X/districtSide
			s.districts[id].patches = append(s.districts[id].patches, p)
			s.enqueue(entry{p.key, int32(id)})
		}
	}
}

func (s *schedule) enqueue(e entry) {
	if e.key < s.queue.keyOf(&s.records[e.id]) {
		s.queue.lower(&s.run, s.records, e.id, e.key)
	}
}

// takeFirst begins a turn, if any district is free for one.
func (s *schedule) takeFirst(t *turn) bool {
	for s.queue.count() > 0 {
		first := s.queue.least()
		s.queue.remove(&s.records[first.id])
		at := image.Pt(int(first.id)%s.columns, int(first.id)/s.columns)
		around := image.Rect(-1, -1, 2, 2).Add(at)
		if slices.ContainsFunc(s.taken, func(other image.Point) bool { return other.In(around) }) {
			s.passed = append(s.passed, first)
			continue
		}
		b := &s.districts[first.id]
		s.taken = append(s.taken, at)
		*t = turn{
			district: image.Rect(0, 0, districtSide, districtSide).Add(at.Mul(districtSide)), isFirst: !b.wasVisited,
			patches: append(t.patches[:0], b.patches...),
		}
		b.patches, b.wasVisited = b.patches[:0], true
		return true
	}
	return false
}
