package cli

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// replaceFile writes a file whole or not at all, by renaming a finished copy
// over it. It follows a link, and keeps the permissions of a file that exists.
func replaceFile(ctx context.Context, path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	switch {
	case err != nil && !errors.Is(err, os.ErrNotExist):
		return err
	case old != nil && !old.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case old != nil && old.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}

	// os.CreateTemp would make the file private, whatever the umask says.
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".sapper-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	discard := func() { _ = os.Remove(draft.Name()) } // after the rename there is nothing to remove
	defer discard()
	defer context.AfterFunc(ctx, discard)() // Ctrl-C does not wait for a slow disk

	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	out := bufio.NewWriterSize(draft, 64<<10)
	for _, err := range []error{write(out), out.Flush(), draft.Sync(), draft.Close(), ctx.Err()} {
		if err != nil {
			return err
		}
	}
	return os.Rename(draft.Name(), path)
}

// causeOf strips the operation and the path from a file error.
func causeOf(err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
