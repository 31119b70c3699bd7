package enginetest

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// This file makes the random parts of a problem that are not cells: links, fences and the
// numbers of a cost layer.

// A topic is a rule that a family always has. It has each of the others now and then.
type topic uint8

const (
	breakLengths topic = 1 + iota
	largeBreakers
	hexagons
	costLayers
	links
	fences
	nearlyPlain // terrain in only a few cells
	nearlyTuned // the prices of the tuned engines, with costs, and with links that leave walls
	// Only the families of these last topics have their rules; see directed.go.
	turning
	directions // heights, a step layer or oblong cells
	shapes     // floors, or edges that wrap
)

func mixture(name string, about topic) Family {
	return Family{name, func(d Dice, size image.Point) sapper.Rules { return d.mixedRules(about, size) }, about}
}

// has decides whether a problem of one topic has the rule of another.
func (d Dice) has(rule, about topic) bool { return rule == about || about != 0 && d.OneIn(4) }

func (d Dice) mixedRules(about topic, size image.Point) sapper.Rules {
	rules := sapper.Rules{Moves: d.moves(), Terrain: Pick(d, nil, d.mildTerrain()), MeanCost: d.OneIn(3), Unit: sapper.UnitKinds(d.IntN(4))}
	if d.has(breakLengths, about) {
		rules.BreakLength = Pick(d, 1, 2, 20, 0.5, 0.001, math.E)
	}
	if d.OneIn(3) || about == largeBreakers && rules.BreakLength == 0 {
		rules.BreakPrice = d.price()
	}
	if d.has(costLayers, about) {
		rules.Costs = Must(sapper.NewCostLayer(size.X, size.Y))
	}
	switch {
	case about == largeBreakers || about != hexagons && about != fences && about < turning && d.OneIn(6):
		rules.Size = Pick(d, 2, 2, 2, 3, 4)
	case d.has(hexagons, about):
		rules.Moves = sapper.HexOddR + sapper.Moves(d.IntN(4))
		fallthrough
	default:
		if d.OneIn(3) {
			rules.JumpPrice, rules.JumpSpan = d.price(), d.span()
		}
	}
	if rules.Moves != sapper.Four && rules.Moves < sapper.HexOddR {
		rules.Diagonal = Pick(d, 0, 0, 0, 1, 1.4, 1.5, 2, math.Sqrt2, math.Phi)
	}
	if about >= turning {
		d.addDirectedRules(&rules, about, size)
	}
	return rules
}

// nearlyPlainRules are those of a tuned engine, with terrain that is harder than plain.
func (d Dice) nearlyPlainRules(size image.Point) sapper.Rules {
	rules := Pick(d, sapper.Rules{}, sapper.Rules{Moves: sapper.Eight}, sapper.Rules{BreakPrice: d.price()}, sapper.Rules{JumpPrice: d.price()})
	rules.Terrain, rules.MeanCost = []sapper.Terrain{1: {Cost: 1.5}, {Cost: 9}, {Strength: 2}, {Cost: 2, Strength: 3}}, d.OneIn(2)
	if d.OneIn(3) {
		rules.Costs = Must(sapper.NewCostLayer(size.X, size.Y))
	}
	return rules
}

// nearlyTunedRules tempt the shortcuts that serve the tuned engines, with the rules that could mislead them.
func (d Dice) nearlyTunedRules(image.Point) sapper.Rules {
	rules := Pick(d, sapper.Rules{BreakPrice: 1}, sapper.Rules{JumpPrice: 1}, sapper.Rules{BreakPrice: 1, JumpPrice: 1})
	rules.Terrain = []sapper.Terrain{{}, {Cost: 100}, {}, {Cost: 30, Strength: 2}, {Cost: 0.5}}
	rules.MeanCost = d.OneIn(2)
	rules.BreakLength = Pick(d, 0, 0, 0, 2.0)
	return rules
}

// mildTerrain leaves out the extremes, beside which the oracle's own rounding would hide
// a short link or break.
func (d Dice) mildTerrain() []sapper.Terrain {
	terrain := d.terrain()
	for i := range terrain {
		terrain[i].Cost, terrain[i].Strength = min(terrain[i].Cost, 255), min(terrain[i].Strength, 300)
	}
	return terrain
}

// Furnished returns a new grid for rules of a family, and fills in their cost layer.
func (d Dice) Furnished(f Family, size image.Point, rules sapper.Rules) *Grid {
	g := d.Grid(size, rules)
	for i := range g.Cells {
		if f.topic == nearlyPlain && !d.OneIn(16) {
			g.Cells[i].Terrain = 0
		}
	}
	if rules.Costs != nil {
		d.fillLayer(rules.Costs)
	}
	if f.topic == nearlyPlain && rules.Costs != nil {
		d.levelLayer(g, rules.Costs)
	}
	if f.topic >= turning {
		d.furnishDirected(g, rules, f.topic)
	}
	if f.topic == nearlyTuned {
		d.linkWalls(g)
	}
	if d.has(links, f.topic) || f.topic == nearlyPlain && d.OneIn(3) {
		for range Pick(d, 1, 2, 4, 12) {
			g.Links = append(g.Links, d.link(g))
		}
		if d.OneIn(3) {
			d.addPortal(g)
		}
		if d.OneIn(3) {
			d.addStairs(g)
		}
	}
	if rules.Size <= 1 && d.has(fences, f.topic) {
		for range 1 + int(Pick(d, 0.02, 0.1, 0.5, 1)*float64(len(g.Cells))) {
			d.toggleFence(g, rules)
		}
	}
	return g
}

// levelLayer makes most numbers 1. It leaves some bedrock, a few dear cells, and now and then a cheap one.
func (d Dice) levelLayer(g *Grid, layer *sapper.CostLayer) {
	for i := range g.Cells {
		odds := 3
		switch number := layer.At(g.Point(i)); {
		case number < 1:
			odds = 4 + len(g.Cells)
		case number < math.Inf(1):
			odds = 8
		}
		if !d.OneIn(odds) {
			Must(0, layer.Set(g.Point(i), 1))
		}
	}
}

// linkWalls makes a few walls dear, and gives each a link to the cells on some of its sides.
func (d Dice) linkWalls(g *Grid) {
	for range 3 {
		wall := d.Point(g)
		g.Set(wall, sapper.Cell{Kind: sapper.Wall, Terrain: Pick[uint32](d, 1, 3)})
		for _, side := range (textbook.World{}).Sides(wall) {
			if side.In(g.Bounds()) && d.OneIn(2) {
				g.Links = append(g.Links, sapper.Link{From: wall, To: side})
			}
		}
	}
}

func (d Dice) link(g *Grid) sapper.Link {
	l := sapper.Link{From: d.End(g), To: d.End(g), ClosedTo: sapper.UnitKinds(Pick(d, 0, 0, 0, 1, 2, 6))}
	if d.OneIn(3) {
		l.To = d.near(g, l.From)
	}
	if len(g.Links) > 0 && d.OneIn(3) { // the same way again, the way back, or onward
		other := Pick(d, g.Links...)
		l.From, l.To = Pick(d, other.From, other.To), Pick(d, other.From, other.To, l.To)
	}
	l.Instant = d.OneIn(6)
	if !l.Instant {
		l.Length = Pick(d, 0, 0, 1, 3, 40, 0.25, 0.001, Pick(d, 7, math.Pi))
	}
	if d.OneIn(4) {
		l.Price = d.price()
	}
	return l
}

func (d Dice) addPortal(g *Grid) {
	var cells []image.Point
	for range Pick(d, 2, 3, 6) {
		if cell := d.End(g); !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
	}
	g.WithPortal(Pick(d, 1, 1, 0, 0.5, 7), cells...)
}

// addStairs takes a large map for floors that lie side by side, and joins cells that are about one above the other.
func (d Dice) addStairs(g *Grid) {
	for i := 0; d.OneIn(2) && i < 2; i++ { // walls between the floors
		seam, kind := d.IntN(17), Pick(d, Wall, Bedrock)
		for cell := range g.Cells {
			if at := g.Point(cell); [2]int{at.X % 17, at.Y % 19}[i] == seam {
				g.Set(at, kind)
			}
		}
	}
	for range 40 {
		from := d.End(g)
		to := from.Add(Pick(d, image.Pt(17, 0), image.Pt(0, -19), image.Pt(-34, 0))).Add(Pick(d, image.Point{}, image.Point{}, image.Pt(0, 1)))
		if to.In(g.Bounds()) {
			g.Links = append(g.Links, sapper.Link{From: from, To: to, Length: 2})
		}
	}
}

func (d Dice) toggleFence(g *Grid, rules sapper.Rules) {
	from := d.Point(g)
	to := Pick(d, Problem{Grid: g, Rules: rules}.World().Sides(from)...)
	if !to.In(g.Bounds()) {
		return
	}
	for _, f := range []sapper.Fence{{From: from, To: to}, {From: to, To: from}}[:1+d.IntN(2)] {
		g.SetFence(f, !g.Fences[f])
	}
}

func (d Dice) fillLayer(layer *sapper.CostLayer) {
	Must(0, layer.SetAll(d.factors(layer.Bounds().Dx()*layer.Bounds().Dy())))
}

// factors returns the numbers of a cost layer, or of one side of a step layer.
func (d Dice) factors(cells int) []float64 {
	choices := Pick(d,
		[]float64{1}, []float64{1, 1, 2, 3, 9}, []float64{1, 2, 3}, []float64{0, 1, 2}, []float64{0, 0, 0, 0.5}, []float64{0.1, 0.2, 0.3},
		[]float64{1e-4, 4e-4, 1}, []float64{1 + d.Float64(), 1 + 8*d.Float64(), 1 + 8*d.Float64(), d.Float64()},
	)
	bedrock := Pick(d, 0, 0, 0.03, 0.2)
	numbers := make([]float64, cells)
	for i := range numbers {
		numbers[i] = Pick(d, choices...)
		if d.Float64() < bedrock {
			numbers[i] = Pick(d, math.Inf(1), math.NaN())
		}
	}
	for range Pick(d, 0, 0, 1, 3) { // outliers, if the others are great enough
		numbers[d.IntN(len(numbers))] = Pick(d, 0, choices[0]/4)
	}
	return numbers
}

// Edit makes some changes of every kind that the problem has, alike in the grid and in the rig.
func (d Dice) Edit(g *Grid, r *Rig, rules sapper.Rules, edits int) {
	for range edits {
		switch kind := d.IntN(5); {
		case g.Heights != nil && d.OneIn(4):
			g.Heights[d.IntN(len(g.Heights))] = Pick(d, 0, 1, 2, 0.5, math.NaN())
		case rules.Steps != nil && d.OneIn(4):
			Must(0, rules.Steps.Set(d.Point(g), d.side(), Pick(d, 0, 1, 3, 0.5, math.Inf(1))))
		case kind == 0 && len(g.Links) > 0:
			i := d.IntN(len(g.Links))
			g.Links = slices.Delete(g.Links, i, i+1)
		case kind == 1 && len(g.Portals) > 0 && d.OneIn(2):
			d.addPortal(g)
		case kind == 1 && len(g.Links) > 0:
			g.Links = append(g.Links, d.link(g))
		case kind == 2 && len(g.Fences) > 0:
			d.toggleFence(g, rules)
		case kind == 3 && rules.Costs != nil && d.OneIn(3):
			d.fillLayer(rules.Costs)
		case kind == 3 && rules.Costs != nil:
			Must(0, rules.Costs.Set(d.Point(g), Pick(d, 0, 1, 1, 0.5, 12, math.Inf(1))))
		default:
			g.Set(d.Point(g), d.cell(rules))
		}
	}
	r.catchUp(g)
}
