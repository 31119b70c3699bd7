// Runwasm runs a test of GOOS=js in Node, optimised as a release is. Give it to "go test -exec".
// With -toolchain, it prints the release of Go that such tests need.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/sapper/sapper/internal/wasmbuild"
)

func main() {
	switch {
	case len(os.Args) < 2:
		log.Fatal("usage: runwasm -toolchain, or runwasm FILE [ARGUMENT...]")
	case os.Args[1] == "-toolchain":
		fmt.Println(wasmbuild.Toolchain)
	default:
		if err := run(os.Args[1], os.Args[2:]); err != nil {
			log.Fatal(err)
		}
	}
}

// run overwrites the file.
func run(file string, args []string) error {
	module, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if module, err = wasmbuild.Optimise(module); err != nil {
		return err
	}
	if err := os.WriteFile(file, module, 0o666); err != nil {
		return err
	}
	root, err := wasmbuild.Root(context.Background())
	if err != nil {
		return err
	}
	node := exec.Command("node", append([]string{"--stack-size=8192", filepath.Join(root, "lib", "wasm", "wasm_exec_node.js"), file}, args...)...)
	node.Env = []string{"TMPDIR=" + os.TempDir()} // Go has only 8 KB for its arguments and its variables
	node.Stdout, node.Stderr = os.Stdout, os.Stderr
	return node.Run()
}
