package list

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/sapper/sapper/mapio/internal/input"
)

// A table reads lines that each hold one point, or two, under an optional line of names.
type table struct {
	columns
	what    string // a line holds
	names   string // that its columns may have
	misfit  error  // of a line with too few fields, or too many
	frame   Frame
	visit   func(points [2]image.Point, line int) error
	started bool    // the first line that is no comment or title has been read
	hinted  columns // by the last comment that named columns
	// The faults of the first line that was taken for a title, and of the first such that could be a record
	// with a slip in it. That stands unless a line of names follows.
	titleFault, doubt error
	// That of a title which puts the goal first. It stands unless the names say which end is which.
	reversal   error
	hasRecords bool
}

// Points visits each point of a list.
func Points(r io.Reader, frame Frame, visit func(at image.Point, line int) error) error {
	t := &table{columns: inOrder(2), what: "point", names: "x and y", misfit: errors.New(`a point is the two numbers "x y"`), frame: frame}
	if frame.hasFloors() {
		t.columns, t.names, t.misfit = inOrder(3), "x, y and z", errors.New(`the map has floors, so a point is the three numbers "x y z"`)
	}
	t.visit = func(points [2]image.Point, line int) error { return visit(points[0], line) }
	return readLines(r, t.what, t)
}

var (
	commentOpening = input.Pattern(`^[#\s]*([\pL ]+:\s*)?`) // as in "# columns: "
	bareNumber     = input.Pattern(`\b\d`)                  // which shows "4 rows, 4 cols" to be prose
)

func (t *table) comment(text []byte) error {
	if !t.started { // numpy.savetxt writes the names as a comment.
		names := commentOpening().ReplaceAll(input.Head(text), nil)
		if named, err := columnsOf(names, len(t.places), t.frame.axes()); err == nil && named.count > 0 && !bareNumber().Match(names) {
			t.hinted = named
		}
	} else if _, err := t.points(text, t.columns); err == nil && t.separator != 0 { // In a table, a label may open with #.
		return fmt.Errorf("%s may be a comment or a %s; delete it, or put its first field in quotes", input.Quote(input.Trim(text)), t.what)
	}
	return nil
}

func (t *table) record(text []byte, number int) error {
	if t.started {
		return t.visitLine(text, number)
	}
	if named, err := columnsOf(text, len(t.places), t.frame.axes()); err != nil || named.count > 0 {
		t.columns, t.started = named, true
		if startTag().Match(bytes.Join(word().FindAll(bytes.ToLower(text), -1), []byte(" "))) {
			return err
		}
		return cmp.Or(err, t.reversal)
	}
	c := t.columns
	if fields, _ := t.hinted.fields(text, Frame{}); t.hinted.count > 0 && len(fields) == t.hinted.count {
		c = t.hinted
	}
	_, err := t.points(text, c)
	if errors.Is(err, input.ErrNotANumber) || errors.Is(err, t.misfit) {
		err = lineError{fmt.Errorf("line %d: %w; a first line may name the columns %s", number, err, t.names)}
		t.titleFault = cmp.Or(t.titleFault, err)
		if len(t.places) > t.frame.axes() && namesGoalFirst(text) {
			t.reversal = lineError{fmt.Errorf("line %d: %s may say that the goal comes first; name the columns on one line, as in goal_x, goal_y, start_x, start_y",
				number, input.Quote(text))}
		}
		if bytes.ContainsAny(text, "0123456789") || len(looseFields(text)) >= len(t.places) || rowFirst().Match(text) {
			t.doubt = cmp.Or(t.doubt, err)
		}
		if number <= mostTitleLines {
			return nil
		}
	}
	if err := cmp.Or(t.reversal, t.doubt); err != nil {
		return err
	}
	t.columns, t.started = c, true
	return t.visitLine(text, number)
}

const mostTitleLines = 20

var rowFirst = input.Pattern(`(?i)\b(rows?|y)\b.*\b(cols?|columns?|x)\b`)

func namesGoalFirst(title []byte) bool {
	title = bytes.ToLower(title)
	goal, start := goalTag().FindIndex(title), startTag().FindIndex(title)
	return goal != nil && start != nil && goal[0] < start[0]
}

// end refuses a list of nothing but titles.
func (t *table) end() error {
	if t.started {
		return nil
	}
	return cmp.Or(t.doubt, t.titleFault)
}

// As spreadsheets label such a row, in the languages that most of them are set to.
var (
	total   = input.Pattern(`(?i)^((grand |sub-?)?(totals?|totale|totaal|sum|summe|somme|suma|gesamt\w*)|итого|всего|합계|총계|合計|合计|总计)[\s:(\d)]*$`)
	average = input.Pattern(`(?i)^(average|mean)[\s:]*$`) // which past the first column is more often a method's name
)

func (t *table) visitLine(text []byte, number int) error {
	if t.hasRecords && t.count > len(t.places) {
		fields, _ := t.fields(text, t.frame)
		for i, field := range fields {
			if total().MatchString(field) || i == 0 && average().MatchString(field) {
				return fmt.Errorf("the row %s may sum up the others, or be a %s; delete it, or give it another name", input.Quote(field), t.what)
			}
		}
	}
	points, err := t.points(text, t.columns)
	if err != nil {
		return err
	}
	t.hasRecords = true
	return t.visit(points, number)
}

func (t *table) points(text []byte, c columns) (points [2]image.Point, err error) {
	fields, err := c.fields(text, t.frame)
	switch {
	case err != nil:
		return points, err
	case len(fields) != c.count && c.count == len(c.places):
		return points, fmt.Errorf("%w, not %s", t.misfit, input.Quote(strings.Join(fields, " ")))
	case len(fields) != c.count:
		return points, fmt.Errorf("the first line names %d columns, but this one has %d", c.count, len(fields))
	}
	var numbers [2 * mostAxes]string
	for i, place := range c.places {
		numbers[i] = fields[place]
	}
	for i, axes := 0, t.frame.axes(); i*axes < len(c.places) && err == nil; i++ {
		points[i], err = t.frame.parse(numbers[i*axes:])
	}
	return points, err
}

var emptyField = input.Pattern(`^[^#]*[,;]\s*[,;]\s*[-\d]`)

// fields refuses a line that could be divided in two ways.
func (c columns) fields(text []byte, frame Frame) ([]string, error) {
	if c.separator != 0 {
		fields, err := separatedFields(text, c.separator)
		for len(fields) > c.count && fields[len(fields)-1] == "" {
			fields = fields[:len(fields)-1]
		}
		return fields, err
	}
	fields := looseFields(text)
	switch {
	case bytes.ContainsAny(text, ",;") && emptyField().Match(text):
		return nil, errors.New("a field is empty")
	case frame.isInMetres() && input.Contains(text, ',') && input.Contains(text, ';'):
		return nil, errors.New("the commas may be decimal marks; write points instead")
	}
	return fields, nil
}

// looseFields divides a line at any separator, up to a comment.
func looseFields(text []byte) []string {
	text, _, _ = bytes.Cut(text, []byte("#"))
	return strings.FieldsFunc(string(text), func(c rune) bool {
		return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '"'
	})
}

func separatedFields(text []byte, separator rune) ([]string, error) {
	if len(text) > input.HeadSize { // readLines does not count the tabs at a line's edges, which are fields here
		return nil, errors.New("the line is too long")
	}
	var fields []string
	var err error
	if input.Contains(text, '"') {
		table := csv.NewReader(bytes.NewReader(text))
		table.Comma, table.LazyQuotes = separator, true
		fields, err = table.Read()
	} else { // A csv.Reader takes kilobytes.
		fields = strings.Split(string(text), string(separator))
	}
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields, err
}
