package api

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/sapper/sapper/mapio"
)

// An upload holds the files of one request. A browser does not tell their folders, so
// they are found by the last part of a path, and all lie in the folder ".".
type upload struct {
	files fstest.MapFS
	// openAbsent answers for a file that is not among them.
	openAbsent func(name string) (fs.File, error)
}

func (u upload) Open(name string) (fs.File, error) {
	name = baseOf(name)
	if u.files[name] == nil && name != "." && name != ".." {
		return u.openAbsent(name)
	}
	return u.files.Open(name)
}

func (u upload) ReadDir(name string) ([]fs.DirEntry, error) { return u.files.ReadDir(name) }

func baseOf(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }

var errMissing = errors.New("that file was not opened together with the map")

func refuseAbsent(string) (fs.File, error) { return nil, errMissing }

// A lackError reports the first file that a map lacks, and names them all.
type lackError struct {
	error
	names []string
}

func (e lackError) Unwrap() error { return e.error }

// blankFile passes for a Tiled tileset or template that says nothing.
const blankFile = "{}"

// allMissing reads a map again with a blank for each file that is absent, since a reader stops at the first.
func (u upload) allMissing(name string, options mapio.Options) (names []string) {
	u.openAbsent = func(absent string) (fs.File, error) {
		if !slices.Contains(names, absent) {
			names = append(names, absent)
		}
		return fstest.MapFS{absent: {Data: []byte(blankFile)}}.Open(absent)
	}
	_, _ = mapio.ReadFS(u, name, options) // Only what it asks for matters.
	return names
}
