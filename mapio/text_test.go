package mapio_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

type opts = mapio.Options

func toUTF16(text string, bigEndian bool) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		high, low := byte(unit>>8), byte(unit)
		if !bigEndian {
			high, low = low, high
		}
		out = append(out, high, low)
	}
	return string(out)
}

var (
	none     opts
	weighted = opts{Weighted: true}
	spaces   = opts{Floor: " "}
)

const zeroOne = ".#./..#" // what most of the matrices below must give

var textReadings = []reading{
	{"legend", "SsA.0\n#1*Xx\n%█+-|\nGgEFB", none, "SSS../#####/#####/GGGGG", ""},
	{"one cell", ".", none, ".", ""},
	{"one column", "1\n0\n1\n", none, "#/./#", ""},
	{"a column that opens like a size", "1\n1\n0\n", none, "#/#/.", ""},
	{"rows that open like a size", "10\n10\n10\n", none, "#./#./#.", ""},
	{"indented", "  010\n  001\n", none, zeroOne, ""},
	{"blank lines and trailing blanks", "\n\n010  \n \n001\t\n\n", none, zeroOne, ""},
	{"doubled carriage return", "010\r\r\n001\r\r\n", none, zeroOne, ""},
	{"end mark of DOS", "010\r\n001\r\n\x1a", none, zeroOne, ""},
	{"spaced digits", "0 0 0\n1 1 1\n0 0 0", none, ".../###/...", ""},
	{"spaced ones and marks", "S 1 1\n1 1 G", none, "S##/##G", ""},
	{"spaced characters", "S . #\n. . G", none, "S.#/..G", ""},
	{"aligned", " 0   1   0\n 0\t0   1", none, zeroOne, ""},
	{"comma and tab", "0,\t1,\t0\n0,\t0,\t1", none, zeroOne, ""},
	{"empty rows of a spreadsheet", ",,,\n0,1,0,,\n,,\n0,0,1,\"\"\n", none, zeroOne, "every row ends with an empty cell"},
	{"decimal commas", "0,0;1,0;0,0\n0,0;0,0;1,0", none, zeroOne, ""},
	{"decimal commas and tabs", "0,0\t1,0\t0,0\n0,0\t0,0\t1,0", none, zeroOne, ""},
	{"booleans", "False,True,False\nFALSE,false,TRUE", none, zeroOne, ""},
	{"a NumPy column", "0.000e+00\n1.000e+00", none, "./#", ""},
	{"quoted rows", "\"010\"\n\"001\"", none, zeroOne, ""},
	{"empty cells as floor", "#,,\n,,\n,,#", spaces, "#../.../..#", ""},
	{"a comma as a cell", ".,#\n,.#", opts{Floor: ","}, "..#/..#", ""},

	{"title", "Level 1.0\n010\n001", none, zeroOne, "line 1 is skipped"},
	{"title in Korean", "미로 지도\n010\n001", none, zeroOne, "line 1 is skipped"},
	{"comments", "# made by hand\n// 2\n\n0 1 0\n0 0 1", none, zeroOne, "lines 1 to 2"},
	{"comment as wide as the rows", "# my maze\n0 1 0\n0 0 1", none, zeroOne, "line 1"},
	{"column names", "left,mid,right\n0,1,0\n0,0,1", none, zeroOne, "line 1"},
	{"Excel's separator line", "sep=;\n0;1;0\n0;0;1", none, zeroOne, "line 1"},
	{"title and size", "My map\n2 3\n010\n001", none, zeroOne, "line 1"},
	{"Markdown fence", "```\n010\n001\n```\n", none, zeroOne, ""},
	{"a first row of commas", ",,\n#,", opts{Floor: ","}, "../#.", ""},
	{"first line", "a,b,c\n0,1,0\n0,0,1", opts{FirstLine: 2}, zeroOne, ""},
	{"rows columns", "2 3\n010\n001", none, zeroOne, ""},
	{"columns rows", "3 2\n0 1 0\n0 0 1", none, zeroOne, ""},
	{"size on two lines", "2\n3\n0,1,0\n0,0,1", none, zeroOne, ""},
	{"side of a square", "2\n01\n00", none, ".#/..", ""},
	{"third number", "2 3 7\n010\n001", none, zeroOne, "7, is not applied"},
	{"size that is no row", "2 2\n1 0\n0 1", none, "#./.#", ""},
	{"saved row, not size", "// read with --weighted\n2,2\n1,1\n1,1", weighted, "../../..", "the playground saved"},
	{"saved row, not labels", "// read with --weighted\n1,5\n2,5\n3,5\n4,5", weighted, "../../../..", "the playground saved"},
	{"row, not size", "2 2\n1 0\n0 1", opts{Weighted: true, FirstLine: 1}, "../.#/#.", "0 is read as a wall"},

	{"drawing", "#####\n#S G#\n#####", none, "#####/#S.G#/#####", ""},
	{"stripped drawing", "S #\n\n  G\n#", none, "S.#/.../..G/#..", "line 2 is empty"},
	{"drawing with floor rows outside", "   \nS#G\n   \n", none, ".../S#G/...", ""},
	{"drawing in ones", "1111\n1  1", none, "####/#..#", ""},
	{"drawing in blocks", "███\n█ \n█ █", none, "###/#../#.#", ""},
	{"padded drawing", "### \n# # \n", none, "###/#.#", "--floor ' '"},
	{"padded drawing, kept", "### \n# # \n", spaces, "###./#.#.", ""},
	{"double-spaced drawing", "###\n\n# #\n\n###\n", none, "###/#.#/###", "every second line"},
	{"drawing under a title with a dot", "Maze no. 10\n###\n# #", none, "###/#.#", "line 1"},
	{"drawing widened by its size", "2 4\nS##\n# G", none, "S##./#.G.", ""},
	{"drawing with blank columns", "S # G\n# # #", none, "S.#.G/#.#.#", "every second column"},
	{"spaced letters with a floor of their own", "o # o\no o #", opts{Floor: "o"}, zeroOne, ""},
	{"space and dot", "S. \n .G", spaces, "S../..G", ""},
	{"space as wall", "S. \n.G", opts{Wall: " "}, "S.#/.G#", ""},

	{"JSON", "[[0,1,0],[0,0,1]]", none, zeroOne, ""},
	{"JSON, a cell a line", "[\n [\n  0,\n  1,\n  0\n ],\n [\n  0,\n  0,\n  1\n ]\n]\n", none, zeroOne, ""},
	{"JSON strings as cells", `[["0","1","0"],[".",".","\u2588"]]`, none, zeroOne, ""},
	{"JSON strings as rows", "[\"S# \",\n\"  G\"]", none, "S#./..G", ""},
	{"JSON strings that end in floor", `["S# ","G  "]`, none, "S#./G..", ""},
	{"JSON spaces as cells", `[["S"," "],["#","G"]]`, none, "S./#G", ""},
	{"JSON brackets as cells", `[["]",","],["]","."]]`, opts{Wall: "]", Floor: ","}, "#./#.", ""},
	{"JSON lines", "[0,1,0]\n[0,0,1]\n", none, zeroOne, ""},
	{"JSON column", "[[10],[0]]", weighted, "./#", "0 is read as a wall"},
	{"JSON row", "[0,1,0]", none, ".#.", ""},
	{"LeetCode", "Input: grid = [[0,1,0],[0,0,1]], k = 1", none, zeroOne, `"k = 1" on line 1 is not applied`},
	{"Python", "# the maze\nmaze = [\n  ['0', '1', '0'],\n  ['0', '0', '1'],\n]", none, zeroOne, "line 1"},
	{"NumPy's print", "[[0. 1. 0.]\n [0. 0. 1.]]", none, zeroOne, ""},
	{"NumPy's repr", "array([[0, 1, 0],\n       [0, 0, 1]], dtype=uint8)", none, zeroOne, ""},

	{"wall 0", "010\n001", opts{Wall: "0"}, "#.#/##.", ""},
	{"wall 0 and bedrock 1", "010\n001", opts{Wall: "0", Bedrock: "1"}, "#@#/##@", ""},
	{"wall 0 in decimals", "0.0 1.0", opts{Wall: "0"}, "#.", ""},
	{"overridden marks", "SAG#~", opts{Wall: "A", Floor: "#é", Bedrock: "~"}, "S#G.@", ""},

	{"tiles", "0,12,7\n130,0,12", opts{Tiles: []int{12}}, zeroOne, ""},
	{"tiles of one digit", "1,0,2\n3,1,0", opts{Tiles: []int{0}}, zeroOne, ""},
	{"tiles as Tiled exports them, flipped", "-1,5,-1\n4,-1,-2147483643", opts{Tiles: []int{5}}, zeroOne, ""},
	{"no tile as the wall", "3,-1,3,\n3,3,-1", opts{Tiles: []int{-1}}, zeroOne, ""},
	{"tiles that open like a size", "2,2\n1,7\n7,7", opts{Tiles: []int{1}}, "../#./..", ""},
	{"a tile that no cell has", "1,2", opts{Tiles: []int{2, 99}}, ".#", "no cell has the tile 99"},

	{"Moving AI", "type octile\nheight 2\nwidth 4\nmap\n.GS@\nTWO.\n", none, "...#/###.", ""},
	{"Moving AI, a letter of no meaning", "type octile\nheight 2\nwidth 2\nmap\n.E\nE.", none, ".#/#.", "defines no 'E'"},
	{"Moving AI, overridden", "type octile\r\nwidth 2\r\nheight 1\r\nmap\r\nW@", opts{Floor: "W", Bedrock: "@"}, ".@", ""},
}

func TestText(t *testing.T) { checkReadings(t, textReadings) }

var textRefusals = []refusal{
	{"empty", " \n\n", none, "empty"},
	{"empty, and meant for another format", "", opts{Radius: 1}, "empty"},
	{"unknown character", "...\n\n.█?", none, "line 3, column 3 … '?' … --floor '?'"},
	{"unknown character, indented", "  ..\n  .?", none, "line 2, column 4"},
	{"unknown digit", "0,1\n0,2", none, "line 2, column 2 … --weighted"},
	{"slip in the first row", "S.wq.G\n......", none, "line 1, column 3"},
	{"slip in a drawing's first row", "#Sab  ###\n#  G#", none, "line 1, column 3"},
	{"word in the first row", "start,0,0\n0,1,0", none, `line 1, column 1 … "start"`},
	{"not a number in the first row", "nan,nan\n1,1", none, `line 1, column 1 … "nan"`},
	{"title as wide as the rows", "Maze\n....", none, "line 1, column 1 … --first-line"},
	{"footer", "010\n001\nThe end", none, "line 3"},
	{"escape sequence", "..\n.\x1b[2J", none, `'\x1b'`},
	{"not UTF-8", "..\n.\xdb", none, "0xdb … UTF-8"},
	{"space among dots", "S..\n. G", none, "line 2, column 2 … --floor ' '"},
	{"space among dots in the first row", "S. .\n...G", none, "line 1 … --floor ' '"},
	{"staggered rows", " ..\n.. ", none, "line 1, column 1 … space"},
	{"short row", "...\n...\n..", none, "line 3 … this is 2 wide … ) is 3"},
	{"long row", "..\n..\n...", none, "line 3 … this is 3 wide … ) is 2"},
	{"short row of a matrix", "1 1 1\n1 1 1\n1  1", none, "line 3 … this is 2 wide"},
	{"ragged walls", "###\n###\n#", none, "line 3 … --floor ' '"},
	{"mixed separators", "0,1,0\n0;0;1", none, "line 2"},
	{"empty cell", "0\t1\t0\n0\t\t1", none, "line 2, column 2 … empty"},
	{"an empty corner without labels", ",0,1\n0,0,0\n0,0,0", none, "line 1, column 1 … empty"},
	{"joined digits", "00 01\n01 00", none, `"00"`},
	{"fraction", "0 0.5", none, `"0.5" … --weighted`},
	{"blank line through a wall", "###\n# #\n\n# #\n###", none, "line 3 … --floor ' '"},
	{"size that does not fit", "3 3\n010\n001", none, `line 1 … "3 3" … 3 wide and 2 high`},
	{"size that does not fit a drawing", "11 11\n######\n#    #", none, "line 1 … 6 wide and 2 high"},
	{"huge size", "99999999999999999999 2\n01", none, "line 1"},
	{"more lines of numbers", "2 3\n1 1\n2 3\n...\n.#.", none, "--first-line 4"},
	{"size or costs", "2 2\n1 0\n0 1", weighted, "line 1 may be the map's size … --first-line 2 … --first-line 1"},
	{"size or walls", "2 2\n1 0\n0 1", opts{Wall: "2"}, "line 1 may be the map's size"},
	{"numbered columns", "0,1,2\n5,5,5", weighted, "line 1 may be the columns' numbers … --first-line 2 … --first-line 1"},
	{"numbered rows", "0,5\n1,5\n2,5\n3,5", weighted, "the first column may number the rows … --first-line 1"},
	{"first line past the end", "..", opts{FirstLine: 2}, "no rows from line 2"},
	{"negative cost", "1 -1", weighted, "column 2 … cost of -1"},
	{"part of a tile", "1,2.5", opts{Tiles: []int{1}}, "column 2 … 2.5 is not the number of a tile"},
	{"tiles and costs", "1,2", opts{Tiles: []int{1}, Weighted: true}, "--tile does not apply to a text map of costs"},
	{"huge cost", "1 1e60", weighted, "column 2 … 1e+50"},
	{"thousands with points", "1.500;2\n2,5;1", weighted, "line 2 … thousands"},
	{"thousands or decimals", "1,500;2", weighted, `"1,500" … thousands`},

	{"ragged JSON", "[[0,1],[0]]", none, "line 1, row 2 … unequal"},
	{"truncated JSON", "[[0,1],\n[0,", none, "line 2 … closing bracket"},
	{"empty JSON", "[]", none, "no cells"},
	{"empty JSON row", "[[]]", none, "no cells"},
	{"deep JSON", strings.Repeat("[", 100000), none, "nested"},
	{"cells beside rows", "[1,[0]]", none, "both cells and rows"},
	{"two JSON maps", "[[0]]\n[[1]]", none, "line 2 … follows the end"},
	{"abridged by NumPy", "[[0 ... 1]\n ...\n [0 ... 1]]", none, "line 2 … between the rows"},
	{"JSON object", `{"grid": [[0]]}`, none, "list of rows"},

	{"Moving AI, truncated", "type octile\nheight 30000\nwidth 2\nmap\n..\n", none, "ends after 1 rows"},
	{"Moving AI, too many rows", "type octile\nheight 1\nwidth 2\nmap\n..\n..", none, "line 6 … more rows"},
	{"Moving AI, short row", "type octile\nheight 1\nwidth 2\nmap\n.", none, "line 5 … width of 2"},
	{"Moving AI, past the limit", "type octile\nheight 99999\nwidth 99999\nmap\n.", none, "limit of 1073741824"},
	{"Moving AI, no width", "type octile\nheight 1\nmap\n.", none, "line 3 … width"},
	{"Moving AI, header alone", "type octile\nheight 1", none, `"map"`},
	{"scenario", "version 1\n0 a.map 2 2 0 0 1 1 1.4", none, "scenario"},

	{"lower limit", "...\n...", opts{MaxCells: 5}, "limit of 5 cells"},
	{"lower limit on bytes", strings.Repeat(".", 2<<20), opts{MaxCells: 5}, "bytes"},
	{"lower limit on lines", strings.Repeat(".\n", 2000), opts{MaxCells: 5}, "lines"},
	{"one wide row over many short", strings.Repeat(".", 1<<20) + strings.Repeat("\n.", 1000), none, "line 2 … unequal"},
	{"binary", "\x00\x01\x02", none, "neither"},
	{"TIFF", "II*\x00", none, "TIFF … Python … sapper-pathfinding"},
	{"spreadsheet", "PK\x03\x04", none, "CSV"},

	{"character named twice", ".", opts{Floor: "a", Wall: "a"}, "'a' … more than one"},
	{"strong floor", ".", opts{Floor: "a", Strength: map[rune]int64{'a': 2}}, "--strength"},
	{"no strength", ".", opts{Strength: map[rune]int64{'a': 0}}, "less than 1"},
	{"no cost", ".", opts{Cost: map[rune]float64{'a': 0}}, "--cost … outside"},
	{"option of another format", ".", opts{Radius: 1}, "--radius does not apply to a text map"},
}

func TestTextRefusals(t *testing.T) { checkRefusals(t, textRefusals) }

func TestTerrain(t *testing.T) {
	lettered := opts{Cost: map[rune]float64{'r': 0.25, '#': 2, 'G': 4, 'W': 5, 'u': 9}, Strength: map[rune]int64{'W': 3}}
	for _, c := range []struct {
		input string
		opts  opts
		want  string
	}{
		{"r#GW.", lettered, ".#G#. 0.25×1 2×1 4×1 5×3 1×1"},
		{"1209S", weighted, "..#.S 1×1 2×1 1×1 9×1 1×1"},
		{"12, 0.5, 0.0, 1e3, #", weighted, "..#.# 12×1 0.5×1 1×1 1000×1 1×1"},
		{"2,5;0,125;07", weighted, "... 2.5×1 0.125×1 7×1"},
		{"1.5\n2.5", weighted, "./. 1.5×1"},
		{"9 19 0", opts{Weighted: true, Bedrock: "9", Floor: "0"}, "@.. 1×1 19×1 1×1"},
	} {
		doc := read(t, c.input, c.opts)
		got := draw(doc)
		for x := range doc.Map.Bounds().Dx() {
			cost, strength := terrainAt(doc, x, 0)
			got += fmt.Sprintf(" %g×%d", cost, strength)
		}
		if got != c.want {
			t.Errorf("%q: got %s, want %s", c.input, got, c.want)
		}
	}
	if doc := read(t, "S.1", opts{Weighted: true, Cost: map[rune]float64{'u': 9}}); doc.Terrain != nil {
		t.Errorf("a plain map has the terrain %v", doc.Terrain)
	}
}

func TestZeroOne(t *testing.T) {
	for input, want := range map[string]bool{
		"010\n001": true, "0,1\n1,0": true, "0.0 1.0": true, "S1\n0G": true, "[[0,1]]": true,
		".#": false, "01\n0#": false, "S G": false,
	} {
		if got := read(t, input, none).ZeroOne; got != want {
			t.Errorf("%q: got %v", input, got)
		}
	}
	for _, o := range []opts{weighted, {Wall: "0"}, {Wall: "1"}} {
		if read(t, "01", o).ZeroOne {
			t.Errorf("%+v settles what 0 and 1 are", o)
		}
	}
}

func TestEveryWayOfSavingGivesTheSameMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 2000 {
		width, height := 2+random.IntN(20), 3+random.IntN(4)
		separator, cell, tail := pick("", ",", ", ", ";", "\t", " ", "   "), "%d", pick("", "  ")
		if separator != "" {
			cell, tail = pick("%d", `"%d"`, "%d.0", "%d.000e+00"), pick(tail, separator)
		}
		lines := []string{pick("", "Floor plan of the keep, drawn on a Monday"), pick("", fmt.Sprint(height, width), fmt.Sprint(width, height))}
		var want []string
		for range height {
			var cells []string
			var row []byte
			for range width {
				wall := random.IntN(2)
				cells, row = append(cells, fmt.Sprintf(cell, wall)), append(row, ".#"[wall])
			}
			lines, want = append(lines, strings.Join(cells, separator)+tail), append(want, string(row))
		}
		ending := pick("\n", "\r\n", "\r", "\n\n")
		text := strings.Join(lines, ending) + pick("", ending)
		input := pick(text, "\ufeff"+text, toUTF16(text, true), toUTF16(text, false))
		doc, err := mapio.Read(strings.NewReader(input), none)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if got := draw(doc); got != strings.Join(want, "/") {
			t.Fatalf("%q: got %s", text, got)
		}
	}
}

func TestLargeTextTakesLittleMoreMemoryThanItsFile(t *testing.T) {
	text := noise(2000, "")
	path := writeFiles(t, "noise.txt", text)
	if got := allocated(func() { must(mapio.ReadFile(path, none)) }); got > uint64(len(text))*3/2 {
		t.Errorf("%d bytes of text took %d", len(text), got)
	}
}

// noise returns a square text map, of which half is wall.
func noise(side int, separator string) string {
	random := rand.New(rand.NewPCG(3, 4))
	var text strings.Builder
	text.Grow(side * (side*(1+len(separator)) + 1))
	for range side {
		for x := range side {
			if x > 0 {
				text.WriteString(separator)
			}
			text.WriteByte("01"[random.Uint64()&1])
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func TestIndentsShowALayoutOfHexagons(t *testing.T) {
	for input, want := range map[string]sapper.Moves{
		" . # .\n. . .\n . . #": sapper.HexEvenR,
		"  .   #\n    .   .":    sapper.HexOddR,
		". #\n . .\n . .":       sapper.Four,
		" 5 10\n12  3\n 4 15":   sapper.Four,
	} {
		if doc := read(t, input, opts{Weighted: true}); doc.Indented != want || doc.Moves != sapper.Four {
			t.Errorf("%q: got %v and %v", input, doc.Indented, doc.Moves)
		}
	}
}

func TestOtherEnginesScenesAreRefusedByName(t *testing.T) {
	checkRefusals(t, []refusal{
		{"Godot", "[gd_scene format=4]\n\n[node name=\"Yard\"]", none, "Godot scene … not read"},
		{"Unity", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n", none, "Unity scene … not read"},
	})
}
