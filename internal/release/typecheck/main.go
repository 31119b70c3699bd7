// Typecheck checks packages, with all that they import, for the system that GOOS and
// GOARCH name. It finds what a cross build would, without the minutes that go into
// compiling the standard library for that system.
//
//	typecheck ./cmd/sapper
package main

import (
	"log"
	"os"

	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax}, os.Args[1:]...)
	if err != nil {
		log.Fatal(err)
	}
	if count := packages.PrintErrors(loaded); count > 0 {
		log.Fatalf("%d errors", count)
	}
}
