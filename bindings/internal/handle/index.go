package handle

import (
	"cmp"
	"context"
	"slices"

	"github.com/sapper/sapper"
)

// An index is never written, and so needs no guard.
type index struct{ *sapper.Index }

func (*index) noun() string { return "index" }

var methods = []string{"nothing", "landmarks", "hub labels"}

// IndexBuild builds an index for a finder.
func IndexBuild(call *Call, h Handle, memoryLimit, workers int64, out *Index) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		if err := cmp.Or(need(out), checkLimit(memoryLimit)); err != nil {
			return err
		}
		var built *sapper.Index
		err := in.onWorkers(func(ctx context.Context) (err error) {
			built, err = sapper.NewIndex(ctx, f.board.Map, f.rules, sapper.IndexOptions{MemoryLimit: memoryLimit, Workers: int(workers)})
			return err
		})
		if err == nil {
			err = f.use(built)
		}
		if err == nil {
			*out = Index{newHandle(&index{built}), int64(slices.Index(methods, built.Method())), built.Bytes()}
		}
		return err
	})
}

// IndexUse gives a finder an index, or none.
func IndexUse(call *Call, h, indexHandle Handle) Status {
	return onFinder(call, h, func(_ *invocation, f *finder) error {
		if indexHandle == 0 {
			return f.use(nil)
		}
		x, err := lookUp[*index](indexHandle)
		if err != nil {
			return err
		}
		return f.use(x.Index)
	})
}

func (f *finder) use(x *sapper.Index) error {
	err := f.SetIndex(x)
	if err == nil {
		f.index = x
	}
	return err
}

// IndexIsUsable says whether a finder can use its index.
func IndexIsUsable(call *Call, h Handle, usable *int64) Status {
	return onFinder(call, h, func(_ *invocation, f *finder) error {
		if usable != nil {
			*usable = flag(f.IndexIsUsable())
		}
		return need(usable)
	})
}
