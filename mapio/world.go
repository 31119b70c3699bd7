package mapio

import (
	"cmp"
	"fmt"
	"image"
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
}

func (w *World) cellHeight() float64 { return cmp.Or(w.ResolutionY, w.Resolution) }

// Cell returns the cell that holds the point x,y, or an error if it lies
// outside the map.
func (w *World) Cell(x, y float64) (image.Point, error) {
	right, up := (x-w.OriginX)/w.Resolution, (y-w.OriginY)/w.cellHeight()
	width, height := float64(w.Size.X), float64(w.Size.Y)
	if right >= 0 && right < width && up >= 0 && up < height {
		return image.Pt(int(right), w.Size.Y-1-int(up)), nil
	}
	return image.Point{}, fmt.Errorf("%.10g,%.10g is outside the map, which runs from %.10g,%.10g to %.10g,%.10g in metres",
		x, y, w.OriginX, w.OriginY, w.OriginX+width*w.Resolution, w.OriginY+height*w.cellHeight())
}

// Centre returns the centre of cell p, in metres.
func (w *World) Centre(p image.Point) (x, y float64) {
	right, up := float64(p.X)+0.5, float64(w.Size.Y-p.Y)-0.5
	// The conversions forbid a fused multiply-add, so all machines agree.
	return w.OriginX + float64(right*w.Resolution), w.OriginY + float64(up*w.cellHeight())
}
