package hubs

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// A leg is some moves in one direction.
type leg struct {
	heading image.Point
	moves   int
}

// legsOf returns the two of the wedge between two cells.
func legsOf(from, to image.Point, diagonals bool) (leg, leg) {
	heading := model.Toward(from, to)
	dx, dy := model.Apart(from, to)
	if !diagonals {
		return leg{image.Pt(0, heading.Y), dy}, leg{image.Pt(heading.X, 0), dx}
	}
	straight := image.Pt(heading.X&-bit.If(dx > dy), heading.Y&-bit.If(dx <= dy))
	return leg{heading, min(dx, dy)}, leg{straight, max(dx-dy, dy-dx)}
}

// isOpenWedge reports whether a unit can walk the two legs between two cells.
func isOpenWedge(w *model.World, from, to image.Point) bool {
	first, second := legsOf(from, to, w.Rules.Moves != model.Four)
	for _, l := range [...]leg{first, second} {
		for range l.moves {
			next := from.Add(l.heading)
			if !w.IsWalk(from, next) {
				return false
			}
			from = next
		}
	}
	return true
}

func isLegal(w *model.World, steps []model.Step) bool {
	for i := 1; i < len(steps); i++ {
		if !w.IsWalk(steps[i-1].At, steps[i].At) {
			return false
		}
	}
	return true
}

// addRoute fills in the cells between the waypoints. The legs between two are legal in either order.
func (s *solver) addRoute(p *engine.Problem, length float64, answer *engine.Answer) []model.Step {
	diagonals, moves := p.Features.Has(model.Diagonals), 0
	for i, to := range s.waypoints[1:] {
		dx, dy := model.Apart(s.waypoints[i].Point(), to.Point())
		moves += dx + dy - min(dx, dy)*bit.If(diagonals)
	}
	steps := answer.Add(length, 0, 1+moves)
	steps[0] = model.Step{At: p.From, Action: model.Start}
	rest, heading := steps[1:], image.Point{}
	for i, to := range s.waypoints[1:] {
		from := s.waypoints[i].Point()
		first, second := legsOf(from, to.Point(), diagonals)
		if second.heading == heading || second.moves == 0 { // which saves a turn
			first, second = second, first
		}
		rest = writeLeg(rest, from, first)
		rest, heading = writeLeg(rest, from.Add(first.heading.Mul(first.moves)), second), second.heading
	}
	return steps
}

// writeLeg writes the steps of a leg, and returns those that follow. It writes in eights where there is
// room, since the end of a loop is dearer than the steps that the next leg writes over.
func writeLeg(steps []model.Step, at image.Point, l leg) []model.Step {
	i := 0
	for ; i < l.moves && i+8 <= len(steps); i += 8 {
		eight := (*[8]model.Step)(steps[i:])
		for j := 0; j < 8; j += 4 {
			eight[j].At, eight[j].Action = at.Add(l.heading), model.Walk
			eight[j+1].At, eight[j+1].Action = at.Add(l.heading.Mul(2)), model.Walk
			eight[j+2].At, eight[j+2].Action = at.Add(l.heading.Mul(3)), model.Walk
			at = at.Add(l.heading.Mul(4))
			eight[j+3].At, eight[j+3].Action = at, model.Walk
		}
	}
	for ; i < l.moves; i++ {
		at = at.Add(l.heading)
		steps[i] = model.Step{At: at, Action: model.Walk}
	}
	return steps[l.moves:]
}
