package cli

import (
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/mapio"
)

func parseMapFlags(args string) (*mapFlags, error) {
	var f mapFlags
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	f.register(flags)
	return &f, flags.Parse(strings.Fields(args))
}

func TestMapFlagsFillTheOptions(t *testing.T) {
	f, err := parseMapFlags("--floor ab --floor c --wall 0 --bedrock @ --cost ==2 --cost ,=0.5 --strength █=3 --weighted " +
		"--first-line 2 --threshold 9 --invert --radius 0.2 --unknown wall --layer a,b --layer c --tile 1,2 --tile 3 " +
		"--nodata -1 --margin floor --inflate 0.5,3 --property a,b --property c=d --level e")
	want := mapio.Options{
		Floor: "abc", Wall: "0", Bedrock: "@", Cost: map[rune]float64{'=': 2, ',': 0.5}, Strength: map[rune]int64{'█': 3},
		Weighted: true, FirstLine: 2, Threshold: 9, Invert: true, Radius: 0.2, Unknown: mapio.UnknownWall,
		Layers: []string{"a,b", "c"}, Tiles: []int{1, 2, 3},
		NoData: new(-1.0), Margin: mapio.MarginFloor, Inflate: mapio.Inflation{Radius: 0.5, Decay: 3}, Properties: []string{"a,b", "c=d"}, Level: "e",
	}
	if err != nil || !reflect.DeepEqual(f.options, want) {
		t.Errorf("got %+v, %v", f.options, err)
	}
}

func TestMapFlagsRefuseBadValues(t *testing.T) {
	for args, want := range map[string]string{
		"--cost=":               "one character",
		"--cost ab=2":           "one character",
		"--cost a=":             "a number",
		"--strength a=1.5":      "a whole number",
		"--cost a=1 --cost a=2": "already",
		"--threshold 0":         "from 1",
		"--unknown free":        "floor, wall or bedrock",
		"--margin wall":         "floor or bedrock",
		"--inflate 0.5":         "a rate of decay",
		"--nodata none":         "one number",
		"--nodata 1 --nodata 2": "already",
	} {
		if _, err := parseMapFlags(args); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}

func TestMapErrorsNameStandardInput(t *testing.T) {
	_, err := new(mapFlags).load("-", strings.NewReader(".?"))
	if err == nil || !strings.HasPrefix(err.Error(), "standard input: line 1, column 2") {
		t.Errorf("got %v", err)
	}
}
