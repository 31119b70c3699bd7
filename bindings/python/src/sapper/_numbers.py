"""Checks of numbers and names. ctypes and NumPy would wrap a number that is too large, without a word."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any, SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

UNLIMITED = 2**63 - 1


def whole(value: SupportsIndex | float, name: str, least: int = -UNLIMITED, most: int = UNLIMITED) -> int:
    """Return a whole number, which may come as a float."""
    if type(value) is not int:
        if hasattr(value, "__index__"):
            value = value.__index__()
        elif real(value, name).is_integer():
            value = int(value)
        else:
            raise ValueError(f"{name} must be a whole number, not {value}")
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return value


def real(value: SupportsFloat, name: str) -> float:
    """Return a number as a float."""
    if not isinstance(value, (int, float, Real)):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return float(value)


def budget_of(budget: float | None) -> int:
    """Return a budget, where None and infinity are no limit."""
    return UNLIMITED if budget is None or budget == math.inf else whole(budget, "budget")


def place_among(value: object, name: str, choices: Sequence[object]) -> int:
    """Return which of the choices a value is."""
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices.index(value)


def numbers(values: ArrayLike, name: str, masked: float | None = None) -> NDArray[Any]:
    """Return an array of real numbers or booleans, with this number for any that are masked."""
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers or booleans, not {array.dtype}")
    if np.ma.is_masked(values):  # type: ignore[no-untyped-call,unused-ignore]
        if masked is None:
            raise ValueError(f"{name} cannot have masked values")
        return np.where(np.ma.getmaskarray(values), masked, array)  # type: ignore[no-untyped-call,unused-ignore]
    return array


def check_whole(array: NDArray[Any], name: str) -> None:
    """Refuse an array that holds a fraction, an infinity or NaN."""
    if array.dtype.kind == "f":
        broken = ~np.isfinite(array) | (array != np.trunc(array))
        if broken.any():
            raise ValueError(f"{name} must hold whole numbers, not {array[broken][0]}")


def wholes(values: ArrayLike, name: str, least: int, most: int) -> NDArray[Any]:
    """Return an array of whole numbers within a range."""
    array = numbers(values, name)
    check_whole(array, name)
    for extreme in (array.min(), array.max()) if array.size else ():
        whole(int(extreme), name, least, most)
    return array


def clamped_wholes(values: ArrayLike, name: str) -> NDArray[np.int64]:
    """Return whole numbers, of which infinity and any past 64 bits become the greatest."""
    array = numbers(values, name)
    is_endless = array > UNLIMITED if array.dtype.kind != "f" else array >= float(UNLIMITED)
    finite = np.where(is_endless, 0, array)
    check_whole(finite, name)
    return np.where(is_endless, UNLIMITED, finite.astype(np.int64))


def for_each(values: NDArray[Any], count: int, name: str, things: str) -> NDArray[Any]:
    """Return a value for each of so many things, given those or one for all."""
    if values.shape not in ((), (1,), (count,)):
        raise ValueError(f"there are {count} {things}, but {name} has the shape {values.shape}")
    return np.broadcast_to(values, count)


def workers_of(workers: int | None) -> int:
    """Return the threads of a field or a batch, where None is one for each core."""
    return -1 if workers is None else whole(workers, "workers", 1)
