// Colony shows a small colony in the terminal, with its ground floor on the left and its cellar on
// the right. Package sim has the game, and all its use of Sapper.
package main

import (
	"context"
	"flag"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/examples/colony/sim"
)

func main() {
	ticks := flag.Int("ticks", 300, "how many to play")
	pause := flag.Duration("pause", 100*time.Millisecond, "between two ticks; at 0 only the last is shown")
	seed := flag.Uint64("seed", 1, "of the map, and of the masons")
	flag.Parse()
	if err := play(context.Background(), os.Stdout, *ticks, *pause, *seed); err != nil {
		log.Fatal(err)
	}
}

const clearScreen = "\x1b[H\x1b[2J"

func play(ctx context.Context, out io.Writer, ticks int, pause time.Duration, seed uint64) error {
	const units, editsPerTick = 30, 1
	c, err := sim.New(ctx, image.Pt(73, 24), units, editsPerTick, seed)
	for tick := 1; tick <= ticks && err == nil; tick++ {
		switch err = c.Tick(ctx); {
		case err != nil:
		case pause > 0:
			_, err = fmt.Fprint(out, clearScreen, draw(c, tick))
			time.Sleep(pause)
		case tick == ticks:
			_, err = fmt.Fprint(out, draw(c, tick))
		}
	}
	return err
}

func draw(c *sim.Colony, tick int) string {
	marks := map[image.Point]rune{c.Crews[sim.Farming].Goal: 'F', c.Crews[sim.Carrying].Goal: 'S'}
	for _, u := range c.Units {
		marks[u.At] = [...]rune{sim.Farming: 'o', sim.Carrying: '@', sim.Raiding: 'R'}[c.CrewOf(u)]
	}
	var b strings.Builder
	for y, size := 0, c.Map.Bounds().Max; y < size.Y; y++ {
		for x := range size.X {
			mark, marked := marks[image.Pt(x, y)]
			if !marked {
				mark = symbol(c.Map.At(image.Pt(x, y)))
			}
			b.WriteRune(mark)
		}
		b.WriteByte('\n')
	}
	b.WriteString("F farm  S store  o colonist  @ with crops  R raider  + door  > stairs  ~ mud\n")
	fmt.Fprintf(&b, "Tick %d: %d harvests, %d raids, %d breaches (x), and new walls (#)\n", tick, c.Harvests, c.Raids, c.Breaches)
	return b.String()
}

func symbol(cell sapper.Cell) rune {
	if cell.Kind == sapper.Bedrock {
		return '│'
	}
	if cell == (sapper.Cell{Kind: sapper.Wall}) {
		return '#'
	}
	return [...]rune{sim.Grass: ' ', sim.Mud: '~', sim.Door: '+', sim.Stone: '▒', sim.Rubble: 'x', sim.Stairs: '>', sim.Goal: ' '}[cell.Terrain]
}
