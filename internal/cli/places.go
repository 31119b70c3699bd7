package cli

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/metres"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/mapio"
)

// places say how a map's points are written, and how far apart they are.
type places struct {
	world      *mapio.World // of a ROS map or an ESRI grid, whose answers gain metres
	inMetres   bool         // text gives points in metres, as the user did
	isWeighted bool         // by costs, turns or climbs, so a route's length is not the distance that it covers
	shape      geom.Topology
	// As in the rules: 0 means 1.
	cellWidth, cellHeight float64
	metresPerLength       float64
}

func newPlaces(doc *mapio.Document, r sapper.Rules, inMetres bool) (places, error) {
	size, shape := doc.Map.Bounds().Max, doc.Map.Shape()
	topology, err := geom.Topology{Width: size.X, Height: size.Y, Layout: model.LayoutOf(r.Moves)}.Shaped(shape.Depth, shape.Wrap)
	if err := cmp.Or(err, topology.CheckLayout()); err != nil {
		return places{}, fmt.Errorf("--wrap and --depth must keep the hexagons' pattern: %w", err)
	}
	pl := places{world: doc.World, inMetres: inMetres, shape: topology, cellWidth: r.CellWidth, cellHeight: r.CellHeight}
	if doc.World != nil {
		pl.metresPerLength = metres.PerLength(doc.World.Resolution, r)
	}
	return pl, nil
}

func (pl places) hasFloors() bool { return pl.shape.FloorRows != 0 }

// onFloor returns a cell's place on its floor, and the number of that.
func (pl places) onFloor(at image.Point) (_ image.Point, z int) {
	z = pl.shape.FloorOf(at.Y)
	return image.Pt(at.X, at.Y-z*pl.shape.FloorRows), z
}

// appendPlace appends x,y in the unit of the question, and then any z.
func (pl places) appendPlace(b []byte, at image.Point) []byte {
	at, z := pl.onFloor(at)
	if pl.inMetres {
		x, y := pl.world.Centre(at)
		b = appendMetres(append(appendMetres(b, x), ','), y)
	} else {
		b = strconv.AppendInt(append(strconv.AppendInt(b, int64(at.X), 10), ','), int64(at.Y), 10)
	}
	if pl.hasFloors() {
		b = strconv.AppendInt(append(b, ','), int64(z), 10)
	}
	return b
}

func (pl places) placeText(at image.Point) string { return string(pl.appendPlace(nil, at)) }

// cellText is placeText in cells, whatever the unit of the question.
func (pl places) cellText(at image.Point) string {
	pl.inMetres = false
	return pl.placeText(at)
}

// appendPlaceJSON appends the keys of a cell.
func (pl places) appendPlaceJSON(b []byte, at image.Point) []byte {
	at, z := pl.onFloor(at)
	b = strconv.AppendInt(append(b, `"x":`...), int64(at.X), 10)
	b = strconv.AppendInt(append(b, `,"y":`...), int64(at.Y), 10)
	if pl.hasFloors() {
		b = strconv.AppendInt(append(b, `,"z":`...), int64(z), 10)
	}
	if pl.world != nil {
		x, y := pl.world.Centre(at)
		b = appendMetres(append(b, `,"world_x":`...), x)
		b = appendMetres(append(b, `,"world_y":`...), y)
	}
	return b
}

// distance returns the length of the straight line between two cells, as seen from above, the shorter way round.
func (pl places) distance(from, to image.Point) float64 {
	from, _ = pl.onFloor(from)
	to, _ = pl.onFloor(to)
	to = pl.shape.Unwrapped(from, to)
	if pl.cellWidth+pl.cellHeight == 0 {
		return pl.shape.Layout.Distance(from, to)
	}
	return math.Hypot(float64(to.X-from.X)*cmp.Or(pl.cellWidth, 1), float64(to.Y-from.Y)*cmp.Or(pl.cellHeight, 1))
}

// metresCovered measures a route on the ground, whatever its cells cost.
func (pl places) metresCovered(r sapper.Route) float64 {
	var length float64
	for i := 1; i < len(r.Steps); i++ {
		length += pl.distance(r.Steps[i-1].At, r.Steps[i].At)
	}
	return length * pl.metresPerLength
}
