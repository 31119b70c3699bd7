package render

import (
	"fmt"
	"image"
	"math"
)

// Sizes in pixels, before a view's unit enlarges them.
const (
	mapSide      = 840 // of a map that has the sheet to itself
	panelSide    = 440 // of one map among several
	margin       = 28
	headerHeight = 62
	leastWidth   = 420
	chartWidth   = 400
	chartHeight  = 260
)

const (
	// mostPanels is the most routes that each get a map of their own.
	mostPanels = 8
	// exactSide is the longest side on which a lone map keeps every cell.
	exactSide = 4096
	// everyRoute stands in for the index of one route.
	everyRoute = -1
)

// A sheet is a finished layout, ready for any canvas.
type sheet struct {
	size  image.Point
	unit  float64
	paint func(canvas)
}

func (s *scene) still() sheet {
	switch {
	case !s.isCurve():
		return s.mapSheet(s.stillView(mapSide, exactSide), 1)
	case len(s.Routes) > mostPanels:
		return s.curveSheet(s.stillView(mapSide, 2*mapSide), everyRoute)
	}
	return s.panelSheet(s.stillView(panelSide, 2*panelSide))
}

// stillView is view, but gives a preview half as many cells as pixels at most, since noisy ones do not compress.
func (s *scene) stillView(target, limit int) *view {
	if s.Preview && max(s.shape.Width, s.shape.Height) > target/2 {
		return s.view(target*3/4, target/2)
	}
	return s.view(target, limit)
}

// mapSheet shows the map alone, with the given share of its route and field.
func (s *scene) mapSheet(v *view, progress float64) sheet {
	ruler := s.rulerSize(v)
	return s.framed(v.unit, v.size().plus(ruler), func(c canvas, at vec) {
		for _, p := range s.panels(c, v, at.plus(ruler)) {
			p.rulers()
			if s.Field != nil {
				p.values(progress * s.hottest)
			}
			for _, r := range s.Routes {
				p.route(r, progress)
			}
			p.ends()
		}
	})
}

// curveSheet shows the curve beside one map, which bears the chosen route, or
// every route in the colour of its point.
func (s *scene) curveSheet(v *view, chosen int) sheet {
	ruler := s.rulerSize(v)
	left := v.size().plus(ruler).plus(vec{margin * v.unit, 0})
	chart := vec{chartWidth * v.unit, min(max(left.y, chartHeight*v.unit), 2.2*chartWidth*v.unit)}
	return s.framed(v.unit, vec{left.x + chart.x, max(left.y, chart.y)}, func(c canvas, at vec) {
		for _, p := range s.panels(c, v, at.plus(ruler)) {
			p.rulers()
			if chosen == everyRoute {
				p.allRoutes()
			} else {
				p.route(s.Routes[chosen], 1)
			}
			p.ends()
		}
		s.chart(c, at.plus(vec{left.x, 0}), chart, v.unit, chosen)
	})
}

// panelSheet gives each route a map, and ends with the curve.
func (s *scene) panelSheet(v *view) sheet {
	label, gap := 26*v.unit, 22*v.unit
	slot := vec{max(v.size().x, 0.7*chartWidth*v.unit), max(v.size().y+label, 0.8*chartHeight*v.unit)}
	pitch := slot.plus(vec{gap, gap})
	slots := len(s.Routes) + 1
	rows := min(max(1, int(math.Round(math.Sqrt(float64(slots)*slot.x/slot.y/1.6)))), slots)
	columns := ceilDiv(slots, rows)
	rows = ceilDiv(slots, columns)
	body := vec{float64(columns)*pitch.x - gap, float64(rows)*pitch.y - gap}

	return s.framed(v.unit, body, func(c canvas, at vec) {
		corner := func(i int) vec { return at.plus(vec{float64(i%columns) * pitch.x, float64(i/columns) * pitch.y}) }
		for i, r := range s.Routes {
			c.text(textStyle{colour: ink, size: 15 * v.unit, bold: true}, corner(i).plus(vec{0, 10 * v.unit}), s.totals(r))
			for _, p := range s.panels(c, v, corner(i).plus(vec{0, label})) {
				p.route(r, 1)
				p.ends()
			}
		}
		last := corner(slots - 1)
		s.chart(c, last, at.plus(body).minus(last), v.unit, everyRoute)
	})
}

// framed puts a heading above the body and a legend below it.
func (s *scene) framed(unit float64, body vec, paintBody func(c canvas, at vec)) sheet {
	headingStyle := textStyle{colour: ink, size: 22 * unit, bold: true}
	width := max(body.x, leastWidth*unit)
	key := s.legend(width, unit)
	top := (margin + headerHeight) * unit
	return sheet{
		size: vec{width + 2*margin*unit, top + body.y + key.height + margin*unit}.point(),
		unit: unit,
		paint: func(c canvas) {
			c.text(headingStyle, vec{margin, margin + 8}.times(unit), s.heading())
			c.text(textStyle{colour: faintInk, size: 14 * unit}, vec{margin, margin + 35}.times(unit), s.facts())
			paintBody(c, vec{margin * unit, top})
			key.paint(c, vec{margin * unit, top + body.y})
		},
	}
}

func (s *scene) heading() string {
	switch {
	case s.Title != "":
		return s.Title
	case s.isCurve():
		return "Trade-offs"
	case s.Field != nil:
		return "Field"
	case len(s.Routes) == 1:
		return "Route"
	}
	return "Map"
}

func (s *scene) facts() string {
	depth := s.shape.Depth()
	facts := fmt.Sprintf("%d×%d cells", s.shape.Width, s.shape.Rows())
	switch {
	case depth > mostFloors:
		facts += ", " + s.shareShown(len(s.chooseFloors(mostFloors)))
	case depth > 1:
		facts += fmt.Sprintf(" on each of %d floors", depth)
	}
	switch {
	case s.isCurve():
		return fmt.Sprintf("%d routes, none beaten on both length and spent  ·  %s", len(s.Routes), facts)
	case len(s.Routes) == 1:
		return s.totals(s.Routes[0]) + "  ·  " + facts
	}
	return facts
}
