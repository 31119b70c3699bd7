"""A problem on each of many maps."""

import math
import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _structs as c
from ._batch import Problems, problems_of, solve, view_of
from ._finder import Finder
from ._layer import LAYERS, Name, checked, kinds_of
from ._map import Map, Wrap
from ._numbers import workers_of
from ._points import Points
from ._results import Batch
from ._rules import terms_of
from ._sides import Facing

# A stack is converted so many cells at a time, which bounds the memory. Each worker gets a few maps, however large.
_CELLS_AT_ONCE, _LEAST_FOR_A_WORKER = 1 << 22, 4


def solve_many(
    *,
    starts: Points,
    goals: Points,
    walls: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    bedrock: ArrayLike | None = None,
    heights: ArrayLike | None = None,
    terrain_numbers: ArrayLike | None = None,
    wrap: Wrap | None = None,
    budget: ArrayLike | None = None,
    cheapest: bool = False,
    max_length: float | None = None,
    within: float = 0,
    in_sight: bool = False,
    avoid: Points | None = None,
    facing: Facing = "any",
    routes: bool = False,
    workers: int | None = 1,
    **rules: Any,  # noqa: ANN401
) -> Batch:
    """Find the shortest route on each of a stack of maps, with no loop in Python.

    The first axis of an array runs over the maps, so its shape is (maps, rows, columns), or (maps, floors, rows,
    columns). Beside such a stack, an array that lacks that axis serves every map.

    The arrays and `wrap` are as in `Map`, whose `terrain` is `terrain_numbers` here. Any further keywords are the rules
    of a `Finder`. The rest are as in `Finder.shortest_many`.

    >>> solve_many(walls=[[[0, 0, 0]], [[0, 1, 0]]], starts=(0, 0), goals=(0, 2)).lengths.tolist()
    [2.0, inf]
    """
    given: dict[Name, ArrayLike | None] = {
        "walls": walls,
        "costs": costs,
        "bedrock": bedrock,
        "heights": heights,
        "terrain": terrain_numbers,
    }
    arrays = {name: np.asanyarray(values) for name, values in given.items() if values is not None}
    stacked = _shape_of_stack(arrays)
    count, shape = stacked[0], stacked[1:]
    shared: dict[str, Any] = {name: values for name, values in arrays.items() if values.ndim < len(stacked)}
    finder = Finder(Map(shape=shape, wrap=wrap, **shared), **rules)
    problems = problems_of(starts, goals, budget, shape, count)
    terms = terms_of(shape, None, max_length, within, in_sight, avoid, facing)
    batch = c.Batch(terms=terms, cheapest=bool(cheapest), workers=workers_of(workers))
    at_once = max(_CELLS_AT_ONCE // math.prod(shape), _LEAST_FOR_A_WORKER * int(workers or os.cpu_count() or 1))

    # Walls and bedrock are one layer in the library, so a shared one goes with a stack of the other.
    shared_kinds = {name: values for name, values in arrays.items() if name in shared and name in ("walls", "bedrock")}

    parts = []
    for batch.first_number in range(0, max(count, 1), at_once):
        some = slice(batch.first_number, batch.first_number + at_once)
        stacks = {name: values[some] for name, values in arrays.items() if name not in shared}
        layers = _layers(stacks | shared_kinds, shape)
        for member, values in layers.items():
            setattr(batch, member, view_of(values, values.size))
        parts.append(solve(finder._handle, shape, None, batch, Problems(*(each[some] for each in problems)), routes))
    return Batch(
        np.concatenate([part.lengths for part in parts]),
        np.concatenate([part.spent for part in parts]),
        [route for part in parts for route in part.routes or ()] if routes else None,
    )


def _shape_of_stack(arrays: dict[Name, NDArray[Any]]) -> tuple[int, ...]:
    stacked = max((values.shape for values in arrays.values()), key=len, default=())
    if len(stacked) not in (3, 4) or any(values.shape not in (stacked, stacked[1:], ()) for values in arrays.values()):
        found = ", ".join(f"{name} {values.shape}" for name, values in arrays.items()) or "no array"
        raise ValueError(
            f"solve_many needs stacks of one shape, (maps, rows, columns), but got {found}; "
            "for many routes on one map, use Finder.shortest_many"
        )
    return stacked


def _layers(arrays: dict[Name, NDArray[Any]], shape: tuple[int, ...]) -> dict[str, NDArray[Any]]:
    """Return those that differ between the maps, as the library takes them, by their members in a batch."""
    values = {name: checked(array, name) for name, array in arrays.items()}
    layers = {"kinds": kinds_of(values.pop("walls", False), values.pop("bedrock", None))}
    layers |= {name: np.asarray(array, LAYERS[name].dtype) for name, array in values.items()}
    return {member: np.require(array, None, ("C", "A")) for member, array in layers.items() if array.ndim > len(shape)}
