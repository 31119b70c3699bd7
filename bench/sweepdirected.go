package main

import (
	"image"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// This file has the twists of direction and shape.

// floors cuts the map into some, and drops the rows that are left over.
func floors(r *request) {
	whole, depth := r.Map, oneOf(r.dice, 2, 4, 8)
	size := image.Pt(whole.Bounds().Dx(), whole.Bounds().Dy()/depth*depth)
	r.Map = newMap(size, func(p image.Point) bool { return whole.At(p).Kind == sapper.Wall })
	check(r.SetShape(sapper.Shape{Depth: depth}))
	r.query.From.Y, r.query.To.Y = min(r.query.From.Y, size.Y-1), min(r.query.To.Y, size.Y-1)
	r.rules.Vertical = oneOf(r.dice, 1, 3.0)
	r.say("%d floors %g apart", depth, r.rules.Vertical)
}

func wrapping(r *request) {
	check(r.SetShape(sapper.Shape{Wrap: oneOf(r.dice, sapper.WrapX, sapper.WrapY, sapper.WrapXY)}))
	r.say("wrapping in %v", r.Shape().Wrap)
}

// oblongCells have a diagonal of 2.6, which the baseline counts exactly.
func oblongCells(r *request) {
	r.rules.CellWidth, r.rules.CellHeight = 1, 2.4
	r.say("oblong cells")
}

func turning(r *request) {
	r.rules.TurnLength = oneOf(r.dice, 0.5, 1, 5, 50)
	if r.dice.IntN(2) == 0 {
		r.query.Facing = oneOf(r.dice, textbook.World{Rules: r.rules}.Facings()...)
	}
	r.say("turns at %g facing %v", r.rules.TurnLength, r.query.Facing)
}

// quarters returns waves from 1 to 9, in quarters.
func (r *request) quarters() []float64 {
	numbers := waves(r.Bounds().Max, r.dice)
	for i, number := range numbers {
		numbers[i] = math.Round(4*number) / 4
	}
	return numbers
}

func slopes(r *request) {
	check(r.Heights().SetAll(r.quarters()))
	switch r.dice.IntN(3) {
	case 0:
		r.rules.Tobler = true
		r.say("Tobler's slopes")
	case 1:
		r.rules.ClimbLength, r.rules.DropLength = oneOf(r.dice, 1, 8.0), oneOf(r.dice, 0, 1.0)
		r.say("climbs at %g", r.rules.ClimbLength)
	default:
		r.rules.MaxClimb = oneOf(r.dice, sapper.Flat, 0.25)
		r.say("climbs up to %.2f", r.rules.MaxClimb)
	}
}

// stepLayer is a wind on one side or on all, or else forbids a few steps.
func stepLayer(r *request) {
	r.rules.Steps = must(sapper.NewStepLayer(r.Bounds().Dx(), r.Bounds().Dy()))
	sides := textbook.World{Rules: r.rules}.Facings()
	winds := oneOf(r.dice, 0, 1, len(sides))
	for _, side := range sides[:winds] {
		numbers := r.quarters()
		for i := range numbers {
			numbers[i] = math.Round(numbers[i])
		}
		check(r.rules.Steps.SetAll(side, numbers))
	}
	for i := 0; winds == 0 && i < r.area()/50; i++ {
		check(r.rules.Steps.Set(r.cellIn(r.Bounds()), oneOf(r.dice, sides...), math.Inf(1)))
	}
	r.say("a step layer with %d winds", winds)
}
