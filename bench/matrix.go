package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"time"

	"github.com/sapper/sapper"
)

const matrixPoints = 200

func reportMatrix(o options, p *page) error {
	chosen, questionsErr := choose("questions", o.questionsOr("terrain-eight,raster"), questions)
	sets, setsErr := chooseSets(o.sets)
	boards, boardsErr := loadBoards(o)
	if err := errors.Join(questionsErr, setsErr, boardsErr); err != nil {
		return err
	}
	p.printf("%s, with %v. This report uses the wall clock. Times are ms, for %d points.\n\n", machine(), sets[0], matrixPoints)
	for _, q := range chosen {
		rows := [][]string{{"Map", "A field from each", "The matrix on one thread", "On all cores"}}
		var alone, together series
		for _, b := range boards {
			best, err := measureMatrix(q, b, sets[0], o)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", q.title, b.name, err)
			}
			alone, together = append(alone, best[1]/best[0]), append(together, best[2]/best[0])
			rows = append(rows, []string{b.name, figure(best[0]), figure(best[1]), figure(best[2])})
		}
		p.table(q.title, append(rows, []string{"Over the fields' time", "", times(alone.mean()), times(together.mean())}))
	}
	return nil
}

// measureMatrix times the fields, the matrix on one thread, and that on all cores.
func measureMatrix(q question, b *board, set instructionSet, o options) (best [3]float64, err error) {
	r, err := newRace(q, b, o)
	if err != nil {
		return best, err
	}
	a, err := newAsker(r.board.Map, r.rules, r.budget, set, totalsOnly)
	ctx, dice, points := context.Background(), rand.New(rand.NewPCG(o.seed, 1)), make([]image.Point, matrixPoints)
	for i := range points {
		points[i] = b.floor[dice.IntN(len(b.floor))]
	}
	best = [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}
	reuse := sapper.FieldOptions{FullBudgetOnly: true, Reuse: new(sapper.Field)}
	for round := 0; round < o.rounds*len(best) && err == nil; round++ {
		way, began := round%len(best), time.Now()
		for i := 0; way == 0 && i < len(points) && err == nil; i++ {
			_, err = a.finder.FieldFrom(ctx, points[i], r.budget, reuse)
		}
		if way > 0 {
			_, err = a.finder.Matrix(ctx, points, points, r.budget, sapper.MatrixOptions{Workers: way % 2})
		}
		best[way] = min(best[way], time.Since(began).Seconds()*1e3)
	}
	return best, err
}
