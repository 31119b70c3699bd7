"""Reading maps from files."""

import ctypes
import json
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ._errors import MapNote
from ._library import Handle, call_for_list
from ._map import Map
from ._points import rows_and_columns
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
    nodata: float | None = None,
    first_line: int | None = None,
    threshold: int | None = None,
    invert: bool = False,
    margin: Literal["floor", "bedrock"] | None = None,
    radius: float | None = None,
    inflate: tuple[float, float] | None = None,
    unknown: Literal["floor", "wall", "bedrock"] | None = None,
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
        nodata: The cost that is bedrock. With it, 0 is a cost.
        first_line: The line, from 1, on which the rows begin.
        threshold: A picture's pixel is dark below this grey, from 1 to 255. The default is 128.
        invert: A picture's light pixels are the walls.
        margin: What lies round a picture of a maze. The default is bedrock if it has a start and a goal.
        radius: On a ROS map, the robot's radius in metres.
        inflate: On a ROS map, the radius and the decay of Nav2's cost near obstacles.
        unknown: What the unknown cells of a ROS map become. The default is bedrock.
        layer: The layers of a Tiled map, or an LDtk level, that hold the walls.
        property: The properties that make a wall in a Tiled map: "NAME", or "NAME=VALUE".
        tile: The numbers of the tiles that are walls, in a Tiled map or a CSV.
        level: The level of an LDtk project. The default is the first.
    """
    options = {name: value for name, value in locals().items() if name != "path"}
    if inflate is not None:
        options["inflate"] = ",".join(map(str, inflate))
    flags = [flag.encode() for name, value in options.items() for flag in _flags("--" + name.replace("_", "-"), value)]
    if any(b"\0" in flag for flag in flags):
        raise ValueError("an option holds a null character")
    os.stat(path)  # for Python's own errors, such as FileNotFoundError
    number, flag_array = ctypes.c_uint64(), (ctypes.c_char_p * (len(flags) + 1))(*flags)
    try:
        details = json.loads(call_for_list("sapper_read_file", 1, os.fsencode(path), flag_array, number))
    except ValueError as error:
        raise ValueError(_with_keywords(str(error))) from None

    grid = Map.__new__(Map)
    grid._adopt(Handle(number.value))
    grid.starts, grid.goals = _points(details["starts"]), _points(details["goals"])
    grid.marks = {mark: _points(details["marks"].get(mark, [])) for mark in marks or ""}
    grid.legend = {i: Terrain(**terrain) for i, terrain in enumerate(details["terrains"])}
    if world := details["world"]:
        grid.world = World(world["resolution"], tuple(world["origin"]), grid.shape)
    grid.notes, grid.hex = details["notes"], LAYOUTS[details["hex"]]
    for note in grid.notes:
        warnings.warn(_with_keywords(f"{os.fsdecode(path)}: {note}"), MapNote, stacklevel=2)
    return grid


def _flags(flag: str, value: object) -> Iterator[str]:
    """Spell an option as the command's flags."""
    if isinstance(value, Mapping):
        yield from (f"{flag}={key}={item}" for key, item in value.items())
    elif isinstance(value, Iterable) and not isinstance(value, str):
        yield from (f"{flag}={item}" for item in value)
    elif value is not None and value is not False:
        yield f"{flag}={value}"


def _with_keywords(message: str) -> str:
    """Say how the first flag that a message names is written in Python."""
    flag = re.search(r" --([a-z][a-z-]+)", message)
    return f"{message} (in Python, --{flag[1]} is read's keyword {flag[1].replace('-', '_')}=)" if flag else message


def _points(xy: list[list[int]]) -> NDArray[np.intp]:
    return rows_and_columns(np.array(xy, np.int32).reshape(-1, 2))
