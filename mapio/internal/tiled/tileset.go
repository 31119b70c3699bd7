package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// maxFiles bounds the tilesets, and the templates.
const maxFiles = 1 << 12

// A tileset has its faults reported only when the map uses one of its tiles.
type tileset struct {
	tmx.Tileset
	err   error
	used  map[uint32]*tile // by local ID
	plain *tile            // stands for each that the file says nothing of
}

// A tile is what one does to its cell. Its shapes are those that make walls.
type tile struct {
	tmx.Tile
	set     *tileset
	verdict verdict
	terrain sapper.Terrain // with 0 for what it leaves as it is
}

func (r *reader) loadTilesets(sets []tmx.Tileset) error {
	r.survey = survey{usedTiles: map[uint32]bool{}, unread: map[string]bool{}, properties: map[string]bool{}}
	for _, listed := range r.Tiles {
		if listed < 1 {
			return advice.Errorf("%v is not a global tile ID: they start at 1", advice.Tiles.Set([]int{listed}))
		}
		r.survey.usedTiles[listedID(listed)] = false
	}
	if len(sets) > maxFiles {
		return fmt.Errorf("the map is past the limit of %d tilesets", maxFiles)
	}
	for _, parsed := range sets {
		if parsed.FirstID == 0 {
			return errors.New("a tileset lacks its firstgid")
		}
		r.tilesets = append(r.tilesets, r.loadTileset(parsed))
	}
	slices.SortStableFunc(r.tilesets, func(s, t *tileset) int { return cmp.Compare(s.FirstID, t.FirstID) })
	// An ID below them all is of a tileset that says nothing.
	r.tilesets = slices.Insert(r.tilesets, 0, r.loadTileset(tmx.Tileset{}))
	return nil
}

func listedID(tile int) uint32 { return uint32(min(tile, math.MaxInt32)) }

func (r *reader) loadTileset(parsed tmx.Tileset) *tileset {
	set := &tileset{Tileset: parsed, used: map[uint32]*tile{}}
	// Tiled's own tileset for automapping is a resource of the program, and marks no walls.
	if source := parsed.Source; source != "" && !strings.HasPrefix(source, ":/") && !strings.HasPrefix(source, "qrc:") {
		file := r.readTileset(source)
		set.Tileset, set.err = file.Tileset, file.err
		set.FirstID = parsed.FirstID
	}
	set.TileSize = cmp.Or(set.TileSize, r.tileSize)
	set.plain = &tile{Tile: tmx.Tile{Size: set.TileSize}, set: set}
	for _, t := range set.Tiles {
		if v, _ := r.judge(t.Properties); v == saysWall { // The author's way of marking is known, even if no such tile is placed.
			r.survey.isMarked = true
		}
	}
	return set
}

func (r *reader) readTileset(name string) *tileset {
	if file := r.files[name]; file != nil {
		return file
	}
	file := &tileset{}
	data, err := r.ReadNamed(name)
	if err == nil {
		file.Tileset, err = tmx.ParseTileset(data, r.Memory)
	}
	if r.files[name] = file; err != nil {
		file.err = fmt.Errorf("tileset %s: %w", input.Quote(name), err)
	}
	return file
}

// tileOf returns the tile with a global ID, which belongs to the last tileset that starts at or below it.
func (r *reader) tileOf(id uint32) (*tile, error) {
	set := r.tilesets[sort.Search(len(r.tilesets), func(i int) bool { return r.tilesets[i].FirstID > id })-1]
	_, isListed := r.survey.usedTiles[id]
	if isListed {
		r.survey.usedTiles[id] = true
	}
	return r.use(set, id-set.FirstID, isListed)
}

// use works out what a tile means, when the map first has it.
func (r *reader) use(set *tileset, local uint32, isListed bool) (*tile, error) {
	if t := set.used[local]; t != nil || set.err != nil {
		return t, set.err
	}
	parsed, described := set.Tiles[local]
	if !described && !isListed {
		return set.plain, nil
	}
	t := &tile{Tile: parsed, set: set}
	t.Size = cmp.Or(t.Size, set.TileSize)
	var err error
	if t.verdict, err = r.judge(t.Properties); err == nil {
		t.terrain, err = terrainOf(t.Properties)
	}
	if err != nil {
		return nil, fmt.Errorf("tile %d of the tileset with firstgid %d: %w", local, set.FirstID, err)
	}
	if isListed {
		t.verdict = saysWall
	}
	t.Shapes = slices.DeleteFunc(slices.Clone(t.Shapes), func(o tmx.Object) bool {
		return r.judgeLeniently("a collision shape", o.Properties, saysWall) == saysFloor || t.verdict == saysFloor
	})
	if r.remark(t.Properties, t.verdict == saysWall); t.terrain.Strength != 0 && t.verdict != saysWall && len(t.Shapes) == 0 {
		r.noteOnce("some tiles have a strength but no true collides or solid property; they are walls only on a wall layer")
	}
	set.used[local] = t
	return t, nil
}
