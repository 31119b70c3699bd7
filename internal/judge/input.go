package judge

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook/lesson"
)

// An Input is one test of a problem.
type Input struct {
	Problem *Problem
	// Map and Budget are set if the problem has a grid.
	Map    *sapper.Map
	Budget int64
	// From and To are the positions, if it has none.
	From, To int64
}

// Size returns the columns and the rows, or zeros if there is no grid.
func (in *Input) Size() image.Point { return in.Map.Bounds().Max }

// Goal returns the bottom right cell. The start is 0,0.
func (in *Input) Goal() image.Point { return in.Size().Sub(image.Pt(1, 1)) }

// IsWall reports whether there is a wall at p.
func (in *Input) IsWall(p image.Point) bool { return in.Map.At(p).Kind == sapper.Wall }

// CornersOpen reports whether the start and the goal are floor, as every judge promises.
func (in *Input) CornersOpen() bool { return !in.IsWall(image.Point{}) && !in.IsWall(in.Goal()) }

// String returns the input as the judge would give it.
func (in *Input) String() string {
	p := in.Problem
	if !p.HasGrid() {
		return fmt.Sprintf("%d %d\n", in.From, in.To)
	}
	size := in.Size()
	header := []any{size.Y, size.X, in.Budget}
	if p.columnsFirst() {
		header[0], header[1] = size.X, size.Y
	}
	var text strings.Builder
	fmt.Fprintln(&text, header[:len(p.Header)]...)
	for y := range size.Y {
		for x := range size.X {
			if in.IsWall(image.Pt(x, y)) {
				text.WriteByte(p.Wall)
			} else {
				text.WriteByte(p.floor())
			}
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// Answer returns what the judge expects. A memory limit of 0 means the library's default.
func (in *Input) Answer(ctx context.Context, memoryLimit int64) (int64, error) {
	if !in.Problem.HasGrid() {
		return lineMoves(in.From, in.To), nil
	}
	route, err := in.search(ctx, sapper.Query{To: in.Goal(), TotalsOnly: true}, memoryLimit)
	if errors.Is(err, sapper.ErrNoRoute) {
		return NoRoute, nil
	}
	return in.Problem.Score(route), err
}

// Route returns a route that earns the answer, or [sapper.ErrNoRoute]. With no
// grid, its steps are those of [lesson.NewLine].
func (in *Input) Route(ctx context.Context) (sapper.Route, error) {
	if in.Problem.HasGrid() {
		return in.search(ctx, sapper.Query{To: in.Goal()}, 0)
	}
	problem, err := in.Lesson(ctx)
	if err != nil {
		return sapper.Route{}, err
	}
	result, err := lesson.BFS.Run(ctx, problem, lesson.Options{Route: true})
	return result.Route, err
}

func (in *Input) search(ctx context.Context, q sapper.Query, memoryLimit int64) (sapper.Route, error) {
	finder, err := sapper.NewFinder(in.Map, in.Problem.Rules)
	if err != nil {
		return sapper.Route{}, err
	}
	if memoryLimit > 0 {
		finder.SetMemoryLimit(memoryLimit)
	}
	if in.Problem.Prints == Walls {
		return finder.Cheapest(ctx, q, in.Budget)
	}
	return finder.Shortest(ctx, q, in.Budget)
}

// Lesson returns the input as a problem for the textbook methods.
func (in *Input) Lesson(ctx context.Context) (*lesson.Problem, error) {
	if !in.Problem.HasGrid() {
		return lesson.NewLine(in.From, in.To)
	}
	return lesson.NewGrid(ctx, lesson.Grid{
		Map: in.Map, Rules: in.Problem.Rules, To: in.Goal(),
		Budget: in.Budget, Cheapest: in.Problem.Prints == Walls,
	})
}

// AnswerOf returns what the judge expects for the result of a textbook method.
func (p *Problem) AnswerOf(result lesson.Result) int64 {
	if !result.Found {
		return NoRoute
	}
	return p.Score(result.Route)
}

// Valid reports whether the input keeps the judge's limits and promises.
func (in *Input) Valid(ctx context.Context) bool {
	p := in.Problem
	if !p.HasGrid() {
		return p.Sides.holds(in.From) && p.Sides.holds(in.To)
	}
	size := in.Size()
	if !p.Sides.holds(int64(size.X)) || !p.Sides.holds(int64(size.Y)) || !p.Budgets.holds(in.Budget) || !in.CornersOpen() {
		return false
	}
	if !p.Solvable {
		return true
	}
	answer, err := in.Answer(ctx, 0)
	return err == nil && answer != NoRoute
}

// Draw returns an input with a wall wherever isWall says so, except in the two
// corners. It panics on a size that [sapper.NewMap] refuses.
func (p *Problem) Draw(size image.Point, budget int64, isWall func(image.Point) bool) *Input {
	m, err := sapper.NewMap(size.X, size.Y)
	if err != nil {
		panic(err)
	}
	in := &Input{Problem: p, Map: m, Budget: budget}
	row := make([]sapper.Kind, size.X)
	for y := range size.Y {
		for x := range row {
			row[x] = sapper.Floor
			if at := image.Pt(x, y); at != (image.Point{}) && at != in.Goal() && isWall(at) {
				row[x] = sapper.Wall
			}
		}
		_ = m.SetRow(y, row) // The row fits.
	}
	return in
}
