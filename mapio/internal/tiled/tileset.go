package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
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

// A tileset has its faults reported only when the map uses one of its tiles. Its FirstID is 0 if only templates name it.
type tileset struct {
	tmx.Tileset
	err   error
	used  map[uint32]*tile // by local ID
	plain *tile            // stands for each that the file says nothing of
}

// A tile is what one does to its cell.
type tile struct {
	tmx.Tile
	set      *tileset
	shapes   []shape // that make walls, in the pixels of its image
	isListed bool    // in Options.Tiles
	verdict  verdict
	terrain  sapper.Terrain // with 0 for what it leaves as it is
	fault    error          // in its properties, which an object may override
}

func (r *reader) loadTilesets(sets []tmx.Tileset) error {
	for _, listed := range r.Tiles {
		if listed < 1 {
			return advice.Errorf("%v is not a global tile ID: they start at 1", advice.Tiles.Set([]int{listed}))
		}
		r.survey.usedTiles[listedID(listed)] = false
	}
	if len(sets) > maxFiles {
		return fmt.Errorf("the map is past the limit of %d tilesets", maxFiles)
	}
	r.tilesets = []*tileset{r.tilesetFile("")} // An ID below them all is of a tileset that says nothing.
	for _, parsed := range sets {
		if parsed.FirstID == 0 {
			return errors.New("a tileset lacks its firstgid")
		}
		r.tilesets = append(r.tilesets, r.listedTileset(parsed))
	}
	slices.SortStableFunc(r.tilesets, func(s, t *tileset) int { return cmp.Compare(s.FirstID, t.FirstID) })
	return nil
}

func listedID(tile int) uint32 { return uint32(min(tile, math.MaxInt32)) }

// listedTileset returns one that the map lists. Templates share it, so that their tiles have the map's IDs.
func (r *reader) listedTileset(parsed tmx.Tileset) *tileset {
	if parsed.Source == "" {
		return r.newTileset(parsed, nil)
	}
	set := r.tilesetFile(parsed.Source)
	if set.FirstID != 0 { // The map lists it twice.
		set = r.newTileset(set.Tileset, set.err)
	}
	set.FirstID = parsed.FirstID
	return set
}

// tilesetFile reads each file once. With no name it returns a tileset that says nothing.
func (r *reader) tilesetFile(name string) *tileset {
	// Tiled's own tileset for automapping is a resource of the program, and marks no walls.
	if name == "" || strings.HasPrefix(name, ":/") || strings.HasPrefix(name, "qrc:") {
		return r.newTileset(tmx.Tileset{}, nil)
	}
	key := path.Clean(name)
	if r.files[key] == nil {
		parsed, err := readNamed(r, name, tmx.ParseTileset)
		if err != nil {
			err = fmt.Errorf("tileset %s: %w", input.Quote(name), err)
		}
		parsed.FirstID, parsed.Source = 0, name
		r.files[key] = r.newTileset(parsed, err)
	}
	return r.files[key]
}

func (r *reader) newTileset(parsed tmx.Tileset, err error) *tileset {
	set := &tileset{Tileset: parsed, err: err, used: map[uint32]*tile{}}
	set.TileSize = cmp.Or(set.TileSize, r.tileSize)
	set.plain = &tile{Tile: tmx.Tile{Size: set.TileSize}, set: set}
	for _, t := range set.Tiles {
		inherited, _ := r.inherit(ancestry{fromTile: t.Traits}, "tile")
		if j, _ := r.judge(inherited); j.verdict == saysWall { // The author's way of marking is known, even if no such tile is placed.
			r.survey.isMarked = true
		}
	}
	return set
}

// tilesetOf returns the last tileset that starts at or below a global ID, and the tile's ID in that.
func (r *reader) tilesetOf(id uint32) (set *tileset, localID uint32) {
	set = r.tilesets[sort.Search(len(r.tilesets), func(i int) bool { return r.tilesets[i].FirstID > id })-1]
	return set, id - set.FirstID
}

// use works out what a tile means, when the map first has it.
func (r *reader) use(set *tileset, localID uint32) (*tile, error) {
	if t := set.used[localID]; t != nil || set.err != nil {
		return t, set.err
	}
	_, isListed := r.survey.usedTiles[set.FirstID+localID]
	isListed = isListed && (set.FirstID != 0 || set == r.tilesets[0])
	parsed, isDescribed := set.Tiles[localID]
	if isListed {
		r.survey.usedTiles[set.FirstID+localID] = true
	} else if !isDescribed {
		return set.plain, nil
	}
	t := &tile{Tile: parsed, set: set, isListed: isListed}
	t.Size = cmp.Or(t.Size, set.TileSize)
	set.used[localID] = t
	inherited, err := r.inherit(ancestry{fromTile: t.Traits}, "tile")
	if err := cmp.Or(err, r.collectShapes(t)); err != nil {
		return nil, err
	}
	if err := r.readProperties(t, inherited); err != nil {
		t.fault = fmt.Errorf("tile %d of the tileset with firstgid %d: %w", localID, set.FirstID, err)
	}
	return t, nil
}

func (r *reader) readProperties(t *tile, inherited properties) error {
	j, errVerdict := r.judge(inherited)
	terrain, errTerrain := terrainOf(inherited)
	t.verdict, t.terrain = j.verdict, terrain
	if t.isListed {
		t.verdict = saysWall
	}
	r.remark(inherited, t.verdict == saysWall)
	r.noteLostClass(t)
	if terrain.Strength != 0 && t.verdict != saysWall && len(t.shapes) == 0 {
		r.noteOnce("some tiles have a strength but no true collides or solid property; they are walls only on a wall layer")
	}
	return cmp.Or(errVerdict, errTerrain)
}
