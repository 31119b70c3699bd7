"""What a GIS asks of a field, and a map's place in the world."""

import pickle

import numpy as np
import pytest

import sapper


def surface(seed, shape=(30, 41)):
    random = np.random.default_rng(seed)
    costs = np.ma.masked_array(random.integers(seed % 2, 4, shape), random.random(shape) < 0.15)
    ends = random.permutation(np.argwhere(~costs.mask))[:6]
    return costs, ends


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["field_to", "field_from"])
def test_back_links_lead_to_the_nearest_end_and_add_up(seed, kind):
    costs, ends = surface(seed)
    field = getattr(sapper.Finder(sapper.Map(costs=costs), moves=8, mean_cost=True), kind)(ends)
    lengths, nearest, directions = field.lengths(), field.nearest(), field.directions()
    assert (nearest.dtype, directions.dtype) == (np.int32, np.uint8)
    assert np.array_equal(np.isinf(lengths), nearest == -1)
    assert np.array_equal(np.isinf(lengths), directions == 255)
    for first in np.argwhere(nearest >= 0):
        cell, walked = tuple(first), 0
        while directions[cell]:
            step = sapper.OFFSETS[directions[cell]]
            walked += (costs[cell] + costs[tuple(cell + step)]) / 2 * np.hypot(*step)
            cell = tuple((cell + step).tolist())
        assert field.end_of(first) == (nearest[tuple(first)], cell)
        assert walked == pytest.approx(lengths[tuple(first)])


@pytest.mark.parametrize("layer", ["costs", "heights"])
def test_a_masked_cell_has_no_route_in_arrays_or_within(layer):
    values, ends = surface(1)
    field = sapper.Finder(sapper.Map(walls=values == 3, **{layer: values}), break_price=1).field_to(ends)
    masked = values.mask
    assert np.isinf(field.lengths()[masked]).all()
    assert np.isinf(field.lengths(dtype=np.float32)[masked]).all()
    assert not field.spent()[masked].any()
    assert np.array_equal(field.next_points()[masked], np.argwhere(masked))
    assert np.array_equal(field.within(5), np.argwhere(field.lengths() <= 5))
    assert field.route(np.argwhere(masked)[0]).length > 0


@pytest.mark.parametrize("shape", [(300, 400), (2, 300, 250), (1, 70000)])
def test_lengths_go_in_any_array_of_floats(shape):
    grid = sapper.Map(costs=np.random.default_rng(1).random(shape))
    field = sapper.Finder(grid, vertical=len(shape) - 2).field_to((0,) * len(shape))
    want = field.lengths()
    for out in (np.empty(shape), np.empty(shape, np.float32), np.empty(shape, ">f8"), np.empty(shape, order="F")):
        assert field.lengths(out=out) is out
        np.testing.assert_array_equal(out, want.astype(out.dtype))


def test_arrays_that_cannot_hold_the_lengths_are_refused():
    field = sapper.Finder(sapper.Map(costs=[[1, 1e40]])).field_from((0, 0))
    read_only = np.empty((1, 2))
    read_only.flags.writeable = False
    for error, words, options in [
        (OverflowError, "float32", {"dtype": np.float32}),
        (TypeError, "floats", {"dtype": int}),
        (TypeError, "floats", {"out": [[0.0, 0.0]]}),
        (ValueError, r"\(2, 1\), but", {"out": np.empty((2, 1))}),
        (ValueError, "read-only", {"out": read_only}),
    ]:
        with pytest.raises(error, match=words):
            field.lengths(**options)


def test_workers_change_nothing():
    costs, ends = surface(2, (600, 700))
    finder = sapper.Finder(sapper.Map(costs=costs), moves=8, mean_cost=True)
    alone, shared = finder.field_to(ends), finder.field_to(ends, workers=3)
    for read in (sapper.Field.lengths, sapper.Field.nearest, sapper.Field.directions):
        np.testing.assert_array_equal(read(shared), read(alone))


@pytest.mark.parametrize(
    "transform", [(30, 0, 500, 0, -20, 900), (30, 0, 500, 0, 20, 900, 0, 0, 1), (24, 12, 500, 18, -16, 900)]
)
def test_a_transform_places_the_cells_and_makes_them_oblong(transform):
    grid, (a, b, c, d, e, f) = sapper.Map(shape=(4, 5), transform=transform), transform[:6]
    x, y = a * 3.5 + b * 1.5 + c, d * 3.5 + e * 1.5 + f
    assert grid.world.cell(x, y) == (1, 3)
    assert grid.world.cell(c, f) == (0, 0)
    route = sapper.Finder(grid, moves=8).shortest((1, 3), (3, 2))
    line = pickle.loads(pickle.dumps(route)).__geo_interface__
    assert (line["type"], line["coordinates"][0]) == ("LineString", (x, y))
    on_the_ground = np.hypot(*np.diff(line["coordinates"], axis=0).T).sum()
    assert route.length * grid.world.resolution == pytest.approx(on_the_ground) == 20 + np.hypot(30, 20)
    with pytest.raises(IndexError, match="outside"):
        grid.world.cell(x + 200, y)


@pytest.mark.parametrize(
    ("transform", "words"),
    [
        ((500, 30, 0, 900, 0, -30), "GDAL"),
        ((0, 1, 0, 0, 0, 1), "GDAL"),
        ((1, 1, 0, 0, -1, 0), "rectangles"),
        ((1, 0, 0), "six numbers"),
        ((1, 0, np.nan, 0, 1, 0), "six numbers"),
    ],
)
def test_a_transform_that_could_be_misread_is_refused(transform, words):
    with pytest.raises(ValueError, match=words):
        sapper.Map(shape=(2, 2), transform=transform)


def test_a_line_has_two_points_or_more():
    finder = sapper.Finder(sapper.Map(shape=(2, 3)))
    assert finder.shortest((1, 2), (1, 2)).__geo_interface__["coordinates"] == [(2, 1), (2, 1)]
    with pytest.raises(ValueError, match="totals"):
        _ = finder.shortest((0, 0), (1, 2), totals_only=True).__geo_interface__


def test_a_notebook_gets_one_small_picture():
    finder = sapper.Finder(sapper.Map(costs=np.random.default_rng(1).uniform(1, 9, (2000, 2000))))
    route = finder.shortest((0, 0), (-1, -1))
    assert [name for name in dir(route) if name.startswith("_repr_")] == ["_repr_png_"]
    assert len(route._repr_png_()) < 1_000_000
