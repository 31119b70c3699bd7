package main

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"

	"github.com/sapper/sapper"
)

// A scene is all that a cliff can change. It begins as a map of rooms, with queries that keep
// away from the room in the top left corner.
type scene struct {
	*sapper.Map
	rules  sapper.Rules
	budget int64
	pose   func(*sapper.Query)
	ask    routeMethod
}

// A routeMethod is one of a Finder.
type routeMethod func(*sapper.Finder, context.Context, sapper.Query, int64) (sapper.Route, error)

// A cliff is a small change that should not cost much time.
type cliff struct {
	title         string
	applies       func(sapper.Rules) bool // nil for all rules
	before, after func(*scene) error      // either may be nil
}

var (
	aside     = image.Pt(4, 4) // in the corner room
	asideWall = image.Pt(0, 4)
)

func breaks(r sapper.Rules) bool { return r.BreakPrice > 0 }
func jumps(r sapper.Rules) bool  { return r.JumpPrice > 0 }
func spends(r sapper.Rules) bool { return breaks(r) || jumps(r) }

var cliffs = []cliff{
	{title: "Terrain that no cell uses", after: func(s *scene) error {
		s.rules.Terrain = []sapper.Terrain{1: {Cost: 5, Strength: 3}}
		return nil
	}},
	{title: "A dear cell off the route", after: withTerrain(aside, sapper.Terrain{Cost: 5})},
	{title: "Dear cells, 1 in 20", after: dearFloor(0.05)},
	{title: "Dear cells, 1 in 500", after: dearFloor(0.002)},
	{title: "A strong wall", after: withTerrain(asideWall, sapper.Terrain{Strength: 3})},
	{title: "A dear cell in a cost layer", after: func(s *scene) (err error) {
		if s.rules.Costs, err = sapper.NewCostLayer(roomsSide, roomsSide); err != nil {
			return err
		}
		return s.rules.Costs.Set(aside, 2.5)
	}},
	{title: "A fence", after: func(s *scene) error { return s.AddThinWall(aside, aside.Add(neighbours[0])) }},
	{title: "An avoided cell", after: posing(func(q *sapper.Query) { q.Avoid = avoided })},
	{title: "A link", after: func(s *scene) error { return s.AddLink(sapper.Link{From: aside, To: aside.Mul(2)}) }},
	{title: "A second goal", after: posing(func(q *sapper.Query) { q.OrTo = append(q.OrTo[:0], image.Pt(q.To.Y, q.To.X)) })},
	{title: "A goal radius of 1", after: posing(func(q *sapper.Query) { q.GoalRadius = 1 })},
	{title: "A goal radius of 5", after: posing(func(q *sapper.Query) { q.GoalRadius = 5 })},
	{title: "A goal radius of 5, in sight", after: posing(func(q *sapper.Query) { q.GoalRadius, q.InSight = 5, true })},
	{title: "A start on a wall", after: posing(func(q *sapper.Query) { q.From.X -= q.From.X % roomPitch })},
	{title: "Closest to a rock 12 steps away, not a free cell", before: closestIn(sapper.Floor), after: closestIn(sapper.Bedrock)},
	{title: "Closest to 1000 cut-off goals, not one", before: closestOf(1), after: closestOf(1000)},
	{title: "Shortest to a cut-off goal, not Reachable", before: cutOff(reachable), after: cutOff((*sapper.Finder).Shortest)},
	{title: "64 actions after 63", applies: spends, before: withBudget(63), after: withBudget(64)},
	{title: "256 actions after 254", applies: spends, before: withBudget(254), after: withBudget(256)},
	{title: "A budget of 1000, not none", applies: spends, before: withBudget(sapper.Unlimited), after: withBudget(1000)},
	{title: "Both prices", applies: spends, after: func(s *scene) error {
		s.rules.BreakPrice, s.rules.JumpPrice = 1, 1
		return nil
	}},
	{title: "A jump span of 2", applies: jumps, after: func(s *scene) error {
		s.rules.JumpSpan = 2
		return nil
	}},
}

var avoided = []image.Point{aside}

func withTerrain(at image.Point, t sapper.Terrain) func(*scene) error {
	return func(s *scene) error {
		s.rules.Terrain = []sapper.Terrain{1: t}
		return s.Set(at, sapper.Cell{Kind: s.At(at).Kind, Terrain: 1})
	}
}

// dearFloor scatters cells of cost 5 over a share of the floor, and so over many routes.
func dearFloor(share float64) func(*scene) error {
	return func(s *scene) error {
		r := &request{Map: s.Map, dice: rand.New(rand.NewPCG(1, 4))}
		r.scatter(sapper.Floor, share, sapper.Terrain{Cost: 5})
		s.rules.Terrain = r.rules.Terrain
		return nil
	}
}

// closestOf parts the map in two with bedrock, and scatters so many goals over the side that the start is not on.
func closestOf(count int) func(*scene) error {
	return func(s *scene) error {
		const half = roomsSide / 2
		r := &request{Map: s.Map, dice: rand.New(rand.NewPCG(1, 5))}
		goals := r.floorCells(count, image.Rect(half+1, 0, roomsSide, roomsSide))
		s.ask, s.pose = (*sapper.Finder).Closest, func(q *sapper.Query) { q.From.X, q.To, q.OrTo = q.From.X%half, goals[0], goals[1:] }
		return paint(s.Map, image.Rect(half, 0, half+1, roomsSide), sapper.Bedrock)
	}
}

func posing(pose func(*sapper.Query)) func(*scene) error {
	return func(s *scene) error {
		s.pose = pose
		return nil
	}
}

func withBudget(budget int64) func(*scene) error {
	return func(s *scene) error {
		s.budget = budget
		return nil
	}
}

// closestIn asks for a cell of one kind in the start's own room.
func closestIn(kind sapper.Kind) func(*scene) error {
	return func(s *scene) (err error) {
		s.ask, s.pose = (*sapper.Finder).Closest, func(q *sapper.Query) {
			room := q.From.Div(roomPitch).Mul(roomPitch)
			q.From, q.To = room.Add(image.Pt(2, 2)), room.Add(image.Pt(9, 7))
		}
		for i := 0; i < roomsAcross*roomsAcross && err == nil; i++ {
			err = s.Set(image.Pt(i%roomsAcross*roomPitch+9, i/roomsAcross*roomPitch+7), sapper.Cell{Kind: kind})
		}
		return err
	}
}

// cutOff parts the map in two with bedrock, and puts the start and the goal on different sides.
func cutOff(ask routeMethod) func(*scene) error {
	return func(s *scene) error {
		const half = roomsSide / 2
		s.pose = func(q *sapper.Query) { q.From.X, q.To.X = q.From.X%half, half+q.To.X%half }
		s.ask = func(f *sapper.Finder, ctx context.Context, q sapper.Query, budget int64) (sapper.Route, error) {
			if _, err := ask(f, ctx, q, budget); !errors.Is(err, sapper.ErrNoRoute) {
				return sapper.Route{}, errors.Join(errors.New("the goal is not cut off"), err)
			}
			return sapper.Route{}, nil
		}
		return paint(s.Map, image.Rect(half, 0, half+1, roomsSide), sapper.Bedrock)
	}
}

var reachable routeMethod = func(f *sapper.Finder, ctx context.Context, q sapper.Query, budget int64) (sapper.Route, error) {
	joined, err := f.Reachable(ctx, q, budget)
	if err == nil && !joined {
		err = sapper.ErrNoRoute
	}
	return sapper.Route{}, err
}
