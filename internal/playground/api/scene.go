package api

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/sapper/sapper"
)

// The limits of a scene, which are those of a browser's canvas and numbers.
const (
	MaxCells = 1 << 22
	maxSide  = 1 << 13
	maxUnit  = 16
	maxLinks = 1 << 12
	maxWhole = 1<<53 - 1
)

// A Scene is a map, two points on it, and the question between them. Links
// store it, so a field may be added, but never changed or removed.
type Scene struct {
	Width   int        `json:"width"`
	Height  int        `json:"height"`
	Palette List[Tile] `json:"palette"`
	// Cells holds an index of Palette for each cell, in reading order: a byte
	// or, if the palette has more than 256 tiles, two bytes, low one first.
	Cells []byte `json:"cells,omitempty"`
	From  Point  `json:"from"`
	To    Point  `json:"to"`
	Rules Rules  `json:"rules"`
	// Problem names the judge problem that the scene began as, if any. In 1697,
	// which has no grid, the cells are the whole numbers in reading order.
	Problem string `json:"problem,omitempty"`

	Links List[Link] `json:"links,omitempty"`
	// ThinWalls holds pairs of cells that touch. One counts only while they share a
	// side, so a change between squares and hexagons loses nothing.
	ThinWalls List[[2]Point] `json:"thinWalls,omitempty"`
}

// A Tile is what a cell can hold.
type Tile struct {
	Kind     string  `json:"kind"`
	Cost     float64 `json:"cost"`
	Strength int64   `json:"strength"`
	// OneWay is the point of the compass by which floor must be left. It counts only
	// while the cells have a side that faces that way.
	OneWay string `json:"oneWay,omitempty"`
}

// A Link is a one-way move between any two cells.
type Link struct {
	From   Point   `json:"from"`
	To     Point   `json:"to"`
	Length float64 `json:"length"`
	Price  int64   `json:"price"`
}

// A Point is a cell's place, from 0 at the top left.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Rules are the controls of the page.
type Rules struct {
	Question   string `json:"question"`
	Moves      string `json:"moves"`
	BreakPrice int64  `json:"breakPrice"`
	JumpPrice  int64  `json:"jumpPrice"`
	JumpSpan   int    `json:"jumpSpan"`
	// Budget is nil where there is no limit.
	Budget *int64 `json:"budget"`

	BreakLength float64 `json:"breakLength,omitempty"`
	// Diagonal is 0 for √2. It counts only in eight directions.
	Diagonal float64 `json:"diagonal,omitempty"`
	// Size is the side of the unit; 0 means 1.
	Size int `json:"size,omitempty"`
}

// The names of kinds and moves stand in the order of package sapper's constants.
var (
	kinds = []string{"floor", "wall", "bedrock"}
	moves = []string{"four", "eight", "eight-past-one", "eight-cut-corners", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"}
)

// inEffect returns the library's rules, without the values that the page keeps for later.
func (r Rules) inEffect() sapper.Rules {
	rules := sapper.Rules{
		BreakPrice: r.BreakPrice, JumpPrice: r.JumpPrice, BreakLength: r.BreakLength, Size: max(r.Size, 1),
		Moves: sapper.Moves(slices.Index(moves, r.Moves)),
	}
	if r.JumpPrice > 0 {
		rules.JumpSpan = r.JumpSpan
	}
	if hasDiagonals(rules.Moves) {
		rules.Diagonal = r.Diagonal
	}
	return rules
}

func hasDiagonals(m sapper.Moves) bool { return m >= sapper.Eight && m <= sapper.EightCutCorners }

func (s *Scene) bytesPerCell() int {
	if len(s.Palette) > 256 {
		return 2
	}
	return 1
}

func (s *Scene) tileAt(cell int) int {
	if s.bytesPerCell() == 2 {
		return int(binary.LittleEndian.Uint16(s.Cells[2*cell:]))
	}
	return int(s.Cells[cell])
}

// index numbers the cells in reading order. The point n,0 of a number line is
// therefore cell n, however the line is wrapped into rows.
func (s *Scene) index(p image.Point) int { return p.Y*s.Width + p.X }
