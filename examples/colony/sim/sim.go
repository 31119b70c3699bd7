// Package sim is a colony on two floors. Colonists carry crops from the farm down to the store,
// raiders break their way there with a few charges each, and masons build and clear walls among them all.
//
// Each crew has one field, however many units follow it. The map changes on every tick, and
// the fields are repaired, not made again. A crowd keeps the units out of each other's way.
package sim

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/crowd"
)

// A Colony is the map, and all that moves on it.
type Colony struct {
	Map   *sapper.Map
	Crews [3]Crew
	Units []crowd.Unit
	// Edited lists the cells that the last tick changed.
	Edited []image.Point

	Harvests, Raids, Breaches int

	crowd        *crowd.Crowd
	hired        int // how many units there have been
	editsPerTick int
	built        []image.Point // the masons' walls, oldest first
	dice         *rand.Rand
}

// A Crew is the units that have the same rules and the same goal.
type Crew struct {
	Rules   sapper.Rules
	Charges int64 // that each unit sets out with
	Goal    image.Point
	Field   *sapper.Field

	finder *sapper.Finder
}

// The crews.
const (
	Farming = iota
	Carrying
	Raiding
)

// raiderCharges break three doors or masons' walls, or one wall of stone.
const raiderCharges = 3

// New returns a colony whose map is of the given size. One unit in ten is a raider.
func New(ctx context.Context, size image.Point, units, editsPerTick int, seed uint64) (*Colony, error) {
	c := &Colony{editsPerTick: editsPerTick, dice: rand.New(rand.NewPCG(seed, 0))}
	farm, store, err := c.build(size)
	if err != nil {
		return nil, err
	}
	if units/10+1 >= size.Y {
		return nil, fmt.Errorf("the west edge has no room for the raiders among %d units", units)
	}
	colonist := sapper.Rules{Moves: sapper.Eight, Terrain: []sapper.Terrain{Mud: {Cost: 3}}}
	raider := sapper.Rules{Moves: sapper.Eight, BreakPrice: 1, BreakLength: 8, Terrain: []sapper.Terrain{Mud: {Cost: 2}, Door: {Locked: true}, Stone: {Strength: 3}}}
	c.Crews = [...]Crew{Farming: {Rules: colonist, Goal: farm}, Carrying: {Rules: colonist, Goal: store}, Raiding: {Rules: raider, Charges: raiderCharges, Goal: store}}
	for i := range c.Crews {
		crew := &c.Crews[i]
		if crew.finder, err = sapper.NewFinder(c.Map, crew.Rules); err != nil {
			return nil, err
		}
		if crew.Field, err = crew.finder.FieldTo(ctx, []image.Point{crew.Goal}, crew.Charges, sapper.FieldOptions{}); err != nil {
			return nil, err
		}
	}
	for i := range units {
		if i%10 == 0 {
			c.Units = append(c.Units, c.newUnit(Raiding, c.outskirts))
		} else {
			c.Units = append(c.Units, c.newUnit(i%2, c.openGround))
		}
	}
	c.crowd, err = crowd.New(c.Map)
	return c, err
}

func (c *Colony) newUnit(crew int, somewhere func() image.Point) crowd.Unit {
	c.hired++
	return crowd.Unit{ID: c.hired, At: c.vacant(somewhere), Field: c.Crews[crew].Field, Budget: c.Crews[crew].Charges}
}

// vacant tries random cells until one has no unit.
func (c *Colony) vacant(somewhere func() image.Point) image.Point {
	for {
		at := somewhere()
		if !slices.ContainsFunc(c.Units, func(u crowd.Unit) bool { return u.At == at }) {
			return at
		}
	}
}

// CrewOf returns the number of a unit's crew.
func (c *Colony) CrewOf(u crowd.Unit) int {
	return slices.IndexFunc(c.Crews[:], func(crew Crew) bool { return crew.Field == u.Field })
}

// Tick moves every unit a step, edits the map, and repairs the fields.
func (c *Colony) Tick(ctx context.Context) error {
	if err := c.crowd.Step(c.Units); err != nil {
		return err
	}
	c.Edited = c.Edited[:0]
	for i, u := range c.Units {
		if u.Action == sapper.Break {
			c.Edited, c.Breaches = append(c.Edited, u.At), c.Breaches+1
		}
		if u.Status == crowd.Arrived {
			c.arrive(&c.Units[i])
		}
	}
	for _, at := range c.Edited {
		if err := c.Map.Set(at, sapper.Cell{Terrain: Rubble}); err != nil {
			return err
		}
	}
	for len(c.Edited) < c.editsPerTick {
		if err := c.doMasonry(); err != nil {
			return err
		}
	}
	for _, crew := range &c.Crews {
		if err := crew.finder.Repair(ctx, crew.Field); err != nil {
			return err
		}
	}
	return nil
}

func (c *Colony) arrive(u *crowd.Unit) {
	switch c.CrewOf(*u) {
	case Farming:
		u.Field = c.Crews[Carrying].Field
	case Carrying:
		u.Field, c.Harvests = c.Crews[Farming].Field, c.Harvests+1
	case Raiding:
		*u, c.Raids = c.newUnit(Raiding, c.outskirts), c.Raids+1
	}
}

// doMasonry builds a wall or, once one cell in a hundred has one, clears the oldest.
func (c *Colony) doMasonry() error {
	at, cell := c.vacant(c.openGround), sapper.Cell{Kind: sapper.Wall}
	if size := c.Map.Bounds().Max; len(c.built) > size.X*size.Y/100 {
		at, cell, c.built = c.built[0], sapper.Cell{}, c.built[1:]
	} else {
		c.built = append(c.built, at)
	}
	c.Edited = append(c.Edited, at)
	return c.Map.Set(at, cell)
}
