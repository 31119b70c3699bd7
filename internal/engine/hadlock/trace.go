package hadlock

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// AddRoute adds the route that the search found, which is known to spend so much,
// and returns its steps. Every move is named a walk.
func (s *Search) AddRoute(r *run.Run, p *engine.Problem, spent int64, answer *engine.Answer) []model.Step {
	moves := geom.Manhattan(s.start, s.walk.Fold.Goal) + 2*s.detours
	steps := answer.Add(float64(moves), spent, p.StepCount(moves))
	if p.Steps {
		s.trace(r, steps)
	}
	return steps
}

// trace fills in the route from the goal back. It keeps straight on wherever it can.
//
// A neighbour q comes before a cell if it is in the same level and its move leads
// toward the goal, or in the level below and its move is a detour. The kernel keeps
// only the parity of each cell's level. That is enough where the move can be made
// both ways, since q is then exactly one move nearer the start or one move farther,
// and the two cases differ by one level. A one-way move needs the history.
func (s *Search) trace(r *run.Run, steps []model.Step) {
	w := &s.walk
	fold, restricted := w.Fold, s.restriction != nil
	p, level, straight := fold.Goal, s.detours, geom.East
	for i, tried := len(steps)-1, 0; i > 0; {
		d := geom.NextToTry(straight, tried)
		q := p.Sub(geom.Headings[d&3])
		levelBefore := level - bit.If(IsDetour(q, fold.Goal, d))
		index, word, cell := fold.Locate(fold.Folded(q, false, false))
		block := &w.Blocks[index]
		if !block.Loaded || block.Reached[levelBefore&1][word]&cell == 0 || restricted && !s.couldLeave(r, q, levelBefore, d) {
			tried++
			continue
		}
		steps[i] = model.Step{At: p, Action: model.Walk}
		p, i, straight, tried = q, i-1, d, 0
		if levelBefore == level && !restricted {
			for range runBehind(&block.Reached[level&1], word, cell, d >= geom.South) {
				steps[i], p, i = model.Step{At: p, Action: model.Walk}, p.Sub(geom.Headings[d&3]), i-1
			}
		}
		level = levelBefore
	}
	steps[0] = model.Step{At: p, Action: model.Start}
}

// runBehind counts the cells of a block that lie in an unbroken line west of one, or
// north of it. The block is mirrored, so moves toward the goal led along that line.
func runBehind(cells *kernel.Block, word int, cell uint64, vertical bool) (length int) {
	at := bits.TrailingZeros64(cell)
	x, y := at%kernel.BlockColumns, 2*word+at/kernel.BlockColumns
	if !vertical {
		return min(bits.LeadingZeros64(^(cells[word&7] << (63 - at) << 1)), x)
	}
	for y--; y >= 0 && cells[y>>1&7]>>(y&1*kernel.BlockColumns+x)&1 != 0; y-- {
		length++
	}
	return length
}

// couldLeave reports whether a restricted search, having reached q at a level of the
// right parity, could leave it in direction d at exactly this level.
func (s *Search) couldLeave(r *run.Run, q image.Point, level int, d geom.Direction) bool {
	fold, p := &s.walk.Fold, q.Add(geom.Headings[d&3])
	if (fold.Grid.IsFloor(q) || q == s.start) && fold.Grid.IsFloor(p) {
		return true // a walk can be made both ways, and the start is in level 0 alone
	}
	// The fold has a cell in the goal's row or column twice. The gate is in the copy on
	// the same side of the goal as the move.
	mirroredAcross, mirroredDown := max(p.X, q.X) > fold.Goal.X, max(p.Y, q.Y) > fold.Goal.Y
	if mirroredAcross && d < geom.South || mirroredDown && d >= geom.South {
		d = geom.Opposite(d)
	}
	block, word, cell := fold.Locate(fold.Folded(q, mirroredAcross, mirroredDown))
	number := s.walk.Blocks[block].Gates
	gates := &s.gates[number]
	if level < 0 || number == 0 || [4]uint64{gates.East[word], gates.West[word], gates.South[word], gates.North[word]}[d&3]&cell == 0 {
		return false
	}
	for id := s.history.At(r, int(number), level, 1); id != 0; id = s.history.Before(id) {
		if s.history.Records[id][word]&cell != 0 {
			return true
		}
	}
	return false
}
