package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sapper/sapper"
)

// matrixShapes are starts and goals.
var matrixShapes = [][2]int{{4, 4}, {1, 64}, {16, 16}, {8, 200}}

// reportMatrix times a matrix beside the two ways in which a caller could make it.
func reportMatrix(o options, p *page) error {
	chosen, questionsErr := choose("questions", o.questionsOr("shortest,terrain-eight,raster,field-3,breaks"), questions)
	sets, setsErr := chooseSets(o.sets)
	boards, boardsErr := loadBoards(o)
	if err := errors.Join(questionsErr, setsErr, boardsErr); err != nil {
		return err
	}
	p.printf("%s, with %v. This report uses the wall clock. Each figure is the matrix's time over another.\n\n", machine(), sets[0])
	for _, q := range chosen {
		rows := [][]string{{"Starts × goals", "Over single queries, mean", "Worst map", "Over a field for each start, mean", "Worst map", "On all cores, over one thread"}}
		for _, shape := range matrixShapes {
			var overQueries, overFields, overAlone series
			for _, b := range boards {
				t, err := measureMatrix(q, b, shape, sets[0], o)
				if err != nil {
					return fmt.Errorf("%s on %s: %w", q.title, b.name, err)
				}
				overQueries, overFields = append(overQueries, t[oneThread]/t[singleQueries]), append(overFields, t[oneThread]/t[fieldForEach])
				overAlone = append(overAlone, t[allCores]/t[oneThread])
			}
			rows = append(rows, []string{
				fmt.Sprintf("%d×%d", shape[0], shape[1]), times(overQueries.mean()), onMap(boards, overQueries, slices.Max(overQueries), times),
				times(overFields.mean()), onMap(boards, overFields, slices.Max(overFields), times), times(overAlone.mean()),
			})
		}
		p.table(q.title, rows)
	}
	return nil
}

// The ways to make a matrix.
const (
	singleQueries = iota
	fieldForEach
	oneThread
	allCores
)

// measureMatrix returns the best time of each way.
func measureMatrix(q question, b *board, shape [2]int, set instructionSet, o options) (best [4]float64, err error) {
	r, err := newRace(q, b, o)
	if err != nil {
		return best, err
	}
	a, err := newAsker(r.board.Map, r.rules, r.budget, set, totalsOnly)
	ctx, dice, points := context.Background(), rand.New(rand.NewPCG(o.seed, 1)), make([]image.Point, shape[0]+shape[1])
	for i := range points {
		points[i] = b.floor[dice.IntN(len(b.floor))]
	}
	starts, goals := points[:shape[0]], points[shape[0]:]
	reuse := sapper.FieldOptions{FullBudgetOnly: true, Reuse: new(sapper.Field)}
	for round := 0; round < o.rounds*len(best) && err == nil; round++ {
		way, began := round%len(best), time.Now()
		switch way {
		case singleQueries:
			for i := 0; i < len(starts)*len(goals) && (err == nil || errors.Is(err, sapper.ErrNoRoute)); i++ {
				_, err = a.finder.Shortest(ctx, sapper.Query{From: starts[i/len(goals)], To: goals[i%len(goals)], TotalsOnly: true}, r.budget)
			}
		case fieldForEach:
			for i := 0; i < len(starts) && err == nil; i++ {
				_, err = a.finder.FieldFrom(ctx, starts[i], r.budget, reuse)
			}
		default:
			_, err = a.finder.Matrix(ctx, starts, goals, r.budget, sapper.MatrixOptions{Workers: allCores - way})
		}
		best[way] = min(cmp.Or(best[way], math.Inf(1)), time.Since(began).Seconds())
		if errors.Is(err, sapper.ErrNoRoute) {
			err = nil
		}
	}
	return best, err
}
