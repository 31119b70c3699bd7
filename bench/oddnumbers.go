package main

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/sapper/sapper"
)

// An oddNumber is one cost, or one link, that is unlike all the others of a map.
type oddNumber struct {
	title string
	put   func(r *race, at image.Point) error
}

var oddNumbers = []oddNumber{
	{"A cost of 0", inLayer(0)},
	{"A cost of 10⁻⁹", inLayer(1e-9)},
	{"A cost of 4/3", asTerrain(4.0 / 3)},
	{"A cost of π", asTerrain(math.Pi)},
	{"A cost of 10⁹", asTerrain(1e9)},
	{"An instant link", func(r *race, at image.Point) error {
		return r.board.AddLink(sapper.Link{From: at, To: at.Add(image.Pt(roomPitch, roomPitch)), Instant: true})
	}},
}

func inLayer(number float64) func(*race, image.Point) error {
	return func(r *race, at image.Point) (err error) {
		size := r.board.Bounds().Max
		r.rules.Costs, err = sapper.NewCostLayer(size.X, size.Y)
		if err != nil {
			return err
		}
		return r.rules.Costs.Set(at, number)
	}
}

func asTerrain(cost float64) func(*race, image.Point) error {
	return func(r *race, at image.Point) error {
		odd := max(len(r.rules.Terrain), 1)
		terrain := make([]sapper.Terrain, odd+1)
		copy(terrain, r.rules.Terrain)
		terrain[odd].Cost, r.rules.Terrain = cost, terrain
		return r.board.Set(at, sapper.Cell{Terrain: uint32(odd)})
	}
}

// reportOddNumbers gives the time with each odd number over the time without, in the corner room and in the middle one.
func reportOddNumbers(o options, p *page) error {
	onTerrain := sapper.Rules{Moves: sapper.Eight, Terrain: terrainOf(1)}
	withBreaks := sapper.Rules{Moves: sapper.Eight, Terrain: terrainOf(1), BreakPrice: 1}
	columns := []question{
		{title: "Walking", ask: shortest},
		{title: "Its field", ask: shortestField},
		{title: "Terrain, eight directions", rules: onTerrain, ask: shortest, furnish: []furnishing{patches}},
		{title: "Its field", rules: onTerrain, ask: shortestField, furnish: []furnishing{patches}},
		{title: "Terrain, 50 breaks", rules: withBreaks, budget: 50, ask: shortest, furnish: []furnishing{patches}},
	}
	return reportOnRooms(o, p, "The time with one odd number in a corner, and with it in the middle, over the time without", columns, oddNumbers)
}

func (odd oddNumber) name() string { return odd.title }

func (odd oddNumber) measure(q question, set instructionSet, o options) (cell string, err error) {
	var r *race
	var runners []*runner
	for _, places := range [][]image.Point{nil, {aside}, {aside.Add(image.Pt(roomsSide/2, roomsSide/2))}} {
		r, err = roomsRace(q, o)
		if err != nil {
			return "", err
		}
		for _, at := range places {
			if err := odd.put(r, at); err != nil {
				return "", err
			}
		}
		x, err := r.sapper(set, withRoutes)
		if err != nil {
			return "", err
		}
		// An odd number may change the answers, so they are not compared.
		runners = append(runners, &runner{name: x.name, solve: func(q query, _ func(sapper.Route)) error {
			return x.solve(q, func(sapper.Route) {})
		}})
	}
	if err := r.run(runners, o); err != nil {
		return "", err
	}
	without := r.micros(runners[0])
	return times(r.micros(runners[1])/without) + ", " + times(r.micros(runners[2])/without), nil
}

func roomsRace(q question, o options) (*race, error) {
	m, err := rooms(o.seed)
	r := &race{question: q, board: &board{Map: m, name: "rooms"}, queries: roomQueries(o)}
	for i := 0; i < len(q.furnish) && err == nil; i++ {
		err = q.furnish[i](r, rand.New(rand.NewPCG(o.seed, 0)))
	}
	return r, err
}
