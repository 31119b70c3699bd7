package main

import (
	"fmt"
	"html"
	"math"
	"slices"
)

// A bar is the ratios of one question with one instruction set.
type bar struct {
	question, set string
	mean, worst   float64
}

// The chart's layout, in pixels.
const (
	chartWidth          = 800
	plotLeft, plotRight = 210, 740
	plotTop             = 100
	barPitch, groupGap  = 17, 14
)

// setColours differ in lightness, so that everyone can tell them apart.
var setColours = []string{"#08519c", "#86b9de"}

// drawChart draws each mean as a bar from the baseline, on a logarithmic scale,
// with a mark at the worst map.
func drawChart(p *page, bars []bar, m mode) {
	var titles, sets []string
	least, most := 1.0, 2.0
	for _, b := range bars {
		titles, sets = appendNew(titles, b.question), appendNew(sets, b.set)
		least, most = min(least, b.worst/1.1), max(most, b.mean*1.1)
	}
	x := func(ratio float64) float64 {
		return plotLeft + (plotRight-plotLeft)*math.Log(ratio/least)/math.Log(most/least)
	}
	colour := func(set string) string { return setColours[slices.Index(sets, set)%len(setColours)] }
	text := func(x, y float64, attributes, s string) {
		p.printf("<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, attributes, html.EscapeString(s))
	}
	box := func(x, y, width float64, fill string) {
		p.printf("<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"14\" fill=\"%s\"/>\n", x, y, width, fill)
	}
	mark := func(x, y float64) {
		p.printf("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\" fill=\"#fff\" stroke=\"#222\"/>\n", x, y+7)
	}

	groupHeight := len(sets)*barPitch + groupGap
	bottom := plotTop + len(titles)*groupHeight - groupGap/2
	p.printf("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n", chartWidth, bottom+36)
	p.printf("<title>Sapper's speed against the textbook methods</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n")
	text(20, 30, `font-size="18" font-weight="bold"`, "Times faster than the textbook method")
	text(20, 50, `fill="#555"`, "Geometric mean over the maps, for "+m.key()+", on one thread. The scale is logarithmic.")
	for i, set := range sets {
		box(plotLeft+100*float64(i), 68, 14, colour(set))
		text(plotLeft+100*float64(i)+20, 80, "", set)
	}
	mark(plotLeft+100*float64(len(sets))+7, 68)
	text(plotLeft+100*float64(len(sets))+20, 80, "", "worst map")
	for decade := 0.001; decade < most; decade *= 10 {
		for _, tick := range []float64{decade, 3 * decade} {
			if tick >= least*0.999 && tick <= most {
				p.printf("<path d=\"M%.1f %dV%d\" stroke=\"#ddd\"/>\n", x(tick), plotTop-6, bottom)
				text(x(tick), float64(bottom+18), `text-anchor="middle" fill="#555"`, fmt.Sprintf("%.4g×", tick))
			}
		}
	}
	for i, title := range titles {
		text(plotLeft-12, float64(plotTop+i*groupHeight+len(sets)*barPitch/2+3), `text-anchor="end"`, title)
	}
	for _, b := range bars {
		y := float64(plotTop + slices.Index(titles, b.question)*groupHeight + slices.Index(sets, b.set)*barPitch)
		box(x(min(b.mean, 1)), y, math.Abs(x(b.mean)-x(1)), colour(b.set))
		mark(x(b.worst), y)
		text(x(max(b.mean, 1))+7, y+11.5, `font-size="12" stroke="#fff" stroke-width="3" paint-order="stroke"`, times(b.mean))
	}
	p.printf("</svg>\n")
}

func appendNew(list []string, s string) []string {
	if slices.Contains(list, s) {
		return list
	}
	return append(list, s)
}
