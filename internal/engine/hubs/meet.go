package hubs

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/index/hub"
	"github.com/sapper/sapper/internal/run"
)

// A meeting is a shortest route, as a hub and the corner by which each end comes to it.
type meeting struct {
	units, hub uint32
	corners    [2]int32
}

// A matcher finds the best hub that a query's two ends share.
type matcher struct {
	watched [hub.MostWatched]int32
	ends    [2][]access
	// By hub, the best offer from the start's side. An offer is its query's age<<48 | units<<16 | the
	// index of its access. Ages count down, so older offers lose and need no clearing.
	offers []uint64
	age    uint64
}

// An access is a corner that an end watches.
type access struct {
	entries []hub.Entry
	corner  int32
	units   uint32 // from that end
	atLeast uint32 // of a route that passes it
}

// meet reports whether the ends share a hub.
func (m *matcher) meet(r *run.Run, l *hub.Labels, from, to image.Point) (best meeting, joined bool) {
	if m.age <= 1 || len(m.offers) != l.Hubs() {
		m.offers, m.age = run.Resize(r, m.offers[:0], l.Hubs()), 1<<15
		for i := range m.offers {
			m.offers[i] = m.age << 48
		}
	}
	m.age--
	starts, goals := m.listAccesses(r, l, 0, from, to), m.listAccesses(r, l, 1, to, from)
	r.Worked(len(starts) + len(goals))
	if len(starts) == 0 || len(goals) == 0 {
		return best, false
	}
	// The two likeliest corners give a route, which on open ground rules most of the others out.
	best.units = math.MaxUint32
	m.offer(&starts[0], 0)
	m.take(&goals[0], &best)
	offered := 1
	for i := 1; i < len(starts); i++ {
		if starts[i].atLeast < best.units {
			m.offer(&starts[i], i)
			offered++
		}
	}
	for i := range goals {
		if goals[i].atLeast < best.units && (i > 0 || offered > 1) {
			m.take(&goals[i], &best)
		}
	}
	return best, best.units != math.MaxUint32
}

// listAccesses returns those of one end, the likeliest first.
func (m *matcher) listAccesses(r *run.Run, l *hub.Labels, side int, end, other image.Point) []access {
	watched := l.Watched(&m.watched, end)
	all := run.Resize(r, m.ends[side][:0], len(watched))
	m.ends[side] = all
	likeliest := uint64(math.MaxUint64)
	for i, number := range watched {
		at, a := l.At(number), &all[i]
		a.entries, a.corner, a.units = l.Of(number), number, l.Between(end, at)
		a.atLeast = a.units + l.Between(at, other)
		likeliest = min(likeliest, uint64(a.atLeast)<<32|uint64(i))
	}
	if len(all) > 0 {
		all[0], all[uint32(likeliest)] = all[uint32(likeliest)], all[0]
	}
	return all
}

// offer gives the hubs of the start's ith access their units from the start.
func (m *matcher) offer(a *access, i int) {
	offers, added := m.offers, m.age<<48|uint64(a.units)<<16|uint64(i)
	for _, e := range a.entries {
		offers[e.Hub] = min(offers[e.Hub], added+uint64(e.Units)<<16)
	}
}

// take looks for a better meeting at the hubs of one of the goal's accesses.
func (m *matcher) take(a *access, best *meeting) {
	offers, least := m.offers, uint64(math.MaxUint64)
	for _, e := range a.entries {
		least = min(least, offers[e.Hub]+uint64(e.Units)<<16)
	}
	units := uint32(least>>16) + a.units
	if least>>48 != m.age || units >= best.units {
		return
	}
	for _, e := range a.entries {
		if offers[e.Hub]+uint64(e.Units)<<16 == least {
			*best = meeting{units, e.Hub, [2]int32{m.ends[0][uint16(least)].corner, a.corner}}
			return
		}
	}
}
