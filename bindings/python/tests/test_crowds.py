"""Crowds, legal moves, and fields whose ends come and go."""

import math

import numpy as np
import pytest

from sapper import Crowd, Finder, Map, NoRoute, StaleField


def test_two_crowds_pass_in_a_corridor():
    walls = np.zeros((10, 20), bool)
    walls[2:, 8:12] = True
    grid = Map(walls=walls)
    finder, crowd = Finder(grid, moves=8), Crowd(grid)
    points = np.array([(row, column) for row in range(10) for column in (1, 2, 17, 18)])
    east, west = finder.field_to((5, 19)), finder.field_to((5, 0))
    fields, ids = np.where(points[:, 1] < 10, east, west), np.arange(40) * 7
    for _ in range(200):
        step = crowd.step(points, fields, ids=ids)
        assert len(np.unique(step.points, axis=0)) == len(points)
        assert np.abs(step.points - points).max(initial=0) <= 1
        away = step.statuses != "arrived"
        points, fields, ids = step.points[away], fields[away], ids[away]
    assert len(points) == 0


def test_a_step_reports_breaks_budgets_and_facings_on_floors():
    walls = np.zeros((2, 3, 3), bool)
    walls[1, :, 1] = True
    grid = Map(walls=walls)
    field = Finder(grid, break_price=2).field_to([(1, 0, 2), (1, 1, 2), (1, 2, 2)], 5)
    points = [(1, 0, 0), (1, 1, 0), (1, 2, 0), (0, 0, 0)]
    step = Crowd(grid).step(points, [field, field, field, None], [5, math.inf, 1, 0], facings=["north"] * 4)
    assert step.points.tolist() == [[1, 0, 1], [1, 1, 1], [1, 2, 0], [0, 0, 0]]
    assert step.budgets.tolist() == [3, 2**63 - 1, 1, 0]
    assert step.actions.tolist() == ["break", "break", "start", "start"]
    assert step.facings.tolist() == ["east", "east", "north", "north"]
    assert step.statuses.tolist() == ["underway", "underway", "no route", "standing fast"]
    assert step.stalled.tolist() == [0, 0, 1, 0]
    assert Crowd(grid).step(step.points, field, step.budgets, facings=step.facings).budgets[1] == 2**63 - 1


def test_bad_units_are_named():
    grid = Map(shape=(3, 4))
    field, crowd = Finder(grid).field_to((0, 0)), Crowd(grid)
    two = [(1, 2), (2, 2)]
    for error, words, arguments, keywords in [
        (ValueError, r"units 0 and 1 are both on cell \(1, 2\)", ([(1, 2), (1, 2)], field), {}),
        (ValueError, "size 2", (two, Finder(grid, size=2).field_to((0, 0))), {}),
        (ValueError, "2 units, but fields", (two, [field]), {}),
        (ValueError, "whole numbers", (two, field, [0.5, 1]), {}),
        (ValueError, "whole numbers", (two, field, -math.inf), {}),
        (ValueError, "the ID 3", (two, field), {"ids": [3, 3]}),
        (TypeError, "sapper.Field", (two, [field, 1]), {}),
        (IndexError, "outside", ([(3, 0)], field), {}),
    ]:
        with pytest.raises(error, match=words):
            crowd.step(*arguments, **keywords)
    grid.walls[2, 3] = True
    with pytest.raises(StaleField, match="unit 0"):
        crowd.step(two, field)


@pytest.mark.parametrize("kind", ["field_to", "field_from"])
def test_ends_come_and_go(kind):
    finder = Finder(Map(shape=(2, 9)))
    make = getattr(finder, kind)
    field = make([(0, 0), (0, 8)])
    assert field.end_of((1, 6)) == (1, (0, 8))
    field.remove_end(1)
    assert field.add_end((1, 4), head_start=-1) == 2
    with pytest.raises(StaleField):
        field.lengths()
    finder.repair(field)
    np.testing.assert_array_equal(field.lengths(), make([(0, 0), (1, 4)], head_starts=[0, -1]).lengths())
    assert field.end_of((1, 6)) == (2, (1, 4))
    assert field.draw("svg") == make([(0, 0), (1, 4)], head_starts=[0, -1]).draw("svg")
    with pytest.raises(ValueError, match="number 1"):
        field.remove_end(1)
    field.remove_end(0)
    field.remove_end(2)
    finder.repair(field)
    with pytest.raises(NoRoute):
        field.end_of((0, 0))


def test_legal_moves_come_best_first():
    field = Finder(Map(walls=[[0, 0, 1, 0]]), break_price=2, turn_length=0.5).field_to((0, 3), 2)
    assert field.legal_moves((0, 1), facing="east") == [
        ((0, 2), "break", 2, "east", 1, 1, 0),
        ((0, 0), "walk", 0, "west", 2, 4, 2),
    ]
    assert field.legal_moves((0, 1), 1) == [((0, 0), "walk", 0, "west", 1, math.inf, 0)]
