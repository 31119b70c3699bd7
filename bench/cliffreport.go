package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"

	"github.com/sapper/sapper"
)

// reportCliffs gives the time after each change over the time before it.
func reportCliffs(o options, p *page) error {
	return reportOnRooms(o, p, "The time after a change, over the time before", cliffColumns, cliffs)
}

var cliffColumns = []question{
	{title: "Walking"},
	{title: "Eight directions", rules: sapper.Rules{Moves: sapper.Eight}},
	{title: "10 breaks", rules: breaking, budget: 10},
	{title: "10 jumps", rules: sapper.Rules{JumpPrice: 1}, budget: 10},
}

// A roomsChange is one row of a report on the map of rooms.
type roomsChange interface {
	name() string
	measure(question, instructionSet, options) (cell string, err error)
}

// reportOnRooms prints a table with a row for each change, and a column for each question.
func reportOnRooms[C roomsChange](o options, p *page, title string, columns []question, changes []C) error {
	sets, err := chooseSets(o.sets)
	if err != nil {
		return err
	}
	p.printf("%s, %v. The map is %d² rooms, and the searches give routes.\n\n", machine(), sets[0], roomsSide)
	rows := [][]string{{"Change"}}
	for _, q := range columns {
		rows[0] = append(rows[0], q.title)
	}
	for _, c := range changes {
		row := []string{c.name()}
		for _, q := range columns {
			cell, err := c.measure(q, sets[0], o)
			if err != nil {
				return fmt.Errorf("%s: %w", c.name(), err)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	p.table(title, rows)
	return nil
}

func (c cliff) name() string { return c.title }

func (c cliff) appliesTo(q question) bool { return c.applies == nil || c.applies(q.rules) }

// sceneAfter returns the map of rooms under a question, after a change that may be nil.
func sceneAfter(change func(*scene) error, q question, seed uint64) (*scene, error) {
	m, err := rooms(seed)
	s := &scene{Map: m, rules: q.rules, budget: q.budget, pose: func(*sapper.Query) {}, ask: (*sapper.Finder).Shortest}
	if err == nil && change != nil {
		err = change(s)
	}
	return s, err
}

func (c cliff) measure(q question, set instructionSet, o options) (string, error) {
	if !c.appliesTo(q) {
		return "", nil
	}
	r := &race{question: q, board: &board{name: "rooms"}, queries: roomQueries(o)}
	var runners []*runner
	for _, change := range []func(*scene) error{c.before, c.after} {
		s, err := sceneAfter(change, q, o.seed)
		if err != nil {
			return "", err
		}
		a, err := newAsker(s.Map, s.rules, s.budget, set, withRoutes)
		if err != nil {
			return "", err
		}
		var posed sapper.Query
		runners = append(runners, &runner{name: "Sapper", solve: func(q query, _ func(sapper.Route)) error {
			posed.From, posed.To, posed.Buffer = q.starts[0], q.goal, &a.buffer
			s.pose(&posed)
			_, err := s.ask(a.finder, context.Background(), posed, s.budget)
			return err
		}})
	}
	if err := r.run(runners, o); err != nil {
		return "", err
	}
	return times(r.micros(runners[1]) / r.micros(runners[0])), nil
}

const (
	roomsSide   = 512
	roomPitch   = 16
	roomsAcross = roomsSide / roomPitch
)

// rooms returns a grid of rooms, with a door in each wall between two.
func rooms(seed uint64) (*sapper.Map, error) {
	m, err := sapper.NewMap(roomsSide, roomsSide)
	dice := rand.New(rand.NewPCG(seed, 2))
	for i := 0; i < roomsAcross*roomsAcross && err == nil; i++ {
		corner := image.Pt(i%roomsAcross, i/roomsAcross).Mul(roomPitch)
		err = errors.Join(
			paint(m, image.Rect(0, 0, roomPitch, 1).Add(corner), sapper.Wall),
			paint(m, image.Rect(0, 0, 1, roomPitch).Add(corner), sapper.Wall),
			m.Set(corner.Add(image.Pt(1+dice.IntN(roomPitch-1), 0)), sapper.Cell{}),
			m.Set(corner.Add(image.Pt(0, 5+dice.IntN(roomPitch-5))), sapper.Cell{}),
		)
	}
	return m, err
}

func roomQueries(o options) []query {
	dice := rand.New(rand.NewPCG(o.seed, 3))
	inRoom := func() int { return roomPitch*(1+dice.IntN(roomsAcross-1)) + 1 + dice.IntN(roomPitch-1) }
	queries := make([]query, cmp.Or(o.queries, 64))
	for i := range queries {
		queries[i] = query{[]image.Point{{inRoom(), inRoom()}}, image.Pt(inRoom(), inRoom())}
	}
	return queries
}
