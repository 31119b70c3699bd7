package handle

import "cmp"

// LineOfSight follows a straight line.
func LineOfSight(call *Call, h Handle, start, end *Point, avoid *List[Point], sight *Sight) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		avoided, err := pointsOf(avoid)
		if err := cmp.Or(err, need(start), need(end), need(sight)); err != nil {
			return err
		}
		last, isClear, err := f.LineOfSight(in, start.toGo(), end.toGo(), avoided...)
		if err == nil {
			*sight = Sight{flag(isClear), pointOf(last)}
		}
		return err
	})
}

// Smooth turns a route's walks into straight lines.
func Smooth(call *Call, h Handle, given *Route, avoid *List[Point], routes *List[Route]) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		route, avoided, errRoute := given.toGo()
		avoided, errAvoid := appendPoints(avoided, avoid)
		if err := cmp.Or(errRoute, errAvoid); err != nil {
			return err
		}
		smooth, err := f.Smooth(in, route, avoided...)
		if err != nil {
			return err
		}
		return giveRoutes(routes, avoided, smooth)
	})
}
