"""A map's layers, which are indexed like arrays."""

from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _structs as c
from ._library import call
from ._numbers import check_whole, numbers
from ._points import Shape, list_of, point_list

if TYPE_CHECKING:
    from ._map import Map

Name: TypeAlias = Literal["walls", "bedrock", "terrain", "costs"]

FLOOR, WALL, BEDROCK = range(3)
KINDS, TERRAIN, COSTS = range(3)
_TYPES = (np.uint8, np.uint32, np.float64)
_LAYERS = {"walls": KINDS, "bedrock": KINDS, "terrain": TERRAIN, "costs": COSTS}
_KINDS = {"walls": WALL, "bedrock": BEDROCK}


class Layer(np.lib.mixins.NDArrayOperatorsMixin):
    """A value for each cell of a map: its `walls`, `bedrock`, `terrain` or `costs`.

    Index it as a NumPy array, with numbers, slices, lists or a mask. Assigning edits the map, in time that
    follows the cells selected. Reading gives a copy, as do ``numpy.asarray(layer)`` and arithmetic. So
    write ``layer[row, column]``, and not ``layer[row][column]``.

    >>> grid = Map(shape=(2, 3))
    >>> grid.walls[:, 1] = True
    >>> grid.costs[~grid.walls] += 4
    >>> grid.costs[0].tolist()
    [5.0, 1.0, 5.0]
    """

    __slots__ = ("_map", "_name")

    def __init__(self, grid: "Map", name: Name) -> None:
        self._map, self._name = grid, name

    @property
    def shape(self) -> Shape:
        """The map's rows and columns."""
        return self._map.shape

    def __repr__(self) -> str:
        return f"<sapper.Layer {self._name}, shape {self.shape}>"

    def __bool__(self) -> bool:
        return bool(np.asarray(self))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a layer can only be copied into an array")
        return np.asarray(self[...], dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: object, **options: Any) -> Any:  # noqa: ANN401
        """Compute on copies. For an operator such as ``+=``, write the result back."""
        target = options.get("out", (None,))[0]
        if method == "at":
            return NotImplemented
        if isinstance(target, Layer):
            options["out"] = (np.asarray(target),)
        result = getattr(ufunc, method)(*(np.asarray(x) if isinstance(x, Layer) else x for x in inputs), **options)
        if isinstance(target, Layer):
            target[...] = result
            return target
        return result

    def __getitem__(self, key: Any) -> Any:  # noqa: ANN401
        values = self._get(*self._select(key))
        if self._name in _KINDS:
            values = values == _KINDS[self._name]
        # Otherwise layer[row][column] = value would edit a copy, without a word.
        if isinstance(values, np.ndarray) and isinstance(key, (int, np.integer)):
            values.flags.writeable = False
        return values[()]

    def __setitem__(self, key: Any, given: ArrayLike) -> None:  # noqa: ANN401
        cells, shape = self._select(key)
        values = checked(given, self._name)
        try:
            values = values if values.shape == shape else np.broadcast_to(values, shape)
        except ValueError:
            raise ValueError(f"{self._name} of shape {values.shape} do not fit cells of shape {shape}") from None
        if self._name in _KINDS:
            kind, kinds = _KINDS[self._name], self._get(cells, shape)
            kinds[kinds == kind] = FLOOR
            kinds[values] = kind
            values = kinds
        write(self._map, _LAYERS[self._name], cells, values)

    def _get(self, cells: c.List | None, shape: tuple[int, ...]) -> NDArray[Any]:
        layer = _LAYERS[self._name]
        values = np.empty(shape, _TYPES[layer])
        call("sapper_map_get", self._map._handle, layer, cells, values)
        return values

    def _select(self, key: Any) -> tuple[c.List | None, tuple[int, ...]]:  # noqa: ANN401
        """Return the cells that an index selects, or None for all, and the shape of their values."""
        parts = key if isinstance(key, tuple) else (key,)
        if len(parts) == 2 and type(parts[0]) is type(parts[1]) is int:
            return point_list(key, self.shape, "cell"), ()
        if len(parts) <= 2 and all(part is ... or (isinstance(part, slice) and part == slice(None)) for part in parts):
            return None, self.shape
        # Broadcast arrays take no memory, and NumPy applies any kind of index to them.
        rows, columns = np.broadcast_arrays(*np.indices(self.shape, np.int32, sparse=True))
        xy = np.stack([columns[key], rows[key]], axis=-1)
        return list_of(xy.reshape(-1, 2)), xy.shape[:-1]


def checked(given: ArrayLike, name: Name) -> NDArray[Any]:
    """Return values for a layer, or refuse those that its type cannot hold."""
    if name == "costs":
        return numbers(given, name, masked=np.inf)
    if name in _KINDS:
        return numbers(given, name, masked=True).astype(bool, copy=False)
    values = numbers(given, name)
    check_whole(values, name)
    if values.size and not 0 <= int(values.min()) <= int(values.max()) < 2**32:
        raise ValueError(f"terrain numbers run from 0 to {2**32 - 1}, and these from {values.min()} to {values.max()}")
    return values


def write(grid: "Map", layer: int, cells: c.List | None, values: NDArray[Any]) -> None:
    """Write checked values to some cells, or to all."""
    try:
        call("sapper_map_set", grid._handle, layer, cells, np.require(values, _TYPES[layer], ("C", "A")))
    except ValueError as error:
        if layer == COSTS and (values < 0).any():
            advice = "to shut such cells, give numpy.where(costs < 0, numpy.inf, costs)"
            raise ValueError(f"{error}; {advice}") from None
        raise
