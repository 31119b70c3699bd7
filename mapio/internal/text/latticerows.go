package text

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
)

// A latticeFiller writes a row of cells at a time.
type latticeFiller struct {
	reader
	posts lattice
	*legend.Writer
	size    image.Point
	symbols []*legend.Symbol // of the row at hand, and nil where nothing is written
	sides   []side           // of its cells, from the left, as its lines so far show them
	gaps    []image.Point    // the cells beside the first few gaps in the outer wall
}

type side struct{ hasRail, hasGap bool }

func (t reader) fillLattice(l lattice) (err error) {
	span := l.last.Sub(l.first)
	f := &latticeFiller{reader: t, posts: l, size: image.Pt(span.X/l.pitch.X, span.Y/l.pitch.Y)}
	if err := t.CheckSize(int64(span.X), int64(span.Y)); err != nil { // Stripped lines count as whole ones.
		return err
	}
	if f.Writer, err = t.legend.NewWriter(t.Draft, f.size); err != nil {
		return err
	}
	rows, err := l.lines.Numbered(l.first.Y, l.last.Y, t.Memory)
	for y := 0; y < f.size.Y && err == nil; y++ {
		err = f.fillRow(y, rows.From(y*l.pitch.Y).Before(l.pitch.Y+1))
	}
	if len(t.Starts)+len(t.Goals) == 0 && len(f.gaps) == 2 && t.Shape.Wrap == sapper.NoWrap {
		t.Starts, t.Goals = f.gaps[:1:1], f.gaps[1:]
		t.Notef("the two gaps in the outer wall mark the start at %s and the goal at %s", t.CellText(f.gaps[0]), t.CellText(f.gaps[1]))
	}
	return err
}

// fillRow is given the lines from the posts above the cells to those below.
func (f *latticeFiller) fillRow(y int, lines input.Lines) error {
	f.symbols, f.sides = make([]*legend.Symbol, f.size.X), make([]side, f.size.X+1)
	for i, line := range lines.All() {
		text := []rune(string(input.TrimRight(line.Text)))
		if len(text) > f.posts.last.X+1 || strings.TrimSpace(string(text[:min(f.posts.first.X, len(text))])) != "" {
			return fmt.Errorf("line %d: something is written outside the posts", line.Number)
		}
		text = append(text, []rune(strings.Repeat(" ", f.posts.last.X+1-len(text)))...)
		for x := range f.size.X {
			left := f.posts.first.X + x*f.posts.pitch.X
			at, between := image.Pt(x, y), text[left+1:left+f.posts.pitch.X]
			var err error
			switch {
			case i == 0 && y == 0:
				err = f.readSide(at, image.Pt(0, -1), between)
			case i == f.posts.pitch.Y:
				err = f.readSide(at, image.Pt(0, 1), between)
			case i > 0 && x == 0:
				err = f.readSide(at, image.Pt(-1, 0), text[left:][:1])
				fallthrough
			case i > 0:
				err = cmp.Or(err, f.readContent(x, between), f.readSide(at, image.Pt(1, 0), text[left+f.posts.pitch.X:][:1]))
			}
			if err != nil {
				return fmt.Errorf("line %d, column %d: %w", line.Number, left+2, err)
			}
		}
	}
	for x, s := range f.symbols {
		if err := f.Put(image.Pt(x, y), cmp.Or(s, new(legend.Symbol))); err != nil {
			return err
		}
	}
	return f.EndRow(y)
}

// readSide goes by the middle of the text, so that "- -" is a doorway. A mark in a gap of the outer wall is the cell's.
func (f *latticeFiller) readSide(at, step image.Point, text []rune) error {
	closes := func(c rune) bool {
		s := f.legend.Lookup(c)
		return strings.ContainsRune(levelRails+uprightRails, c) || c == ':' && s == nil || s != nil && s.Kind != sapper.Floor
	}
	isOuter := !at.Add(step).In(image.Rectangle{Max: f.size})
	written := strings.Trim(string(text), levelRails+" .")
	isClosed := closes(text[len(text)/2])
	if step.Y == 0 {
		s := &f.sides[at.X+max(step.X, 0)]
		*s = side{s.hasRail || isClosed, s.hasGap || !isClosed}
		if s.hasRail && s.hasGap {
			return errors.New("a side of this cell has a rail on one line and a gap on another; if a row of posts lies between, draw them")
		}
	}
	switch {
	case isClosed != closes(text[(len(text)-1)/2]):
		return fmt.Errorf("%s may be a rail or a gap", input.Quote(string(text)))
	case isClosed:
		return f.AddThinWall(at, step)
	case isOuter && len(f.gaps) < 3 && !slices.Contains(f.gaps, at):
		f.gaps = append(f.gaps, at)
	case !isOuter && written != "":
		return fmt.Errorf("%s stands between two cells", input.Quote(written))
	}
	return f.readContent(at.X, []rune(written))
}

// readContent takes a character that is repeated to fill the cell as one.
func (f *latticeFiller) readContent(x int, text []rune) error {
	written := strings.TrimSpace(string(text))
	first, _ := utf8.DecodeRuneInString(written)
	switch {
	case written == "":
		return nil
	case strings.Trim(written, string(first)) == "" && !unicode.IsDigit(first):
		written = string(first)
	}
	s, err := f.legend.Token([]byte(written))
	if err != nil {
		return err
	}
	if earlier := f.symbols[x]; earlier != nil && earlier != s {
		return errors.New("two things are written in one cell")
	}
	f.symbols[x] = f.legend.Lasting(s)
	return nil
}
