//go:build unix

package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func TestReplaceFileIsWholeOrNothing(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	broken := io.MultiReader(strings.NewReader("ne"), iotest.ErrReader(errors.New("broken")))
	for _, c := range []struct {
		name    string
		ctx     context.Context
		content io.Reader
		mode    os.FileMode
		want    string
	}{
		{"written", t.Context(), strings.NewReader("new"), 0o640, "new"},
		{"failed", t.Context(), broken, 0o640, "old"},
		{"interrupted", cancelled, strings.NewReader("new"), 0o640, "old"},
		{"read-only", t.Context(), strings.NewReader("new"), 0o440, "old"},
	} {
		dir := t.TempDir()
		path, link := filepath.Join(dir, "picture"), filepath.Join(dir, "link")
		if err := errors.Join(os.WriteFile(path, []byte("old"), 0o600), os.Chmod(path, c.mode), os.Symlink(path, link)); err != nil {
			t.Fatal(err)
		}
		if err := replaceFile(c.ctx, link, func(w io.Writer) error { _, err := io.Copy(w, c.content); return err }); (err == nil) != (c.want == "new") {
			t.Errorf("%s: error %v", c.name, err)
		}
		got, readErr := os.ReadFile(path)
		info, statErr := os.Stat(path)
		files, listErr := os.ReadDir(dir)
		if err := errors.Join(readErr, statErr, listErr); err != nil {
			t.Fatal(err)
		}
		if string(got) != c.want || info.Mode() != c.mode || len(files) != 2 {
			t.Errorf("%s: %q with mode %v, among %v", c.name, got, info.Mode(), files)
		}
	}
}
