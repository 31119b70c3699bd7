package engine

import (
	"errors"
	"image"
	"math"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/index/hub"
	"github.com/sapper/sapper/internal/index/landmark"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// A Question is a part of the trade-off curve, or whether there is one.
type Question uint8

// The questions.
const (
	Shortest Question = iota
	Cheapest
	Tradeoffs
	Reachable
)

// An Extent says which cells a search answers for.
type Extent uint8

// The extents.
const (
	OneQuery       Extent = iota // from the start to the nearest goal
	FieldFromStart               // from the nearest start to every cell
	FieldToGoals                 // from every cell to the nearest goal
)

// A Request is one question with its arguments, all of which are valid.
type Request struct {
	Question Question
	Extent   Extent
	From     image.Point
	OrFrom   []image.Point // further starts, of a field
	Goals    []image.Point
	Facing   geom.Facing // before the first move
	// Handicaps, unless it is empty, gives each goal or start of a field a length that its routes include.
	Handicaps []float64
	Budget    int64
	MaxLength float64 // 0 means no limit
	Steps     bool    // or the totals alone
	// EveryBudget makes a field answer for smaller budgets too.
	EveryBudget bool
	// Workers is how many goroutines may share a field's search. It changes nothing in the result.
	Workers int
	// HasNoEnds says that a field has lost all its goals, or all its starts. From then means nothing.
	HasNoEnds bool

	// Package search works these into the world and the goals, so engines ignore them.
	Trial      []model.Edit
	Avoid      []image.Point
	GoalRadius float64
	InSight    bool
	// ChangedEnds has, for a repair, the cells of the goals or the starts that have come or gone since the field was last whole.
	ChangedEnds []image.Point
}

// A Problem is a request in a world. Engines only read it.
type Problem struct {
	Request
	World    *model.World
	Features model.Features
	Index    Index
	// Terrain has the cells' terrain numbers. For a field it is the caller's own map, which outlasts a trial's world.
	Terrain *bitgrid.Grid

	links *shortcut.LinkSurvey // kept from one problem to the next
}

// An Index is what is known beforehand of the world, or of one in which every move is as short or shorter.
// It counts only moves that spend nothing. Either part may be nil.
type Index struct {
	Labels    *hub.Labels
	Landmarks *landmark.Tables
	Edited    bool // the two worlds may differ
}

// Pose sets the problem.
func (p *Problem) Pose(w *model.World, request *Request) {
	p.Request, p.World, p.Features, p.Terrain = *request, w, request.FeaturesIn(w), w.Map.Grid
	if p.links == nil {
		p.links = new(shortcut.LinkSurvey)
	}
}

// OpenGround returns what the problem's estimates rest on.
func (p *Problem) OpenGround() shortcut.OpenGround {
	return shortcut.OpenGroundOf(p.World, p.Features, p.From, p.links)
}

// FeaturesIn returns the features that the request has in a world.
func (request *Request) FeaturesIn(w *model.World) model.Features {
	f := w.Features(request.Budget)
	if len(request.Goals) > 1 || request.HasNoEnds && request.Extent == FieldToGoals {
		f |= model.SeveralGoals
	}
	if len(request.OrFrom) > 0 || request.HasNoEnds && request.Extent == FieldFromStart {
		f |= model.SeveralStarts
	}
	if request.MaxLength != 0 {
		f |= model.LengthLimit
	}
	return f
}

// Roots yields the cells where a search begins, each with its number for [Problem.Handicap]: a field's goals, or else the starts.
func (request *Request) Roots(yield func(int, image.Point) bool) {
	for i := 0; i < request.RootCount() && yield(i, request.Root(i)); {
		i++
	}
}

// RootCount returns how many those are.
func (request *Request) RootCount() int {
	switch {
	case request.Extent == FieldToGoals:
		return len(request.Goals)
	case request.HasNoEnds:
		return 0
	}
	return 1 + len(request.OrFrom)
}

// Root returns the ith of those.
func (request *Request) Root(i int) image.Point {
	switch {
	case request.Extent == FieldToGoals:
		return request.Goals[i]
	case i == 0:
		return request.From
	}
	return request.OrFrom[i-1]
}

// Handicap returns that of a field's ith goal, or start.
func (p *Problem) Handicap(i int) length.Length {
	if len(p.Handicaps) == 0 {
		return length.Length{}
	}
	return p.World.Scale.Of(p.Handicaps[i])
}

// HandicapAsGiven is the same in no scale.
func (request *Request) HandicapAsGiven(i int) float64 {
	if len(request.Handicaps) == 0 {
		return 0
	}
	return request.Handicaps[i]
}

// Limit returns the greatest length that counts.
func (p *Problem) Limit() length.Length { return p.LimitIn(&p.World.Scale) }

// LimitIn is Limit for an engine that has units of its own.
func (p *Problem) LimitIn(scale *length.Scale) length.Length {
	if p.MaxLength == 0 {
		return length.Endless
	}
	return scale.UpTo(p.MaxLength)
}

// MostMoves is Limit for engines whose every move has a length of 1.
func (p *Problem) MostMoves() int {
	if p.MaxLength == 0 {
		return math.MaxInt32
	}
	return int(min(length.Forgive(p.MaxLength), math.MaxInt32))
}

// OpenLength returns a length that no route between two squares beats, if it takes no link, cells
// cost 1 and a diagonal is √2. A jump must clear only one wall.
func (p *Problem) OpenLength(from, to image.Point) float64 {
	dx, dy := geom.Apart(from, to)
	way := float64(dx + dy)
	if p.Features.Has(model.Diagonals) {
		way = float64(max(dx, dy)) + float64((math.Sqrt2-1)*float64(min(dx, dy)))
	}
	if p.Features.Has(model.Jumps) { // each covers two cells, and gains at most 1
		return max(way/2, way-float64(p.Budget/p.World.Rules.JumpPrice))
	}
	return way
}

// A Keeping says which of a cell's routes a search needs.
type Keeping uint8

// The keepings.
const (
	KeepCurve    Keeping = iota // all that no other dominates
	KeepShortest                // because the budget cannot run out
	KeepCheapest                // because length has no limit
)

// Keeping returns the least that serves the problem.
func (p *Problem) Keeping() Keeping {
	switch q := p.Question; {
	case (q == Cheapest || q == Reachable) && p.MaxLength == 0:
		return KeepCheapest
	case (q == Shortest || q == Reachable) && !p.EveryBudget && shortcut.CannotRunOut(p.World, p.Features, p.Budget):
		return KeepShortest
	}
	return KeepCurve
}

// OverBudget returns the error for a unit that cannot pay for the cheapest route that a field has kept.
func (k Keeping) OverBudget() error {
	if k == KeepShortest {
		return errOneRouteKept
	}
	return ErrNoRoute
}

var errOneRouteKept = errors.New("the field was made for its full budget only, and the route from here spends more than the unit has")
