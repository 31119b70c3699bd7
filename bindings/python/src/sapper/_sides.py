"""The ways that a unit may face, or leave a cell."""

from typing import Literal, TypeAlias, get_args

from ._numbers import place_among

Side: TypeAlias = Literal["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
"""North is toward row 0, and west toward column 0."""
Facing: TypeAlias = Literal["any"] | Side
"""With "any" the first move turns for free."""

SIDES: tuple[Side, ...] = get_args(Side)
FACINGS: tuple[Facing, ...] = ("any", *SIDES)


def facing_of(facing: Facing) -> int:
    """Return the library's number for a facing."""
    return place_among(facing, "facing", FACINGS)
