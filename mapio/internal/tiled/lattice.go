package tiled

import (
	"errors"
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
	objectSpace    affine     // from the coordinates that objects are saved in
	usualAlignment string     // of a tile that is an object
}

func latticeOf(m *tmx.Map) (lattice, error) {
	size := m.TileSize
	l := lattice{tileSize: size, objectSpace: identity, usualAlignment: "bottomleft"}
	toMiddle := shift(tmx.Vector{X: 0.5, Y: 0.5})
	switch m.Orientation {
	case "orthogonal", "oblique", "":
		l.centres = toMiddle.then(scale(size.X, size.Y))
	case "isometric":
		l.objectSpace, l.usualAlignment = isometric(size), "bottom"
		l.centres = toMiddle.then(scale(size.Y, size.Y)).then(l.objectSpace)
	case "hexagonal":
		l.setHexagons(m)
	default:
		return l, fmt.Errorf("the map's orientation is %s; only orthogonal, isometric and hexagonal maps are read", input.Quote(m.Orientation))
	}
	return l, nil
}

// isometric projects a space in which a cell is a square as high as its diamond.
func isometric(diamond tmx.Vector) affine {
	across := diamond.X / diamond.Y / 2
	return affine{x: tmx.Vector{X: across, Y: 0.5}, y: tmx.Vector{X: -across, Y: 0.5}}
}

// setHexagons rounds to whole pixels where Tiled does.
func (l *lattice) setHexagons(m *tmx.Map) {
	var side tmx.Vector
	l.layout, side.Y = geom.OddR, m.HexSide
	if m.StaggerAxis == "x" {
		l.layout, side = geom.OddQ, tmx.Vector{X: m.HexSide}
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

func (l *lattice) isHexagonal() bool { return l.layout != geom.Squares }

// movesFrom returns the moves that the map implies, once a corner has become cell 0,0.
func (l *lattice) movesFrom(corner image.Point) sapper.Moves {
	if l.isHexagonal() && l.layout.IsShifted(corner) != l.layout.IsShifted(image.Point{}) {
		return model.HexMoves(otherParity[l.layout])
	}
	return model.HexMoves(l.layout)
}

func (l *lattice) centre(cell image.Point) tmx.Vector {
	centre := l.centres.apply(tmx.Vector{X: float64(cell.X), Y: float64(cell.Y)})
	if l.isHexagonal() && l.layout.IsShifted(cell) {
		return shift(l.stagger).apply(centre)
	}
	return centre
}

// eachCellIn visits the cells of a region whose centres lie in the shape.
func (r *reader) eachCellIn(s shape, region image.Rectangle, visit func(image.Point) error) error {
	if !s.hasArea() {
		return nil
	}
	toCells, ok := r.centres.inverse()
	if !ok {
		return errors.New("the map lacks its tilewidth or tileheight, which place its shapes")
	}
	fromScreen, ok := s.toScreen.inverse()
	if !ok {
		return nil
	}
	least, most := s.boundsUnder(s.toScreen.then(toCells))
	clamp := func(v float64) int { return int(min(max(v, -1<<30), 1<<30)) }
	// A cell's margin allows for the stagger, and for rounding toward 0.
	near := image.Rect(clamp(least.X)-1, clamp(least.Y)-1, clamp(most.X)+2, clamp(most.Y)+2).Intersect(region)
	err := r.testsLeft.spend(area(near) * int64(1+len(s.Corners)/4))
	for y := near.Min.Y; y < near.Max.Y; y++ {
		for x := near.Min.X; x < near.Max.X && err == nil; x++ {
			if p := image.Pt(x, y); s.contains(fromScreen.apply(r.centre(p))) {
				err = visit(p)
			}
		}
	}
	return err
}
