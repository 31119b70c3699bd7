package handle

import (
	"fmt"
	"sync"
)

// A Handle names an object. None is 0, and none is given out twice.
type Handle = uint64

// An object is what a handle names.
type object interface{ noun() string }

var table = struct {
	sync.RWMutex
	objects map[Handle]object
	last    Handle
}{objects: map[Handle]object{}}

func newHandle(o object) Handle {
	table.Lock()
	defer table.Unlock()
	table.last++
	table.objects[table.last] = o
	return table.last
}

// Release forgets a handle. A call under way, or another object, keeps what it needs from the garbage collector.
func Release(h Handle) {
	table.Lock()
	released := table.objects[h]
	delete(table.objects, h)
	table.Unlock()
	if t, isTask := released.(*task); isTask {
		t.drop()
	}
}

func lookUp[T object](h Handle) (T, error) {
	table.RLock()
	defer table.RUnlock()
	o, found := table.objects[h].(T)
	if !found {
		return o, fmt.Errorf("handle %d names no %s; it may have been released", h, o.noun())
	}
	return o, nil
}

// An access is how a call uses an object. Any number may read it at once, or one may write it.
type access bool

const reading, writing access = false, true

// A guard keeps calls that would clash apart.
type guard struct{ lock sync.RWMutex }

func (g *guard) guarded() *sync.RWMutex { return &g.lock }

type guardedObject interface {
	object
	guarded() *sync.RWMutex
}

// claim holds an object until the call ends. It never waits: the holder might be this very
// thread, interrupted by a signal's handler, and a waiting call could not be stopped.
func (in *invocation) claim(o guardedObject, how access) error {
	switch lock := o.guarded(); {
	case how == writing && lock.TryLock():
		in.unlocks = append(in.unlocks, lock)
	case how == reading && lock.TryRLock():
		in.unlocks = append(in.unlocks, lock.RLocker())
	default:
		return fmt.Errorf("the %s %w", o.noun(), errBusy)
	}
	return nil
}

// open looks an object up, and claims it.
func open[T guardedObject](in *invocation, h Handle, how access) (T, error) {
	o, err := lookUp[T](h)
	if err == nil {
		err = in.claim(o, how)
	}
	return o, err
}
