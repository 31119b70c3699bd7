package text

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio/internal/input"
)

// This file reads a maze of posts and rails. The spaces between the posts are its cells, and the rails are thin walls.
//
//	+--+--+--+
//	|S    |  |    3×2 cells, with a thin wall between 1,0 and 2,0,
//	+--+  +  +    and another between 0,0 and 0,1
//	|       G|
//	+--+--+--+

const levelRails, uprightRails = "-=─━═", "|│┃║"

// A lattice is the place of the posts in the text, where x counts characters and y lines.
type lattice struct {
	lines       input.Lines
	first, last image.Point
	pitch       image.Point // from one post to the next
}

func hasLevelRail(l input.Line) bool { return bytes.ContainsAny(l.Text, levelRails) }

func (t reader) readLattice() error {
	lines := t.body()
	top := lines.Index(func(l input.Line) bool { return hasLevelRail(l) && !t.isWordy(l.Text) })
	if top < 0 {
		return errors.New("there are no rails, as in +--+, so this is no lattice")
	}
	if i := lines.Before(top).Index(func(l input.Line) bool { return bytes.ContainsAny(l.Text, uprightRails) && !t.isWordy(l.Text) }); i >= 0 {
		return fmt.Errorf("line %d: the lattice has no rails above this row", lines.At(i).Number)
	}
	t.noteTitles(lines.Before(top))
	l, err := t.findPosts(lines.From(top))
	if err != nil {
		return err
	}
	return t.fillLattice(l)
}

// isPostsAndRails reports whether a text that was taken for characters could be read as a lattice.
func (t reader) isPostsAndRails(g *grid) bool {
	top := g.rows.At(0)
	posts := bytes.FieldsFunc(input.Head(top.Text), func(c rune) bool { return c == ' ' || strings.ContainsRune(levelRails, c) })
	return hasLevelRail(top) && len(posts) >= 3 && t.wouldRead(func(o *Options) { o.Lattice = true }) // Two posts are a room's corners.
}

// findPosts takes the greatest pitch that puts every post and rail on a line of the lattice.
func (t reader) findPosts(lines input.Lines) (l lattice, err error) {
	corner, _ := utf8.DecodeRune(input.TrimLeft(lines.At(0).Text))
	isPost := func(c rune) bool {
		if c == ' ' || strings.ContainsRune(levelRails, c) {
			return false
		}
		s := t.legend.Lookup(c)
		return s == nil || s.Kind != sapper.Floor || c == '.' && corner == '.'
	}
	l = lattice{lines: lines, first: image.Pt(-1, lines.At(0).Number)}
	for _, line := range lines.All() {
		hasPosts := l.hasPosts(line, corner)
		if hasPosts {
			l.pitch.Y, l.last.Y = greatestDivisor(l.pitch.Y, line.Number-l.first.Y), line.Number
		}
		x := 0
		for _, c := range string(line.Text) {
			if hasPosts && isPost(c) || strings.ContainsRune(uprightRails, c) {
				l.addColumn(x)
			}
			x++
		}
		if l.pitch.X == 1 || l.pitch.Y == 1 {
			return l, fmt.Errorf("line %d: the posts and rails are not evenly spaced, with room for cells between them", line.Number)
		}
	}
	if i := lines.Index(func(line input.Line) bool { return line.Number > l.last.Y && t.isRow(line) }); i >= 0 {
		return l, fmt.Errorf("line %d: this lies below the last row of posts", lines.At(i).Number)
	}
	if l.pitch.X == 0 || l.pitch.Y == 0 {
		return l, errors.New("a lattice has at least two rows and two columns of posts")
	}
	return l, nil
}

// hasPosts knows a row of posts that has no rails by a joint, or by the corner's character in a column that has had posts.
func (l *lattice) hasPosts(line input.Line, corner rune) bool {
	x := 0
	for _, c := range string(line.Text) {
		isJoint := c == '+' || c >= '─' && c <= '╿'
		isInColumn := l.pitch.X == 0 || (x-l.first.X)%l.pitch.X == 0
		if (isJoint || c == corner && isInColumn) && !strings.ContainsRune(uprightRails, c) {
			return true
		}
		x++
	}
	return hasLevelRail(line)
}

func (l *lattice) addColumn(x int) {
	if l.first.X < 0 {
		l.first.X = x
	}
	l.pitch.X = greatestDivisor(l.pitch.X, max(x-l.first.X, l.first.X-x))
	l.first.X, l.last.X = min(l.first.X, x), max(l.last.X, x)
}

func greatestDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
