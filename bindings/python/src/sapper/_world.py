"""The place of a map in the world."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._numbers import numbers
from ._points import Shape


@dataclass(frozen=True)
class World:
    """Relates cells to places: metres in a ROS map's frame, where y points up, or the unit of a raster.

    Attributes:
        resolution: The width of a cell, in metres, and so what a length of 1 spans.
        origin: The x and y of the outer corner of the bottom left cell.
        shape: The rows and columns of the map, or of each floor. They all lie in the same place.
        resolution_y: The height of an oblong cell, or None for a square one.
        transform: The six numbers that a `Map` was given, or None.
        from_top: A place on the line between two rows is in the lower, as GDAL has it for an ESRI grid.
    """

    resolution: float
    origin: tuple[float, float]
    shape: Shape
    resolution_y: float | None = None
    transform: tuple[float, ...] | None = None
    from_top: bool = field(default=False, compare=False)

    @property
    def _sides(self) -> tuple[float, float]:
        return self.resolution, self.resolution_y or self.resolution

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """Return the row and the column of the cell that holds a place, or raise IndexError."""
        if np.size(x) != 1 or np.size(y) != 1:
            raise TypeError("cell takes the x and y of one place; call it for each")
        (height, width), (row, column) = self.shape, self._index(x, y)
        if not (0 <= row < height and 0 <= column < width):
            end = tuple(self._places(np.array(0), np.array(width)).tolist())
            raise IndexError(f"{x, y} is outside the map, which runs from {self.origin} to {end}")
        return int(row), int(column)

    def _index(self, x: float, y: float) -> tuple[float, float]:
        """Return a place in rows and columns. On an edge between two, it goes as Nav2 has it, or else as GDAL."""
        if self.transform is None:
            up = (y - self.origin[1]) / self._sides[1]
            row = self.shape[0] - 1 - float(np.floor(up))
            if self.from_top and up >= 0:  # The bottom edge is inside too.
                top = self.origin[1] + self.shape[0] * self._sides[1]
                row = min((top - y) / self._sides[1], self.shape[0] - 1)
            return row, (x - self.origin[0]) / self.resolution
        a, b, c, d, e, f = self.transform
        return (b * (x - c) + e * (y - f)) / (b * b + e * e), (a * (x - c) + d * (y - f)) / (a * a + d * d)

    def centres(self, points: ArrayLike) -> NDArray[np.float64]:
        """Return the x and y of the centre of a cell, or of each in an array of points."""
        indices = np.asarray(points, np.float64)[..., -2:]
        rows, columns = np.moveaxis(np.where(indices <= -1, indices + self.shape, indices), -1, 0)
        return self._places(rows + 0.5, columns + 0.5)

    def _places(self, rows: NDArray[Any], columns: NDArray[Any]) -> NDArray[np.float64]:
        if self.transform is None:
            return np.asarray(self.origin + np.stack([columns, self.shape[0] - rows], axis=-1) * self._sides)
        a, b, c, d, e, f = self.transform
        return np.stack([a * columns + b * rows + c, d * columns + e * rows + f], axis=-1)


def world_of(transform: Iterable[float], shape: Shape) -> World:
    """Return that of an affine transform, whose numbers are in rasterio's order."""
    given = numbers(list(transform), "transform").ravel().tolist()
    if len(given) < 6 or given[6:] not in ([], [0, 0, 1]) or not all(map(math.isfinite, given)):
        raise ValueError(f"transform must be an Affine, or its first six numbers, not {transform!r}")
    a, b, c, d, e, f = map(float, given[:6])
    width, height = math.hypot(a, d), math.hypot(b, e)
    # GDAL's order puts the height of a cell last, and a 0 in its place. A map on its side could be read either way.
    if e == 0 or width == 0 or abs(a * b + d * e) > _ROUNDING * width * height:
        raise ValueError(
            f"the transform {a, b, c, d, e, f} does not give upright or tilted rectangles; "
            "if its numbers are in GDAL's order, give Affine.from_gdal(*numbers)"
        )
    oblong = None if math.isclose(width, height, rel_tol=_ROUNDING) else height
    return World(width, (c + b * shape[0], f + e * shape[0]), shape, oblong, (a, b, c, d, e, f))


_ROUNDING = 1e-9  # of a transform that was worked out from a raster's bounds
