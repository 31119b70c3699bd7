package mapio

import (
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
)

// A Point is one line of a list of points.
type Point struct {
	At image.Point
	// Line is the number of its line, from 1.
	Line int
}

var (
	columnAcross = pattern(`(?i)^(\w+_)?(x|col|column)(_\w+)?$`)
	columnDown   = pattern(`(?i)^(\w+_)?(y|row)(_\w+)?$`)
)

// ReadPoints reads lines of "x y", which are written as in the lists that [ReadQueries]
// reads. The first line may name the two columns, in either order: x and y, or column and row.
// If world is not nil, the points are in metres, and are converted to cells.
func ReadPoints(r io.Reader, world *World) ([]Point, error) {
	var points []Point
	first, across := true, 0 // the field that holds x
	err := eachRecord(r, "point", func(number int, text []byte) error {
		fields, err := numberFields(text, world)
		isHeader := first && len(fields) == 2
		switch first = false; {
		case err != nil:
			return err
		case len(fields) != 2:
			return fmt.Errorf(`a point is the two numbers "x y", not %s`, quote(strings.Join(fields, " ")))
		case isHeader && columnAcross().MatchString(fields[0]) && columnDown().MatchString(fields[1]):
			return nil
		case isHeader && columnAcross().MatchString(fields[1]) && columnDown().MatchString(fields[0]):
			across = 1
			return nil
		}
		at, err := parsePoint(fields[across], fields[1-across], world)
		if isHeader && errors.Is(err, errNotANumber) {
			return fmt.Errorf("%w; a first line may name the columns x and y", err)
		}
		points = append(points, Point{at, number})
		return err
	})
	if err != nil {
		return nil, err
	}
	return points, nil
}
