package mapio

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A folder holds a map and the files that it names.
type folder interface {
	fs.FS
	// resolve returns the path of a file that the map at mapPath names.
	resolve(mapPath, name string) string
}

// An osFolder takes any path that the system does, which [os.DirFS] would not.
type osFolder struct{}

func (osFolder) Open(name string) (fs.File, error)     { return os.Open(name) }
func (osFolder) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func (osFolder) resolve(mapPath, name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	dir, _ := filepath.Split(mapPath)
	return dir + name // Join would fold "..", which is wrong behind a symbolic link.
}

type fsFolder struct{ fs.FS }

func (fsFolder) resolve(mapPath, name string) string { return path.Join(path.Dir(mapPath), name) }

// readNamed reads a file that the map names.
func (r *reading) readNamed(name string) ([]byte, error) {
	if r.folder == nil {
		return nil, errors.New("it is a separate file, so the map must be given by its path, not as a stream")
	}
	return r.readOther(r.folder.resolve(r.files[0], name))
}

// readOther reads a file that goes with the map.
func (r *reading) readOther(path string) ([]byte, error) {
	// Opening a pipe would block, and a device may never end.
	if info, err := fs.Stat(r.folder, path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := r.folder.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	r.files = append(r.files, path)
	return r.readAll(file)
}

// findNearest is [draft.Draft.FindNearest]. A folder that cannot be listed has no files.
func (r *reading) findNearest(ending string) (names []string) {
	const mostLevels = 16
	for level := 0; level < mostLevels && names == nil && r.folder != nil; level++ {
		up := strings.Repeat("../", level)
		entries, _ := fs.ReadDir(r.folder, r.folder.resolve(r.files[0], up+"."))
		for _, entry := range entries {
			// macOS leaves a hidden "._" twin of each file in an archive.
			if name := entry.Name(); strings.HasSuffix(name, ending) && !strings.HasPrefix(name, "._") && !entry.IsDir() {
				names = append(names, up+name)
			}
		}
	}
	return names
}
