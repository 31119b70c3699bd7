package picture

import (
	"image"
	"slices"

	"github.com/sapper/sapper"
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
	whole := rectangularMaze(m, walled)
	if len(whole.gaps) > 0 {
		return whole
	}
	largest, ink := ranking{measure: func(b blob) int { return b.box.Dx() * b.box.Dy() }}, 0
	eachBlob(walled, func(p image.Point) bool { return isWall(m, p) }, func(b blob) {
		largest.add(b)
		ink += b.pixels
	})
	var found []maze
	for seed := range min(len(largest.blobs), 2) { // The largest may be a frame round the page.
		box := withOtherHalf(largest.blobs[seed].box, largest.blobs[seed+1:])
		z := rectangularMaze(m, trimmed(m, box))
		if !z.isWalled {
			z.outline = hullOf(m, box) // for a round maze
		}
		walls, edgeWalls, edgeFloor := z.count(m)
		if z.isWalled = edgeWalls >= 2*edgeFloor && min(box.Dx(), box.Dy()) >= 3; z.isWalled && 2*walls > ink {
			found = append(found, z)
		}
	}
	switch i := slices.IndexFunc(found, func(z maze) bool { return len(z.gaps) == 2 }); {
	case i >= 0:
		return found[i]
	case len(found) > 0:
		return found[0]
	case whole.isWalled:
		return whole
	}
	return maze{outline: hullOf(m, walled)}
}

// withOtherHalf adds to the box of one wall those of the walls that the ways through the maze
// cut off from it. Such a wall is large, and lies against the first, which a caption seldom does.
func withOtherHalf(box image.Rectangle, others []blob) image.Rectangle {
	for _, other := range others {
		o, union := other.box, box.Union(other.box)
		isLarge := 4*min(o.Dx(), o.Dy()) >= min(box.Dx(), box.Dy())
		// Across a straight way through, the halves do not overlap, but are in line.
		inLine := union.Dy() == o.Dy() && union.Dy() == box.Dy() || union.Dx() == o.Dx() && union.Dx() == box.Dx()
		if isLarge && o.Overlaps(box) || inLine && o.Overlaps(box.Inset(-longerSide(box)/2)) {
			box = union
		}
	}
	return box
}

// trimmed moves each side of the box in to the first line that is mostly wall, and so cuts
// off a mark that touches the maze. A side that has no such line within a quarter stays.
func trimmed(m *sapper.Map, box image.Rectangle) image.Rectangle {
	depth := func(line image.Rectangle, inward image.Point, most int) int {
		for i := range most + 1 {
			walls := 0
			for p := range pointsOf(line.Add(inward.Mul(i))) {
				if isWall(m, p) {
					walls++
				}
			}
			if 2*walls > longerSide(line) {
				return i
			}
		}
		return 0
	}
	left, top, right, bottom := box.Min.X, box.Min.Y, box.Max.X, box.Max.Y
	return image.Rect(
		left+depth(image.Rect(left, top, left+1, bottom), image.Pt(1, 0), box.Dx()/4),
		top+depth(image.Rect(left, top, right, top+1), image.Pt(0, 1), box.Dy()/4),
		right-depth(image.Rect(right-1, top, right, bottom), image.Pt(-1, 0), box.Dx()/4),
		bottom-depth(image.Rect(left, bottom-1, right, bottom), image.Pt(0, -1), box.Dy()/4))
}

// markMaze gives the draft its start and goal, from the spots or else the gaps, and settles the margin.
func markMaze(d *draft.Draft, z maze, spots []image.Point, o Options) error {
	closes := !o.MarginIsFloor
	ends := spots
	switch {
	case spots != nil:
		d.Notef("the two spots of colour are floor, and mark the start at %d,%d and the goal at %d,%d", spots[0].X, spots[0].Y, spots[1].X, spots[1].Y)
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
		d.Notef("the margin round the maze is bedrock, so that the route cannot go round the outside; --margin floor opens it")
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
