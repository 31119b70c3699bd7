package handle

import (
	"cmp"
	"fmt"
	"image"
	"unsafe"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/costlayer"
)

// A stepLayer is a [sapper.StepLayer] that calls take turns on.
type stepLayer struct {
	guard
	*sapper.StepLayer
}

func (*stepLayer) noun() string { return "step layer" }

// oneSide is the part of a step layer for the moves toward a side.
type oneSide struct {
	layer *sapper.StepLayer
	side  sapper.Side
}

func (o oneSide) At(p image.Point) float64                { return o.layer.At(p, o.side) }
func (o oneSide) Set(p image.Point, factor float64) error { return o.layer.Set(p, o.side, factor) }
func (o oneSide) SetAll(factors []float64) error          { return o.layer.SetAll(o.side, factors) }

// StepLayerNew makes a step layer.
func StepLayerNew(call *Call, width, height int64, h *Handle) Status {
	return serve(call, func(*invocation) error {
		layer, err := sapper.NewStepLayer(int(width), int(height))
		if err := cmp.Or(err, need(h)); err != nil {
			return err
		}
		*h = newHandle(&stepLayer{StepLayer: layer})
		return nil
	})
}

// StepLayerGet reads one side's factors.
func StepLayerGet(call *Call, h Handle, side int64, cells *List[Point], factors *float64) Status {
	return serve(call, func(in *invocation) error {
		part, s, err := openSide(in, h, reading, side, cells, factors)
		if err == nil {
			fill(s, part.At)
		}
		return err
	})
}

// StepLayerSet writes them. It checks every one before it writes any.
func StepLayerSet(call *Call, h Handle, side int64, cells *List[Point], factors *float64) Status {
	return serve(call, func(in *invocation) error {
		part, s, err := openSide(in, h, writing, side, cells, factors)
		if err != nil {
			return err
		}
		return s.setNumbers("a step layer", part, costlayer.IsValid)
	})
}

func openSide(in *invocation, h Handle, how access, side int64, cells *List[Point], factors *float64) (part oneSide, s selection, err error) {
	layer, err := open[*stepLayer](in, h, how)
	if err != nil {
		return part, s, err
	}
	if side < int64(sapper.North) || side > int64(sapper.NorthWest) {
		return part, s, fmt.Errorf("%d is not a side of a step layer", side)
	}
	s, err = selectCells(layer.Bounds(), cells, unsafe.Pointer(factors))
	return oneSide{layer.StepLayer, sapper.Side(side)}, s, err
}
