package enginetest

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sapper/sapper"
)

// Dice make random problems, the same ones for the same seed.
type Dice struct{ *rand.Rand }

// NewDice returns one of the streams of the seed.
func NewDice(stream int) Dice { return Dice{rand.New(rand.NewPCG(*seed, uint64(stream)))} }

// FixedDice returns a stream that no flag changes, for problems that are stored.
func FixedDice(stream int) Dice { return Dice{rand.New(rand.NewPCG(1, uint64(stream)))} }

// Pick returns one of the choices.
func Pick[T any](d Dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// OneIn is true once in n times.
func (d Dice) OneIn(n int) bool { return d.IntN(n) == 0 }

// A Family is a kind of rules. Each that a tuned engine serves is its own, so
// that it gets as many problems as all the rare mixtures do.
type Family struct {
	Name string
	// Rules is given the size of the map, for rules that name cells.
	Rules func(d Dice, size image.Point) sapper.Rules
	topic topic // 0 for a family with no links or fences
}

// Families must between them use every rule, which a test checks.
var Families = []Family{
	{Name: "walking", Rules: func(Dice, image.Point) sapper.Rules { return sapper.Rules{} }},
	{Name: "breaks", Rules: func(d Dice, _ image.Point) sapper.Rules { return sapper.Rules{BreakPrice: d.price()} }},
	{Name: "jumps", Rules: func(d Dice, _ image.Point) sapper.Rules { return sapper.Rules{JumpPrice: d.price()} }},
	{Name: "diagonals", Rules: func(d Dice, _ image.Point) sapper.Rules {
		return sapper.Rules{Moves: Pick(d, sapper.Eight, d.diagonals())}
	}},
	{Name: "diagonal breaks", Rules: func(d Dice, _ image.Point) sapper.Rules {
		return sapper.Rules{BreakPrice: d.price(), Moves: d.diagonals()}
	}},
	{Name: "terrain", Rules: func(d Dice, _ image.Point) sapper.Rules { return sapper.Rules{Terrain: d.terrain(), Moves: d.moves()} }},
	{Name: "large units", Rules: func(d Dice, _ image.Point) sapper.Rules {
		return sapper.Rules{Size: Pick(d, 2, 2, 2, 3, 3, 4, 9), Terrain: Pick(d, nil, d.terrain()), Moves: d.moves()}
	}},
	{Name: "one price", Rules: func(d Dice, _ image.Point) sapper.Rules {
		rules := Pick(d, sapper.Rules{BreakPrice: d.price()}, sapper.Rules{JumpPrice: d.price(), JumpSpan: d.span()})
		rules.Terrain, rules.Moves = Pick(d, nil, d.terrain(), d.terrain()), d.moves()
		return rules
	}},
	{Name: "both prices", Rules: func(d Dice, _ image.Point) sapper.Rules {
		return sapper.Rules{
			BreakPrice: d.price(), JumpPrice: d.price(), JumpSpan: d.span(),
			Terrain: Pick(d, nil, d.terrain()), Moves: d.moves(), Size: d.IntN(2),
		}
	}},
	{Name: "nearly plain", Rules: Dice.nearlyPlainRules, topic: nearlyPlain},
	{Name: "nearly tuned", Rules: Dice.nearlyTunedRules, topic: nearlyTuned},
	mixture("break lengths", breakLengths),
	mixture("large breakers", largeBreakers),
	mixture("hexagons", hexagons),
	mixture("cost layers", costLayers),
	mixture("links", links),
	mixture("fences", fences),
	mixture("turning", turning),
	mixture("directions", directions),
	mixture("shapes", shapes),
}

func (d Dice) diagonals() sapper.Moves {
	return Pick(d, sapper.Eight, sapper.EightPastOne, sapper.EightCutCorners)
}

func (d Dice) moves() sapper.Moves { return Pick(d, sapper.Four, d.diagonals()) }
func (d Dice) span() int           { return Pick(d, 0, 1, 1, 2, 2, 3, 9, math.MaxInt) }

func (d Dice) price() int64 {
	if d.OneIn(8) {
		return Pick[int64](d, 255, 256, 1<<31, 1<<32+1, 1e15+37, 1<<61, math.MaxInt64/3, math.MaxInt64)
	}
	return Pick[int64](d, 1, 1, 1, 2, 3, 7, 10)
}

// terrain keeps the costs of one table within 10⁶ of each other, so that every
// real difference of lengths is far larger than their rounding.
func (d Dice) terrain() []sapper.Terrain {
	costs := Pick(d,
		[]float64{0}, []float64{2}, []float64{0.1}, []float64{0, 1, 2, 3, 9}, []float64{1, 2, 5, 255, 256, 1000},
		[]float64{0.1, 0.2, 0.3, 0.7}, []float64{0.25, 0.5, 1, 1.5}, []float64{1.0 / 3, math.Sqrt2, math.Pi, 1},
		[]float64{sapper.MinCost, 1, 1000}, []float64{sapper.MaxCost, sapper.MaxCost / 2, 1e9},
	)
	strengths := Pick(d, []int64{0}, []int64{0, 1, 2, 3}, []int64{2}, []int64{1, 5, 254, 300}, []int64{1, 1 << 32, 1 << 62, math.MaxInt64})
	terrain := make([]sapper.Terrain, 1+d.IntN(terrainNumbers))
	if costs[0] == sapper.MaxCost {
		terrain = make([]sapper.Terrain, terrainNumbers)
	}
	for i := range terrain {
		terrain[i] = sapper.Terrain{Cost: Pick(d, costs...), Strength: Pick(d, strengths...), Blocked: i > 0 && d.OneIn(10), Locked: i > 0 && d.OneIn(10)}
	}
	return terrain
}

// terrainNumbers is how many numbers a random grid uses.
const terrainNumbers = 6

// Map returns random rules of a family, and a grid for them.
func (d Dice) Map(f Family, scale Scale) (*Grid, sapper.Rules) {
	size := scale(d)
	rules := f.Rules(d, size)
	rules.Clearance = [...]float64{0, 0, 0.4}[(size.X+size.Y)%3]
	return d.Furnished(f, size, rules), rules
}

// A Scale is a range of sizes.
type Scale func(Dice) image.Point

// Small is about a tile.
func Small(d Dice) image.Point {
	side := func() int { return Pick(d, 1+d.IntN(6), 1+d.IntN(12), 7+d.IntN(3)) }
	return image.Pt(side(), side())
}

// Medium is a strip that ends near the edge of a tile or a word.
func Medium(d Dice) image.Point {
	long := Pick(d, 15, 16, 17, 24, 33, 62, 63, 64, 65, 66, 127, 128, 129)
	short := Pick(d, 1, 2, 3, 7, 8, 9, 15, 16, 17, 25)
	return Pick(d, image.Pt(long, short), image.Pt(short, long))
}

// Large is big enough for the probe from the goal to begin.
func Large(d Dice) image.Point {
	side := func() int { return Pick(d, 63, 64, 65, 40+d.IntN(60), 40+d.IntN(161)) }
	return image.Pt(side(), side())
}

// Point returns any cell of a grid.
func (d Dice) Point(g *Grid) image.Point { return image.Pt(d.IntN(g.Size.X), d.IntN(g.Size.Y)) }

func (d Dice) cell(rules sapper.Rules) sapper.Cell {
	c := Pick(d, Floor, Floor, Wall, Wall, Wall, Bedrock)
	if len(rules.Terrain) > 0 {
		c.Terrain = d.Uint32N(terrainNumbers)
	}
	return c
}

// Grid returns noise, rooms, a maze or blocks, with terrain if the rules have some.
func (d Dice) Grid(size image.Point, rules sapper.Rules) *Grid {
	g := NewGrid(size.X, size.Y, Floor)
	switch style := d.IntN(8); {
	case rules.Size > 1 && style > 1:
		d.Scatter(g, Wall, d.Float64()*0.3/float64(rules.Size*rules.Size))
	case style == 0:
		d.rooms(g)
	case style == 1:
		d.maze(g, max(rules.Size, Pick(d, 1, 1, 2, 4)))
	case style == 2:
		d.blocks(g, func(c *sapper.Cell, with sapper.Cell) { c.Kind = with.Kind }, rules)
	default:
		d.Scatter(g, Wall, Pick(d, 0, 0.02, 0.1, 0.2, 0.3, 0.4, 0.4, 0.5, 0.6, 0.8, 1, d.Float64()))
	}
	if d.OneIn(3) {
		d.Scatter(g, Bedrock, Pick(d, 0.01, 0.05, 0.25))
	}
	switch {
	case len(rules.Terrain) > 0 && d.OneIn(5): // plain but for a few cells
		for range 1 + d.IntN(1+len(g.Cells)/20) {
			g.Cells[d.IntN(len(g.Cells))].Terrain = d.Uint32N(terrainNumbers)
		}
	case len(rules.Terrain) > 0 && d.OneIn(2):
		d.blocks(g, func(c *sapper.Cell, with sapper.Cell) { c.Terrain = with.Terrain }, rules)
	case len(rules.Terrain) > 0 && !d.OneIn(10):
		for i := range g.Cells {
			g.Cells[i].Terrain = d.Uint32N(terrainNumbers)
		}
	case d.OneIn(10):
		g.Cells[d.IntN(len(g.Cells))].Terrain = Pick[uint32](d, 9, farTerrain)
	}
	return g
}

// Scatter sets that share of the cells.
func (d Dice) Scatter(g *Grid, c sapper.Cell, density float64) {
	for i := range g.Cells {
		if d.Float64() < density {
			g.Cells[i] = c
		}
	}
}

// blocks paints rectangles, each with one random cell.
func (d Dice) blocks(g *Grid, paint func(c *sapper.Cell, with sapper.Cell), rules sapper.Rules) {
	for range 2 + d.IntN(g.Size.X+g.Size.Y)/2 {
		corner, with := d.Point(g), d.cell(rules)
		block := image.Rectangle{corner, corner.Add(d.Point(g).Div(3)).Add(image.Pt(1, 1))}.Intersect(g.Bounds())
		for y := block.Min.Y; y < block.Max.Y; y++ {
			for x := block.Min.X; x < block.Max.X; x++ {
				paint(&g.Cells[y*g.Size.X+x], with)
			}
		}
	}
}

// rooms draws a lattice of walls, with doors here and there.
func (d Dice) rooms(g *Grid) {
	pitch, thickness := 3+d.IntN(14), Pick(d, 1, 1, 2)
	for i := range g.Cells {
		if p := g.Point(i); (p.X+2)%pitch < thickness || (p.Y+2)%pitch < thickness {
			g.Cells[i] = Wall
		}
	}
	d.Scatter(g, Floor, float64(thickness)/float64(pitch))
}

// maze digs winding corridors of the given width, depth first.
func (d Dice) maze(g *Grid, width int) {
	d.Scatter(g, Wall, 1)
	var dig func(from, to image.Point)
	dig = func(from, to image.Point) {
		corridor := image.Rect(from.X, from.Y, to.X, to.Y)
		for y := corridor.Min.Y; y < min(corridor.Max.Y+width, g.Size.Y); y++ {
			for x := corridor.Min.X; x < min(corridor.Max.X+width, g.Size.X); x++ {
				g.Set(image.Pt(x, y), Floor)
			}
		}
		for _, i := range d.Perm(4) {
			next := to.Add([]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[i].Mul(width + 1))
			if next.In(g.Bounds()) && g.At(next) == Wall {
				dig(to, next)
			}
		}
	}
	dig(image.Point{}, image.Point{})
}

// End picks a start or a goal, more often on floor than chance would.
func (d Dice) End(g *Grid) image.Point {
	if d.OneIn(8) {
		return image.Pt(Pick(d, 0, g.Size.X-1), Pick(d, 0, g.Size.Y-1))
	}
	p := d.Point(g)
	for tries := d.IntN(5); tries > 0 && g.At(p).Kind != sapper.Floor; tries-- {
		p = d.Point(g)
	}
	return p
}

func (d Dice) budget(g *Grid, rules sapper.Rules) int64 {
	price := max(1, Pick(d, rules.BreakPrice, rules.JumpPrice, max(rules.BreakPrice, rules.JumpPrice)))
	if len(g.Links) > 0 {
		price = max(price, Pick(d, g.Links...).Price)
	}
	charges := Pick[int64](d, 0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 10, 15, 16)
	// The oracle keeps every point of every cell's curve, which is slow on large grids.
	if d.OneIn(3) && (len(g.Cells) < 2000 || d.OneIn(4)) {
		charges = Pick(d, 33, 64, 100, 253, 254, 255, 256, 1e9, sapper.Unlimited-1, sapper.Unlimited, sapper.Unlimited, sapper.Unlimited)
	}
	if charges >= sapper.Unlimited/price {
		return max(charges, sapper.Unlimited-1)
	}
	return charges*price + Pick(d, 0, 0, price-1)
}

// Problem returns a query on a grid, with a budget and perhaps trial edits.
func (d Dice) Problem(g *Grid, rules sapper.Rules) Problem {
	p := Problem{Grid: g, Rules: rules, Budget: d.budget(g, rules), Query: sapper.Query{From: d.End(g), To: d.End(g)}}
	if len(g.Links) > 0 && d.OneIn(2) { // rules meet each other most on a short route, from a link's own cell
		p.Query.From = Pick(d, g.Links...).From
		p.Query.To = Pick(d, p.Query.To, d.near(g, p.Query.From))
	}
	if rules.TurnLength > 0 && d.OneIn(2) {
		p.Query.Facing = Pick(d, p.World().Facings()...)
	}
	if d.OneIn(6) {
		for range Pick(d, 1, 1, 2, 3, 20) {
			p.Query.OrTo = append(p.Query.OrTo, d.End(g))
		}
	}
	for d.OneIn(8) {
		p.OrFrom = append(p.OrFrom, d.End(g))
	}
	if len(p.OrFrom)+len(p.Query.OrTo) > 0 && d.OneIn(2) && !slices.ContainsFunc(rules.Terrain, func(t sapper.Terrain) bool { return t.Cost > 1e6 }) {
		p.HeadStarts = Pick(d, []float64{0, 3, 1}, []float64{-2, 40, 7, 7}, []float64{0.25, 1.5}, []float64{0, math.E, 5})
	}
	if d.OneIn(10) {
		p.Query.GoalRadius = Pick(d, 0.5, 1, 1, math.Sqrt2, 1.5, 2, math.Sqrt(13), 6)
		p.Query.InSight = (p.Query.From.X+p.Query.To.Y)%2 == 0
	}
	if d.OneIn(8) {
		for range Pick(d, 1, 2, 3, 9) {
			p.Query.Avoid = append(p.Query.Avoid, d.nearAnEnd(p))
		}
	}
	if d.OneIn(6) {
		// The lengths that matter are those of the curve, and those just short of them.
		p.Query.MaxLength = Pick(d, 0.5, 3, math.Inf(1), 1e300, float64(g.Size.X))
		if curve := p.World().Curve(p.Query, p.Budget); len(curve) > 0 && !d.OneIn(4) {
			p.Query.MaxLength = Pick(d, curve...).Length * Pick(d, 1, 1, 0.9999)
		}
	}
	if d.OneIn(4) {
		for range 1 + d.IntN(5) {
			p.Trial = append(p.Trial, sapper.Edit{At: d.nearAnEnd(p), Cell: d.cell(rules)})
		}
	}
	return p
}

// nearAnEnd returns a cell that is likely to matter.
func (d Dice) nearAnEnd(p Problem) image.Point {
	return d.near(p.Grid, Pick(d, p.Query.From, p.Query.To, d.Point(p.Grid)))
}

// near returns one of the 3×3 cells round a cell.
func (d Dice) near(g *Grid, p image.Point) image.Point {
	return p.Add(image.Pt(d.IntN(3)-1, d.IntN(3)-1)).Mod(g.Bounds())
}
