package main

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/sapper/sapper"
)

// A furnishing adds to a race's own copy of a map what its question needs.
type furnishing func(r *race, dice *rand.Rand) error

// terrainOf returns a terrain for each pair of a cost from 1 to 9 and a strength.
func terrainOf(strongest int) (terrain []sapper.Terrain) {
	for i := range 9 * strongest {
		terrain = append(terrain, sapper.Terrain{Cost: float64(1 + i%9), Strength: int64(1 + i/9)})
	}
	return terrain
}

// patches gives each patch of 5×5 cells one of the rules' terrains, at random.
func patches(r *race, dice *rand.Rand) error {
	const side = 5
	size := r.board.Bounds().Max
	across := size.X/side + 1
	numbers := make([]uint32, across*(size.Y/side+1))
	for i := range numbers {
		numbers[i] = dice.Uint32N(uint32(len(r.rules.Terrain)))
	}
	for i := range size.X * size.Y {
		p := image.Pt(i%size.X, i/size.X)
		if err := r.board.Set(p, sapper.Cell{Kind: r.board.At(p).Kind, Terrain: numbers[p.Y/side*across+p.X/side]}); err != nil {
			return err
		}
	}
	return nil
}

// waves returns a real number from 1 to 9 for each cell: the mean of some waves, each 20 to 200 cells long.
func waves(size image.Point, dice *rand.Rand) []float64 {
	const count = 4
	numbers := make([]float64, size.X*size.Y)
	for range count {
		dy, dx := math.Sincos(2 * math.Pi * dice.Float64())
		frequency, phase := 2*math.Pi/(20+180*dice.Float64()), 2*math.Pi*dice.Float64()
		for i := range numbers {
			numbers[i] += (5 + 4*math.Sin(phase+frequency*(dx*float64(i%size.X)+dy*float64(i/size.X)))) / count
		}
	}
	return numbers
}

// hills gives the rules a cost layer of waves.
func hills(r *race, dice *rand.Rand) (err error) {
	size := r.board.Bounds().Max
	if r.rules.Costs, err = sapper.NewCostLayer(size.X, size.Y); err != nil {
		return err
	}
	return r.rules.Costs.SetAll(waves(size, dice))
}

// relief gives the map heights of waves, whose slopes are mostly under 1 in 3.
func relief(r *race, dice *rand.Rand) error {
	heights := waves(r.board.Bounds().Max, dice)
	for i := range heights {
		heights[i] *= 2
	}
	return r.board.Heights().SetAll(heights)
}

// wind gives the rules a step layer, with waves of its own for each side.
func wind(r *race, dice *rand.Rand) (err error) {
	size := r.board.Bounds().Max
	r.rules.Steps, err = sapper.NewStepLayer(size.X, size.Y)
	for side := sapper.North; side <= sapper.NorthWest && err == nil; side++ {
		err = r.rules.Steps.SetAll(side, waves(size, dice))
	}
	return err
}

// fences puts a thin wall beside one floor cell in fifty. Each has floor all round it, and
// none is near another, so that they part no cells that walking joined.
func fences(r *race, dice *rand.Rand) error {
	for _, p := range r.board.floor {
		open := p.X%3 == 0 && p.Y%3 == 0 && dice.IntN(50) < 9
		for _, d := range neighbours {
			open = open && r.board.At(p.Add(d)).Kind == sapper.Floor
		}
		if !open {
			continue
		}
		if err := r.board.AddThinWall(p, p.Add(neighbours[dice.IntN(4)])); err != nil {
			return err
		}
	}
	return nil
}

// links joins three dozen pairs of floor cells, one way each.
func links(r *race, dice *rand.Rand) error {
	floor := r.board.floor
	for range 36 {
		if err := r.board.AddLink(sapper.Link{From: floor[dice.IntN(len(floor))], To: floor[dice.IntN(len(floor))]}); err != nil {
			return err
		}
	}
	return nil
}
