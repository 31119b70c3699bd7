"""Races the installed package against scikit-image and Numba, and times a large surface.

Every answer of a race is checked.
"""

import math
import platform
import resource
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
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


def print_table(title: str, *rows: Sequence[str]) -> None:
    """Print Markdown. The first row is the heading."""
    heading, *lines = (f"| {' | '.join(row)} |" for row in rows)
    print(f"### {title}\n", heading, "|" + "---|" * len(rows[0]), *lines, "", sep="\n", flush=True)


def ms(seconds: float) -> str:
    """Write a time."""
    return f"{seconds * 1e3:.0f} ms"


def times(ratio: float) -> str:
    """Write a ratio."""
    return f"{ratio:#.3g}×"


def race(ours: Callable[[], ArrayLike], theirs: Callable[[], ArrayLike]) -> list[float]:
    """Check that both give the same lengths, and return their times."""
    np.testing.assert_allclose(np.asarray(ours()), np.asarray(theirs()), rtol=1e-9)
    return best_times(ours, theirs)


def race_on(costs: NDArray[np.floating | np.uint8]) -> list[list[float]]:
    """Time both from the array to a route between its corners, and to every cell's length."""
    start, goal = (0, 0), (SIDE - 1, SIDE - 1)

    def finder() -> sapper.Finder:
        return sapper.Finder(sapper.Map(costs=costs), moves=8, cut_corners="always", mean_cost=True)

    return [
        race(lambda: finder().shortest(start, goal).length, lambda: route_through_array(costs, start, goal)[1]),
        race(lambda: finder().field_from(start).lengths(), lambda: MCP_Geometric(costs).find_costs([start])[0]),
    ]


def race_on_rasters() -> None:
    """Print each raster's ratios, and then their geometric means."""
    by_raster = {name: np.array(race_on(costs)) for name, costs in rasters().items()}
    lines = ([name, *map(times, took[:, 1] / took[:, 0])] for name, took in by_raster.items())
    print_table("Rasters, one by one", ["Raster", "A route", "A field"], *lines)
    rows = []
    for job, took in zip(("A route", "A field"), np.stack(list(by_raster.values()), axis=1), strict=True):
        own, rival = np.exp(np.log(took).mean(axis=0))
        rows.append([job, ms(own), ms(rival), times(rival / own), times(min(took[:, 1] / took[:, 0]))])
    print_table("Rasters", ["Job", "Sapper", "scikit-image", "Mean", "Worst"], *rows)


def cost_surface(side: int = 4000, sources: int = 200) -> None:
    """Time all three outputs, from the array on. The memory is right only if nothing larger has run before."""
    random = np.random.default_rng(1)
    costs, starts = random.random((side, side)), random.integers(side, size=(sources, 2))
    costs += 1
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    def surface(workers: int) -> NDArray[np.float64]:
        time.sleep(2)  # for the memory to go back
        marks = [time.perf_counter()]

        def marked(result: _Result) -> _Result:
            marks.append(time.perf_counter())
            return result

        finder = marked(sapper.Finder(sapper.Map(costs=costs), moves=8, cut_corners="one", mean_cost=True))
        field = marked(finder.field_from(starts, workers=workers))
        _ = marked(field.lengths(dtype=np.float32)), marked(field.nearest()), marked(field.directions())
        return np.append(np.diff(marks), marks[-1] - marks[0])

    rows = []
    for workers in (1, 2):
        first = surface(workers)
        kibibytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
        medians = np.median([first, *(surface(workers) for _ in range(ROUNDS - 1))], axis=0)
        rows.append([str(workers), *map(ms, medians), f"{kibibytes * 1024 / 1e6:.0f} MB" if workers == 1 else ""])
    heading = ["Workers", "The map", "The search", "`lengths`", "`nearest`", "`directions`", "In all", "Memory"]
    print_table("A cost surface", heading, *rows)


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


def batch(name: str, density: float, is_far: bool, count: int = 100_000, side: int = 32) -> list[str]:
    """Race solve_many against that."""
    random = np.random.default_rng(1)
    stack = random.random((count, side, side), np.float32) < density
    goals = np.full((count, 2), side - 1) if is_far else random.integers(side, size=(count, 2))

    def ours(workers: int = 1) -> NDArray[np.float64]:
        return sapper.solve_many(walls=stack, starts=(0, 0), goals=goals, workers=workers).lengths

    (shared,) = best_times(lambda: ours(2))
    own, rival = race(ours, lambda: breadth_first(stack, goals))
    return [name, ms(own), ms(rival), times(rival / own), ms(shared)]


if __name__ == "__main__":
    cost_surface()
    print_table(
        "Many maps",
        ["Maps", "`solve_many`", "Numba", "Ratio", "Two workers"],
        batch("a fifth walls, to the far corner", 0.2, is_far=True),
        batch("a fifth walls, to any cell", 0.2, is_far=False),
        batch("two fifths walls, so that most searches end at once", 0.4, is_far=False),
    )
    race_on_rasters()
    versions = (f"{name} {version(name)}" for name in ("scikit-image", "Numba"))
    print_table("Versions", ["Python"], [", ".join([platform.python_version(), *versions])])
