package text

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
)

// Rows in square brackets are read here. JSON is the common case, but LeetCode,
// Python and NumPy print near relations of it that a JSON parser would refuse.

var (
	listOpening = input.Pattern(`^\s*([A-Za-z_][\w :]*=\s*)?([\w.]*array\()?\[\s*($|[\[\]"'\d-]|(?i:true|false|inf|nan|null))`)
	// What may follow the list: punctuation, a NumPy type and LeetCode's k.
	listClosing = input.Pattern(`^[\s,;]*(dtype=\w+)?[\s,;)]*((?:\w+\s*=\s*)?\d+)?[\s;]*$`)
)

func (t reader) opensList(l input.Line) bool {
	head := input.Head(l.Text)
	return !t.legend.Knows('[') && input.Contains(head, '[') && listOpening().Match(head)
}

// A listScanner collects the innermost lists, and the strings of an outer one.
type listScanner struct {
	reader
	rows, strings input.Lines
	open          input.Line // where the innermost list began
	depth         int
	nested        bool // some list lay inside another
	inRow         bool // no list has begun inside the one that is open
	bare          bool // an item at depth 1 was not a string
}

func (t reader) listedGrid(lines input.Lines) (*grid, error) {
	s := listScanner{reader: t, rows: lines.None(0), strings: lines.None(0)}
	for i, l := range lines.All() {
		if i == 0 {
			name := bytes.IndexByte(l.Text, '[')
			l.Text, l.Offset = l.Text[name:], l.Offset+name
		}
		rest, err := s.scan(l)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", l.Number, err)
		}
		if len(rest) == 0 {
			continue
		}
		match := listClosing().FindSubmatch(rest)
		if match == nil {
			return nil, fmt.Errorf("line %d: %s follows the end of the list of rows", l.Number, input.Quote(input.Trim(rest)))
		}
		if len(match[2]) > 0 {
			t.Notef("%s on line %d is not applied; a budget is given with %v", input.Quote(match[2]), l.Number, advice.Budget)
		}
	}
	if s.depth > 0 {
		return nil, fmt.Errorf("line %d: the input ends before the list's closing bracket", lines.Last().Number)
	}
	rows := s.rows.Through(onOneLine)
	if rows.Len() == 1 && !s.nested && !s.bare && s.strings.Len() > 0 {
		rows = s.strings
	}
	g := t.quotedGrid(rows)
	if first := rows.At(0); g == nil {
		if len(input.Trim(first.Text)) == 0 {
			return nil, fmt.Errorf("line %d: the first row has no cells", first.Number)
		}
		if g = (&grid{layout: layout{separator: ' '}, rows: rows}); input.Contains(first.Text, ',') {
			g.separator = ','
		}
		g.width = g.count(first.Text)
	}
	g.listed = true
	return g, nil
}

// onOneLine joins the lines of a row that runs over several.
func onOneLine(row []byte) []byte {
	if !input.Contains(row, '\n') && !input.Contains(row, '\r') {
		return row
	}
	joined := []byte{}
	for l := range input.EachLine(row) {
		joined = append(append(joined, input.Trim(l.Text)...), ' ')
	}
	return joined
}

// scan reads a line, and returns the part of it that lies after the lists.
func (s *listScanner) scan(l input.Line) (rest []byte, err error) {
	for i := 0; i < len(l.Text) && err == nil; i++ {
		switch c := l.Text[i]; {
		case c == ' ' || c == '\t' || c == ',':
		case s.depth == 0 && (c != '[' || s.nested):
			return l.Text[i:], nil
		case c == '[':
			err = s.enter(input.Line{Number: l.Number, Offset: l.Offset + i + 1})
		case c == ']':
			if s.depth--; s.inRow {
				s.inRow, err = false, s.add(&s.rows, s.open, l.Offset+i)
			}
		case !s.inRow:
			return nil, fmt.Errorf("%s stands between the rows", input.Quote(l.Text[i:]))
		case c == '"' || c == '\'':
			n := quotedLength(l.Text[i:])
			if n == 0 {
				return nil, errors.New("a string has no closing quote")
			}
			if s.depth == 1 && s.rows.Len() == 0 {
				err = s.add(&s.strings, input.Line{Number: l.Number, Offset: l.Offset + i}, l.Offset+i+n)
			}
			i += n - 1
		case s.depth == 1:
			s.bare = true
		}
	}
	return nil, err
}

func (s *listScanner) enter(at input.Line) error {
	s.depth++
	switch {
	case s.depth > 2:
		return errors.New("lists are nested more than two deep; a map is a list of rows")
	case s.depth == 2 && (s.bare || s.strings.Len() > 0):
		return errors.New("a list holds both cells and rows")
	}
	s.open, s.inRow, s.nested = at, true, s.depth == 2
	return nil
}

func (s *listScanner) add(rows *input.Lines, start input.Line, end int) error {
	if rows.Add(start.Offset, end, start.Number); rows.Len() > s.LineLimit() {
		return fmt.Errorf("the list is past the limit of %d rows", s.LineLimit())
	}
	return s.Memory.Take(5 * input.LineBytes / 2) // While the list grows, there are two copies.
}
