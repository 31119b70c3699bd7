package penalty

import (
	"image"

	"github.com/sapper/sapper/internal/engine/relax"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

const (
	mostGuides = 8
	// More charges than this would overflow, and no penalty on them leaves a bound above 0.
	mostCharges = 1 << 31
)

// guides holds those of one search, each with its penalty.
type guides struct {
	all       [mostGuides]*relax.Guide // nil until one is needed
	penalties [mostGuides]int64
	count     int
	corridor  *relax.Corridor // if it is not nil, it stands for the one guide, with no penalty
	steps     []model.Step    // of the latest one's route
}

// fields holds what each guide has for one cell.
type fields [mostGuides]uint32

func (g *guides) at(p image.Point, into *fields) {
	if g.corridor != nil {
		into[0] = g.corridor.UnitsFrom(p)
		return
	}
	for i, guide := range g.all[:g.count] {
		into[i] = guide.AtLeast(p)
	}
}

// bound returns the least units from a cell to the goals, for a unit with so many charges left.
func (g *guides) bound(f *fields, charges int64) (most int64) {
	charges = min(charges, mostCharges)
	for i, penalty := range g.penalties[:g.count] {
		most = max(most, int64(f[i])-penalty*charges)
	}
	return most
}

// spare returns the guide after those that count.
func (g *guides) spare(r *run.Run) *relax.Guide {
	if g.all[g.count] == nil {
		g.all[g.count] = run.New[relax.Guide](r)
	}
	return g.all[g.count]
}
