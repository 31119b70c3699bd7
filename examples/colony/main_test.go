package main

import (
	"image"
	"regexp"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/examples/colony/sim"
)

func TestTheColonyLives(t *testing.T) {
	var out strings.Builder
	if err := play(t.Context(), &out, 300, 0, 1); err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`Tick 300: [1-9]\d* harvests, [1-9]\d* raids, [1-9]\d* breaches`).MatchString(out.String()) {
		t.Errorf("got\n%s", &out)
	}
}

func TestNobodyWalksThroughAWall(t *testing.T) {
	c, err := sim.New(t.Context(), image.Pt(73, 24), 30, 3, 2)
	for tick := 0; tick < 200 && err == nil; tick++ {
		before, units := c.Map.Clone(), append([]sim.Unit(nil), c.Units...)
		err = c.Tick(t.Context())
		for i, u := range c.Units {
			cell, cameBack := before.At(u.At), u.Crew == sim.Raiding && u.At.X == 0
			if u.Charges < 0 || u.At != units[i].At && !cameBack && (cell.Kind != sapper.Floor || u.Crew == sim.Raiding && cell.Terrain == sim.Door) {
				t.Fatalf("on tick %d, %+v moves onto %+v", tick, u, cell)
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}
