package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

// diagnosisTime bounds the searches that explain an answer already in hand.
const diagnosisTime = 2 * time.Second

// whyNoRoute says that there is no route and, where it can, what would give one.
func (p *problem) whyNoRoute(ctx context.Context, e ends) string {
	if p.within < 1 && !slices.ContainsFunc(e.goals, func(goal image.Point) bool { return !slices.Contains(p.avoid, goal) }) {
		return "no route: --avoid names the goal; --within 1 stops beside it"
	}
	if p.within < 1 && !slices.ContainsFunc(e.goals, func(goal image.Point) bool { return p.kindAt(goal) != sapper.Bedrock }) {
		if p.doc.Occupancy {
			return "no route: unknown space is never entered"
		}
		return "no route: bedrock is never entered"
	}
	ctx, cancel := context.WithTimeout(ctx, diagnosisTime)
	defer cancel()
	q := e.query()
	q.TotalsOnly = true
	relaxed := func(change func(*problem)) (sapper.Route, error) {
		other := *p
		other.cheapest, other.tradeoffs, other.closest = true, false, false
		change(&other)
		return other.first(ctx, q)
	}

	if len(p.avoid) > 0 {
		if _, err := relaxed(func(o *problem) { o.avoid = nil }); err == nil {
			return "no route; there is one without --avoid"
		}
	}
	if p.maxLength > 0 {
		if r, err := relaxed(func(o *problem) { o.cheapest, o.maxLength = false, 0 }); err == nil {
			return "no route that short; the shortest has length " + lengthText(r.Length)
		}
	}
	if p.budget != sapper.Unlimited {
		if r, err := relaxed(func(o *problem) { o.budget = sapper.Unlimited }); err == nil {
			return fmt.Sprintf("no route with %s; %d would do", p.budgetText(), r.Spent)
		} else if !errors.Is(err, sapper.ErrNoRoute) {
			return "no route"
		}
	}
	if p.rules.Size > 1 {
		if _, err := relaxed(func(o *problem) { o.rules.Size, o.maxLength = 1, 0 }); err == nil {
			return fmt.Sprintf("no route for a unit of size %d; one of size 1 gets through", p.rules.Size)
		}
		return "no route"
	}
	if p.maxLength > 0 {
		return "no route that short"
	}
	if p.rules.BreakPrice > 0 {
		return "no route, whatever the budget"
	}
	if p.rules.BreakLength > 0 {
		return "no route, even through the walls"
	}
	if p.doc.Occupancy && !p.priced() {
		return p.noRouteForRobot()
	}
	r, err := relaxed(func(o *problem) {
		o.rules.BreakPrice, o.rules.JumpPrice, o.rules.JumpSpan, o.budget = 1, 0, 0, sapper.Unlimited
	})
	switch {
	case err == nil && p.pricedLinks:
		return fmt.Sprintf("no route; --break-price 1 with a budget of %d would do", r.Spent)
	case err == nil && p.priced():
		return fmt.Sprintf("no route by jumping, whatever the budget; --breaks %d would do", r.Spent)
	case err == nil:
		return fmt.Sprintf("no route; --breaks %d would do", r.Spent)
	case errors.Is(err, sapper.ErrNoRoute) && (len(p.avoid) > 0 || len(p.doc.Map.Fences()) > 0):
		return "no route, even through the walls"
	case errors.Is(err, sapper.ErrNoRoute):
		return "no route, even through the walls: bedrock is in the way"
	}
	return "no route"
}

// noRouteForRobot names the flags that a robot, which breaks no walls, may try.
func (p *problem) noRouteForRobot() string {
	var remedies []string
	if p.reading.Radius > 0 {
		remedies = append(remedies, "a smaller --radius")
	}
	if p.reading.Unknown != mapio.UnknownFloor {
		remedies = append(remedies, "--unknown floor")
	}
	if remedies == nil {
		return "no route through free space"
	}
	return "no route through free space; " + strings.Join(remedies, " or ") + " may open one"
}

// first returns the first route of the answer, or [sapper.ErrNoRoute].
func (p *problem) first(ctx context.Context, q sapper.Query) (sapper.Route, error) {
	result, err := p.solve(ctx, q)
	switch {
	case err != nil:
		return sapper.Route{}, err
	case !result.found:
		return sapper.Route{}, sapper.ErrNoRoute
	}
	return result.routes[0], nil
}

// budgetText names the budget as the shorthand flags do, where one fits.
func (t *terms) budgetText() string {
	switch r := t.rules; {
	case t.pricedLinks:
	case r.BreakPrice == 1 && r.JumpPrice == 0:
		return counted(t.budget, "break")
	case r.BreakPrice == 0 && r.JumpPrice == manaPerJump:
		return fmt.Sprintf("%d mana", t.budget)
	}
	return fmt.Sprintf("a budget of %d", t.budget)
}

func counted(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
