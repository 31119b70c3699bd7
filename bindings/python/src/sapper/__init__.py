"""Exact routes on grids where walls have a price.

A `Map` holds the cells, a `Finder` searches it under one unit's rules, and a `Route` has a length and an
amount spent. A point is an index into the map's arrays: ``(row, column)``, or ``(floor, row, column)``.

>>> grid = Map(walls=[[0, 1, 0], [0, 1, 0], [0, 0, 0]])
>>> route = Finder(grid, break_price=1).shortest((0, 0), (0, 2), budget=1)
>>> route.length, route.spent, route.points.tolist()
(2.0, 1, [[0, 0], [0, 1], [0, 2]])
"""

from ._crowd import Crowd, CrowdStep
from ._errors import Busy, MapNote, NoRoute, StaleField
from ._field import OFFSETS, End, Field, LegalMove, Move
from ._files import read
from ._finder import Finder
from ._help import shorten_signatures as _shorten_signatures
from ._layer import Layer
from ._map import Link, Map
from ._points import Point, Points
from ._results import Batch, Diagnosis, Index, Matrix
from ._route import Curve, Route
from ._rules import Terrain
from ._sides import Side
from ._stacks import solve_many
from ._steps import StepLayer
from ._world import World

__version__ = "0.1.0"

__all__ = [
    "OFFSETS",
    "Batch",
    "Busy",
    "Crowd",
    "CrowdStep",
    "Curve",
    "Diagnosis",
    "End",
    "Field",
    "Finder",
    "Index",
    "Layer",
    "LegalMove",
    "Link",
    "Map",
    "MapNote",
    "Matrix",
    "Move",
    "NoRoute",
    "Point",
    "Points",
    "Route",
    "Side",
    "StaleField",
    "StepLayer",
    "Terrain",
    "World",
    "read",
    "solve_many",
]

_shorten_signatures(map(globals().get, __all__))
