package picture

import (
	"cmp"
	"image"
	"slices"
)

// A blob is a connected set of pixels, in which corners connect too.
type blob struct {
	box    image.Rectangle
	pixels int
}

// eachBlob visits the blobs of the pixels in r that isIn picks out. It is connected-component
// labelling by runs, and keeps two rows at a time, so its memory does not depend on the height.
func eachBlob(r image.Rectangle, isIn func(image.Point) bool, visit func(blob)) {
	var above, row []run
	for y := r.Min.Y; y <= r.Max.Y; y++ { // One row past the end finishes the last blobs.
		// The runs of both rows form a union-find forest, in which those above come first.
		row = append(row[:0], above...)
		for x, next := r.Min.X, 0; x < r.Max.X && y < r.Max.Y; x++ {
			left := x
			for x < r.Max.X && isIn(image.Pt(x, y)) {
				x++
			}
			if x == left {
				continue
			}
			row = append(row, run{left, x, len(row), blob{image.Rect(left, y, x, y+1), x - left}})
			for next < len(above) && above[next].right < left {
				next++
			}
			for i := next; i < len(above) && above[i].left <= x; i++ {
				join(row, len(row)-1, i)
			}
		}
		// A join keeps the later root, so a root that is still above has nothing below it.
		ended := len(above)
		above = above[:0]
		for i, at := range row {
			if root := rootOf(row, i); i >= ended {
				above = append(above, run{at.left, at.right, root - ended, at.blob})
			} else if root == i {
				visit(at.blob)
			}
		}
	}
}

// A run is a stretch of one row. The blob is that of its whole tree, if it is a root.
type run struct {
	left, right, parent int
	blob
}

func rootOf(runs []run, i int) int {
	for runs[i].parent != i {
		runs[i].parent = runs[runs[i].parent].parent
		i = runs[i].parent
	}
	return i
}

// join puts the tree of run i under the root.
func join(runs []run, root, i int) {
	if i = rootOf(runs, i); i != root {
		runs[i].parent = root
		runs[root].blob = blob{runs[root].box.Union(runs[i].box), runs[root].pixels + runs[i].pixels}
	}
}

// A ranking keeps the few blobs that are greatest by some measure, the greatest first.
type ranking struct {
	measure func(blob) int
	blobs   []blob
}

func (r *ranking) add(b blob) {
	const kept = 8
	i := len(r.blobs)
	for i > 0 && r.measure(r.blobs[i-1]) < r.measure(b) {
		i--
	}
	if i < kept {
		r.blobs = slices.Insert(r.blobs[:min(len(r.blobs), kept-1)], i, b)
	}
}

func longerSide(r image.Rectangle) int { return max(r.Dx(), r.Dy()) }

func shorterSide(r image.Rectangle) int { return min(r.Dx(), r.Dy()) }

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func squaredDistance(p, q image.Point) int64 {
	x, y := int64(p.X-q.X), int64(p.Y-q.Y)
	return x*x + y*y
}

func inReadingOrder(p, q image.Point) int { return cmp.Or(p.Y-q.Y, p.X-q.X) }
