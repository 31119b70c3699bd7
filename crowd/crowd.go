package crowd

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/sapper/sapper"
)

// A Unit covers one cell. The caller owns it, and may change any of it between steps.
type Unit struct {
	// ID is any number that no other unit has. By it the crowd remembers who has waited longest.
	ID int
	At image.Point
	// Field leads it to its goals, and holds its rules. With none, the unit stands fast: it is never moved, even to make way.
	Field *sapper.Field
	// Budget is what it has left. A step takes off the price of its move, unless this is [sapper.Unlimited].
	Budget int64
	// Facing is the way that it faces, for [sapper.Rules.TurnLength]. A step turns it. One that its moves lack counts as any.
	Facing sapper.Side

	// A step writes the rest, and never reads them.

	// Action is how it came to At, or [sapper.Start] if it stayed. After [sapper.Break] it stands
	// in the wall: make that cell floor, and repair the fields.
	Action sapper.Action
	Status Status
	// Stalled counts the steps since it was last nearer its goal than ever before. That is 0 while it
	// gets on, and once it has arrived. A unit whose count keeps rising while it is [Underway] is stuck.
	Stalled int
}

// A Status says how a step has left a unit. It prints as "underway", "arrived", "queued", "no route" or "standing fast".
type Status uint8

// The statuses.
const (
	Underway     Status = iota
	Arrived             // it is on a goal. It makes way for those that are bound elsewhere, and then comes back
	Queued              // another holds the cell that it is bound for, and it waits behind that
	NoRoute             // its field has none from here, within its budget. It only makes way
	StandingFast        // it has no field
)

func (s Status) String() string {
	if s > StandingFast {
		return fmt.Sprintf("Status(%d)", uint8(s))
	}
	return [...]string{"underway", "arrived", "queued", "no route", "standing fast"}[s]
}

// A Crowd holds what the units on one map need between steps. It serves one goroutine at a time.
type Crowd struct {
	m      *sapper.Map
	roster roster
	steps  uint64 // how many there have been

	// Scratch, for the step under way.
	units   []Unit
	agents  []agent // by the index of a unit
	claims  claimTable
	push    push
	detours detourSearch
	moves   []sapper.Move
	choices []choice // those of each unit that is choosing, one unit after another
}

// An agent is a unit in the step under way.
type agent struct {
	wish       move  // what its field, or its detour, would have it do
	move       move  // what it is to do, once it has decided
	head       int32 // the unit at the front of its queue, or else itself
	status     Status
	decided    bool
	isOnDetour bool
}

// A move is a step of one unit, or its staying where it is.
type move struct {
	to     image.Point
	price  int64
	action sapper.Action
	facing sapper.Side // after it
}

// New returns a crowd for the units on a map.
func New(m *sapper.Map) (*Crowd, error) {
	size := m.Bounds().Max
	if size.X == 0 {
		return nil, errors.New("the map was not made by NewMap")
	}
	return &Crowd{m: m, claims: claimTable{width: size.X}}, nil
}

// Step moves each unit by one move, or leaves it. Units may come and go between steps, and their order in the slice does not matter.
// Nothing may edit the map or the fields meanwhile.
//
// It refuses two units that share a cell or an ID, a unit that is larger than a cell, and a field that is stale, is of another map or
// has no next step. The error wraps the field's own, such as [sapper.ErrStaleField]. No unit has then changed.
func (c *Crowd) Step(units []Unit) error {
	if c == nil || c.m == nil {
		return errors.New("the crowd was not made by New")
	}
	c.units, c.agents = units, c.agents[:0]
	defer func() { c.units = nil }() // which are the caller's
	c.claims.reset(len(units))
	if err := c.roster.call(units); err != nil {
		return err
	}
	for i := range units {
		if err := c.admit(i); err != nil {
			return err
		}
	}
	for i := range units {
		units[i].Facing = c.roster.records[i].ahead.state.facing
	}
	if slices.ContainsFunc(units, func(u Unit) bool { return u.Field == nil }) {
		for i := range units {
			c.steerRound(int32(i))
		}
	}
	for _, i := range c.roster.order {
		if !c.agents[i].decided {
			c.lead(i)
		}
	}
	for i := range units {
		c.carryOut(&units[i], &c.agents[i], &c.roster.records[i])
	}
	c.roster.reorder(units)
	c.steps++
	return nil
}

// admit checks a unit, and gives it an agent and its cell.
func (c *Crowd) admit(i int) error {
	u := &c.units[i]
	if size := c.m.Bounds(); !u.At.In(size) {
		return fmt.Errorf("unit %d is at %d,%d, outside the %d×%d map", u.ID, u.At.X, u.At.Y, size.Dx(), size.Dy())
	}
	cell := c.claims.toWrite(u.At)
	if cell.standing != 0 {
		return fmt.Errorf("units %d and %d are both on cell %d,%d", c.units[cell.standing-1].ID, u.ID, u.At.X, u.At.Y)
	}
	r := &c.roster.records[i]
	if r.ahead.state.field != u.Field {
		r.behind, r.isOnDetour = 0, false
	}
	if err := r.ahead.catchUp(u, c.m); err != nil {
		return fmt.Errorf("unit %d: %w", u.ID, err)
	}
	c.agents = append(c.agents, agent{})
	c.agents[i].wish, c.agents[i].status, c.agents[i].head = r.ahead.wish().move, r.ahead.wish().status, int32(i)
	cell.standing = int32(i + 1)
	if u.Field == nil {
		c.stay(int32(i))
	}
	return nil
}

func (u *Unit) staying() move { return move{to: u.At, facing: u.Facing} }

// rest returns the length that a unit would have to go from a cell, or +Inf.
func (u *Unit) rest(from image.Point) float64 { return lengthFrom(u.Field, from, u.Budget) }

// carryOut writes a step's outcome to a unit, and to the crowd's record of it.
func (c *Crowd) carryOut(u *Unit, a *agent, r *record) {
	m := &a.move
	u.Action, u.Status, r.isOnDetour = m.action, a.status, a.isOnDetour
	switch {
	case m.action == sapper.Start:
		r.stalled++
	case m.to == r.ahead.wish().to && r.behind == 0:
		r.ahead.follow(m)
		r.stalled = 0
	default:
		before := r.ahead.lengthLeft()
		r.ahead.follow(m)
		r.weigh(before, r.ahead.lengthLeft())
	}
	if m.action != sapper.Start {
		u.At, u.Facing, u.Budget, u.Status = m.to, m.facing, r.ahead.state.budget, r.ahead.wish().status
	}
	if u.Status == Arrived || u.Status == StandingFast {
		r.stalled, r.behind, r.patience = 0, 0, 0
	}
	if r.stalled == 0 {
		r.inVain = 0
	}
	u.Stalled, r.wasQueued = r.stalled, u.Status == Queued
}
