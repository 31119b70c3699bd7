"""The answers that the Go tests check against the oracle."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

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
