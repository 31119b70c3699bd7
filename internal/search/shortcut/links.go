package shortcut

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

// A link that is no shorter than the way between its ends over open ground does no harm to an estimate. Nor do the stairs
// of floors that lie side by side, if the map is folded so that the floors lie one upon another:
//
//	..a.. @ ..a.. @ .....            ..a..
//	..... @ ...b. @ ...b.     to     ...b.
//
// No move is longer on a folded map, so any folds give a true bound. The links that are left are bypasses.

const (
	// With more bypasses than this, the box round them would cover most of the map.
	mostBypasses = 8
	// leastPeriod is the side of the smallest floor that is worth a fold.
	leastPeriod = 16
)

// A LinkSurvey is what a world's links allow of an estimate. It reads them all, so it is kept until they change.
type LinkSurvey struct {
	subject surveyed
	usable  bool
	ground  OpenGround
	checked seamCheck
	spans   []int // scratch
}

// A seamCheck is the folds, as they hold on one version of a grid for a unit with some features.
type seamCheck struct {
	grid     *bitgrid.Grid
	version  uint64
	features model.Features
	folds    geom.Folds
}

// surveyed is all that a survey depends on, beside the rules.
type surveyed struct {
	links    *model.Links
	edits    uint64
	features model.Features // of those that depend on the budget
	openCost float64
	scale    length.Scale
}

// allowsEstimate brings the survey up to date, and reports whether it has found few enough bypasses.
func (s *LinkSurvey) allowsEstimate(w *model.World, f model.Features) bool {
	subject := surveyed{w.Links, w.LinkEdits(), f & model.AnyPrices, w.LeastTerrainCost * w.Outliers.Rest * w.LeastStepFactor(), w.Scale}
	if subject == s.subject {
		return s.usable
	}
	s.subject = subject
	ground := withoutLinks(w, f)
	s.usable = s.try(w, ground)
	if ground.HasExtras && s.ground.HasBypasses {
		ground.HasExtras = false
		s.usable = s.try(w, ground)
	}
	if !s.usable && w.Layout == geom.Squares && w.IsFlat() {
		across := s.period(w, func(p image.Point) int { return p.X })
		down := s.period(w, func(p image.Point) int { return p.Y })
		ground.Folds = geom.Folds{foldAlong(w, f, 0, across), foldAlong(w, f, 1, down)}
		s.usable = s.try(w, ground)
	}
	s.checked = seamCheck{}
	return s.usable
}

// foldsFor returns those that hold now. A start may be on a seam, and step off it to either side.
func (s *LinkSurvey) foldsFor(w *model.World, f model.Features, start image.Point) geom.Folds {
	if !w.IsFlat() {
		return s.ground.Folds
	}
	if c := &s.checked; c.grid != w.Grid || c.version != w.Grid.Version() || c.features != f {
		*c = seamCheck{w.Grid, w.Grid.Version(), f, withSeamsChecked(w, f, s.ground.Folds)}
	}
	folds := s.checked.folds
	at := folds.Cell(start)
	folds[0].IsRing, folds[1].IsRing = folds[0].IsRing || at.X == 0, folds[1].IsRing || at.Y == 0
	return folds
}

// counts reports whether the unit may be able to pay for a link.
func (s *LinkSurvey) counts(l *model.Link) bool {
	return l.Price == 0 || s.subject.features.Has(model.PricedLinks)
}

// try lists the bypasses that some open ground leaves, and reports whether they are few.
func (s *LinkSurvey) try(w *model.World, ground OpenGround) bool {
	s.ground = ground
	estimate, count := NewEstimate(w, ground, geom.Box{}), 0
	isBypass := func(from, to image.Point, length float64) bool {
		return w.Scale.Of(length).Less(estimate.between(w.BoxOf(from), w.BoxOf(to)))
	}
	for _, portal := range w.Map.Portals.All() {
		// Its cells are compared with the first alone. So if there are more than two, they must all fold on to that one.
		reach := portal.Length
		if len(portal.Cells) > 2 {
			reach = 0
		}
		if slices.ContainsFunc(portal.Cells[1:], func(cell image.Point) bool { return isBypass(portal.Cells[0], cell, reach) }) {
			box := w.BoxOf(portal.Cells...)
			s.ground.addBypass(box, box)
			count += len(portal.Cells)
		}
	}
	for from, links := range w.Links.Leaving.All {
		for i := range links {
			if l := &links[i]; s.counts(l) && isBypass(from, l.To, model.LengthOf(l)) {
				s.ground.addBypass(w.BoxOf(from), w.BoxOf(l.To))
				count++
			}
		}
		if count > mostBypasses {
			break
		}
	}
	return count <= mostBypasses
}

// period returns how far apart the floors seem to lie along an axis, or 0. It passes over a few links that
// go less far than the others, and takes the median of those that go about one floor.
func (s *LinkSurvey) period(w *model.World, along func(image.Point) int) int {
	s.spans = s.spans[:0]
	add := func(from, to image.Point) {
		if span := max(along(to)-along(from), along(from)-along(to)); span >= leastPeriod {
			s.spans = append(s.spans, span)
		}
	}
	for _, portal := range w.Map.Portals.All() {
		add(portal.Cells[0], portal.Cells[1])
		add(portal.Cells[1], portal.Cells[0])
	}
	for from, links := range w.Links.Leaving.All {
		for i := range links {
			if s.counts(&links[i]) {
				add(from, links[i].To)
			}
		}
	}
	if len(s.spans) <= mostBypasses {
		return 0
	}
	slices.Sort(s.spans)
	oneFloor, _ := slices.BinarySearch(s.spans, s.spans[mostBypasses]*3/2)
	return s.spans[(mostBypasses+oneFloor)/2]
}
