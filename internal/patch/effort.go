package patch

import (
	"math"
	"math/bits"
	"slices"
)

// A search cell by cell takes about the same time for each label. A PlaneSearch is far faster if a patch gains many
// labels at once, and slower if the amounts are so many that each has a few. So it keeps count, and says when to give up.

type effort struct {
	plane planeEffort // of the one under way

	versions, visits int64
	byCells          int64 // the time that all the labels would have taken cell by cell
	lost             int64 // the time that the latest planes have taken beyond theirs
}

type planeEffort struct {
	labels, visits int64
	lookUps        int64 // of the labels in a plane below
	scans          int64 // of a price, or of a list in the queue of patches to wake
}

// These are about in nanoseconds, but only their ratios matter.
const (
	timePerMove    = 30 // cell by cell, for each direction from a label
	timePerVisit   = 250
	timePerLoad    = 60
	timePerScan    = 10
	timePerVersion = 20 // that a look-up passes over

	leastLoss = 100_000 // a smaller one may be chance, and does no harm
)

// countEffort ends the count for the plane under way.
func (s *PlaneSearch[L]) countEffort() {
	e := &s.effort
	byCells := timePerMove * int64(bits.OnesCount8(s.plane.directions)) * e.plane.labels
	if s.planes.freezes { // labels that leave a queue by the amount spent come from all over the map, and miss the cache
		byCells *= 2
	}
	taken := timePerVisit*e.plane.visits + timePerLoad*int64(len(s.loads)) + timePerScan*e.plane.scans + timePerVersion*e.plane.lookUps*s.versionsPassed()
	e.visits, e.byCells, e.lost, e.plane = e.visits+e.plane.visits, e.byCells+byCells, max(e.lost+taken-byCells, 0), planeEffort{}
}

// versionsPassed returns about how many a look-up meets on its way down by the greatest price.
func (s *PlaneSearch[L]) versionsPassed() int64 {
	prices, amounts := s.planes.prices, s.planes.amounts
	if len(prices) == 0 {
		return 0
	}
	lowest, _ := slices.BinarySearch(amounts, s.amount-prices[len(prices)-1])
	return min(int64(len(amounts)-lowest), 1+s.effort.versions/int64(len(s.planes.newest)))
}

// IsSparse reports whether the latest planes have had so few labels that a search cell by cell should take over.
// That must do all the labels again, so it waits until it has lost as much.
func (s *PlaneSearch[L]) IsSparse() bool { return s.effort.lost > leastLoss+s.effort.byCells }

// Visits returns how many the planes that were kept have taken.
func (s *PlaneSearch[L]) Visits() int { return int(min(s.effort.visits, math.MaxInt32)) }
