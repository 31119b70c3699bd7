package mapio

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"
)

// A ListedPoint is one line of a list of points.
type ListedPoint struct {
	At image.Point
	// Line is the number of its line, from 1.
	Line int
}

var (
	columnAcross = pattern(`(?i)^(\w+_)?(x|col|column)(_\w+)?$`)
	columnDown   = pattern(`(?i)^(\w+_)?(y|row)(_\w+)?$`)
)

// ReadPoints reads lines of "x y", which are written as in the lists that [ReadQueries]
// reads. The first line may name the columns, in any order: x and y, or column and row.
// Other columns that it names are ignored.
// If world is not nil, the points are in metres, and are converted to cells.
func ReadPoints(r io.Reader, world *World) ([]ListedPoint, error) {
	var points []ListedPoint
	first, columns := true, pointColumns{count: 2, x: 0, y: 1}
	// In a table, a label may open with #.
	looksLikeData := func(text []byte) bool {
		if columns.separator == 0 {
			return false
		}
		_, err := columns.point(text, world)
		return err == nil
	}
	err := eachRecord(r, "point", looksLikeData, func(number int, text []byte) error {
		mayBeHeader := first
		if first = false; mayBeHeader {
			if named, err := columns.readHeader(text); named || err != nil {
				return err
			}
		}
		at, err := columns.point(text, world)
		if mayBeHeader && (errors.Is(err, errNotANumber) || errors.Is(err, errNotAPair)) {
			return fmt.Errorf("%w; a first line may name the columns x and y", err)
		}
		points = append(points, ListedPoint{at, number})
		return err
	})
	if err != nil {
		return nil, err
	}
	return points, nil
}

// pointColumns says which fields of a line hold a point.
type pointColumns struct {
	count, x, y int
	// separator is set for a table with other columns, whose text may hold spaces and quotes.
	separator rune
}

// readHeader takes the columns from a line, and reports whether it names both.
func (c *pointColumns) readHeader(text []byte) (bool, error) {
	var header pointColumns
	names := queryFields(text)
	if i := bytes.IndexAny(text, ",;\t"); i >= 0 {
		if cells, err := tableFields(text, rune(text[i])); err == nil && len(cells) > 2 {
			names, header.separator = cells, rune(text[i])
		}
	}
	header.count = len(names)
	header.x = slices.IndexFunc(names, columnAcross().MatchString)
	header.y = slices.IndexFunc(names, columnDown().MatchString)
	if header.x < 0 || header.y < 0 {
		return false, nil
	}
	if slices.ContainsFunc(names[header.x+1:], columnAcross().MatchString) ||
		slices.ContainsFunc(names[header.y+1:], columnDown().MatchString) {
		return true, fmt.Errorf("more than one column of %s could be x or y; keep one pair", quote(text))
	}
	*c = header
	return true, nil
}

var errNotAPair = errors.New(`a point is the two numbers "x y"`)

func (c *pointColumns) point(text []byte, world *World) (_ image.Point, err error) {
	var fields []string
	if c.separator != 0 {
		fields, err = tableFields(text, c.separator)
	} else {
		fields, err = numberFields(text, world)
	}
	switch {
	case err != nil:
		return image.Point{}, err
	case len(fields) == c.count:
		return parsePoint(fields[c.x], fields[c.y], world)
	case c.count == 2:
		return image.Point{}, fmt.Errorf("%w, not %s", errNotAPair, quote(strings.Join(fields, " ")))
	}
	return image.Point{}, fmt.Errorf("the first line names %d columns, but this one has %d", c.count, len(fields))
}

func tableFields(text []byte, separator rune) ([]string, error) {
	if len(text) > headSize { // eachRecord does not count the tabs at a line's edges, which are fields here
		return nil, errors.New("the line is too long for a point")
	}
	table := csv.NewReader(bytes.NewReader(text))
	table.Comma, table.LazyQuotes = separator, true
	fields, err := table.Read()
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	return fields, err
}
