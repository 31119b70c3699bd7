"""Floors, wrapped edges, heights, step layers and facings."""

import copy
import pickle

import numpy as np
import pytest

from sapper import Finder, Map, StaleField, StepLayer

VOLUME = np.arange(1.0, 61).reshape(3, 4, 5)


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize(
    "key", [1, (2, 3), (2, -1, 4), (..., 0), (slice(None), 1, slice(2, 4)), VOLUME % 7 == 0, ([0, 2], [1, 3], [4, 0])]
)
def test_a_layer_of_floors_is_indexed_as_its_array_is(key):
    grid, array = Map(heights=VOLUME), VOLUME.copy()
    np.testing.assert_array_equal(grid.heights[key], array[key])
    grid.heights[key] *= -1
    array[key] *= -1
    np.testing.assert_array_equal(grid.heights.copy(), array)


@pytest.mark.parametrize("depth", [1, 3])
def test_every_point_has_its_floor(depth):
    top, grid = depth - 1, Map(shape=(depth, 1, 3))
    grid.walls[top, 0, 2] = True
    grid.add_link((0, 0, 0), (top, 0, 1), 0.5)
    finder = Finder(grid)
    field = finder.field_to((-1, 0, 1))
    assert (grid.links()[0].end, field.next((0, 0, 0)).point, finder.snap((top, 0, 2))) == ((top, 0, 1),) * 3
    assert (field.next_points()[0, 0, 0].tolist(), field.within(0).tolist()) == ([top, 0, 1], [[top, 0, 1]])
    assert (field.route((0, 0, 0)).points.tolist(), grid.starts.shape) == ([[0, 0, 0], [top, 0, 1]], (0, 3))


@pytest.mark.parametrize("duplicate", [Map.copy, copy.deepcopy, through_pickle])
def test_a_copy_keeps_the_shape_and_all_that_is_on_it(duplicate):
    grid = Map(heights=VOLUME, wrap="x")
    grid.add_portal([(0, 0, 0), (2, 3, 4)])
    grid.add_thin_wall((1, 2, 0), (1, 2, 4))
    grid.add_one_way((1, 0, 2), (1, -1, 2))
    grid.add_one_way((2, 1, 0), (2, 1, 4))
    twin = duplicate(grid)
    assert (twin.shape, twin.wrap, twin.links()) == (VOLUME.shape, "x", grid.links())
    np.testing.assert_array_equal(twin.fences(), grid.fences())
    lengths = [Finder(each, climb_length=1, vertical=1).field_to((1, 1, 1)).lengths() for each in (grid, twin)]
    np.testing.assert_array_equal(*lengths)
    assert Finder(twin).shortest((2, 1, 0), (2, 1, 1)).points[1].tolist() == [2, 1, 4]
    twin.add_one_way((1, 0, 2), (1, 1, 2))
    assert Finder(twin).shortest((1, 0, 2), (1, 1, 2)).length == 1


def test_a_pickled_route_keeps_its_floors():
    route = through_pickle(Finder(Map(shape=(3, 4, 5)), vertical=1).shortest((2, 1, 0), (2, 1, 4)))
    assert through_pickle(route).corners().points.tolist() == [[2, 1, 0], [2, 1, 4]]


def test_a_limit_of_zero_is_a_limit():
    grid = Map(heights=[[0, 0.5, 0.5]])
    for rules, can in [({"max_climb": 0}, (False, True)), ({"max_drop": 0}, (True, False)), ({}, (True, True))]:
        finder = Finder(grid, **rules)
        assert (finder.reachable((0, 0), (0, 2)), finder.reachable((0, 2), (0, 0))) == can


def test_a_field_is_repaired_after_edits_of_heights_and_steps():
    grid, wind = Map(shape=(1, 4)), StepLayer((1, 4))
    finder = Finder(grid, climb_length=2, steps=wind)
    field = finder.field_to((0, 3))
    for layer, value, length in [(grid.heights, 5, 13), (wind["east"], 3, 15), (grid.heights, -np.inf, np.inf)]:
        layer[0, 1] = value
        with pytest.raises(StaleField):
            field.lengths()
        finder.repair(field)
        assert field.lengths()[0, 0] == length


@pytest.mark.parametrize("duplicate", [copy.copy, through_pickle])
def test_a_copy_of_a_step_layer_is_equal_and_apart(duplicate):
    wind = StepLayer(VOLUME.shape, {"north-west": VOLUME, "east": np.nan})
    twin = duplicate(wind)
    wind["north-west"] = 0
    np.testing.assert_array_equal(twin["north-west"].copy(), VOLUME)
    assert (np.isfinite(twin["east"]).any(), (twin["south"] == 1).all()) == (False, True)


@pytest.mark.parametrize(("facing", "length"), [("any", 14), ("east", 14), ("south", 14), ("west", 24), ("north", 24)])
def test_a_unit_that_keeps_its_facing_follows_its_route(facing, length):
    finder = Finder(Map(shape=(3, 3)), turn_length=10)
    field = finder.field_to((2, 2), facing="west")
    route = field.route((0, 0), facing=facing)
    assert (route.length, field.route((0, 0)).length) == (length, 24)
    assert field.route((0, 0), facing=facing, totals_only=True).points.size == 0
    points = [(0, 0)]
    for _ in range(4):
        move, facing = field.next_facing(points[-1], facing)
        points.append(move.point)
    np.testing.assert_array_equal(points, route.points)
    assert facing == ("south" if points[1] == (0, 1) else "east")
