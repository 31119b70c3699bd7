package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

type namedFile struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

// unnamed stands for the name of a map that was sent without one.
const unnamed = "the map"

// An upload holds the files of one request. A browser does not tell their folders, so
// they are found by the last part of a path.
type upload struct{ files fstest.MapFS }

func (u upload) Open(name string) (fs.File, error) {
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	if u.files[name] == nil {
		return nil, missingFile(name)
	}
	return u.files.Open(name)
}

// A missingFile is the name of one that a map needs.
type missingFile string

func (missingFile) Error() string { return "that file was not opened together with the map" }

func isMissingFile(err error) bool { return errors.As(err, new(missingFile)) }

// openUpload opens the first of the likeliest files that is a map.
func openUpload(ctx context.Context, request openRequest) (*Opened, error) {
	u := upload{fstest.MapFS{}}
	for _, file := range request.Files {
		u.files[path.Base(file.Name)] = &fstest.MapFile{Data: file.Content}
	}
	names := likeliestMaps(request.Files)
	if request.File != nil {
		u.files[unnamed], names = &fstest.MapFile{Data: *request.File}, []string{unnamed}
	}
	var failure error
	for _, name := range names {
		opened, err := u.openMap(ctx, name, request.Flags)
		if err == nil && len(names) > 1 {
			opened.Notes = append(opened.Notes, fmt.Sprintf("of these files, %q is taken for the map", name))
		}
		if err == nil || ctx.Err() != nil {
			return opened, cmp.Or(ctx.Err(), err)
		}
		if failure == nil || isMissingFile(err) {
			failure = err
		}
	}
	return nil, failure
}

// likeliestMaps prefers the kinds of file that name others. The picture of a ROS map, or
// of a tileset, would pass for a map too.
func likeliestMaps(files []namedFile) (names []string) {
	for _, endings := range [][]string{{".yaml", ".yml", ".tmx", ".tmj", ".ldtk"}, {".json"}, nil} {
		for _, file := range files {
			if endings == nil || slices.Contains(endings, strings.ToLower(path.Ext(file.Name))) {
				names = append(names, path.Base(file.Name))
			}
		}
		if names != nil {
			break
		}
	}
	return names
}

func (u upload) openMap(ctx context.Context, name, flags string) (*Opened, error) {
	r, err := parseFlags(u.files[name].Data, flags)
	if err != nil {
		return nil, err
	}
	doc, err := mapio.ReadFS(u, name, r.options)
	switch {
	case err == nil:
		return r.open(ctx, doc)
	case len(u.files) == 1 && !isMissingFile(err):
		return nil, errors.New(strings.TrimPrefix(mapio.Reword(err, mapflags.Wording).Error(), name+": ")) // It is plain which file is meant.
	}
	return nil, err
}
