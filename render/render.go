// Package render draws maps, routes, trade-off curves and fields: as text for a
// terminal, as PNG, as SVG, and as an animated GIF. A map is drawn with its links and fences,
// its heights as hills, and its floors side by side.
//
// A drawing scales itself to the map. Breaks and jumps differ in shape and in
// lightness as well as in hue, so they can be told apart without colour vision.
// The look of a drawing may change between releases.
package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/metres"
	"github.com/sapper/sapper/internal/model"
)

// A Picture says what to draw. Only Map is needed.
type Picture struct {
	Map *sapper.Map
	// Rules are those of the search. Their moves give the shape of the cells, their
	// terrain and cost layer shade them, and their size widens the route.
	Rules sapper.Rules
	// Starts and Goals are marked, whether or not a route joins them. With
	// neither, the ends of the routes are marked.
	Starts, Goals []image.Point
	// Avoid lists cells that the search avoided, which are crossed out.
	Avoid []image.Point
	// Routes holds one route, or the several of a trade-off curve. With a Field,
	// they are drawn together. A walk may be a straight line of any length, as after
	// [sapper.Finder.Smooth], so a line of sight is a route of two steps.
	Routes []sapper.Route
	// Field, unless it is nil, is drawn as a heat map of length, with a scale.
	Field *sapper.Field
	// HeatOfSpent makes the heat map show the amount spent instead.
	HeatOfSpent bool
	// Resolution, unless it is 0, is the width of a cell in metres, and lengths
	// are then labelled in metres, unless costs, turns or climbs count in them.
	Resolution float64
	// Preview keeps an image to about the size of a screen, by merging the cells of a large map.
	Preview bool
	// Title is the heading of an image.
	Title string
}

// A scene is a Picture that has been checked, with what its drawings share.
type scene struct {
	Picture
	layout   geom.Layout
	shape    geom.Topology
	relief   *relief // nil without heights
	shades   []shade // by terrain number
	costs    costScale
	fences   []fence
	networks []network
	side     int     // of the unit, in cells
	hottest  float64 // the top of the heat scale
	shown    feature // what the legend must explain
}

func newScene(p Picture) (*scene, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	if len(p.Routes) > 0 && p.Routes[0].Hex != 0 {
		p.Rules.Moves = p.Routes[0].Hex
	}
	if p.Rules.Costs == nil && p.Map.HasCosts() {
		p.Rules.Costs = p.Map.Costs()
	}
	if p.Rules.Moves > sapper.HexEvenQ {
		p.Rules.Moves = sapper.Four
	}
	if metres.IsWeighted(p.Map, p.Rules) {
		p.Resolution = 0
	}
	s := &scene{Picture: p, layout: model.LayoutOf(p.Rules.Moves), shades: shadesOf(p.Rules.Terrain)}
	size, shape := p.Map.Bounds().Max, p.Map.Shape()
	var err error
	s.shape, err = geom.Topology{Width: size.X, Height: size.Y, Layout: s.layout}.Shaped(shape.Depth, shape.Wrap)
	if err := cmp.Or(err, s.shape.CheckLayout()); err != nil {
		return nil, err
	}
	if p.Map.HasHeights() {
		s.relief = s.newRelief()
	}
	s.gatherFences()
	s.gatherLinks()
	if p.Rules.Costs != nil && p.Field == nil {
		s.costs = s.newCostScale()
	}
	s.side = min(max(p.Rules.Size, 1), size.X, size.Y)
	if len(p.Starts)+len(p.Goals) == 0 {
		s.Starts, s.Goals = endsOf(p.Routes)
	}
	if p.Field != nil {
		for y := range size.Y {
			for x := range size.X {
				totals, err := p.Field.Totals(image.Pt(x, y), sapper.Unlimited)
				if err != nil && !errors.Is(err, sapper.ErrNoRoute) {
					return nil, fmt.Errorf("cannot draw the field: %w", err)
				}
				s.hottest = max(s.hottest, s.heatOf(totals))
			}
		}
	}
	return s, nil
}

// isCurve reports whether the routes are alternatives to each other.
func (s *scene) isCurve() bool { return len(s.Routes) > 1 && s.Field == nil }

func endsOf(routes []sapper.Route) (starts, goals []image.Point) {
	for _, r := range routes {
		if n := len(r.Steps); n > 0 {
			starts, goals = append(starts, r.Steps[0].At), append(goals, r.Steps[n-1].At)
		}
	}
	return slices.Compact(starts), slices.Compact(goals)
}

func (p Picture) check() error {
	bounds := p.Map.Bounds()
	if bounds.Empty() {
		return errors.New("the picture has no map")
	}
	if !isMeasure(p.Resolution) {
		return fmt.Errorf("resolution %g is not a size in metres", p.Resolution)
	}
	if layer := p.Rules.Costs.Bounds(); p.Rules.Costs != nil && layer != bounds {
		return fmt.Errorf("the cost layer is %d×%d, but the map is %d×%d", layer.Dx(), layer.Dy(), bounds.Dx(), bounds.Dy())
	}
	for _, at := range slices.Concat(p.Starts, p.Goals, p.Avoid) {
		if !at.In(bounds) {
			return fmt.Errorf("start, goal or avoided cell %d,%d is outside the map", at.X, at.Y)
		}
	}
	for _, r := range p.Routes {
		if !isMeasure(r.Length) || r.Spent < 0 {
			return fmt.Errorf("a route cannot have length %g and spend %d", r.Length, r.Spent)
		}
		for _, step := range r.Steps {
			if !step.At.In(bounds) {
				return fmt.Errorf("step %d,%d is outside the map", step.At.X, step.At.Y)
			}
		}
	}
	return nil
}

func isMeasure(v float64) bool { return v >= 0 && v < 1e100 }

// heatAt returns the field's value at p, and whether it has one.
func (s *scene) heatAt(p image.Point) (float64, bool) {
	totals, err := s.Field.Totals(p, sapper.Unlimited)
	return s.heatOf(totals), err == nil
}

func (s *scene) heatOf(totals sapper.Route) float64 {
	if s.HeatOfSpent {
		return float64(totals.Spent)
	}
	return s.distance(totals.Length)
}

// brokenBy returns the walls that a break removes. A large unit's lie anywhere along its front.
func (s *scene) brokenBy(from, to image.Point) (walls []image.Point) {
	if s.side == 1 {
		return []image.Point{to}
	}
	before := image.Rectangle{from, from.Add(image.Pt(s.side, s.side))}
	for i := range s.side * s.side {
		cell := to.Add(image.Pt(i%s.side, i/s.side))
		if kind, _, _ := s.groundAt(cell); kind == sapper.Wall && !cell.In(before) {
			walls = append(walls, cell)
		}
	}
	return walls
}

func (s *scene) heatLabel() string {
	if s.HeatOfSpent {
		return "spent"
	}
	return s.lengthLabel()
}

func (s *scene) lengthLabel() string {
	if s.Resolution > 0 {
		return "length in metres"
	}
	return "length"
}

// distance converts a length to the unit of the labels.
func (s *scene) distance(length float64) float64 {
	if s.Resolution > 0 {
		return length * metres.PerLength(s.Resolution, s.Rules)
	}
	return length
}

func (s *scene) totals(r sapper.Route) string {
	length := number(s.distance(r.Length))
	if s.Resolution > 0 {
		length += " m"
	}
	return fmt.Sprintf("length %s, spent %d", length, r.Spent)
}

// number formats a label, in few characters.
func number(v float64) string {
	if size := math.Abs(v); size >= 1e9 || size < 1 {
		return strconv.FormatFloat(v, 'g', 3, 64)
	}
	return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
