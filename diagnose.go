package sapper

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/enum"
	"github.com/sapper/sapper/internal/model"
)

// A Cause is why a query has no route. It prints as a few words, such as "over budget".
type Cause uint8

// The causes, in the order in which [Finder.Diagnose] looks for them.
const (
	HasRoute      Cause = iota // nothing is in the way
	GoalAvoided                // every goal is an avoided cell
	GoalIsBedrock              // every goal is bedrock to the unit
	WayAvoided                 // there is a route without the avoided cells
	TooLong                    // there is one without the maximum length
	OverBudget                 // there is one with a greater budget
	UnitTooLarge               // there is one for a unit of size 1
	GoalIsWall                 // no goal is floor, and there is a route for a unit that breaks walls
	WallsInTheWay              // there is one for such a unit
	CutOff                     // no one of those changes gives a route
	OutOfSight                 // there is one to a cell that is in range, but not in sight. It is looked for after OverBudget
)

var causeNames = enum.Names[Cause]{Type: "Cause", Values: []string{
	"has route", "goal avoided", "goal is bedrock", "way avoided", "too long", "over budget", "unit too large", "goal is wall", "walls in the way", "cut off",
	"out of sight",
}}

func (c Cause) String() string { return causeNames.String(c) }

// A Diagnosis says why a query has no route, and what would give one.
type Diagnosis struct {
	Cause Cause
	// Length is that of the shortest route within the budget, if the cause is [TooLong].
	Length float64
	// Budget is the least that has a route, if the cause is [OverBudget]. With [GoalIsWall]
	// and [WallsInTheWay] it is the least under a break price of 1, and no jumps.
	Budget int64
}

// Diagnose explains an [ErrNoRoute]. It loosens one of the terms at a time, so it may take several
// searches, and a [Task] does not slice those that are under other rules.
func (f *Finder) Diagnose(ctx context.Context, q Query, budget int64) (Diagnosis, error) {
	q.TotalsOnly = true
	if found, err := f.Reachable(ctx, q, budget); found || err != nil {
		return Diagnosis{}, err
	}
	switch {
	case q.goalsAre(func(goal image.Point) bool { return slices.Contains(q.Avoid, goal) }):
		return Diagnosis{Cause: GoalAvoided}, nil
	case q.goalsAre(func(goal image.Point) bool { return f.m.KindUnder(f.rules, goal) == Bedrock }):
		return Diagnosis{Cause: GoalIsBedrock}, nil
	}
	for _, remedy := range f.remedies(ctx, q, budget) {
		if !remedy.applies {
			continue
		}
		d, err := remedy.try()
		if !errors.Is(err, ErrNoRoute) {
			return d, err
		}
	}
	return Diagnosis{Cause: CutOff}, nil
}

// goalsAre reports whether a route must end on a goal, and each is like this.
func (q *Query) goalsAre(like func(image.Point) bool) bool {
	return q.GoalRadius < 1 && like(q.To) && !slices.ContainsFunc(q.OrTo, func(goal image.Point) bool { return !like(goal) })
}

// A remedy is a search with one term loosened.
type remedy struct {
	applies bool
	try     func() (Diagnosis, error)
}

func (f *Finder) remedies(ctx context.Context, q Query, budget int64) []remedy {
	return []remedy{
		{len(q.Avoid) > 0, func() (Diagnosis, error) {
			open := q
			open.Avoid = nil
			_, err := f.Cheapest(ctx, open, budget)
			return Diagnosis{Cause: WayAvoided}, err
		}},
		{q.MaxLength > 0, func() (Diagnosis, error) {
			endless := q
			endless.MaxLength = 0
			route, err := f.Shortest(ctx, endless, budget)
			return Diagnosis{Cause: TooLong, Length: route.Length}, err
		}},
		{budget != Unlimited, func() (Diagnosis, error) {
			route, err := f.Cheapest(ctx, q, Unlimited)
			return Diagnosis{Cause: OverBudget, Budget: route.Spent}, err
		}},
		{q.InSight, func() (Diagnosis, error) {
			blind := q
			blind.InSight = false
			_, err := f.Cheapest(ctx, blind, budget)
			return Diagnosis{Cause: OutOfSight}, err
		}},
		{f.rules.Size > 1, func() (Diagnosis, error) {
			small := f.rules
			small.Size = 1
			_, err := f.cheapestUnder(ctx, small, q, budget)
			return Diagnosis{Cause: UnitTooLarge}, err
		}},
		{!f.searcher.Rules().Breaks(), func() (Diagnosis, error) {
			breaking := f.rules
			breaking.BreakPrice, breaking.JumpPrice, breaking.JumpSpan = 1, 0, 0
			route, err := f.cheapestUnder(ctx, breaking, q, Unlimited)
			if q.goalsAre(func(goal image.Point) bool { return f.m.KindUnder(f.rules, goal) != Floor }) {
				return Diagnosis{Cause: GoalIsWall, Budget: route.Spent}, err
			}
			return Diagnosis{Cause: WallsInTheWay, Budget: route.Spent}, err
		}},
	}
}

// cheapestUnder asks a Finder with other rules, to which this one gives up its memory.
func (f *Finder) cheapestUnder(ctx context.Context, rules Rules, q Query, budget int64) (Route, error) {
	other, err := NewFinder(f.m, rules)
	if err != nil {
		return Route{}, err
	}
	f.searcher.DropScratch()
	other.SetMemoryLimit(f.searcher.MemoryLimit())
	return other.Cheapest(ctx, q, budget)
}

// KindUnder returns what the cell at p is to a unit with these rules. Blocked terrain and
// a cost or a height that is not finite are bedrock, and a locked door is a wall.
func (m *Map) KindUnder(rules Rules, p image.Point) Kind {
	cell := m.At(p)
	kind, _ := model.GroundOf(cell.Kind, rules.Terrain, cell.Terrain, rules.costsOn(m).At(p))
	if costlayer.IsBedrock(m.Heights().At(p)) {
		return Bedrock
	}
	return kind
}
