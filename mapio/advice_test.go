package mapio_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

// An advised map gets an error or a note that suggests flags. The value is what the user would
// give to a flag that the message names without one.
type advised struct{ input, flags, value string }

func advisedMaps() []advised {
	ground := csvLayer("ground", "1,2,1,1,1,2")
	return []advised{
		{input: "..?"}, {input: "..\n ."}, {input: "._"}, {input: "0,2"}, {input: "0,2,-1"}, {input: "0,12\n0,0"},
		{input: ".\x01", value: "\x01"},
		{input: "0,0.5"}, {input: "1,nan\n1,1"}, {input: "1 inf"}, {input: "1,-1\n1,1"}, {input: "-1,-2,5"}, {input: "0.0007,1\n1,0.002"},
		{input: "1,-9999", flags: "--weighted"}, {input: "1,0", flags: "--weighted"}, {input: "2,-1", flags: "--nodata=-1"},
		{input: "0,,1"}, {input: "2,,3", flags: "--weighted"}, {input: ".,#\n,.#"}, {input: "00 01\n01 00"},
		{input: "###\n###\n#"}, {input: "###\n# #\n\n# #\n###"}, {input: "### \n# # \n"}, {input: "###\n\n# #\n\n###\n"},
		{input: "Maze\n...."}, {input: "0,2\n3,0"}, {input: "3 3\n010\n001"}, {input: "2 3\n1 1\n2 3\n...\n.#."},
		{input: "2 2\n1 1\n1 1", flags: "--weighted"}, {input: "0,1,2\n5,5,5", flags: "--weighted"}, {input: "1,5\n2,5\n3,5\n4,5", flags: "--weighted"},
		{input: "5,6,\n3,4,", flags: "--weighted"}, {input: "0,1,1\n1,1,\n0,0,0"}, {input: "null: 255\n1 255 1\n2 3 1", flags: "--weighted"},
		{input: strings.Repeat("A", 1<<20+1), value: "A"},
		{input: "type octile\nheight 1\nwidth 2\nmap\n.E"},
		{input: npyOf("<f4", "(1, 2)", []float32{2.5, -3.4028235e38})},
		{input: "1.5,3.4028235e38", flags: "--weighted"}, {input: esriHeader + "0 1 0 0 0 1"},
		{input: esriHeader + "1 2 3 4 -5 6"}, {input: esriWith("NODATA_value -1\n", "") + "1 2 3 4 0 6"},
		{input: "1,-3e38", flags: "--heights"}, {input: "1,-9999", flags: "--heights"},
		{input: npyOf("|u1", "(5, 5, 3)", make([]byte, 75))}, {input: npyOf("|u1", "(2, 1, 2)", make([]byte, 4)), flags: "--depth=1"},
		{input: pngOf("..."), value: "200"}, {input: pngOf("#--..")}, {input: pngOf("###.")}, {input: pngOf("...../.#.#./.#.#./.#.#.")},
		{input: tmx(tileWith("hard", "true") + ground)},
		{input: tmx(tileWith("collides", "top") + ground)},
		{input: tmx(tileWith("walkable", "false") + ground + csvLayer("walls", "0,0,0,0,0,1") + csvLayer("Walls 2", "1,0,0,0,0,0"))},
		{input: tmx(shapedTile("", "", `<object width="1" height="1"/>`) + ground)},
		{input: tmx(ground), flags: "--layer=rocks"}, {input: tmx(tileWith("hard", "true") + ground), flags: "--property=soft"},
		{input: yard}, {input: withValues(yard, "rock", "ladder")}, {input: "+-+-+\n| | |\n+-+-+"}, {input: "┌─┬─┐\n│ │ │\n└─┴─┘"},
		{input: ldtkProject(town, cave)}, {input: town, flags: "--level=Moon"}, {input: twoWorlds, flags: "--level=Town"},
		{input: ldtkLevel("", water)}, {input: ldtkLevel("", collisions, strings.Replace(intGrid("walls", "0,0,0,0,0,0"), "16", "8", 1))},
	}
}

var (
	oneFlag    = regexp.MustCompile(`--([a-z-]+)(?:[= ](-?[\d.]+(?:e[+-]\d+)?|nan|floor|bedrock|'[^']+'|"[^"]*"))?`)
	suggestion = regexp.MustCompile(`(?:` + oneFlag.String() + ` ?)+`)
)

// readWithFlags returns the error, or else the notes.
func readWithFlags(t *testing.T, input string, args []string) (message string, ok bool) {
	t.Helper()
	o, flags := none, pflag.NewFlagSet("", pflag.ContinueOnError)
	mapflags.Register(flags, &o)
	flags.BoolVar(&o.Heights, "heights", false, "") // The command's takes a file.
	if flags.Parse(args) != nil {
		t.Fatalf("%q are not the command's flags", args)
	}
	doc, err := mapio.Read(strings.NewReader(input), o)
	if err != nil {
		return mapio.Reword(err, mapflags.Wording).Error(), false
	}
	return strings.Join(doc.NotesIn(mapflags.Wording), "\n"), true
}

// follow returns the user's flags after taking a suggestion, which replaces any of the same name.
func (a advised) follow(suggested string) []string {
	args := slices.DeleteFunc(strings.Fields(a.flags), func(arg string) bool {
		name, _, hasValue := strings.Cut(arg, "=")
		return hasValue && strings.Contains(suggested, name)
	})
	for _, match := range oneFlag.FindAllStringSubmatch(suggested, -1) {
		flag := "--" + match[1]
		switch value := strings.Trim(match[2], `'"`); {
		case flag == "--weighted" || flag == "--invert" || flag == "--lattice":
			args = append(args, flag)
		case value == "":
			args = append(args, flag+"="+a.value)
		default:
			args = append(args, flag+"="+value)
		}
	}
	return args
}

func TestAdviceWorks(t *testing.T) {
	var messages []string
	for _, a := range advisedMaps() {
		message, _ := readWithFlags(t, a.input, strings.Fields(a.flags))
		messages = append(messages, message)
		suggestions := suggestion.FindAllString(message, -1)
		if len(suggestions) == 0 {
			t.Errorf("%.40q: %q suggests nothing", a.input, message)
		}
		for _, suggested := range suggestions {
			if failure, ok := readWithFlags(t, a.input, a.follow(suggested)); !ok {
				t.Errorf("%.40q: %q suggests %s, which fails with %q", a.input, message, suggested, failure)
			}
		}
	}
	all := strings.Join(messages, "\n")
	for _, words := range adviceInTheSource(t) {
		if !strings.Contains(all, words) {
			t.Errorf("no map above is advised %q", words)
		}
	}
}

var (
	formatVerb = regexp.MustCompile(`%[\[\]\d.]*[a-zA-Z]`)
	// The command's own flags, which its scripts try, an option that it always sets, and a flag that is said to be of no help.
	triedElsewhere = regexp.MustCompile(`advice\.(Budget|World|Oblong)|one value alone`)
	namesAnOption  = regexp.MustCompile(`advice\.[A-Z]\w+`)
)

// adviceInTheSource returns the longest fixed part of each of the readers' messages that names an option
// after some words. One that opens with an option is about an option that was given.
func adviceInTheSource(t *testing.T) (advice []string) {
	t.Helper()
	must(0, filepath.WalkDir("internal", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), path, nil, 0))) {
			format, args := messageOf(node)
			if namesAnOption.MatchString(args) && !strings.HasPrefix(format, "%v") && !triedElsewhere.MatchString(format+args) {
				advice = append(advice, slices.MaxFunc(formatVerb.Split(format, -1), func(a, b string) int { return len(a) - len(b) }))
			}
		}
		return nil
	}))
	if len(advice) == 0 {
		t.Fatal("the source has no advice")
	}
	return advice
}

// messageOf returns the format of a call that is like Printf's, and the source of what follows it.
func messageOf(node ast.Node) (format, args string) {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return "", ""
	}
	for _, arg := range call.Args {
		literal, ok := arg.(*ast.BasicLit)
		switch {
		case format != "":
			args += types.ExprString(arg) + " "
		case ok && strings.Contains(literal.Value, "%"):
			format = must(strconv.Unquote(literal.Value))
		}
	}
	return format, args
}
