package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/mapio"
)

// ends are the start and the goals of a question.
type ends struct {
	start image.Point
	goals []image.Point
}

func (e ends) query() sapper.Query {
	return sapper.Query{From: e.start, To: e.goals[0], OrTo: e.goals[1:]}
}

// ends returns the start and the goals, and notes any that are not floor.
func (f *problemFlags) ends(cmd *cobra.Command, p *problem) (ends, error) {
	start, err := f.start(p)
	if err != nil {
		return ends{}, err
	}
	goals, err := f.goals(p)
	if err != nil {
		return ends{}, err
	}
	if p.doc.Occupancy && len(f.from)+len(f.to) == 0 {
		console.Notef(cmd, "a ROS map marks no start or goal, so its corners are taken; give --from and --to, with --world for metres")
	}
	starts := []image.Point{start}
	err = p.settleEnds(cmd, starts, goals)
	return ends{starts[0], goals}, err
}

func (f *problemFlags) start(p *problem) (image.Point, error) {
	switch marks := p.doc.Starts; {
	case len(f.from) > 1:
		return image.Point{}, fmt.Errorf("--from is given %d times, but a route has one start; sapper field takes several", len(f.from))
	case len(f.from) == 1:
		return p.point("--from", f.from[0])
	case len(marks) > 1:
		return image.Point{}, fmt.Errorf("the map marks %d starts, the first two at %s and %s: choose one with --from",
			len(marks), p.cellText(marks[0]), p.cellText(marks[1]))
	case len(marks) == 1:
		return marks[0], nil
	}
	return image.Point{}, nil
}

func (f *problemFlags) goals(p *problem) ([]image.Point, error) {
	switch {
	case len(f.to) > 0:
		return p.points("--to", f.to)
	case len(p.doc.Goals) > 0:
		return p.doc.Goals, nil
	}
	// A large unit stands in the corner when its top left cell is short of it.
	size, side := p.doc.Map.Bounds().Max, max(p.Rules.Size, 1)
	corner := image.Pt(max(size.X-side, 0), max(size.Y-side, 0))
	switch {
	case p.snaps:
	case p.doc.EmptyEdge:
		return nil, errors.New("the table's last column or row is empty, so its corner is in doubt; give the goal with --to, or keep those cells with --bedrock ' ' --snap")
	case p.doc.Picture && !p.reading.Weighted && p.kindAt(corner) == sapper.Wall && p.kindAt(image.Point{}) == sapper.Wall:
		return nil, errors.New("the picture marks no start or goal, and its corners are walls; give --from and --to")
	}
	return []image.Point{corner}, nil
}

func (p *problem) points(flag string, texts []string) (points []image.Point, err error) {
	for _, text := range texts {
		at, err := p.point(flag, text)
		if err != nil {
			return nil, err
		}
		points = append(points, at)
	}
	return points, nil
}

// point reads a flag's X,Y, or X,Y,Z on a map with floors, as a cell of the map.
func (p *problem) point(flag, text string) (image.Point, error) {
	numbers := strings.Split(text, ",")
	switch {
	case !p.hasFloors() && len(numbers) == 3:
		return image.Point{}, fmt.Errorf("%s %q is not a point: want X,Y, as the map has no floors; --depth gives it some", flag, text)
	case !p.hasFloors():
		at, err := p.place(flag, text, text)
		if err != nil {
			return at, err
		}
		return at, p.checkOnMap(flag, at)
	}
	z, err := strconv.Atoi(strings.TrimSpace(numbers[len(numbers)-1]))
	if err != nil || len(numbers) != 3 {
		return image.Point{}, fmt.Errorf("%s %q is not a point: the map has %d floors, so want X,Y,Z, where z is a floor from 0", flag, text, p.shape.Depth())
	}
	at, err := p.place(flag, text, numbers[0]+","+numbers[1])
	if err != nil {
		return at, err
	}
	at, err = p.doc.Map.PointAt(at.X, at.Y, z)
	if err != nil {
		return at, fmt.Errorf("%s %w, which runs from 0,0,0 to %s", flag, err, p.cellText(p.shape.Bounds().Max.Sub(image.Pt(1, 1))))
	}
	return at, nil
}

// place reads the X,Y of a flag's text as a column and a row.
func (p *problem) place(flag, text, xy string) (image.Point, error) {
	doc := p.doc
	first, second, _ := strings.Cut(xy, ",")
	first, second = strings.TrimSpace(first), strings.TrimSpace(second)
	if p.inMetres {
		x, errX := strconv.ParseFloat(first, 64)
		y, errY := strconv.ParseFloat(second, 64)
		if errors.Join(errX, errY) != nil {
			return image.Point{}, fmt.Errorf("%s %q is not a point: want X,Y in metres, such as 1.5,-2", flag, text)
		}
		at, err := doc.World.Cell(x, y)
		if err != nil {
			return at, fmt.Errorf("%s %w", flag, err)
		}
		return at, nil
	}
	x, errX := strconv.Atoi(first)
	y, errY := strconv.Atoi(second)
	if errors.Join(errX, errY) != nil {
		hint := ""
		if doc.World != nil {
			hint = ", or --world for metres"
		}
		return image.Point{}, fmt.Errorf("%s %q is not a point: want X,Y in whole cells, such as 3,0%s", flag, text, hint)
	}
	return image.Pt(x, y), nil
}

func (p *problem) checkOnMap(role string, at image.Point) error {
	bounds := p.doc.Map.Bounds()
	if at.In(bounds) {
		return nil
	}
	hint := ""
	if image.Pt(at.Y, at.X).In(bounds) {
		hint = "; x, the column, comes first"
	}
	if p.world != nil && !p.inMetres {
		if _, err := p.world.Cell(float64(at.X), float64(at.Y)); err == nil {
			hint = "; for metres, add --world"
		}
	}
	return fmt.Errorf("%s %s is outside the %d×%d map, which runs from 0,0 to %s%s",
		role, console.PointText(at), bounds.Dx(), bounds.Dy(), console.PointText(bounds.Max.Sub(image.Pt(1, 1))), hint)
}

const invertedNote = "the map looks inverted: if 1 is floor and 0 is wall, add --wall 0"

// obstacleText names a wall or bedrock in the words of the map's users.
func (p *problem) obstacleText(kind sapper.Kind) string {
	switch {
	case !p.doc.Occupancy && kind == sapper.Wall:
		return "a wall"
	case !p.doc.Occupancy:
		return "bedrock"
	case kind == sapper.Bedrock && p.reading.Keepout != "":
		return "unknown space or a keep-out zone, drawn as bedrock"
	case kind == sapper.Bedrock:
		return "unknown space, drawn as bedrock; --unknown floor opens it"
	}
	text := "occupied"
	if p.reading.Unknown == mapio.UnknownWall {
		text += " or unknown"
	}
	if p.reading.Radius > 0 {
		text += ", or within --radius of an occupied cell"
	}
	return text
}

// settleEnds snaps the ends in place, or else remarks on those that are not floor, which are
// allowed but are often a slip.
func (p *problem) settleEnds(cmd *cobra.Command, starts, goals []image.Point) error {
	p.noteInverted(cmd, slices.Concat(starts, goals))
	s := snapper{problem: p, cmd: cmd}
	if err := cmp.Or(s.snapAll("start", starts), s.snapAll("goal", goals)); err != nil {
		return err
	}
	if p.noteObstructed(cmd, "start", starts); p.Within < 1 {
		p.noteObstructed(cmd, "goal", goals)
	}
	return nil
}

// mostNotes bounds the notes of one kind.
const mostNotes = 3

func (p *problem) noteObstructed(cmd *cobra.Command, role string, points []image.Point) {
	notes := 0
	for _, at := range points {
		switch kind := p.kindAt(at); {
		case notes == mostNotes:
			return
		case kind != sapper.Floor && p.world != nil:
			console.Notef(cmd, "the %s %s is %s; --snap moves it to the nearest floor", role, p.placeText(at), p.obstacleText(kind))
		case kind != sapper.Floor:
			console.Notef(cmd, "the %s %s is %s", role, p.placeText(at), p.obstacleText(kind))
		case !p.fitsAt(at):
			console.Notef(cmd, "a unit of size %d does not fit at the %s %s, which is its top left cell", p.Rules.Size, role, p.placeText(at))
		default:
			continue
		}
		notes++
	}
}

// fitsAt reports whether all the cells that the unit would cover are floor.
func (p *problem) fitsAt(at image.Point) bool {
	for y := range p.Rules.Size {
		for x := range p.Rules.Size {
			if p.kindAt(at.Add(image.Pt(x, y))) != sapper.Floor {
				return false
			}
		}
	}
	return true
}

func (p *problem) noteInverted(cmd *cobra.Command, points []image.Point) {
	isNotWall := func(at image.Point) bool { return p.kindAt(at) != sapper.Wall }
	if p.doc.ZeroOne && !slices.ContainsFunc(points, isNotWall) {
		console.Notef(cmd, invertedNote)
	}
}
