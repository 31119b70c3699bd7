package render

import (
	"image/color"
	"math"

	"github.com/sapper/sapper"
)

var (
	paper     = rgb(0xffffff)
	ink       = rgb(0x1c2230)
	faintInk  = rgb(0x667085)
	ruleInk   = rgb(0xe2e5ea)
	gridInk   = color.RGBA{A: 0x12}
	floorInk  = rgb(0xf7f4ec)
	slowInk   = rgb(0x86b8a4)
	fastInk   = rgb(0xf0dcae)
	wallInk   = rgb(0x98a1b0)
	strongInk = rgb(0x626c80)
	rockInk   = rgb(0x333a49)
	routeInk  = rgb(0x0b62d0)
	breakInk  = rgb(0xe04e0b)
	jumpInk   = rgb(0xffd21f)
	startInk  = rgb(0x00805e)
	linkInk   = rgb(0x9b2fb5)
	fenceInk  = rgb(0x5c3a12)
	avoidInk  = rgb(0xb3123a)
	edgeInk   = rgb(0x0e9aa7)
)

// The ramps darken steadily, so that they read without hue.
var (
	heatRamp  = ramp{rgb(0xfdf29c), rgb(0xaede7c), rgb(0x52c4a0), rgb(0x3898c0), rgb(0x5560c4)}
	costRamp  = ramp{floorInk, rgb(0xf5dfa8), rgb(0xeab080), rgb(0xcc7a70)}
	hillRamp  = ramp{rgb(0xe3efd0), rgb(0xd9dfa6), rgb(0xdcc48c), rgb(0xc49c74)}
	curveRamp = ramp{rgb(0x35b4e8), rgb(0x0b62d0), rgb(0x45188a)}
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{byte(hex >> 16 & 0xff), byte(hex >> 8 & 0xff), byte(hex & 0xff), 0xff}
}

func mix(a, b color.RGBA, share float64) color.RGBA {
	blend := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*share + 0.5) }
	return color.RGBA{blend(a.R, b.R), blend(a.G, b.G), blend(a.B, b.B), 0xff}
}

type ramp []color.RGBA

// at returns the colour of value on a scale from 0 to top.
func (r ramp) at(value, top float64) color.RGBA {
	if value <= 0 || top <= 0 {
		return r[0]
	}
	position := min(value/top, 1) * float64(len(r)-1)
	i := min(int(position), len(r)-2)
	return mix(r[i], r[i+1], position-float64(i))
}

// A feature is a set of things that a legend explains.
type feature uint32

const (
	plainFloor feature = 1 << iota
	fastFloor
	slowFloor
	layeredFloor
	hillyFloor
	plainWall
	strongWall
	bedrock
	startMark
	goalMark
	routeLine
	breakMark
	jumpMark
	linkMark
	avoidMark
	thinWall
	oneWayFence
	fencedCell // in text that has no room for the two above
	floorChange
	joinedEdge

	anyFloor    = plainFloor | fastFloor | slowFloor | rankedFloor
	rankedFloor = layeredFloor | hillyFloor // shaded along a ramp
)

// rampOf returns that of a ranked floor.
func rampOf(f feature) ramp {
	if f == hillyFloor {
		return hillRamp
	}
	return costRamp
}

// A look is how one cell is drawn.
type look struct {
	feature feature
	colour  color.RGBA
}

// A shade is the look of one terrain, by the kind of the cell.
type shade [sapper.Bedrock + 1]look

var plainShade = shade{{plainFloor, floorInk}, {plainWall, wallInk}, {bedrock, rockInk}}

// shadesOf deepens a terrain's tint with the logarithm of its cost or strength,
// since these span many orders of magnitude.
func shadesOf(terrain []sapper.Terrain) []shade {
	dearest, strongest := 1.0, 1.0
	for _, t := range terrain {
		if t.Cost > dearest {
			dearest = min(t.Cost, sapper.MaxCost)
		}
		strongest = max(strongest, float64(t.Strength))
	}
	depth := func(value, most float64) float64 { return 0.2 + 0.8*min(math.Log(value)/math.Log(most), 1) }

	shades := make([]shade, len(terrain))
	for i, t := range terrain {
		s := plainShade
		if t.Cost > 1 {
			s[sapper.Floor] = look{slowFloor, mix(floorInk, slowInk, depth(t.Cost, max(dearest, 9)))}
		} else if t.Cost > 0 && t.Cost < 1 {
			s[sapper.Floor] = look{fastFloor, fastInk}
		}
		if t.Strength > 1 {
			s[sapper.Wall] = look{strongWall, mix(wallInk, strongInk, depth(float64(t.Strength), strongest))}
		}
		shades[i] = s
	}
	return shades
}
