package kernel

import "github.com/sapper/sapper/internal/bitgrid"

// MostJumps is the greatest budget that the Jumps kernel takes.
const MostJumps = 8*mostGroups - 1

const mostGroups = 32

// Layers holds a set of a tile's cells for each of eight layers. Layer j is the
// routes that have made j jumps.
type Layers [8]uint64

// A LayerGroup is a tile's state in eight layers.
type LayerGroup struct {
	Closed       Layers // reached already, or dominated
	Across, Down Layers // arrived at by a move along a row, and along a column
}

// Jumps is the state of the kernel that runs one level with a budget of jumps.
//
// It counts a jump as two halves along one axis: on to a wall that has floor on
// both sides, which moves the route up a layer, and off it. Every half or walk then leads
// toward the goal or away, and a route's length is those less its jumps. So at
// one cell, an arrival at level n in layer j has a length of 2n - j, plus a
// constant, and it dominates one at level m in layer k exactly when
//
//	j ≤ k ≤ j + 2(m - n)
//
// To follow that, a visit closes in layers j+1 and j+2, from the next level on, the
// cells that are closed in layer j. A tile that misses a visit closes less, which costs only time.
type Jumps struct {
	Sweep
	Groups  []LayerGroup // PerTile for each tile
	PerTile int
	Active  int                // how many groups any route has reached; at least 1
	Allowed [mostGroups]Layers // all ones in the layers that the budget allows
	AtGoal  [mostGroups]Layers // gains the floor reached in the goal's tile
	Records []Layers           // the floor that a visit reached; see RecordLevel
}

// RecordLevel returns the Header.Level of the record that holds a layer at a level.
func RecordLevel(level, layer int) int { return level*mostGroups + layer/8 }

func (j *Jumps) runPureGo() {
	for q := j.Take(); q != 0; q = j.Take() {
		if j.Floor[q.Index()] != 0 { // a wall that can be jumped has floor beside it in its own tile
			j.visit(q)
		} else {
			j.retire(q.Index())
		}
	}
}

func (j *Jumps) visit(q QueuedTile) {
	tile := q.Index()
	across, down := j.Axes(q)
	floor, wall := j.Floor[tile], j.Wall[tile]
	floorTo := bitgrid.Beside(floor, j.Floor[tile+1], j.Floor[tile-1], j.Floor[tile+j.Stride], j.Floor[tile-j.Stride])
	jumpableAcross, jumpableDown := wall&floorTo[0]&floorTo[1], wall&floorTo[2]&floorTo[3]
	solid := ^(floor | jumpableAcross | jumpableDown)

	// From the layer below: its arrivals, and what it and the one below that had closed.
	var belowAcross, belowDown, closedBelow, closedTwoBelow uint64
	for group := 0; group < j.Active; group++ {
		g := &j.Groups[tile*j.PerTile+group]
		var ownGain uint64
		var sideGains [4]uint64
		for i := 0; i < 8 && j.Allowed[group%mostGroups][i] != 0; i++ {
			open := floor &^ g.Closed[i]
			inAcross, inDown := g.Across[i], g.Down[i]
			// Flood toward the goal, from the floor arrived at and the walls in mid-jump.
			cells, midAcross, midDown := (inAcross|inDown)&open, belowAcross&jumpableAcross, belowDown&jumpableDown
			for more := cells | midAcross | midDown; more != 0; cells |= more {
				inAcross |= (cells|midAcross)&across.Forward<<1 | (cells|midAcross)&across.Backward>>1
				inDown |= (cells|midDown)&down.Forward<<8 | (cells|midDown)&down.Backward>>8
				more = (inAcross | inDown) & open &^ cells
			}
			closed := g.Closed[i] | cells | solid
			g.Closed[i], g.Across[i], g.Down[i] = closed|closedBelow|closedTwoBelow, 0, 0
			belowAcross, belowDown, closedBelow, closedTwoBelow = inAcross, inDown, closed, closedBelow
			if cells|midAcross|midDown == 0 {
				continue
			}
			j.record(tile, 8*group+i, cells)
			if q < PerDistance {
				j.AtGoal[group%mostGroups][i] |= cells
			}
			// Move away within the tile, and then into its neighbours.
			alongRow, alongColumn := cells|midAcross, cells|midDown
			g.Across[i] = (bitgrid.East(alongRow&^across.Forward) | bitgrid.West(alongRow&^across.Backward)) & (floor | jumpableAcross) &^ g.Closed[i]
			g.Down[i] = (bitgrid.South(alongColumn&^down.Forward) | bitgrid.North(alongColumn&^down.Backward)) & (floor | jumpableDown) &^ g.Closed[i]
			ownGain |= g.Across[i] | g.Down[i]
			sideGains[0] |= j.groupOf(q+across.Far.Step, group).arrive(i, across.Far.Carry(alongRow), 0)
			sideGains[1] |= j.groupOf(q+across.Near.Step, group).arrive(i, across.Near.Carry(alongRow), 0)
			sideGains[2] |= j.groupOf(q+down.Far.Step, group).arrive(i, 0, down.Far.Carry(alongColumn))
			sideGains[3] |= j.groupOf(q+down.Near.Step, group).arrive(i, 0, down.Near.Carry(alongColumn))
		}
		if ownGain != 0 {
			j.QueueAgain(q)
		}
		for i, side := range [...]*Side{&across.Far, &across.Near, &down.Far, &down.Near} {
			if sideGains[i] != 0 {
				j.QueueNeighbour(q+side.Step, side.Toward)
			}
		}
		// Bring in one more group if a jump leads up to it.
		if group+1 == j.Active && j.Active < j.PerTile && belowAcross&jumpableAcross|belowDown&jumpableDown != 0 {
			j.Active++
		}
	}
}

func (j *Jumps) groupOf(q QueuedTile, group int) *LayerGroup {
	return &j.Groups[q.Index()*j.PerTile+group]
}

// arrive adds arrivals to a layer, and returns those that are not closed.
func (g *LayerGroup) arrive(i int, across, down uint64) uint64 {
	across, down = across&^g.Closed[i], down&^g.Closed[i]
	g.Across[i] |= across
	g.Down[i] |= down
	return across | down
}

func (j *Jumps) record(tile, layer int, cells uint64) {
	if j.Recording == 0 {
		return
	}
	if level := RecordLevel(j.Level, layer); int(j.Headers[j.Tiles[tile].Latest].Level) != level {
		j.Records = append(j.Records, Layers{})
		j.AddHeader(tile, level)
	}
	j.Records[j.Tiles[tile].Latest][layer&7] = cells
}
