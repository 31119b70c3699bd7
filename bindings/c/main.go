// C is Sapper as a C library, for -buildmode=c-shared or c-archive; sapper.h declares it. It is a
// module of its own so that Sapper's users in Go need no C compiler.
package main

/*
#include <stdlib.h>
#include "guest.h"

static int32_t should_stop(sapper_call *call) { return call->should_stop(call->data); }
*/
import "C"

import (
	"unsafe"

	"github.com/sapper/sapper/bindings/internal/handle"
)

func init() {
	// cgo's malloc ends the program if there is no memory, and calloc returns nil.
	handle.Host.Allocate = func(bytes int) unsafe.Pointer { return C.calloc(1, C.size_t(bytes)) }
	handle.Host.Wording = handle.AsFields
	handle.Host.ShouldStop = func(call *handle.Call) bool { return C.should_stop((*C.sapper_call)(unsafe.Pointer(call))) != 0 }
	C.go_has_started()
}

func main() {}
