package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/mapio"
)

// This file warns of routes that go round a picture of a maze, and not through it.

// noteOpenMargin is for a command that gives too many answers to look at each.
func (p *problem) noteOpenMargin(cmd *cobra.Command) {
	if p.doc.InMargin != nil && p.reading.Margin == mapio.MarginAuto {
		console.Notef(cmd, "the margin round the maze is floor, so routes may go round the outside; --margin bedrock closes it")
	}
}

func (p *problem) noteRoundTheOutside(cmd *cobra.Command, routes []sapper.Route) {
	if p.doc.InMargin == nil {
		return
	}
	i := slices.IndexFunc(routes, p.goesRound)
	if i < 0 {
		return
	}
	steps, advice := routes[i].Steps, "--margin bedrock"
	if !p.isInMaze(steps[0]) || !p.isInMaze(steps[len(steps)-1]) {
		advice += " --snap"
	}
	console.Notef(cmd, "the route goes round the outside of the maze; %s keeps it inside", advice)
}

func (p *problem) isInMaze(step sapper.Step) bool { return !p.doc.InMargin(step.At) }

// goesRound excuses a short walk from an end in the margin to the maze's entrance.
func (p *problem) goesRound(r sapper.Route) bool {
	before := slices.IndexFunc(r.Steps, p.isInMaze)
	if before < 0 {
		return len(r.Steps) > 1
	}
	inside := r.Steps[before:]
	for !p.isInMaze(inside[len(inside)-1]) {
		inside = inside[:len(inside)-1]
	}
	size, after := p.doc.Map.Bounds().Max, len(r.Steps)-before-len(inside)
	return max(before, after) > (size.X+size.Y)/4 || slices.ContainsFunc(inside, func(s sapper.Step) bool { return !p.isInMaze(s) })
}
