"""A map's layers, which are indexed like arrays."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _structs as c
from ._library import call
from ._numbers import check_whole, numbers
from ._points import list_of, point
from ._sides import SIDES, Side

if TYPE_CHECKING:
    from ._map import Map
    from ._steps import StepLayer

Name: TypeAlias = Literal["walls", "bedrock", "terrain", "costs", "heights"] | Side


class Format(NamedTuple):
    """A layer's number in sapper.h, the type of its values, and how the names of its functions begin."""

    number: int
    dtype: DTypeLike
    functions: str = "sapper_map"


KINDS = Format(0, np.uint8)
LAYERS: dict[Name, Format] = {
    "terrain": Format(1, np.uint32),
    "costs": Format(2, np.float64),
    "walls": Format(3, bool),
    "bedrock": Format(4, bool),
    "heights": Format(5, np.float64),
    **{side: Format(number, np.float64, "sapper_step_layer") for number, side in enumerate(SIDES, 1)},
}

Cells: TypeAlias = tuple[NDArray[np.int32], NDArray[np.int32]]
"""The row and the column of each cell in a part of a map. The rows are counted through all its floors."""


class Layer(np.lib.mixins.NDArrayOperatorsMixin):
    """A value for each cell of a map: its `walls`, `costs`, `heights` and so on, or a side of a `StepLayer`.

    Index it as a NumPy array. Assigning edits the map, in time that follows the cells selected. As in NumPy, a
    slice is a view, here another Layer, and lists and masks give copies. `copy` returns an array, and an array's
    other attributes, such as `sum` and `T`, work on a read-only copy.

    >>> grid = Map(shape=(2, 3))
    >>> grid.walls[:, 1] = True
    >>> grid.costs[~grid.walls] += 4
    >>> grid.costs[0].tolist()
    [5.0, 1.0, 5.0]
    """

    __slots__ = ("_cells", "_name", "_owner")

    def __init__(self, owner: "Map | StepLayer", name: Name, cells: Cells | None = None) -> None:
        self._owner, self._name, self._cells = owner, name, cells

    @property
    def shape(self) -> tuple[int, ...]:
        """That of the map, or of the slice."""
        return self._owner.shape if self._cells is None else self._cells[0].shape

    def copy(self) -> NDArray[Any]:
        """Return the values as an array."""
        return self._get(self._cells)

    def fill(self, value: float) -> None:
        """Give every cell one value."""
        self[...] = value

    def __repr__(self) -> str:
        return f"sapper.Layer({np.array2string(self.copy(), separator=', ', prefix='sapper.Layer(')})"

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.copy()) if len(self.shape) == 1 else (self[i] for i in range(len(self)))

    def __bool__(self) -> bool:
        return bool(self.copy())

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(f"a sapper.Layer has no attribute {name!r}")
        values = self.copy()
        values.flags.writeable = False  # since a change to it would be lost
        return getattr(values, name)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a layer can only be copied into an array")
        return np.asarray(self.copy(), dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: object, **options: Any) -> Any:  # noqa: ANN401
        """Compute on copies. For an operator such as ``+=``, write the result back."""
        if method == "at":
            return NotImplemented
        target = options.get("out", (None,))[0]
        if isinstance(target, Layer):
            options["out"] = (target.copy() if "where" in options else None,)
        result = getattr(ufunc, method)(*map(_plain, inputs), **{name: _plain(x) for name, x in options.items()})
        if isinstance(target, Layer):
            target[...] = result
            return target
        return result

    def __getitem__(self, key: Any) -> Any:  # noqa: ANN401
        cells = self._select(key)
        parts = key if isinstance(key, tuple) else (key,)
        is_view = all(part is ... or part is None or isinstance(part, (slice, int, np.integer)) for part in parts)
        if is_view and (cells is None or cells[0].ndim):
            return Layer(self._owner, self._name, cells)
        return self._get(cells)[()]

    def __setitem__(self, key: Any, given: ArrayLike) -> None:  # noqa: ANN401
        cells = self._select(key)
        values, shape = checked(given, self._name), self._owner.shape if cells is None else cells[0].shape
        try:
            values = values if values.shape == shape else np.broadcast_to(values, shape)
        except ValueError:
            raise ValueError(f"{_noun(self._name)} of shape {values.shape} do not fit cells of shape {shape}") from None
        write(self._owner, LAYERS[self._name], _listed(cells), values)

    def _get(self, cells: Cells | None) -> NDArray[Any]:
        layer = LAYERS[self._name]
        values = np.empty(self._owner.shape if cells is None else cells[0].shape, layer.dtype)
        call(layer.functions + "_get", self._owner._handle, layer.number, _listed(cells), values)
        return values

    def _select(self, key: Any) -> Cells | None:  # noqa: ANN401
        """Return the cells that an index selects, or None for all of the map's."""
        parts, shape = key if isinstance(key, tuple) else (key,), self._owner.shape
        if self._cells is not None:
            rows, columns = self._cells
        elif (
            len(parts) == len(shape) and type(parts[0]) is type(parts[1]) is type(parts[-1]) is int
        ):  # which is quicker by hand
            cell = point(key, shape, "cell")
            return np.array(cell.y, np.int32), np.array(cell.x, np.int32)
        elif len(parts) <= len(shape) and all(
            part is ... or (isinstance(part, slice) and part == slice(None)) for part in parts
        ):
            return None
        else:  # Broadcast arrays take no memory, and NumPy applies any kind of index to them.
            rows = np.arange(math.prod(shape[:-1]), dtype=np.int32).reshape(*shape[:-1], 1)
            rows, columns = np.broadcast_arrays(rows, np.arange(shape[-1], dtype=np.int32))
        key = tuple(map(_plain, parts))
        return rows[key], columns[key]


def _noun(name: Name) -> str:
    return "factors" if name in SIDES else name


def _plain(value: object) -> object:
    return value.copy() if isinstance(value, Layer) else value


def _listed(cells: Cells | None) -> c.List | None:
    if cells is None:
        return None
    xy = np.empty((*cells[0].shape, 2), np.int32)
    xy[..., 1], xy[..., 0] = cells
    return list_of(xy.reshape(-1, 2))


def checked(given: ArrayLike, name: Name) -> NDArray[Any]:
    """Return values for a layer, or refuse those that its type cannot hold."""
    if LAYERS[name].dtype is np.float64:
        return numbers(given, _noun(name), masked=np.inf)
    if name != "terrain":
        return numbers(given, name, masked=True).astype(bool, copy=False)
    values = numbers(given, name)
    check_whole(values, name)
    if values.size and not 0 <= int(values.min()) <= int(values.max()) < 2**32:
        raise ValueError(f"terrain numbers run from 0 to {2**32 - 1}, and these from {values.min()} to {values.max()}")
    return values


def kinds_of(walls: ArrayLike, bedrock: ArrayLike | None) -> NDArray[Any]:
    """Return checked layers as the library's kinds, in which a wall is 1."""
    return np.asarray(walls).view(np.uint8) if bedrock is None else np.where(bedrock, np.uint8(2), walls)


def write(owner: "Map | StepLayer", layer: Format, cells: c.List | None, values: NDArray[Any]) -> None:
    """Write checked values to some cells, or to all."""
    try:
        owner._handle.edit(layer.functions + "_set", layer.number, cells, np.require(values, layer.dtype, ("C", "A")))
    except ValueError as error:
        if layer is LAYERS["costs"] and (values < 0).any():
            advice = "to shut such cells, give numpy.where(costs < 0, numpy.inf, costs)"
            raise ValueError(f"{error}; {advice}") from None
        raise
