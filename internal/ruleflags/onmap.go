package ruleflags

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/metres"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/mapio"
)

// FitTo completes the terms with what a map's file implies, or says why they do not go with that map.
func (f *Flags) FitTo(doc *mapio.Document, t *Terms) (err error) {
	r := &t.Rules
	r.Moves, err = f.MovesOn(doc)
	if err != nil {
		return err
	}
	r.Terrain = doc.Terrain
	oblong := "--cell-size"
	if !f.Has("cell-size") {
		r.CellWidth, r.CellHeight, oblong = doc.CellWidth, doc.CellHeight, "the grid's dx and dy, which imply --cell-size,"
	}
	if r.Tobler && doc.World != nil {
		r.RunScale = metres.PerLength(doc.World.Resolution, *r)
	}
	shape, isOblong := doc.Map.Shape(), r.CellWidth+r.CellHeight > 0
	return cmp.Or(checkFacing(t), firstOf([]conflict{
		{isOblong && r.Moves >= sapper.HexOddR, "hexagons and " + oblong + " do not go together"},
		{isOblong && f.Has("diagonal"), "--diagonal and " + oblong + " do not go together: a diagonal is then √(W² + H²)"},
		{isOblong && r.Size > 1, "--size and " + oblong + " do not go together"},
		{shape.Wrap != sapper.NoWrap && r.Size > 1, "--size does not go with --wrap"},
		{shape.Depth > 1 && r.Size > 1, "--size does not go with floors, from --depth or an array of three dimensions"},
		{r.Size > 1 && len(doc.Map.Fences()) > 0, "--size does not go with thin walls, which the map's file has: its rails, or shapes that lie between the centres of cells"},
		{shape.Depth == 1 && r.Vertical > 0, "--vertical needs a map with floors: give --depth, or an array of three dimensions"},
	}))
}

// MovesOn returns the moves on a map, whose file may imply a layout of hexagons.
func (f *Flags) MovesOn(doc *mapio.Document) (sapper.Moves, error) {
	implied := doc.Moves
	if implied == sapper.Four && f.moves == "6" && !f.Has("hex") {
		implied = doc.Indented
	}
	if implied == sapper.Four {
		return f.chosenMoves(), firstOf([]conflict{{f.Has("hex") && !f.Has("moves"), hexNeedsSix}})
	}
	layout := hexLayouts[implied-sapper.HexOddR]
	switch {
	case f.Has("moves") && f.moves != "6" || f.Has("hex") && f.hex != layout:
		return 0, fmt.Errorf("the map is of hexagons, laid out as %s; leave out --moves and --hex", layout)
	case f.direct.Rules.Size > 1:
		return 0, errors.New("--size does not go with a map of hexagons: a unit larger than one cell is a square")
	}
	return implied, nil
}

func checkFacing(t *Terms) error {
	directions, _ := model.DirectionsOf(t.Rules.Moves)
	layout := model.LayoutOf(t.Rules.Moves)
	switch _, ok := layout.FacingOf(t.Facing, directions); {
	case ok:
		return nil
	case layout == geom.Squares:
		return fmt.Errorf("--facing %v needs --moves 8", t.Facing)
	}
	return fmt.Errorf("--facing %v: these hexagons have a corner there, not a side", t.Facing)
}
