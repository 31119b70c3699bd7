package enginetest

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/sapper/sapper"
)

// checkRasters wants each cell's direction and nearest end to be those of its route. On a large map it takes a sample.
func (c fieldCheck) checkRasters(field Field, budget int64) error {
	cells := len(c.Grid.Cells)
	directions, nearest := make([]sapper.Direction, cells), make([]int32, cells)
	errDirections, errNearest := field.Directions(budget, directions), field.Nearest(budget, nearest)
	switch {
	case errNearest != nil && errDirections != nil && c.fullOnly && budget < c.Budget: // some cell is refused
		return nil
	case errDirections != nil && c.cheapest && c.Query.MaxLength > 0 && strings.Contains(errDirections.Error(), "has no next step"):
		directions, errDirections = nil, nil
	}
	if err := errors.Join(errDirections, errNearest); err != nil {
		return err
	}
	var buffer sapper.Buffer
	for i := 0; i < cells; i += 1 + cells/100 {
		at, wantDirection, wantEnd := c.Grid.Point(i), sapper.NoDirection, sapper.NoGoal
		if route, err := field.Route(at, budget, &buffer); err == nil {
			wantDirection = c.directionOf(route.Steps)
			wantEnd, _, _ = field.EndOf(at, budget) // which has no error if the route has none
		}
		if directions != nil && directions[i] != wantDirection {
			return fmt.Errorf("with a budget of %d, %v has the direction %d, but its route %d", budget, at, directions[i], wantDirection)
		}
		if int(nearest[i]) != wantEnd {
			return fmt.Errorf("with a budget of %d, the nearest end to %v is %d, but its route has %d", budget, at, nearest[i], wantEnd)
		}
	}
	return nil
}

// directionOf returns that of the cell whose route has some steps.
func (c fieldCheck) directionOf(steps []sapper.Step) sapper.Direction {
	if len(steps) == 1 {
		return sapper.GoNowhere
	}
	at, next := steps[0].At, steps[1].At
	if !c.toGoals {
		at, next = steps[len(steps)-1].At, steps[len(steps)-2].At
	}
	size, wrap := c.Grid.Size, c.Grid.Shape.Wrap
	rows := size.Y / max(c.Grid.Shape.Depth, 1)
	step := next.Sub(at)
	switch {
	case next.Y/rows == at.Y/rows:
	case step == image.Pt(0, rows):
		return sapper.GoNextFloor
	case step == image.Pt(0, -rows):
		return sapper.GoPreviousFloor
	default:
		return sapper.GoFurther
	}
	if wrap&sapper.WrapX != 0 {
		step.X = (step.X+size.X+1)%size.X - 1
	}
	if wrap&sapper.WrapY != 0 {
		step.Y = (step.Y+rows+1)%rows - 1
	}
	clockwise := []image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}
	if i := slices.Index(clockwise, step); i >= 0 {
		return sapper.GoEast + sapper.Direction(i)
	}
	return sapper.GoFurther
}
