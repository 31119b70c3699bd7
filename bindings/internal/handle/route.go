package handle

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/sapper/sapper"
)

// A Step is a [sapper.Step].
type Step struct{ X, Y, Action int32 }

// A Route is a [sapper.Route].
type Route struct {
	Length     float64
	Spent, Hex int64
	Steps      List[Step]
}

func (r *Route) toGo() (sapper.Route, error) {
	if r == nil {
		return sapper.Route{}, errNull
	}
	steps, err := r.Steps.slice()
	hex, errHex := movesOn(r.Hex)
	route := sapper.Route{Length: r.Length, Spent: r.Spent, Hex: hex, Steps: make([]sapper.Step, len(steps))}
	for i, step := range steps {
		if step.Action < 0 || step.Action > int32(sapper.TakeLink) {
			return route, fmt.Errorf("%d is not an action", step.Action)
		}
		route.Steps[i] = sapper.Step{At: image.Pt(int(step.X), int(step.Y)), Action: sapper.Action(step.Action)}
	}
	return route, cmp.Or(err, errHex)
}

// giveRoutes hands the caller one block: the routes, and then all their steps.
func giveRoutes(l *List[Route], routes ...sapper.Route) error {
	const stepBytes = int(unsafe.Sizeof(Step{}))
	count := 0
	for i := range routes {
		count += len(routes[i].Steps)
	}
	// One step more keeps the end of the last list inside the block.
	items, err := l.allocate(len(routes), (count+1)*stepBytes)
	if len(items) == 0 {
		return err
	}
	steps := unsafe.Slice((*Step)(unsafe.Add(unsafe.Pointer(&items[0]), len(items)*int(unsafe.Sizeof(items[0])))), count+1)
	for i := range items {
		item, route := &items[i], &routes[i]
		item.Length, item.Spent, item.Hex = route.Length, route.Spent, int64(slices.Index(layouts, route.Hex))
		item.Steps.set(unsafe.Pointer(&steps[0]), len(route.Steps))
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
		route, err := given.toGo()
		if err != nil {
			return err
		}
		route.Steps = route.Corners()
		return giveRoutes(routes, route)
	})
}
