package api

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/mapio"
)

// This file turns the page's rules into the command's terms, and back.

// pageFlags are those of the rules' flags for which the page has a control.
var pageFlags = []string{
	"breaks", "mana", "break-price", "break-length", "jump-price", "jump-span", "budget", "moves", "hex", "cut-corners", "diagonal", "size",
}

func onlyInCommand(what string) error {
	return fmt.Errorf("the playground has no %s; sapper solve has", what)
}

func noSuchFlag(name string) error { return onlyInCommand("--" + name) }

// checkFits refuses a map of which a scene would leave something out, and so answer wrongly.
func checkFits(doc *mapio.Document) error {
	switch shape := doc.Map.Shape(); {
	case shape.Depth > 1:
		return fmt.Errorf("the map has %d floors; %w", shape.Depth, noSuchFlag("depth"))
	case shape.Wrap != sapper.NoWrap:
		return noSuchFlag("wrap")
	case doc.CellWidth != doc.CellHeight:
		return fmt.Errorf("the grid's cells are oblong; %w", noSuchFlag("cell-size"))
	case doc.Map.HasHeights():
		return noSuchFlag("heights")
	case len(doc.Map.Portals()) > 0:
		return noSuchFlag("portal")
	}
	return nil
}

func (w *world) terms() ruleflags.Terms {
	return ruleflags.Terms{
		Question: w.question(), Rules: w.rules, Budget: w.budget,
		PricedLinks: slices.ContainsFunc(w.Links, func(l Link) bool { return l.Price > 0 }),
	}
}

func (w *world) question() ruleflags.Question {
	return ruleflags.Question(slices.Index(ruleflags.Questions, w.Rules.Question))
}

// under returns the rules with what the flags give in place of their own, and whether the flags settle
// the budget. As in the command, a price or a question with no budget means that there is no limit.
func (r Rules) under(flags *ruleflags.Flags, doc *mapio.Document) (_ Rules, settlesBudget bool, err error) {
	for _, name := range flags.Given() {
		if !slices.Contains(pageFlags, name) {
			return r, false, noSuchFlag(name)
		}
	}
	t, err := flags.AsGiven()
	if flags.HasPrices() {
		r.BreakPrice, r.JumpPrice = t.Rules.BreakPrice, t.Rules.JumpPrice
	}
	layout, errLayout := flags.MovesOn(doc)
	r.Moves = moves[layout]
	r.Question, r.BreakLength, r.Diagonal = t.Question.String(), t.Rules.BreakLength, t.Rules.Diagonal
	r.JumpSpan, r.Size = min(max(t.Rules.JumpSpan, 1), maxSide), min(t.Rules.Size, maxSide)
	settlesBudget = flags.HasPrices() || flags.Has("budget") || t.Question != ruleflags.Shortest
	switch {
	case t.Budget != sapper.Unlimited:
		r.Budget = &t.Budget
	case settlesBudget:
		r.Budget = nil
	}
	return r, settlesBudget, cmp.Or(err, errLayout)
}
