package wallflood

import (
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// ProbeKnows is the features under which a flood reaches at least the cells that
// legal moves do. It may reach more: it gives every wall a strength of 1, takes a
// jump for a walk through the walls that it clears and hexagons for eight directions,
// and sees no fences, no limits on a climb or a step, and no edges of floors. So it can miss a sealed goal, which the
// engine then finds for itself, but it never reports one wrongly.
const ProbeKnows = model.LengthsAlone | model.Diagonals | model.Hexagons | model.Fenced |
	model.Breaks | model.BreakLengths | model.Strengths | model.Jumps | model.LongJumps | model.SeveralGoals | model.LengthLimit | model.Directed | model.Floors

const (
	workPerVisit = 256 // of the engine's, for each of the probe's, at first
	leastTiles   = 1024
	firstVisits  = 24 // enough for a small room
)

// A Probe is a [run.Watcher] that floods from the goals with a small share of a
// search's time. If that flood runs dry, it ends the search with no route. What a
// sealed goal costs then depends on the space that it is sealed in, and not on the map.
type Probe struct {
	ends    [2]probedEnd // the goals, and the start
	problem *engine.Problem
	work    int // that the engine has done
}

type probedEnd struct {
	Flood
	watched bool
}

// Attach makes the probe watch the search that is about to begin, if it knows the
// problem's features. It takes no memory until that search has run for a while.
func (probe *Probe) Attach(r *run.Run, p *engine.Problem, startToo bool) {
	if p.Features.Within(ProbeKnows) {
		probe.problem, probe.work, probe.ends[0].watched, probe.ends[1].watched = p, 0, true, startToo
		r.SetWatcher(probe)
	}
}

// Watch floods a little further. Its share grows once the engine has done several times as much
// work as the map has tiles, since a whole flood then costs little beside the search.
func (probe *Probe) Watch(r *run.Run, work int) {
	passes := min(probe.work/(len(probe.problem.World.Grid.Floor)+leastTiles), 64)
	share := 1 + passes*passes/16
	for i := range probe.ends {
		end, visits := &probe.ends[i], work*share/workPerVisit
		if !end.watched {
			continue
		}
		if probe.work == 0 {
			visits = firstVisits
			end.begin(r, probe.problem, i == 1)
		}
		switch end.advance(r, visits) {
		case sealed:
			run.Abort(engine.ErrNoRoute)
		case met:
			r.SetWatcher(nil)
		case undecided:
		}
	}
	probe.work = min(probe.work+work, math.MaxInt32/8)
}
