"""Step layers."""

from collections.abc import Mapping
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._fork import Editable, Remake
from ._layer import Layer
from ._library import Handle, call_for_number
from ._numbers import place_among
from ._points import Shape, shape_of, width_and_height
from ._sides import SIDES, Side


class StepLayer:
    """A factor for each cell and side, for the length of a move that leaves the cell that way.

    It serves for wind, currents and zones of control. Factors run from 0 up, and are 1 until they are written.
    Infinity, NaN and masked cells forbid the move. Each side is a `Layer`, which Finders share by their `steps`.

    >>> wind = StepLayer((1, 3), {"east": 0.5})
    >>> wind["east"][0, 1] = 4
    >>> Finder(Map(shape=(1, 3)), steps=wind).shortest((0, 0), (0, 2)).length
    4.5

    Args:
        shape: The map's.
        factors: An array, or one number, for any of "north", "north-east", "east" and so on. They are copied.
    """

    __slots__ = ("_handle", "_shape")

    def __init__(self, shape: Shape, factors: Mapping[Side, ArrayLike] | None = None) -> None:
        self._shape = shape_of(shape)
        number = call_for_number("sapper_step_layer_new", *width_and_height(self._shape))
        self._handle = Editable(number, self._shape, _save)
        if not isinstance(factors, Mapping | None):
            raise TypeError(f"factors must be a mapping, such as {{'east': array}}, not {type(factors).__name__}")
        for side, values in (factors or {}).items():
            self[side] = values

    @property
    def shape(self) -> Shape:
        """That of each side's layer."""
        return self._shape

    def __repr__(self) -> str:
        return f"<sapper.StepLayer of shape {self.shape}>"

    def __getitem__(self, side: Side) -> Layer:
        return Layer(self, SIDES[place_among(side, "a side", SIDES)])

    def __setitem__(self, side: Side, values: ArrayLike) -> None:
        self[side][...] = values

    def __getstate__(self) -> "_State":
        factors = ((side, self[side].copy()) for side in SIDES)
        return self.shape, {side: values for side, values in factors if (values != 1).any()}

    def __setstate__(self, state: "_State") -> None:
        self._shape, self._handle = state[0], Editable(partial(_restore, state), state[0], _save)


_State: TypeAlias = tuple[Shape, dict[Side, NDArray[np.float64]]]


def _save(handle: Editable) -> Remake:
    layer = StepLayer.__new__(StepLayer)
    layer._shape, layer._handle = handle.shape, handle
    return partial(_restore, layer.__getstate__())


def _restore(state: _State) -> Handle:
    return StepLayer(*state)._handle
