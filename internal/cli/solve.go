package cli

import (
	"context"
	"fmt"
	"image"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/render"
)

type solveFlags struct {
	problemFlags
	output outputFlag
}

func newSolveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve MAP",
		Short: "Find a route, and draw it",
		Long: `Find the shortest route within the budget, the cheapest route, or every
trade-off between the two. MAP is a file, or - for standard input.

The exit status is 0 when a route was found, and 1 when there is none.`,
		Example: `  sapper solve castle.txt --breaks 2
  sapper solve castle.txt --tradeoffs -o curve.png
  sapper solve maze.png --mana 30 --json
  sapper solve arena.map --from 1,11 --to 40,30 --to 5,45 --moves 8
  sapper solve depot.yaml --world --from 2,3 --to 14.5,9 --radius 0.3
  sapper solve depot.yaml --world --from 2,3 --to 14.5,9 --radius 0.3 --inflate 0.8,3 --snap --moves 8 --smooth
  sapper solve hills.asc --heights hills.asc --tobler --moves 8 -o hike.png
  sapper solve tower.txt --depth 3 --vertical 2 --from 0,0,0 --to 5,1,2`,
		Args: needArguments("MAP"),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.registerPoints(cmd)
	f.registerQuestions(cmd)
	f.output.register(cmd)
	f.register(cmd)
	return cmd
}

func (f *solveFlags) run(cmd *cobra.Command, path string) error {
	p, e, err := f.loadWithEnds(cmd, path, &f.output)
	if err != nil {
		return err
	}
	q := e.query()
	q.TotalsOnly = p.Question == ruleflags.Tradeoffs && !p.closest && !p.smooth && !f.json && !f.corners && f.output.path == "" && p.doc.InMargin == nil
	result, err := whileShowing(cmd, "searching", func() (outcome, error) { return p.solve(cmd.Context(), q) })
	if err != nil {
		return advised(err)
	}
	p.noteRoundTheOutside(cmd, result.routes)

	picture := p.picture([]image.Point{e.start}, e.goals)
	if picture.Routes, picture.Title = result.routes, p.title(result); len(result.smooth) > 0 {
		picture.Routes, picture.Title = result.smooth, picture.Title+", smoothed"
	}
	if err := f.output.save(cmd.Context(), picture); err != nil {
		return err
	}
	if err := f.print(cmd, p, result, picture); err != nil || result.found {
		return err
	}
	return f.explainNoRoute(cmd, p, e)
}

// solve answers one question, with all the memory.
func (p *problem) solve(ctx context.Context, q sapper.Query) (outcome, error) {
	finder, err := p.newFinder(1)
	if err != nil {
		return outcome{}, err
	}
	return p.ask(ctx, finder, q)
}

// explainNoRoute ends a command that found no route.
func (f *problemFlags) explainNoRoute(cmd *cobra.Command, p *problem, e ends) error {
	why := p.whyNoRoute(cmd.Context(), e)
	if f.json {
		console.Notef(cmd, "%s", why)
	} else if _, err := fmt.Fprintln(cmd.OutOrStdout(), why); err != nil {
		return err
	}
	return console.ErrNegative
}

func (t *terms) title(result outcome) string {
	switch {
	case !result.found && t.closest:
		return "No route: the closest approach"
	case !result.found:
		return "No route"
	case t.Question == ruleflags.Tradeoffs:
		return "What each further charge buys"
	case t.Question == ruleflags.Cheapest:
		return "Cheapest route"
	case t.Budget != sapper.Unlimited:
		return "Shortest route within " + t.budgetText()
	}
	return "Shortest route"
}

func (f *solveFlags) print(cmd *cobra.Command, p *problem, result outcome, picture render.Picture) error {
	out := cmd.OutOrStdout()
	format := answerFormat{places: p.places, curve: p.Question == ruleflags.Tradeoffs, goal: len(picture.Goals) > 1, steps: true, corners: f.corners}
	switch {
	case f.json:
		return format.streamJSON(out, result)
	case result.found && p.Question == ruleflags.Tradeoffs:
		return format.printCurve(out, result)
	}
	if err := picture.Text(out, console.ScreenOf(out)); err != nil || len(result.routes) == 0 {
		return err
	}

	route := result.routes[0]
	text := []byte("\n")
	if !result.found {
		text = fmt.Appendf(text, "closest: %s, ", p.placeText(route.Steps[len(route.Steps)-1].At))
	}
	text = append(format.appendTotals(text, route), p.actionsText(route)...)
	if f.corners {
		text = format.appendPoints(append(text, "\ncorners:"...), route.Corners())
	}
	if p.smooth {
		text = format.appendSmooth(append(text, '\n'), result.smooth[0])
	}
	_, err := out.Write(append(text, '\n'))
	return err
}

// actionsText counts a route's breaks, jumps and links, in brackets.
func (t *terms) actionsText(r sapper.Route) string {
	var count [sapper.TakeLink + 1]int64
	for _, step := range r.Steps {
		count[step.Action]++
	}
	var parts []string
	for _, action := range []sapper.Action{sapper.Break, sapper.Jump, sapper.TakeLink} {
		name := action.String()
		if action == sapper.Break && t.Rules.Size > 1 {
			name = "breaking move" // each may break several walls
		}
		if count[action] > 0 {
			parts = append(parts, console.Counted(count[action], name))
		}
	}
	if parts == nil {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

// printCurve tabulates what each further amount spent saves.
func (a answerFormat) printCurve(out io.Writer, result outcome) error {
	routes, inMetres := result.routes, a.world != nil && !a.isWeighted
	text := []byte("spent\tlength\tsaves\t")
	if inMetres {
		text = append(text, "metres\t"...)
	}
	if result.smooth != nil {
		text = append(text, "smoothed\t  waypoints"...)
	} else if a.corners {
		text = append(text, "  corners"...)
	}
	for i, r := range routes {
		saves := "-"
		if i > 0 {
			saves = lengthText(routes[i-1].Length - r.Length)
		}
		text = fmt.Appendf(text, "\n%d\t%s\t%s\t", r.Spent, lengthText(r.Length), saves)
		if inMetres {
			text = fmt.Appendf(text, "%.3f\t", r.Length*a.metresPerLength)
		}
		if result.smooth != nil {
			text = a.appendPoints(fmt.Appendf(text, "%s\t ", lengthText(result.smooth[i].Length)), result.smooth[i].Steps)
		} else if a.corners {
			text = a.appendPoints(append(text, ' '), r.Corners())
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	if _, err := table.Write(append(text, '\n')); err != nil {
		return err
	}
	return table.Flush()
}
