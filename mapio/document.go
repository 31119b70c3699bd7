package mapio

import (
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
)

// A Document is a map, with all else that its file said.
type Document struct {
	Map *sapper.Map
	// Terrain gives the map's terrain numbers their meaning, for
	// [sapper.Rules.Terrain]. It is nil if every cell is plain.
	Terrain []sapper.Terrain
	// Costs is the map's own cost layer if the file gave it numbers, and otherwise nil.
	// After [ReadCosts] it is the layer that was read, for another map or for [sapper.Rules.Costs].
	Costs *sapper.CostLayer
	// Moves, for [sapper.Rules.Moves], is the layout of a hexagonal Tiled map, or of a staggered one, whose
	// diamonds are hexagons with thin walls on two sides. For any other map it is [sapper.Four].
	Moves sapper.Moves
	// Indented is the layout to use if the cells are hexagons, for a text map in which every
	// second row is indented. For any other map it is [sapper.Four].
	Indented sapper.Moves
	// CellWidth and CellHeight, for the fields of [sapper.Rules], are 1 and dy/dx for an ESRI grid
	// that [Options.Oblong] has allowed. For square cells they are 0.
	CellWidth, CellHeight float64
	// Starts and Goals are the map's marks, or the entrance and exit of a
	// picture of a maze, in reading order. They are floor, unless
	// [MarginBedrock] has closed the margin over a picture's spot, or OpenSpots is set.
	Starts, Goals []image.Point
	// Marks lists the cells of each character of [Options.Marks], in reading order.
	Marks map[rune][]image.Point
	// World places a ROS map or an ESRI grid in the world. It is nil for other formats.
	World *World
	// Occupancy says that this is a ROS map, in which a wall is an occupied cell and
	// bedrock an unknown one, unless the options say otherwise.
	Occupancy bool
	// InMargin reports whether a cell lies outside the outer wall of a picture of a
	// maze. It is nil unless there is such a margin, and it was left as floor.
	InMargin func(image.Point) bool
	// OpenSpots is set if a picture has two spots of colour, and [Options.KeepMargin] has kept them from
	// becoming floor. Call it with each start and goal: if that lies in a spot, the spot is a mark, and it makes it floor.
	OpenSpots func(end image.Point) error
	// Picture says that the file is a picture.
	Picture bool
	// EmptyEdge says that the last column or row of a table of costs or heights is nothing but
	// separators. That was skipped, but may stand for missing numbers.
	EmptyEdge bool
	// ZeroOne says that the map is written in 0 and 1, and that 1 was taken for
	// the wall because no option said otherwise. Some authors mean the opposite.
	ZeroOne bool
	// Files lists the files that were read: the map, then those that it names.
	Files []string
	// Notes are sentences for the user, on what was skipped or assumed.
	Notes []string

	notes []advice.Text
}
