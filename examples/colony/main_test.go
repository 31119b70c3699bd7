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

func TestNobodyWalksThroughAWallOrAnother(t *testing.T) {
	c, err := sim.New(t.Context(), image.Pt(73, 24), 100, 3, 2)
	for tick := 0; tick < 200 && err == nil; tick++ {
		before, taken := c.Map.Clone(), map[image.Point]bool{}
		err = c.Tick(t.Context())
		for _, u := range c.Units {
			cell, isRaider := before.At(u.At), c.CrewOf(u) == sim.Raiding
			isShut := cell.Kind != sapper.Floor || isRaider && cell.Terrain == sim.Door
			if u.Budget < 0 || taken[u.At] || u.Action != sapper.Start && isShut != (isRaider && u.Action == sapper.Break) {
				t.Fatalf("on tick %d, %+v moves onto %+v", tick, u, cell)
			}
			taken[u.At] = true
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}
