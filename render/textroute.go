package render

import (
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
)

// joins is the set of sides by which a route enters or leaves a tile.
type joins uint8

const (
	north joins = 1 << iota
	east
	south
	west
	rising  // towards the top right or the bottom left
	falling // towards the top left or the bottom right
)

func joinTowards(step image.Point) joins {
	return [3][3]joins{
		{falling, north, rising},
		{west, 0, east},
		{rising, south, falling},
	}[step.Y+1][step.X+1]
}

func (l joins) glyph() string {
	switch {
	case l == rising:
		return "╱"
	case l == falling:
		return "╲"
	case l > north|east|south|west:
		return "•"
	}
	return string([]rune("•╹╺┗╻┃┏┣╸┛━┻┓┫┳╋")[l])
}

// toEarlierFloor is the mirror of floorChange's glyph.
const toEarlierFloor = "«"

// drawRoutes draws lines or, since those cannot join the tiles of a lattice, arrows.
func (p *page) drawRoutes() {
	joined := map[image.Point]joins{}
	p.eachMove(func(from image.Point, step sapper.Step) {
		if p.isLeap(from, step) || !from.In(p.area) {
			return
		}
		switch to := p.landing(from, step); {
		case p.lattice != nil:
			p.drawRouteTile(p.tileOf(from), p.padded(p.pointer(arrows, from, to), ' '))
		case to != step.At: // across a wrapped edge
			joined[p.tileOf(from)] |= joinTowards(geom.Toward(from, to))
			joined[p.tileOf(step.At)] |= joinTowards(geom.Toward(to, from))
		default:
			join(joined, p.tileOf(from), p.tileOf(step.At))
		}
	})
	for at, j := range joined {
		filler := ' '
		if j&east != 0 {
			filler = '━'
		}
		p.drawRouteTile(at, p.padded(j.glyph(), filler))
	}
	p.eachMove(func(from image.Point, step sapper.Step) {
		if here, there := p.floorOf(from), p.floorOf(step.At); there > here {
			p.mark(from, floorChange)
		} else if there < here {
			p.markAs(from, floorChange, toEarlierFloor)
		}
		switch step.Action {
		case sapper.Break:
			for _, wall := range p.brokenBy(from, step.At) {
				p.mark(wall, breakMark)
			}
		case sapper.Jump:
			for _, wall := range p.between(from, p.landing(from, step)) {
				p.mark(wall, jumpMark)
			}
		default:
		}
	})
	// A route need not end at a goal, and no arrow leaves its last cell.
	for _, r := range p.Routes {
		if n := len(r.Steps); p.lattice != nil && n > 0 && r.Steps[n-1].Action != sapper.Break && r.Steps[n-1].At.In(p.area) {
			p.drawRouteTile(p.tileOf(r.Steps[n-1].At), p.padded("•", ' '))
		}
	}
}

// hiddenByLinks returns the mark for a change of floor if the routes make those only by links, whose letters cover it.
func (p *page) hiddenByLinks() feature {
	hidden := floorChange
	p.eachMove(func(from image.Point, step sapper.Step) {
		if step.Action != sapper.TakeLink && p.floorOf(from) != p.floorOf(step.At) {
			hidden = 0
		}
	})
	return hidden
}

func join(joined map[image.Point]joins, at, to image.Point) {
	for at != to {
		step := geom.Toward(at, to)
		joined[at] |= joinTowards(step)
		at = at.Add(step)
		joined[at] |= joinTowards(step.Mul(-1))
	}
}

func (p *page) drawRouteTile(at image.Point, text string) {
	t := &p.tiles[at.Y][at.X]
	t.text, t.fore = text, routeInk
	if p.scaled() || p.Field != nil || t.back == fenceInk {
		t.back = floorInk
	}
}
