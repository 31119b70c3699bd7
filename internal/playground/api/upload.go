package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

// openUpload opens the first of the likeliest files that is a map.
func openUpload(ctx context.Context, request openRequest) (*Opened, error) {
	u := upload{fstest.MapFS{}, refuseAbsent}
	for _, file := range request.Files {
		u.files[path.Base(file.Name)] = &fstest.MapFile{Data: file.Content}
	}
	names := likeliestMaps(withoutNamed(request.Files, request.Flags))
	if request.File != nil {
		u.files[unnamed], names = &fstest.MapFile{Data: *request.File}, []string{unnamed}
	}
	var failure error
	for _, name := range names {
		opened, err := u.openMap(ctx, name, request.Flags)
		if err == nil || ctx.Err() != nil {
			return opened, cmp.Or(ctx.Err(), err)
		}
		if failure == nil || errors.Is(err, errMissing) {
			failure = err
		}
	}
	return nil, failure
}

// withoutNamed leaves out the files that flags name, such as a mask, unless there are no others.
func withoutNamed(files []namedFile, flags string) []namedFile {
	isNamed := map[string]bool{}
	for _, word := range wordsOf(flags) {
		isNamed[baseOf(word[strings.IndexByte(word, '=')+1:])] = true
	}
	others := slices.DeleteFunc(slices.Clone(files), func(file namedFile) bool { return isNamed[path.Base(file.Name)] })
	if len(others) == 0 {
		return files
	}
	return others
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
		opened, err := r.open(ctx, doc)
		if err == nil && len(doc.Files) < len(u.files) {
			opened.Notes = append(opened.Notes, noteOnChoice(name))
		}
		return opened, err
	case errors.Is(err, errMissing):
		return nil, lackError{err, u.allMissing(name, r.options)}
	case len(u.files) == 1:
		return nil, errors.New(strings.TrimPrefix(mapio.Reword(err, mapflags.Wording).Error(), name+": ")) // It is plain which file is meant.
	}
	return nil, err
}

// noteOnChoice says which is the map, for when some of the files went unread.
func noteOnChoice(name string) string {
	if name == unnamed {
		return "the text is taken for the map, not a file"
	}
	return fmt.Sprintf("of these files, %q is taken for the map", name)
}
