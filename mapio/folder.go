package mapio

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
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
