package handle

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/sapper/sapper"
)

// toGo also returns the cells that the route avoided.
func (r *Route) toGo() (sapper.Route, []image.Point, error) {
	if r == nil {
		return sapper.Route{}, nil, errNull
	}
	steps, err := r.Steps.slice()
	avoided, errAvoided := pointsOf(&r.Avoided)
	hex, errHex := movesOn(r.Hex)
	route := sapper.Route{Length: r.Length, Spent: r.Spent, Hex: hex, Goal: int(r.Goal), Steps: make([]sapper.Step, len(steps))}
	for i, step := range steps {
		if step.Action < 0 || step.Action > int32(sapper.TakeLink) {
			return route, nil, fmt.Errorf("%d is not an action", step.Action)
		}
		route.Steps[i] = sapper.Step{At: image.Pt(int(step.X), int(step.Y)), Action: sapper.Action(step.Action)}
	}
	return route, avoided, cmp.Or(err, errAvoided, errHex)
}

// giveRoutes hands the caller one block: the routes, the cells that they all avoided, and then their steps.
func giveRoutes(l *List[Route], avoided []image.Point, routes ...sapper.Route) error {
	count := 0
	for i := range routes {
		count += len(routes[i].Steps)
	}
	if count == 0 {
		avoided = nil // There is nothing to smooth.
	}
	// One step more keeps the end of the last list inside the block.
	avoidedBytes, stepBytes := len(avoided)*int(unsafe.Sizeof(Point{})), (count+1)*int(unsafe.Sizeof(Step{}))
	items, err := l.allocate(len(routes), avoidedBytes+stepBytes)
	if len(items) == 0 {
		return err
	}
	spare := unsafe.Add(unsafe.Pointer(&items[0]), len(items)*int(unsafe.Sizeof(items[0])))
	points, steps := unsafe.Slice((*Point)(spare), len(avoided)), unsafe.Slice((*Step)(unsafe.Add(spare, avoidedBytes)), count+1)
	for i, p := range avoided {
		points[i] = pointOf(p)
	}
	for i := range items {
		item, route := &items[i], &routes[i]
		item.Length, item.Spent, item.Hex, item.Goal = route.Length, route.Spent, int64(slices.Index(layouts, route.Hex)), int64(route.Goal)
		item.Steps.set(unsafe.Pointer(&steps[0]), len(route.Steps))
		item.Avoided.set(spare, len(avoided))
		copySteps(steps, route.Steps)
		steps = steps[len(route.Steps):]
	}
	return nil
}

func copySteps(to []Step, from []sapper.Step) {
	to = to[:len(from)]
	for i := range from {
		step := &from[i]
		to[i] = Step{int32(step.At.X), int32(step.At.Y), int32(step.Action)}
	}
}

// Corners keeps a route's corners.
func Corners(call *Call, given *Route, routes *List[Route]) Status {
	return serve(call, func(*invocation) error {
		route, avoided, err := given.toGo()
		if err != nil {
			return err
		}
		route.Steps = route.Corners()
		return giveRoutes(routes, avoided, route)
	})
}
