"""The answers that the Go tests check against the oracle, and those of scikit-image."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from skimage.graph import MCP_Geometric, route_through_array

import sapper

CASES = json.loads((Path(__file__).parents[2] / "testdata" / "answers.json").read_text())


def snake(options):
    return {re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name): value for name, value in options.items()}


def flip(xy):
    return np.array(xy, int).reshape(-1, 2)[:, ::-1]


def raster(case, values):
    return np.array([np.inf if value is None else value for value in values]).reshape(case["height"], case["width"])


def finder_of(case):
    kinds = raster(case, case["cells"])
    costs = raster(case, case["costs"]) if "costs" in case else None
    grid = sapper.Map(walls=kinds == 1, bedrock=kinds == 2, terrain=raster(case, case["terrain"]), costs=costs)
    for start, end, *rest in case["links"]:
        grid.add_link(start[::-1], end[::-1], *rest)
    fences = flip(case["fences"])
    grid.add_fence(fences[::2], fences[1::2])
    rules = snake(case["rules"])
    rules["terrain"] = [sapper.Terrain(**terrain) for terrain in rules["terrain"]]
    return sapper.Finder(grid, **rules)


def steps_of(route):
    return [[column, row, action] for (row, column), action in zip(route.points.tolist(), route.actions, strict=True)]


def assert_route(route, want):
    assert (route.length, route.spent, steps_of(route)) == (
        pytest.approx(want["length"], rel=1e-12),
        want["spent"],
        want["steps"],
    )


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_shared_answers(case):
    finder, want, starts, goals = finder_of(case), case["answers"], flip(case["starts"]), flip(case["goals"])
    limits = snake(case["options"]) | {"avoid": flip(case["avoid"])}
    options = limits | {"within": case["within"]}

    for question in ("shortest", "cheapest", "closest"):
        if want[question] is None:
            with pytest.raises(sapper.NoRoute):
                getattr(finder, question)(starts[0], goals, **options)
        else:
            assert_route(getattr(finder, question)(starts[0], goals, **options), want[question])
    if want["tradeoffs"]:
        for route, wanted in zip(finder.tradeoffs(starts[0], goals, **options), want["tradeoffs"], strict=True):
            assert_route(route, wanted)
    trial = {(y, x): (("floor", "wall", "bedrock")[kind], terrain) for x, y, kind, terrain in case["trial"]}
    assert finder.reachable(starts[0], goals, trial=trial, **options) == want["reachable"]

    closest = finder.closest(starts[0], goals, **options)
    assert steps_of(closest.corners()) == want["corners"]
    assert_route(finder.smooth(closest), want["smooth"])
    sight = tuple(ask(starts[0], goals[0], avoid=limits["avoid"]) for ask in (finder.line_of_sight, finder.cast_ray))
    assert sight == (want["sight"]["clear"], tuple(want["sight"]["last"][::-1]))

    fields = {
        "fieldFrom": finder.field_from(starts, **limits),
        "fieldTo": finder.field_to(goals, head_starts=case["headStarts"], **options),
    }
    for name, field in fields.items():
        np.testing.assert_allclose(field.lengths(), raster(case, want[name]["lengths"]), rtol=1e-12)
        np.testing.assert_array_equal(field.spent(), raster(case, want[name]["spent"]))
    if len(starts) == 1:
        matrix = finder.matrix(starts, np.ones(finder.map.shape, bool), **limits)
        np.testing.assert_allclose(matrix.lengths[0], fields["fieldFrom"].lengths().ravel(), rtol=1e-12)
        np.testing.assert_array_equal(matrix.spent[0], want["fieldFrom"]["spent"])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("diagonals", [True, False])
def test_it_equals_scikit_image(seed, diagonals):
    random = np.random.default_rng(seed)
    costs = random.lognormal(0, seed / 2, (60, 90))
    costs[random.random(costs.shape) < 0.1] = np.inf
    costs[random.random(costs.shape) < 0.05 * (seed % 2)] = 0
    costs[:2, :2] = costs[-2:, -2:] = 1
    finder = sapper.Finder(sapper.Map(costs=costs), moves=8 if diagonals else 4, cut_corners="always", mean_cost=True)

    route = finder.shortest((0, 0), (-1, -1))
    assert route.length == pytest.approx(route_through_array(costs, (0, 0), (-1, -1), diagonals)[1], rel=1e-9)
    along, moves = costs[tuple(route.points.T)], np.diff(route.points, axis=0)
    assert np.abs(moves).max() == 1
    assert np.sum((along[1:] + along[:-1]) / 2 * np.hypot(*moves.T)) == pytest.approx(route.length, rel=1e-9)
    cumulative, _ = MCP_Geometric(costs, fully_connected=diagonals).find_costs([(0, 0)])
    np.testing.assert_allclose(finder.field_from((0, 0)).lengths(), cumulative, rtol=1e-9)
