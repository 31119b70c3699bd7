"""Reading maps from files."""

import ctypes
import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _structs as c
from ._errors import MapNote
from ._fork import Editable
from ._library import bytes_of, call, free
from ._map import WRAPS, Map, Wrap, describe, map_handle
from ._numbers import real, whole
from ._points import Shape, cells_of
from ._rules import LAYOUTS, Terrain
from ._world import World


def read(
    path: str | os.PathLike[str],
    *,
    floor: str | None = None,
    wall: str | None = None,
    bedrock: str | None = None,
    cost: Mapping[str, float] | None = None,
    strength: Mapping[str, int] | None = None,
    marks: str | None = None,
    weighted: bool = False,
    heights: bool = False,
    nodata: float | None = None,
    depth: int | None = None,
    wrap: Wrap | None = None,
    first_line: int | None = None,
    lattice: bool = False,
    threshold: int | None = None,
    invert: bool = False,
    margin: Literal["floor", "bedrock"] | None = None,
    keep_margin: bool = False,
    radius: float | None = None,
    inflate: tuple[float, float] | None = None,
    unknown: Literal["floor", "wall", "bedrock"] | None = None,
    keepout: str | os.PathLike[str] | None = None,
    layer: str | Iterable[str] | None = None,
    property: str | Iterable[str] | None = None,
    tile: int | Iterable[int] | None = None,
    level: str | None = None,
) -> Map:
    """Read a map from text, CSV, JSON, a picture, or a NumPy, ESRI, Moving AI, ROS, Tiled or LDtk file.

    The format is told from the content. Anything that was skipped or assumed gives a `MapNote` warning. A file
    that is no map raises ValueError, and one that cannot be read raises OSError.

    Args:
        path: The file.
        floor: Characters of a text map to read as floor.
        wall: Likewise as walls. "0" also makes 1 floor.
        bedrock: Likewise as bedrock.
        cost: The length of a move onto some characters: ``{"w": 3}``.
        strength: Characters that are walls, and their strengths.
        marks: Characters that are floor, and whose cells go in the map's `marks`.
        weighted: The numbers, or a picture's greys, are costs, and 0 is a wall.
        heights: They are the map's heights instead.
        nodata: The cost, or the height, that is bedrock. With it, 0 is a cost.
        depth: The rows are so many floors. A NumPy array of three dimensions implies it. One floor has two axes.
        wrap: The edges that join, as in `Map`.
        first_line: The line, from 1, on which the rows begin.
        lattice: A text maze of posts and rails, such as ``+--+``, is cells with thin walls.
        threshold: A picture's pixel is dark below this grey, from 1 to 255. The default is 128.
        invert: A picture's light pixels are the walls.
        margin: What lies round a picture of a maze. The default is bedrock if it has a start and a goal.
        keep_margin: You bring your own points, so the margin is floor, and two spots of colour go by their grey.
        radius: On a ROS map, the robot's inscribed radius in metres, with any padding.
        inflate: On a ROS map, the radius and the decay of Nav2's cost near obstacles.
        unknown: What the unknown cells of a ROS map become. The default is bedrock.
        keepout: The YAML file of a Nav2 keep-out mask. What it marks is bedrock on a ROS map.
        layer: The layers of a Tiled map, or an LDtk level, that hold the walls.
        property: The properties that make a wall in a Tiled map: "NAME", or "NAME=VALUE".
        tile: The numbers of the tiles that are walls, in a Tiled map or a CSV.
        level: The level of an LDtk project. The default is the first.
    """
    options = c.ReadOptions(
        floor=_text(floor),
        wall=_text(wall),
        bedrock=_text(bedrock),
        marks=_text(marks),
        cost=_by_character(cost, "cost", c.CharacterCost, real),
        strength=_by_character(strength, "strength", c.CharacterStrength, whole),
        weighted=bool(weighted),
        nodata=_list(ctypes.c_double, [real(number, "nodata") for number in _each(nodata)]),
        first_line=0 if first_line is None else whole(first_line, "first_line", 1),
        threshold=0 if threshold is None else whole(threshold, "threshold", 1, 255),
        invert=bool(invert),
        margin=_text(margin),
        radius=0 if radius is None else real(radius, "radius"),
        inflate=_list(ctypes.c_double, [real(number, "inflate") for number in _each(inflate)]),
        unknown=_text(unknown),
        layer=_list(ctypes.c_char_p, [_text(name) for name in _each(layer)]),
        property=_list(ctypes.c_char_p, [_text(name) for name in _each(property)]),
        tile=_list(ctypes.c_int64, [whole(number, "tile") for number in _each(tile)]),
        level=_text(level),
        heights=bool(heights),
        depth=0 if depth is None else whole(depth, "depth", 1),
        wrap=_text(wrap),
        lattice=bool(lattice),
        keepout=None if keepout is None else os.fsencode(keepout),
        keep_margin=bool(keep_margin),
        oblong=True,  # since a Finder takes its cell_height from the world
    )
    for file in (path, path if keepout is None else keepout):
        os.stat(file)  # for Python's own errors, such as FileNotFoundError
    handle, details, notes = _read(path, options)

    info, grid = describe(handle), Map.__new__(Map)
    handle.shape = (info.height, info.width) if info.depth == 1 else (info.depth, info.height // info.depth, info.width)
    grid._adopt(handle, WRAPS[info.wrap])
    grid.starts, grid.goals = _points(details["starts"], grid.shape), _points(details["goals"], grid.shape)
    grid.marks = {mark: _points(details["marks"].get(mark, []), grid.shape) for mark in marks or ""}
    grid.legend = {i: Terrain(**terrain) for i, terrain in enumerate(details["terrains"])}
    if world := details["world"]:
        oblong = None if details["cell_height"] == 1 else world["resolution_y"]
        grid.world = World(
            world["resolution"], tuple(world["origin"]), grid.shape[-2:], oblong, from_top=world["from_top"]
        )
    grid.notes, grid.hex, grid.indented = notes, LAYOUTS[details["hex"]], LAYOUTS[details["indented"]]
    for note in grid.notes:
        warnings.warn(f"{os.fsdecode(path)}: {note}", MapNote, stacklevel=2)
    return grid


def _read(path: str | os.PathLike[str], options: c.ReadOptions) -> tuple[Editable, dict[str, Any], list[str]]:
    """Return the map, all else that its file said, and the notes."""
    number, details, messages = ctypes.c_uint64(), c.List(), c.List()
    try:
        call("sapper_read_map", os.fsencode(path), options, number, details, messages)
        return map_handle(number.value), json.loads(bytes_of(details, 1)), _worded(messages)
    except (ValueError, OSError, MemoryError) as error:
        raise type(error)(*_worded(messages)) from None
    finally:
        free(details)
        free(messages)


def _worded(messages: c.List) -> list[str]:
    """Return messages that come in pieces, with the options that they name as keywords."""
    return [
        "".join(piece if isinstance(piece, str) else ", ".join(map(_keyword, piece.items())) for piece in message)
        for message in json.loads(bytes_of(messages, 1))
    ]


def _keyword(setting: tuple[str, Any]) -> str:
    name, value = setting
    if value is None:
        return f"`{name}`"
    if name in ("nodata", "radius", "inflate"):
        return f"{name}={_number(value)}"
    return f"{name}={value!r}"


def _number(value: float | str | list[float | str]) -> str:
    """Write a number or a pair. One that is not finite comes as text, since JSON has none."""
    if isinstance(value, list):
        return f"({', '.join(map(_number, value))})"
    return f"float({value!r})" if isinstance(value, str) else repr(value)


def _text(value: object) -> bytes | None:
    if value is None:
        return None
    text = "".join(map(str, _each(value))).encode()
    if b"\0" in text:
        raise ValueError("an option holds a null character")
    return text


def _each(value: object) -> list[Any]:
    """Return the values of an option that takes none, one or several."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(value)
    return [] if value is None else [value]


def _list(item: Any, values: list[Any]) -> c.List:  # noqa: ANN401
    """Return a list of C's values, which keeps them alive."""
    return c.List(ctypes.cast((item * len(values))(*values), ctypes.c_char_p), len(values))


def _by_character(
    table: Mapping[str, Any] | None, name: str, entry: type[ctypes.Structure], check: Callable[[Any, str], float]
) -> c.List:
    if not isinstance(table, Mapping | None):
        raise TypeError(f"{name} must be a mapping, such as {{'w': 3}}, not {type(table).__name__}")
    entries = []
    for character, value in (table or {}).items():
        if len(str(character)) != 1:
            raise ValueError(f"each key of {name} is one character, not {character!r}")
        entries.append(entry(ord(str(character)), check(value, name)))
    return _list(entry, entries)


def _points(xy: list[list[int]], shape: Shape) -> NDArray[np.intp]:
    return cells_of(np.array(xy, np.int32).reshape(-1, 2), shape)
