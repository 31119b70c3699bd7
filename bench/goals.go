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

const manyGoals = 2000

// reportGoals takes a goal from a field, or gives it one, again and again. Each time it repairs the field, makes another
// afresh in its old memory, and compares them.
func reportGoals(o options, p *page) error {
	chosen, questionsErr := choose("questions", o.questionsOr("shortest,terrain-eight,field-3"), questions)
	sets, setsErr := chooseSets(o.sets)
	boards, boardsErr := loadBoards(o)
	open, openErr := sapper.NewMap(colonySide, colonySide)
	if err := errors.Join(questionsErr, setsErr, boardsErr, openErr); err != nil {
		return err
	}
	boards = append([]*board{newBoard(fmt.Sprintf("%d², no walls", colonySide), open)}, boards...)
	p.printf("%s, with %v. Times are ms, over %d rounds. Each removes one of %d goals, or adds one.\n\n", machine(), sets[0], o.ticks, manyGoals)
	for _, q := range chosen {
		rows := [][]string{{"Map", "A new field", "A repair, mean", "99th percentile", "Ratio of the means"}}
		for _, b := range boards {
			repaired, afresh, err := measureGoals(q, b, sets[0], o)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", q.title, b.name, err)
			}
			rows = append(rows, []string{b.name, figure(afresh.average()), figure(repaired.average()), figure(repaired.percentile(99)), times(afresh.average() / repaired.average())})
		}
		p.table(q.title, rows)
	}
	return nil
}

func measureGoals(q question, b *board, set instructionSet, o options) (repaired, afresh series, err error) {
	r, err := newRace(q, b, o)
	if err != nil {
		return nil, nil, err
	}
	a, err := newAsker(r.board.Map, r.rules, r.budget, set, totalsOnly)
	if err != nil {
		return nil, nil, err
	}
	ctx, dice, fresh := context.Background(), rand.New(rand.NewPCG(o.seed, 1)), new(sapper.Field)
	goals := joinedCells(b, dice, manyGoals)
	numbers := make([]int, len(goals))
	for i := range numbers {
		numbers[i] = i
	}
	field, err := a.finder.FieldTo(ctx, goals, r.budget, sapper.FieldOptions{})
	for round := 0; round < o.ticks && err == nil; round++ {
		var errs [3]error
		i, at := dice.IntN(len(goals)), b.floor[dice.IntN(len(b.floor))]
		if round%2 == 0 {
			at = goals[i]
			repaired = append(repaired, millis(func() { errs[0], errs[1] = field.RemoveEnd(numbers[i]), a.finder.Repair(ctx, field) }))
			goals, numbers = slices.Delete(goals, i, i+1), slices.Delete(numbers, i, i+1)
		} else {
			goals, numbers = append(goals, at), append(numbers, 0)
			repaired = append(repaired, millis(func() {
				numbers[len(numbers)-1], errs[0] = field.AddEnd(at, 0)
				errs[1] = a.finder.Repair(ctx, field)
			}))
		}
		afresh = append(afresh, millis(func() { _, errs[2] = a.finder.FieldTo(ctx, goals, r.budget, sapper.FieldOptions{Reuse: fresh}) }))
		err = errors.Join(errors.Join(errs[:]...), compareRound(field, fresh, at, r.budget))
	}
	return repaired, afresh, err
}

// compareRound wants two fields to have the same lengths near a cell.
func compareRound(repaired, fresh *sapper.Field, centre image.Point, budget int64) error {
	box := image.Rect(-12, -12, 13, 13).Add(centre).Intersect(fresh.Map().Bounds())
	for i := range box.Dx() * box.Dy() {
		at := box.Min.Add(image.Pt(i%box.Dx(), i/box.Dx()))
		if got, want := lengthOf(repaired, at, budget), lengthOf(fresh, at, budget); got != want {
			return fmt.Errorf("the repaired field has %v at %v, and the new one %v", got, at, want)
		}
	}
	return nil
}
