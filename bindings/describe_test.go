package bindings

import (
	"cmp"
	"image"
	"maps"
	"math"

	"github.com/sapper/sapper"
	et "github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

// describe gives a problem in the terms of the packages' own calls.
func describe(p et.Problem) object {
	g, q := p.Grid, p.Query
	options := withoutZeros(object{"maxLength": q.MaxLength})
	if p.Budget != sapper.Unlimited {
		options["budget"] = p.Budget
	}
	if q.Facing != sapper.AnySide {
		options["facing"] = q.Facing
	}
	c := object{
		"width": g.Size.X, "height": g.Size.Y, "shape": shapeOf(g.Shape),
		"cells":   each(g.Cells, func(c sapper.Cell) any { return int(c.Kind) }),
		"terrain": each(g.Cells, func(c sapper.Cell) any { return c.Terrain }),
		"links":   each(g.Links, linkOf),
		"fences":  each(g.ToMap().Fences(), func(f sapper.Fence) any { return []any{pair(f.From), pair(f.To)} }),
		"rules":   rulesOf(p.Rules), "options": options, "within": q.GoalRadius, "inSight": q.InSight, "avoid": each(q.Avoid, pair),
		"starts": each(p.Starts(), pair), "goals": each(textbook.Goals(q), pair), "headStarts": headStarts(p),
		"trial": each(p.Trial, func(e sapper.Edit) any { return []any{e.At.X, e.At.Y, int(e.Cell.Kind), e.Cell.Terrain} }),
	}
	if p.Rules.Costs != nil {
		c["costs"] = numbersOf(g, p.Rules.Costs.At)
	}
	if g.Heights != nil {
		c["heights"] = numbersOf(g, g.ToMap().Heights().At)
	}
	if p.Rules.Steps != nil {
		c["steps"] = sidesOf(g, p.Rules.Steps)
	}
	return c
}

func numbersOf(g *et.Grid, at func(image.Point) float64) []any {
	numbers := make([]any, len(g.Cells))
	for i := range numbers {
		if number := at(g.Point(i)); number < math.Inf(1) {
			numbers[i] = number
		}
	}
	return numbers
}

func sidesOf(g *et.Grid, steps *sapper.StepLayer) object {
	sides := object{}
	for side := sapper.North; side <= sapper.NorthWest; side++ {
		if steps.Has(side) {
			sides[side.String()] = numbersOf(g, func(p image.Point) float64 { return steps.At(p, side) })
		}
	}
	return sides
}

func shapeOf(s sapper.Shape) object {
	return withoutZeros(object{"depth": float64(s.Depth), "wrap": s.Wrap})
}

func linkOf(l sapper.Link) any {
	if !l.Instant {
		l.Length = cmp.Or(l.Length, 1)
	}
	return []any{pair(l.From), pair(l.To), l.Length, l.Price, l.ClosedTo}
}

func rulesOf(r sapper.Rules) object {
	rules := withoutZeros(object{
		"diagonal": r.Diagonal, "size": float64(r.Size), "breakPrice": float64(r.BreakPrice), "breakLength": r.BreakLength,
		"jumpPrice": float64(r.JumpPrice), "jumpSpan": float64(r.JumpSpan), "meanCost": r.MeanCost, "unit": float64(r.Unit),
		"turnLength": r.TurnLength, "climbLength": r.ClimbLength, "dropLength": r.DropLength, "maxClimb": r.MaxClimb, "maxDrop": r.MaxDrop,
		"tobler": r.Tobler, "runScale": r.RunScale, "cellWidth": r.CellWidth, "cellHeight": r.CellHeight, "vertical": r.Vertical,
		"clearance": r.Clearance,
	})
	for name, value := range rules {
		if value == sapper.Flat {
			rules[name] = 0
		}
	}
	switch {
	case r.Moves >= sapper.HexOddR:
		rules["moves"], rules["hex"] = 6, []string{"odd-r", "even-r", "odd-q", "even-q"}[r.Moves-sapper.HexOddR]
	case r.Moves >= sapper.Eight:
		rules["moves"], rules["cutCorners"] = 8, []string{"never", "one", "always"}[r.Moves-sapper.Eight]
	}
	rules["terrain"] = each(r.Terrain, func(t sapper.Terrain) any {
		return withoutZeros(object{"cost": t.Cost, "strength": float64(t.Strength), "blocked": t.Blocked, "locked": t.Locked})
	})
	return rules
}

// withoutZeros leaves out what is off, or has its default.
func withoutZeros(o object) object {
	maps.DeleteFunc(o, func(_ string, value any) bool { return value == 0.0 || value == false || value == sapper.NoWrap })
	return o
}
