package sim

import (
	"errors"
	"fmt"
	"image"

	"github.com/sapper/sapper"
)

// The terrains. Each crew's rules say what they mean to it.
const (
	Grass uint32 = iota
	Mud
	Door
	Stone // of the rooms' walls
	Rubble
	Stairs
	Goal
)

const roomPitch = 12

// build draws the map. The two floors lie side by side with bedrock between them, and stairs link them.
func (c *Colony) build(size image.Point) (farm, store image.Point, err error) {
	if size.X <= 4*roomPitch || size.Y < roomPitch {
		return farm, store, fmt.Errorf("a colony needs at least %d×%d cells", 4*roomPitch+1, roomPitch)
	}
	if c.Map, err = sapper.NewMap(size.X, size.Y); err != nil {
		return farm, store, err
	}
	down := image.Pt(c.floorWidth()+1, 0) // from a cell of the ground floor to the one below it
	err = c.fill(image.Rect(down.X-1, 0, down.X, size.Y), sapper.Cell{Kind: sapper.Bedrock})
	across, along := c.floorWidth()/roomPitch, size.Y/roomPitch
	for i := range across * along {
		corner := image.Pt(i%across, i/across).Mul(roomPitch)
		err = errors.Join(err, c.plot(corner), c.plot(corner.Add(down)))
		if i%5 == 1 {
			err = errors.Join(err, c.stairs(corner.Add(image.Pt(5, 5)), down))
		}
	}
	farm, store = image.Pt(4, 4), image.Pt(across-1, along-1).Mul(roomPitch).Add(image.Pt(7, 7)).Add(down)
	return farm, store, errors.Join(err, c.Map.Set(farm, sapper.Cell{Terrain: Goal}), c.Map.Set(store, sapper.Cell{Terrain: Goal}))
}

func (c *Colony) floorWidth() int { return (c.Map.Bounds().Dx() - 1) / 2 }

// plot draws some mud, and mostly a room with two doors.
func (c *Colony) plot(corner image.Point) error {
	mud := corner.Add(image.Pt(c.dice.IntN(8), c.dice.IntN(8)))
	err := c.fill(image.Rectangle{mud, mud.Add(image.Pt(5, 4))}, sapper.Cell{Terrain: Mud})
	if c.dice.IntN(4) == 0 {
		return err
	}
	room := image.Rect(2, 2, roomPitch-1, roomPitch-1).Add(corner)
	return errors.Join(err,
		c.fill(room, sapper.Cell{Kind: sapper.Wall, Terrain: Stone}), c.fill(room.Inset(1), sapper.Cell{}),
		c.Map.Set(room.Min.Add(image.Pt(1+c.dice.IntN(7), 0)), sapper.Cell{Terrain: Door}),
		c.Map.Set(room.Max.Sub(image.Pt(1, 2+c.dice.IntN(7))), sapper.Cell{Terrain: Door}))
}

func (c *Colony) stairs(top, down image.Point) error {
	bottom := top.Add(down)
	return errors.Join(
		c.Map.Set(top, sapper.Cell{Terrain: Stairs}), c.Map.AddLink(sapper.Link{From: top, To: bottom, Length: 3}),
		c.Map.Set(bottom, sapper.Cell{Terrain: Stairs}), c.Map.AddLink(sapper.Link{From: bottom, To: top, Length: 5}))
}

func (c *Colony) fill(area image.Rectangle, cell sapper.Cell) (err error) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			err = errors.Join(err, c.Map.Set(image.Pt(x, y), cell))
		}
	}
	return err
}

// openGround returns a random cell of grass or rubble, on either floor.
func (c *Colony) openGround() image.Point {
	for size := c.Map.Bounds().Max; ; {
		at := image.Pt(c.dice.IntN(size.X), c.dice.IntN(size.Y))
		if cell := c.Map.At(at); cell == (sapper.Cell{}) || cell.Terrain == Rubble {
			return at
		}
	}
}

// outskirts returns a cell on the west edge of the ground floor, where raiders come from.
func (c *Colony) outskirts() image.Point { return image.Pt(0, c.dice.IntN(c.Map.Bounds().Dy())) }
