package crowd_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/crowd"
	"github.com/sapper/sapper/mapio"
)

// A miner and a raider meet in a corridor, where one steps into the niche. The raider then breaks into the vault.
func Example() {
	doc, err := mapio.Read(strings.NewReader("###.####\n......#.\n########"), mapio.Options{})
	check(err)
	ctx, m := context.Background(), doc.Map
	finder, err := sapper.NewFinder(m, sapper.Rules{BreakPrice: 1})
	check(err)
	toMine, err := finder.FieldTo(ctx, []image.Point{{0, 1}}, 0, sapper.FieldOptions{})
	check(err)
	toVault, err := finder.FieldTo(ctx, []image.Point{{7, 1}}, 1, sapper.FieldOptions{})
	check(err)

	c, err := crowd.New(m)
	check(err)
	units := []crowd.Unit{{ID: 1, At: image.Pt(5, 1), Field: toMine}, {ID: 2, At: image.Pt(1, 1), Field: toVault, Budget: 1}}
	for range 20 {
		check(c.Step(units))
		for _, u := range units {
			if u.Action == sapper.Break {
				check(m.Set(u.At, sapper.Cell{}))
			}
		}
		check(finder.Repair(ctx, toMine)) // which costs nothing if the map is as it was
		check(finder.Repair(ctx, toVault))
	}
	for _, u := range units {
		fmt.Println(u.At, u.Status, u.Budget)
	}
	// Output:
	// (0,1) arrived 0
	// (7,1) arrived 0
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
