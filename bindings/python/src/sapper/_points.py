"""Points at the edge. In Python they are (row, column) or (floor, row, column).

In the library they are x,y, and the floors lie one below another, as they do in an array's memory.
"""

import ctypes
import math
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _structs as c
from ._numbers import check_whole, numbers, whole

Shape: TypeAlias = tuple[int, ...]
"""Rows and columns, or floors, rows and columns."""
Cell: TypeAlias = tuple[int, ...]
"""A point as it is returned."""
Point: TypeAlias = Sequence[SupportsIndex] | NDArray[Any]
"""A row and a column, after the floor if the map has floors. A negative one counts from the end, as in NumPy."""
Points: TypeAlias = Point | Iterable[Point]
"""One point, some points, an array with a row for each, or a boolean array of the map's shape."""

_FORMS = {2: "(row, column) pair", 3: "(floor, row, column) triple"}


def shape_of(given: Shape) -> Shape:
    """Return the shape of a map."""
    if not isinstance(given, Sequence | np.ndarray) or len(given) not in _FORMS:
        raise TypeError(f"shape must be (rows, columns) or (floors, rows, columns), not {given!r}")
    return tuple(whole(side, "shape", 0) for side in given)


def width_and_height(shape: Shape) -> tuple[int, int]:
    """Return a map's size in the library."""
    return shape[-1], whole(math.prod(shape[:-1]), "the number of rows")


def check_floors(shape: Shape, other: Shape, name: str) -> None:
    """Refuse another shape where either has floors, since the library compares only the count of all their rows."""
    if shape != other and 3 in (len(shape), len(other)):
        raise ValueError(f"the shape of {name} is {other}, but the map's is {shape}")


def indices(given: Point, axes: int, name: str) -> Cell:
    """Return a point's numbers, wherever it lies."""
    if type(given) is tuple and len(given) == axes == 2 and type(given[0]) is type(given[1]) is int:
        return given[0], given[1]  # the commonest kind, which needs no more checks
    parts = given[0] if isinstance(given, np.ndarray) and given.shape == (1, axes) else given
    try:
        if axes == 2:
            row, column = parts
        else:
            floor, row, column = parts
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a {_FORMS[axes]}, not {given!r}") from None
    row, column = whole(row, name), whole(column, name)
    return (row, column) if axes == 2 else (whole(floor, name), row, column)


def point(given: Point, shape: Shape, name: str) -> c.Point:
    """Return a cell of the map."""
    cell = indices(given, len(shape), name)
    if len(shape) == 2:
        (row, column), (height, width) = cell, shape
        if -height <= row < height and -width <= column < width:
            return c.Point(column % width, row % height)
    elif all(-side <= index < side for index, side in zip(cell, shape, strict=True)):
        (floor, row, column), (depth, height, width) = cell, shape
        return c.Point(column % width, floor % depth * height + row % height)
    raise IndexError(f"{name} {cell} is outside the map, whose shape is {shape}")


def xy_array(given: Points, shape: Shape, name: str) -> NDArray[np.int32]:
    """Return cells of the map as an n×2 array of x and y."""
    axes = len(shape)
    if (
        isinstance(given, tuple)
        and len(given) == axes
        and all(isinstance(x, np.ndarray) and x.ndim == 1 for x in given)
    ):
        raise TypeError(
            f"{name} is a tuple of {axes} arrays, which could be points, or rows and columns as from numpy.where; "
            "give a list of points, or the mask itself"
        )
    # NumPy would take a set or a generator for one object.
    listed: Any = list(given) if isinstance(given, Iterable) and not hasattr(given, "__array__") else given
    array = numbers(listed, name)
    if array.dtype == bool and array.size:
        if array.shape != shape:
            raise ValueError(f"{name} is a mask of shape {array.shape}, but the map's is {shape}")
        array = np.argwhere(array)
    if array.shape != (0,) and (array.ndim not in (1, 2) or array.shape[-1] != axes):
        hint = "; a mask must be of booleans, as in array != 0" if array.shape == shape else ""
        raise ValueError(f"{name} must be {_FORMS[axes]}s, not an array of shape {array.shape}{hint}")
    check_whole(array, name)
    array = array.reshape(-1, axes)
    outside = ((array < np.negative(shape)) | (array >= shape)).any(axis=1)
    if outside.any():
        point(array[outside][0], shape, name)
    cells = array.astype(np.intp) % shape
    if axes == 3:
        cells[:, 1] += cells[:, 0] * shape[1]
    return cells[:, :-3:-1].astype(np.int32, order="C")


def pack(given: Points | None, shape: Shape, name: str) -> bytes:
    """Return cells of the map as the library lays them out."""
    if given is None:
        return b""
    if _is_one_point(given, len(shape)):  # which is quicker without NumPy
        return bytes(point(given, shape, name))  # type: ignore[arg-type]
    return xy_array(given, shape, name).tobytes()


def packed_list(packed: bytes) -> c.List:
    """Return packed cells as a list for the library."""
    return c.List(packed, len(packed) // ctypes.sizeof(c.Point))


def point_list(given: Points | None, shape: Shape, name: str) -> c.List:
    """Return cells of the map as a list for the library."""
    return packed_list(pack(given, shape, name))


def is_several(given: Points) -> bool:
    """Return whether what was given is a collection of points, or a mask. Anything else must be one point."""
    if isinstance(given, (tuple, list)):
        return not given or (type(given[0]) is not int and np.ndim(given[0]) > 0)
    return isinstance(given, (Set, Iterator)) or np.ndim(given) > 1  # type: ignore[arg-type]


def _is_one_point(given: Points, axes: int) -> bool:
    if isinstance(given, np.ndarray):
        return given.shape == (axes,)
    return isinstance(given, (tuple, list)) and len(given) == axes and isinstance(given[0], (int, np.integer))


def list_of(array: NDArray[Any]) -> c.List:
    """Return a list whose items are an array's rows."""
    return c.List(array.tobytes(), len(array))


def cell_of(xy: c.Point, shape: Shape) -> Cell:
    """Return a point that came from the library."""
    return (*divmod(xy.y, shape[1]), xy.x) if len(shape) == 3 else (xy.y, xy.x)


def cells_of(xy: NDArray[np.int32], shape: Shape) -> NDArray[np.intp]:
    """Return points that came from the library, in an array whose last axis begins with x and y."""
    if len(shape) == 3:
        return np.stack([*np.divmod(xy[..., 1], shape[1]), xy[..., 0]], axis=-1).astype(np.intp)
    return xy[..., 1::-1].astype(np.intp, order="C")
