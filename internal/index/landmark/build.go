package landmark

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/parallel"
	"github.com/sapper/sapper/internal/run"
)

// A Surveyor makes the field from a cell or, if inward is set, to it. The result gives each cell's
// length, which is infinite if it has no route, until that worker's next call.
type Surveyor func(worker int, at image.Point, inward bool) (lengthAt func(image.Point) float64, err error)

// BytesEach returns the memory that one landmark takes.
func BytesEach(f *geom.Topology) int64 {
	return 2 * 8 * int64(patchesAcross(f.Width)) * int64(patchesAcross(f.Height)) * run.SizeOf[kernel.Strip]()
}

func patchesAcross(cells int) int { return (cells-1)/kernel.Pitch + 1 }

// Build returns the tables of as many landmarks as fit in so many bytes, or nil if the world has no
// route long enough to divide into quanta. It tells progress what share it has done, one call at a time.
func Build(ctx context.Context, w *model.World, survey Surveyor, mostBytes int64, workers int, progress func(float64)) (*Tables, error) {
	const choosingShare, shortestLongest = 0.3, 1e-290
	c := chooser{world: w, survey: survey}
	wanted := int(min(mostBytes/BytesEach(&w.Topology), mostLandmarks))
	if err := c.choose(wanted, func(share float64) { progress(share * choosingShare) }); err != nil || c.longest < shortestLongest {
		return nil, err
	}
	t := &Tables{count: 2 * len(c.landmarks), stride: patchesAcross(w.Width), quantum: c.longest / (greatest - 1)}
	each := t.count * t.stride * patchesAcross(w.Height)
	t.edges, t.inner = make([]kernel.Strip, 2*each), make([]kernel.Strip, 6*each)
	var reporting sync.Mutex
	done := 0
	return t, parallel.For(ctx, workers, t.count, func(worker, table int) error {
		lengthAt, err := survey(worker, c.landmarks[table/2], table%2 == 1)
		if err == nil {
			err = t.fill(ctx, table, w.Bounds(), lengthAt)
		}
		reporting.Lock()
		defer reporting.Unlock()
		done++
		progress(choosingShare + (1-choosingShare)*float64(done)/float64(t.count))
		return err
	})
}

// fill writes one table. To cut the longest lengths short makes a bound lower, and never wrong.
func (t *Tables) fill(ctx context.Context, table int, bounds image.Rectangle, lengthAt func(image.Point) float64) error {
	perLength, flip := 1/t.quantum, uint16(table%2*greatest)
	for place := range len(t.edges) / (2 * t.count) {
		if place%t.stride == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		origin := image.Pt(place%t.stride, place/t.stride).Mul(kernel.Pitch)
		for y := range min(kernel.Pitch, bounds.Max.Y-origin.Y) {
			for x := range min(kernel.Pitch, bounds.Max.X-origin.X) {
				t.set(table, place, image.Pt(x, y), uint16(min(lengthAt(origin.Add(image.Pt(x, y)))*perLength, greatest))^flip)
			}
		}
	}
	return nil
}

// set gives a cell of a patch its value, in each strip that holds it.
func (t *Tables) set(table, place int, in image.Point, value uint16) {
	t.stripsAt(place, in.Y)[table][in.X] = value
	if in.X != 0 {
		return
	}
	t.stripsAt(place, firstColumn)[table][in.Y] = value
	if place%t.stride > 0 {
		t.stripsAt(place-1, in.Y)[table][kernel.Pitch] = value
	}
	if in.Y == 0 && place >= t.stride {
		t.stripsAt(place-t.stride, firstColumn)[table][kernel.Pitch] = value
	}
}

// A chooser takes as each landmark the cell that is furthest from those before. It looks only at a
// sample of the floor.
type chooser struct {
	world  *model.World
	survey Surveyor

	sample    []image.Point
	nearest   []float64 // for each of those, the length from the nearest landmark
	landmarks []image.Point
	longest   float64 // of the finite lengths that it has seen
}

func (c *chooser) choose(wanted int, progress func(float64)) error {
	c.drawSample()
	for tries := 0; len(c.landmarks) < wanted && tries < 4*wanted; tries++ {
		next, found, err := c.next(wanted)
		if err != nil {
			return err
		}
		if !found {
			continue
		}
		lengthAt, err := c.survey(0, next, false)
		if err != nil {
			return err
		}
		for i, p := range c.sample {
			if length := lengthAt(p); !math.IsInf(length, 1) {
				c.nearest[i], c.longest = min(c.nearest[i], length), max(c.longest, 1.1*length)
			}
		}
		c.landmarks = append(c.landmarks, next)
		progress(float64(len(c.landmarks)) / float64(wanted))
	}
	return nil
}

func (c *chooser) drawSample() {
	const size = 4096
	w, dice := c.world, rand.New(rand.NewPCG(1, 1))
	for tries := 0; len(c.sample) < size && tries < min(64*size, 4*w.Cells()); tries++ {
		if p := w.PointOf(dice.IntN(w.Cells())); w.StandsOnFloor(p) {
			c.sample = append(c.sample, p)
		}
	}
	c.nearest = slices.Repeat([]float64{math.Inf(1)}, len(c.sample))
}

// next returns the next landmark. If much of the floor is cut off from those so far, it explores from a
// cell there, and takes the far end of what it finds, unless that is a mere pocket.
func (c *chooser) next(wanted int) (_ image.Point, found bool, err error) {
	furthest, most, cutOff := -1, 0.0, 0
	for i, length := range c.nearest {
		if math.IsInf(length, 1) {
			cutOff++
		} else if length > most {
			furthest, most = i, length
		}
	}
	if cutOff == 0 || cutOff*(len(c.landmarks)+1) < len(c.sample) && furthest >= 0 {
		if furthest < 0 {
			return image.Point{}, false, nil
		}
		return c.sample[furthest], true, nil
	}
	lengthAt, err := c.survey(0, c.sample[slices.Index(c.nearest, math.Inf(1))], false)
	if err != nil {
		return image.Point{}, false, err
	}
	var reached []int
	furthest, most = 0, -1
	for i, p := range c.sample {
		if length := lengthAt(p); !math.IsInf(length, 1) && math.IsInf(c.nearest[i], 1) {
			reached = append(reached, i)
			if length > most {
				furthest, most = i, length
			}
		}
	}
	isPocket := 4*wanted*len(reached) < len(c.sample)
	for _, i := range reached { // so that the same place is not explored again
		c.nearest[i] = math.MaxFloat64
		if isPocket {
			c.nearest[i] = 0
		}
	}
	return c.sample[furthest], !isPocket, nil
}
