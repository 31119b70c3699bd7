package playground

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sapper/sapper/internal/wasmbuild"
)

const wasmPackage = "github.com/sapper/sapper/internal/playground/wasm"

// The page learns from this attribute where its engine runs.
const (
	onServer  = `data-engine="server"`
	inBrowser = `data-engine="wasm"`
)

// BuildSite writes the playground into dir as a static site, with the engine
// compiled to WebAssembly. It runs the go command, and so needs the source. The
// directory must be new, empty, or an earlier build.
func BuildSite(ctx context.Context, dir string) error {
	if err := checkSiteDir(dir); err != nil {
		return err
	}
	root, err := wasmbuild.Root(ctx)
	if err != nil {
		return err
	}
	// The loader must come from the release of Go that compiles the engine.
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	engine, err := wasmbuild.Build(ctx, "js", wasmPackage)
	if err != nil {
		return err
	}
	if err := writePage(dir); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "wasm_exec.js"), loader, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "sapper.wasm"), engine, 0o644)
}

func checkSiteDir(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	index, _ := os.ReadFile(filepath.Join(dir, "index.html")) // If it is missing, this is no earlier build.
	if len(entries) > 0 && !bytes.Contains(index, []byte(inBrowser)) {
		return fmt.Errorf("%s holds other files; name a new or empty directory", dir)
	}
	return nil
}

func writePage(dir string) error {
	return fs.WalkDir(page, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		target := filepath.Join(dir, name)
		if entry.IsDir() {
			return os.MkdirAll(target, 0o755)
		}
		content, err := fs.ReadFile(page, name)
		if err != nil {
			return err
		}
		return os.WriteFile(target, bytes.Replace(content, []byte(onServer), []byte(inBrowser), 1), 0o644)
	})
}
