import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import sapper

COSTS = np.arange(1, 25).reshape(4, 6)


def unaligned(array):
    return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i2", "u4", "i8", "u8", "f2", "f4", ">f8", "f8", np.longdouble])
@pytest.mark.parametrize(
    "arrange",
    [
        np.ascontiguousarray,
        np.asfortranarray,
        lambda a: a.repeat(2, 1)[:, ::2],
        lambda a: a[::-1].copy()[::-1],
        unaligned,
        np.ndarray.tolist,
    ],
)
def test_arrays_of_any_type_and_order(dtype, arrange):
    costs, walls = arrange(COSTS.astype(dtype)), arrange((COSTS % 5 == 0).astype(dtype) * 3)
    grid = sapper.Map(walls=walls, costs=costs, terrain=costs)
    np.testing.assert_array_equal(grid.costs, COSTS)
    np.testing.assert_array_equal(grid.terrain, COSTS)
    np.testing.assert_array_equal(grid.walls, COSTS % 5 == 0)
    goals = arrange(np.array([[3, 0], [0, 3]]).astype(dtype))
    assert sapper.Finder(grid).shortest((0, 0), goals).length == 2 + 3 + 4


def test_numbers_that_would_wrap_are_still_walls():
    assert sapper.Map(walls=[[256, 0.5, -1, np.nan, 0]]).walls[0].tolist() == [True, True, True, True, False]


def test_masked_and_infinite_costs_are_bedrock():
    for costs in (np.ma.masked_equal([[1, -9999, 1]], -9999), [[1, np.nan, 1]], [[1, np.inf, 1]]):
        assert not sapper.Finder(sapper.Map(costs=costs), break_price=1).reachable((0, 0), (0, 2))


@pytest.mark.parametrize(
    "key",
    [
        (1, 2),
        (-1, -2),
        2,
        (..., 1),
        np.s_[1:3, ::2],
        np.s_[::-1],
        ([0, 3], [1, 5]),
        COSTS % 3 == 0,
        np.s_[2:2],
        ...,
        np.s_[:, :],
        (np.int8(1), np.int64(2)),
    ],
)
@pytest.mark.parametrize("name", ["walls", "bedrock", "costs", "terrain"])
def test_a_layer_is_indexed_as_an_array(name, key):
    array = COSTS % 2 == 0 if name in ("walls", "bedrock") else COSTS.copy()
    layer = getattr(sapper.Map(**{name: array}), name)
    assert np.shape(layer[key]) == np.shape(array[key])
    np.testing.assert_array_equal(layer[key], array[key])
    layer[key] = array[key] = np.flip(array[key]) == 0 if array.dtype == bool else np.flip(array[key]) + 1
    np.testing.assert_array_equal(layer, array)


def test_operators_and_views_edit_a_layer_as_they_do_an_array():
    def edit(costs):
        before = costs.copy()
        costs *= 2
        costs[1] += 1
        costs[0][1] = costs[:, 2][3] = 9
        room = costs[1:, 3:]
        room[0, ::2].fill(7)
        room -= 1
        for row in costs:
            row[0] = len(row)
        np.add(costs, before, out=costs, where=costs > 30)
        costs[2] = before[2]
        return costs.sum(), np.sum(costs, where=costs > 9), costs.T.tolist(), costs.dtype

    grid = sapper.Map(costs=COSTS)
    assert edit(grid.costs) == edit(COSTS.astype(float))
    grid.walls |= grid.costs > 40
    assert np.sum(grid.costs, where=grid.walls) == grid.costs[grid.walls].sum() > 0
    grid.costs += np.ma.masked_equal(COSTS, 1)
    assert grid.costs[0, 0] == np.inf
    with pytest.raises(ValueError, match="read-only"):
        grid.walls.T[0, 0] = True


def test_bedrock_wins_over_walls():
    grid = sapper.Map(walls=[[1, 1, 0]], bedrock=[[0, 1, 0]], terrain=7)
    for value in (True, False):
        grid.walls = value
        assert (grid.walls[0].tolist(), grid.bedrock[0].tolist(), grid.terrain[0, 0]) == (
            [value, 0, value],
            [0, 1, 0],
            7,
        )


def test_links_and_fences():
    grid = sapper.Map(shape=(2, 5))
    finder = sapper.Finder(grid)
    grid.add_thin_wall([(0, 1), (1, 1)], [(0, 2), (1, 2)])
    assert not finder.reachable((0, 4), (0, 0))
    assert grid.remove_fence((0, 2), (0, 1)) == 1
    assert (finder.reachable((0, 4), (0, 0)), finder.reachable((0, 0), (0, 4))) == (True, False)
    assert grid.fences().tolist() == [[[0, 1], [0, 2]], [[1, 1], [1, 2]], [[1, 2], [1, 1]]]

    grid.add_portal([(0, 0), (1, 4)])
    grid.add_link((0, 0), (0, 4), length=0, price=2, closed_to=1 << 63)
    assert [(route.length, route.spent) for route in finder.tradeoffs((0, 0), (0, 4))] == [(2, 0), (0, 2)]
    assert sapper.Finder(grid, unit=1 << 63).shortest((0, 0), (0, 4)).length == 2
    assert [grid.remove_link(*link) for link in grid.links() * 2] == [True] * 3 + [False] * 3

    crowded = sapper.Map(shape=(50, 50))
    crowded.add_portal([(row, column) for row in range(50) for column in range(49)], length=0)
    crowded.add_portal([(0, 49), (49, 49)], length=0.5)
    pickled = pickle.dumps(crowded)
    assert len(pickled) < 50_000
    copied = sapper.Finder(pickle.loads(pickled))
    assert (copied.shortest((0, 0), (49, 48)).length, copied.shortest((0, 49), (49, 49)).length) == (0, 0.5)

    grid.add_one_way((0, 3), (-1, 3))
    grid.add_one_way((-1, 0), (-1, 1))
    assert (finder.reachable((0, 3), (0, 4)), finder.shortest((1, 0), (0, 0)).length) == (False, 3)


@pytest.mark.parametrize(
    "duplicate", [sapper.Map.copy, copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_copy_is_equal_and_apart(duplicate):
    grid = sapper.Map(walls=COSTS % 5 == 0, bedrock=COSTS == 7, costs=COSTS, terrain=COSTS % 3)
    grid.add_link((0, 0), (3, 3), 2.5)
    grid.add_fence((0, 0), (0, 1))
    grid.legend[1] = sapper.Terrain(cost=4)
    twin, want = duplicate(grid), sapper.Finder(grid, break_price=1).field_from((0, 0)).lengths()
    grid.costs = 1
    np.testing.assert_array_equal(sapper.Finder(twin, break_price=1).field_from((0, 0)).lengths(), want)


def test_what_a_release_pickled_opens_whole():
    grid, route, curve = pickle.loads((Path(__file__).parent / "stored/d1ddaf3.pickle").read_bytes())
    lengths = sapper.Finder(grid).field_from(grid.starts).lengths()
    assert lengths.tolist() == [[0, 1, 6, 4, 3], [1, np.inf, np.inf, 3, 2], [2, 3, 3.5, 4, 3]]
    assert (len(grid.links()), grid.fences().tolist(), grid.legend[2].strength) == (3, [[[0, 3], [0, 4]]], 3)
    assert (route.length, route.points[1].tolist()) == (6, [0, 0])
    round_what_it_avoided = sapper.Finder(sapper.Map(shape=(3, 5))).smooth(route)
    assert round_what_it_avoided.length == pytest.approx(20**0.5)
    assert [(point.length, point.spent) for point in curve] == [(4, 0), (2, 1)]


@pytest.mark.parametrize("duplicate", [sapper.Map.copy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_copy_of_a_conveyor_turns_but_not_through_a_thin_wall(duplicate):
    grid = sapper.Map(shape=(3, 3))
    grid.add_one_way((1, 1), (0, 1))
    grid.add_one_way((0, 0), (-1, 0))
    grid.add_thin_wall((1, 1), (1, 2))
    twin = duplicate(grid)
    assert twin.fences().tolist() == grid.fences().tolist()
    twin.add_one_way((1, 1), (2, 1))
    assert sapper.Finder(twin).shortest((1, 1), (2, 1)).length == 1
    twin.add_one_way((1, 1), (1, 2))
    assert not sapper.Finder(twin).reachable((1, 1), (1, 2))
