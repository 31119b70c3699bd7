package mapio_test

import (
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

const pageSide = 130

type page struct{ *image.RGBA }

func newPage() page {
	p := page{image.NewRGBA(image.Rect(0, 0, pageSide, pageSide))}
	p.fill(p.Rect, color.White)
	return p
}

func (p page) fill(r image.Rectangle, c color.Color) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			p.Set(x, y, c)
		}
	}
}

// A printedMaze has rooms between walls of some thickness, from a corner.
type printedMaze struct {
	corner, rooms image.Point
	wall, room    int
}

func (m printedMaze) box() image.Rectangle {
	return image.Rectangle{m.corner, m.corner.Add(m.rooms.Mul(m.wall + m.room)).Add(image.Pt(m.wall, m.wall))}
}

func (m printedMaze) roomAt(at image.Point) image.Rectangle {
	return image.Rect(0, 0, m.room, m.room).Add(m.corner).Add(at.Mul(m.wall + m.room)).Add(image.Pt(m.wall, m.wall))
}

// print carves a perfect maze, with a gap beside each of the rooms given, which lie just outside it.
func (m printedMaze) print(p page, random *rand.Rand, outside ...image.Point) {
	p.fill(m.box(), color.Black)
	seen, all := map[image.Point]bool{}, image.Rectangle{Max: m.rooms}
	var carve func(at image.Point)
	carve = func(at image.Point) {
		seen[at] = true
		for _, i := range random.Perm(4) {
			if next := at.Add([]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[i]); slices.Contains(outside, next) || next.In(all) && !seen[next] {
				if p.fill(m.roomAt(at).Union(m.roomAt(next)), color.White); next.In(all) {
					carve(next)
				}
			}
		}
	}
	carve(image.Point{})
}

func (m printedMaze) randomGap(random *rand.Rand, side int) image.Point {
	x, y := random.IntN(m.rooms.X), random.IntN(m.rooms.Y)
	return []image.Point{{x, -1}, {m.rooms.X, y}, {x, m.rooms.Y}, {-1, y}}[side%4]
}

// scribble adds one kind of mark outside the box.
func scribble(p page, random *rand.Rand, box image.Rectangle) {
	switch random.IntN(8) {
	case 0: // a caption
		for x := 10 + random.IntN(20); x < 90; x += 6 + random.IntN(3) {
			p.fill(image.Rect(x, 6, x+1+random.IntN(3), 11), color.Black)
		}
	case 1: // a rule across the page
		p.fill(image.Rect(4, pageSide-6, pageSide-4, pageSide-5), color.Black)
	case 2: // a speck beside the maze
		p.fill(image.Rect(0, 0, 2, 2).Add(image.Pt(box.Max.X+2, box.Min.Y+random.IntN(box.Dy()))), color.Black)
	case 3: // a line that touches its corner
		p.fill(image.Rect(box.Min.X-5, box.Min.Y, box.Min.X, box.Min.Y+1), color.Black)
	case 4: // a frame round the page
		for _, side := range []image.Rectangle{image.Rect(1, 1, pageSide-1, 2), image.Rect(1, 1, 2, pageSide-1)} {
			p.fill(side, color.Black)
			p.fill(side.Add(image.Pt(pageSide-1, pageSide-1).Sub(side.Max)), color.Black)
		}
	case 5: // rules above and below, as wide as the maze
		p.fill(image.Rect(box.Min.X, box.Min.Y-4, box.Max.X, box.Min.Y-3), color.Black)
		fallthrough
	case 6: // an underline
		p.fill(image.Rect(box.Min.X, box.Max.Y+3, box.Max.X, box.Max.Y+4), color.Black)
	case 7: // a scan's dark edge
		p.fill(image.Rect(0, 0, 2, pageSide), color.Black)
	}
}

func TestMarksOutsideAMazeChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for i := range 300 {
		m := printedMaze{image.Pt(15+random.IntN(9), 15+random.IntN(9)), image.Pt(10+random.IntN(4), 10+random.IntN(4)), 1 + random.IntN(2), 4 + random.IntN(2)}
		side, p := random.IntN(4), newPage()
		gaps := []image.Point{m.randomGap(random, side), m.randomGap(random, side+1+random.IntN(3))}
		if i%4 == 0 {
			gaps = append(gaps[:1], m.randomGap(random, side+1), m.randomGap(random, side+2))
		}
		m.print(p, random, gaps...)
		closed := opts{Margin: mapio.MarginBedrock}
		clean := read(t, encode(png.Encode, p), closed)
		if len(gaps) == 2 && len(clean.Starts) != 1 {
			t.Fatalf("maze %d has no ends", i)
		}
		scribble(p, random, m.box())
		if got := draw(read(t, encode(png.Encode, p), closed)); got != draw(clean) {
			t.Fatalf("maze %d: got\n%s", i, strings.ReplaceAll(got, "/", "\n"))
		}
	}
}

func TestSpotsSurviveAJPEG(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for quality := 40; quality <= 100; quality += 5 {
		m, p := printedMaze{image.Pt(9, 10), image.Pt(6, 6), 3, 14}, newPage()
		m.print(p, random)
		start, goal := m.roomAt(image.Pt(5, 4)).Inset(3), m.roomAt(image.Pt(0, 1)).Inset(3)
		p.fill(start, inks['g'])
		p.fill(goal, inks['r'])
		doc := read(t, encode(func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: quality}) }, p), none)
		if len(doc.Starts) != 1 || !doc.Starts[0].In(start) || !doc.Goals[0].In(goal) || solve(t, doc).Length < 100 {
			t.Errorf("quality %d: got the ends %v %v", quality, doc.Starts, doc.Goals)
		}
	}
}

// Round spots of any size, which touch the walls or lap over them, leave each route as long as it was.
func TestSpotsNeitherOpenNorCloseAMaze(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 16))
	for i := range 30 {
		m, p := printedMaze{image.Pt(9, 10), image.Pt(6, 6), 2, 15}, newPage()
		m.print(p, random)
		var ends [2]image.Point
		for j := range ends {
			ends[j] = m.roomAt(image.Pt(1+3*j, 1+random.IntN(4))).Min.Add(image.Pt(7, 7))
		}
		clean := read(t, encode(png.Encode, p), none)
		for j, end := range ends {
			centre := end.Add([]image.Point{{}, {4, 0}, {0, -4}}[random.IntN(3)])
			for k := range 15 * 15 {
				if x, y := k%15-7, k/15-7; x*x+y*y <= 52 {
					p.Set(centre.X+x, centre.Y+y, []color.Color{color.RGBA{0, 255, 0, 255}, inks['r']}[j])
				}
			}
		}
		encoder := png.Encode
		if i%3 == 0 {
			encoder = func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: 90}) }
		}
		doc := read(t, encode(encoder, p), none)
		clean.Starts, clean.Goals = doc.Starts, doc.Goals
		if got, want := solve(t, doc).Length, solve(t, clean).Length; math.Abs(got-want) > 4 {
			t.Errorf("maze %d: got %g, want %g", i, got, want)
		}
	}
}

func TestTheMarginOfARoundMaze(t *testing.T) {
	p, centre := newPage(), image.Pt(60, 70)
	distance := func(at image.Point) float64 { return math.Hypot(float64(at.X-centre.X), float64(at.Y-centre.Y)) }
	for i := range pageSide * pageSide {
		at := image.Pt(i%pageSide, i/pageSide)
		if r := distance(at); r < 50 && int(r)%10 >= 7 && (at.X < centre.X || at.X > centre.X+4) {
			p.Set(at.X, at.Y, color.Black)
		}
	}
	p.fill(image.Rect(20, 4, 70, 8), color.Black) // a caption
	open, closed := read(t, encode(png.Encode, p), none), read(t, encode(png.Encode, p), opts{Margin: mapio.MarginBedrock})
	if open.InMargin == nil || closed.InMargin != nil {
		t.Fatal("a margin of floor must be reported, and no other")
	}
	for i := range pageSide * pageSide {
		at := image.Pt(i%pageSide, i/pageSide)
		isBedrock := closed.Map.At(at).Kind == sapper.Bedrock
		if r := distance(at); isBedrock != open.InMargin(at) || r < 49 && isBedrock || r >= 50 && !isBedrock {
			t.Fatalf("%v, at %g from the centre, is wrong", at, r)
		}
	}
}

func TestARoomAmongObstaclesIsNoMaze(t *testing.T) {
	random, p := rand.New(rand.NewPCG(13, 14)), newPage()
	for range 150 {
		p.fill(image.Rect(0, 0, 3, 3).Add(image.Pt(random.IntN(pageSide), random.IntN(pageSide))), color.Black)
	}
	room := printedMaze{image.Pt(40, 40), image.Pt(4, 4), 1, 7}
	p.fill(room.box().Inset(-3), color.White)
	room.print(p, random, image.Pt(0, -1), image.Pt(4, 3))
	if doc := read(t, encode(png.Encode, p), none); doc.Starts != nil || doc.InMargin != nil || countKinds(doc)[sapper.Bedrock] > 0 {
		t.Errorf("got the starts %v and the notes %q", doc.Starts, doc.Notes)
	}
}
