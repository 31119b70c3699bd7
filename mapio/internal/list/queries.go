package list

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
)

// Query has the fields of a mapio.Query.
type Query struct {
	From, To image.Point
	Line     int
	Length   float64
	MapSize  image.Point
}

const scenarioFields = 9 // bucket, map, width, height, x1, y1, x2, y2, length

var scenarioVersion = input.Pattern(`^version\s+[\d.]+\s*$`)

// IsScenario reports whether a Moving AI scenario opens with these two lines.
func IsScenario(first, second []byte) bool {
	return scenarioVersion().Match(first) && len(bytes.Fields(second)) == scenarioFields
}

// A queryReader reads a table, unless the first line says that this is a scenario.
type queryReader struct {
	table
	isScenario bool
	visitQuery func(Query) error
}

// Queries visits each query of a list, or of a Moving AI scenario.
func Queries(r io.Reader, frame Frame, visit func(Query) error) error {
	q := &queryReader{visitQuery: visit, table: table{
		columns: inOrder(4), what: "query", names: "x1, y1, x2 and y2", misfit: errors.New(`a query is the four numbers "x1 y1 x2 y2"`), frame: frame,
	}}
	if frame.hasFloors() {
		q.columns, q.names = inOrder(6), "x1, y1, z1, x2, y2 and z2"
		q.misfit = errors.New(`the map has floors, so a query is the six numbers "x1 y1 z1 x2 y2 z2"`)
	}
	q.visit = func(ends [2]image.Point, line int) error { return visit(Query{From: ends[0], To: ends[1], Line: line}) }
	return readLines(r, q.what, q)
}

func (r *queryReader) record(text []byte, number int) error {
	switch {
	case r.isScenario:
		q, err := scenarioQuery(text)
		if q.Line = number; err != nil {
			return err
		}
		return r.visitQuery(q)
	case r.started:
	case scenarioVersion().Match(input.Trim(text)):
		r.started, r.isScenario = true, true
		if r.frame.isInMetres() {
			return advice.Errorf("a scenario's points are cells, so leave out %v", advice.World)
		}
		if r.frame.hasFloors() {
			return errors.New("a scenario's points have no z, but the map has floors")
		}
		return nil
	case r.hinted.count == 0:
		if _, err := scenarioQuery(text); err == nil {
			return errors.New(`this is a line of a Moving AI scenario, but the file lacks that format's first line, "version 1"`)
		}
	}
	return r.table.record(text, number)
}

func scenarioQuery(text []byte) (q Query, err error) {
	fields := strings.Fields(string(text))
	if len(fields) < scenarioFields {
		return q, fmt.Errorf("a scenario's line has %d fields, but this has %d", scenarioFields, len(fields))
	}
	fields = fields[len(fields)-7:] // The map's name may hold spaces.
	for i, p := range []*image.Point{&q.MapSize, &q.From, &q.To} {
		if *p, err = (Frame{}).parse(fields[2*i:]); err != nil {
			return q, err
		}
	}
	q.Length, err = input.ParseFinite(fields[6])
	return q, err
}
