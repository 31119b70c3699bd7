package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sapper/sapper"
)

// An indexed is what one question takes on one map, in µs a query.
type indexed struct {
	baseline, without, with float64
	method                  string
	seconds, bytesPerCell   float64
}

func reportIndex(o options, p *page) error {
	chosen, questionsErr := choose("questions", o.questionsOr("eight,shortest,terrain-eight"), questions)
	sets, setsErr := chooseSets(o.sets)
	boards, boardsErr := loadBoards(o)
	if err := errors.Join(questionsErr, setsErr, boardsErr); err != nil {
		return err
	}
	p.printf("%s, with %v. Times are µs a query, with routes. An index is built on all cores.\n\n", machine(), sets[0])
	summary := [][]string{{"Question", "Gain", "Worst", "Longest build, s", "Most bytes a cell"}}
	for _, q := range chosen {
		rows := [][]string{{"Map", "Method", "Build, s", "Bytes a cell", "Baseline", "No index", "Index", "Ratio"}}
		var gains, seconds, bytes series
		for _, b := range boards {
			x, err := measureIndex(q, b, sets[0], o)
			if err != nil {
				return err
			}
			gains = append(gains, x.without/x.with)
			seconds, bytes = append(seconds, x.seconds), append(bytes, x.bytesPerCell)
			rows = append(rows, []string{
				b.name, x.method, figure(x.seconds), figure(x.bytesPerCell), figure(x.baseline), figure(x.without), figure(x.with), times(x.baseline / x.with),
			})
		}
		p.table(q.title, rows)
		summary = append(summary, []string{q.title, times(gains.mean()), times(slices.Min(gains)), figure(slices.Max(seconds)), figure(slices.Max(bytes))})
	}
	p.table("Summary", summary)
	return nil
}

func measureIndex(q question, b *board, set instructionSet, o options) (indexed, error) {
	r, err := newRace(q, b, o)
	if err != nil {
		return indexed{}, err
	}
	without, err := r.sapper(set, withRoutes)
	if err != nil {
		return indexed{}, err
	}
	began := time.Now()
	if r.index, err = sapper.NewIndex(context.Background(), r.board.Map, r.rules, sapper.IndexOptions{}); err != nil {
		return indexed{}, err
	}
	x := indexed{method: r.index.Method(), seconds: time.Since(began).Seconds(), bytesPerCell: float64(r.index.Bytes()) / float64(len(b.regions))}
	with, err := r.sapper(set, withRoutes)
	if err != nil {
		return x, err
	}
	baseline := r.textbook("the baseline", q.baseline, withRoutes)
	if err := r.run([]*runner{baseline, without, with}, o); err != nil {
		return x, err
	}
	x.baseline, x.without, x.with = r.micros(baseline), r.micros(without), r.micros(with)
	return x, nil
}
