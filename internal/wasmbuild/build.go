// Package wasmbuild compiles the WebAssembly of the JavaScript package and of the static site.
package wasmbuild

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/wasmbuild/jumps"
	"github.com/sapper/sapper/internal/wasmbuild/wire"
)

// Toolchain is the release that compiles it, which the go command fetches if need be. The vector
// kernels need Go 1.27, and this package knows the shape of that release's output.
const Toolchain = "go1.27.3"

// Root returns the toolchain's GOROOT.
func Root(ctx context.Context) (string, error) { return runGo(ctx, "js", "env", "GOROOT") }

// Build returns a module that is optimised, and has no symbols. The system is "js" or "wasip1".
func Build(ctx context.Context, system, pkg string, flags ...string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "sapper")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	file := filepath.Join(dir, "sapper.wasm")
	args := slices.Concat([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file}, flags, []string{pkg})
	if _, err := runGo(ctx, system, args...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return Optimise(module)
}

// Optimise returns a module that does the same as one that Go has built, faster.
func Optimise(module []byte) ([]byte, error) {
	module, err := jumps.Straighten(module)
	if err != nil {
		return nil, err
	}
	module, err = wire.RewriteFunctions(module, withoutWidening)
	if err != nil {
		return nil, err
	}
	return wire.RewriteFunctions(module, withShuffles)
}

func runGo(ctx context.Context, system string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	// The go command that started this program may have set GOROOT to its own.
	cmd.Env = append(os.Environ(), "GOOS="+system, "GOARCH=wasm", "GOTOOLCHAIN="+Toolchain, "GOROOT=")
	var complaints strings.Builder
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s, with the toolchain %s: %w\n%s", args[0], Toolchain, err, &complaints)
	}
	return strings.TrimSpace(string(output)), nil
}
