// Pack compiles the engine for build.js. It writes the module, the first bytes of its memory and Go's licence into a directory.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/sapper/sapper/internal/wasmbuild"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: pack DIRECTORY")
	}
	if err := pack(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func pack(ctx context.Context, dir string) error {
	root, err := wasmbuild.Root(ctx)
	if err != nil {
		return err
	}
	licence, err := os.ReadFile(filepath.Join(root, "LICENSE"))
	if err != nil {
		return err
	}
	// Sapper's own code keeps its bounds checks. Those of Go's runtime and standard library guard against no caller, and are 1% of the package.
	flags := []string{"-buildmode=c-shared", "-tags=vectorsonly", "-gcflags=std=-B"}
	whole, err := wasmbuild.Build(ctx, "wasip1", "github.com/sapper/sapper/bindings/js/wasm", flags...)
	if err != nil {
		return err
	}
	module, memory, err := wasmbuild.SplitMemory(whole)
	if err != nil {
		return err
	}
	if err := wasmbuild.EraseSymbols(memory); err != nil { // the package shows no stack trace
		return err
	}
	write := func(name string, content []byte) error { return os.WriteFile(filepath.Join(dir, name), content, 0o644) }
	return errors.Join(write("module", module), write("memory", memory), write("LICENSE-go", licence))
}
