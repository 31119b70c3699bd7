"""Points at the edge. In Python they are (row, column), and in the library x,y."""

import ctypes
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _structs as c
from ._numbers import check_whole, numbers, whole

Shape: TypeAlias = tuple[int, int]
Point: TypeAlias = Sequence[SupportsIndex] | NDArray[Any]
"""A row and a column. A negative one counts from the end, as in NumPy."""
Points: TypeAlias = Point | Iterable[Point]
"""One point, some points, an n×2 array, or a boolean array of the map's shape."""


def pair(given: Point, name: str) -> tuple[int, int]:
    """Return a row and a column, wherever they lie."""
    try:
        row, column = given[0] if isinstance(given, np.ndarray) and given.shape == (1, 2) else given
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a (row, column) pair, not {given!r}") from None
    return whole(row, name), whole(column, name)


def point(given: Point, shape: Shape, name: str) -> c.Point:
    """Return a cell of the map."""
    (row, column), (height, width) = pair(given, name), shape
    if not (-height <= row < height and -width <= column < width):
        raise IndexError(f"{name} {row, column} is outside the map, whose shape is {shape}")
    return c.Point(column % width, row % height)


def xy_array(given: Points, shape: Shape, name: str) -> NDArray[np.int32]:
    """Return cells of the map as an n×2 array of x and y."""
    if isinstance(given, tuple) and len(given) == 2 and all(isinstance(x, np.ndarray) and x.ndim == 1 for x in given):
        raise TypeError(
            f"{name} is a tuple of two arrays, which could be two points, or rows and columns as from numpy.where; "
            "give a list of points, or the mask itself"
        )
    # NumPy would take a set or a generator for one object.
    listed: Any = list(given) if isinstance(given, Iterable) and not hasattr(given, "__array__") else given
    array = numbers(listed, name)
    if array.dtype == bool and array.size:
        if array.shape != shape:
            raise ValueError(f"{name} is a mask of shape {array.shape}, but the map's is {shape}")
        array = np.argwhere(array)
    if array.shape != (0,) and (array.ndim not in (1, 2) or array.shape[-1] != 2):
        raise ValueError(f"{name} must be (row, column) pairs, not an array of shape {array.shape}")
    check_whole(array, name)
    array = array.reshape(-1, 2)
    outside = ((array < np.negative(shape)) | (array >= shape)).any(axis=1)
    if outside.any():
        point(array[outside][0], shape, name)
    return (array.astype(np.intp) % shape)[:, ::-1].astype(np.int32, order="C")


def pack(given: Points | None, shape: Shape, name: str) -> bytes:
    """Return cells of the map as the library lays them out."""
    if given is None:
        return b""
    if _is_one_point(given):  # which is quicker without NumPy
        return bytes(point(given, shape, name))  # type: ignore[arg-type]
    return xy_array(given, shape, name).tobytes()


def packed_list(packed: bytes) -> c.List:
    """Return packed cells as a list for the library."""
    return c.List(packed, len(packed) // ctypes.sizeof(c.Point))


def point_list(given: Points | None, shape: Shape, name: str) -> c.List:
    """Return cells of the map as a list for the library."""
    return packed_list(pack(given, shape, name))


def _is_one_point(given: Points) -> bool:
    if isinstance(given, np.ndarray):
        return given.shape == (2,)
    return isinstance(given, (tuple, list)) and len(given) == 2 and isinstance(given[0], (int, np.integer))


def list_of(array: NDArray[Any]) -> c.List:
    """Return a list whose items are an array's rows."""
    return c.List(array.tobytes(), len(array))


def row_and_column(xy: c.Point) -> tuple[int, int]:
    """Return a point that came from the library."""
    return xy.y, xy.x


def rows_and_columns(xy: NDArray[np.int32]) -> NDArray[np.intp]:
    """Return points that came from the library, in an array whose last axis begins with x and y."""
    return xy[..., 1::-1].astype(np.intp, order="C")
