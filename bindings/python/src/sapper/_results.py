"""What a Finder returns, beside routes and fields."""

from typing import Literal, NamedTuple, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from . import _structs as c
from ._library import Handle
from ._route import Route

Cause: TypeAlias = Literal[
    "has route",
    "goal avoided",
    "goal is bedrock",
    "way avoided",
    "too long",
    "over budget",
    "unit too large",
    "goal is wall",
    "walls in the way",
    "cut off",
    "out of sight",
]

CAUSES: tuple[Cause, ...] = get_args(Cause)


class Diagnosis(NamedTuple):
    """Why there is no route, and what would give one.

    Attributes:
        cause: The first that holds, of those in docs/library.md.
        length: That of the shortest route, if it is "too long".
        budget: The least that would do if it is "over budget". With "goal is wall" and "walls in the way" it is
            the least at a `break_price` of 1.
    """

    cause: Cause
    length: float
    budget: int


class Matrix(NamedTuple):
    """Totals, with a row for each start and a column for each goal. With no route they are infinity and 0."""

    lengths: NDArray[np.float64]
    spent: NDArray[np.int64]


class Batch(NamedTuple):
    """The answers to many problems.

    Attributes:
        lengths: That of each problem's route, or infinity if it has none.
        spent: What it spends, or 0.
        routes: If they were asked for, a list of each problem's route, or None if it has none.
    """

    lengths: NDArray[np.float64]
    spent: NDArray[np.int64]
    routes: list[Route | None] | None


class Index:
    """What `Finder.build_index` builds. Any number of Finders may share it, in any threads.

    Attributes:
        method: What it holds: "hub labels", "landmarks", which gain less, or "nothing".
        nbytes: The memory that it keeps.
    """

    def __init__(self, built: c.Index) -> None:
        self._handle = Handle(built.handle)
        self.method: str = ("nothing", "landmarks", "hub labels")[built.method]
        self.nbytes: int = built.bytes

    def __repr__(self) -> str:
        return f"<sapper.Index of {self.method}, {self.nbytes} bytes>"
