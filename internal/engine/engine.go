package engine

import (
	"errors"
	"image"

	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// ErrNoRoute means that no route exists within the budget and the length.
var ErrNoRoute = errors.New("no route")

// A Spec says which problems an engine takes, and makes one.
type Spec struct {
	Name string
	// A problem must have all the features that the engine needs, and none beyond
	// those and the ones that it handles.
	Needs, Handles model.Features
	// Fits, unless it is nil, adds the limits that are not features: the question,
	// the map's size, the instruction set.
	Fits func(r *run.Run, p *Problem) bool
	// NoticesSealedEnds says that the engine needs no probe.
	NoticesSealedEnds bool
	// MissesSealedStart says that it needs one at the start, as well as the one at the goals.
	MissesSealedStart bool
	// YieldsRepairs says that a field which it cannot repair is made again by a later engine, whose repairs are faster.
	YieldsRepairs bool

	New func() Engine
	// NewField is nil unless the engine is a [Filler].
	NewField func() Field
}

// ByLane holds the forms of an engine that relaxes patches, in the order in which they are tried: for
// narrow lanes, wide ones and real ones. Only the last accepts real lengths, and only the others exact ones.
type ByLane = []*Spec

// Accepts reports whether the engine may be given a problem.
func (s *Spec) Accepts(r *run.Run, p *Problem) bool {
	return p.Features.Has(s.Needs) && p.Features.Within(s.Needs|s.Handles) &&
		(p.Extent == OneQuery || s.NewField != nil) && (s.Fits == nil || s.Fits(r, p))
}

// An Engine solves one problem at a time. All of its problems are on maps of one size.
type Engine interface {
	// Solve adds the routes that the question asks for, least spent first, or none if
	// there is no route. For Reachable any one route will do, with any totals. The
	// start is never a goal, and some goal passes shortcut.MayEnter.
	//
	// It returns false if it gives up, having added nothing. The next engine is then tried.
	Solve(r *run.Run, p *Problem, answer *Answer) bool
}

// A Quitter is an engine with a form for each kind of lane, which may give up for a cause that wider lanes would not mend.
type Quitter interface {
	// HasQuit reports whether it did so on its last problem.
	HasQuit() bool
}

// A Filler is an engine that also makes fields.
type Filler interface {
	// Fill overwrites a field that the engine's own Spec made. It returns false if it gives up.
	Fill(r *run.Run, p *Problem, field Field) bool
}

// A Repairer is a Filler that can also bring its fields up to date.
type Repairer interface {
	// Repair is given a field that it filled for the same request, but for some changes. If it
	// returns false, or is stopped, the field must be filled again. The problem's goals do not include their radius.
	Repair(r *run.Run, p *Problem, field Field, changes *Changes) bool
}

// Changes are what has happened since a field was last whole; see search/edits.go and search/roots.go.
type Changes struct {
	Affected []image.Point // the cells that edits bear on, and the uprooted ones
	Uprooted []image.Point // the cells that may have become roots, or ceased to be
	Planted  []Root        // the roots that those cells have now
}

// A Root is a cell where a search begins. Of several on one cell, that with the least handicap counts.
type Root struct {
	At       image.Point
	Handicap float64
}

// A Field answers for each cell from a finished search, for a unit with so much
// budget left. It must not refer to the engine, whose scratch it would keep alive.
type Field interface {
	Totals(p image.Point, budget int64) (model.Totals, error)
	// AddRoute adds the route for p to an empty answer.
	AddRoute(p image.Point, budget int64, answer *Answer) error
	// Next returns the step after p, and its price. In a field from the starts it gives the cell before p, and nothing else of use.
	Next(p image.Point, budget int64) (model.Step, int64, error)
	// Row writes the totals of a row's cells, with +Inf and 0 for no route. Either slice may be nil.
	Row(y int, budget int64, lengths []float64, spent []int64) error
	// Within returns the cells whose routes are at most so long, in reading order.
	Within(limit length.Length) []image.Point
	// Touched lists, by number from 0, small rectangles that hold all the cells which have a route. They
	// may overlap, and reach past the map.
	Touched(i int) (cells image.Rectangle, more bool)
	// Bytes returns how much of the Run's memory the field has taken.
	Bytes() int64
}
