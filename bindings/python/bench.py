"""Races the installed package against scikit-image and Numba, and times a short query and a large surface.

Every answer of a race is checked.
"""

import math
import resource
import time
from collections.abc import Callable
from typing import TypeVar

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray
from skimage.graph import MCP_Geometric, route_through_array

import sapper

SIDE = 1000
ROUNDS = 5

_Result = TypeVar("_Result")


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


def cost_surface(side: int = 4000, sources: int = 200) -> None:
    """Time all three outputs, from the array on. The memory is right only if nothing larger has run before."""
    random = np.random.default_rng(1)
    costs, starts = random.random((side, side)), random.integers(side, size=(sources, 2))
    costs += 1
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    def surface(workers: int) -> None:
        marks = [time.perf_counter()]

        def marked(result: _Result) -> _Result:
            marks.append(time.perf_counter())
            return result

        finder = marked(sapper.Finder(sapper.Map(costs=costs), moves=8, cut_corners="one", mean_cost=True))
        field = marked(finder.field_from(starts, workers=workers))
        _ = marked(field.lengths(dtype=np.float32)), marked(field.nearest()), marked(field.directions())
        cells = " | ".join(f"{seconds * 1e3:.0f} ms" for seconds in (*np.diff(marks), marks[-1] - marks[0]))
        print(f"| {workers} | {cells} |")

    print("| Workers | The map | The search | `lengths` | `nearest` | `directions` | In all |")
    surface(1)
    kibibytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(f"Beside the costs, that took {kibibytes * 1024 / 1e6:.0f} MB")
    time.sleep(2)  # for the memory to go back
    surface(2)


@numba.njit  # type: ignore[untyped-decorator]
def breadth_first(stack: NDArray[np.bool], goals: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return the length from the top left of each map to its goal, as a researcher would write it."""
    count, height, width = stack.shape
    lengths, steps, queue = (
        np.full(count, np.inf),
        np.empty((height, width), np.int32),
        np.empty((height * width, 2), np.int32),
    )
    for i in range(count):
        steps[:], steps[0, 0], queue[0], first, end = -1, 0, 0, 0, 1
        while first < end and steps[goals[i, 0], goals[i, 1]] < 0:
            row, column, first = np.int64(queue[first, 0]), np.int64(queue[first, 1]), first + 1
            for y, x in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
                if 0 <= y < height and 0 <= x < width and steps[y, x] < 0 and not stack[i, y, x]:
                    steps[y, x], queue[end, 0], queue[end, 1], end = steps[row, column] + 1, y, x, end + 1
        if steps[goals[i, 0], goals[i, 1]] >= 0:
            lengths[i] = steps[goals[i, 0], goals[i, 1]]
    return lengths


def batch(name: str, density: float, is_far: bool, count: int = 100_000, side: int = 32) -> None:
    """Race solve_many against that."""
    random = np.random.default_rng(1)
    stack = random.random((count, side, side), np.float32) < density
    goals = np.full((count, 2), side - 1) if is_far else random.integers(side, size=(count, 2))

    def ours(workers: int = 1) -> NDArray[np.float64]:
        return sapper.solve_many(walls=stack, starts=(0, 0), goals=goals, workers=workers).lengths

    (shared,) = best_times(lambda: ours(2))
    print(f"| {name} | {race(ours, lambda: breadth_first(stack, goals))} | {shared * 1e3:.0f} ms |")


if __name__ == "__main__":
    cost_surface()
    print("\n| 100,000 maps | `solve_many` | Numba | Ratio | Two workers |")
    batch("a fifth walls, corner to corner", 0.2, is_far=True)
    batch("a fifth walls, to any cell", 0.2, is_far=False)
    batch("two fifths walls, so that few have a route", 0.4, is_far=False)
    print()
    print("| Raster | A route | scikit-image | Ratio | A field | scikit-image | Ratio |")
    for name, costs in rasters().items():
        row(name, costs)
    short_query()
