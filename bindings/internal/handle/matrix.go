package handle

import (
	"cmp"
	"context"
	"errors"
	"unsafe"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/length"
)

// Matrix fills the caller's arrays, row by row.
func Matrix(call *Call, h Handle, q *MatrixQuery, lengths *float64, spent *int64) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		if q == nil {
			return errNull
		}
		starts, errStarts := pointsOf(&q.Starts)
		goals, errGoals := pointsOf(&q.Goals)
		avoided, errAvoid := pointsOf(&q.Terms.Avoid)
		facing, errFacing := sideOf(q.Terms.Facing)
		pairs := len(starts) * len(goals)
		switch err := cmp.Or(errStarts, errGoals, errAvoid, errFacing); {
		case err != nil:
			return err
		case pairs > 0 && (lengths == nil || spent == nil):
			return errNull
		case q.Terms.Within != 0 || q.Terms.InSight != 0:
			return errors.New("the goals of a matrix cannot have a radius")
		}
		opts := sapper.MatrixOptions{
			Cheapest: q.Cheapest != 0, MaxLength: length.AsMaxLength(q.Terms.MaxLength), Avoid: avoided, Facing: facing, Workers: int(q.Workers),
		}
		var matrix sapper.Matrix
		err := in.onWorkers(func(ctx context.Context) (err error) {
			matrix, err = f.Matrix(ctx, starts, goals, q.Terms.Budget, opts)
			return err
		})
		if err != nil {
			return err
		}
		for row := range starts {
			copy(unsafe.Slice(lengths, pairs)[row*len(goals):], matrix.Length[row])
			copy(unsafe.Slice(spent, pairs)[row*len(goals):], matrix.Spent[row])
		}
		return nil
	})
}
