package api

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

// documentOf returns open ground with its ends in the top corners, after an edit.
func documentOf(t *testing.T, width, height int, edit func(*sapper.Map) error) *mapio.Document {
	t.Helper()
	m, err := sapper.NewMap(width, height)
	if err != nil {
		t.Fatal(err)
	}
	if err := edit(m); err != nil {
		t.Fatal(err)
	}
	return &mapio.Document{Map: m, Starts: []image.Point{{0, 0}}, Goals: []image.Point{{width - 1, 0}}}
}

func TestADocumentKeepsItsThinWalls(t *testing.T) {
	for _, c := range []struct {
		moves sapper.Moves
		walls [][2]Point
		want  string
	}{
		{sapper.Four, [][2]Point{{{0, 0}, {1, 0}}, {{0, 1}, {1, 1}}}, "6/0"},
		{sapper.HexOddR, [][2]Point{{{0, 0}, {1, 0}}, {{1, 0}, {0, 1}}, {{0, 1}, {1, 1}}}, "4/0"},
	} {
		doc := documentOf(t, 3, 3, func(m *sapper.Map) (err error) {
			for _, wall := range c.walls {
				err = errors.Join(err, m.AddThinWall(image.Point(wall[1]), image.Point(wall[0])))
			}
			return err
		})
		doc.Moves = c.moves
		got, err := FromDocument(t.Context(), doc)
		if err != nil {
			t.Fatal(err)
		}
		if answer := totals(solved(t, got.Scene, nil)); answer != c.want || !slices.Equal(got.Scene.ThinWalls, c.walls) {
			t.Errorf("%v: got %s, with the thin walls %v", c.moves, answer, got.Scene.ThinWalls)
		}
	}
}

func TestADocumentKeepsItsLinks(t *testing.T) {
	doc := documentOf(t, 5, 1, func(m *sapper.Map) error { return m.AddLink(sapper.Link{To: image.Pt(3, 0)}) })
	got, err := FromDocument(t.Context(), doc)
	if err != nil || totals(solved(t, got.Scene, nil)) != "2/0" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestADocumentThatASceneCannotHoldIsRefused(t *testing.T) {
	const side = 257 // with 256 thin walls in each row
	for cause, edit := range map[string]func(*sapper.Map) error{
		"from 1,0 to 0,0 stops one way only": func(m *sapper.Map) error { return m.AddFence(sapper.Fence{From: image.Pt(1, 0)}) },
		"has no --portal":                    func(m *sapper.Map) error { return m.AddPortal(image.Pt(0, 0), image.Pt(5, 5)) },
		"has no --heights":                   func(m *sapper.Map) error { return m.Heights().Set(image.Pt(1, 0), 3) },
		"more than 65536 thin walls": func(m *sapper.Map) (err error) {
			for i := range side * (side - 1) {
				err = errors.Join(err, m.AddThinWall(image.Pt(i/side, i%side), image.Pt(i/side+1, i%side)))
			}
			return err
		},
	} {
		if _, err := FromDocument(t.Context(), documentOf(t, side, side, edit)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
