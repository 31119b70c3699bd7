package patch

import (
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/run"
)

// In a volume, the patches that wait are too many for the processor's caches, and a visit in order of keys mostly waits
// for memory. So a field then goes in passes. A pass visits the patches whose keys are below some limit, in the order
// in which they lie, and takes in those that fall below it on the way. Every other pass runs backward.

const (
	queuedForPass = 4096 // fewer patches than this stay in the caches
	// A pass takes so many of the queued patches. More of them share more memory, but are more often visited too soon.
	passPercent = 80
	// Passes stop at so many visits for each patch, since among costs of a very wide range they mend little each time.
	mostPassVisits = 4
)

// A pass says which patches are due. It counts places from the end at which it begins.
type pass struct {
	below  key      // 0 between passes
	due    []uint64 // a bit for each place
	first  int      // the place at that end
	step   int      // 1 or -1
	stride int
}

func (x *pass) note(p *record) {
	turn := (int(p.row)*x.stride + int(p.column) - x.first) * x.step
	x.due[turn/64] |= 1 << (uint(turn) % 64)
}

// VisitUpTo visits patches until every key is above a limit.
func (s *Search[L]) VisitUpTo(r *run.Run, limit L) {
	inPasses, backward := 0, false
	for s.LeastKey() <= limit {
		if s.leaping&verticalMoves == 0 || s.queue.count() < queuedForPass || inPasses > mostPassVisits*len(s.lengths.patches) {
			s.Visit(r)
			continue
		}
		s.beginPass(r, min(keyOf(limit), s.queue.passLimit()), backward)
		inPasses += s.finishPass(r)
		backward = !backward
	}
}

func (s *Search[L]) beginPass(r *run.Run, limit key, backward bool) {
	f, x := s.lengths, &s.queue.pass
	*x = pass{below: limit + 1, due: run.Resize(r, x.due, len(f.ids)/64+1), step: 1, stride: f.stride}
	clear(x.due)
	if backward {
		x.first, x.step = len(f.ids)-1, -1
	}
	for _, e := range s.queue.queued() {
		if e.key <= limit {
			x.note(&f.patches[e.id])
		}
	}
}

// finishPass returns how many visits it made.
func (s *Search[L]) finishPass(r *run.Run) (visits int) {
	x := &s.queue.pass
	for word := range x.due {
		for ahead := ^uint64(0); x.due[word]&ahead != 0; visits++ {
			turn := bits.TrailingZeros64(x.due[word] & ahead)
			ahead = ^uint64(1) << turn
			s.visitPatch(r, s.lengths.ids[x.first+(64*word+turn)*x.step])
		}
	}
	x.below = 0
	return visits
}

// passLimit returns a key that most of the queued ones are within, going by a sample.
func (q *queue) passLimit() key {
	var sample [128]key
	leaves := q.queued()
	for i := range sample {
		sample[i] = leaves[i*len(leaves)/len(sample)].key
	}
	sample[0] = q.least().key // so that it has one that is queued
	slices.Sort(sample[:])
	queued, _ := slices.BinarySearch(sample[:], noKey)
	return sample[queued*passPercent/100]
}
