package mapio

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"
)

// A Query is one line of a list of queries.
type Query struct {
	From, To image.Point
	// Line is the number of its line, from 1.
	Line int
	// Length is the length that a scenario publishes, for eight directions with
	// no corner cut, and MapSize the size of the map that it was made for. Both
	// are zero in a plain list.
	Length  float64
	MapSize image.Point
}

const (
	scenarioFields = 9 // bucket, map, width, height, x1, y1, x2, y2, length
	maxQueryBytes  = 1 << 28
)

var (
	scenarioVersion  = pattern(`^version\s+[\d.]+\s*$`)
	emptyField       = pattern(`^[^#]*[,;]\s*[,;]\s*[-\d]`)
	spreadsheetError = pattern(`^#([A-Z/0]+[!?]|N/A)[,;\t]`)
	columnNames      = pattern(`(?i)^[a-z_]*x\w* [a-z_]*y\w* [a-z_]*x\w* [a-z_]*y\w*$`)
)

// ReadQueries reads a Moving AI scenario, or lines of "x1 y1 x2 y2". In such a
// list, spaces, tabs, commas or semicolons part the numbers, # starts a comment,
// and the first line may name the columns. If world is not nil, the list's points
// are in metres, and are converted to cells.
func ReadQueries(r io.Reader, world *World) ([]Query, error) {
	var queries []Query
	first, scenario := true, false
	err := eachRecord(r, "query", nil, func(number int, text []byte) (err error) {
		isHeader, q := first, Query{}
		switch first = false; {
		case isHeader && scenarioVersion().Match(trim(text)):
			if scenario = true; world != nil {
				return errors.New("a scenario's points are cells, so --world does not apply")
			}
			return nil
		case isHeader && columnNames().MatchString(strings.Join(queryFields(text), " ")):
			return nil
		case scenario:
			q, err = scenarioQuery(strings.Fields(string(text)))
		default:
			var fields []string
			if fields, err = numberFields(text, world); err == nil {
				q, err = listedQuery(fields, world)
			}
		}
		q.Line = number
		queries = append(queries, q)
		return err
	})
	if err != nil {
		return nil, err
	}
	return queries, nil
}

// eachRecord calls read with each line of a list that is neither blank nor a comment, and adds the
// line's number to an error. It is given what a line holds. Unless it is nil, looksLikeData picks
// out the comments that might be records.
func eachRecord(r io.Reader, what string, looksLikeData func(text []byte) bool, read func(number int, text []byte) error) error {
	data, err := readAll(r, maxQueryBytes)
	if err != nil {
		return printableError{err}
	}
	for l := range eachLine(withoutEndMark(data)) {
		switch text := trim(l.text); {
		case len(bytes.Trim(text, " \t,;")) == 0:
		case text[0] == '#' && looksLikeData != nil && looksLikeData(l.text):
			err = fmt.Errorf("%s may be a comment or a %s; delete it, or put its first field in quotes", quote(text), what)
		case text[0] == '#' && !spreadsheetError().Match(text):
		case len(text) > headSize:
			err = errors.New("the line is too long for a " + what)
		case text[0] == '#':
			err = fmt.Errorf("%s opens with a spreadsheet's error, not a number", quote(text))
		default:
			err = read(l.number, l.text) // whole, since a tab at its edge may part an empty field
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", l.number, err)
		}
	}
	return nil
}

// numberFields is queryFields for a line that must not be read in two ways.
func numberFields(text []byte, world *World) ([]string, error) {
	switch {
	case bytes.ContainsAny(text, ",;") && emptyField().Match(text):
		return nil, errors.New("a field is empty")
	case world != nil && contains(text, ',') && contains(text, ';'):
		return nil, errors.New("the commas may be decimal marks; write points instead")
	}
	return queryFields(text), nil
}

func queryFields(text []byte) []string {
	text, _, _ = bytes.Cut(text, []byte("#"))
	return strings.FieldsFunc(string(text), func(c rune) bool {
		return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '"'
	})
}

func listedQuery(fields []string, world *World) (q Query, err error) {
	if len(fields) != 4 {
		return q, fmt.Errorf(`a query is the four numbers "x1 y1 x2 y2", not %s`, quote(strings.Join(fields, " ")))
	}
	if q.From, err = parsePoint(fields[0], fields[1], world); err == nil {
		q.To, err = parsePoint(fields[2], fields[3], world)
	}
	return q, err
}

func scenarioQuery(fields []string) (q Query, err error) {
	if len(fields) < scenarioFields {
		return q, fmt.Errorf("a scenario's line has %d fields, but this has %d", scenarioFields, len(fields))
	}
	fields = fields[len(fields)-7:] // The map's name may hold spaces.
	for i, p := range []*image.Point{&q.MapSize, &q.From, &q.To} {
		if *p, err = parsePoint(fields[2*i], fields[2*i+1], nil); err != nil {
			return q, err
		}
	}
	q.Length, err = parseFinite(fields[6])
	return q, err
}

func parsePoint(xText, yText string, world *World) (image.Point, error) {
	var xy [2]float64
	for i, text := range []string{xText, yText} {
		value, err := parseFinite(text)
		switch {
		case err != nil:
			return image.Point{}, err
		case world == nil && value != math.Trunc(value):
			return image.Point{}, fmt.Errorf("%s is not a whole number; points in metres need --world", quote(text))
		case world == nil && math.Abs(value) > math.MaxInt32:
			return image.Point{}, fmt.Errorf("%s is outside any map", quote(text))
		}
		xy[i] = value
	}
	if world != nil {
		return world.Cell(xy[0], xy[1])
	}
	return image.Pt(int(xy[0]), int(xy[1])), nil
}

var errNotANumber = errors.New("is not a number")

func parseFinite(text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%s %w", quote(text), errNotANumber)
	}
	return value, nil
}
