package main

import "C"

import (
	"unsafe"

	"github.com/sapper/sapper/bindings/internal/handle"
)

//export sapper_read_file
func sapper_read_file(call unsafe.Pointer, path *C.char, flags **C.char, m, details unsafe.Pointer) int32 { //nolint:revive // It has C's name.
	var args []string
	for ; flags != nil && *flags != nil; flags = (**C.char)(unsafe.Add(unsafe.Pointer(flags), unsafe.Sizeof(*flags))) {
		args = append(args, C.GoString(*flags))
	}
	return handle.ReadFile((*handle.Call)(call), C.GoString(path), args, (*handle.Handle)(m), (*handle.List[byte])(details))
}
