package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/crowd"
	"github.com/sapper/sapper/mapio"
)

const (
	crowdUnits = 1000
	// timedSteps are the first, while the units are still on their way. Later ones are quicker, as more have arrived.
	timedSteps = 100
	mostSteps  = 5000
)

// reportCrowds runs the scenarios for many agents, and times the steps of a large crowd.
func reportCrowds(o options, p *page) error {
	if o.maps == "main" { // of which a thousand fields would take gigabytes
		o.maps = "Berlin_0_256,den520d,warehouse-10-20-10-2-1,room-64-64-8"
	}
	paths, pathsErr := dataFiles(o.data, "*-even-1.scen")
	boards, boardsErr := loadBoards(o)
	if err := errors.Join(pathsErr, boardsErr); err != nil {
		return err
	}
	p.printf("%s. Times are ms a step.\n\n", machine())
	rows := [][]string{{"Scenario", "Agents", "Steps until all have arrived", "Sum of their times over the lower bound"}}
	for _, path := range paths {
		row, err := runAgents(path)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		rows = append(rows, row)
	}
	p.table("Agents with goals of their own", rows)

	rows = [][]string{{"Map", "Floor that is taken", "Directions", "4 fields, mean", "Worst", "A field each, mean", "Worst"}}
	for _, b := range boards {
		for i, moves := range []sapper.Moves{sapper.Four, sapper.Eight} {
			units := min(crowdUnits, len(b.floor)/3)
			shared, sharedErr := timeSteps(b, moves, units, 4, o)
			own, ownErr := timeSteps(b, moves, units, units, o)
			if err := errors.Join(sharedErr, ownErr); err != nil {
				return err
			}
			rows = append(rows, []string{
				b.name, fmt.Sprintf("%.0f%%", 100*float64(units)/float64(len(b.floor))), strconv.Itoa(4 + 4*i),
				figure(shared.average()), figure(slices.Max(shared)), figure(own.average()), figure(slices.Max(own)),
			})
		}
	}
	p.table(fmt.Sprintf("The first %d steps of %d units", timedSteps, crowdUnits), rows)
	return nil
}

// runAgents counts an agent's time up to the step on which it last comes to its goal. The bound is the sum of their shortest routes.
func runAgents(path string) ([]string, error) {
	doc, docErr := mapio.ReadFile(mapOf(path), mapio.Options{})
	queries, queriesErr := readScenario(path)
	if err := errors.Join(docErr, queriesErr); err != nil {
		return nil, err
	}
	var starts, goals []image.Point
	for _, q := range queries {
		starts, goals = append(starts, q.From), append(goals, q.To)
	}
	units, unitsErr := newUnits(doc.Map, sapper.Four, starts, goals)
	c, crowdErr := crowd.New(doc.Map)
	if err := errors.Join(unitsErr, crowdErr); err != nil {
		return nil, err
	}
	sum, bound, lastMoved := 0, 0.0, make([]int, len(units))
	for _, u := range units {
		bound += lengthOf(u.Field, u.At, 0)
	}
	for step := 1; step <= mostSteps; step++ {
		if err := c.Step(units); err != nil {
			return nil, err
		}
		for i, u := range units {
			if u.Action != sapper.Start {
				sum, lastMoved[i] = sum+step-lastMoved[i], step
			}
		}
		if !slices.ContainsFunc(units, func(u crowd.Unit) bool { return u.Status != crowd.Arrived }) {
			return []string{filepath.Base(path), strconv.Itoa(len(units)), strconv.Itoa(step), fmt.Sprintf("%.2f", float64(sum)/bound)}, nil
		}
	}
	return nil, fmt.Errorf("not all have arrived after %d steps", mostSteps)
}

// newUnits gives the goals to the units in turn, and over again.
func newUnits(m *sapper.Map, moves sapper.Moves, starts, goals []image.Point) ([]crowd.Unit, error) {
	finder, err := sapper.NewFinder(m, sapper.Rules{Moves: moves})
	units := make([]crowd.Unit, len(starts))
	for i := 0; i < len(units) && err == nil; i++ {
		units[i] = crowd.Unit{ID: i, At: starts[i], Field: units[i%len(goals)].Field}
		if i < len(goals) {
			units[i].Field, err = finder.FieldTo(context.Background(), goals[i:i+1], 0, sapper.FieldOptions{})
		}
	}
	return units, err
}

// timeSteps returns the times of the best round. The first warms the crowd.
func timeSteps(b *board, moves sapper.Moves, count, fields int, o options) (best series, err error) {
	dice := rand.New(rand.NewPCG(o.seed, 0))
	first, unitsErr := newUnits(b.Map, moves, joinedCells(b, dice, count), joinedCells(b, dice, fields))
	c, crowdErr := crowd.New(b.Map)
	err = errors.Join(unitsErr, crowdErr)
	for round := 0; round < o.rounds && err == nil; round++ {
		var took series
		units := slices.Clone(first)
		err = c.Step(nil) // so that it forgets them
		for step := 0; step < timedSteps && err == nil; step++ {
			took = append(took, millis(func() { err = c.Step(units) }))
		}
		if best == nil || took.average() < best.average() {
			best = took
		}
	}
	return best, err
}

// joinedCells draws up to so many different floor cells from the largest region.
func joinedCells(b *board, dice *rand.Rand, count int) []image.Point {
	sizes, largest := map[int32]int{}, int32(0)
	for _, at := range b.floor {
		sizes[*b.region(at)]++
		if sizes[*b.region(at)] > sizes[largest] {
			largest = *b.region(at)
		}
	}
	cells := slices.DeleteFunc(slices.Clone(b.floor), func(at image.Point) bool { return *b.region(at) != largest })
	dice.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return cells[:min(count, len(cells))]
}
