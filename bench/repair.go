package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/sapper/sapper"
)

// reportRepair edits a map again and again. Each time it repairs one field, makes another afresh in
// its old memory, and compares them.
func reportRepair(o options, p *page) error {
	round := fmt.Sprintf("has %d edits or, with a budget, one new wall", editsAtOnce)
	return tabulateRepairs(o, p, o.questionsOr("terrain-eight,field-3"), round, measureRepairs)
}

// A repairMeasure returns each round's time for a repair, and for a new field.
type repairMeasure func(r *race, a *asker, o options) (repaired, afresh series, err error)

// tabulateRepairs is given what each round does, in words.
func tabulateRepairs(o options, p *page, names, round string, measure repairMeasure) error {
	chosen, questionsErr := choose("questions", names, questions)
	sets, setsErr := chooseSets(o.sets)
	boards, boardsErr := loadBoards(o)
	open, openErr := sapper.NewMap(colonySide, colonySide)
	if err := errors.Join(questionsErr, setsErr, boardsErr, openErr); err != nil {
		return err
	}
	boards = append([]*board{newBoard(fmt.Sprintf("%d², no walls at first", colonySide), open)}, boards...)
	p.printf("%s, with %v. Times are ms, over %d rounds. Each %s.\n\n", machine(), sets[0], o.ticks, round)
	summary := [][]string{{"Field", "A new one, ms", "A repair, ms", "Ratio", "Worst", "Ratio of the medians", "Worst 99th percentile, ms"}}
	for _, q := range chosen {
		var news, repairs, ofMedians, tails series
		rows := [][]string{{"Map", "A new field", "A repair, mean", "Median", "99th percentile", "Ratio of the means", "Of the medians"}}
		for _, b := range boards {
			repaired, afresh, err := measure.on(q, b, sets[0], o)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", q.title, b.name, err)
			}
			rows = append(rows, []string{
				b.name, figure(afresh.average()), figure(repaired.average()), figure(repaired.percentile(50)), figure(repaired.percentile(99)),
				times(afresh.average() / repaired.average()), times(afresh.percentile(50) / repaired.percentile(50)),
			})
			news, repairs = append(news, afresh.average()), append(repairs, repaired.average())
			ofMedians, tails = append(ofMedians, afresh.percentile(50)/repaired.percentile(50)), append(tails, repaired.percentile(99))
		}
		p.table(q.title, rows)
		ratios := news.over(repairs)
		summary = append(summary, []string{
			q.title, figure(news.mean()), figure(repairs.mean()), times(ratios.mean()), times(slices.Min(ratios)), times(ofMedians.mean()), figure(slices.Max(tails)),
		})
	}
	p.table("Summary", summary)
	return nil
}

func (measure repairMeasure) on(q question, b *board, set instructionSet, o options) (repaired, afresh series, err error) {
	r, err := newRace(q, b, o)
	if err != nil {
		return nil, nil, err
	}
	a, err := newAsker(r.board.Map, r.rules, r.budget, set, totalsOnly)
	if err != nil {
		return nil, nil, err
	}
	return measure(r, a, o)
}

func measureRepairs(r *race, a *asker, o options) (repaired, afresh series, err error) {
	b := r.board
	ctx, goals, dice := context.Background(), []image.Point{r.queries[0].goal}, rand.New(rand.NewPCG(o.seed, 1))
	fresh, edit := new(sapper.Field), editAtRandom
	if r.budget > 0 {
		edit = placeTower
	}
	field, err := a.finder.FieldTo(ctx, goals, r.budget, sapper.FieldOptions{})
	for round := 0; round < o.ticks && err == nil; round++ {
		var errs [3]error
		errs[0] = edit(r, dice, goals[0])
		repaired = append(repaired, millis(func() { errs[1] = a.finder.Repair(ctx, field) }))
		afresh = append(afresh, millis(func() { _, errs[2] = a.finder.FieldTo(ctx, goals, r.budget, sapper.FieldOptions{Reuse: fresh}) }))
		err = errors.Join(errs[:]...)
		for i := 0; i < 1000 && err == nil; i++ {
			at, left := b.floor[dice.IntN(len(b.floor))], dice.Int64N(min(r.budget, 100)+1)
			err = compareAt(field, fresh, at, left)
		}
	}
	return repaired, afresh, err
}

// compareAt wants two fields to have the same length on a cell, for a unit with so much left.
func compareAt(repaired, fresh *sapper.Field, at image.Point, left int64) error {
	if got, want := lengthOf(repaired, at, left), lengthOf(fresh, at, left); got != want {
		return fmt.Errorf("with %d left, the repaired field has %v at %v, and the new one %v", left, got, at, want)
	}
	return nil
}

// placeTower builds a wall on some floor that walking joined to the goal.
func placeTower(r *race, dice *rand.Rand, goal image.Point) error {
	for b := r.board; ; {
		if at := b.floor[dice.IntN(len(b.floor))]; at != goal && *b.region(at) == *b.region(goal) {
			return b.Set(at, sapper.Cell{Kind: sapper.Wall, Terrain: b.At(at).Terrain})
		}
	}
}

// editAtRandom builds walls on the floor, opens walls, and changes the floor's terrain, in equal shares.
func editAtRandom(r *race, dice *rand.Rand, goal image.Point) (err error) {
	b := r.board
	for range editsAtOnce {
		at := b.floor[dice.IntN(len(b.floor))]
		kind, ahead := dice.IntN(3), at
		for heading := neighbours[dice.IntN(4)]; kind == 1 && b.At(ahead).Kind == sapper.Floor; {
			ahead = ahead.Add(heading)
		}
		cell := b.At(at)
		switch terrains := uint32(max(len(r.rules.Terrain), 2)); {
		case kind == 0 && at != goal:
			cell.Kind = sapper.Wall
		case kind == 1 && ahead.In(b.Bounds()): // the first wall in some direction
			at, cell = ahead, sapper.Cell{Terrain: b.At(ahead).Terrain}
		default:
			cell.Terrain = (cell.Terrain + 1 + dice.Uint32N(terrains-1)) % terrains
		}
		err = errors.Join(err, b.Set(at, cell))
	}
	return err
}
