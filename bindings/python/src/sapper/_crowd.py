"""Crowds."""

from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _structs as c
from ._field import Field
from ._library import Handle, call, call_for_number
from ._map import Map, handle_of
from ._numbers import clamped_wholes
from ._points import Points, cells_of, xy_array
from ._route import ACTIONS
from ._sides import FACINGS, Facing, facing_of

_STATUSES = np.array(["underway", "arrived", "queued", "no route", "standing fast"])
_UNIT = np.dtype(c.Unit)


class CrowdStep(NamedTuple):
    """What a step has made of the units. Each array has an element, or a row, for each unit.

    Attributes:
        points: Where they are now.
        budgets: What they have left.
        facings: The ways that they face.
        actions: How they came there: "walk", "break", "jump" or "link", or "start" for one that stayed. After a
            "break", make that cell floor and repair the fields.
        statuses: "underway"; "arrived"; "queued", behind one that holds the cell which it is bound for;
            "no route"; or "standing fast".
        stalled: The steps since each was last nearer its goal than ever before. One whose count keeps rising while it
            is "underway" is stuck.
    """

    points: NDArray[np.intp]
    budgets: NDArray[np.int64]
    facings: NDArray[np.str_]
    actions: NDArray[np.str_]
    statuses: NDArray[np.str_]
    stalled: NDArray[np.int64]


class Crowd:
    """Moves many units on one map, a step at a time, so that no two share a cell or pass through each other.

    It promises neither the best plan nor, on every map, that each arrives. It serves one thread at a time.
    """

    def __init__(self, grid: Map) -> None:
        self._handle = Handle(call_for_number("sapper_crowd_new", handle_of(grid)), grid.shape)

    def __repr__(self) -> str:
        return f"<sapper.Crowd on a map of shape {self._handle.shape}>"

    def step(
        self,
        points: Points,
        fields: Field | Sequence[Field | None],
        budgets: ArrayLike = 0,
        *,
        ids: ArrayLike | None = None,
        facings: Facing | Sequence[Facing] = "any",
    ) -> CrowdStep:
        """Move each unit by one move, or leave it. The arguments are not changed, so pass on the results.

        Args:
            points: Where the units are, as an array with a row for each.
            fields: One from `Finder.field_to` for all, or one for each. A unit with None is never moved.
            budgets: What they have left to spend: one amount, or one for each. Infinity never runs out.
            ids: A different whole number for each, by which the crowd remembers who has waited longest. By default
                they are numbered in order, so give these if units come and go.
            facings: The ways that they face, for a Finder's `turn_length`.
        """
        shape = self._handle.shape
        xy = xy_array(points, shape, "points")
        units = np.zeros(len(xy), _UNIT)
        units["at"]["x"], units["at"]["y"] = xy.T
        _fill(units, "id", "ids", np.arange(len(xy)) if ids is None else clamped_wholes(ids, "ids"))
        _fill(units, "field", "fields", _number(fields) if isinstance(fields, Field) else list(map(_number, fields)))
        _fill(units, "budget", "budgets", clamped_wholes(budgets, "budgets"))
        sides = facing_of(facings) if isinstance(facings, str) else list(map(facing_of, facings))
        _fill(units, "facing", "facings", sides)
        call("sapper_crowd_step", self._handle, units, len(units))
        return CrowdStep(
            cells_of(np.stack([units["at"]["x"], units["at"]["y"]], axis=-1), shape),
            units["budget"].copy(),
            np.array(FACINGS)[units["facing"]],
            np.array(ACTIONS)[units["action"]],
            _STATUSES[units["status"]],
            units["stalled"].copy(),
        )

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Crowd cannot be pickled; make one in the other process")


def _number(field: Field | None) -> int:
    if field is not None and not isinstance(field, Field):
        raise TypeError(f"fields must hold a sapper.Field or None for each unit, not {type(field).__name__}")
    return 0 if field is None else field._handle.number


def _fill(units: NDArray[Any], member: str, name: str, values: ArrayLike) -> None:
    array = np.asarray(values)
    if array.shape not in ((), units.shape):
        raise ValueError(f"there are {len(units)} units, but {name} has the shape {array.shape}")
    units[member] = array
