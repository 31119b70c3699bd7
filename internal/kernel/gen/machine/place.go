package machine

import (
	"reflect"
	"strings"
)

// A Place is a Go value in memory. Its type gives the offsets of its fields and the size of its loads.
type Place struct {
	base, index   *register
	scale, offset int
	layout        reflect.Type
}

// At returns the T at an address. If that is a variable, the place moves with it.
func At[T any](address Word) Place { return As[T](Place{base: address.inRegister()}) }

// As returns the same memory as a T.
func As[T any](p Place) Place {
	p.layout = reflect.TypeFor[T]()
	return p
}

// Size returns the bytes that the value takes.
func (p Place) Size() int { return int(p.layout.Size()) }

// Offset returns a value of the same type, so many bytes on.
func (p Place) Offset(bytes int) Place {
	p.offset += bytes
	return p
}

// Field returns one of a struct's, given a name or a path such as "Far.Step".
func (p Place) Field(path string) Place {
	for name := range strings.SplitSeq(path, ".") {
		found, ok := p.layout.FieldByName(name)
		if !ok {
			panic(p.layout.String() + " has no field " + name)
		}
		for _, i := range found.Index {
			field := p.layout.Field(i)
			p.offset, p.layout = p.offset+int(field.Offset), field.Type
		}
	}
	return p
}

// Element returns one of an array's or a slice's. Element 0 of a pointer is what it points to.
func (p Place) Element(i int) Place {
	element := p
	if p.layout.Kind() != reflect.Array {
		element = Place{base: target.loadWord(p, 8, false)}
	}
	element.layout = p.layout.Elem()
	return element.Offset(i * element.Size())
}

// At is Element for an index that the kernel works out.
func (p Place) At(index Word) Place { return p.Element(0).Skip(index) }

// Skip returns the value that lies so many of this one's size further on.
func (p Place) Skip(count Word) Place { return p.SkipBy(count, p.Size()) }

// SkipBy returns a value of the same type, count × size bytes on.
func (p Place) SkipBy(count Word, size int) Place {
	if count.register == nil {
		return p.Offset(int(count.constant) * size)
	}
	isScale := size == 1 || size == 2 || size == 4 || size == 8
	if !isScale {
		count, size = count.Times(size), 1
	}
	if p.index != nil || p.base == constantsBase && target.traits().indexes {
		p = p.flattened()
	}
	p.base, p.index, p.scale = snapshot(p.base), snapshot(count.register), size
	if !isScale || !target.traits().indexes {
		p = p.flattened()
	}
	return p
}

// flattened returns the same place, with one register.
func (p Place) flattened() Place {
	return Place{base: target.addressOf(p.Offset(-p.offset)), offset: p.offset, layout: p.layout}
}

// Address returns where the value lies.
func (p Place) Address() Word {
	if p.offset == 0 && p.index == nil && p.base != frame && p.base != constantsBase {
		return Word{register: snapshot(p.base)}
	}
	return Word{register: target.addressOf(p)}
}

// Len returns the place of a slice's length.
func (p Place) Len() Place { return As[int](p.Offset(8)) }

// Get loads a whole number, a boolean or, from a pointer or a slice, an address.
func (p Place) Get() Word {
	signed := p.layout.Kind() >= reflect.Int && p.layout.Kind() <= reflect.Int64
	return Word{register: target.loadWord(p, min(p.Size(), 8), signed)}
}

// Set stores as much of a word as fits.
func (p Place) Set(w Word) { target.storeWord(p, p.Size(), w) }

// Prefetch asks for the memory to be brought to the cache.
func (p Place) Prefetch() { target.prefetch(p) }
