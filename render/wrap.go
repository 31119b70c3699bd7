package render

import (
	"image"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
)

// A move across a wrapped edge is taken to a point outside the floor, as if the map went on. Its line is then cut at the edge.

// landing returns the point that a step reaches from a cell of its floor.
func (s *scene) landing(from image.Point, step sapper.Step) image.Point {
	nearest := s.shape.Unwrapped(from, step.At)
	if s.shape.Wrap == sapper.NoWrap || step.Action != sapper.Jump || s.hasWallsBetween(from, nearest) {
		return nearest
	}
	for other := range s.shape.Images(step.At) { // A jump may go the longer way round.
		if s.hasWallsBetween(from, other) {
			return other
		}
	}
	return nearest
}

// unwrapped returns some steps on one floor, as if the map went on past its edges.
func (s *scene) unwrapped(steps []sapper.Step) []sapper.Step {
	if s.shape.Wrap == sapper.NoWrap {
		return steps
	}
	straight := slices.Clone(steps)
	for i := 1; i < len(steps); i++ {
		from := steps[i-1].At
		straight[i].At = straight[i-1].At.Add(s.landing(from, steps[i]).Sub(from))
	}
	return straight
}

// between returns the cells that a jump from a cell to a point passes over.
func (s *scene) between(from, to image.Point) (cells []image.Point) {
	at, end := s.layout.Axial(from), s.layout.Axial(to)
	for at = at.Add(geom.Toward(at, end)); at != end; at = at.Add(geom.Toward(at, end)) {
		cells = append(cells, s.shape.Joined(from, s.layout.Offset(at)))
	}
	return cells
}

func (s *scene) hasWallsBetween(from, to image.Point) bool {
	cells := s.between(from, to)
	return cells != nil && !slices.ContainsFunc(cells, func(cell image.Point) bool { return s.Map.KindUnder(s.Rules, cell) != sapper.Wall })
}

// edges returns the corners of the floor. Between ragged hexagons they lie half way.
func (p panel) edges() (low, high vec) {
	size := p.cells.Size()
	across, down := p.view.centre(image.Pt(2*size.X, 0)), p.view.centre(image.Pt(0, 2*size.Y)) // twice, to keep the hexagons' shift
	period := vec{across.x, down.y}.minus(p.view.centre(image.Point{})).times(0.5)
	low = p.origin.plus(p.view.floorSize().minus(period).times(0.5))
	return low, low.plus(period)
}

// exit returns the share of a segment before it leaves by a wrapped edge, and the way from there to the opposite edge.
func (p panel) exit(from, to vec) (share float64, across vec) {
	low, high := p.edges()
	share = 1
	try := func(axis sapper.Wrap, isPast bool, at float64, way vec) {
		if p.shape.Wrap&axis != 0 && isPast && at < share {
			share, across = at, way
		}
	}
	span, period := to.minus(from), high.minus(low)
	try(sapper.WrapX, to.x > high.x, (high.x-from.x)/span.x, vec{-period.x, 0})
	try(sapper.WrapX, to.x < low.x, (low.x-from.x)/span.x, vec{period.x, 0})
	try(sapper.WrapY, to.y > high.y, (high.y-from.y)/span.y, vec{0, -period.y})
	try(sapper.WrapY, to.y < low.y, (low.y-from.y)/span.y, vec{0, period.y})
	return share, across
}

// cutAtEdges divides a line that begins on the floor into pieces that all lie on it.
func (p panel) cutAtEdges(points []vec) (pieces [][]vec) {
	if p.shape.Wrap == sapper.NoWrap {
		return [][]vec{points}
	}
	piece, shift := []vec{points[0]}, vec{}
	for rest := points[1:]; len(rest) > 0; {
		from, to := piece[len(piece)-1], rest[0].plus(shift)
		share, across := p.exit(from, to)
		if share == 1 {
			piece, rest = append(piece, to), rest[1:]
			continue
		}
		edge := from.plus(to.minus(from).times(share))
		// A line through a corner touches a third one, and leaves nothing to draw there.
		if len(piece) > 1 || edge.minus(from).length() > 0.01 {
			pieces = append(pieces, append(piece, edge))
		}
		piece, shift = []vec{edge.plus(across)}, shift.plus(across)
	}
	return append(pieces, piece)
}

// drawJoinedEdges draws dashes along them.
func (p panel) drawJoinedEdges() {
	unit, size := p.view.unit, p.view.floorSize()
	dashes := func(from, along vec) {
		for d := 0.0; d < along.length(); d += 12 * unit {
			dash := []vec{from.plus(along.times(d / along.length())), from.plus(along.times(min((d+6*unit)/along.length(), 1)))}
			p.canvas.line(edgeInk, 2*unit, dash...)
		}
	}
	for _, end := range []float64{0, 1} {
		out := (2*end - 1) * 2 * unit
		if p.shape.Wrap&sapper.WrapX != 0 {
			dashes(p.origin.plus(vec{end*size.x + out, 0}), vec{0, size.y})
		}
		if p.shape.Wrap&sapper.WrapY != 0 {
			dashes(p.origin.plus(vec{0, end*size.y + out}), vec{size.x, 0})
		}
	}
}
