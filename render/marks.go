package render

import (
	"image/color"
	"math"
)

// drawBreak draws a burst.
func drawBreak(c canvas, at vec, radius float64) {
	c.polygon(paper, star(at, 8, 1.38*radius, 0.86*radius, 0)...)
	c.polygon(breakInk, star(at, 8, 1.12*radius, 0.66*radius, 0)...)
}

// drawJump draws a diamond.
func drawJump(c canvas, at vec, radius float64) {
	c.polygon(ink, star(at, 2, radius, radius, 0)...)
	c.polygon(jumpInk, star(at, 2, 0.74*radius, 0.74*radius, 0)...)
}

// drawRing draws the end of a link.
func drawRing(c canvas, at vec, radius float64) { ring(c, at, radius, linkInk) }

func ring(c canvas, at vec, radius float64, colour color.RGBA) {
	c.disc(colour, at, radius)
	c.disc(paper, at, 0.55*radius)
}

// drawCross draws an avoided cell.
func drawCross(c canvas, at vec, radius float64) {
	for _, arm := range []vec{{0.8, 0.8}, {0.8, -0.8}} {
		c.line(avoidInk, 0.4*radius, at.minus(arm.times(radius)), at.plus(arm.times(radius)))
	}
}

// drawOneWay draws a fence that reaches along each way from at. Teeth on its left point
// the way that is open, one on each side of any route that crosses.
func drawOneWay(c canvas, at, along vec, width float64) {
	c.line(fenceInk, width/2, at.minus(along), at.plus(along))
	for _, tooth := range []vec{at.minus(along.times(0.55)), at.plus(along.times(0.55))} {
		drawArrowhead(c, fenceInk, tooth, tooth.plus(along.left().times(0.55*along.length())))
	}
}

func drawArrowhead(c canvas, colour color.RGBA, base, tip vec) {
	barb := tip.minus(base).left().times(0.42 * tip.minus(base).length())
	c.polygon(colour, base.plus(barb), tip, base.minus(barb))
}

func drawStart(c canvas, at vec, radius float64) { badge(c, at, radius, startInk, "S") }

func drawGoal(c canvas, at vec, radius float64) { badge(c, at, radius, ink, "G") }

func badge(c canvas, at vec, radius float64, colour color.RGBA, letter string) {
	c.disc(paper, at, 1.16*radius)
	c.disc(colour, at, radius)
	c.text(textStyle{paper, 1.25 * radius, true, alignCentre}, at, letter)
}

// drawTag draws a floor's number, in a box as wide as its digits need.
func drawTag(c canvas, at vec, radius float64, colour color.RGBA, number string) {
	half := vec{0.45 + 0.36*float64(len(number)), 0.85}.times(radius)
	rim := half.plus(vec{0.16, 0.16}.times(radius))
	rectangle(c, paper, at.minus(rim), rim.times(2))
	rectangle(c, colour, at.minus(half), half.times(2))
	c.text(textStyle{paper, 1.25 * radius, true, alignCentre}, at, number)
}

func star(centre vec, points int, outer, inner, turn float64) []vec {
	outline := make([]vec, 2*points)
	for i := range outline {
		sin, cos := math.Sincos(turn + math.Pi*float64(i)/float64(points))
		outline[i] = centre.plus(vec{cos, sin}.times([]float64{outer, inner}[i%2]))
	}
	return outline
}
