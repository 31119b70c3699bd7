"""Fields."""

import ctypes
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _structs as c
from ._library import Handle, call, call_for_list
from ._numbers import budget_of, real
from ._picture import Drawable, Scene
from ._points import Point, point, row_and_column, rows_and_columns
from ._route import ACTIONS, Action, Route, call_for_routes


class Move(NamedTuple):
    """A unit's next point, how it gets there, and what that spends. At a goal it stays, with the action "start"."""

    point: tuple[int, int]
    action: Action
    price: int


class Field(Drawable):
    """The answer for every cell, from one search: see `Finder.field_to` and `Finder.field_from`.

    Any number of threads may read it. After an edit of the map its methods raise `StaleField`, until
    `Finder.repair` has brought it up to date. Their `budget` is what a unit has left, and by default all that
    the field was made with.
    """

    def __init__(self, handle: Handle, scene: Scene, avoided: bytes) -> None:
        self._handle, self._scene = handle, scene
        self._avoided = avoided  # which all its routes share, since a mask may be large

    def __repr__(self) -> str:
        return f"<sapper.Field of shape {self._scene.shape}>"

    def lengths(self, budget: float | None = None) -> NDArray[np.float64]:
        """Return the length of each cell's route, or infinity where there is none."""
        lengths = np.empty(self._scene.shape, np.float64)
        call("sapper_field_get", self._handle, budget_of(budget), lengths, None, None)
        return lengths

    def spent(self, budget: float | None = None) -> NDArray[np.int64]:
        """Return what each cell's route spends, or 0 where there is none."""
        spent = np.empty(self._scene.shape, np.int64)
        call("sapper_field_get", self._handle, budget_of(budget), None, spent, None)
        return spent

    def next_points(self, budget: float | None = None) -> NDArray[np.intp]:
        """Return the point that each cell moves to, in a field to goals, as an array of rows×columns×2.

        A goal, and a cell with no route, is its own next point.
        """
        xy = np.empty((*self._scene.shape, 2), np.int32)
        call("sapper_field_get", self._handle, budget_of(budget), None, None, xy)
        return rows_and_columns(xy)

    def route(self, cell: Point, budget: float | None = None, *, totals_only: bool = False) -> Route:
        """Return the route from a cell to a goal, or from a start to the cell. Raise `NoRoute` if there is none."""
        arguments = self._handle, point(cell, self._scene.shape, "cell"), budget_of(budget), bool(totals_only)
        route = call_for_routes("sapper_field_route", self._scene, *arguments)[0]
        route._avoided = self._avoided
        return route

    def next(self, cell: Point, budget: float | None = None) -> Move:
        """Return the move that a unit should make, in a field to goals. Raise `NoRoute` if there is none.

        A cheapest field with a `max_length` and something to spend refuses, since the moves could pass that length.
        Follow its `route`.
        """
        move = c.Move()
        call("sapper_field_next", self._handle, point(cell, self._scene.shape, "cell"), budget_of(budget), move)
        return Move(row_and_column(move.to), ACTIONS[move.action], move.price)

    def within(self, length: float) -> NDArray[np.intp]:
        """Return the cells whose routes are at most so long, as an n×2 array: a movement range."""
        packed = call_for_list("sapper_field_within", ctypes.sizeof(c.Point), self._handle, real(length, "length"))
        return rows_and_columns(np.frombuffer(packed, np.int32).reshape(-1, 2))

    def _picture(self) -> c.Picture:
        picture = self._scene.picture()
        picture.field = self._handle.number
        return picture
