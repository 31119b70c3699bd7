// Package bitgrid holds a map packed 64 cells to a word.
package bitgrid

import (
	"image"
	"math/bits"
	"slices"
	"sync"

	"github.com/sapper/sapper/internal/journal"
)

// A Grid is two bitmaps of tiles, row by row. A cell in neither of them is
// bedrock, and a border of bedrock tiles spares the engines their edge checks.
// The exported fields are for reading.
type Grid struct {
	Width, Height int
	Tiling
	Floor, Wall []uint64
	Journal     journal.Journal

	terrain terrainLayer

	lines     *Lines
	linesOnce sync.Once
}

// New returns a grid that is all floor.
func New(width, height int) *Grid {
	columns := (width + 7) / 8
	g := &Grid{Width: width, Height: height, Tiling: Tiling{columns + 2}}
	g.Floor = make([]uint64, g.Tiles())
	g.Wall = make([]uint64, len(g.Floor))
	g.terrain.count(0, int32(width*height))
	for y := 0; y < height; y += 8 {
		row := g.Floor[g.Tile(image.Pt(0, y)):][:columns]
		cells := RowsBefore(height - y)
		for i := range row {
			row[i] = cells
		}
		row[columns-1] &= ColumnsBefore(width - 8*(columns-1))
	}
	return g
}

// Clone returns a copy that shares nothing with g.
func (g *Grid) Clone() *Grid {
	return &Grid{
		Width: g.Width, Height: g.Height, Tiling: g.Tiling,
		Floor: slices.Clone(g.Floor), Wall: slices.Clone(g.Wall),
		terrain: g.terrain.clone(),
	}
}

// Differences visits each cell in which two grids of one size differ, some perhaps twice. The visit may edit it.
func (g *Grid) Differences(other *Grid, visit func(image.Point)) {
	for tile, floor := range other.Floor {
		g.VisitEach(tile, (g.Floor[tile]^floor)|(g.Wall[tile]^other.Wall[tile]), visit)
	}
	for y := range g.Height {
		if g.terrain.sameIn(&other.terrain, y*g.Width, (y+1)*g.Width) {
			continue
		}
		for p := image.Pt(0, y); p.X < g.Width; p.X++ {
			if g.Terrain(p) != other.Terrain(p) {
				visit(p)
			}
		}
	}
}

// VisitEach visits some cells of a tile.
func (t Tiling) VisitEach(tile int, cells uint64, visit func(image.Point)) {
	for ; cells != 0; cells &= cells - 1 {
		visit(t.Origin(tile).Add(OffsetOf(bits.TrailingZeros64(cells))))
	}
}

// Bytes returns about how much memory the grid takes.
func (g *Grid) Bytes() int64 {
	return 16*int64(len(g.Floor)) + int64(len(g.terrain.low)) + 4*int64(len(g.terrain.high)+g.Journal.Room())
}

// Bounds returns the rectangle of the grid's cells.
func (g *Grid) Bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(g.Width, g.Height)}
}

// Tiles returns how many a bitmap has, with the border.
func (g *Grid) Tiles() int { return g.Stride * ((g.Height+7)/8 + 2) }

// A Tiling numbers the tiles of a grid.
type Tiling struct {
	Stride int // tiles in a row, with the border
}

// Tile returns the index of the tile that holds p, which may be up to eight
// cells outside the grid.
func (t Tiling) Tile(p image.Point) int { return (p.Y>>3+1)*t.Stride + p.X>>3 + 1 }

// Origin returns the top left cell of a tile.
func (t Tiling) Origin(tile int) image.Point {
	row, column := uint32(tile)/uint32(t.Stride), uint32(tile)%uint32(t.Stride)
	return image.Pt(8*int(column)-8, 8*int(row)-8)
}

// IsFloor reports whether p is floor.
func (g *Grid) IsFloor(p image.Point) bool { return g.Floor[g.Tile(p)]&Bit(p) != 0 }

// IsWall reports whether p is a wall.
func (g *Grid) IsWall(p image.Point) bool { return g.Wall[g.Tile(p)]&Bit(p) != 0 }

// Kind returns the kind of p.
func (g *Grid) Kind(p image.Point) Kind {
	switch {
	case g.IsFloor(p):
		return Floor
	case g.IsWall(p):
		return Wall
	}
	return Bedrock
}

// Around returns the 3×3 cells of a bitmap that are centred on p, in reading
// order from bit 0.
func (g *Grid) Around(bitmap []uint64, p image.Point) uint {
	window := g.Window(bitmap, image.Pt(p.X-1, p.Y-1))
	return uint(window&0o007 | window>>5&0o070 | window>>10&0o700)
}

// Window returns the 8×8 cells of a bitmap from p on, as if they were a tile. The point may
// lie up to eight cells west or north of the grid.
func (t Tiling) Window(bitmap []uint64, p image.Point) uint64 {
	tile, right, down := t.Tile(p), uint(p.X&7), uint(p.Y&7)*8
	west := bitmap[tile]>>down | bitmap[tile+t.Stride]<<8<<(56-down)
	east := bitmap[tile+1]>>down | bitmap[tile+t.Stride+1]<<8<<(56-down)
	fromWest := 0xff >> right * WestEdge
	return west>>right&fromWest | east<<(8-right)&^fromWest
}

// JumpableWalls returns the walls of a tile that have floor on two opposite sides.
func (g *Grid) JumpableWalls(tile int) uint64 {
	if g.Wall[tile] == 0 { // as in the border, which has no tiles beyond it to look at
		return 0
	}
	floor := g.Floor
	beside := Beside(floor[tile], floor[tile+1], floor[tile-1], floor[tile+g.Stride], floor[tile-g.Stride])
	return g.Wall[tile] & (beside[0]&beside[1] | beside[2]&beside[3])
}

// Version returns a number that every edit raises.
func (g *Grid) Version() uint64 { return g.Journal.Version }

// Touch notes in the journal that a cell, or a link or a fence there, has changed.
func (g *Grid) Touch(p image.Point) { g.Journal.Record(p.Y*g.Width + p.X) }

// Set changes one cell.
func (g *Grid) Set(p image.Point, kind Kind, terrain uint32) {
	if g.setKind(p, kind); g.Terrain(p) != terrain {
		g.Touch(p)
		g.setTerrain(p, terrain)
	}
}

func (g *Grid) setKind(p image.Point, kind Kind) {
	if g.Kind(p) == kind {
		return
	}
	g.Touch(p)
	setBits(&g.Floor[g.Tile(p)], Bit(p), kind == Floor)
	setBits(&g.Wall[g.Tile(p)], Bit(p), kind == Wall)
	if g.lines != nil {
		g.lines.set(p, kind == Floor)
	}
}

func setBits[T uint8 | uint64](word *T, bits T, on bool) {
	*word &^= bits
	if on {
		*word |= bits
	}
}

// SetRow changes the kinds of a whole row, and returns -1. If a value is no
// Kind, it changes nothing and returns that column.
func (g *Grid) SetRow(y int, kinds []Kind) int {
	if x := FirstInvalid(kinds); x >= 0 {
		return x
	}
	// The row is read eight kinds at a time, and its last few are padded with bedrock.
	whole, last := kinds[:len(kinds)&^7], [8]Kind{Bedrock, Bedrock, Bedrock, Bedrock, Bedrock, Bedrock, Bedrock, Bedrock}
	parts := [2][]Kind{whole, last[:(copy(last[:], kinds[len(whole):])+7)&^7]}
	floor, wall, tile, shift, followed := g.Floor, g.Wall, g.Tile(image.Pt(0, y)), uint(y&7)*8, g.Journal.Room() > 0
	g.Touch(image.Pt(0, y)) // raises the version, even if nothing asks which cells changed
	for _, part := range parts {
		for ; len(part) >= 8; part, tile = part[8:], tile+1 {
			eight := asWord((*[8]Kind)(part))
			newFloor := floor[tile]&^(0xff<<shift) | WestColumn(^(eight|eight>>1))<<shift
			newWall := wall[tile]&^(0xff<<shift) | WestColumn(eight)<<shift
			if changed := (floor[tile] ^ newFloor) | (wall[tile] ^ newWall); followed && changed != 0 {
				g.VisitEach(tile, changed, g.Touch)
			}
			floor[tile], wall[tile] = newFloor, newWall
		}
	}
	if g.lines != nil {
		for x, kind := range kinds {
			g.lines.set(image.Pt(x, y), kind == Floor)
		}
	}
	return -1
}

// FirstInvalid returns the index of a value that is no Kind, or -1.
func FirstInvalid(kinds []Kind) int {
	var invalid uint64
	rest := kinds
	for ; len(rest) >= 8; rest = rest[8:] {
		eight := asWord((*[8]Kind)(rest))
		invalid |= eight&^(3*WestEdge) | eight&(eight>>1)
	}
	isInvalid := func(k Kind) bool { return k > Bedrock }
	if invalid == 0 && !slices.ContainsFunc(rest, isInvalid) {
		return -1
	}
	return slices.IndexFunc(kinds, isInvalid)
}

// asWord returns eight kinds, a byte each. It compiles to one load.
func asWord(k *[8]Kind) uint64 {
	return uint64(k[0]) | uint64(k[1])<<8 | uint64(k[2])<<16 | uint64(k[3])<<24 |
		uint64(k[4])<<32 | uint64(k[5])<<40 | uint64(k[6])<<48 | uint64(k[7])<<56
}

// WestColumn gathers the lowest bit of each byte into one byte.
func WestColumn(word uint64) uint64 { return (word & WestEdge) * 0x0102040810204080 >> 56 }
