package hadlock

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// Two routes have no detour and at most one turn: the L shapes. Either costs little
// to check, and no route is shorter.

func cornersOf(p *engine.Problem) [2]image.Point {
	return [2]image.Point{{p.Goals[0].X, p.From.Y}, {p.From.X, p.Goals[0].Y}}
}

// FewestLShapedWalls returns the fewest walls that an L shape enters, or most if
// that is less or both meet bedrock.
func FewestLShapedWalls(p *engine.Problem, most int) int {
	for _, corner := range cornersOf(p) {
		most = min(most, wallsVia(p, corner, most))
	}
	return most
}

// wallsVia counts the walls of one L shape. It returns math.MaxInt at bedrock, or
// once there are more than so many.
func wallsVia(p *engine.Problem, corner image.Point, most int) int {
	g, walls, at := p.World.Grid, 0, p.From
	for _, end := range [2]image.Point{corner, p.Goals[0]} {
		for heading := geom.Toward(at, end); at != end; {
			at = at.Add(heading)
			if !g.IsFloor(at) {
				walls++
				if walls > most || !g.IsWall(at) {
					return math.MaxInt
				}
			}
		}
	}
	return walls
}

// AddLShapedWalk adds an L shape that is all floor, and reports whether there is one.
// It spares a flood of open ground.
func AddLShapedWalk(p *engine.Problem, answer *engine.Answer) bool {
	at, goal := p.From, p.Goals[0]
	for _, corner := range cornersOf(p) {
		if wallsVia(p, corner, 0) != 0 {
			continue
		}
		moves, action := geom.Manhattan(at, goal), model.Start
		steps := answer.Add(float64(moves), 0, p.StepCount(moves))
		for i := range steps {
			steps[i], action = model.Step{At: at, Action: action}, model.Walk
			if at == corner {
				corner = goal
			}
			at = at.Add(geom.Toward(at, corner))
		}
		return true
	}
	return false
}
