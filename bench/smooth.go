package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/sapper/sapper"
)

func reportSmoothing(o options, p *page) error {
	chosen, questionsErr := choose("questions", o.questionsOr("eight,terrain-eight"), questions)
	sets, setsErr := chooseSets(o.sets)
	boards, boardsErr := loadBoards(o)
	if err := errors.Join(questionsErr, setsErr, boardsErr); err != nil {
		return err
	}
	p.printf("%s, with %v. Times are µs a query.\n\n", machine(), sets[0])
	for _, q := range chosen {
		rows := [][]string{{"Map", "Length saved", "Steps", "Waypoints", "Search", "Smoothing"}}
		for _, b := range boards {
			row, err := measureSmoothing(q, b, sets[0], o)
			if err != nil {
				return err
			}
			rows = append(rows, row)
		}
		p.table(q.title, rows)
	}
	return nil
}

// measureSmoothing races a search alone against one that then smooths its route.
func measureSmoothing(q question, b *board, set instructionSet, o options) ([]string, error) {
	r, err := newRace(q, b, o)
	if err != nil {
		return nil, err
	}
	alone, err := r.sapper(set, withRoutes)
	if err != nil {
		return nil, err
	}
	finder, err := sapper.NewFinder(r.board.Map, r.rules)
	if err != nil {
		return nil, err
	}
	var routes, length, smoothLength, steps, waypoints float64
	both := &runner{name: "Sapper, smoothing", solve: func(q query, found func(sapper.Route)) error {
		var failure error
		err := alone.solve(q, func(route sapper.Route) {
			var smooth sapper.Route
			smooth, failure = finder.Smooth(context.Background(), route)
			routes, length, smoothLength = routes+1, length+route.Length, smoothLength+smooth.Length
			steps, waypoints = steps+float64(len(route.Steps)), waypoints+float64(len(smooth.Steps))
			found(route)
		})
		return errors.Join(err, failure)
	}, replay: true}
	if err := r.run([]*runner{alone, both}, o); err != nil {
		return nil, err
	}
	return []string{
		b.name, fmt.Sprintf("%.1f%%", 100*(1-smoothLength/length)), figure(steps / routes), figure(waypoints / routes),
		figure(r.micros(alone)), figure(r.micros(both) - r.micros(alone)),
	}, nil
}
