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
	round := fmt.Sprintf("removes one of %d goals, or adds one", manyGoals)
	return tabulateRepairs(o, p, o.questionsOr("shortest,terrain-eight,field-3"), round, measureGoals)
}

func measureGoals(r *race, a *asker, o options) (repaired, afresh series, err error) {
	b := r.board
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
		if err := compareAt(repaired, fresh, at, budget); err != nil {
			return err
		}
	}
	return nil
}
