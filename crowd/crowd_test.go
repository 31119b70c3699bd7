package crowd_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/crowd"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/mapio"
)

// A stage is a map with one kind of unit.
type stage struct {
	*testing.T
	m      *sapper.Map
	finder *sapper.Finder
	crowd  *crowd.Crowd
}

func stageOn(t *testing.T, m *sapper.Map, rules sapper.Rules) stage {
	return stage{t, m, enginetest.Must(sapper.NewFinder(m, rules)), enginetest.Must(crowd.New(m))}
}

func drawn(t *testing.T, kinds string) stage {
	return stageOn(t, enginetest.Draw(kinds, "").ToMap(), sapper.Rules{})
}

func (s stage) to(goals ...image.Point) *sapper.Field {
	return enginetest.Must(s.finder.FieldTo(s.Context(), goals, 0, sapper.FieldOptions{}))
}

// pairs makes a unit of each start and goal, given as x, y, x, y.
func (s stage) pairs(ends ...[4]int) (units []crowd.Unit) {
	for i, e := range ends {
		units = append(units, crowd.Unit{ID: i, At: image.Pt(e[0], e[1]), Field: s.to(image.Pt(e[2], e[3]))})
	}
	return units
}

func (s stage) step(units []crowd.Unit) {
	s.Helper()
	before := slices.Clone(units)
	if err := errors.Join(s.crowd.Step(units), checkApart(before, units)); err != nil {
		s.Fatal(err)
	}
}

func hasArrived(u crowd.Unit) bool { return u.Status == crowd.Arrived }
func isAway(u crowd.Unit) bool     { return !hasArrived(u) }

// allArrive steps until every unit is on its goal at once, and returns the sum of the steps on which each last came there.
func (s stage) allArrive(units []crowd.Unit, mostSteps int) (sum int) {
	s.Helper()
	last := make([]int, len(units))
	for step := 1; step <= mostSteps; step++ {
		s.step(units)
		for i, u := range units {
			if u.Action != sapper.Start {
				sum, last[i] = sum+step-last[i], step
			}
		}
		if !slices.ContainsFunc(units, isAway) {
			return sum
		}
	}
	s.Fatalf("after %d steps these have not arrived: %+v", mostSteps, slices.DeleteFunc(units, hasArrived))
	return 0
}

func TestUnitsChangeOrderInDeadEnds(t *testing.T) {
	long := strings.Repeat(".", 60)
	wall := strings.Repeat("#", 60)
	for _, c := range []struct {
		name, kinds string
		ends        [][4]int
		mostSteps   int
	}{
		{"head on", "##.####/......./##.####", [][4]int{{3, 1, 6, 1}, {4, 1, 0, 1}}, 20},
		{"past one that has arrived", "##.####/......./#######", [][4]int{{0, 1, 6, 1}, {5, 1, 5, 1}}, 30},
		{"three in the wrong order", "...####/......./...####", [][4]int{{4, 1, 6, 1}, {5, 1, 5, 1}, {6, 1, 4, 1}}, 60},
		{"far from the junction", ".." + wall + "/.." + long + "/.." + wall, [][4]int{{20, 1, 61, 1}, {21, 1, 0, 0}, {40, 1, 40, 1}}, 600},
	} {
		for _, reversed := range []bool{false, true} {
			t.Run(fmt.Sprint(c.name, reversed), func(t *testing.T) {
				s, ends := drawn(t, c.kinds), slices.Clone(c.ends)
				if reversed { // which changes who goes first
					slices.Reverse(ends)
				}
				s.allArrive(s.pairs(ends...), c.mostSteps)
			})
		}
	}
}

func TestTwoCrowdsPassThroughCorridorsTwoCellsWide(t *testing.T) {
	const width, height = 60, 30
	for _, rules := range []sapper.Rules{{}, {Moves: sapper.Eight}, {Moves: sapper.HexOddR}, {TurnLength: 0.5}} {
		rows := slices.Repeat([]string{strings.Repeat(".", 20) + strings.Repeat("#", 20) + strings.Repeat(".", 20)}, height)
		rows[14], rows[15] = strings.Repeat(".", width), strings.Repeat(".", width)
		s := stageOn(t, enginetest.Draw(strings.Join(rows, "/"), "").ToMap(), rules)
		east, west := s.to(image.Pt(width-1, 0), image.Pt(width-1, height-1)), s.to(image.Pt(0, 0), image.Pt(0, height-1))
		var units []crowd.Unit
		for i := range 250 {
			at := image.Pt(2+i/25, 2+i%25)
			units = append(units, crowd.Unit{ID: i, At: at, Field: east}, crowd.Unit{ID: -1 - i, At: image.Pt(width-1-at.X, at.Y), Field: west})
		}
		for range 700 {
			s.step(units)
			units = slices.DeleteFunc(units, hasArrived)
		}
		if len(units) > 0 {
			t.Errorf("under %+v, %d have not passed", rules, len(units))
		}
	}
}

func TestACrowdComesToRestRoundItsGoal(t *testing.T) {
	s := stageOn(t, enginetest.Must(sapper.NewMap(21, 21)), sapper.Rules{Moves: sapper.Eight})
	rally := enginetest.Must(s.finder.FieldTo(t.Context(), []image.Point{{10, 10}}, 0, sapper.FieldOptions{GoalRadius: 2}))
	var units []crowd.Unit
	for i := range 42 {
		units = append(units, crowd.Unit{ID: i, At: image.Pt(i%21, i/21), Field: rally})
	}
	for range 80 {
		s.step(units)
	}
	counts := map[crowd.Status]int{}
	for _, u := range units {
		counts[u.Status]++
		if u.Action != sapper.Start {
			t.Errorf("%+v still moves", u)
		}
	}
	if counts[crowd.Arrived] != 13 || counts[crowd.Queued] != 29 {
		t.Errorf("got %v, want all 13 cells of the goal filled, and the rest queued", counts)
	}
	units = append(units, crowd.Unit{ID: 99, At: image.Pt(10, 20), Field: s.to(image.Pt(10, 0))})
	for range 40 {
		s.step(units)
	}
	if stranger := units[len(units)-1]; !hasArrived(stranger) {
		t.Errorf("%+v has not got through", stranger)
	}
}

func TestUnitsGoRoundThoseThatStandFast(t *testing.T) {
	road := sapper.Rules{Moves: sapper.Eight, Terrain: []sapper.Terrain{1: {Cost: 3}}}
	for name, c := range map[string]struct {
		kinds, terrain string
		rules          sapper.Rules
		steps          int
	}{
		"in the open": {"......./S..B..G/.......", "", sapper.Rules{}, 8},
		"on a road":   {"......./S..B..G/.......", "1111111/0000000/1111111", road, 6},
		"by a pillar": {"S..B..G/...#.../.......", "", sapper.Rules{}, 10},
		"in a cup":    {".BBB.../...B.../S..B..G/...B.../.BBB.../.......", "", sapper.Rules{TurnLength: 1}, 20},
	} {
		t.Run(name, func(t *testing.T) {
			p := enginetest.Marked(c.kinds, c.terrain, c.rules, 0)
			s := stageOn(t, p.Grid.ToMap(), c.rules)
			units := []crowd.Unit{{ID: -1, At: p.Query.From}}
			for i, mark := range strings.ReplaceAll(c.kinds, "/", "") {
				if mark == 'B' {
					units = append(units, crowd.Unit{ID: i, At: p.Grid.Point(i)})
				}
			}
			units[0].Field = s.to(p.Query.To)
			for range c.steps {
				s.step(units)
			}
			if !hasArrived(units[0]) {
				t.Errorf("got %+v", units[0])
			}
		})
	}
}

func TestUnitsOfAnyKindComeToRestRoundOneCell(t *testing.T) {
	for _, isHeldFast := range []bool{false, true} {
		s := stageOn(t, enginetest.Must(sapper.NewMap(15, 15)), sapper.Rules{})
		flag := image.Pt(7, 7)
		fields := []*sapper.Field{s.to(flag), s.to(flag), stageOn(t, s.m, sapper.Rules{Moves: sapper.Eight}).to(flag)}
		var units []crowd.Unit
		for i := range 30 {
			units = append(units, crowd.Unit{ID: i, At: image.Pt(i%15, i/15*14), Field: fields[i%3], Budget: int64(i % 2)})
		}
		if isHeldFast {
			units[0].At, units[0].Field = flag, nil
		}
		for range 100 {
			s.step(units)
		}
		isRestless := func(u crowd.Unit) bool { return u.Action != sapper.Start || u.Status != crowd.Queued && u.At != flag }
		if i := slices.IndexFunc(units, isRestless); i >= 0 {
			t.Errorf("got %+v", units[i])
		}
	}
}

// Those that have been to the store must get out past those that wait to get in.
func TestHaulersKeepMovingThroughAFullRoom(t *testing.T) {
	yard := strings.Repeat(".", 10)
	for name, rows := range map[string][]string{
		"a room":     {"####", "####", "####", "#...", "....", "#...", "####", "####", "####"},
		"a dead end": {"####", "####", "####", "####", "....", "####", "####", "####", "####"},
	} {
		for _, count := range []int{12, 30, 60} {
			s := drawn(t, yard+strings.Join(rows, "/"+yard))
			fields := [2]*sapper.Field{s.to(image.Pt(13, 4)), s.to(image.Pt(0, 4))}
			units, trips := make([]crowd.Unit, count), make([]int, count)
			for i := range units {
				units[i] = crowd.Unit{ID: i, At: image.Pt(i%10, i/10), Field: fields[0]}
			}
			arrivals := 0
			for range 2000 {
				s.step(units)
				for i := range units {
					if hasArrived(units[i]) {
						trips[i], arrivals = trips[i]+1, arrivals+1
						units[i].Field = fields[trips[i]%2]
					}
				}
			}
			if arrivals/2 < 150 || slices.Min(trips) < 2 {
				t.Errorf("in %s, %d units make %d round trips, and one only %d", name, count, arrivals/2, slices.Min(trips)/2)
			}
		}
	}
}

func TestStalledRisesThoughTheFieldIsNewAtEachStep(t *testing.T) {
	s := drawn(t, ".....")
	units := []crowd.Unit{{ID: 1}, {ID: 2, At: image.Pt(1, 0)}}
	for range 20 {
		units[0].Field = s.to(image.Pt(4, 0))
		s.step(units)
	}
	if units[0].Stalled != 20 || units[0].Status != crowd.Underway {
		t.Errorf("got %+v", units[0])
	}
}

func TestStalledShowsWhoIsStuck(t *testing.T) {
	s := drawn(t, "......../########/........")
	units := s.pairs([4]int{0, 0, 7, 0}, [4]int{7, 0, 0, 0}, [4]int{0, 2, 7, 2})
	for range 50 {
		s.step(units)
		if units[2].Stalled > 0 {
			t.Fatalf("%+v has nothing in its way", units[2])
		}
	}
	if max(units[0].Stalled, units[1].Stalled) < 40 {
		t.Errorf("two units that cannot pass are %+v", units[:2])
	}
}

func TestAnEditThatLengthensTheWayStallsNobody(t *testing.T) {
	s := drawn(t, "......../.######./........")
	units := s.pairs([4]int{1, 0, 7, 0})
	s.step(units)
	must(s.m.Set(image.Pt(5, 0), enginetest.Wall))
	must(s.finder.Repair(t.Context(), units[0].Field))
	for !hasArrived(units[0]) {
		s.step(units)
		if units[0].Stalled > 0 {
			t.Fatalf("got %+v", units[0])
		}
	}
}

func TestAPushedUnitSpendsNothingOnMakingWay(t *testing.T) {
	s := stageOn(t, enginetest.Draw("#####/...../#####", "").ToMap(), sapper.Rules{BreakPrice: 1})
	field := enginetest.Must(s.finder.FieldTo(t.Context(), []image.Point{{2, 1}}, 5, sapper.FieldOptions{}))
	units := append(s.pairs([4]int{0, 1, 4, 1}), crowd.Unit{ID: 1, At: image.Pt(2, 1), Field: field, Budget: 5})
	for range 20 {
		s.step(units)
	}
	if units[1].Budget != 5 {
		t.Errorf("got %+v", units[1])
	}
}

func TestBadUnitsAreNamedAndNothingMoves(t *testing.T) {
	s := drawn(t, "..../..../....")
	stale := s.to(image.Pt(3, 0))
	must(s.m.Set(image.Pt(3, 2), enginetest.Wall))
	large := stageOn(t, s.m, sapper.Rules{Size: 2}).to(image.Pt(0, 0))
	outward := enginetest.Must(s.finder.FieldFrom(t.Context(), image.Pt(0, 0), 0, sapper.FieldOptions{}))
	good, at := crowd.Unit{ID: 1, Field: s.to(image.Pt(3, 0))}, image.Pt(1, 1)
	for want, bad := range map[string]crowd.Unit{
		"unit 2: " + sapper.ErrStaleField.Error(): {ID: 2, At: at, Field: stale},
		"units 1 and 2 are both on cell 0,0":      {ID: 2, Field: good.Field},
		"unit 2: its field is for a unit of size": {ID: 2, At: at, Field: large},
		"unit 2: its field was made on another":   {ID: 2, At: at, Field: drawn(t, "..../..../....").to(at)},
		"unit 2: a field from a start":            {ID: 2, At: at, Field: outward},
		"unit 2: the field holds no":              {ID: 2, At: at, Field: new(sapper.Field)},
		"unit 2: budget -1":                       {ID: 2, At: at, Field: good.Field, Budget: -1},
		"unit 2 is at 4,0, outside the 4×3 map":   {ID: 2, At: image.Pt(4, 0)},
		"unit 2: a unit cannot face":              {ID: 2, At: at, Field: good.Field, Facing: 9},
		"two units have the ID 1":                 {ID: 1, At: at},
	} {
		for range 2 { // so that nothing is remembered as good
			units := []crowd.Unit{good, bad}
			err := s.crowd.Step(units)
			if err == nil || !strings.HasPrefix(err.Error(), want) || errors.Is(err, sapper.ErrStaleField) != (bad.Field == stale) || !slices.Equal(units, []crowd.Unit{good, bad}) {
				t.Errorf("got %v and %+v, want %q", err, units, want)
			}
		}
	}
	s.allArrive([]crowd.Unit{good}, 3)
	if _, err := crowd.New(nil); err == nil || new(crowd.Crowd).Step(nil) == nil {
		t.Error("a crowd with no map is no error")
	}
}

// A unit reads several moves ahead, which must not outlive a change of its field.
func TestUnitsFollowAFieldThatIsOverwritten(t *testing.T) {
	s := drawn(t, strings.Repeat(".", 40))
	units := s.pairs([4]int{0, 0, 39, 0})
	for range 10 {
		s.step(units)
	}
	enginetest.Must(s.finder.FieldTo(t.Context(), []image.Point{{}}, 0, sapper.FieldOptions{Reuse: units[0].Field}))
	s.allArrive(units, 10)
}

func TestAWarmStepAllocatesNothing(t *testing.T) {
	s := stageOn(t, enginetest.Must(sapper.NewMap(20, 20)), sapper.Rules{Moves: sapper.Eight})
	fields := []*sapper.Field{s.to(image.Pt(0, 0)), s.to(image.Pt(19, 19)), s.to(image.Pt(0, 19))}
	units := make([]crowd.Unit, 150)
	for i := range units {
		units[i] = crowd.Unit{ID: i, At: image.Pt(i%20, 5+i/20), Field: fields[i%3]}
	}
	play := func() {
		for range 100 {
			must(s.crowd.Step(units))
			for i := range units {
				if u := &units[i]; hasArrived(*u) { // it goes, and a new one comes
					u.ID += len(units) + 1000
					u.Field = fields[(slices.Index(fields, u.Field)+1)%3]
				}
			}
		}
	}
	play()
	if n := testing.AllocsPerRun(5, play); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestTheWarehouseAgentsAllArrive(t *testing.T) {
	if os.Getenv("SAPPER_DATA") == "" {
		t.Skip("SAPPER_DATA does not name the public maps")
	}
	path := filepath.Join(os.Getenv("SAPPER_DATA"), "movingai", "mapf", "warehouse-10-20-10-2-1")
	s := stageOn(t, enginetest.Must(mapio.ReadFile(path+".map", mapio.Options{})).Map, sapper.Rules{})
	var ends [][4]int
	scenario := enginetest.Must(os.ReadFile(path + "-even-1.scen"))
	for _, q := range enginetest.Must(mapio.ReadQueries(bytes.NewReader(scenario), nil)) {
		ends = append(ends, [4]int{q.From.X, q.From.Y, q.To.X, q.To.Y})
	}
	units, least := s.pairs(ends...), 0.0
	for _, u := range units {
		least += enginetest.Must(u.Field.Totals(u.At, 0)).Length
	}
	if sum := s.allArrive(units, 1000); len(units) != 450 || float64(sum) > 2*least {
		t.Errorf("%d agents take %d steps in all, and alone would take %g", len(units), sum, least)
	}
}

// maze returns one with no loops, and its rooms.
func maze(d enginetest.Dice, side int) (_ *sapper.Map, rooms []image.Point) {
	g := enginetest.NewGrid(side, side, enginetest.Wall)
	var dig func(at image.Point)
	dig = func(at image.Point) {
		g.Set(at, enginetest.Floor)
		rooms = append(rooms, at)
		for _, k := range d.Perm(4) {
			heading := [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[k]
			if next := at.Add(heading.Mul(2)); next.In(g.Bounds()) && g.At(next) == enginetest.Wall {
				g.Set(at.Add(heading), enginetest.Floor)
				dig(next)
			}
		}
	}
	dig(image.Point{})
	return g.ToMap(), rooms
}

// If no unit ever gave up its place in the order, many of these would go round a loop for ever.
func TestNearlyAllGetThroughTightMazes(t *testing.T) {
	const mazes, each = 10, 20
	d, arrivals := enginetest.NewDice(1), 0
	for range mazes {
		m, rooms := maze(d, 21)
		starts, goals := d.Perm(len(rooms)), d.Perm(len(rooms))
		var ends [][4]int
		for i := range each {
			ends = append(ends, [4]int{rooms[starts[i]].X, rooms[starts[i]].Y, rooms[goals[i]].X, rooms[goals[i]].Y})
		}
		s, arrived := stageOn(t, m, sapper.Rules{}), map[int]bool{}
		units := s.pairs(ends...)
		for step := 0; step < 3000 && len(arrived) < each; step++ {
			s.step(units)
			for _, u := range slices.DeleteFunc(slices.Clone(units), isAway) {
				arrived[u.ID] = true
			}
		}
		arrivals += len(arrived)
	}
	if arrivals < mazes*each*98/100 {
		t.Errorf("%d of %d have arrived", arrivals, mazes*each)
	}
}

func TestAUnitMayChangeToAFieldWithFewerDirections(t *testing.T) {
	eight := stageOn(t, enginetest.Must(sapper.NewMap(5, 5)), sapper.Rules{Moves: sapper.Eight})
	units := eight.pairs([4]int{0, 0, 2, 2})
	eight.allArrive(units, 2)
	units[0].Field = stageOn(t, eight.m, sapper.Rules{TurnLength: 1}).to(image.Pt(2, 0))
	eight.allArrive(units, 2)
	if units[0].Facing != sapper.North {
		t.Errorf("got %+v", units[0])
	}
}
