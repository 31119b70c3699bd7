"""Many problems in one call."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _structs as c
from ._library import Handle, call
from ._numbers import UNLIMITED, clamped_wholes
from ._picture import Scene
from ._points import Points, Shape, xy_array
from ._results import Batch
from ._route import call_for_routes


class Problems(NamedTuple):
    """What differs between the problems of a batch, beside their maps. Each array has a row for each."""

    starts: NDArray[Any]
    goals: NDArray[Any]
    budgets: NDArray[Any]


def problems_of(starts: Points, goals: Points, budget: ArrayLike | None, shape: Shape, count: int | None) -> Problems:
    """Check them. Each argument has one for each problem, or one for all."""
    budgets = clamped_wholes(UNLIMITED if budget is None else budget, "budget")
    if budgets.ndim > 1:
        raise ValueError(f"budget must be one number, or one for each problem, not of shape {budgets.shape}")
    given = Problems(xy_array(starts, shape, "start"), xy_array(goals, shape, "goal"), np.atleast_1d(budgets))
    if count is None:
        count = next((len(each) for each in given if len(each) != 1), 1)
    for name, each in given._asdict().items():
        if len(each) not in (1, count):
            raise ValueError(f"there are {len(each)} {name} for {count} problems; give one for each, or one for all")
    return Problems(*(np.broadcast_to(each, (count, *each.shape[1:])) for each in given))


def view_of(array: NDArray[Any], count: int) -> c.List:
    """Return a list that is valid as long as an array is. That must be in C's order."""
    return c.List(array.ctypes.data, count)


def solve(finder: Handle, shape: Shape, scene: Scene | None, batch: c.Batch, problems: Problems, routes: bool) -> Batch:
    """Answer a batch that has all but its problems."""
    arrays, batch.count = [np.ascontiguousarray(each) for each in problems], len(problems.starts)
    batch.starts, batch.goals, batch.budgets = (view_of(each, batch.count) for each in arrays)
    lengths, spent = np.empty(batch.count, np.float64), np.empty(batch.count, np.int64)
    if not routes:
        call("sapper_search_many", finder, batch, lengths, spent, None)
        return Batch(lengths, spent, None)
    found = call_for_routes("sapper_search_many", scene, shape, finder, batch, lengths, spent)
    return Batch(lengths, spent, [route if len(route.points) else None for route in found])
