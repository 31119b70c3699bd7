"""Maps, and their edits."""

import copy
import ctypes
import itertools
import math
from collections.abc import Iterable
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _structs as c
from ._fork import Editable, Remake
from ._layer import KINDS, LAYERS, Layer, Name, checked, kinds_of, write
from ._library import Handle, call, call_for_list, call_for_number, call_for_structs
from ._numbers import UNLIMITED, for_each, numbers, place_among, real, whole, wholes
from ._picture import Drawable, Scene
from ._points import (
    Cell,
    Point,
    Points,
    Shape,
    cell_of,
    cells_of,
    check_floors,
    indices,
    is_several,
    list_of,
    point,
    point_list,
    shape_of,
    width_and_height,
    xy_array,
)
from ._rules import LAYOUTS, MOST_UNIT_KINDS, Hex, Terrain, layout_of, walking
from ._world import World, world_of

Wrap: TypeAlias = Literal["x", "y", "xy"]

WRAPS: tuple[Wrap | None, ...] = (None, "x", "y", "xy")
_LINK = np.dtype(c.Link)
_DETAILS = ("starts", "goals", "marks", "legend", "world", "hex", "indented", "notes")


class Link(NamedTuple):
    """A one-way move between two cells; see `Map.add_link`."""

    start: Cell
    end: Cell
    length: float
    price: int
    closed_to: int


class _LayerProperty:
    """A map's layer as an attribute. Assigning to it writes every cell."""

    def __init__(self, name: Name) -> None:
        self.name, self.__doc__ = name, f"Each cell's value of `{name}`, as a `Layer`."

    def __get__(self, grid: "Map | None", owner: type) -> Layer:
        return self if grid is None else Layer(grid, self.name)  # type: ignore[return-value]

    def __set__(self, grid: "Map", values: ArrayLike) -> None:
        Layer(grid, self.name)[...] = values


class Map(Drawable):
    """A grid of cells, with any links and fences between them.

    The arrays may be of any order and numeric type, and are copied. One number stands for every cell. They
    become the attributes of the same names, each a `Layer` that can be edited, and Finders see an edit at once.
    Arrays of three dimensions make a map of floors, whose points are ``(floor, row, column)``.

    Args:
        walls: Where this is not 0 there is a wall, which a unit may be able to break or jump.
        costs: The length of a move into each cell, from 0 up. Infinity, NaN and masked cells act as bedrock.
        bedrock: Where this is not 0 a cell is never entered or jumped, even if it is in `walls`.
        terrain: A number for each cell, to which each Finder gives a meaning.
        heights: The height of each cell, for a Finder's rules on climbing. One that is not finite, or is masked,
            acts as bedrock.
        shape: That of the arrays, if none gives it.
        wrap: The edges that join: "x" for the first and last columns, "y" for the rows, or "xy" for both.
        transform: A raster's affine transform, as rasterio gives it. It becomes the `world`.

    Attributes:
        starts: The starts that a file marked, as an array with a row for each.
        goals: Likewise its goals.
        marks: The cells of each character that was given to `read` in `marks`.
        legend: What a file's terrain numbers mean. Finders use it, unless their `terrain` overrides it.
        world: Its place in the world, from a ROS map, an ESRI grid or a `transform`, or else None.
        hex: The layout of a hexagonal or staggered Tiled map, or None. Finders take it for their moves.
        indented: The layout that the indents of a text map show, or None. It is the default for ``moves=6``.
        notes: Sentences on what was skipped or assumed in a file.
    """

    __slots__ = ("__weakref__", "_handle", "_wrap", *_DETAILS)  # so that assigning to a misspelt layer is an error

    walls = _LayerProperty("walls")
    costs = _LayerProperty("costs")
    bedrock = _LayerProperty("bedrock")
    terrain = _LayerProperty("terrain")
    heights = _LayerProperty("heights")

    def __init__(
        self,
        *,
        walls: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        bedrock: ArrayLike | None = None,
        terrain: ArrayLike | None = None,
        heights: ArrayLike | None = None,
        shape: Shape | None = None,
        wrap: Wrap | None = None,
        transform: Iterable[float] | None = None,
    ) -> None:
        given: dict[Name, ArrayLike | None] = {
            "walls": walls,
            "costs": costs,
            "bedrock": bedrock,
            "terrain": terrain,
            "heights": heights,
        }
        arrays = {name: checked(values, name) for name, values in given.items() if values is not None}
        shape = _common_shape(arrays, shape)
        handle = map_handle(call_for_number("sapper_map_new", *width_and_height(shape)), shape)
        if len(shape) == 3 or wrap is not None:
            handle.edit("sapper_map_set_shape", math.prod(shape[:-2]), place_among(wrap, "wrap", WRAPS))
        self._adopt(handle, wrap, None if transform is None else world_of(transform, shape[-2:]))
        if "bedrock" in arrays:
            arrays["walls"] = kinds_of(arrays.get("walls", False), arrays.pop("bedrock"))
        for name, values in arrays.items():
            write(self, KINDS if name == "walls" else LAYERS[name], None, np.broadcast_to(values, shape))

    def _adopt(self, handle: Editable, wrap: Wrap | None, world: World | None = None) -> None:
        self._handle, self._wrap = handle, wrap
        self.starts: NDArray[np.intp] = np.empty((0, len(self.shape)), np.intp)
        self.goals: NDArray[np.intp] = np.empty((0, len(self.shape)), np.intp)
        self.marks: dict[str, NDArray[np.intp]] = {}
        self.legend: dict[int, Terrain] = {}
        self.world: World | None = world
        self.hex: Hex | None = None
        self.indented: Hex | None = None
        self.notes: list[str] = []

    @property
    def shape(self) -> Shape:
        """The rows and columns, after the floors if it has floors."""
        return self._handle.shape

    @property
    def wrap(self) -> Wrap | None:
        """The edges that join."""
        return self._wrap

    def __repr__(self) -> str:
        return f"<sapper.Map of shape {self.shape}>"

    def copy(self) -> "Map":
        """Return a map whose cells, links and fences are its own."""
        twin = Map(shape=self.shape, wrap=self.wrap)
        twin.copy_from(self)
        twin._set_details(self._details())
        return twin

    def copy_from(self, source: "Map") -> None:
        """Make this equal to a map of its shape and wrap, by editing what differs. So its fields can be repaired."""
        check_floors(self.shape, handle_of(source).shape, "the source")
        self._handle.edit("sapper_map_copy", source._handle)

    def add_link(
        self, start: Points, end: Points, length: ArrayLike = 1, price: ArrayLike = 0, closed_to: ArrayLike = 0
    ) -> None:
        """Add a one-way move between any two cells: stairs, a teleporter or a ferry.

        Two arrays of n points make n links, and each other argument is then one number or n. So may one end be a point.

        Args:
            start: The cell that it leaves.
            end: The cell that it enters, where the unit must stand on floor.
            length: Its length, whatever the cells cost. It may be 0.
            price: What it spends of the budget.
            closed_to: It shuts out a unit if this shares a bit with its Finder's `unit`.
        """
        if not (is_several(start) or is_several(end)):
            self._handle.edit("sapper_map_add_link", self._link(start, end, length, price, closed_to))  # type: ignore[arg-type]
            return
        starts, ends = xy_array(start, self.shape, "start"), xy_array(end, self.shape, "end")
        links = np.empty(len(ends) if len(starts) == 1 else len(starts), _LINK)
        for member, name, values in (
            (links["start"]["x"], "start", starts[:, 0]),
            (links["start"]["y"], "start", starts[:, 1]),
            (links["end"]["x"], "end", ends[:, 0]),
            (links["end"]["y"], "end", ends[:, 1]),
            (links["length"], "length", numbers(length, "length")),
            (links["price"], "price", wholes(price, "price", 0, UNLIMITED)),
            (links["closed_to"], "closed_to", wholes(closed_to, "closed_to", 0, MOST_UNIT_KINDS)),
        ):
            member[:] = for_each(values, len(links), name, "links")
        self._handle.edit("sapper_map_add_links", list_of(links))

    def remove_link(self, start: Point, end: Point, length: float = 1, price: int = 0, closed_to: int = 0) -> bool:
        """Remove one link that is like this in every way, and return whether there was one."""
        return bool(self._remove("sapper_map_remove_link", self._link(start, end, length, price, closed_to)))

    def _remove(self, function: str, what: ctypes.Structure) -> int:
        removed = ctypes.c_int64()
        self._handle.edit(function, what, removed)
        return removed.value

    def _link(self, start: Point, end: Point, length: float, price: int, closed_to: int) -> c.Link:
        ends = point(start, self.shape, "start"), point(end, self.shape, "end")
        kinds = whole(closed_to, "closed_to", 0, MOST_UNIT_KINDS)
        return c.Link(*ends, real(length, "length"), whole(price, "price"), kinds)

    def add_portal(self, cells: Points, length: float = 1) -> None:
        """Link each of some cells to all the others. The length of those links runs from 0 up."""
        points = point_list(cells, self.shape, "the portal's cell")
        self._handle.edit("sapper_map_add_portal_of_length", points, real(length, "length"))

    def _portals(self) -> list[tuple[list[Cell], float]]:
        cells = call_for_structs("sapper_map_portals", c.PortalCell, self._handle)
        return [
            ([cell_of(cell.at, self.shape) for cell in portal], length)
            for (_, length), portal in itertools.groupby(cells, lambda cell: (cell.portal, cell.length))
        ]

    def links(self) -> list[Link]:
        """Return the links, in the reading order of the cells that they leave. A portal has one for each pair."""
        return self._links("sapper_map_links")

    def _links(self, function: str) -> list[Link]:
        return [
            Link(
                cell_of(link.start, self.shape), cell_of(link.end, self.shape), link.length, link.price, link.closed_to
            )
            for link in call_for_structs(function, c.Link, self._handle)
        ]

    def add_fence(self, start: Points, end: Points) -> None:
        """Stop every move from a cell to its neighbour, and not the way back. Two arrays of n points make n fences."""
        self._handle.edit("sapper_map_add_fences", list_of(self._fences(start, end)))

    def add_thin_wall(self, start: Points, end: Points) -> None:
        """Put up a fence each way between two neighbours, or between those of two arrays of points."""
        fences = self._fences(start, end)
        self._handle.edit("sapper_map_add_fences", list_of(np.concatenate([fences, fences[:, ::-1]])))

    def remove_fence(self, start: Points, end: Points) -> int:
        """Take fences down, and return how many were there."""
        return self._remove("sapper_map_remove_fences", list_of(self._fences(start, end)))

    def _fences(self, start: Points, end: Points) -> NDArray[np.int32]:
        starts, ends = xy_array(start, self.shape, "start"), xy_array(end, self.shape, "end")
        if len(starts) != len(ends):
            raise ValueError(f"there are {len(starts)} starts of fences, and {len(ends)} ends")
        return np.stack([starts, ends], axis=1)

    def add_one_way(self, cell: Point, toward: Point, *, hex: Hex | None = None) -> None:
        """Fence a cell so that it can be left only toward one neighbour, like a conveyor. A one-way cell is turned.

        The neighbour may lie outside the map, so it is counted from the same side as the cell: from (0, 3),
        (-1, 3) is up and out. It may also lie across a wrapped edge. Give `hex` if the cells are hexagons.
        """
        start = point(cell, self.shape, "cell")
        here, there = indices(cell, len(self.shape), "cell"), indices(toward, len(self.shape), "toward")
        down, across = self._shorter_way(there[-2] - here[-2], "y"), self._shorter_way(there[-1] - here[-1], "x")
        if max(abs(down), abs(across)) > 1 or here[:-2] != there[:-2]:
            raise ValueError(f"the one-way cell {here} shares no side with {there}")
        way_out = c.Fence(start, c.Point(start.x + across, start.y + down))
        self._handle.edit("sapper_map_add_one_way", way_out, layout_of(hex or self.hex))

    def _shorter_way(self, apart: int, axis: Literal["x", "y"]) -> int:
        """Return how far apart two cells are, as 1 or -1 if they meet across a wrapped edge."""
        last = self.shape[-1 if axis == "x" else -2] - 1
        return -apart // last if axis in (self.wrap or "") and abs(apart) == last else apart

    def fences(self) -> NDArray[np.intp]:
        """Return an array with two points for each fence: the cell that it stops a unit leaving, and its neighbour."""
        return self._listed_fences("sapper_map_fences")

    def _listed_fences(self, function: str) -> NDArray[np.intp]:
        packed = call_for_list(function, ctypes.sizeof(c.Fence), self._handle)
        return cells_of(np.frombuffer(packed, np.int32).reshape(-1, 2, 2), self.shape)

    def _one_ways(self) -> list[tuple[Cell, Cell, int]]:
        listed = []
        for one_way in call_for_structs("sapper_map_one_ways", c.OneWay, self._handle):
            start, end = one_way.way_out.start, one_way.way_out.end
            cell = cell_of(start, self.shape)
            toward = (*cell[:-2], cell[-2] + end.y - start.y, end.x)  # which may lie outside the cell's floor
            listed.append((cell, toward, one_way.hex))
        return listed

    def _picture(self) -> c.Picture:
        return Scene(self._handle, self.shape, walking(self.legend, self.hex), self._handle, None, self.world).picture()

    def _details(self) -> dict[str, Any]:
        return copy.deepcopy({name: getattr(self, name) for name in _DETAILS})

    def _set_details(self, details: dict[str, Any]) -> None:
        for name, value in details.items():
            setattr(self, name, value)

    def __getstate__(self) -> tuple[Any, ...]:
        arrays = {"walls": self.walls.copy(), "bedrock": self.bedrock.copy(), "terrain": self.terrain.copy()}
        info = describe(self._handle)
        if info.has_costs:
            arrays["costs"] = self.costs.copy()
        if info.has_heights:
            arrays["heights"] = self.heights.copy()
        in_use = {name: values for name, values in arrays.items() if name == "costs" or values.any()}
        links = self._links("sapper_map_single_links")
        fences, details = (
            self._listed_fences("sapper_map_single_fences"),
            self._details() | {"one_ways": self._one_ways(), "wrap": self.wrap},
        )
        return self.shape, in_use, links, fences, details, *self._portals()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        shape, details = state[0], dict(state[4])
        self._adopt(map_handle(partial(_restore, state), shape), details.pop("wrap", None))
        details.pop("one_ways", None)
        self._set_details(details)


def map_handle(made: int | Remake, shape: Shape = ()) -> Editable:
    """Return the handle of a map that the library has made, or that a function will."""
    return Editable(made, shape, _save)


def _save(handle: Editable) -> Remake:
    grid = Map.__new__(Map)
    grid._adopt(handle, WRAPS[describe(handle).wrap])
    return partial(_restore, grid.__getstate__())


def _restore(state: tuple[Any, ...]) -> Handle:
    shape, arrays, links, fences, details, *portals = state
    grid = Map(shape=shape, wrap=details.get("wrap"), **arrays)
    if links:
        starts, ends, lengths, prices, kinds = map(list, zip(*links, strict=True))
        grid.add_link(starts, ends, lengths, prices, np.array(kinds, np.uint64))
    for portal in portals:
        grid.add_portal(*portal)
    grid.add_fence(fences[:, 0], fences[:, 1])
    for cell, toward, layout in details.get("one_ways", ()):
        grid.add_one_way(cell, toward, hex=LAYOUTS[layout])
    return grid._handle


def describe(handle: Handle) -> c.MapInfo:
    """Return what the library knows of a map."""
    info = c.MapInfo()
    call("sapper_map_describe", handle, info)
    return info


def handle_of(grid: Map) -> Editable:
    """Return a map's handle, or refuse what is no map."""
    if not isinstance(grid, Map):
        raise TypeError(
            f"a sapper.Map is needed, not {type(grid).__name__}; make one with Map(walls=...) or Map(costs=...)"
        )
    return grid._handle


def _common_shape(arrays: dict[Name, NDArray[Any]], shape: Shape | None) -> Shape:
    shapes: dict[str, tuple[int, ...]] = {name: array.shape for name, array in arrays.items() if array.ndim}
    if shape is not None:
        shapes["shape"] = shape_of(shape)
    if not shapes:
        raise TypeError("a Map needs an array, such as walls or costs, or a shape")
    common, *others = set(shapes.values())
    if others or len(common) not in (2, 3):
        found = ", ".join(f"{name} {its}" for name, its in shapes.items())
        raise ValueError(f"a Map needs two dimensions, or three for floors, the same in every array, but got {found}")
    return common
