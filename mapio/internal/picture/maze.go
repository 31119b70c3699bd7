package picture

import (
	"image"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/mapio/internal/draft"
)

// A maze is what a picture's outer wall encloses, with that wall. The rest is the margin.
type maze struct {
	outline
	gaps []image.Point // the ways in through a rectangular wall, in reading order
	// isWalled says that the outline is at least two thirds wall. If not, the picture may be no maze.
	isWalled bool
}

func isWall(m *sapper.Map, p image.Point) bool { return m.At(p).Kind == sapper.Wall }

// findMaze is given the least rectangle that holds every wall. On a clean picture that is the
// maze. Otherwise the maze is sought among the largest connected walls, which must then have more
// ink than the captions and marks that lie outside.
func findMaze(m *sapper.Map, walled image.Rectangle) maze {
	whole, sides := rectangularMaze(m, walled), sidesOf(walled)
	if len(whole.gaps) == 2 && !slices.ContainsFunc(sides[:], func(side image.Rectangle) bool { return !isHalfWall(m, side) }) {
		return whole
	}
	largest, ink := ranking{measure: func(b blob) int { return area(b.box) }}, 0
	eachBlob(walled, func(p image.Point) bool { return isWall(m, p) }, func(b blob) {
		largest.add(b)
		ink += b.pixels
	})
	var found []maze
	for seed := range min(len(largest.blobs), 2) { // The largest may be a frame round the page.
		box := withOtherParts(largest.blobs[seed].box, largest.blobs[seed+1:])
		if len(whole.gaps) > 0 && 3*area(box) < 2*area(walled) {
			continue // It is a fragment of a maze with many gaps.
		}
		z := rectangularMaze(m, trimmed(m, box))
		if !z.isWalled {
			z.outline = hullOf(m, box) // for a round maze
		}
		walls, edgeWalls, edgeFloor := z.count(m)
		z.isWalled = edgeWalls >= 2*edgeFloor && shorterSide(box) >= 3
		if z.isWalled && 2*walls > ink {
			found = append(found, z)
		}
	}
	switch {
	case len(found) > 0:
		return slices.MaxFunc(found, func(a, b maze) int { return a.likeness() - b.likeness() })
	case whole.isWalled:
		return whole
	}
	return maze{outline: hullOf(m, walled)}
}

// likeness ranks the candidates: a maze has two gaps, or at least some, and a frame has none.
func (z maze) likeness() int { return bit.If(len(z.gaps) > 0) + bit.If(len(z.gaps) == 2) }

// withOtherParts adds to the box of one wall those of the walls that the ways through the maze
// cut off from it. Each carries on a side of the outer wall, and is no mere line or letter.
//
//	AAAA BBBB    The way from the top to the bottom parts the walls into A and B.
//	A  A    B    Their boxes overlap, unless the way is straight, and they share
//	A    BBBB    their top and bottom lines.
//	AAAAAA  B
func withOtherParts(box image.Rectangle, others []blob) image.Rectangle {
	for range 2 { // One part may bring another into line.
		for _, other := range others {
			o := other.box
			inLine := bit.If(o.Min.X == box.Min.X) + bit.If(o.Max.X == box.Max.X) + bit.If(o.Min.Y == box.Min.Y) + bit.If(o.Max.Y == box.Max.Y)
			isLarge := 4*shorterSide(o) >= shorterSide(box)
			isLongAndBent := 4*longerSide(o) >= longerSide(box) && area(o) > other.pixels
			isNear := o.Overlaps(box.Inset(-1 - longerSide(box)/4))
			if o.Overlaps(box) && (isLarge || inLine > 0) || inLine > 0 && isLongAndBent && isNear {
				box = box.Union(o)
			}
		}
	}
	return box
}

// sidesOf returns the outermost lines of r, in the order of inwards.
func sidesOf(r image.Rectangle) [4]image.Rectangle {
	sides := [4]image.Rectangle{r, r, r, r}
	sides[0].Max.X, sides[1].Max.Y, sides[2].Min.X, sides[3].Min.Y = r.Min.X+1, r.Min.Y+1, r.Max.X-1, r.Max.Y-1
	return sides
}

var inwards = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func isHalfWall(m *sapper.Map, line image.Rectangle) bool {
	walls := 0
	for p := range pointsOf(line) {
		walls += bit.If(isWall(m, p))
	}
	return 2*walls >= longerSide(line)
}

// couldBeOuterWall allows a wide gap in a line that runs from one wall to another.
func couldBeOuterWall(m *sapper.Map, line image.Rectangle) bool {
	return isHalfWall(m, line) || isWall(m, line.Min) && isWall(m, line.Max.Sub(image.Pt(1, 1)))
}

// trimmed moves each side of the box in to the first line that could be the outer wall, and so
// cuts off a mark that touches the maze. A side that has no such line within a quarter stays.
func trimmed(m *sapper.Map, box image.Rectangle) image.Rectangle {
	var depths [4]int
	for i, side := range sidesOf(box) {
		for depth := range []int{box.Dx(), box.Dy()}[i%2]/4 + 1 {
			if couldBeOuterWall(m, side.Add(inwards[i].Mul(depth))) {
				depths[i] = depth
				break
			}
		}
	}
	return image.Rectangle{box.Min.Add(image.Pt(depths[0], depths[1])), box.Max.Sub(image.Pt(depths[2], depths[3]))}
}

// markMaze gives the draft its start and goal, from the spots or else the gaps, and settles the margin.
func markMaze(d *draft.Draft, z maze, spots []image.Point, o Options) error {
	closes := !o.MarginIsFloor
	ends := spots
	switch {
	case spots != nil:
		if closes && len(z.gaps) == 2 {
			ends = []image.Point{z.entranceFor(d, spots[0]), z.entranceFor(d, spots[1])}
		}
		closes = closes && z.isWalled && z.holds(ends[0]) && z.holds(ends[1])
	case len(z.gaps) == 2:
		ends = z.gaps
	default:
		closes = false
	}
	if ends != nil {
		d.Starts, d.Goals = ends[:1:1], ends[1:]
	}
	switch {
	case z.covers(d.Map.Bounds()):
		return nil
	case !closes && !o.MarginIsBedrock:
		if z.isWalled {
			d.InMargin = func(p image.Point) bool { return !z.holds(p) }
		}
		return nil
	case !o.MarginIsBedrock:
		d.Notef("the margin round the maze is bedrock, so that the route cannot go round the outside; %v opens it", advice.Margin.Set("floor"))
	}
	return z.closeMargin(d.Map)
}

// entranceFor returns the spot or, if that is drawn outside the maze, the gap nearest to it.
func (z maze) entranceFor(d *draft.Draft, spot image.Point) image.Point {
	if z.holds(spot) {
		return spot
	}
	gap := z.gaps[0]
	if squaredDistance(spot, z.gaps[1]) < squaredDistance(spot, gap) {
		gap = z.gaps[1]
	}
	d.Notef("the spot at %d,%d is outside the maze, so the gap at %d,%d stands for it", spot.X, spot.Y, gap.X, gap.Y)
	return gap
}

func (z maze) closeMargin(m *sapper.Map) error {
	size := m.Bounds().Max
	for y := range size.Y {
		inside := z.row(y)
		for x := 0; x < size.X; x++ {
			if x == inside.left && inside.left < inside.right {
				x = inside.right - 1
			} else if err := m.Set(image.Pt(x, y), sapper.Cell{Kind: sapper.Bedrock}); err != nil {
				return err
			}
		}
	}
	return nil
}
