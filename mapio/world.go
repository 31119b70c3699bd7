package mapio

import (
	"cmp"
	"fmt"
	"image"
	"math"
)

// A World relates the cells of a ROS map to metres in the map's frame, where y
// points up. Like Nav2's costmaps, it ignores the origin's yaw. For an ESRI grid,
// the grid's own unit stands for the metre. All the floors of a map lie in the same place, so
// a cell is here the x and y of [sapper.Map.Locate].
type World struct {
	// Resolution is the width of a cell in metres, and so what a length of 1 spans.
	Resolution float64
	// ResolutionY is the height of an oblong cell. It is 0 for a square one.
	ResolutionY float64
	// OriginX and OriginY place the outer corner of the bottom left cell.
	OriginX, OriginY float64
	// Size is the width and height of the map, or of one floor, in cells.
	Size image.Point
	// FromTop puts a point on the line between two rows in the lower one, as GDAL does with an
	// ESRI grid. Otherwise it is in the upper one, as in Nav2.
	FromTop bool
}

func (w *World) cellHeight() float64 { return cmp.Or(w.ResolutionY, w.Resolution) }

// Cell returns the cell that holds the point x,y, or an error if it lies
// outside the map.
func (w *World) Cell(x, y float64) (image.Point, error) {
	if cell, ok := w.locate(x, y); ok {
		return cell, nil
	}
	return image.Point{}, fmt.Errorf("%.10g,%.10g is outside the map, which runs from %.10g,%.10g to %.10g,%.10g in metres",
		x, y, w.OriginX, w.OriginY, w.OriginX+float64(w.Size.X)*w.Resolution, w.top())
}

func (w *World) top() float64 { return w.OriginY + float64(float64(w.Size.Y)*w.cellHeight()) }

func (w *World) locate(x, y float64) (cell image.Point, isInside bool) {
	right, up := (x-w.OriginX)/w.Resolution, (y-w.OriginY)/w.cellHeight()
	lastRow := float64(w.Size.Y - 1)
	row := lastRow - math.Floor(up)
	if w.FromTop && up >= 0 { // The bottom edge is inside too.
		row = min(math.Floor((w.top()-y)/w.cellHeight()), lastRow)
	}
	return image.Pt(int(right), int(row)), right >= 0 && right < float64(w.Size.X) && row >= 0 && row <= lastRow
}

// Centre returns the centre of cell p, in metres.
func (w *World) Centre(p image.Point) (x, y float64) {
	right, up := float64(p.X)+0.5, float64(w.Size.Y-p.Y)-0.5
	// The conversions forbid a fused multiply-add, so all machines agree.
	return w.OriginX + float64(right*w.Resolution), w.OriginY + float64(up*w.cellHeight())
}
