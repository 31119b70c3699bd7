package ros

import "math"

// A robot says what a cell's distance from the nearest obstacle means to a round robot. Its
// methods take the square of that distance, in cells.
type robot struct {
	Options
	resolution           float64
	footprint, inflation float64 // radii in cells, squared
}

func newRobot(o Options, resolution float64) robot {
	// The slack keeps 0.15 m at 0.05 m a cell from being a little less, or more, than three cells.
	const slack = 1e-9
	footprint, inflation := o.Radius/resolution*(1+slack), math.Ceil(o.InflationRadius/resolution*(1-slack))
	return robot{o, resolution, footprint * footprint, inflation * inflation}
}

func (r robot) touches(squared int64) bool { return squared != far && float64(squared) <= r.footprint }

func (r robot) isNear(squared int64) bool { return squared != far && float64(squared) <= r.inflation }

// cost puts the value of Nav2's inflation layer, a whole number up to 252, through
// the travel cost of its Smac 2D planner.
func (r robot) cost(squared int64) float64 {
	const (
		greatest   = 252
		multiplier = 2 // cost_travel_multiplier, as Nav2's sample configuration sets it
	)
	distance := float64(math.Sqrt(float64(squared)) * r.resolution) // The conversion forbids a fused multiply-add.
	inflated := math.Floor(greatest * math.Exp(-r.InflationDecay*(distance-r.Radius)))
	return 1 + multiplier*inflated/greatest
}
