package tiled

import (
	"fmt"
	"image"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// A lattice places a map's cells and objects on the screen, where shapes are tested.
type lattice struct {
	tileSize       tmx.Vector
	centres        affine // from a cell's coordinates
	layout         geom.Layout
	stagger        tmx.Vector // of a shifted line of hexagons
	tileFoot       tmx.Vector // from a cell's centre to the bottom left corner of its tile's image
	objectSpace    affine     // from the coordinates that objects are saved in
	usualAlignment string     // of a tile that is an object
	// A staggered map has the layout of hexagons, but its tiles are diamonds.
	hasHexagonalTiles bool
}

func latticeOf(m *tmx.Map) (lattice, error) {
	size := m.TileSize
	l := lattice{tileSize: size, objectSpace: identity, usualAlignment: "bottomleft"}
	toMiddle := shift(tmx.Vector{X: 0.5, Y: 0.5})
	shear := identity
	switch m.Orientation {
	case "oblique":
		if size.X > 0 && size.Y > 0 {
			shear.x.Y, shear.y.X = m.Skew.Y/size.X, m.Skew.X/size.Y
		}
		fallthrough
	case "orthogonal", "":
		l.centres, l.objectSpace = toMiddle.then(scale(size.X, size.Y)).then(shear), shear
	case "isometric":
		l.objectSpace, l.usualAlignment = isometric(size), "bottom"
		l.centres = toMiddle.then(scale(size.Y, size.Y)).then(l.objectSpace)
	case "hexagonal":
		l.setHexagons(m, m.HexSide)
		l.hasHexagonalTiles = true
	case "staggered":
		l.setHexagons(m, 0)
	default:
		return l, fmt.Errorf("the map's orientation %s is not one of Tiled's", input.Quote(m.Orientation))
	}
	l.tileFoot = shear.apply(tmx.Vector{X: -l.tileSize.X / 2, Y: l.tileSize.Y / 2})
	return l, nil
}

// isometric projects a space in which a cell is a square as high as its diamond.
func isometric(diamond tmx.Vector) affine {
	across := diamond.X / diamond.Y / 2
	return affine{x: tmx.Vector{X: across, Y: 0.5}, y: tmx.Vector{X: -across, Y: 0.5}}
}

// setHexagons rounds to whole pixels where Tiled does.
func (l *lattice) setHexagons(m *tmx.Map, sideLength float64) {
	var side tmx.Vector
	l.layout, side.Y = geom.OddR, sideLength
	if m.StaggerAxis == "x" {
		l.layout, side = geom.OddQ, tmx.Vector{X: sideLength}
	}
	if m.StaggerIndex == "even" {
		l.layout = otherParity[l.layout]
	}
	slope := tmx.Vector{X: math.Floor((m.TileSize.X - side.X) / 2), Y: math.Floor((m.TileSize.Y - side.Y) / 2)}
	l.tileSize = tmx.Vector{X: side.X + 2*slope.X, Y: side.Y + 2*slope.Y}
	step := scale(l.tileSize.X, side.Y+slope.Y)
	l.stagger = (tmx.Vector{X: slope.X})
	if !l.layout.ShiftsRows() {
		step, l.stagger = scale(side.X+slope.X, l.tileSize.Y), tmx.Vector{Y: slope.Y}
	}
	l.centres = step.then(shift(tmx.Vector{X: l.tileSize.X / 2, Y: l.tileSize.Y / 2}))
}

var otherParity = [...]geom.Layout{geom.OddR: geom.EvenR, geom.EvenR: geom.OddR, geom.OddQ: geom.EvenQ, geom.EvenQ: geom.OddQ}

func parityOf(cell image.Point) image.Point { return image.Pt(cell.X&1, cell.Y&1) }

// movesFrom returns the moves that the map implies, once a corner has become cell 0,0.
func (l *lattice) movesFrom(corner image.Point) sapper.Moves {
	if l.layout.IsShifted(corner) != l.layout.IsShifted(image.Point{}) {
		return model.HexMoves(otherParity[l.layout])
	}
	return model.HexMoves(l.layout)
}

func (l *lattice) centre(cell image.Point) tmx.Vector {
	centre := l.centres.apply(tmx.Vector{X: float64(cell.X), Y: float64(cell.Y)})
	if l.layout.IsShifted(cell) {
		return shift(l.stagger).apply(centre)
	}
	return centre
}

// cellsMoved returns the way from a cell to the one whose centre is nearest after an offset in pixels.
// Of two that are as near, it takes the shorter way.
func (l *lattice) cellsMoved(cell image.Point, offset tmx.Vector) (way image.Point) {
	toCells, ok := l.centres.inverse()
	if !ok || offset == (tmx.Vector{}) {
		return way
	}
	const shortening = 1 - 1e-9
	target := shift(l.centre(cell)).apply(scale(shortening, shortening).apply(offset))
	least, near := math.Inf(1), cellsNear(toCells, target)
	for y := near.Min.Y; y < near.Max.Y; y++ {
		for x := near.Min.X; x < near.Max.X; x++ {
			centre := l.centre(image.Pt(x, y))
			if distance := math.Hypot((centre.X-target.X)/l.tileSize.X, (centre.Y-target.Y)/l.tileSize.Y); distance < least {
				least, way = distance, image.Pt(x, y).Sub(cell)
			}
		}
	}
	return way
}

// cellsNear returns a box of cells that holds some points, with a margin for the stagger and for rounding.
func cellsNear(toCells affine, points ...tmx.Vector) (near image.Rectangle) {
	whole := func(v float64) int { return int(math.Floor(min(max(v, -1<<29), 1<<29))) }
	for _, point := range points {
		if v := toCells.apply(point); !math.IsNaN(v.X + v.Y) {
			near = near.Union(image.Rect(whole(v.X)-1, whole(v.Y)-1, whole(v.X)+3, whole(v.Y)+3))
		}
	}
	return near
}
