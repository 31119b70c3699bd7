package list

import (
	"fmt"
	"image"
	"math"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
)

// A Frame turns a list's numbers into points. In the zero Frame they are the x and y of a cell.
type Frame struct {
	// Cell is given if x and y are in metres.
	Cell func(x, y float64) (image.Point, error)
	// OnFloor is given if a z follows them.
	OnFloor func(x, y, z int) (image.Point, error)
}

const zAxis, mostAxes = 2, 3

func (f Frame) isInMetres() bool { return f.Cell != nil }
func (f Frame) hasFloors() bool  { return f.OnFloor != nil }

// axes returns how many numbers a point has.
func (f Frame) axes() int {
	if f.hasFloors() {
		return mostAxes
	}
	return 2
}

// parse reads the point that the fields begin with.
func (f Frame) parse(fields []string) (at image.Point, err error) {
	var numbers [mostAxes]float64
	for axis, text := range fields[:f.axes()] {
		value, err := input.ParseFinite(text)
		switch {
		case err != nil:
			return at, err
		case f.isInMetres() && axis != zAxis:
		case value != math.Trunc(value) && axis == zAxis:
			return at, fmt.Errorf("%s is not the number of a floor", input.Quote(text))
		case value != math.Trunc(value):
			return at, advice.Errorf("%s is not a whole number; points in metres need %v", input.Quote(text), advice.World)
		case math.Abs(value) > math.MaxInt32:
			return at, fmt.Errorf("%s is outside any map", input.Quote(text))
		}
		numbers[axis] = value
	}
	at = image.Pt(int(numbers[0]), int(numbers[1]))
	if f.isInMetres() {
		at, err = f.Cell(numbers[0], numbers[1])
	}
	if err == nil && f.hasFloors() {
		return f.OnFloor(at.X, at.Y, int(numbers[zAxis]))
	}
	return at, err
}
