package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/mapflags"
)

// This file turns the page's rules into the flags of sapper solve, and back.

var (
	cornerRules = []string{"never", "one", "always"}
	hexLayouts  = []string{"odd-r", "even-r", "odd-q", "even-q"}
)

func (w *world) ruleFlags() (flags []string) {
	r := w.rules
	add := func(wanted bool, format string, args ...any) {
		if wanted {
			flags = append(flags, fmt.Sprintf(format, args...))
		}
	}
	isPriced := r.BreakPrice > 0 || r.JumpPrice > 0 || slices.ContainsFunc(w.Links, func(l Link) bool { return l.Price > 0 })
	add(w.Rules.Question != shortest, "--%s", w.Rules.Question)
	add(true, "--break-price %d", r.BreakPrice) // Even 0, or a price would be assumed.
	add(r.BreakLength > 0, "--break-length %g", r.BreakLength)
	add(r.JumpPrice > 0, "--jump-price %d", r.JumpPrice)
	add(r.JumpSpan > 1, "--jump-span %d", r.JumpSpan)
	add(isPriced && w.Rules.Budget != nil, "--budget %d", w.budget)
	if hasDiagonals(r.Moves) {
		add(true, "--moves 8 --cut-corners %s", cornerRules[r.Moves-sapper.Eight])
	}
	add(r.Diagonal != 0, "--diagonal %g", r.Diagonal)
	add(r.Moves >= sapper.HexOddR, "--moves 6 --hex %s", strings.TrimPrefix(w.Rules.Moves, "hex-"))
	add(r.Size > 1, "--size %d", r.Size)
	return flags
}

// ruleFlags are those flags, parsed. A nil number was not given.
type ruleFlags struct {
	cheapest, tradeoffs                           bool
	breakPrice, jumpPrice, jumpSpan, budget, size *int64
	breakLength, diagonal                         float64
	moves, cutCorners, hex                        string
}

func (f *ruleFlags) register(flags *pflag.FlagSet) {
	whole := func(name string, n **int64, least int64) {
		flags.Func(name, "", func(text string) error {
			value, err := mapflags.ParseWhole(text, least)
			*n = &value
			return err
		})
	}
	number := func(name string, n *float64, least, most float64) {
		flags.Func(name, "", func(text string) (err error) {
			*n, err = mapflags.ParseNumber(text, least, most)
			return err
		})
	}
	oneOf := func(name string, chosen *string, choices []string) {
		flags.Func(name, "", func(text string) error {
			*chosen = text
			return checkName(name, text, choices)
		})
	}
	flags.BoolVar(&f.cheapest, cheapest, false, "")
	flags.BoolVar(&f.tradeoffs, tradeoffs, false, "")
	whole("break-price", &f.breakPrice, 0)
	whole("jump-price", &f.jumpPrice, 0)
	whole("jump-span", &f.jumpSpan, 1)
	whole("budget", &f.budget, 0)
	whole("size", &f.size, 1)
	number("break-length", &f.breakLength, 0, sapper.MaxCost)
	number("diagonal", &f.diagonal, 1, 2)
	oneOf("moves", &f.moves, []string{"4", "6", "8"})
	oneOf("cut-corners", &f.cutCorners, cornerRules)
	oneOf("hex", &f.hex, hexLayouts)
}

// settleBudget reports whether the flags say what may be spent. As in the command,
// a price or a question with no budget means that there is no limit.
func (f *ruleFlags) settleBudget() bool {
	return cmp.Or(f.breakPrice, f.jumpPrice, f.budget) != nil || f.cheapest || f.tradeoffs
}

// over returns the rules with what the flags give in place of their own.
func (f *ruleFlags) over(r Rules) Rules {
	valueOr := func(given *int64, otherwise int64) int64 { return *cmp.Or(given, &otherwise) }
	if f.breakPrice != nil || f.jumpPrice != nil {
		r.BreakPrice, r.JumpPrice = valueOr(f.breakPrice, 0), valueOr(f.jumpPrice, 0)
	}
	if f.settleBudget() {
		r.Budget = f.budget
	}
	r.JumpSpan, r.Size = int(min(valueOr(f.jumpSpan, 1), maxSide)), int(min(valueOr(f.size, 0), maxSide))
	r.BreakLength, r.Diagonal = f.breakLength, f.diagonal
	switch {
	case f.tradeoffs:
		r.Question = tradeoffs
	case f.cheapest:
		r.Question = cheapest
	}
	switch f.moves {
	case "4":
		r.Moves = moves[sapper.Four]
	case "6":
		r.Moves = "hex-" + cmp.Or(f.hex, hexLayouts[0])
	case "8":
		r.Moves = moves[int(sapper.Eight)+max(slices.Index(cornerRules, f.cutCorners), 0)]
	}
	return r
}
