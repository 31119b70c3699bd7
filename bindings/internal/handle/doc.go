// Package handle is Sapper as the C library and the WebAssembly module export it.
//
// Another language cannot hold a Go pointer, so it names each object by a [Handle], and passes flat
// structs. bindings/c/sapper.h documents every function and struct here, under the same name: [MapNew]
// is sapper_map_new. The structs are generated from it.
//
// Arguments are checked here once, for all the languages, and a panic becomes an
// error, so that it does not end the program that hosts the library.
package handle

//go:generate go run ../gen
