package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/examples/colony/sim"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/textbook"
)

const colonySide, colonyUnits, editsAtOnce = 512, 500, 10

// reportColony runs the example's loop. After each tick the baseline makes the same fields afresh and
// gives every unit its step, on the same map, and the lengths are compared. It does nothing to keep the units apart.
func reportColony(o options, p *page) error {
	sets, err := chooseSets(o.sets)
	if err != nil {
		return err
	}
	p.printf("%s. %d ticks on %d², with %d units and %d edits a tick. Times are ms a tick.\n\n", machine(), o.ticks, colonySide, colonyUnits, editsAtOnce)
	rows := [][]string{{"Instructions", "Sapper, mean", "99th percentile", "Dijkstra, mean", "99th percentile", "Ratio of the means", "Of the percentiles"}}
	for _, set := range sets {
		repaired, afresh, err := runColony(set, o)
		if err != nil {
			return err
		}
		rows = append(rows, []string{
			set.String(), figure(repaired.average()), figure(repaired.percentile(99)), figure(afresh.average()), figure(afresh.percentile(99)),
			times(afresh.average() / repaired.average()), times(afresh.percentile(99) / repaired.percentile(99)),
		})
	}
	p.table("The colony", rows)
	return nil
}

func runColony(set instructionSet, o options) (repaired, afresh series, err error) {
	defer kernel.Use(kernel.Use(set.InstructionSet))
	c, err := sim.New(context.Background(), image.Pt(colonySide, colonySide), colonyUnits, editsAtOnce, o.seed)
	if err != nil {
		return nil, nil, err
	}
	var flows []*textbook.Flow
	for _, crew := range &c.Crews {
		flows = append(flows, textbook.NewFlow(textbook.World{Cells: c.Map, Rules: crew.Rules, Links: c.Map.Links()}, int(crew.Charges)))
	}
	lengths := make([]float64, len(c.Units))
	for tick := 0; tick < o.ticks && err == nil; tick++ {
		repaired = append(repaired, millis(func() { err = c.Tick(context.Background()) }))
		afresh = append(afresh, millis(func() { tickAfresh(c, flows, lengths) }))
		for i, u := range c.Units {
			if got := lengthOf(u.Field, u.At, u.Budget); err == nil && got != lengths[i] && !textbook.SameLength(got, lengths[i]) {
				err = fmt.Errorf("on tick %d, a unit at %v has %v to go, but the baseline gives %v", tick, u.At, got, lengths[i])
			}
		}
	}
	return repaired, afresh, err
}

// tickAfresh is the baseline's part of a tick. It sets the length that each unit has to go.
func tickAfresh(c *sim.Colony, flows []*textbook.Flow, lengths []float64) {
	for i, flow := range flows {
		for _, at := range c.Edited {
			flow.Edited(at)
		}
		flow.Dijkstra(c.Crews[i].Goal)
	}
	for i, u := range c.Units {
		var found bool
		if _, lengths[i], found = flows[c.CrewOf(u)].From(u.At, u.Budget); !found {
			lengths[i] = math.Inf(1)
		}
	}
}

// lengthOf is infinite if there is no route, and NaN after any other error.
func lengthOf(field *sapper.Field, at image.Point, budget int64) float64 {
	switch totals, err := field.Totals(at, budget); {
	case errors.Is(err, sapper.ErrNoRoute):
		return math.Inf(1)
	case err != nil:
		return math.NaN()
	default:
		return totals.Length
	}
}

func millis(run func()) float64 {
	began := threadTime()
	run()
	return (threadTime() - began).Seconds() * 1e3
}

// average returns the arithmetic mean.
func (s series) average() (mean float64) {
	for _, x := range s {
		mean += x / float64(len(s))
	}
	return mean
}

func (s series) percentile(percent int) float64 {
	return slices.Sorted(slices.Values(s))[(len(s)*percent+99)/100-1]
}
