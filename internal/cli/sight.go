package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
)

type sightFlags struct {
	problemFlags
	output outputFlag
}

func newSightCommand() *cobra.Command {
	var f sightFlags
	cmd := &cobra.Command{
		Use:   "sight MAP",
		Short: "Say whether the straight line between two cells is clear",
		Long: `Follow the straight line from the centre of the start to that of the goal, and
say how far it is clear. It may touch only floor, even at a corner, and may cross
no fence. With --clearance it must also keep that far from what blocks it.

The exit status is 0 when the goal is in sight, and 1 when it is not.`,
		Example: `  sapper sight castle.txt --from 1,1 --to 12,3
  sapper sight castle.txt --from 1,1 --to 19,11 -o line.png`,
		Args: needArguments("MAP"),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.registerPoints(cmd)
	cmd.Flags().Lookup("to").Usage = "the goal, as `X,Y` (default: the map's mark, else the bottom right)"
	f.output.register(cmd)
	f.register(cmd)
	hideFlags(cmd, "within", "in-sight", "max-length")
	return cmd
}

func (f *sightFlags) run(cmd *cobra.Command, path string) error {
	if f.rules.Has("within", "in-sight", "max-length") {
		return errors.New("--within, --in-sight and --max-length are for routes, and do not go with sight")
	}
	p, e, err := f.loadWithEnds(cmd, path, &f.output)
	if err != nil {
		return err
	}
	if len(e.goals) > 1 {
		return fmt.Errorf("there are %d goals, but a line has one end: choose it with --to", len(e.goals))
	}
	finder, err := p.newFinder(1)
	if err != nil {
		return err
	}
	last, isClear, err := finder.LineOfSight(cmd.Context(), e.start, e.goals[0], p.avoid...)
	if err != nil {
		return err
	}
	verdict := "in sight"
	if !isClear {
		if verdict, err = p.whyNotInSight(cmd.Context(), finder, e, last); err != nil {
			return err
		}
	}
	if err := f.show(cmd, p, e, last, isClear, verdict); err != nil || isClear {
		return err
	}
	return console.ErrNegative
}

func (p *problem) whyNotInSight(ctx context.Context, finder *sapper.Finder, e ends, last image.Point) (string, error) {
	start := e.start
	if p.shape.FloorOf(start.Y) != p.shape.FloorOf(e.goals[0].Y) {
		return "not in sight: the goal is on another floor", nil
	}
	if last != start {
		return "not in sight: the line is clear as far as " + p.placeText(last), nil
	}
	_, stands, err := finder.LineOfSight(ctx, start, start, p.avoid...)
	if stands {
		return "not in sight: the line is blocked where it leaves the start", err
	}
	return "not in sight: the unit cannot stand at the start", err
}

func (p *problem) lineBetween(from, to image.Point) []sapper.Route {
	if p.shape.FloorOf(from.Y) != p.shape.FloorOf(to.Y) {
		return nil
	}
	return []sapper.Route{{Length: p.distance(from, to), Steps: []sapper.Step{{At: from}, {At: to, Action: sapper.Walk}}}}
}

// show gives an image the whole line, so that what blocks it can be seen. Text would hide that.
func (f *sightFlags) show(cmd *cobra.Command, p *problem, e ends, last image.Point, isClear bool, verdict string) error {
	picture, text := p.picture([]image.Point{e.start}, e.goals), "\n"+verdict+"\n"
	if picture.Title, picture.Routes = "In sight", p.lineBetween(e.start, e.goals[0]); !isClear {
		picture.Title = "Not in sight beyond " + p.placeText(last)
	}
	if err := f.output.save(cmd.Context(), picture); err != nil {
		return err
	}
	if picture.Routes = nil; last != e.start {
		picture.Routes = p.lineBetween(e.start, last)
	}
	out := cmd.OutOrStdout()
	if f.json {
		b := append(strconv.AppendBool([]byte(`{"clear":`), isClear), `,"last":{`...)
		text = string(p.appendPlaceJSON(b, last)) + "}}\n"
	} else if err := picture.Text(out, console.ScreenOf(out)); err != nil {
		return err
	}
	_, err := fmt.Fprint(out, text)
	return err
}
