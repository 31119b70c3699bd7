// Package ros reads the occupancy maps of ROS as Nav2 does: a YAML file, and the picture that it names.
package ros

import (
	"fmt"
	"image"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/picture"
)

// Options are the fields of mapio.Options that bear on a ROS map. Distances are in metres.
type Options struct {
	Radius                          float64
	InflationRadius, InflationDecay float64
	Unknown                         sapper.Kind
}

// What a pixel is, in a shading. The first four take the place of its kind.
const (
	free      = sapper.Floor
	occupied  = sapper.Wall
	unknown   = sapper.Bedrock
	inscribed = draft.KindBits // closed to the robot's centre, but no obstacle itself

	partlyOccupied   = 0b0100
	unexploredIsFree = 0b1000
)

// unexploredGrey is what map_saver, and the SLAM tools with it, write for unknown space.
const unexploredGrey = 205

// Read fills in the draft.
func Read(d *draft.Draft, data []byte, o Options) error {
	s, err := parseSettings(d, data)
	if err != nil {
		return err
	}
	var p *picture.Picture
	if data, err = d.ReadNamed(s.image); err == nil {
		p, err = picture.Decode(d, data)
	}
	if err != nil {
		return fmt.Errorf("image %s: %w", input.Quote(s.image), err)
	}
	d.World = &draft.World{Resolution: s.resolution, OriginX: s.origin[0], OriginY: s.origin[1], Size: p.Size}
	if yaw := s.origin[2]; yaw != 0 {
		d.Notef("the origin's yaw of %g is ignored, as Nav2's costmaps ignore it", yaw)
	}
	seen, err := fill(d, p.Shader(s.shading()), o)
	if seen&partlyOccupied != 0 {
		d.Notef("cells with an occupancy from 1 to 98 are floor, as in Nav2's default costmap")
	}
	if seen&unexploredIsFree != 0 {
		d.Notef("a free_thresh of %g makes grey %d free, as in Nav2, but SLAM tools write that grey for unexplored space; "+
			"a free_thresh of 0.196 keeps it unknown", s.free, unexploredGrey)
	}
	return err
}

// fill returns the union of the pixels' flags.
func fill(d *draft.Draft, shade picture.RowShader, o Options) (seen sapper.Kind, err error) {
	size := d.World.Size
	if err := d.NewMap(size); err != nil {
		return 0, err
	}
	var distances *clearance
	if o.Radius > 0 || o.InflationRadius > 0 {
		if distances, err = newClearance(size, shade, d.Memory); err != nil {
			return 0, err
		}
	}
	robot := newRobot(o, d.World.Resolution)
	kindOf := [...]sapper.Kind{free: sapper.Floor, occupied: sapper.Wall, unknown: o.Unknown, inscribed: sapper.Wall}
	kinds := make([]sapper.Kind, size.X)
	for y := 0; y < size.Y && err == nil; y++ {
		seen |= shade(kinds, y)
		for x, pixel := range kinds {
			kinds[x] = kindOf[pixel]
		}
		for x, squared := range distances.nextRow() {
			switch {
			case kinds[x] != sapper.Floor || err != nil:
			case robot.touches(squared):
				kinds[x] = sapper.Wall
			case robot.isNear(squared):
				err = d.SetCost(image.Pt(x, y), robot.cost(squared))
			}
		}
		if err == nil {
			err = d.Map.SetRow(y, kinds)
		}
	}
	return seen, err
}

func (s *settings) shading() *picture.Shading {
	shades := &picture.Shading{Clear: unknown, MinAlpha: 0xff}
	if s.mode == "raw" {
		shades.MinAlpha = 0
	}
	for grey := range shades.Greys {
		switch percent := s.occupancy(grey); {
		case percent < 0:
			shades.Greys[grey] = unknown
		case percent == 100:
			shades.Greys[grey] = occupied
		case percent == 99: // Nav2's inscribed_obstacle_cost_value
			shades.Greys[grey] = inscribed
		case percent > 0:
			shades.Greys[grey] = free | partlyOccupied
		case grey == unexploredGrey && s.mode == "trinary":
			shades.Greys[grey] = free | unexploredIsFree
		}
	}
	return shades
}

// occupancy returns 0 to 100, or -1 for unknown. It works in 32 bits, as Nav2's
// map server does, so that a grey on a threshold falls on the same side.
func (s *settings) occupancy(grey int) int {
	if s.mode == "raw" {
		if grey > 100 {
			return -1
		}
		return grey
	}
	p := float32(grey) / 255
	if !s.negate {
		p = 1 - p
	}
	switch free, occupied := float32(s.free), float32(s.occupied); {
	case p <= free:
		return 0
	case p >= occupied:
		return 100
	case s.mode == "scale":
		return int(math.Round(float64((p - free) / (occupied - free) * 100)))
	}
	return -1
}
