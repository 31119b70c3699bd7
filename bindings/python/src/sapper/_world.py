"""The place of a ROS map, or an ESRI grid, in the world."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._points import Shape


@dataclass(frozen=True)
class World:
    """Relates the cells of a ROS map to metres in the map's frame, where y points up. An ESRI grid has its own unit.

    Attributes:
        resolution: The side of a cell, in metres.
        origin: The x and y of the outer corner of the bottom left cell.
        shape: The map's rows and columns.
    """

    resolution: float
    origin: tuple[float, float]
    shape: Shape

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """Return the row and the column of the cell that holds a place, or raise IndexError."""
        right, up = (x - self.origin[0]) / self.resolution, (y - self.origin[1]) / self.resolution
        height, width = self.shape
        if not (0 <= right < width and 0 <= up < height):
            end = self.origin[0] + width * self.resolution, self.origin[1] + height * self.resolution
            raise IndexError(f"{x, y} is outside the map, which runs from {self.origin} to {end} in metres")
        return height - 1 - int(up), int(right)

    def centres(self, points: ArrayLike) -> NDArray[np.float64]:
        """Return the x and y, in metres, of the centre of a cell, or of each in an n×2 array."""
        indices = np.asarray(points, np.float64)
        rows, columns = np.moveaxis(np.where(indices <= -1, indices + self.shape, indices), -1, 0)
        in_cells = np.stack([columns + 0.5, self.shape[0] - rows - 0.5], axis=-1)
        return np.asarray(self.origin + in_cells * self.resolution)
