"""Many problems in one call, against the same ones asked singly."""

import numpy as np
import pytest

import sapper


def singly(finder, question, *arguments, **terms):
    try:
        route = getattr(finder, question)(*arguments, **terms)
    except sapper.NoRoute:
        return np.inf, 0, None
    return route.length, route.spent, route.points.tolist()


def answers(batch):
    points = [route and route.points.tolist() for route in batch.routes]
    return list(zip(batch.lengths.tolist(), batch.spent.tolist(), points, strict=True))


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("question", ["shortest", "cheapest"])
def test_pairs(question, workers):
    random = np.random.default_rng(1)
    finder = sapper.Finder(sapper.Map(walls=random.random((20, 30)) < 0.5), break_price=1)
    starts, goals, budgets = *random.integers(20, size=(2, 60, 2)), random.integers(4, size=60)
    terms = {"avoid": [(3, 3)], "max_length": 25}
    options = {"cheapest": question == "cheapest", "workers": workers, **terms}
    want = [singly(finder, question, *problem, **terms) for problem in zip(starts, goals, budgets, strict=True)]
    assert answers(finder.shortest_many(starts, goals, budgets, routes=True, **options)) == want
    lengths, _, routes = finder.shortest_many(starts, goals, budgets, **options)
    assert (lengths.tolist(), routes) == ([each[0] for each in want], None)
    assert 0 < np.isinf(lengths).sum() < 60


@pytest.mark.parametrize("shape", [(9, 13), (2, 5, 6)])
@pytest.mark.parametrize("stacked", ["walls", "bedrock", "costs", "heights", "terrain", "walls costs terrain"])
def test_stacks(stacked, shape, monkeypatch):
    monkeypatch.setattr(sapper._stacks, "_CELLS_AT_ONCE", 1000)
    random, full = np.random.default_rng(2), (30, *shape)
    layers = {
        "walls": (random.random(full) < 0.3) * 7,
        "bedrock": random.random(full) < 0.1,
        "costs": np.ma.masked_less(random.uniform(0, 5, full).astype(np.float32), 0.3),
        "heights": random.integers(3, size=full),
        "terrain": random.integers(3, size=full),
    }
    rules = {"moves": 8, "break_price": 1, "climb_length": 2, "terrain": {1: 3.0}, "vertical": len(shape) - 2}
    start, goals = (0,) * len(shape), random.integers(shape, size=(30, len(shape)))
    want = []
    for i, goal in enumerate(goals):
        grid = sapper.Map(wrap="x", **{name: stack[i if name in stacked else 0] for name, stack in layers.items()})
        want.append(singly(sapper.Finder(grid, **rules), "shortest", start, goal, 1))
    given = {name: stack if name in stacked else stack[0] for name, stack in layers.items()}
    given["terrain_numbers"] = given.pop("terrain")
    batch = sapper.solve_many(starts=start, goals=goals, budget=1, wrap="x", routes=True, workers=2, **given, **rules)
    assert answers(batch) == want


def test_no_problems():
    assert sapper.solve_many(walls=np.zeros((0, 3, 3)), starts=(0, 0), goals=[]).lengths.shape == (0,)
    assert sapper.Finder(sapper.Map(shape=(2, 2))).shortest_many((0, 0), [], routes=True).routes == []


def test_a_bad_batch_names_its_fault(monkeypatch):
    monkeypatch.setattr(sapper._stacks, "_CELLS_AT_ONCE", 1)
    costs = np.ones((9, 2, 3))
    costs[7, 1, 2] = -1
    for error, words, options in [
        (ValueError, r"problem 7: cell \(1, 2\): a cost of -1", {"costs": costs}),
        (ValueError, "2 goals for 9 problems", {"walls": costs, "goals": [(0, 0), (0, 1)]}),
        (ValueError, "shortest_many", {"walls": costs[0]}),
        (ValueError, r"walls \(9, 2, 3\), costs \(8, 2, 3\)", {"walls": costs, "costs": costs[1:]}),
        (ValueError, "problem 0: budget -1", {"walls": costs, "budget": -1}),
        (IndexError, "goal", {"walls": costs, "goals": (2, 0)}),
        (TypeError, "brake_price", {"walls": costs, "brake_price": 1}),
    ]:
        with pytest.raises(error, match=words):
            sapper.solve_many(**{"starts": (0, 0), "goals": (1, 1)} | options)


@pytest.mark.parametrize("count", [2, 40])
def test_a_route_leaves_the_best_of_several_starts(count):
    random = np.random.default_rng(count)
    finder = sapper.Finder(sapper.Map(costs=random.uniform(1, 9, (30, 30))), moves=8)
    mask = np.zeros((30, 30), bool)
    mask[tuple(random.integers(30, size=(2, count)))] = True
    want = finder.field_from(mask).route((15, 0))
    for starts in (mask, np.argwhere(mask), set(map(tuple, np.argwhere(mask))), np.argwhere(mask).tolist()):
        route = finder.shortest(starts, (15, 0))
        assert (route.length, route.points[0].tolist()) == (pytest.approx(want.length), want.points[0].tolist())
    with pytest.raises(sapper.NoRoute, match="from any start"):
        finder.cheapest(mask, (15, 0), max_length=0.5)
    with pytest.raises(ValueError, match="needs a start"):
        finder.shortest([], (0, 0))


def test_links_come_from_arrays_all_or_none():
    grid = sapper.Map(shape=(3, 4))
    grid.add_link([(0, 0), (1, -1)], (2, 2), length=[0, 2.5], price=3, closed_to=np.array([2**63, 0], np.uint64))
    want = [((0, 0), (2, 2), 0, 3, 2**63), ((1, 3), (2, 2), 2.5, 3, 0)]
    assert grid.links() == want
    for options, words in [
        ({"length": [1, -1]}, "length -1"),
        ({"price": [1, 2, 3]}, "2 links"),
        ({"price": 0.5}, "whole"),
    ]:
        with pytest.raises(ValueError, match=words):
            grid.add_link([(0, 0), (0, 1)], [(1, 1), (1, 2)], **options)
    assert grid.links() == want
