package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/costlayer"
)

type reachFlags struct {
	problemFlags
	trials []string
}

func newReachCommand() *cobra.Command {
	var f reachFlags
	cmd := &cobra.Command{
		Use:   "reach MAP",
		Short: "Say whether there is a route, perhaps after trial edits",
		Long: `Say whether there is a route within the budget, without finding it. With --try,
answer for the map as it would be after some edits: would a wall here cut the
route? The file is left alone.

The exit status is 0 when there is a route, and 1 when there is none.`,
		Example: `  sapper reach castle.txt
  sapper reach castle.txt --try 34,11
  sapper reach castle.txt --try 34,11=bedrock --try 6,7=floor --json`,
		Args: needArguments("MAP"),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.registerPoints(cmd)
	cmd.Flags().StringArrayVar(&f.trials, "try", nil, "try a wall at `X,Y`, or another kind as X,Y=floor or X,Y=bedrock; repeatable")
	completeWith(cmd, "try")
	f.register(cmd)
	return cmd
}

func (f *reachFlags) run(cmd *cobra.Command, path string) error {
	p, err := f.load(cmd, path)
	if err != nil {
		return err
	}
	e, err := f.ends(cmd, p)
	if err != nil {
		return err
	}
	p.noteOpenMargin(cmd)
	edits, err := f.edits(p)
	if err != nil {
		return err
	}
	finder, err := p.newFinder(1)
	if err != nil {
		return err
	}
	found, err := whileShowing(cmd, "searching", func() (bool, error) {
		return finder.Reachable(cmd.Context(), p.applyTo(e.query()), p.Budget, edits...)
	})
	if err != nil {
		return advised(err)
	}

	answer := "no route"
	if f.json {
		answer = fmt.Sprintf(`{"found":%t}`, found)
	} else if found {
		answer = "reachable"
	}
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), answer); err != nil || found {
		return err
	}
	return console.ErrNegative
}

// edits reads the trials. Each changes a cell's kind, and keeps its terrain
// and any finite cost.
func (f *reachFlags) edits(p *problem) ([]sapper.Edit, error) {
	kinds := map[string]sapper.Kind{"floor": sapper.Floor, "wall": sapper.Wall, "bedrock": sapper.Bedrock}
	edits := make([]sapper.Edit, len(f.trials))
	for i, trial := range f.trials {
		place, name, named := strings.Cut(trial, "=")
		if !named {
			name = "wall"
		}
		kind, known := kinds[name]
		if !known {
			return nil, fmt.Errorf("--try %q: the kind is not floor, wall or bedrock", trial)
		}
		at, err := p.point("--try", place)
		if err != nil {
			return nil, err
		}
		if kind != sapper.Bedrock && costlayer.IsBedrock(p.doc.Map.Heights().At(at)) {
			return nil, fmt.Errorf("--try %s: that cell has no height, so it can only be bedrock", trial)
		}
		if layer := cmp.Or(p.Rules.Costs, p.doc.Map.Costs()); costlayer.IsBedrock(layer.At(at)) {
			if err := layer.Set(at, 1); err != nil {
				return nil, err
			}
		}
		edits[i] = sapper.Edit{At: at, Cell: sapper.Cell{Kind: kind, Terrain: p.doc.Map.At(at).Terrain}}
	}
	return edits, nil
}
