"""Rules and terms, as the library takes them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from . import _structs as c
from ._numbers import UNLIMITED, budget_of, place_among, real, whole
from ._points import Points, Shape, point_list
from ._sides import Facing, facing_of

CutCorners: TypeAlias = Literal["never", "one", "always"]
Hex: TypeAlias = Literal["odd-r", "even-r", "odd-q", "even-q"]

MOST_UNIT_KINDS = 2**64 - 1
_MOST_TERRAIN = 2**20 - 1  # the table has an entry for every number up to its greatest


@dataclass(frozen=True)
class Terrain:
    """What a terrain number means to one kind of unit.

    Attributes:
        cost: The length of a move into the cell, from 0.001 to 1e12.
        strength: It multiplies the break price and the break length of a wall.
        blocked: The cell is bedrock.
        locked: The cell, if it is floor, is a wall: a door that others walk through.
    """

    cost: float = 1
    strength: int = 1
    blocked: bool = False
    locked: bool = False


TerrainTable: TypeAlias = Mapping[int, Terrain | float] | Sequence[Terrain | float]


LAYOUTS: tuple[Hex | None, ...] = (None, "odd-r", "even-r", "odd-q", "even-q")


def layout_of(hex: Hex | None) -> int:
    """Return the library's number for a layout of hexagons, which is 0 for none."""
    return place_among(hex, "hex", LAYOUTS)


def merged(*tables: TerrainTable) -> dict[int, Terrain | float]:
    """Return one table, in which the later ones override the earlier."""
    return {
        whole(number, "a terrain number", 0, _MOST_TERRAIN): entry
        for table in tables
        for number, entry in (table.items() if isinstance(table, Mapping) else enumerate(table))
    }


def terrains_of(table: TerrainTable) -> c.List:
    """Return a table as the library takes it."""
    by_number = {number: _packed(entry) for number, entry in merged(table).items()}
    count, plain = max(by_number, default=-1) + 1, _packed(Terrain())
    return c.List(b"".join(by_number.get(number, plain) for number in range(count)), count)


def _packed(entry: Terrain | float) -> bytes:
    terrain = entry if isinstance(entry, Terrain) else Terrain(cost=entry)
    cost, strength = real(terrain.cost, "a terrain's cost"), whole(terrain.strength, "a terrain's strength")
    return bytes(c.Terrain(cost, strength, bool(terrain.blocked), bool(terrain.locked)))


def walking(legend: TerrainTable, hex: Hex | None) -> c.Rules:
    """Return the rules of a unit that only walks: in four directions, or on hexagons."""
    moves, terrains = 6 if hex else 4, terrains_of(legend)
    ones = dict.fromkeys(("size", "jump_span", "run_scale", "cell_width", "cell_height"), 1)
    limits = dict.fromkeys(("max_climb", "max_drop"), math.inf)
    return c.Rules(moves=moves, hex=layout_of(hex), diagonal=math.nan, terrains=terrains, **ones, **limits)


def limit_of(limit: float | None, name: str) -> float:
    """Return a greatest length or height, where None is no limit."""
    return math.inf if limit is None else real(limit, name)


_NO_TERMS = c.Terms(UNLIMITED, math.inf)


def terms_of(
    shape: Shape,
    budget: float | None,
    max_length: float | None,
    within: float,
    in_sight: bool,
    avoid: Points | None,
    facing: Facing,
) -> c.Terms:
    """Check a question's terms."""
    if (
        budget is None
        and max_length is None
        and avoid is None
        and type(within) is int
        and within == 0
        and not in_sight
        and facing == "any"
    ):
        return _NO_TERMS
    longest, avoided = limit_of(max_length, "max_length"), point_list(avoid, shape, "avoid")
    return c.Terms(budget_of(budget), longest, real(within, "within"), avoided, facing_of(facing), bool(in_sight))


def no_route_message(rules: c.Rules, terms: c.Terms, start: object) -> str:
    """Name what a failed question was held to."""
    words = [f"no route from {start}"]
    if terms.max_length < math.inf:
        words.append(f"of a length up to {terms.max_length:g}")
    if terms.budget < UNLIMITED:
        words.append(f"within a budget of {terms.budget}")
        if terms.budget and not (rules.break_price or rules.jump_price):
            words.append("(the Finder has no break_price or jump_price to spend that on)")
    return " ".join(words)


def numbers_of(rules: c.Rules) -> dict[str, float]:
    """Return the rules by name, but for their table and their layers."""
    return {
        name: getattr(rules, name) for name, *_ in rules._fields_ if name not in ("terrains", "costs_from", "steps")
    }


def with_numbers(numbers: Mapping[str, float], table: TerrainTable) -> c.Rules:
    """Return the rules that had those. Any that they lack are a walker's."""
    rules = walking(table, None)
    for name, number in numbers.items():
        setattr(rules, name, number)
    return rules
