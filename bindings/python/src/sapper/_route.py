"""Routes."""

import ctypes
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _structs as c
from ._library import address_of, bytes_of, call, free
from ._picture import Drawable, Scene
from ._points import Shape, cells_of, packed_list

Action: TypeAlias = Literal["start", "walk", "break", "jump", "link"]

ACTIONS: tuple[Action, ...] = ("start", "walk", "break", "jump", "link")
_STEP_BYTES = 12


class Route(Drawable):
    """A way from a start to a goal. It keeps its map, to draw itself on.

    Attributes:
        length: The sum of its moves' lengths.
        spent: The sum of their prices.
        points: An n×2 array of rows and columns, or n×3 with floors. It has both ends, and is empty if only the
            totals were asked for.
        goal: The number of the goal that it reached, from 0. It is None if there are several and it has no points,
            or if `Finder.closest` fell short.
    """

    __slots__ = ("_avoided", "_hex", "_scene", "_shape", "_steps", "_world", "goal", "length", "points", "spent")

    def __init__(self, returned: c.Route, scene: Scene | None, shape: Shape) -> None:
        self.length: float = returned.length
        self.spent: int = returned.spent
        self.goal: int | None = None if returned.goal < 0 else returned.goal
        self._hex: int = returned.hex
        self._steps = np.frombuffer(bytes_of(returned.steps, _STEP_BYTES), np.int32).reshape(-1, 3)
        self.points: NDArray[np.intp] = cells_of(self._steps, shape)
        self._avoided = bytes_of(returned.avoided, ctypes.sizeof(c.Point))
        self._scene, self._shape, self._world = scene, shape, scene.world if scene else None

    @property
    def actions(self) -> NDArray[np.str_]:
        """How each point is reached: "start", "walk", "break", "jump" or "link"."""
        return np.array(ACTIONS)[self._steps[:, 2]]

    def corners(self) -> "Route":
        """Return the route with only its ends, its turns, and where one action gives way to another."""
        corners = call_for_routes("sapper_corners", self._scene, self._shape, self._struct())[0]
        corners._world = self._world
        return corners

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """Its line through the centres of the cells, in GeoJSON's form, as Shapely and GeoPandas take it.

        On a map with no `world`, x is the column and y the row.
        """
        if not len(self.points):
            raise ValueError("the route has no line, since only its totals were asked for")
        places = self._world.centres(self.points) if self._world else self.points[:, :-3:-1].astype(float)
        coordinates = list(map(tuple, places.tolist()))
        return {"type": "LineString", "coordinates": coordinates * (2 if len(coordinates) == 1 else 1)}

    def __repr__(self) -> str:
        return f"<sapper.Route of length {self.length:.10g}, spent {self.spent}, {len(self.points)} points>"

    def _struct(self) -> c.Route:
        """Return the route for the library, which is valid as long as this object."""
        steps = c.List(self._steps.ctypes.data, len(self._steps))
        goal = -1 if self.goal is None else self.goal
        return c.Route(self.length, self.spent, self._hex, steps, packed_list(self._avoided), goal)

    def _picture(self) -> c.Picture | None:
        return Curve([self])._picture()

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """Leave the map behind, so that a worker process can return routes."""
        state = {name: getattr(self, name) for name in self.__slots__}
        return None, state | {"_scene": None}

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        self._shape, self._world, self.goal = (), None, None  # for a pickle of a release that had none of these
        for name, value in state[1].items():
            setattr(self, name, value)


class Curve(list[Route], Drawable):
    """The routes of a trade-off curve, least spent first. It is a list that draws itself."""

    def _picture(self) -> c.Picture | None:
        scene = self[0]._scene if self else None
        if scene is None:
            return None
        picture = scene.picture()
        picture.routes = c.List(b"".join(bytes(route._struct()) for route in self), len(self))
        return picture


def call_for_routes(name: str, scene: Scene | None, shape: Shape, *arguments: object) -> list[Route]:
    """Call a function that gives routes."""
    returned = c.List()
    try:
        call(name, *arguments, returned)
        first, size = address_of(returned), ctypes.sizeof(c.Route)
        return [Route(c.Route.from_address(first + i * size), scene, shape) for i in range(returned.count)]
    finally:
        free(returned)
