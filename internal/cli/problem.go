package cli

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/cli/memory"
	"github.com/sapper/sapper/internal/flagvalue"
	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/internal/metres"
	"github.com/sapper/sapper/internal/parallel"
	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/mapio"
)

// problemFlags are the flags that the commands which search a map share.
type problemFlags struct {
	rules    ruleflags.Flags
	reading  mapFlags
	overlay  overlayFlags
	from, to []string
	closest  bool
	smooth   bool
	snap     bool
	world    bool
	json     bool
	corners  bool
	jobs     int // 0 for all
	memory   memory.Flag
}

func (f *problemFlags) registerPoints(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.from, "from", nil, "the start, as `X,Y` (default: the map's mark, else the top left)")
	cmd.Flags().StringArrayVar(&f.to, "to", nil, "the goal, as `X,Y`; repeat it for several (default: the map's marks, else the bottom right)")
	completeWith(cmd, "from")
	completeWith(cmd, "to")
}

func (f *problemFlags) registerQuestions(cmd *cobra.Command) {
	f.rules.RegisterQuestion(cmd.Flags(), ruleflags.Cheapest, "find the route that spends least, not the shortest")
	f.rules.RegisterQuestion(cmd.Flags(), ruleflags.Tradeoffs, "find every route that no other beats on both length and spent")
	cmd.Flags().BoolVar(&f.closest, "closest", false, "with no route, give the one that ends nearest a goal")
	cmd.Flags().BoolVar(&f.corners, "corners", false, "list a route's corners alone: its ends, its turns and its changes of action")
	cmd.Flags().BoolVar(&f.smooth, "smooth", false, "also give waypoints, between which a walk is a straight line at any angle")
}

// register adds the shared flags. Help lists them in groups, after the flags
// that the command has registered so far.
func (f *problemFlags) register(cmd *cobra.Command) {
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
	cmd.Flags().BoolVar(&f.world, "world", false, "points are in the frame of a ROS map, in metres, or of an ESRI grid")
	cmd.Flags().BoolVar(&f.snap, "snap", false, "move a start or a goal that is not floor to the nearest floor")
	cmd.Flags().Var(flagvalue.Count(&f.jobs, 1), "jobs", "use at most `N` threads (default: all)")
	f.memory.Register(cmd)
	cmd.InitDefaultHelpFlag()
	groupFlags(cmd, "Flags", nil)
	groupFlags(cmd, "Rules", func() { f.rules.Register(cmd.Flags()) })
	groupFlags(cmd, "Links, fences, costs and heights", func() { f.overlay.register(cmd) })
	groupFlags(cmd, "Reading the map", func() { f.reading.register(cmd.Flags()) })
}

func (f *problemFlags) threads() int { return parallel.Workers(f.jobs) }

// A problem is a map, with the terms on which it is searched.
type problem struct {
	terms
	places
	doc     *mapio.Document
	reading mapio.Options // how doc was read
	snaps   bool
	memory  int64         // for all its searches together
	index   *sapper.Index // nil unless one was asked for
}

// load checks the flags, and then reads the map.
func (f *problemFlags) load(cmd *cobra.Command, path string) (*problem, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	doc, reading, err := f.readMap(cmd, path)
	if err != nil {
		return nil, err
	}
	links, err := mapflags.ReadAll("--link", f.overlay.Links, doc.Map.Shape().Depth > 1, mapflags.Numbers.Link)
	if err != nil {
		return nil, err
	}
	given, notes, err := f.rules.Resolve(slices.ContainsFunc(links, func(l mapflags.Link) bool { return l.Price > 0 }))
	if err != nil {
		return nil, err
	}
	if err := f.rules.FitTo(doc, &given); err != nil {
		return nil, err
	}
	if doc.Indented != sapper.Four && !f.rules.Has("moves") {
		notes = append(notes, "every second row is indented, but the cells are read as squares; for hexagons, say --moves 6")
	}
	if given.Rules.Clearance > 0 && !f.smooth && !given.InSight && cmd.Name() != "sight" {
		notes = append(notes, "--clearance bears on straight lines alone, so it has no effect without --smooth or --in-sight")
	}
	for _, note := range append(notes, doc.NotesIn(mapflags.Wording)...) {
		console.Notef(cmd, "%s", note)
	}
	p := &problem{terms: terms{Terms: given, closest: f.closest, smooth: f.smooth}, doc: doc, reading: reading, snaps: f.snap}
	p.places, err = newPlaces(doc, p.Rules, f.world)
	if err != nil {
		return nil, err
	}
	if err := f.overlay.apply(cmd, p, links); err != nil {
		return nil, err
	}
	p.memory, p.isWeighted = f.memory.Limit(), metres.IsWeighted(doc.Map, p.Rules)
	return p, nil
}

// check refuses flags that go together on no map. Which of a link's numbers is a price depends on the map.
func (f *problemFlags) check() error {
	t, _, err := f.rules.Resolve(len(f.overlay.Links) > 0)
	switch {
	case err != nil:
		return err
	case t.ClimbsBy() != "" && f.overlay.heights == "":
		return fmt.Errorf("%s needs --heights FILE; if the map's own numbers are heights, name its file again", t.ClimbsBy())
	case f.reading.options.Lattice && t.Rules.Moves >= sapper.HexOddR:
		return errors.New("--lattice reads square cells, and does not go with --moves 6")
	case t.DirectedBy() != "" && f.smooth:
		return fmt.Errorf("--smooth does not go with %s, which a straight line would ignore", t.DirectedBy())
	}
	return nil
}

// readMap also returns the options, for the files that are laid over the map.
func (f *problemFlags) readMap(cmd *cobra.Command, path string) (*mapio.Document, mapio.Options, error) {
	o := &f.reading.options
	if err := f.checkStandardInput(path, "", ""); err != nil {
		return nil, *o, err
	}
	o.KeepMargin = o.KeepMargin || len(f.from)+len(f.to) > 0
	o.Marks, o.Heights = f.overlay.marks(), isSameInput(path, f.overlay.heights)
	o.SharedNoData = f.overlay.costs+f.overlay.heights != ""
	doc, err := whileReading(cmd, path, func() (*mapio.Document, error) { return f.reading.load(path, cmd.InOrStdin()) })
	if err == nil && f.world && doc.World == nil {
		err = errors.New("--world needs a ROS map's .yaml file, or an ESRI grid")
	}
	return doc, *o, err
}

// checkStandardInput refuses two inputs from there. It is given any list, and what that holds.
func (f *problemFlags) checkStandardInput(mapPath, listPath, what string) error {
	var piped []string
	for _, input := range [][2]string{{"map", mapPath}, {"costs", f.overlay.costs}, {"heights", f.overlay.heights}, {what, listPath}} {
		isMapsOwn := input[0] == "heights" && mapPath == "-"
		if input[1] == "-" && !isMapsOwn {
			piped = append(piped, input[0])
		}
	}
	if len(piped) > 1 {
		return fmt.Errorf("the %s and the %s cannot both come from standard input", piped[0], piped[1])
	}
	return nil
}

// loadWithEnds is load for a command that draws a picture of a start and its goals.
func (f *problemFlags) loadWithEnds(cmd *cobra.Command, path string, output *outputFlag) (*problem, ends, error) {
	p, err := f.load(cmd, path)
	if err == nil {
		err = output.check(cmd, p.doc)
	}
	if err != nil {
		return nil, ends{}, err
	}
	e, err := f.ends(cmd, p)
	return p, e, err
}

// newFinder returns one of several finders that share the memory.
func (p *problem) newFinder(sharers int) (*sapper.Finder, error) {
	f, err := sapper.NewFinder(p.doc.Map, p.Rules)
	if err != nil {
		return nil, err
	}
	f.SetMemoryLimit(max(1, p.memory/int64(sharers)))
	return f, f.SetIndex(p.index)
}

// kindAt returns what a cell is to this unit.
func (p *problem) kindAt(at image.Point) sapper.Kind { return p.doc.Map.KindUnder(p.Rules, at) }

// advised adds another way out to an error that has one.
func advised(err error) error {
	if errors.Is(err, sapper.ErrMemoryLimit) {
		return fmt.Errorf("%w, or ask for less with --budget or --max-length", err)
	}
	return err
}
