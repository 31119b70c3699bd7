package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/length"
)

// manaPerJump is the jump price that --mana stands for.
const manaPerJump = 10

// The choices of --hex, and their moves.
var (
	hexLayouts = []string{"odd-r", "even-r", "odd-q", "even-q"}
	hexMoves   = []sapper.Moves{sapper.HexOddR, sapper.HexEvenR, sapper.HexOddQ, sapper.HexEvenQ}
)

// ruleFlags say how the unit moves, and what it may spend.
type ruleFlags struct {
	breaks, mana                  wholeFlag
	breakPrice, jumpPrice, budget wholeFlag
	jumpSpan, size                wholeFlag
	moves, cutCorners, hex        oneOfFlag
	breakLength, diagonal         numberFlag
	within, maxLength             numberFlag
	meanCost                      bool
	cheapest, tradeoffs           bool // registered by the commands that ask these questions
}

func (f *ruleFlags) register(cmd *cobra.Command) {
	f.breaks.register(cmd, "breaks", 0, "break at most `K` walls: short for --break-price 1 --budget K")
	f.mana.register(cmd, "mana", 0, "jump walls with `M` mana: short for --jump-price 10 --budget M")
	f.breakPrice.register(cmd, "break-price", 0, "a break spends `P` times the wall's strength (default: no breaks)")
	f.breakLength.register(cmd, "break-length", 0, sapper.MaxCost, "a break adds `T` times the wall's strength to the length, and needs no price")
	f.jumpPrice.register(cmd, "jump-price", 0, "a jump spends `P` (default: no jumps)")
	f.jumpSpan.register(cmd, "jump-span", 1, "a jump clears up to `N` walls (default 1)")
	f.budget.register(cmd, "budget", 0, "spend at most `B` (default: no limit)")
	f.moves.register(cmd, "moves", "directions of a move; 6 is for hexagons", "4", "6", "8")
	f.hex.register(cmd, "hex", "which rows (r) or columns (q) of hexagons are shifted", hexLayouts...)
	f.cutCorners.register(cmd, "cut-corners", "whether a diagonal may pass walls", "never", "one", "always")
	f.diagonal.register(cmd, "diagonal", 1, 2, "a diagonal move is `D` times as long as a straight one, from 1 to 2 (default √2)")
	f.size.register(cmd, "size", 1, "the unit covers `N`×N cells, and a point names its top left one")
	cmd.Flags().BoolVar(&f.meanCost, "mean-cost", false, "a move costs the mean of the cell left and the cell entered")
	f.within.register(cmd, "within", 0, math.Inf(1), "every cell at most `R` cells from a goal is a goal")
	f.maxLength.register(cmd, "max-length", 0, math.Inf(1), "routes longer than `L` do not count")
}

// resolve checks the flags against each other, and returns what they mean.
func (f *ruleFlags) resolve(cmd *cobra.Command, pricedLinks bool) (terms, error) {
	if err := f.checkConflicts(); err != nil {
		return terms{}, err
	}
	t := terms{
		rules: sapper.Rules{
			BreakPrice:  f.breakPrice.value,
			JumpPrice:   f.jumpPrice.value,
			JumpSpan:    f.jumpSpan.upTo(sapper.MaxSide),
			Size:        f.size.upTo(sapper.MaxSide + 1),
			Moves:       f.chosenMoves(cmd),
			BreakLength: f.breakLength.value,
			Diagonal:    f.diagonal.value,
			MeanCost:    f.meanCost,
		},
		budget:      sapper.Unlimited,
		pricedLinks: pricedLinks,
		within:      f.within.value,
		cheapest:    f.cheapest,
		tradeoffs:   f.tradeoffs,
	}
	switch {
	case f.breaks.given:
		t.rules.BreakPrice, t.budget = 1, f.breaks.value
	case f.mana.given:
		t.rules.JumpPrice, t.budget = manaPerJump, f.mana.value
	case f.budget.given:
		t.budget = f.budget.value
	}
	pricesGiven := f.breaks.given || f.mana.given || f.breakPrice.given || f.jumpPrice.given || pricedLinks
	if !pricesGiven && (f.cheapest || f.tradeoffs) {
		t.rules.BreakPrice = 1
		if t.rules.BreakLength > 0 {
			notef(cmd, "this question needs a price, so each break spends 1; --break-price 0 makes breaks take time alone")
		}
	}

	switch {
	case f.budget.given && !t.priced():
		return terms{}, errors.New("--budget needs something to spend it on: give --break-price, --jump-price or a --link with a price")
	case t.rules.JumpSpan > 1 && t.rules.JumpPrice == 0:
		return terms{}, errors.New("--jump-span needs a jump price: give --jump-price or --mana")
	case t.rules.Size > 1 && t.rules.JumpPrice > 0:
		return terms{}, errors.New("--size does not go with a jump price: a unit larger than one cell cannot jump")
	}
	if f.maxLength.given {
		t.maxLength = length.AsMaxLength(f.maxLength.value)
	}
	return t, nil
}

func (f *ruleFlags) chosenMoves(cmd *cobra.Command) sapper.Moves {
	if f.moves.String() == "8" {
		return []sapper.Moves{sapper.Eight, sapper.EightPastOne, sapper.EightCutCorners}[f.cutCorners.index]
	}
	if f.cutCorners.index != 0 {
		notef(cmd, "--cut-corners has no effect without --moves 8")
	}
	if f.moves.String() == "6" {
		return hexMoves[f.hex.index]
	}
	return sapper.Four
}

const hexNeedsSix = "--hex needs --moves 6"

// movesOn returns the moves on a map, which may imply a layout of hexagons.
func (f *ruleFlags) movesOn(implied, chosen sapper.Moves) (sapper.Moves, error) {
	switch layout := hexLayouts[max(slices.Index(hexMoves, implied), 0)]; {
	case implied == sapper.Four && f.hex.given && !f.moves.given:
		return 0, errors.New(hexNeedsSix)
	case implied == sapper.Four:
		return chosen, nil
	case f.moves.given && f.moves.String() != "6" || f.hex.given && hexMoves[f.hex.index] != implied:
		return 0, fmt.Errorf("the map is of hexagons, laid out as %s; leave out --moves and --hex", layout)
	case f.size.value > 1:
		return 0, errors.New("--size does not go with a map of hexagons: a unit larger than one cell is a square")
	}
	return implied, nil
}

func (f *ruleFlags) checkConflicts() error {
	for _, conflict := range []struct {
		found bool
		why   string
	}{
		{f.breaks.given && f.mana.given, "--breaks and --mana do not go together, as there is one budget: give --break-price, --jump-price and --budget"},
		{f.breaks.given && f.breakPrice.given, "--breaks already sets --break-price: give --break-price with --budget instead"},
		{f.breaks.given && f.budget.given, "--breaks already sets --budget"},
		{f.mana.given && f.jumpPrice.given, "--mana already sets --jump-price: give --jump-price with --budget instead"},
		{f.mana.given && f.budget.given, "--mana already sets --budget"},
		{f.diagonal.given && f.moves.String() != "8", "--diagonal needs --moves 8"},
		{f.hex.given && f.moves.given && f.moves.String() != "6", hexNeedsSix},
		{f.size.value > 1 && f.moves.String() == "6", "--size does not go with --moves 6: a unit larger than one cell is a square"},
		{f.cheapest && f.tradeoffs, "--cheapest and --tradeoffs are different questions: the first of the trade-offs is the cheapest route"},
	} {
		if conflict.found {
			return errors.New(conflict.why)
		}
	}
	return nil
}
