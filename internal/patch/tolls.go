package patch

import (
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A toll is the moves of one kind and one price that a search takes from a patch. They lead from one plane to another.
type toll struct {
	price   int64
	from    uint64 // at least the cells that the search takes them from
	walls   uint64 // that they break
	entered int32  // for a large unit, indexes tolls.entered; otherwise 0
	kind    tollKind
}

type tollKind uint8

const (
	breakingSteps tollKind = iota // which the kernel takes
	maskedJumps                   // see jumps.go
	otherLeaps
)

// tolls lists those of each patch, once it is asked for them.
type tolls struct {
	all     []toll
	byPatch []tollRange // by id in the planes
	entered [][8]uint64 // the cells that a toll's steps enter, by the direction of the unit's move
	leaping leapKinds   // that may have a price
}

// A tollRange is a part of tolls.all. Its zero value stands for one that is not known.
type tollRange struct{ first, end int32 }

func (t *tolls) reset(r *run.Run, leaping leapKinds, f model.Features) {
	if !f.Has(model.PricedLinks) {
		leaping &^= links
	}
	if f.Has(model.Breaks | model.Vertical) {
		leaping |= pricedVertical
	}
	if !f.Has(model.Breaks) {
		leaping &^= offLayerBedrock
	}
	if f&(model.Breaks|model.Jumps) == 0 {
		leaping &^= edgeLeaps
	}
	leaping &^= verticalMoves
	clear(t.byPatch)
	t.byPatch, t.leaping = t.byPatch[:0], leaping
	t.entered = run.Resize(r, t.entered[:0], 1)
	t.all = run.Push(r, t.all[:0], toll{}) // so that no tollRange that is known ends at 0
}

// add adds to the tolls of the patch that is being listed, which begin at some index. It returns the one that has the moves.
func (t *tolls) add(r *run.Run, first int, more toll) *toll {
	for i := first; i < len(t.all); i++ {
		if old := &t.all[i]; old.price == more.price && old.kind == more.kind {
			old.from, old.walls = old.from|more.from, old.walls|more.walls
			return old
		}
	}
	t.all = run.Push(r, t.all, more)
	return &t.all[len(t.all)-1]
}

// tollsOf returns those of a patch, given its id in the planes.
func (s *PlaneSearch[L]) tollsOf(r *run.Run, id int32) []toll {
	t := &s.tolls
	if int(id) >= len(t.byPatch) {
		t.byPatch = run.Resize(r, t.byPatch, len(s.planes.newest))
	}
	if t.byPatch[id].end == 0 {
		first, p := len(t.all), &s.planes.store.patches[id]
		s.listBreaks(r, p, first)
		s.listLeaps(r, p, first)
		t.byPatch[id] = tollRange{int32(first), int32(len(t.all))}
		for _, listed := range t.all[first:] {
			s.planes.prices = insert(r, s.planes.prices, listed.price)
		}
	}
	return t.all[t.byPatch[id].first:t.byPatch[id].end]
}

func (s *PlaneSearch[L]) listBreaks(r *run.Run, p *record, first int) {
	w, walls := s.search.problem.World, p.walls&^s.search.mayBreak
	if t := s.planes.store.footingAt(s.planes.store.placeOf(p), walls); t != nil {
		s.listLargeBreaks(r, t, first)
		return
	}
	add := func(walls uint64, strength int64) {
		s.tolls.add(r, first, s.breakingToll(w.Rules.BreakPrice*strength, walls))
	}
	if walls != 0 && !s.search.problem.Features.Has(model.Strengths) {
		add(walls, 1)
		return
	}
	// Most walls are weak, and those are sorted without a branch.
	const strong = 8
	var byStrength [strong]uint64
	for firstCell := w.CellOf(p.origin()); walls != 0; walls &= walls - 1 {
		cell := uint(bits.TrailingZeros64(walls)) & 63
		strength := s.plane.weights.strengthOf(firstCell + int(cell/8)*w.Width + int(cell%8))
		if strength < strong {
			byStrength[strength] |= 1 << cell
		} else {
			add(1<<cell, strength)
		}
	}
	for strength, walls := range &byStrength {
		if walls != 0 {
			add(walls, int64(strength))
		}
	}
}

func (s *PlaneSearch[L]) breakingToll(price int64, walls uint64) toll {
	t := toll{price: price, from: walls, walls: walls, kind: breakingSteps}
	if s.plane.sense == Forward {
		t.from = widened(walls)
	}
	return t
}

func (s *PlaneSearch[L]) listLeaps(r *run.Run, p *record, first int) {
	search, kinds, sense := &s.search, s.tolls.leaping, s.plane.sense
	if kinds == 0 || !s.plane.Has(p.origin()) {
		return
	}
	if kinds&jumps != 0 {
		if cells := search.leapEnds(p, sense, jumps); cells != 0 {
			s.tolls.add(r, first, toll{price: search.problem.World.Rules.JumpPrice, from: cells, kind: maskedJumps})
		}
		kinds &^= jumps
	}
	for cells := search.leapEnds(p, sense, kinds); cells != 0; cells &= cells - 1 {
		for _, m := range search.leapsAt(r, p.pointOf(bits.TrailingZeros64(cells)), sense, uint64(search.problem.Budget)) {
			if m.Price > 0 {
				s.tolls.add(r, first, toll{price: int64(m.Price), from: cells & -cells, kind: otherLeaps})
			}
		}
	}
}

// labelsFor returns the labels from which the plane under way is offered a toll's moves, and points to their lengths.
func (s *PlaneSearch[L]) labelsFor(t *toll, place int, lengths *kernel.Parts[L]) uint64 {
	if t.price > s.amount {
		return 0
	}
	s.effort.plane.lookUps++
	return t.from & s.planes.findLabels(lengths, place, s.amount-t.price)
}

// hasOffers reports whether a patch may have a move to offer, given its id in the planes.
func (s *PlaneSearch[L]) hasOffers(r *run.Run, id int32) bool {
	var lengths kernel.Parts[L]
	tolls, place := s.tollsOf(r, id), s.plane.placeOf(&s.planes.store.patches[id])
	for i := range tolls {
		if s.labelsFor(&tolls[i], place, &lengths) != 0 {
			return true
		}
	}
	return false
}

// offerBreaks gives the kernel the offers of a patch's breaks. Its steps must have been written.
func (s *PlaneSearch[L]) offerBreaks(r *run.Run, p *record) {
	var lengths kernel.Parts[L]
	var all, open [8]uint64
	place, isFirst := s.plane.placeOf(p), true
	tolls := s.tollsOf(r, s.planes.store.ids[place])
	for i := 0; i < len(tolls) && tolls[i].kind == breakingSteps; i++ {
		from, to := s.labelsFor(&tolls[i], place, &lengths), tolls[i].walls
		if from == 0 {
			continue
		}
		if isFirst {
			s.search.openStepsOf(&all, p, ^uint64(0))
			isFirst = false
		}
		if s.plane.sense == Backward { // where the search leaves the wall
			to = ^uint64(0)
		}
		for d := range geom.Direction(4 + 4*bit.If(s.search.kernel.Diagonals)) {
			if entered := tolls[i].entered; entered != 0 {
				to = asSearched(&s.tolls.entered[entered], d, s.plane.sense)
			}
			open[d&7] = all[d&7] & stepped(from, d) & to
		}
		r.Worked(1)
		s.search.kernel.Offer(r.Instructions, &open, &lengths)
	}
}

// takePricedLeaps takes those from a patch's labels in the planes below.
func (s *PlaneSearch[L]) takePricedLeaps(r *run.Run, id int32) {
	if s.tolls.leaping == 0 {
		return
	}
	var lengths kernel.Parts[L]
	search, f, p := &s.search, &s.plane, s.plane.patches[id] // a copy, since the records may move
	for _, t := range s.tollsOf(r, s.loads[id].stored) {
		if t.kind == breakingSteps {
			continue
		}
		cells := s.labelsFor(&t, f.placeOf(&p), &lengths)
		if t.kind == maskedJumps {
			search.takeJumps(r, &p, lengths[0], cells, uint32(t.price))
			continue
		}
		for ; cells != 0; cells &= cells - 1 {
			cell := bits.TrailingZeros64(cells)
			for _, m := range search.leapsAt(r, p.pointOf(cell), f.sense, uint64(t.price)) {
				if m.Price == uint64(t.price) {
					search.takeLeap(r, lengths.At(cell), search.leapOf(&m, int32(f.CellOf(p.pointOf(cell))), m.Cell))
				}
			}
		}
	}
}
