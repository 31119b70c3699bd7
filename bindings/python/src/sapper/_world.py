"""The place of a ROS map, or an ESRI grid, in the world."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._points import Shape


@dataclass(frozen=True)
class World:
    """Relates the cells of a ROS map to metres in the map's frame, where y points up. An ESRI grid has its own unit.

    Attributes:
        resolution: The width of a cell, in metres, and so what a length of 1 spans.
        origin: The x and y of the outer corner of the bottom left cell.
        shape: The rows and columns of the map, or of each floor. They all lie in the same place.
        resolution_y: The height of an oblong cell, or None for a square one.
    """

    resolution: float
    origin: tuple[float, float]
    shape: Shape
    resolution_y: float | None = None

    @property
    def _sides(self) -> tuple[float, float]:
        return self.resolution, self.resolution_y or self.resolution

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """Return the row and the column of the cell that holds a place, or raise IndexError."""
        (height, width), (cell_width, cell_height) = self.shape, self._sides
        right, up = (x - self.origin[0]) / cell_width, (y - self.origin[1]) / cell_height
        if not (0 <= right < width and 0 <= up < height):
            end = self.origin[0] + width * cell_width, self.origin[1] + height * cell_height
            raise IndexError(f"{x, y} is outside the map, which runs from {self.origin} to {end} in metres")
        return height - 1 - int(up), int(right)

    def centres(self, points: ArrayLike) -> NDArray[np.float64]:
        """Return the x and y, in metres, of the centre of a cell, or of each in an array of points."""
        indices = np.asarray(points, np.float64)[..., -2:]
        rows, columns = np.moveaxis(np.where(indices <= -1, indices + self.shape, indices), -1, 0)
        in_cells = np.stack([columns + 0.5, self.shape[0] - rows - 0.5], axis=-1)
        return np.asarray(self.origin + in_cells * self._sides)
