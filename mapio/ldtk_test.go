package mapio_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sapper/sapper/mapio"
)

func intGrid(name, values string) string {
	return fmt.Sprintf(`{"__identifier":%q,"__type":"IntGrid","__cWid":3,"__cHei":2,"__gridSize":16,"intGridCsv":[%s]}`, name, values)
}

func ldtkLevel(name string, layers ...string) string {
	return fmt.Sprintf(`{"identifier":%q,"externalRelPath":null,"layerInstances":[{"__identifier":"Walls","__type":"Tiles"},%s]}`, name, strings.Join(layers, ","))
}

func ldtkProject(levels ...string) string {
	return `{"jsonVersion":"1.5.3","defs":{"layers":[],"tilesets":[]},"worlds":[],"levels":[` + strings.Join(levels, ",") + `]}`
}

// withValues makes a project of a level, and names the values of its layer from 1 on.
func withValues(level string, names ...string) string {
	for i, name := range names {
		names[i] = fmt.Sprintf(`{"value":%d,"identifier":%q}`, i+1, name)
	}
	return strings.Replace(ldtkProject(level), `"layers":[]`, `"layers":[{"identifier":"walls","intGridValues":[`+strings.Join(names, ",")+`]}]`, 1)
}

var (
	yard              = ldtkLevel("Yard", intGrid("walls", "0,1,0,0,0,2"))
	collisions, water = intGrid("Collisions", "0,7,0,\n0,0,7"), intGrid("Water", "1,0,0,0,0,0")
	town, cave        = ldtkLevel("Town", collisions, water), ldtkLevel("Cave", intGrid("walls", "0,0,0,1,1,1"))
	twoWorlds         = `{"levels":[],"worlds":[{"identifier":"Day","levels":[` + town + `]},{"identifier":"Night","levels":[` +
		cave + "," + strings.Replace(cave, "Cave", "Town", 1) + `]}]}`
)

var ldtkReadings = []reading{
	{"project", ldtkProject(town), none, zeroOne, ""},
	{"a level's own file", town, none, zeroOne, ""},
	{"named layers", ldtkProject(town), opts{Layers: []string{"water", "Collisions"}}, "##./..#", ""},
	{"listed values", yard, opts{Tiles: []int{2, 9}}, ".../..#", "no cell has the value 9"},
	{"values with no names", yard, none, zeroOne, "--tile 1"},
	{"values that are named as walls", withValues(yard, "wall", "solid_rock", "ladder"), none, zeroOne, ""},
	{"the first value alone", withValues(ldtkLevel("", intGrid("walls", "0,1,0,0,0,1")), "rock", "ladder"), none, zeroOne, ""},
	{"named values that are listed", withValues(yard, "rock", "ladder"), opts{Tiles: []int{1}}, ".#./...", ""},
	{"the first level", ldtkProject(town, cave), none, zeroOne, `first of the levels "Town", "Cave"`},
	{"a named level", ldtkProject(town, cave), opts{Level: "cave"}, ".../###", ""},
	{"a level of some world", twoWorlds, opts{Level: "Cave"}, ".../###", ""},
	{"a level of a named world", twoWorlds, opts{Level: "Day/Town"}, zeroOne, ""},
	{"a layer with a like name", ldtkLevel("", collisions, intGrid("Inner_walls", "1,1,1,1,1,1")), none, zeroOne, `"Inner_walls" is not read`},
	{"an offset of half a cell", strings.Replace(town, `"__cWid"`, `"__pxTotalOffsetX":-8,"__cWid"`, 1), none, zeroOne, "offset"},
	{"an offset of whole cells", strings.Replace(town, `"__cWid"`, `"__pxTotalOffsetX":-16,"__pxTotalOffsetY":16,"__cWid"`, 1), none, ".../#..", ""},
}

func TestLDtk(t *testing.T) { checkReadings(t, ldtkReadings) }

var ldtkRefusals = []refusal{
	{"no walls", ldtkLevel("Lake", water), none, `level "Lake" … nothing marks … "Water"`},
	{"values of several kinds", withValues(yard, "rock", "ladder"), none, `"1 rock", "2 ladder" … --tile 1`},
	{"floor before the walls", withValues(yard, "grass", "wall"), none, `"1 grass", "2 wall" … --tile 2`},
	{"a name that denies a wall", withValues(yard, "solid", "non_solid"), none, `"2 non_solid" … --tile 1`},
	{"floor alone", withValues(ldtkLevel("", intGrid("walls", "0,1,0,0,0,1")), "floor"), none, `"1 floor" … --tile 1`},
	{"a later value alone", withValues(ldtkLevel("", intGrid("walls", "0,2,0,0,0,2")), "wall", "ladder"), none, `"2 ladder" … --tile 1`},
	{"no such layer", town, opts{Layers: []string{"Walls"}}, `no IntGrid layer is called "Walls"`},
	{"no IntGrid", `{"layerInstances":[]}`, none, "no IntGrid layer"},
	{"no levels", ldtkProject(), none, "no levels"},
	{"no such level", ldtkProject(town), opts{Level: "Moon"}, `"Moon" … "Town"`},
	{"a level of two worlds", twoWorlds, opts{Level: "Town"}, `"Day/Town", "Night/Town"`},
	{"two grids", ldtkLevel("", collisions, strings.Replace(intGrid("walls", ""), "16", "8", 1)), none, "different grids"},
	{"too few values", ldtkLevel("", intGrid("walls", "0,1")), none, "2 values, but is 3×2"},
	{"too few for a huge size", strings.NewReplacer(":3,", ":30000,", ":2,", ":30000,").Replace(cave), none, "6 values"},
	{"a value in words", ldtkLevel("", intGrid("walls", `0,1,0,0,0,"x"`)), none, "whole number"},
	{"before 0.8", strings.ReplaceAll(cave, "intGridCsv", "intGrid"), none, "0.8 or later"},
	{"truncated", "{\n" + ldtkProject(town)[1:99], none, "line 2 … JSON"},
	{"level of a Tiled map", tmx(""), opts{Level: "a"}, "--level does not apply"},
}

func TestLDtkRefusals(t *testing.T) { checkRefusals(t, ldtkRefusals) }

func TestLDtkLevelsInFilesOfTheirOwn(t *testing.T) {
	project := ldtkProject(`{"identifier":"Town","externalRelPath":"game/Town.ldtkl","layerInstances":null}`)
	doc := must(mapio.ReadFile(writeFiles(t, "game.ldtk", project, "game/Town.ldtkl", town), none))
	if checkDocument(t, doc, zeroOne, ""); len(doc.Files) != 2 {
		t.Errorf("got the files %q", doc.Files)
	}
	_, err := mapio.Read(strings.NewReader(project), none)
	checkError(t, err, "Town.ldtkl … separate file")
	_, err = mapio.ReadFile(writeFiles(t, "game/Yard.ldtkl", yard, "game.ldtk", withValues(town, "rock", "ladder")), none)
	checkError(t, err, "2 ladder")
}
