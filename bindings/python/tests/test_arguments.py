import re

import numpy as np
import pytest

import sapper
from sapper import Finder, Map, StepLayer, Terrain

GRID = Map(shape=(3, 5))
FINDER = Finder(GRID)
A, B = (0, 0), (2, 4)
TOWER = Map(shape=(2, 3, 5))
CLIMBER = Finder(TOWER)

MISTAKES = [
    (lambda: Map(), TypeError, "needs an array"),
    (lambda: Map(walls=[0, 1]), ValueError, "two dimensions"),
    (lambda: Map(walls=np.zeros((2, 3)), costs=np.ones((3, 2))), ValueError, "walls (2, 3), costs (3, 2)"),
    (lambda: Map(walls=np.zeros((0, 3))), ValueError, "0×3 has no cells"),
    (lambda: Map(shape=(2**40, 2)), ValueError, "past the limit"),
    (lambda: Map(walls=[["#", "."]]), TypeError, "real numbers"),
    (lambda: Map(costs=[[1j]]), TypeError, "real numbers"),
    (lambda: Map(costs=[[1, 1, -2], [1, 1, 1]]), ValueError, "cell (0, 2): a cost of -2 is negative; to shut"),
    (lambda: Map(terrain=[[-1]]), ValueError, "terrain numbers run from 0"),
    (lambda: Map(terrain=[[2**32]]), ValueError, "terrain numbers run from 0"),
    (lambda: Map(terrain=[[1.5]]), ValueError, "whole numbers"),
    (lambda: GRID.walls[3, 0], IndexError, "cell (3, 0) is outside"),
    (lambda: GRID.costs.__setitem__(0, [1, 2]), ValueError, "do not fit"),
    (lambda: GRID.add_fence(A, (0, 2)), ValueError, "from (0, 0) to (0, 2): the cells are not neighbours"),
    (lambda: GRID.add_link(A, B, length=-1), ValueError, "length -1"),
    (lambda: GRID.copy_from(Map(shape=(5, 3))), ValueError, "5×3 map cannot be copied to one of 3×5"),
    (lambda: Finder(np.zeros((2, 2))), TypeError, "a sapper.Map is needed"),
    (lambda: Finder(GRID, moves=5), ValueError, "4, 6 or 8, not 5"),
    (lambda: Finder(GRID, moves=8, cut_corners=True), ValueError, "'never', 'one', 'always'"),
    (lambda: Finder(GRID, hex="odd-q"), ValueError, "needs moves to be 6"),
    (lambda: Finder(GRID, moves=8, diagonal=0), ValueError, "1 to 2"),
    (lambda: Finder(GRID, moves=8, diagonal=np.nan), ValueError, "1 to 2"),
    (lambda: Finder(GRID, size=0), ValueError, "size 0"),
    (lambda: Finder(GRID, break_price=0.5), ValueError, "whole number"),
    (lambda: Finder(GRID, break_price=2**64 + 1), ValueError, "break_price must be from"),
    (lambda: Finder(GRID, break_price="1"), TypeError, "must be a number"),
    (lambda: Finder(GRID, size=2, jump_price=1), ValueError, "cannot have a jump price"),
    (lambda: Finder(GRID, terrain={1: 0}), ValueError, "terrain 1: cost 0"),
    (lambda: Finder(GRID, terrain=[Terrain(strength=0)]), ValueError, "strength 0"),
    (lambda: Finder(GRID, terrain={-1: 2}), ValueError, "terrain number"),
    (lambda: Finder(GRID, costs=Map(shape=(5, 3)).costs), ValueError, "costs are 5×3, but the map is 3×5"),
    (lambda: Finder(GRID, break_price=1).build_index(), ValueError, "nothing to spend"),
    (lambda: FINDER.shortest((4, 2), B), IndexError, "start (4, 2) is outside the map, whose shape is (3, 5)"),
    (lambda: FINDER.shortest(A, (2**32, 0)), IndexError, "goal"),
    (lambda: FINDER.shortest(A, [B, (-4, 0)]), IndexError, "goal (-4, 0)"),
    (lambda: FINDER.shortest(A, np.array([[2**64 - 1, 0]], np.uint64)), ValueError, "goal"),
    (lambda: FINDER.shortest((0.5, 0), B), ValueError, "whole number"),
    (lambda: FINDER.shortest(A, [(np.nan, 0)]), ValueError, "whole numbers"),
    (lambda: FINDER.shortest(None, B), TypeError, "(row, column) pair"),
    (lambda: FINDER.shortest(A, (1, 2, 3)), ValueError, "(row, column) pairs"),
    (lambda: FINDER.shortest(A, []), ValueError, "needs a goal"),
    (lambda: FINDER.shortest(A, B, avoid=np.zeros((5, 3), bool)), ValueError, "mask of shape"),
    (lambda: FINDER.field_from(np.ones(GRID.shape, int)), ValueError, "a mask must be of booleans"),
    (lambda: sapper.Finder(GRID, terrain={1: np.inf}), ValueError, "make the terrain blocked"),
    (lambda: sapper.World(1, (0, 0), (2, 2)).cell(np.ones(2), np.ones(2)), TypeError, "one place"),
    (lambda: FINDER.shortest(A, B, budget=-1), ValueError, "negative"),
    (lambda: FINDER.shortest(A, B, max_length=np.nan), ValueError, "maximum length"),
    (lambda: FINDER.shortest(A, B, max_length=0), sapper.NoRoute, "no route from (0, 0) of a length up to 0"),
    (lambda: FINDER.shortest(A, B, budget=1, avoid=B), sapper.NoRoute, "no break_price or jump_price"),
    (lambda: FINDER.field_to(np.where(np.eye(3, 5)[::-1] * [0, 1, 1, 0, 0])), TypeError, "numpy.where"),
    (lambda: FINDER.smooth(FINDER.shortest(A, B).corners()), ValueError, "needs every step"),
    (lambda: Finder(GRID, moves=8, diagonal=True), ValueError, "not True"),
    (lambda: setattr(FINDER, "break_price", 1), AttributeError, "break_price"),
    (lambda: setattr(FINDER, "costs", 9), AttributeError, "no costs of its own"),
    (lambda: setattr(GRID, "wall", True), AttributeError, "wall"),
    (lambda: GRID.add_one_way(A, (-1, -1)), ValueError, "shares no side"),
    (lambda: FINDER.reachable(A, B, trial={A: "door"}), ValueError, "'floor', 'wall', 'bedrock'"),
    (lambda: FINDER.field_to(B, head_starts=[1, 2]), ValueError, "2 head starts for 1"),
    (lambda: FINDER.field_from(A).next(B), ValueError, "no next step"),
    (lambda: FINDER.repair(Finder(GRID, moves=8).field_to(B)), ValueError, "other rules"),
    (lambda: FINDER.repair(None), TypeError, "a sapper.Field is needed"),
    (lambda: FINDER.smooth(FINDER.shortest(A, B, totals_only=True)), ValueError, "no steps"),
    (lambda: FINDER.smooth(Finder(Map(shape=(9, 9))).shortest(A, (8, 0))), ValueError, "step (3, 0) is outside"),
    (lambda: Finder(Map(shape=(500, 500)), memory_limit=1000).field_to(A), MemoryError, "that with `memory_limit`"),
    (lambda: Map(walls=np.zeros((2, 2, 2, 2))), ValueError, "or three for floors"),
    (lambda: Map(walls=np.zeros((2, 3)), heights=np.ones((3, 2))), ValueError, "walls (2, 3), heights (3, 2)"),
    (lambda: Map(heights=[[0, 1e13]]), ValueError, "cell (0, 1): a height of 1e+13"),
    (lambda: Map(shape=(3, 2), wrap="x"), ValueError, "at least 3 columns"),
    (lambda: Map(shape=(3, 3), wrap=True), ValueError, "'x', 'y', 'xy'"),
    (lambda: GRID.copy_from(Map(shape=(3, 5), wrap="x")), ValueError, "cannot be copied"),
    (lambda: TOWER.copy_from(Map(shape=(6, 5))), ValueError, "the source is (6, 5), but the map's is (2, 3, 5)"),
    (lambda: TOWER.costs.__setitem__((1, 2, 0), -1), ValueError, "cell (1, 2, 0): a cost of -1"),
    (lambda: TOWER.add_fence((0, 2, 0), (1, 0, 0)), ValueError, "from (0, 2, 0) to (1, 0, 0): the cells are not"),
    (lambda: TOWER.add_one_way((0, 2, 0), (1, 2, 1)), ValueError, "shares no side"),
    (lambda: CLIMBER.shortest(A, (0, 0, 1)), TypeError, "start must be a (floor, row, column) triple"),
    (lambda: CLIMBER.shortest((0, 0, 1), A), ValueError, "goal must be (floor, row, column) triples"),
    (lambda: CLIMBER.shortest((0, 3, 0), (0, 0, 0)), IndexError, "start (0, 3, 0) is outside"),
    (lambda: CLIMBER.shortest((0, 0, 0), [(2, 0, 0)]), IndexError, "goal (2, 0, 0) is outside"),
    (lambda: CLIMBER.shortest((1, 0, 0), (0, 0, 0)), sapper.NoRoute, "no route from (1, 0, 0)"),
    (lambda: CLIMBER.field_to((0, 0, 0), reuse=Finder(Map(shape=(6, 5))).field_to(A)), ValueError, "another size"),
    (lambda: Finder(TOWER, costs=Map(shape=(3, 2, 5)).costs), ValueError, "the costs is (3, 2, 5)"),
    (lambda: Finder(TOWER, steps=StepLayer((6, 5))), ValueError, "the step layer is (6, 5)"),
    (lambda: Finder(GRID, steps=StepLayer((5, 3))), ValueError, "step layer is 5×3, but the map is 3×5"),
    (lambda: Finder(GRID, steps={"east": 2}), TypeError, "a sapper.StepLayer is needed"),
    (lambda: StepLayer((3, 5), {"up": 2}), ValueError, "'north', 'north-east'"),
    (lambda: StepLayer((3, 5), {"east": np.ones((5, 3))}), ValueError, "factors of shape (5, 3) do not fit"),
    (lambda: StepLayer((2, 1, 1), {"east": [[[1]], [[-1]]]}), ValueError, "cell (1, 0, 0): a step's factor of -1"),
    (lambda: FINDER.shortest(A, B, facing="up"), ValueError, "facing must be one of"),
    (lambda: FINDER.shortest(A, B, facing="north-east"), ValueError, "cannot face north-east"),
    (lambda: FINDER.field_to(B).next_facing(A, "south-west"), ValueError, "cannot face south-west"),
    (lambda: Finder(GRID, tobler=True, climb_length=1), ValueError, "does not go with Tobler"),
    (lambda: Finder(GRID, tobler=True, run_scale=0), ValueError, "run scale must be above 0"),
    (lambda: Finder(GRID, run_scale=30), ValueError, "needs Tobler"),
    (lambda: Finder(GRID, max_climb=-1), ValueError, "maximum climb -1"),
    (lambda: Finder(GRID, cell_height=0), ValueError, "cannot be 0"),
    (lambda: Finder(GRID, moves=6, cell_width=2), ValueError, "does not go with hexagons"),
    (lambda: Finder(GRID, vertical=1), ValueError, "several floors"),
]


@pytest.mark.parametrize(("mistake", "error", "words"), MISTAKES)
def test_a_mistake_raises_an_error_that_names_it(mistake, error, words):
    with pytest.raises(error, match=re.escape(words)):
        mistake()
    assert FINDER.shortest(A, B).length == 6


@pytest.mark.parametrize(
    "goals",
    [
        (2, 4),
        [2, 4],
        (-1, -1),
        (2.0, 4.0),
        np.array([2, 4]),
        [(2, 4)],
        {(2, 4)},
        iter([(2, 4)]),
        np.arange(15).reshape(3, 5) == 14,
    ],
)
def test_points_come_in_many_forms(goals):
    assert FINDER.shortest(A, goals, budget=np.inf).points[-1].tolist() == [2, 4]
