package handle

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/length"
)

// In Go a 0 often means "the default", or "no limit". Here each number means what it says, so
// that a cost of 0 from a user of Python is refused, and not taken for 1.

// toGo leaves out the costs and the step layer, which a [scene] supplies.
func (r *Rules) toGo() (sapper.Rules, error) {
	terrains, err := r.Terrains.slice()
	moves, errMoves := r.directions()
	if err := cmp.Or(err, errMoves, fromOne("unit size", r.Size), fromOne("jump span", r.JumpSpan)); err != nil {
		return sapper.Rules{}, err
	}
	rules := sapper.Rules{
		Moves: moves, Size: int(r.Size), BreakPrice: r.BreakPrice, BreakLength: r.BreakLength,
		JumpPrice: r.JumpPrice, JumpSpan: int(r.JumpSpan), MeanCost: r.MeanCost != 0, Unit: sapper.UnitKinds(r.Unit),
		TurnLength: r.TurnLength, ClimbLength: r.ClimbLength, DropLength: r.DropLength, Tobler: r.Tobler != 0,
		MaxClimb: length.AsMaxLength(r.MaxClimb), MaxDrop: length.AsMaxLength(r.MaxDrop),
		CellWidth: r.CellWidth, CellHeight: r.CellHeight, Vertical: r.Vertical, Clearance: r.Clearance,
	}
	if r.RunScale != 1 { // Go refuses one that is given without Tobler
		rules.RunScale = r.RunScale
	}
	switch {
	case r.RunScale == 0:
		return rules, errors.New("a run scale must be above 0")
	case r.CellWidth == 0 || r.CellHeight == 0:
		return rules, fmt.Errorf("a cell's width and height run from %g to %g, and cannot be 0", sapper.MinFactor, sapper.MaxFactor)
	case r.Diagonal == 0:
		return rules, fmt.Errorf("a diagonal's factor of %g is outside 1 to 2", r.Diagonal)
	case !math.IsNaN(r.Diagonal):
		rules.Diagonal = r.Diagonal
	}
	for i, t := range terrains {
		err := fromOne("strength", t.Strength)
		if t.Cost == 0 {
			err = fmt.Errorf("cost 0 is outside %g to %g", sapper.MinCost, sapper.MaxCost)
		}
		if err != nil {
			return rules, fmt.Errorf("terrain %d: %w", i, err)
		}
		rules.Terrain = append(rules.Terrain, sapper.Terrain{Cost: t.Cost, Strength: t.Strength, Blocked: t.Blocked != 0, Locked: t.Locked != 0})
	}
	return rules, nil
}

func (r *Rules) directions() (sapper.Moves, error) {
	switch {
	case r.CutCorners < 0 || r.CutCorners > int64(sapper.EightCutCorners-sapper.Eight):
		return 0, fmt.Errorf("%d is not a rule for cutting corners", r.CutCorners)
	case r.Moves == 6:
		return movesOn(cmp.Or(r.Hex, 1))
	case r.Moves != 4 && r.Moves != 8:
		return 0, fmt.Errorf("moves must be 4, 6 or 8, not %d", r.Moves)
	case r.Hex != 0:
		return 0, fmt.Errorf("hex needs moves to be 6, not %d", r.Moves)
	case r.Moves == 8:
		return sapper.Eight + sapper.Moves(r.CutCorners), nil
	}
	return sapper.Four, nil
}

// layouts holds some moves for each shape of cell: squares, and then the layouts of hexagons.
var layouts = []sapper.Moves{sapper.Four, sapper.HexOddR, sapper.HexEvenR, sapper.HexOddQ, sapper.HexEvenQ}

func movesOn(hex int64) (sapper.Moves, error) {
	if hex < 0 || hex >= int64(len(layouts)) {
		return 0, fmt.Errorf("%d is not a layout of hexagons", hex)
	}
	return layouts[hex], nil
}

func sideOf(number int64) (sapper.Side, error) {
	if number < 0 || number > int64(sapper.NorthWest) {
		return sapper.AnySide, fmt.Errorf("%d is not a side to face", number)
	}
	return sapper.Side(number), nil
}

func fromOne(what string, n int64) error {
	if n < 1 {
		return fmt.Errorf("%s %d is not 1 or more", what, n)
	}
	return nil
}
