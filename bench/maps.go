package main

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

// mapSets names sets of Moving AI maps. The held-out set has others of the same
// families, to show that a figure does not rest on the maps that were profiled.
var mapSets = map[string]string{
	"main":     "brc202d,den520d,w_woundedcoast,AR0011SR,Aftershock,Paris_1_512,16room_000,maze512-4-0,random512-20-0,random512-40-0",
	"held-out": "lak303d,ost003d,ht_mansion_n,AR0602SR,Archipelago,Berlin_0_1024,32room_000,maze512-16-0,random512-10-0,random512-30-0",
}

// A board is a map, with what it takes to draw queries on it.
type board struct {
	name string
	*sapper.Map
	floor []image.Point
	// regions numbers the cells that walking joins, from 1. A wall has 0.
	regions []int32
}

// dataFiles returns the Moving AI files of any family whose names match.
func dataFiles(dir, pattern string) ([]string, error) {
	if dir == "" {
		return nil, errors.New("name the directory of the maps with -data or SAPPER_DATA")
	}
	pattern = filepath.Join(dir, "movingai", "*", pattern)
	paths, err := filepath.Glob(pattern)
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("no file matches %s", pattern)
	}
	return paths, err
}

func loadBoards(o options) ([]*board, error) {
	names, ok := mapSets[o.maps]
	if !ok {
		names = o.maps
	}
	var boards []*board
	for name := range strings.SplitSeq(names, ",") {
		paths, err := dataFiles(o.data, name+".map")
		if err != nil {
			return nil, err
		}
		doc, err := mapio.ReadFile(paths[0], mapio.Options{})
		if err != nil {
			return nil, err
		}
		b := newBoard(name, doc.Map)
		if len(b.floor) == 0 || len(b.floor) == len(b.regions) {
			return nil, fmt.Errorf("%s needs both floor and walls", paths[0])
		}
		boards = append(boards, b)
	}
	return boards, nil
}

func newBoard(name string, m *sapper.Map) *board {
	size := m.Bounds().Max
	b := &board{name: name, Map: m, regions: make([]int32, size.X*size.Y)}
	reach := func(p image.Point, region int32) {
		if m.At(p).Kind == sapper.Floor && *b.region(p) == 0 {
			*b.region(p), b.floor = region, append(b.floor, p)
		}
	}
	spread := 0
	for i := range b.regions {
		for reach(image.Pt(i%size.X, i/size.X), int32(i+1)); spread < len(b.floor); spread++ {
			for _, d := range neighbours[:4] {
				reach(b.floor[spread].Add(d), int32(i+1))
			}
		}
	}
	return b
}

// neighbours holds the four straight directions, then the four diagonals.
var neighbours = [8]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

func (b *board) region(p image.Point) *int32 { return &b.regions[p.Y*b.Bounds().Dx()+p.X] }

// A query sends one unit, or several, to a goal.
type query struct {
	starts []image.Point
	goal   image.Point
}

// joinedPair draws two floor cells that walking joins.
func joinedPair(b *board, r *rand.Rand) query {
	for {
		from, to := b.floor[r.IntN(len(b.floor))], b.floor[r.IntN(len(b.floor))]
		if *b.region(from) == *b.region(to) {
			return query{[]image.Point{from}, to}
		}
	}
}

// partedPair draws a floor cell, and any cell that walking does not reach.
func partedPair(b *board, r *rand.Rand) query {
	for {
		from, to := b.floor[r.IntN(len(b.floor))], image.Pt(r.IntN(b.Bounds().Dx()), r.IntN(b.Bounds().Dy()))
		if *b.region(from) != *b.region(to) {
			return query{[]image.Point{from}, to}
		}
	}
}

func army(b *board, r *rand.Rand) query  { return unitsOf(200, b, r) }
func squad(b *board, r *rand.Rand) query { return unitsOf(8, b, r) }

// unitsOf draws a goal, and so many floor cells that walking joins to it.
func unitsOf(units int, b *board, r *rand.Rand) query {
	q := joinedPair(b, r)
	joined := slices.DeleteFunc(slices.Clone(b.floor), func(p image.Point) bool { return *b.region(p) != *b.region(q.goal) })
	for len(q.starts) < units {
		q.starts = append(q.starts, joined[r.IntN(len(joined))])
	}
	return q
}

// scatteredSquad draws a goal on the floor, and some cells of any kind.
func scatteredSquad(b *board, r *rand.Rand) query {
	q := squad(b, r)
	for i := range q.starts[1:] {
		q.starts[i] = image.Pt(r.IntN(b.Bounds().Dx()), r.IntN(b.Bounds().Dy()))
	}
	return q
}
