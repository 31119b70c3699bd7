package render

import (
	"image/color"

	"github.com/sapper/sapper"
)

// legendEntries lists what a legend can explain, in an image and as text.
var legendEntries = []struct {
	feature feature
	label   string
	draw    func(c canvas, at vec, radius float64)
}{
	{startMark, "start", drawStart},
	{goalMark, "goal", drawGoal},
	{routeLine, "route", func(c canvas, at vec, r float64) { c.line(routeInk, r/2, at.minus(vec{r, 0}), at.plus(vec{r, 0})) }},
	{breakMark, "break", drawBreak},
	{jumpMark, "jump", drawJump},
	{linkMark, "link", drawRing},
	{floorChange, "to another floor", func(c canvas, at vec, r float64) { drawTag(c, at, r, routeInk, "n") }},
	{avoidMark, "avoided", drawCross},
	{thinWall, "thin wall", func(c canvas, at vec, r float64) { c.line(fenceInk, r/2, at.minus(vec{0, r}), at.plus(vec{0, r})) }},
	{oneWayFence, "one way", func(c canvas, at vec, r float64) { drawOneWay(c, at, vec{0, 1.2 * r}, r/2) }},
	{fencedCell, "fenced cell", nil},
	{plainWall, "wall", swatch(wallInk)},
	{strongWall, "strong wall", swatch(strongInk)},
	{bedrock, "bedrock", swatch(rockInk)},
	{slowFloor, "slow ground", swatch(mix(floorInk, slowInk, 0.7))},
	{fastFloor, "fast ground", swatch(fastInk)},
	{layeredFloor, "", costRamp.draw},
	{hillyFloor, "", hillRamp.draw},
	{joinedEdge, "edges that join", func(c canvas, at vec, r float64) {
		c.line(edgeInk, r/4, at.minus(vec{0, r}), at.minus(vec{0, r / 3}))
		c.line(edgeInk, r/4, at.plus(vec{0, r}), at.plus(vec{0, r / 3}))
	}},
}

// labelOf returns what a legend says of a feature, given its entry's label.
func (s *scene) labelOf(f feature, label string) string {
	switch f {
	case layeredFloor:
		return s.costs.label()
	case hillyFloor:
		return s.relief.label()
	default:
		return label
	}
}

func (r ramp) draw(c canvas, at vec, radius float64) {
	for i, colour := range r {
		inset := 2 * radius * float64(i) / float64(len(r))
		rectangle(c, colour, at.minus(vec{radius - inset, radius}), vec{2*radius - inset, 2 * radius})
	}
}

func swatch(colour color.RGBA) func(canvas, vec, float64) {
	return func(c canvas, at vec, r float64) { rectangle(c, colour, at.minus(vec{r, r}), vec{2 * r, 2 * r}) }
}

// features returns what the drawing shows, once its cells have been sampled.
func (s *scene) features() feature {
	shown := s.shown
	if s.Field != nil {
		shown = 0
	}
	if shown |= s.overlayFeatures(); len(s.Starts) > 0 {
		shown |= startMark
	}
	if len(s.Goals) > 0 {
		shown |= goalMark
	}
	for _, r := range s.Routes {
		for _, step := range r.Steps {
			shown |= markOf(step.Action)
			if s.floorOf(step.At) != s.floorOf(r.Steps[0].At) {
				shown |= floorChange
			}
		}
	}
	return shown
}

func markOf(a sapper.Action) feature {
	switch a {
	case sapper.Walk:
		return routeLine
	case sapper.Break:
		return breakMark
	case sapper.Jump:
		return jumpMark
	case sapper.TakeLink:
		return linkMark
	default:
		return 0
	}
}

// A legend is a set of drawings, each placed from the legend's top left corner.
type legend struct {
	height float64
	parts  []func(c canvas, corner vec)
}

func (l legend) paint(c canvas, corner vec) {
	for _, part := range l.parts {
		part(c, corner)
	}
}

// legend lays the entries out in as many lines as the width needs.
func (s *scene) legend(width, unit float64) legend {
	var l legend
	style := textStyle{colour: faintInk, size: 13 * unit}
	if s.Field != nil {
		l.height = 62 * unit
		l.parts = append(l.parts, func(c canvas, corner vec) {
			s.heatScale(c, corner.plus(vec{0, 20 * unit}), min(width, 520*unit), style)
		})
	}
	shown, faces, x := s.features(), fonts{}, width
	for _, entry := range legendEntries {
		if shown&entry.feature == 0 {
			continue
		}
		label := s.labelOf(entry.feature, entry.label)
		span := 23*unit + faces.width(style, label)
		if x+span > width {
			x, l.height = 0, l.height+30*unit
		}
		at := vec{x + 8*unit, l.height - 4*unit}
		l.parts = append(l.parts, func(c canvas, corner vec) {
			entry.draw(c, corner.plus(at), 8*unit)
			c.text(style, corner.plus(at).plus(vec{15 * unit, 0}), label)
		})
		x += span + 20*unit
	}
	return l
}

// heatScale draws the ramp, with its name on the left and values below it.
func (s *scene) heatScale(c canvas, at vec, width float64, style textStyle) {
	const slices = 128
	height := style.size
	c.text(style, at.plus(vec{0, height / 2}), s.heatLabel())
	indent := fonts{}.width(style, s.heatLabel()) + height
	at.x, width = at.x+indent, width-indent
	for i := range slices {
		// Each slice runs to the end, which leaves no seams.
		x := width * float64(i) / slices
		rectangle(c, heatRamp.at(float64(i)/(slices-1)*s.hottest, s.hottest), at.plus(vec{x, 0}), vec{width - x, height})
	}
	label := func(share, value float64) {
		x := at.x + share*width
		rectangle(c, faintInk, vec{x, at.y + height}, vec{height / 13, height / 3})
		c.text(style.aligned(alignCentre), vec{x, at.y + 2.1*height}, number(value))
	}
	if s.hottest > 0 {
		for _, tick := range ticks(0, s.hottest, s.HeatOfSpent) {
			if tick < 0.86*s.hottest {
				label(tick/s.hottest, tick)
			}
		}
	}
	label(1, s.hottest)
}
