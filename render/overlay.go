package render

import (
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
)

// This file draws fences and avoided cells, which lie over the ground as links do.

// A fence is drawn once for its two directions, or once on each of two edges that join.
type fence struct {
	sapper.Fence // whose To lies outside the floor if it is across a wrapped edge
	bothWays     bool
	conveyor     bool        // one arrow stands for it and the other fences of its cell
	exit         image.Point // where that arrow points
}

func (s *scene) gatherFences() {
	for _, f := range s.Map.Fences() {
		drawn := sapper.Fence{From: f.From, To: s.shape.Unwrapped(f.From, f.To)}
		if !s.Map.HasFence(sapper.Fence{From: f.To, To: f.From}) {
			exit, conveyor := s.onlyExit(f.From)
			s.fences = append(s.fences, fence{Fence: drawn, conveyor: conveyor, exit: exit})
		} else if geom.ReadingOrder(f.From, f.To) < 0 || drawn != f {
			s.fences = append(s.fences, fence{Fence: drawn, bothWays: true})
		}
	}
}

// onlyExit finds the cells whose several fences one arrow can stand for.
func (s *scene) onlyExit(cell image.Point) (exit image.Point, ok bool) {
	var onMap, offMap []image.Point // the open sides
	sides := s.layout.Sides(cell)
	for _, side := range sides {
		if neighbour := s.shape.Joined(cell, side); !s.shape.Has(neighbour) {
			offMap = append(offMap, side)
		} else if !s.Map.HasFence(sapper.Fence{From: cell, To: neighbour}) {
			onMap = append(onMap, side)
		}
	}
	fenced, exits := len(sides)-len(onMap)-len(offMap), onMap
	if exits == nil {
		exits = offMap
	}
	if len(exits) != 1 || fenced < 2 {
		return exit, false
	}
	return exits[0], true
}

func (s *scene) overlayFeatures() (shown feature) {
	for _, f := range s.fences {
		shown |= f.feature()
	}
	if len(s.networks) > 0 {
		shown |= linkMark
	}
	if s.shape.Wrap != sapper.NoWrap {
		shown |= joinedEdge
	}
	if len(s.Avoid) > 0 {
		shown |= avoidMark
	}
	return shown
}

func (f fence) feature() feature {
	if f.bothWays {
		return thinWall
	}
	return oneWayFence
}

// A crowd keeps marks from piling up where cells are smaller than they are.
type crowd struct {
	spacing float64
	taken   map[image.Point]bool
}

func newCrowd(spacing float64) crowd { return crowd{spacing, map[image.Point]bool{}} }

func (c crowd) admits(at vec) bool {
	spot := at.times(1 / c.spacing).point()
	free := !c.taken[spot]
	c.taken[spot] = true
	return free
}

func (p panel) drawFences() {
	side := max(p.view.side(), 3*p.view.unit)
	width := min(max(0.14*p.view.cell(), 1.5*p.view.unit), 7*p.view.unit)
	drawn := newCrowd(side / 3)
	for _, f := range p.fences {
		from, to := p.middle(f.From), p.middle(f.To)
		at, along := from.plus(to).times(0.5), to.minus(from).left().times(side/2)
		if f.conveyor {
			at = from
		}
		switch {
		case !p.holds(f.From) || !drawn.admits(at):
		case f.conveyor:
			half := p.middle(f.exit).minus(from).times(0.3 * side / p.view.cell())
			drawArrowhead(p.canvas, mix(fenceInk, floorInk, 0.5), at.minus(half), at.plus(half)) // pale, as values lie over it
		case f.bothWays:
			p.canvas.line(fenceInk, width, at.minus(along), at.plus(along))
		default:
			drawOneWay(p.canvas, at, along, width)
		}
	}
}

func (p panel) drawAvoided() {
	radius := max(0.3*p.view.cell(), 4*p.view.unit)
	drawn := newCrowd(radius)
	for _, cell := range p.Avoid {
		if at := p.middle(cell); p.holds(cell) && drawn.admits(at) {
			drawCross(p.canvas, at, radius)
		}
	}
}
