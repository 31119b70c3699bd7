// Package roster gives a problem to the first of some engines that accepts it. Package search
// has a roster of them all. An engine that makes simpler problems of its own has a shorter one.
package roster

import (
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/wallflood"
	"github.com/sapper/sapper/internal/run"
)

// A Roster holds the scratch memory of the engines that it has used.
type Roster struct {
	specs   []*engine.Spec
	engines []engine.Engine // by spec; nil until it is chosen
	probe   wallflood.Probe

	Chosen *engine.Spec // the one that was last given a problem
}

// Of returns a roster of engines, in the order in which they are tried.
func Of(specs []*engine.Spec) Roster {
	return Roster{specs: specs, engines: make([]engine.Engine, len(specs))}
}

// Accepting yields the engines that accept a problem.
func (ro *Roster) Accepting(r *run.Run, p *engine.Problem) func(yield func(engine.Engine) bool) {
	return func(yield func(engine.Engine) bool) {
		quitter := ""
		for i, spec := range ro.specs {
			if spec.Name == quitter || !spec.Accepts(r, p) {
				continue
			}
			ro.Chosen = spec
			if ro.engines[i] == nil {
				ro.engines[i] = spec.New()
			}
			if !yield(ro.engines[i]) {
				return
			}
			if q, ok := ro.engines[i].(engine.Quitter); ok && q.HasQuit() {
				quitter = spec.Name
			}
		}
	}
}

// Solve is that of [engine.Engine]. It returns false if every engine refuses or gives up. A probe
// or an engine may end it by aborting with [engine.ErrNoRoute].
func (ro *Roster) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	for e := range ro.Accepting(r, p) {
		if !ro.Chosen.NoticesSealedEnds {
			ro.probe.Attach(r, p, ro.Chosen.MissesSealedStart)
		}
		solved := e.Solve(r, p, answer)
		r.SetWatcher(nil)
		if solved {
			return true
		}
	}
	return false
}
