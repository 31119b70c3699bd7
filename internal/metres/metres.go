// Package metres relates lengths to the ground, for the command and the pictures.
package metres

import (
	"cmp"

	"github.com/sapper/sapper"
)

// PerLength returns how far a length of 1 goes, given the width of a cell in metres.
func PerLength(resolution float64, r sapper.Rules) float64 {
	return resolution / cmp.Or(r.CellWidth, 1)
}

// IsWeighted reports whether costs, turns or climbs count in a route's length, which is then not the distance that it covers.
func IsWeighted(m *sapper.Map, r sapper.Rules) bool {
	return m.HasCosts() || r.Costs != nil || r.Steps != nil || r.Tobler || r.TurnLength+r.ClimbLength+r.DropLength+r.Vertical > 0
}
