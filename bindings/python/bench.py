"""Races the installed package against scikit-image, and times a short query. Every answer is checked."""

import math
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from skimage.graph import MCP_Geometric, route_through_array

import sapper

SIDE = 1000
ROUNDS = 5


def rasters() -> dict[str, NDArray[np.floating | np.uint8]]:
    """Return costs of several kinds, from smooth to noisy."""
    random = np.random.default_rng(1)
    rows, columns = np.indices((SIDE, SIDE))
    waves = [np.sin(rows / a + columns / b) for a, b in random.uniform(3, 30, (4, 2)) * random.choice([-1, 1], (4, 2))]
    hills = 5 + np.sum(waves, axis=0)
    lakes = np.where(hills < 3.5, np.inf, hills)
    lakes[:8, :8] = lakes[-8:, -8:] = 5
    return {
        "smooth, 1 to 9": hills,
        "the same in float32, Fortran order": np.asfortranarray(hills, np.float32),
        "the same with lakes": lakes,
        "noise, 1 to 10": random.uniform(1, 10, (SIDE, SIDE)),
        "noise, 0 to 1": random.random((SIDE, SIDE)),
        "the same with a quarter zeros": random.random((SIDE, SIDE)) * (random.random((SIDE, SIDE)) >= 0.25),
        "noise in bytes": random.integers(0, 256, (SIDE, SIDE), np.uint8),
        "log-normal noise": random.lognormal(0, 2, (SIDE, SIDE)),
        "a Gaussian, with tails of 10⁻⁴³": np.exp(-((rows - SIDE / 2) ** 2 + (columns - SIDE / 2) ** 2) / (2 * 50**2)),
    }


def best_times(*jobs: Callable[[], object], rounds: int = ROUNDS) -> list[float]:
    """Return each job's least time in seconds, over interleaved rounds."""
    best = [math.inf] * len(jobs)
    for _ in range(rounds):
        for i, job in enumerate(jobs):
            began = time.perf_counter()
            job()
            best[i] = min(best[i], time.perf_counter() - began)
    return best


def race(ours: Callable[[], ArrayLike], theirs: Callable[[], ArrayLike]) -> str:
    """Check that both give the same lengths, and return their times and ratio as cells of a table."""
    np.testing.assert_allclose(np.asarray(ours()), np.asarray(theirs()), rtol=1e-9)
    own, rival = best_times(ours, theirs)
    return f"{own * 1e3:.0f} ms | {rival * 1e3:.0f} ms | {rival / own:.1f}×"


def row(name: str, costs: NDArray[np.floating | np.uint8]) -> None:
    """Time both from the array to a route between its corners, and to every cell's length."""
    start, goal = (0, 0), (SIDE - 1, SIDE - 1)

    def finder() -> sapper.Finder:
        return sapper.Finder(sapper.Map(costs=costs), moves=8, cut_corners="always", mean_cost=True)

    route = race(lambda: finder().shortest(start, goal).length, lambda: route_through_array(costs, start, goal)[1])
    field = race(lambda: finder().field_from(start).lengths(), lambda: MCP_Geometric(costs).find_costs([start])[0])
    print(f"| {name} | {route} | {field} |")


def short_query() -> None:
    """Time all of a query ten steps long, which bounds what Python adds."""
    finder, repeats = sapper.Finder(sapper.Map(shape=(SIDE, SIDE))), 2000
    (seconds,) = best_times(lambda: sum(finder.shortest((5, 5), (10, 10)).length for _ in range(repeats)), rounds=20)
    print(f"\nA query of ten steps, with its points: {seconds / repeats * 1e6:.1f} µs")


if __name__ == "__main__":
    print("| Raster | A route | scikit-image | Ratio | A field | scikit-image | Ratio |")
    for name, costs in rasters().items():
        row(name, costs)
    short_query()
