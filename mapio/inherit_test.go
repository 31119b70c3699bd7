package mapio_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sapper/sapper/mapio"
)

// These are the tests of what Tiled's items inherit: from templates, tiles and classes.

func objects(list ...string) string {
	return `<objectgroup>` + strings.Join(list, "") + `</objectgroup>`
}

// tileObject fills cell x,0.
func tileObject(x int, attributes, properties string) string {
	return fmt.Sprintf(`<object x="%d" y="10" %s>%s</object>`, 10*x, attributes, properties)
}

func project(classes ...string) string {
	return `{"propertyTypes":[` + strings.Join(classes, ",") + `]}`
}

func class(name, useAs, members string) string {
	return fmt.Sprintf(`{"name":%q,"type":"class","useAs":[%s],"members":[%s]}`, name, useAs, members)
}

func TestTiledInheritance(t *testing.T) {
	const (
		rocks     = `<tileset firstgid="5" source="../sets/rocks.tsx"/>`
		solid     = `{"name":"solid","type":"bool","value":true}`
		crate     = `template="../parts/crate.tx"`
		everybody = `"tile","object","layer","property"`
	)
	classed := func(tile string) string {
		return tmx(`<tileset firstgid="1">` + tile + `</tileset>` + csvLayer("", "1,2,1,1,1,2"))
	}
	rock, rockProject := classed(`<tile id="1" type="Rock"/>`), project(class("Rock", everybody, solid+`,{"name":"cost","type":"float","value":0}`))
	shared := []string{
		"sets/rocks.tsx", `<tileset><tile id="0" type="Gate">` + xmlProperty("collision", "full") + `</tile>` + xmlTile(2, "collides", "true") +
			`<tile id="3"><objectgroup><object template="../parts/bar.tx" width="10"/></objectgroup></tile></tileset>`,
		"parts/bar.tx", `<template><object width="20" height="10"/></template>`,
		"parts/crate.tx", `<template><tileset firstgid="1" source="../sets/rocks.tsx"/><object gid="2"/></template>`,
		"parts/rock.tj", `{"type":"template","tileset":{"firstgid":1,"source":"../sets/rocks.tsx"},"object":{"gid":3}}`,
		"parts/ghost.tx", `<template><tileset firstgid="1" source="../sets/rocks.tsx"/><object gid="3">` + xmlProperty("solid", "false") + `</object></template>`,
	}
	for _, c := range []struct {
		name, level string
		opts        opts
		files       []string
		want        string // the map, or parts of the error
	}{
		{"shapes from a template", tmx(wallObjects(`<object template="../parts/bar.tx"/><object template="../parts/bar.tx" x="20" y="10" width="10"/>`)), none, nil, "##./..#"},
		{"a tile from a template", tmx(objects(tileObject(1, `template="../parts/rock.tj"`, ""))), none, nil, ".#./..."},
		{"a listed tile from a template", tmx(rocks + objects(tileObject(1, crate, ""), tileObject(2, `gid="6"`, ""))), opts{Tiles: []int{6}}, nil, ".##/..."},
		{"a listed tile that is made false", tmx(rocks + objects(tileObject(1, crate, xmlProperty("solid", "0")), tileObject(2, crate, ""))), opts{Tiles: []int{6}}, nil, "..#/..."},
		{"a collision shape from a template", tmx(rocks + csvLayer("", "0,8,0,0,0,8")), none, nil, zeroOne},
		{"a template over its tile, and an object over both", tmx(objects(tileObject(0, `template="../parts/ghost.tx"`, ""),
			tileObject(1, `template="../parts/ghost.tx"`, xmlProperty("collides", "true")))), none, nil, ".#./..."},
		{"an object's own value", tmx(rocks + objects(tileObject(0, `gid="5"`, xmlProperty("collision", "none")), tileObject(1, `gid="5"`, ""))), opts{Properties: []string{"collision=full"}}, nil, ".#./..."},
		{"an object's own class", tmx(rocks + objects(tileObject(0, `gid="5" type="Arch"`, ""), tileObject(1, `gid="5"`, ""))), opts{Properties: []string{"class=Gate"}}, nil, ".#./..."},

		{"a project beside the map", rock, none, []string{"maps/a.tiled-project", rockProject}, zeroOne},
		{"a project above it", rock, none, []string{"a.tiled-project", rockProject, "b.tiled-project", rockProject}, zeroOne},
		{"the nearer project", rock, none, []string{"a.tiled-project", "damaged", "maps/a.tiled-project", rockProject, "maps/._a.tiled-project", "\x00"}, zeroOne},
		{"a tile over its class", classed(`<tile id="0" type="Rock">` + xmlProperty("solid", "false") + `</tile><tile id="1" class="Rock"/>`), none, []string{"a.tiled-project", rockProject}, zeroOne},
		{"the classes of an object and a layer", tmx(objects(`<object class="Rock" x="10" width="10" height="10"/>`) + `<group class="Rock">` + csvLayer("", "0,0,0,0,0,1") + `</group>`),
			none, []string{"a.tiled-project", rockProject}, zeroOne},
		{"a tile's class on an object", tmx(rocks + objects(tileObject(1, `gid="5"`, ""))), none, []string{"a.tiled-project", project(class("Gate", `"tile"`, solid))}, ".#./..."},
		{"a class's false under a wall layer and a collision shape", tmx(`<tileset firstgid="1"><tile id="1" type="Prop">` + objects(`<object width="10" height="10"/>`) + `</tile></tileset>` +
			csvLayer("", "0,0,0,0,0,2") + wallObjects(`<object class="Prop" x="10" width="10" height="10"/>`)),
			none, []string{"a.tiled-project", project(class("Prop", everybody, `{"name":"solid","type":"bool","value":false}`))}, zeroOne},
		{"a class that is not for tiles", rock, none, []string{"a.tiled-project", project(class("Rock", `"object"`, solid))}, "nothing marks the walls"},
		{"a member's default", classed(`<tile id="1"><properties><property name="body" type="class" propertytype="Rock"/></properties></tile>`),
			opts{Properties: []string{"body.solid"}}, []string{"a.tiled-project", rockProject}, zeroOne},
		{"a member that is a class", classed(`<tile id="1" type="Crag"/>`), opts{Properties: []string{"body.solid"}}, []string{"a.tiled-project",
			project(class("Crag", everybody, `{"name":"body","type":"class","propertyType":"Rock","value":{}}`), class("Rock", everybody, solid))}, zeroOne},
		{"the object types of an older project", rock, none, []string{"a.tiled-project", `{"objectTypesFile":"sets/types.xml"}`,
			"sets/types.xml", `<objecttypes><objecttype name="Rock"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>`}, zeroOne},
		{"those in JSON", rock, none, []string{"a.tiled-project", `{"objectTypesFile":"types.json"}`, "types.json", `[{"name":"Rock","properties":[` + solid + `]}]`}, zeroOne},
		{"projects that differ", rock, none, []string{"a.tiled-project", rockProject, "b.tiled-project", project(class("Rock", everybody, ""))}, `"../a.tiled-project", "../b.tiled-project" differ … "Rock"`},
		{"a damaged project", rock, none, []string{"a.tiled-project", "{"}, `"../a.tiled-project" … JSON … mend that file`},
		{"a damaged project that is not needed", tmx(csvLayer("walls", "0,1,0,0,0,1")), none, []string{"a.tiled-project", "{"}, zeroOne},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := writeFiles(t, append(append([]string{"maps/keep.tmx", c.level}, shared...), c.files...)...)
			fromFS, errFS := mapio.ReadFS(os.DirFS(filepath.Dir(filepath.Dir(path))), "maps/keep.tmx", c.opts)
			doc, err := mapio.ReadFile(path, c.opts)
			if err != nil || errFS != nil {
				checkError(t, err, c.want)
				checkError(t, errFS, c.want)
			} else if draw(doc) != c.want || draw(fromFS) != c.want {
				t.Errorf("got %s and %s, want %s", draw(doc), draw(fromFS), c.want)
			}
		})
	}
}
