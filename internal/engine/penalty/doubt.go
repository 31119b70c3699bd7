package penalty

import (
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/bidirectional"
	"github.com/sapper/sapper/internal/engine/wallflood"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A doubt is whether any route is within the budget. If none is, no penalty gives one, and the guides flood the map round a start that is shut in.
type doubt struct {
	reacher    bidirectional.Reacher
	isSettled  bool
	visits     int // of the guides
	nextLook   int // when they have made so many
	lookVisits int // that it may take
}

const (
	// It is settled after so many guides with no such route, or once a guide's route spends so many times the budget.
	guidesBeforeDoubt, budgetsBeforeDoubt = 3, 4
	// Before that it gets a few short looks. Each is so many times as late as the last, and twice as long.
	firstLookAt, firstLookVisits, lookSpacing = 96, 32, 4
)

func (d *doubt) reset(p *engine.Problem) {
	d.isSettled, d.visits, d.nextLook, d.lookVisits = false, 0, firstLookAt, firstLookVisits
	if p.Features.Within(wallflood.ProbeKnows &^ model.Strengths) { // the probe does the same for less
		d.nextLook = math.MaxInt
	}
}

// followGuide is called after each visit of one. It aborts the search if it finds that there is no route.
func (d *doubt) followGuide(r *run.Run, p *engine.Problem) {
	d.visits++
	if d.visits == d.nextLook && !d.isSettled {
		d.look(r, p, d.lookVisits)
		d.nextLook, d.lookVisits = lookSpacing*d.nextLook, 2*d.lookVisits
	}
}

func (d *doubt) look(r *run.Run, p *engine.Problem, visits int) {
	hasRoute, isSure := d.reacher.Try(r, p, visits)
	if isSure && !hasRoute {
		run.Abort(engine.ErrNoRoute)
	}
	d.isSettled = isSure || visits == math.MaxInt
}

// weighDoubt is given a guide's route. It too may abort the search.
func (s *search[L]) weighDoubt(r *run.Run, route point) {
	// A maximum length may have kept the guides to a small part of the map. It would not hold back the look.
	isKeptNear := s.problem.MaxLength != 0 && s.visits < len(s.problem.World.Grid.Floor)/2
	switch d, allowed := &s.doubt, float64(s.allowed); {
	case route.charges <= allowed:
		d.isSettled = true
	case !d.isSettled && !isKeptNear && (s.guides.count >= guidesBeforeDoubt || route.charges > budgetsBeforeDoubt*allowed):
		d.look(r, s.problem, math.MaxInt)
	}
}
