package search

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/search/regions"
)

// keptRegions says when the regions are worth keeping. Searches answer Reachable until they have taken as much work as
// bringing the regions up to date would. So a few questions never pay for a whole map, and many pay at most about twice.
type keptRegions struct {
	regions.Regions
	built bool
	since Mark  // at which they were current
	spent int64 // the work of the searches since then
}

// workPerSearch is what one takes beyond the work that it counts.
const workPerSearch = 64

// mayAskRegions reports whether they could answer a request in the Searcher's own world.
func mayAskRegions(request *engine.Request) bool {
	return request.Question == engine.Reachable && request.MaxLength == 0 && len(request.Trial)+len(request.Avoid) == 0
}

// askRegions answers the problem, if they can.
func (s *Searcher) askRegions() (reachable, known bool) {
	p := &s.problem
	if !s.keepsRegions || !mayAskRegions(&p.Request) || !p.Features.Within(regions.Knows) || !s.updateRegions() {
		return false, false
	}
	return s.kept.Answer(&s.run, &p.Request, p.Features)
}

func (s *Searcher) regionsAreCurrent() bool { return s.kept.built && s.kept.since.edits == s.edits() }

// updateRegions reports whether they are current, after bringing them up to date if that is due.
func (s *Searcher) updateRegions() bool {
	if s.regionsAreCurrent() {
		return true
	}
	k, w := &s.kept, s.world
	// An edit is in about two patches, each of which is compared with what it was.
	side := int64(w.Rules.Size/8 + 2)
	toBuild := int64(regions.Patches(&w.Topology)) * regions.WorkPerPatch
	toRepair := float64(s.edits()-k.since.edits) * float64(side*side*regions.WorkPerPatch)
	repairs := k.built && toRepair < float64(toBuild) && !k.IsWorn()
	if k.spent < toBuild && (!repairs || float64(k.spent) < toRepair) {
		return false
	}
	now := s.Now()
	k.built, k.spent = false, 0 // until it has ended
	keepJournals(w)
	edited := func(at image.Point) { // a large unit covers the cell from each place up and to the left
		k.Edited(&s.run, image.Rect(1-w.Rules.Size, 1-w.Rules.Size, 1, 1).Add(at))
	}
	if !repairs || !visitEdits(w, k.since, edited) {
		k.Build(&s.run, w)
	}
	k.built, k.since = true, now
	return true
}
