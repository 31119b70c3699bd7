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


def flip(xy, case):
    """Turns the library's points, whose rows run through all the floors, into indices."""
    x, y = np.array(xy, int).reshape(-1, 2).T
    return np.column_stack(np.unravel_index(y * case["width"] + x, shape_of(case)))


def shape_of(case):
    depth = case["shape"].get("depth")
    return (depth, case["height"] // depth, case["width"]) if depth else (case["height"], case["width"])


def raster(case, values):
    return np.array([np.inf if value is None else value for value in values]).reshape(shape_of(case))


def finder_of(case):
    kinds = raster(case, case["cells"])
    layers = {name: raster(case, case[name]) for name in ("terrain", "costs", "heights") if name in case}
    grid = sapper.Map(walls=kinds == 1, bedrock=kinds == 2, wrap=case["shape"].get("wrap"), **layers)
    for start, end, *rest in case["links"]:
        grid.add_link(flip(start, case), flip(end, case), *rest)
    fences = flip(case["fences"], case)
    grid.add_fence(fences[::2], fences[1::2])
    rules = snake(case["rules"])
    rules["terrain"] = [sapper.Terrain(**terrain) for terrain in rules["terrain"]]
    if "steps" in case:
        rules["steps"] = sapper.StepLayer(grid.shape, {side: raster(case, its) for side, its in case["steps"].items()})
    return sapper.Finder(grid, **rules)


def assert_steps(route, want, case):
    assert route.points.tolist() == flip([step[:2] for step in want], case).tolist()
    assert route.actions.tolist() == [step[2] for step in want]


def assert_route(route, want, case):
    assert (route.length, route.spent) == (pytest.approx(want["length"], rel=1e-12), want["spent"])
    assert route.goal == (None if want["goal"] < 0 else want["goal"])
    assert_steps(route, want["steps"], case)


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_shared_answers(case):
    finder, want = finder_of(case), case["answers"]
    starts, goals = flip(case["starts"], case), flip(case["goals"], case)
    limits = snake(case["options"]) | {"avoid": flip(case["avoid"], case)}
    options = limits | {"within": case["within"], "in_sight": case["inSight"]}

    for question in ("shortest", "cheapest", "closest"):
        if want[question] is None:
            with pytest.raises(sapper.NoRoute):
                getattr(finder, question)(starts[0], goals, **options)
        else:
            assert_route(getattr(finder, question)(starts[0], goals, **options), want[question], case)
    if want["tradeoffs"]:
        for route, wanted in zip(finder.tradeoffs(starts[0], goals, **options), want["tradeoffs"], strict=True):
            assert_route(route, wanted, case)
    kinds = "floor", "wall", "bedrock"
    trial = {tuple(flip(xy, case)[0]): (kinds[kind], terrain) for *xy, kind, terrain in case["trial"]}
    assert finder.reachable(starts[0], goals, trial=trial, **options) == want["reachable"]

    closest = finder.closest(starts[0], goals, **options)
    assert_steps(closest.corners(), want["corners"], case)
    if want["smooth"] is None:
        with pytest.raises(ValueError, match="smooth"):
            finder.smooth(closest)
    else:
        assert_route(finder.smooth(closest), want["smooth"], case)
    sight = tuple(ask(starts[0], goals[0], avoid=limits["avoid"]) for ask in (finder.line_of_sight, finder.cast_ray))
    assert sight == (want["sight"]["clear"], tuple(flip(want["sight"]["last"], case)[0]))

    fields = {
        "fieldFrom": finder.field_from(starts, **limits),
        "fieldTo": finder.field_to(goals, head_starts=case["headStarts"], **options),
    }
    has_data = np.isfinite(finder.map.costs.copy()) & np.isfinite(finder.map.heights.copy())
    for name, field in fields.items():
        counts = has_data | (name == "fieldFrom")
        lengths = np.where(counts, raster(case, want[name]["lengths"]), np.inf)
        np.testing.assert_allclose(field.lengths(), lengths, rtol=1e-12)
        np.testing.assert_array_equal(field.spent(), raster(case, want[name]["spent"]) * counts)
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


def random_costs(random, shape):
    costs = random.lognormal(0, 1, shape)
    costs[random.random(shape) < 0.15] = np.inf
    costs.flat[0] = 1
    return costs


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("diagonals", [True, False])
def test_oblong_cells_equal_scikit_images_sampling(seed, diagonals):
    random = np.random.default_rng(seed)
    costs, (height, width) = random_costs(random, (60, 90)), random.uniform(0.2, 5, 2)
    rules = {"moves": 8 if diagonals else 4, "cut_corners": "always", "mean_cost": True}
    field = sapper.Finder(sapper.Map(costs=costs), cell_width=width, cell_height=height, **rules).field_from((0, 0))
    cumulative, _ = MCP_Geometric(costs, fully_connected=diagonals, sampling=(height, width)).find_costs([(0, 0)])
    assert np.isfinite(cumulative).mean() > 0.5
    np.testing.assert_allclose(field.lengths(), cumulative, rtol=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_floors_equal_scikit_images_six_neighbours(seed):
    random = np.random.default_rng(seed)
    costs = random_costs(random, random.integers(5, 30, 3))
    vertical, height, width = sampling = tuple(random.uniform(0.2, 5, 3)) if seed % 2 else (1, 1, 1)
    rules = {"vertical": vertical, "cell_height": height, "cell_width": width, "mean_cost": True}
    finder = sapper.Finder(sapper.Map(costs=costs), **rules)
    cumulative, _ = MCP_Geometric(costs, fully_connected=False, sampling=sampling).find_costs([(0, 0, 0)])
    assert np.isfinite(cumulative).mean() > 0.5
    np.testing.assert_allclose(finder.field_from((0, 0, 0)).lengths(), cumulative, rtol=1e-9)

    farthest = np.unravel_index(np.argmax(np.where(np.isfinite(cumulative), cumulative, 0)), costs.shape)
    points = finder.shortest((0, 0, 0), farthest).points
    along, moves = costs[tuple(points.T)], np.abs(np.diff(points, axis=0))
    assert (moves.sum(axis=1) == 1).all()
    assert np.sum((along[1:] + along[:-1]) / 2 * (moves @ sampling)) == pytest.approx(cumulative[farthest], rel=1e-9)
