package cli

import (
	"cmp"
	"fmt"
	"image"
	"io"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/mapio"
)

// A listedQuery is what batch keeps of a line, in 20 bytes.
type listedQuery struct{ fromX, fromY, toX, toY, line int32 }

func (q listedQuery) from() image.Point { return image.Pt(int(q.fromX), int(q.fromY)) }
func (q listedQuery) to() image.Point   { return image.Pt(int(q.toX), int(q.toY)) }

type queryList = pagedList[listedQuery]

// readQueries checks every query first, so that a bad line costs no wait.
func (p *problem) readQueries(cmd *cobra.Command, in io.Reader, world *mapio.World) (*queryList, error) {
	queries, snapper := new(queryList), snapper{problem: p, cmd: cmd}
	isScenario, looksInverted, obstructed := false, p.doc.ZeroOne, 0
	for q, err := range mapio.ScanQueriesOn(in, p.doc.Map, world) {
		if err != nil {
			return nil, err
		}
		isScenario = q.MapSize != (image.Point{})
		looksInverted = looksInverted && p.kindAt(q.From) == sapper.Wall && p.kindAt(q.To) == sapper.Wall
		if err := p.addQuery(queries, q, &snapper); err != nil {
			return nil, fmt.Errorf("line %d: %w", q.Line, err)
		}
		if p.world != nil && !p.snaps && (p.kindAt(q.From) != sapper.Floor || p.kindAt(q.To) != sapper.Floor) {
			obstructed++
		}
	}
	if isScenario && p.Rules.Moves == sapper.Four {
		console.Notef(cmd, "moving in four directions; the lengths in a .scen are for --moves 8")
	}
	if obstructed > 0 {
		console.Notef(cmd, "in %d of the queries an end is not floor; --snap moves it to the nearest floor", obstructed)
	}
	if queries.length == 0 {
		console.Notef(cmd, "the list is empty: there are no queries to answer")
	} else if looksInverted {
		console.Notef(cmd, invertedNote)
	}
	return queries, nil
}

func (p *problem) addQuery(queries *queryList, q mapio.Query, s *snapper) error {
	if size := p.doc.Map.Bounds().Max; q.MapSize != (image.Point{}) && q.MapSize != size {
		return fmt.Errorf("the query is for a map of %d×%d, not this one of %d×%d", q.MapSize.X, q.MapSize.Y, size.X, size.Y)
	}
	if err := cmp.Or(p.checkOnMap("the start", q.From), p.checkOnMap("the goal", q.To)); err != nil {
		return err
	}
	from, errFrom := s.snap("start", q.From)
	to, errTo := s.snap("goal", q.To)
	return cmp.Or(errFrom, errTo, queries.add(listedQuery{int32(from.X), int32(from.Y), int32(to.X), int32(to.Y), int32(q.Line)}))
}
