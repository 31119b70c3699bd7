package text

import (
	"strconv"
	"unicode"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
)

// skipHeading makes a grid of the lines below any titles and size header. A
// line is skipped only if it could not be a row with a slip in it.
func (t reader) skipHeading(lines input.Lines) (*grid, error) {
	titles := lines.None(0)
	body := lines
	for {
		first, rest := t.cutRow(body)
		if t.opensList(first) {
			t.noteTitles(titles)
			return t.listedGrid(body.From(body.Len() - rest.Len() - 1))
		}
		if !t.isWordy(first.Text) || !rest.Any(t.isRow) {
			break
		}
		if err := t.Memory.Take(3 * input.LineBytes); err != nil { // with room to grow
			return nil, err
		}
		titles.Add(first.Offset, first.Offset+len(first.Text), first.Number)
		body = rest
	}
	if g, err := t.belowSize(body); g != nil || err != nil {
		t.noteTitles(titles)
		return g, err
	}
	g, err := t.arrange(body)
	if err != nil {
		return nil, err
	}
	body = lines
	for i, title := range titles.All() {
		if t.couldBeRow(title.Text, g) {
			t.noteTitles(titles.Before(i))
			return t.arrange(body)
		}
		_, body = t.cutRow(body)
	}
	t.noteTitles(titles)
	return g, nil
}

// errRowInDoubt is for a line that may be a row, or some kind of heading.
func errRowInDoubt(heading string, line, next input.Line) error {
	return advice.Errorf("line %d may be %s; skip it with %v, or keep it as a row with %v",
		line.Number, heading, advice.FirstLine.Set(next.Number), advice.FirstLine.Set(line.Number))
}

// cutRow returns the first line that is not blank, and the lines after it.
func (t reader) cutRow(lines input.Lines) (first input.Line, rest input.Lines) {
	i := lines.Index(t.isRow)
	if i < 0 {
		return input.Line{}, input.Lines{}
	}
	return lines.At(i), lines.From(i + 1)
}

// The rasters of GRASS and others name their marker in a header, as in "null: 255".
var noDataMarker = input.Pattern(`(?i)\b(?:no.?data\w*|null)[\s:=,;]+(-?\d+(?:\.\d+)?(?:e[+-]\d+)?)`)

var savedFlags = input.Pattern(`^// (read|solve) with -`)

// listsItsFlags reports whether the map opens as one does that the playground has saved.
func (t reader) listsItsFlags() bool { return savedFlags().Match(t.lines.At(0).Text) }

func (t reader) noteTitles(titles input.Lines) {
	if t.legend.Numbers.AreMeasures() && t.legend.NoData == nil {
		if i := titles.Index(func(l input.Line) bool { return noDataMarker().Match(l.Text) }); i >= 0 {
			l := titles.At(i)
			marker, _ := legend.ParseNumber(noDataMarker().FindSubmatch(l.Text)[1]) // The pattern takes only numbers.
			t.Notef("the value for no data on line %d is not applied; say %v", l.Number, advice.NoData.Set(marker))
		}
	}
	switch n := titles.Len(); {
	case n > 0 && t.listsItsFlags():
		t.Notef("the flags above the map, which the playground saved, apply only if you give them too")
	case n == 1:
		t.Notef("line %d is skipped as a title", titles.At(0).Number)
	case n > 1:
		t.Notef("lines %d to %d are skipped as a title", titles.At(0).Number, titles.Last().Number)
	}
}

// isWordy reports whether the line is a // comment, or has a word and at least
// two different letters that the legend lacks.
func (t reader) isWordy(text []byte) bool {
	if input.HasPrefix(text, "//") && !t.legend.Knows('/') {
		return true
	}
	if _, err := legend.ParseNumber(input.Trim(text)); err == nil && t.legend.Numbers.AreMeasures() {
		return false // inf, at the top of a column
	}
	var stranger, previous rune
	var twoStrangers, word bool
	for _, c := range string(input.Head(text)) {
		if unicode.IsLetter(c) {
			word = word || unicode.IsLetter(previous) && previous != c
			if !t.legend.Knows(c) {
				twoStrangers = twoStrangers || stranger != 0 && stranger != c
				stranger = c
			}
		}
		previous = c
	}
	return word && twoStrangers
}

// couldBeRow reports whether a wordy line has the shape of the grid's rows.
func (t reader) couldBeRow(text []byte, g *grid) bool {
	text = text[min(len(text)-len(input.TrimLeft(text)), g.indent):]
	switch {
	case input.HasPrefix(text, "//") && !t.legend.Knows('/'):
		return false
	case g.drawing:
		return !isMostlyLetters(text) && !input.HasPrefix(text, "==")
	case g.count(text) != g.width:
		return false
	case g.separator == 0:
		return !input.Contains(input.Trim(text), ' ') || !isMostlyLetters(text)
	case input.HasPrefix(text, "# ") && isMostlyLetters(text):
		return false
	}
	for rest := g.trimEnd(text); rest != nil; {
		var cell []byte
		cell, rest = cutCell(rest, g.separator)
		_, asSymbol := t.legend.Token(unquote(cell))
		if _, asFloat := strconv.ParseFloat(string(cell), 64); asSymbol == nil || asFloat == nil {
			return true
		}
	}
	return false
}

func isMostlyLetters(text []byte) bool {
	lead := 0
	for _, c := range string(text) {
		if unicode.IsLetter(c) {
			lead++
		} else if c != ' ' && !unicode.IsDigit(c) {
			lead--
		}
	}
	return lead > 0
}
