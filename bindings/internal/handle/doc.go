// Package handle is Sapper as the C library and the WebAssembly module export it.
//
// Another language cannot hold a Go pointer, so it names each object by a [Handle], and passes flat
// structs. bindings/c/sapper.h documents every function and struct here, under the same name: [MapNew]
// is sapper_map_new. Arguments are checked here once, for all the languages, and no call may end
// the program that hosts it.
package handle

//go:generate go run ../gen
