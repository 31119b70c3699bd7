"""Fields."""

import ctypes
import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _structs as c
from ._library import Handle, call, call_for_list, call_for_number, call_for_structs
from ._numbers import budget_of, real, whole
from ._picture import Drawable, Scene
from ._points import Cell, Point, cell_of, cells_of, point
from ._route import ACTIONS, Action, Route, call_for_routes
from ._sides import FACINGS, Facing, facing_of

OFFSETS: NDArray[np.intp] = np.zeros((256, 2), np.intp)
"""The change of row and of column for each of `Field.directions`. It is none but for 1 to 8."""
OFFSETS[1:9] = (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)
OFFSETS.flags.writeable = False

_CELLS_AT_ONCE = 1 << 16  # of lengths that are converted, so that they stay in the cache


class Move(NamedTuple):
    """A unit's next point, how it gets there, and what that spends. At a goal it stays, with the action "start"."""

    point: Cell
    action: Action
    price: int


class LegalMove(NamedTuple):
    """A move that a unit may make, and the totals of the field's route from there: infinity and 0 if it has none."""

    point: Cell
    action: Action
    price: int
    facing: Facing
    length: float
    rest_length: float
    rest_spent: int


class End(NamedTuple):
    """One of a field's goals, or starts."""

    number: int
    point: Cell


class Field(Drawable):
    """The answer for every cell, from one search: see `Finder.field_to` and `Finder.field_from`.

    Any number of threads may read it. After an edit of the map, or of its ends, those methods raise `StaleField`
    until `Finder.repair` has brought it up to date. Their `budget` is what a unit has left, and by default all that
    the field was made with.

    In its arrays, and in `within`, a cell whose cost or height is masked, infinite or NaN has no route, unless it is
    one of the starts. `route` and `next` still lead a unit off such a cell.
    """

    def __init__(self, handle: Handle, scene: Scene, avoided: bytes) -> None:
        self._handle, self._scene = handle, scene
        self._avoided = avoided  # which all its routes share, since a mask may be large

    def __repr__(self) -> str:
        return f"<sapper.Field of shape {self._scene.shape}>"

    def lengths(
        self, budget: float | None = None, *, dtype: DTypeLike = np.float64, out: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        """Return the length of each cell's route, or infinity where there is none.

        They go in `out` if that is given, and otherwise in a new array of a `dtype`. Either may be float32, which takes
        half the memory. Lengths too great for it raise OverflowError.
        """
        shape = self._scene.shape
        lengths = np.empty(shape, dtype) if out is None else out
        if not isinstance(lengths, np.ndarray) or lengths.dtype.kind != "f":
            raise TypeError("lengths need a NumPy array of floats, since they may be infinite")
        if lengths.shape != shape:
            raise ValueError(f"out has the shape {lengths.shape}, but the map's is {shape}")
        if lengths.dtype == np.float64 and lengths.flags.carray:
            call("sapper_field_get", self._handle, budget_of(budget), lengths, None, None)
        else:
            self._convert_lengths(budget_of(budget), lengths if lengths.ndim == 3 else lengths[np.newaxis])
        return lengths

    def _convert_lengths(self, budget: int, floors: NDArray[Any]) -> None:
        """Write the lengths by way of a few rows at a time."""
        _, height, width = floors.shape
        band = np.empty((min(math.ceil(_CELLS_AT_ONCE / width), height), width), np.float64)
        for floor, first in itertools.product(range(len(floors)), range(0, height, len(band))):
            rows = floors[floor, first : first + len(band)]
            call("sapper_field_rows", self._handle, budget, floor * height + first, len(rows), band, None)
            with np.errstate(all="ignore"):
                rows[...] = band[: len(rows)]
            if np.isfinite(band[: len(rows)][np.isinf(rows)]).any():  # which would read as no route
                raise OverflowError(f"some lengths are too great for {rows.dtype}")

    def nearest(self, budget: float | None = None) -> NDArray[np.int32]:
        """Return the number of the goal that each cell's route reaches, or of the start that it leaves, or else -1.

        A GIS calls this allocation. The numbers are those of `end_of`: from 0, in the order of the ends.
        """
        nearest = np.empty(self._scene.shape, np.int32)
        call("sapper_field_nearest", self._handle, budget_of(budget), nearest)
        return nearest

    def directions(self, budget: float | None = None) -> NDArray[np.uint8]:
        """Return the way from each cell toward its goal, or back toward its start: a GIS's back-links.

        As in ArcGIS, 0 is where a route ends, and 1 to 8 run clockwise from the next column; see `OFFSETS`. 9 is the
        next floor and 10 the one before, 11 a jump or a link, and 255 no route.

        Each is the first step of that cell's own route. Where a budget runs out, or turning costs, the rest of it
        may not be the next cell's, so follow `route` there.
        """
        directions = np.empty(self._scene.shape, np.uint8)
        call("sapper_field_directions", self._handle, budget_of(budget), directions)
        return directions

    def spent(self, budget: float | None = None) -> NDArray[np.int64]:
        """Return what each cell's route spends, or 0 where there is none."""
        spent = np.empty(self._scene.shape, np.int64)
        call("sapper_field_get", self._handle, budget_of(budget), None, spent, None)
        return spent

    def next_points(self, budget: float | None = None) -> NDArray[np.intp]:
        """Return the point that each cell moves to, in a field to goals, along an array's last axis.

        A goal, and a cell with no route, is its own next point.
        """
        xy = np.empty((*self._scene.shape, 2), np.int32)
        call("sapper_field_get", self._handle, budget_of(budget), None, None, xy)
        return cells_of(xy, self._scene.shape)

    def route(
        self, cell: Point, budget: float | None = None, *, facing: Facing | None = None, totals_only: bool = False
    ) -> Route:
        """Return the route from a cell to a goal, or from a start to the cell. Raise `NoRoute` if there is none.

        A field to goals answers for any `facing`, and by default for the one that it was made with.
        """
        name, side = (
            ("sapper_field_route", ()) if facing is None else ("sapper_field_route_facing", (facing_of(facing),))
        )
        arguments = self._handle, point(cell, self._scene.shape, "cell"), *side, budget_of(budget), bool(totals_only)
        route = call_for_routes(name, self._scene, self._scene.shape, *arguments)[0]
        route._avoided = self._avoided
        return route

    def next(self, cell: Point, budget: float | None = None) -> Move:
        """Return the move that a unit should make, in a field to goals. Raise `NoRoute` if there is none.

        A cheapest field with a `max_length` and something to spend refuses, since the moves could pass that length.
        Follow its `route`.
        """
        move = c.Move()
        call("sapper_field_next", self._handle, point(cell, self._scene.shape, "cell"), budget_of(budget), move)
        return self._move(move)

    def next_facing(self, cell: Point, facing: Facing, budget: float | None = None) -> tuple[Move, Facing]:
        """Return `next` for a unit that faces some way, and the way that it then faces, to give at the next call.

        Where turning costs, only these moves together make the shortest route.
        """
        move, side = c.Move(), ctypes.c_int64(facing_of(facing))
        at = point(cell, self._scene.shape, "cell")
        call("sapper_field_next_facing", self._handle, at, side, budget_of(budget), move)
        return self._move(move), FACINGS[side.value]

    def legal_moves(self, cell: Point, budget: float | None = None, *, facing: Facing = "any") -> list[LegalMove]:
        """Return every move that the rules and the budget allow from a cell, best first, in a field to goals."""
        arguments = self._handle, point(cell, self._scene.shape, "cell"), facing_of(facing), budget_of(budget)
        return [
            LegalMove(*self._move(m.move), FACINGS[m.facing], m.length, m.rest_length, m.rest_spent)
            for m in call_for_structs("sapper_field_legal_moves", c.LegalMove, *arguments)
        ]

    def end_of(self, cell: Point, budget: float | None = None) -> End:
        """Return the goal that a cell's route reaches, or the start that it leaves. Raise `NoRoute` if it has none."""
        end = c.End()
        call("sapper_field_end_of", self._handle, point(cell, self._scene.shape, "cell"), budget_of(budget), end)
        return End(end.number, cell_of(end.at, self._scene.shape))

    def add_end(self, cell: Point, head_start: float = 0) -> int:
        """Give the field one more goal, or start, and return its number. The field then needs `Finder.repair`.

        Its first ends are numbered from 0, and each new one takes the next. No number changes, or is used again.
        Lengths are measured from the greatest head start that the field has ever had.
        """
        at = point(cell, self._scene.shape, "cell")
        return call_for_number("sapper_field_add_end", self._handle, at, real(head_start, "head_start"))

    def remove_end(self, number: int) -> None:
        """Take away the goal, or the start, that has a number. The field then needs `Finder.repair`."""
        call("sapper_field_remove_end", self._handle, whole(number, "number"))

    def _move(self, move: c.Move) -> Move:
        return Move(cell_of(move.to, self._scene.shape), ACTIONS[move.action], move.price)

    def within(self, length: float) -> NDArray[np.intp]:
        """Return the cells whose routes are at most so long, as an array with a row for each: a movement range."""
        packed = call_for_list("sapper_field_within", ctypes.sizeof(c.Point), self._handle, real(length, "length"))
        return cells_of(np.frombuffer(packed, np.int32).reshape(-1, 2), self._scene.shape)

    def _picture(self) -> c.Picture:
        picture = self._scene.picture()
        picture.field = self._handle.number
        return picture
