package cli

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/mapio"
)

// diagnosisTime bounds the searches that explain an answer already in hand.
const diagnosisTime = 2 * time.Second

// whyNoRoute says that there is no route and, where it can, what would give one.
func (p *problem) whyNoRoute(ctx context.Context, e ends) string {
	ctx, cancel := context.WithTimeout(ctx, diagnosisTime)
	defer cancel()
	finder, err := p.newFinder(1)
	if err != nil {
		return "no route"
	}
	d, err := finder.Diagnose(ctx, p.applyTo(e.query()), p.Budget)
	isRobot := p.doc.Occupancy && !p.IsPriced() && p.Rules.BreakLength == 0
	switch {
	case err == nil && d.Cause == sapper.OutOfSight:
		return "no route; there is one without --in-sight"
	case isRobot && (err != nil || d.Cause >= sapper.GoalIsWall):
		return p.noRouteForRobot()
	case err != nil:
		return "no route"
	}
	switch d.Cause {
	case sapper.GoalAvoided:
		return "no route: --avoid names the goal; --within 1 stops beside it"
	case sapper.GoalIsBedrock:
		if p.reading.Keepout != "" {
			return "no route: unknown space and keep-out zones are never entered"
		}
		if p.doc.Occupancy {
			return "no route: unknown space is never entered"
		}
		return "no route: bedrock is never entered"
	case sapper.WayAvoided:
		return "no route; there is one without --avoid"
	case sapper.TooLong:
		return "no route that short; the shortest has length " + lengthText(d.Length)
	case sapper.OverBudget:
		return fmt.Sprintf("no route with %s; %d would do", p.budgetText(), d.Budget)
	case sapper.UnitTooLarge:
		return fmt.Sprintf("no route for a unit of size %d; one of size 1 gets through", p.Rules.Size)
	case sapper.GoalIsWall, sapper.WallsInTheWay:
		return p.noRouteButByBreaking(d.Budget)
	}
	return p.noRouteAtAll(e)
}

func (p *problem) noRouteButByBreaking(budget int64) string {
	switch {
	case budget == 0: // A large unit that can break walls may also step off those under it.
		return "no route: the unit is stuck on walls at the start; --snap moves it off them"
	case p.PricedLinks:
		return fmt.Sprintf("no route; --break-price 1 with a budget of %d would do", budget)
	case p.IsPriced():
		return fmt.Sprintf("no route by jumping, whatever the budget; --breaks %d would do", budget)
	}
	return fmt.Sprintf("no route; --breaks %d would do", budget)
}

// noRouteAtAll says only what is sure, since several terms together may be in the way.
func (p *problem) noRouteAtAll(e ends) string {
	isOnStartsFloor := func(goal image.Point) bool { return p.shape.FloorOf(goal.Y) == p.shape.FloorOf(e.start.Y) }
	switch {
	case p.Rules.Size > 1:
		return "no route"
	case p.MaxLength > 0:
		return "no route that short"
	case p.Rules.MaxClimb+p.Rules.MaxDrop > 0:
		return "no route, even through the walls; a greater --max-climb may open one"
	case p.Rules.Vertical == 0 && !slices.ContainsFunc(e.goals, isOnStartsFloor):
		return "no route, even through the walls; only --link, --portal and --vertical lead from floor to floor"
	case p.Rules.BreakPrice > 0:
		return "no route, whatever the budget"
	case p.Rules.BreakLength > 0 || len(p.avoid) > 0 || len(p.doc.Map.Fences()) > 0:
		return "no route, even through the walls"
	}
	return "no route, even through the walls: bedrock is in the way"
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
	if p.reading.Keepout != "" {
		remedies = append(remedies, "leaving out --keepout")
	}
	if remedies == nil {
		return "no route through free space"
	}
	return "no route through free space; " + strings.Join(remedies, " or ") + " may open one"
}

// budgetText names the budget as the shorthand flags do, where one fits.
func (t *terms) budgetText() string {
	switch r := t.Rules; {
	case t.PricedLinks:
	case r.BreakPrice == 1 && r.JumpPrice == 0:
		return console.Counted(t.Budget, "break")
	case r.BreakPrice == 0 && r.JumpPrice == ruleflags.ManaPerJump:
		return fmt.Sprintf("%d mana", t.Budget)
	}
	return fmt.Sprintf("a budget of %d", t.Budget)
}
