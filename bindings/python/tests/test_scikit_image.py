"""The answers of scikit-image."""

import numpy as np
import pytest
from skimage.graph import MCP_Geometric, route_through_array

import sapper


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
