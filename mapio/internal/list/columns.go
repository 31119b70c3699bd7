package list

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/mapio/internal/input"
)

// This file reads a line of column names. A name is an axis and a tag: start_x, xStart and sx
// have the axis x and the tags "start", "start" and "s". A column for each axis, all with one tag, are a point.

// columns say which fields of a line hold its points.
type columns struct {
	count  int   // of fields in a line
	places []int // of x, y and any z, and then of the goal's
	// separator is set for a table with other columns, whose text may hold spaces and quotes.
	separator rune
}

func inOrder(count int) columns {
	return columns{count: count, places: []int{0, 1, 2, 3, 4, 5}[:count]}
}

// Names that say no more than this are taken in order, such as xa yb xc yd.
var inOrderNames = input.Pattern(`(?i)^[a-z_]*x\w* [a-z_]*y\w* [a-z_]*x\w* [a-z_]*y\w*$`)

var trailingComment = input.Pattern(`[\s,;]#[^,;\t]`)

// columnsOf returns the columns that a line names for so many numbers on so many axes, or a count of 0 if it is no such line.
func columnsOf(text []byte, numbers, axes int) (columns, error) {
	if len(text) > input.HeadSize {
		return columns{}, nil
	}
	if at := trailingComment().FindIndex(text); at != nil {
		if c, err := columnsOf(text[:at[0]], numbers, axes); err != nil || c.count > 0 {
			return c, err
		}
	}
	names := looseFields(text)
	loose := columns{count: len(names)}
	if i := bytes.IndexAny(text, ",;\t"); i >= 0 {
		cells, _ := separatedFields(text, rune(text[i]))
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		c := columns{count: len(cells)}
		if len(cells) > numbers {
			c.separator = rune(text[i])
		}
		if c, err := c.named(cells, numbers, axes); err != nil || c.count > 0 {
			return c, err
		}
	}
	c, err := loose.named(names, numbers, axes)
	if c.count == 0 && err == nil && numbers == 4 && inOrderNames().MatchString(strings.Join(names, " ")) {
		if _, tag, _ := splitName(names[0]); goalTag().MatchString(tag) {
			return c, fmt.Errorf("%s opens with the goal, but its names do not pair up; call the columns x1, y1, x2 and y2", input.Quote(text))
		}
		return inOrder(4), nil
	}
	return c, err
}

func (c columns) named(names []string, numbers, axes int) (columns, error) {
	points, wanted := pairUp(names, axes), numbers/axes
	if len(points) > 2 && wanted == 2 {
		if ends := slices.DeleteFunc(slices.Clone(points), func(p namedPoint) bool { return p.role() == 0 }); len(ends) == 2 {
			points = ends
		}
	}
	switch line := input.Quote(strings.Join(names, " ")); {
	case len(points) < wanted:
		return columns{}, nil
	case len(points) > wanted:
		return columns{}, fmt.Errorf("more than one column of %s could be the same x or y; keep %d of them", line, numbers)
	case wanted == 2 && points[0].role() != 0 && points[0].role() == points[1].role():
		return columns{}, fmt.Errorf("%s names two starts, or two goals; call the columns x1, y1, x2 and y2", line)
	}
	slices.SortStableFunc(points, startFirst)
	for _, p := range points {
		c.places = append(c.places, p.places[:axes]...)
	}
	return c, nil
}

// A namedPoint is the columns of an x, a y and perhaps a z.
type namedPoint struct {
	tag    string
	places [mostAxes]int
}

func pairUp(names []string, axes int) (points []namedPoint) {
	for place, name := range names {
		axis, tag, ok := splitName(name)
		if !ok || axis >= axes {
			continue
		}
		i := slices.IndexFunc(points, func(p namedPoint) bool { return p.tag == tag && p.places[axis] < 0 })
		if i < 0 {
			i, points = len(points), append(points, namedPoint{tag, [mostAxes]int{-1, -1, -1}})
		}
		points[i].places[axis] = place
	}
	// A name like index or key has no partner.
	return slices.DeleteFunc(points, func(p namedPoint) bool { return slices.Min(p.places[:axes]) < 0 })
}

var (
	word = input.Pattern(`\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+|\d+`)
	// Longer names come first, and r and c count only as words of their own.
	joinedAxis = input.Pattern(`^(?:(.+?)(column|col|row|x|y)|(column|col|row|x|y)(.+))$`)
	axisNames  = map[string]int{"x": 0, "col": 0, "column": 0, "c": 0, "y": 1, "row": 1, "r": 1}
	// A name is searched for these last, so that floor_x is an x.
	joinedZ = input.Pattern(`^(?:(.*?)(floor|level|layer|z)|(floor|level|layer|z)(.+))$`)
)

// splitName returns 0 for the axis x, 1 for y and 2 for z. The tag is the other words, in lower case.
func splitName(name string) (axis int, tag string, ok bool) {
	words := word().FindAllString(name, -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	// In c_x the axis is x, so the letters r and c have the second turn.
	for _, letters := range []bool{false, true} {
		for i, w := range words {
			if axis, ok := axisNames[w]; ok && letters == (w == "r" || w == "c") {
				return axis, strings.Join(slices.Delete(words, i, i+1), " "), true
			}
		}
	}
	for i, w := range words {
		if match := joinedAxis().FindStringSubmatch(w); match != nil {
			words[i] = match[1] + match[4]
			return axisNames[match[2]+match[3]], strings.Join(words, " "), true
		}
	}
	for i, w := range words {
		if match := joinedZ().FindStringSubmatch(w); match != nil {
			words[i] = match[1] + match[4]
			return zAxis, strings.Join(strings.Fields(strings.Join(words, " ")), " "), true
		}
	}
	return 0, "", false
}

var (
	startTag = input.Pattern(`\b(start|source|orig|begin|init|entry|entrance|pickup|(s|from|src)\b)`)
	goalTag  = input.Pattern(`\b(goal|dest|target|end|finish|final|exit|dropoff|(g|to|dst|tgt|stop)\b)`)
	ordinal  = input.Pattern(`\d+|\b[ab]\b`)
)

// role returns -1 for a start, 1 for a goal, and 0 if the tag does not say.
func (p namedPoint) role() int {
	return bit.If(goalTag().MatchString(p.tag)) - bit.If(startTag().MatchString(p.tag))
}

// startFirst goes by the tags' meaning, or else by their numbers or letters, as in x2 y2 x1 y1.
func startFirst(p, q namedPoint) int {
	m, n := ordinal().FindString(p.tag), ordinal().FindString(q.tag)
	if m == "" || n == "" {
		m = n
	}
	return cmp.Or(p.role()-q.role(), len(m)-len(n), cmp.Compare(m, n))
}
