package handle

import (
	"image"
	"unsafe"

	"github.com/sapper/sapper/internal/bit"
)

// A List is items in the caller's memory.
type List[T any] struct {
	Items *T
	Count int64
}

func (p Point) toGo() image.Point { return image.Pt(int(p.X), int(p.Y)) }

func pointOf(p image.Point) Point { return Point{int32(p.X), int32(p.Y)} }

// slice views the items. A nil list has none.
func (l *List[T]) slice() ([]T, error) {
	switch {
	case l == nil || l.Count == 0:
		return nil, nil
	case l.Items == nil || l.Count < 0:
		return nil, errNull
	}
	return unsafe.Slice(l.Items, l.Count), nil
}

func appendPoints(to []image.Point, l *List[Point]) ([]image.Point, error) {
	points, err := l.slice()
	for _, p := range points {
		to = append(to, p.toGo())
	}
	return to, err
}

func pointsOf(l *List[Point]) ([]image.Point, error) { return appendPoints(nil, l) }

// set points the list at memory from [Host]. It stores a number and not a pointer, since the garbage
// collector would follow the pointer that it replaces, and the caller's memory may hold anything.
func (l *List[T]) set(items unsafe.Pointer, count int) {
	*(*uintptr)(unsafe.Pointer(&l.Items)), l.Count = uintptr(items), int64(count)
}

// allocate gives a list new items, with so many spare bytes after them.
func (l *List[T]) allocate(count, spare int) (items []T, err error) {
	if l == nil {
		return nil, errNull
	}
	var block unsafe.Pointer
	if count > 0 {
		if block = Host.Allocate(count*int(unsafe.Sizeof(items[0])) + spare); block == nil {
			return nil, errNoMemory
		}
	}
	l.set(block, count)
	return unsafe.Slice((*T)(block), count), nil
}

// give hands the caller some values, converted. They hold no pointers.
func give[Go, T any](l *List[T], values []Go, convert func(Go) T) error {
	items, err := l.allocate(len(values), 0)
	for i := range items {
		items[i] = convert(values[i])
	}
	return err
}

// arrayOf views so many of the caller's elements, or none if it gave no array.
func arrayOf[T any](first *T, count int) []T {
	if first == nil {
		return nil
	}
	return unsafe.Slice(first, count)
}

// ith returns an item of a list that has one for each problem or unit, or one for all.
func ith[T any](list []T, i int) T { return list[min(i, len(list)-1)] }

// need reports a nil pointer.
func need[T any](pointer *T) error {
	if pointer == nil {
		return errNull
	}
	return nil
}

func flag(isSet bool) int64 { return int64(bit.If(isSet)) }
