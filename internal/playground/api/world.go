package api

import (
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/model"
)

// A world is a Scene that has been checked, in the terms of package sapper.
type world struct {
	Scene
	m       *sapper.Map
	rules   sapper.Rules
	budget  int64
	problem *judge.Problem // nil if the scene names none

	// finder makes one on the first call. It fails on rules that do not go together, but such
	// a scene can still be saved and opened.
	finder func() (*sapper.Finder, error)
}

func (s Scene) build() (*world, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	w := &world{Scene: s, budget: sapper.Unlimited, rules: s.Rules.inEffect()}
	w.finder = sync.OnceValues(w.newFinder)
	if s.Rules.Budget != nil {
		w.budget = *s.Rules.Budget
	}
	var err error
	if s.Problem != "" {
		w.problem, err = judge.Lookup(s.Problem)
		if err != nil {
			return nil, err
		}
		w.Problem = w.problem.Name
	}
	err = w.fillMap()
	if err != nil {
		return nil, err
	}
	err = w.addPassages()
	if err != nil {
		return nil, err
	}
	if last := s.Width*s.Height - 1; w.isLine() && w.index(image.Point(s.To)) == last {
		return nil, fmt.Errorf("a route may pass the goal by one, so the goal cannot be the last number, %d", last)
	}
	return w, nil
}

func (w *world) newFinder() (*sapper.Finder, error) {
	if err := w.checkUnit(); err != nil {
		return nil, err
	}
	finder, err := sapper.NewFinder(w.m, w.rules)
	if err == nil {
		finder.SetMemoryLimit(memoryLimit)
	}
	return finder, err
}

// fillMap gives the rules only the terrain that the map uses, so that a tile
// left in the palette does not cost the scene its tuned engine.
func (w *world) fillMap() (err error) {
	w.m, err = sapper.NewMap(w.Width, w.Height)
	if err != nil {
		return err
	}
	cells := make([]sapper.Cell, len(w.Palette))
	special := make([]bool, len(w.Palette))
	for i, tile := range w.Palette {
		cells[i].Kind = sapper.Kind(slices.Index(kinds, tile.Kind))
		special[i] = tile.Cost != 1 || tile.Strength != 1
	}
	row := make([]sapper.Kind, w.Width)
	for y := range w.Height {
		for x := range row {
			i := w.tileAt(y*w.Width + x)
			if i >= len(cells) {
				return fmt.Errorf("cell %d,%d holds tile %d, but the palette has %d", x, y, i, len(cells))
			}
			row[x] = cells[i].Kind
			if !special[i] {
				continue
			}
			if err := w.lay(image.Pt(x, y), w.Palette[i], &cells[i]); err != nil {
				return err
			}
		}
		if err := w.m.SetRow(y, row); err != nil {
			return err
		}
	}
	return nil
}

// lay gives a cell its tile's cost and strength. The cell that stands for the tile gets a terrain at its first use.
func (w *world) lay(at image.Point, tile Tile, cell *sapper.Cell) error {
	if tile.needsLayer() {
		return w.m.Costs().Set(at, tile.Cost)
	}
	if cell.Terrain == 0 {
		cell.Terrain = w.addTerrain(tile)
	}
	return w.m.Set(at, *cell)
}

// needsLayer reports whether the cost is one that a raster may have, but no terrain. Only plain floor may have one.
func (t Tile) needsLayer() bool { return t.Cost < sapper.MinCost || t.Cost > sapper.MaxCost }

func (w *world) addTerrain(tile Tile) uint32 {
	if w.rules.Terrain == nil {
		w.rules.Terrain = []sapper.Terrain{{}}
	}
	w.rules.Terrain = append(w.rules.Terrain, sapper.Terrain{Cost: tile.Cost, Strength: tile.Strength})
	return uint32(len(w.rules.Terrain) - 1)
}

func (w *world) addPassages() error {
	for _, l := range w.Links {
		link := sapper.Link{From: image.Point(l.From), To: image.Point(l.To), Length: l.Length, Instant: l.Length == 0, Price: l.Price}
		if err := w.m.AddLink(link); err != nil {
			return err
		}
	}
	for _, wall := range w.thinWallsInEffect() {
		if err := w.m.AddThinWall(image.Point(wall[0]), image.Point(wall[1])); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(w.Palette, Tile.isOneWay) {
		return nil
	}
	for cell := range w.Width * w.Height {
		if heading, ok := w.layout().Facing(w.Palette[w.tileAt(cell)].OneWay); ok {
			at := image.Pt(cell%w.Width, cell/w.Width)
			if err := w.m.AddOneWay(at, w.layout().Moved(at, heading), w.rules.Moves); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t Tile) isOneWay() bool { return t.OneWay != "" }

func (w *world) layout() geom.Layout { return model.LayoutOf(w.rules.Moves) }

func (w *world) thinWallsInEffect() [][2]Point {
	return slices.DeleteFunc(slices.Clone(w.ThinWalls), func(wall [2]Point) bool {
		return w.layout().Steps(image.Point(wall[0]), image.Point(wall[1])) != 1
	})
}

// isLine reports whether the cells stand for the numbers of a problem with no grid.
func (w *world) isLine() bool { return w.problem != nil && !w.problem.HasGrid() }
