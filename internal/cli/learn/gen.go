package learn

import (
	"fmt"
	"image"
	"io"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/flagvalue"
	"github.com/sapper/sapper/internal/judge"
)

func newGenCommand() *cobra.Command {
	const anyKind = "any"
	var recipe judge.Recipe
	var seed int64
	cmd := judgeProblemCommand(&cobra.Command{
		Use:   "gen PROBLEM",
		Short: "Write a valid input for a judge problem",
		Long: `Gen writes an input that keeps the judge's limits and promises. The same flags
give the same input.`,
		Example: `  sapper gen 2206 --seed 7
  sapper gen 14442 --seed 1 --kind largest > big.txt
  sapper gen wizard --seed 3 --kind trap --rows 9 --columns 6`,
	}, func(cmd *cobra.Command, p *judge.Problem) error {
		if recipe.Kind == anyKind {
			recipe.Kind = ""
		}
		if recipe.Size != (image.Point{}) && !p.HasGrid() {
			return fmt.Errorf("%s has no grid, so --rows and --columns do not apply", p.Name)
		}
		if !cmd.Flags().Changed("seed") {
			seed = rand.Int64N(1_000_000)
		}
		recipe.Seed = uint64(seed)
		in, err := p.Generate(cmd.Context(), recipe)
		if err != nil {
			return err
		}
		if !cmd.Flags().Changed("seed") {
			console.Notef(cmd, "--seed %d gives this input again", seed)
		}
		_, err = io.WriteString(cmd.OutOrStdout(), in.String())
		return err
	})
	flags := cmd.Flags()
	flags.Var(flagvalue.Whole(&seed, 0), "seed", "choose the input by this `NUMBER` (default: a new one each time)")
	flags.Var(flagvalue.OneOf(&recipe.Kind, append([]judge.Kind{anyKind}, judge.Kinds()...)...), "kind", "the `KIND` of input: "+flagvalue.Join(judge.Kinds(), ", "))
	flags.Var(flagvalue.Count(&recipe.Size.Y, 1), "rows", "make `N` rows (default: left to the seed)")
	flags.Var(flagvalue.Count(&recipe.Size.X, 1), "columns", "make `N` columns (default: left to the seed)")
	return cmd
}
