// Package sim is a colony on two floors. Colonists carry crops from the farm down to the store,
// raiders break their way there with a few charges each, and masons build and clear walls among them all.
//
// Each crew has one field, however many units follow it. The map changes on every tick, and
// the fields are repaired, not made again.
package sim

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"

	"github.com/sapper/sapper"
)

// A Colony is the map, and all that moves on it.
type Colony struct {
	Map   *sapper.Map
	Crews [3]Crew
	Units []Unit
	// Edited lists the cells that the last tick changed.
	Edited []image.Point

	Harvests, Raids, Breaches int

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

// A Unit is a colonist or a raider.
type Unit struct {
	At      image.Point
	Crew    int
	Charges int64 // that it has left
}

// raiderCharges break three doors or masons' walls, or one wall of stone.
const raiderCharges = 3

// New returns a colony whose map is of the given size. One unit in ten is a raider.
func New(ctx context.Context, size image.Point, units, editsPerTick int, seed uint64) (*Colony, error) {
	c := &Colony{editsPerTick: editsPerTick, dice: rand.New(rand.NewPCG(seed, 0))}
	farm, store, err := c.build(size)
	if err != nil {
		return nil, err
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
			c.Units = append(c.Units, c.newRaider())
		} else {
			c.Units = append(c.Units, Unit{At: c.openGround(), Crew: i % 2})
		}
	}
	return c, nil
}

func (c *Colony) newRaider() Unit { return Unit{c.outskirts(), Raiding, raiderCharges} }

// Tick moves every unit a step, edits the map, and repairs the fields.
func (c *Colony) Tick(ctx context.Context) error {
	c.Edited = c.Edited[:0]
	for i := range c.Units {
		if err := c.advance(&c.Units[i]); err != nil {
			return err
		}
	}
	// Walls fall once all have moved, since an edit makes the fields stale.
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

func (c *Colony) advance(u *Unit) error {
	step, price, err := c.Crews[u.Crew].Field.Next(u.At, u.Charges)
	switch {
	case errors.Is(err, sapper.ErrNoRoute): // walled in, until the masons come back
	case err != nil:
		return err
	case step.Action == sapper.Start:
		c.arrive(u)
	case step.Action != sapper.Break:
		u.At = step.At
	case len(c.Edited) < c.editsPerTick: // or else the raider waits
		c.Edited, c.Breaches = append(c.Edited, step.At), c.Breaches+1
		u.Charges -= price
	}
	return nil
}

func (c *Colony) arrive(u *Unit) {
	switch u.Crew {
	case Farming:
		u.Crew = Carrying
	case Carrying:
		u.Crew, c.Harvests = Farming, c.Harvests+1
	case Raiding:
		*u, c.Raids = c.newRaider(), c.Raids+1
	}
}

// doMasonry builds a wall or, once one cell in a hundred has one, clears the oldest.
func (c *Colony) doMasonry() error {
	at, cell := c.openGround(), sapper.Cell{Kind: sapper.Wall}
	if size := c.Map.Bounds().Max; len(c.built) > size.X*size.Y/100 {
		at, cell, c.built = c.built[0], sapper.Cell{}, c.built[1:]
	} else {
		c.built = append(c.built, at)
	}
	c.Edited = append(c.Edited, at)
	return c.Map.Set(at, cell)
}
