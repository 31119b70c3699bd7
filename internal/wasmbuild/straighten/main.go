// Straighten rewrites a file of Go's WebAssembly in place, with direct jumps. See package jumps.
package main

import (
	"log"
	"os"

	"github.com/sapper/sapper/internal/wasmbuild/jumps"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: straighten FILE.wasm")
	}
	module, err := os.ReadFile(os.Args[1])
	if err == nil {
		module, err = jumps.Straighten(module)
	}
	if err == nil {
		err = os.WriteFile(os.Args[1], module, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
