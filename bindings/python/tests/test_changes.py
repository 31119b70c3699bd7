"""Fields, repair and the index."""

import tracemalloc

import numpy as np
import pytest

import sapper


def noise(seed):
    walls = np.random.default_rng(seed).random((30, 45)) < 0.2
    walls[:3, :3] = False
    return sapper.Map(walls=walls)


def test_a_repaired_field_equals_a_new_one_even_if_the_map_gains_costs():
    grid = noise(1)
    finder = sapper.Finder(grid, moves=8)
    field = finder.field_to([(0, 0), (1, 2)], head_starts=[0, 3], avoid=(2, 2))
    for layer, key, value in [("walls", np.s_[5, :40], True), ("costs", np.s_[:4, 3], 2.5), ("costs", (9, 9), np.inf)]:
        getattr(grid, layer)[key] = value
        with pytest.raises(sapper.StaleField):
            field.lengths()
        sapper.Finder(grid, moves=8).repair(field)
        new = sapper.Finder(grid.copy(), moves=8).field_to([(0, 0), (1, 2)], head_starts=[0, 3], avoid=(2, 2))
        np.testing.assert_allclose(field.lengths(), new.lengths())


def test_the_ways_of_reading_a_field_agree():
    field = sapper.Finder(noise(2), break_price=1).field_to((0, 0), budget=3)
    lengths, following = field.lengths(budget=1), field.next_points(budget=1)
    assert (field.lengths(budget=0) > lengths).any()
    for cell in np.argwhere(np.isfinite(lengths))[1::37]:
        route, move = field.route(cell, budget=1), field.next(cell, budget=1)
        assert route.length == lengths[tuple(cell)] == field.route(cell, 1, totals_only=True).length
        assert move == (tuple(route.points[1]), route.actions[1], route.actions[1] == "break")
        assert tuple(following[tuple(cell)]) == move.point
    assert tuple(following[0, 0]) == (0, 0)
    np.testing.assert_array_equal(field.within(5), np.argwhere(field.lengths() <= 5))


def test_a_field_is_reused():
    finder = sapper.Finder(sapper.Map(shape=(1, 3)))
    field = finder.field_to((0, 0))
    assert finder.field_from((0, 2), reuse=field) is field
    assert field.lengths().tolist() == [[2, 1, 0]]
    with pytest.raises(ValueError, match="another size"):
        sapper.Finder(sapper.Map(shape=(9, 9))).field_to((0, 0), reuse=field)


def test_finders_have_their_own_costs_or_share_them():
    grid = sapper.Map(costs=[[1, 1, 1]])
    plain, wary = sapper.Finder(grid), sapper.Finder(grid, costs=[[1, 5, 1]])
    friend = sapper.Finder(grid, costs=wary.costs)
    wary.costs[0, 2] = 3
    assert [finder.shortest((0, 0), (0, 2)).length for finder in (plain, wary, friend)] == [2, 8, 8]


def test_an_index_changes_no_length_and_is_shared():
    grid = noise(3)
    plain, indexed, other = (sapper.Finder(grid, moves=8) for _ in range(3))
    index = indexed.build_index()
    other.use_index(index)
    assert (index.method, index.nbytes > 0, other.index_is_usable, plain.index_is_usable) == (
        "hub labels",
        True,
        True,
        False,
    )
    for edit in ("none", "gains costs", "opens"):
        if edit == "gains costs":
            grid.costs[1:, 10] = 4
        if edit == "opens":
            grid.walls[10] = False
        assert other.index_is_usable == (edit != "opens")
        lengths = plain.field_from((0, 0)).lengths()
        for cell in np.argwhere(np.isfinite(lengths))[::29]:
            assert other.shortest((0, 0), cell).length == pytest.approx(lengths[tuple(cell)])
    indexed.use_index(None)
    assert not indexed.index_is_usable


def test_a_matrix_has_a_row_for_each_start():
    finder = sapper.Finder(sapper.Map(costs=[[1, 2, 3, np.inf, 1]]))
    assert finder.matrix([(0, 0), (0, 2), (0, 4)]).lengths.tolist() == [
        [0, 5, np.inf],
        [3, 0, np.inf],
        [np.inf, np.inf, 0],
    ]
    assert finder.matrix([], [(0, 0)]).lengths.shape == (0, 1)


def test_a_goal_in_a_wall_is_named_diagnosed_and_snapped():
    finder = sapper.Finder(sapper.Map(walls=[[0, 0, 1, 1, 1, 0]]))
    with pytest.raises(sapper.NoRoute, match=r"no route from \(0, 0\); the goal is a wall"):
        finder.shortest((0, 0), (0, 3))
    with pytest.raises(sapper.NoRoute, match=r"a length up to 1$"):
        sapper.Finder(finder.map, break_price=1).shortest((0, 0), (0, 3), max_length=1)
    assert finder.diagnose((0, 0), (0, 3)) == ("goal is wall", 0, 2)
    assert finder.diagnose((0, 0), (0, 1), max_length=0.5) == ("too long", 1, 0)
    assert finder.diagnose((0, 0), (0, 1)).cause == "has route"
    assert (finder.snap((0, 2)), finder.snap((0, 2), avoid=(0, 1))) == ((0, 1), (0, 0))


def test_a_smoothed_route_keeps_off_what_its_query_or_its_field_avoided():
    finder, start, goal = sapper.Finder(sapper.Map(shape=(3, 5))), (1, 0), (1, 4)
    for route in finder.shortest(start, goal, avoid=(1, 2)), finder.field_to(goal, avoid=(1, 2)).route(start):
        assert finder.smooth(route).length > 4.4
    assert finder.smooth(finder.shortest(start, goal)).length == 4


def test_the_routes_of_a_field_do_not_each_copy_what_it_avoids():
    avoid = np.zeros((300, 300), bool)
    avoid[100:] = True
    field = sapper.Finder(sapper.Map(shape=avoid.shape)).field_to((0, 0), avoid=avoid)
    tracemalloc.start()
    routes = [field.route((1, column)) for column in range(20)]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert routes[-1].length == 20
    assert peak < 8 * avoid.sum()
