package handle

import (
	"bytes"
	"image"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/sapper/sapper"
)

// blocks stands for C's heap, and hook for the caller's function.
var (
	blocks sync.Map
	hook   func() bool
)

func init() {
	Host.Allocate = func(bytes int) unsafe.Pointer {
		block := unsafe.Pointer(&make([]uint64, bytes/8+1)[0])
		blocks.Store(block, true)
		return block
	}
	Host.ShouldStop = func(*Call) bool { return hook() }
	Host.Wording = AsFields
}

func listOf[T any](items ...T) List[T] { return List[T]{unsafe.SliceData(items), int64(len(items))} }

func messageOf(call *Call) string { return string(call.Message[:bytes.IndexByte(call.Message[:], 0)]) }

func want(t *testing.T, wanted, got Status) {
	t.Helper()
	if got != wanted {
		t.Fatalf("got status %d, want %d", got, wanted)
	}
}

var (
	walking = walkingIn(4)
	noLimit = Terms{Budget: math.MaxInt64, MaxLength: math.Inf(1)}
)

func walkingIn(moves int64) Rules {
	return Rules{
		Moves: moves, Diagonal: math.NaN(), Size: 1, JumpSpan: 1,
		MaxClimb: math.Inf(1), MaxDrop: math.Inf(1), RunScale: 1, CellWidth: 1, CellHeight: 1,
	}
}

// openGround returns a square of floor, and a finder on it.
func openGround(t *testing.T, side int64, rules Rules) (m, f Handle) {
	t.Helper()
	want(t, OK, MapNew(nil, side, side, &m))
	want(t, OK, FinderNew(nil, m, &rules, 0, &f))
	t.Cleanup(func() { Release(m); Release(f) })
	return m, f
}

func stepLayerOf(t *testing.T, side int64) (layer Handle) {
	t.Helper()
	want(t, OK, StepLayerNew(nil, side, side, &layer))
	t.Cleanup(func() { Release(layer) })
	return layer
}

func queryTo(x, y int32) *Query { return &Query{Goals: listOf(Point{x, y}), Terms: noLimit} }

func TestNoFunctionFollowsANullPointerOrABadHandle(t *testing.T) {
	m, f := openGround(t, 4, walking)
	var field Handle
	want(t, OK, FieldSearch(nil, f, &FieldQuery{Ends: listOf(Point{}), Terms: noLimit}, &field))
	for owner, functions := range map[Handle][]any{
		m: {
			MapDescribe, MapGet, MapSet, MapAddLink, MapRemoveLink, MapLinks, MapAddOneWay, MapRemoveFences, MapFences,
			FinderNew, MapCopy, MapSingleLinks, MapPortals, MapSingleFences, MapOneWays, MapSetShape,
		},
		f:     {Search, Diagnose, Snap, Smooth, LineOfSight, Matrix, FieldSearch, FieldRepair, IndexBuild, IndexIsUsable, TaskSearch, TaskField, TaskRepair, SearchFromAny, SearchMany},
		field: {FieldRoute, FieldNext, FieldNextCells, FieldWithin, FieldRouteFacing, FieldNextFacing, FieldNearest, FieldDirections},
		0: {
			MapNew, ReadMap, ReadFile, Corners, Draw, MapAddPortal, MapAddFences, IndexUse, FieldGet, FieldNextMoves, TaskRun,
			StepLayerNew, FieldNextMovesFacing, FieldRows, MapAddLinks,
		},
		stepLayerOf(t, 4): {StepLayerGet, StepLayerSet},
	} {
		for _, function := range functions {
			for _, h := range []Handle{owner, 0, 1 << 40} {
				var call Call
				value := reflect.ValueOf(function)
				args := []reflect.Value{reflect.ValueOf(&call)}
				for i := 1; i < value.Type().NumIn(); i++ {
					args = append(args, reflect.Zero(value.Type().In(i)))
				}
				if args[1].Kind() == reflect.Uint64 {
					args[1] = reflect.ValueOf(h)
				}
				if status := value.Call(args)[0].Int(); status != int64(Invalid) || messageOf(&call) == "" {
					t.Errorf("%v with handle %d gives status %d, %q", value.Type(), h, status, messageOf(&call))
				}
			}
		}
	}
	var routes List[Route]
	want(t, Invalid, MapAddPortal(nil, m, &List[Point]{Count: 2}))
	want(t, Invalid, MapAddFences(nil, m, &List[Fence]{Items: new(Fence), Count: -1}))
	want(t, Invalid, IndexUse(nil, f, m))
	want(t, OK, FieldGet(nil, field, 0, nil, nil, nil))
	want(t, Invalid, Search(nil, m, queryTo(1, 1), &routes))
	want(t, Invalid, Search(nil, f, &Query{Goals: List[Point]{Count: 1}}, &routes))
}

func TestAFinderOutlivesItsMapsHandle(t *testing.T) {
	m, f := openGround(t, 4, walking)
	Release(m)
	var routes List[Route]
	want(t, OK, Search(nil, f, queryTo(2, 0), &routes))
	steps, _ := routes.Items.Steps.slice()
	if wanted := []Step{{0, 0, 0}, {1, 0, 1}, {2, 0, 1}}; routes.Count != 1 || !slices.Equal(steps, wanted) {
		t.Errorf("got %v, want %v", steps, wanted)
	}
	Release(f)
	want(t, Invalid, Search(nil, f, queryTo(2, 0), &routes))
}

func TestAFailedEditChangesNothing(t *testing.T) {
	m, _ := openGround(t, 2, walking)
	kinds, costs, cells := []uint8{1, 1, 1, 3}, []float64{2, -1}, listOf(Point{0, 0}, Point{1, 0})
	want(t, Invalid, MapSet(nil, m, KindsLayer, nil, unsafe.Pointer(&kinds[0])))
	want(t, Invalid, MapSet(nil, m, CostsLayer, &cells, unsafe.Pointer(&costs[0])))
	want(t, Invalid, MapAddFences(nil, m, new(listOf(Fence{End: Point{1, 0}}, Fence{End: Point{5, 0}}))))
	heights, steps := []float64{2, 1e13}, stepLayerOf(t, 2)
	want(t, Invalid, MapSet(nil, m, HeightsLayer, &cells, unsafe.Pointer(&heights[0])))
	if b, _ := lookUp[*board](m); b.At(image.Pt(0, 0)).Kind != 0 || b.HasCosts() || b.HasHeights() || b.Fences() != nil {
		t.Error("the map has changed")
	}
	want(t, Invalid, StepLayerSet(nil, steps, int64(sapper.East), &cells, &costs[0]))
	if layer, _ := lookUp[*stepLayer](steps); layer.Has(sapper.East) {
		t.Error("the step layer has changed")
	}
}

// Each would be taken for a valid one if it were cut to a byte.
func TestANumberThatNamesNothingIsRefused(t *testing.T) {
	const past = 257
	m, f := openGround(t, 4, walking)
	var unshaped, field Handle
	want(t, OK, MapNew(nil, 4, 4, &unshaped))
	want(t, Invalid, MapSetShape(nil, unshaped, 1, past))
	want(t, Invalid, MapSetShape(nil, unshaped, 3, 0))
	want(t, OK, MapSetShape(nil, unshaped, 1, 1))
	want(t, Invalid, MapGet(nil, m, HeightsLayer+1, nil, unsafe.Pointer(new([16]float64))))
	want(t, Invalid, StepLayerGet(nil, stepLayerOf(t, 1), past, nil, new(float64)))

	query, facing := queryTo(1, 1), noLimit
	facing.Facing = past
	query.Terms = facing
	want(t, Invalid, Search(nil, f, query, new(List[Route])))
	want(t, Invalid, Matrix(nil, f, &MatrixQuery{Terms: facing}, nil, nil))
	want(t, Invalid, FieldSearch(nil, f, &FieldQuery{Ends: query.Goals, Terms: facing}, &field))
	want(t, OK, FieldSearch(nil, f, &FieldQuery{Ends: query.Goals, Terms: noLimit}, &field))
	want(t, Invalid, FieldRouteFacing(nil, field, new(Point), past, 0, 0, new(List[Route])))
	want(t, Invalid, FieldNextFacing(nil, field, new(Point), new(int64(past)), 0, new(Move)))
}

func TestAStepLayerIsNotEditedDuringASearch(t *testing.T) {
	rules := walking
	rules.Steps = stepLayerOf(t, 1)
	_, f := openGround(t, 1, rules)
	edit := func() Status { return StepLayerSet(nil, rules.Steps, int64(sapper.East), nil, new(2.0)) }
	want(t, OK, onFinder(nil, f, func(*invocation, *finder) error {
		want(t, Busy, edit())
		return nil
	}))
	want(t, OK, edit())
}

func TestALongMessageIsCutBetweenCharacters(t *testing.T) {
	var call Call
	var m Handle
	want(t, FileError, ReadFile(&call, unsafe.StringData(strings.Repeat("벽/", 400)+"\x00"), nil, &m, new(List[byte])))
	if got := messageOf(&call); len(got) < 1000 || strings.ToValidUTF8(got, "?") != got {
		t.Errorf("got %q", got)
	}
}

func TestAMessageNamesAnOptionAsItsCallerGivesIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map.txt")
	if err := os.WriteFile(path, []byte("..?"), 0o600); err != nil {
		t.Fatal(err)
	}
	text := func(s string) *byte { return unsafe.StringData(s + "\x00") }
	var asFields, asFlags Call
	var m Handle
	var details, messages List[byte]
	want(t, Invalid, ReadMap(&asFields, text(path), nil, &m, &details, &messages))
	want(t, Invalid, ReadFile(&asFlags, text(path), nil, &m, &details))
	pieces, _ := messages.slice()
	for got, wanted := range map[string]string{messageOf(&asFields): `floor = "?"`, messageOf(&asFlags): "--floor '?'", string(pieces): `with ",{"floor":"?"}," or`} {
		if !strings.Contains(got, wanted) {
			t.Errorf("%s lacks %s", got, wanted)
		}
	}
	want(t, OK, ReadMap(nil, text(path), &ReadOptions{Floor: text("?")}, &m, &details, nil))
	Release(m)
}

func TestAPanicIsAnErrorAndFreesWhatWasClaimed(t *testing.T) {
	m, f := openGround(t, 4, walking)
	want(t, Internal, onMap(nil, m, writing, func(*board) error { panic("a fault") }))
	want(t, OK, Search(nil, f, queryTo(1, 1), new(List[Route])))
}

func TestCallsThatWouldClashAreRefused(t *testing.T) {
	m, f := openGround(t, 4, walking)
	var other Handle
	var routes List[Route]
	want(t, OK, FinderNew(nil, m, &walking, 0, &other))
	want(t, OK, onFinder(nil, f, func(*invocation, *finder) error {
		want(t, Busy, Search(nil, f, queryTo(1, 1), &routes))
		want(t, Busy, MapAddPortal(nil, m, nil))
		want(t, OK, Search(nil, other, queryTo(1, 1), &routes))
		return nil
	}))
	want(t, OK, onMap(nil, m, writing, func(*board) error {
		want(t, Busy, Search(nil, f, queryTo(1, 1), &routes))
		return nil
	}))
}

func TestGoroutinesMayMakeAnyCallsAtOnce(t *testing.T) {
	m, shared := openGround(t, 40, walking)
	var field Handle
	want(t, OK, FieldSearch(nil, shared, &FieldQuery{Ends: listOf(Point{}), Terms: noLimit}, &field))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			var own Handle
			for FinderNew(nil, m, &walking, 0, &own) == Busy {
				continue
			}
			for i := range int32(200) {
				var routes List[Route]
				cost, cells := float64(1+i%3), listOf(Point{i % 40, 20})
				for _, status := range []Status{
					MapSet(nil, m, CostsLayer, &cells, unsafe.Pointer(&cost)), Search(nil, shared, queryTo(39, 39), &routes),
					Search(nil, own, queryTo(39, 39), &routes), FieldRepair(nil, shared, field), FieldRoute(nil, field, &Point{39, 39}, 0, 0, &routes),
				} {
					if status != OK && status != Busy && status != StaleField {
						t.Errorf("got status %d", status)
					}
				}
			}
		})
	}
	group.Wait()
}

func TestTheHookStopsASearchAndTheWorkers(t *testing.T) {
	rules := walking
	rules.BreakPrice = 1
	_, f := openGround(t, 1000, rules)
	asks := 0
	hook = func() bool { asks++; return true }
	call := &Call{ShouldStop: 1}

	want(t, Stopped, onFinder(call, f, func(in *invocation, _ *finder) error {
		for in.Err() == nil {
			continue
		}
		return in.Err()
	}))
	// Two million routes across the map take far longer than the wait before the hook's first ask.
	var starts, goals []Point
	for x := range int32(1000) {
		starts = append(starts, Point{x, 0}, Point{x, 1})
		goals = append(goals, Point{x, 999})
	}
	lengths, spent := make([]float64, len(starts)*len(goals)), make([]int64, len(starts)*len(goals))
	query := MatrixQuery{Starts: listOf(starts...), Goals: listOf(goals...), Terms: noLimit}
	want(t, Stopped, Matrix(call, f, &query, &lengths[0], &spent[0]))
	if asks != 2 {
		t.Errorf("the hook was asked %d times, want once for each call", asks)
	}
	want(t, OK, Search(nil, f, queryTo(1, 1), new(List[Route])))
}
