package enginetest

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper"
)

// This file makes the random rules of direction and shape. Each of their three families has the others' rules now and then.

func (d Dice) addDirectedRules(rules *sapper.Rules, about topic, size image.Point) {
	if d.has(turning, about) {
		rules.TurnLength = Pick(d, 1, 1, 0.5, 3, 100, 0.001, math.E)
	}
	if d.has(shapes, about) && len(depthsFor(size, rules.Moves)) > 0 && !d.OneIn(3) {
		rules.Vertical = Pick(d, 1, 1, 2, 0.5, 7, math.Phi)
	}
	for more := d.has(directions, about); more; more = d.OneIn(2) {
		d.addDirectedRule(rules, size)
	}
}

func (d Dice) addDirectedRule(rules *sapper.Rules, size image.Point) {
	switch d.IntN(5) {
	case 0:
		rules.Tobler, rules.RunScale = false, 0
		rules.ClimbLength, rules.DropLength = Pick(d, 0, 1, 2, 0.1, 8, math.Pi), Pick(d, 0, 0, 1, 0.25)
	case 1:
		rules.ClimbLength, rules.DropLength = 0, 0
		rules.Tobler, rules.RunScale = true, Pick(d, 0, 2, 30.0)
	case 2:
		rules.MaxClimb, rules.MaxDrop = Pick(d, 0, sapper.Flat, 1, 1, 0.5), Pick(d, 0, 0, sapper.Flat, 1)
	case 3:
		rules.Steps = Must(sapper.NewStepLayer(size.X, size.Y))
	case 4:
		if rules.Moves < sapper.HexOddR {
			sides := Pick(d, [2]float64{1, 2.5}, [2]float64{3, 4}, [2]float64{2, 2}, [2]float64{2, 0}, [2]float64{0.8, 0.6}, [2]float64{0.5, math.E})
			rules.CellWidth, rules.CellHeight, rules.Diagonal = sides[0], sides[1], 0
		}
	}
}

// depthsFor returns the numbers of floors, above 1, that a map may have.
func depthsFor(size image.Point, moves sapper.Moves) (depths []int) {
	for depth := 2; depth <= size.Y; depth++ {
		if isAllowed(size, sapper.Shape{Depth: depth}, moves) {
			depths = append(depths, depth)
		}
	}
	return depths
}

func isAllowed(size image.Point, shape sapper.Shape, moves sapper.Moves) bool {
	m := Must(sapper.NewMap(size.X, size.Y))
	if m.SetShape(shape) != nil {
		return false
	}
	_, err := sapper.NewFinder(m, sapper.Rules{Moves: moves})
	return err == nil
}

func (d Dice) furnishDirected(g *Grid, rules sapper.Rules, about topic) {
	isShaped := d.has(shapes, about)
	if depths := depthsFor(g.Size, rules.Moves); rules.Vertical > 0 || isShaped && len(depths) > 0 && d.OneIn(2) {
		g.Shape.Depth = Pick(d, depths[0], Pick(d, depths...))
	}
	wrapped := sapper.Shape{Depth: g.Shape.Depth, Wrap: Pick(d, sapper.WrapX, sapper.WrapY, sapper.WrapXY, sapper.WrapXY)}
	if isShaped && (g.Shape.Depth == 0 || d.OneIn(3)) && isAllowed(g.Size, wrapped, rules.Moves) {
		g.Shape = wrapped
	}
	if rules.ClimbLength+rules.DropLength+rules.MaxClimb+rules.MaxDrop > 0 || rules.Tobler && !d.OneIn(10) || d.OneIn(10) {
		g.Heights = d.heights(g)
	}
	isWhole := d.OneIn(2)
	for sides := Pick(d, 1, 4, 16); rules.Steps != nil && sides > 0; sides-- {
		numbers := d.factors(len(g.Cells))
		for i := 0; isWhole && i < len(numbers); i++ {
			numbers[i] = math.Ceil(numbers[i])
		}
		Must(0, rules.Steps.SetAll(d.side(), numbers))
	}
}

// heights keeps to gentle slopes and to fractions that a float64 holds, so that no difference of lengths is lost in their rounding.
func (d Dice) heights(g *Grid) []float64 {
	choices, bedrock := Pick(d, []float64{0, 1}, []float64{-1, 0, 0, 1}, []float64{0, 0.25, 0.5, 1.5}), Pick(d, 0, 0, 0.05)
	heights, isTerraced := slices.Repeat([]float64{0}, len(g.Cells)), d.OneIn(2)
	for i := range heights {
		heights[i] = Pick(d, choices...)
		if at := g.Point(i); isTerraced && !d.OneIn(10) {
			heights[i] = choices[(at.X/3+at.Y/5)%len(choices)]
		}
		if d.Float64() < bedrock {
			heights[i] = Pick(d, math.Inf(1), math.NaN())
		}
	}
	return heights
}

func (d Dice) side() sapper.Side { return sapper.North + sapper.Side(d.IntN(8)) }
