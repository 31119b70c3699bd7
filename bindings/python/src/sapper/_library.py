"""Calls into the C library. ctypes releases the GIL for each."""

import ctypes
import functools
import operator
import os
import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from . import _structs as c
from ._errors import Busy, NoRoute, StaleField
from ._points import cell_of

_FILE = {"win32": "sapper.dll", "darwin": "libsapper.dylib"}.get(sys.platform, "libsapper.so")

_NO_ROUTE, _STOPPED = 1, 6
_ERRORS: dict[int, type[Exception]] = {
    _NO_ROUTE: NoRoute,
    2: ValueError,
    3: MemoryError,
    4: StaleField,
    5: Busy,
    7: OSError,
}


def _load() -> ctypes.CDLL:
    """Load the library. That is done late, so a process that only imports the package has no threads of Go's."""
    file = Path(__file__).with_name(_FILE)
    if not _loaded:
        return ctypes.CDLL(str(file))
    # A fork has not copied the threads of the parent's. Only another file, of another name, is loaded a second time.
    if sys.platform != "linux":
        raise RuntimeError(
            "on this system Sapper cannot run after a fork of a process that has used it; "
            'start workers with multiprocessing.get_context("spawn"), or use threads'
        )
    try:
        with tempfile.TemporaryDirectory(prefix=f"sapper-{_generation}-") as folder:
            return ctypes.CDLL(shutil.copy(file, folder))
    except OSError as error:
        raise OSError(f"after a fork Sapper loads a copy of its library from TMPDIR: {error}") from error


_generation = 0  # how many forks lie behind this one
_loaded: dict[int, ctypes.CDLL] = {}  # by that count
_making = threading.RLock()  # of what a process needs only one of


def _library() -> ctypes.CDLL:
    if _generation not in _loaded:
        with _making:
            if _generation not in _loaded:
                _loaded[_generation] = _load()
    return _loaded[_generation]


def _begin_child() -> None:
    global _generation, _making
    _generation, _making = _generation + 1, threading.RLock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_begin_child)


class Handle:
    """An object in the library, which is released with this one. One that holds cells has a shape, to name them by.

    A process that lacks the object, after a fork or in a pickle, has `remake` make it when it is first used. To fail
    any sooner would end a worker before its task, and its pool would wait for ever.
    """

    __slots__ = ("__weakref__", "_generation", "_number", "_release", "remake", "shape")

    def __init__(
        self, number: int | None, shape: tuple[int, ...] = (), remake: "Callable[[], Handle] | None" = None
    ) -> None:
        self._release: Callable[[], object] = int  # which does nothing
        self._number, self._generation, self.shape, self.remake = number or 0, -1, shape, remake
        if number is not None:
            self._release = functools.partial(_library().sapper_release, ctypes.c_uint64(number))
            self._generation = _generation

    # This runs no Python code, in which a Ctrl-C could be raised, and then be lost as any error in __del__ is.
    __del__ = property(operator.attrgetter("_release"))

    @property
    def is_here(self) -> bool:
        """Whether this process has the object."""
        return self._generation == _generation

    @property
    def number(self) -> int:
        """The library's name for it."""
        if self._generation != _generation:
            with _making:
                self._bring_here()
        return self._number

    def _bring_here(self) -> None:
        if self.is_here:
            return
        if self.remake is None:
            raise RuntimeError(
                "a field, an index or a crowd is lost in a fork, and so is a map that another thread was editing; "
                "make it again in this process, or read its arrays before the fork"
            )
        made = self.remake()
        self._number, self._release, made._release = made.number, made._release, int
        self._generation = _generation

    def __reduce__(self) -> NoReturn:
        raise TypeError("a field or an index cannot be pickled; send its arrays, or make it in the other process")


def _watch_signals() -> Generator[int, None, None]:
    """Yield 0 until a signal's handler raises, as that of Ctrl-C does; then yield 1, and then raise it.

    Python runs the handlers only while it runs Python code, so a search advances this now and then. In a
    function, a handler could raise before the `try`, and ctypes would lose the exception.
    """
    try:
        while True:
            yield 0
    except GeneratorExit:
        raise
    except BaseException:
        yield 1
        raise


_ShouldStop = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.py_object)
_ADVANCE = _ShouldStop(next)


class _Call(ctypes.Structure):
    """A sapper_call, whose data is a Python object."""

    _fields_ = (("should_stop", _ShouldStop), ("data", ctypes.py_object), ("message", ctypes.c_char * 1024))


def _as_argument(value: object) -> object:
    if isinstance(value, (ctypes.Structure, ctypes.c_int64, ctypes.c_uint64)):
        return ctypes.byref(value)
    if isinstance(value, Handle):
        return ctypes.c_uint64(value.number)
    if isinstance(value, int):
        return ctypes.c_int64(value)
    if isinstance(value, float):
        return ctypes.c_double(value)
    return value.ctypes if isinstance(value, np.ndarray) else value


def call(name: str, *arguments: object) -> None:
    """Call a function of sapper.h, and raise its error. Structs, arrays and C's integers go by pointer."""
    function, state, watcher = getattr(_library(), name), _Call(), _watch_signals()
    try:
        if threading.get_ident() == threading.main_thread().ident:  # the only one that handles signals
            if next(watcher):
                next(watcher)
            state.should_stop, state.data = _ADVANCE, watcher
        status = function(ctypes.byref(state), *map(_as_argument, arguments))
        if status == _STOPPED:
            next(watcher)
    finally:
        watcher.close()
    if status:
        shape = arguments[0].shape if isinstance(arguments[0], Handle) else ()
        raise _ERRORS.get(status, RuntimeError)(_row_first(state.message.decode(), shape))


def _row_first(message: str, shape: tuple[int, ...]) -> str:
    """Turn the library's x,y into an index, and its width×height into the map's shape."""
    message = re.sub(r"(-?\d+),(-?\d+)", lambda xy: str(cell_of(c.Point(int(xy[1]), int(xy[2])), shape)), message)
    return re.sub(r"(?<!matrix of )\b(\d+)×(\d+)", r"\2×\1", message)


def address_of(returned: c.List) -> int:
    """Return where a list's items are. Its `items` would read them as text."""
    return ctypes.c_size_t.from_buffer(returned).value


def free(returned: c.List) -> None:
    """Free a list that the library returned."""
    if address := address_of(returned):
        _library().sapper_free(ctypes.c_void_p(address))


# ctypes.string_at stops at 2 GiB.
_copy: Callable[[int, int], bytes] = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_ssize_t)(
    ("PyBytes_FromStringAndSize", ctypes.pythonapi)
)


def bytes_of(returned: c.List, item_size: int) -> bytes:
    """Copy the items of a list."""
    return _copy(address_of(returned), returned.count * item_size) if returned.count else b""


def call_for_list(name: str, item_size: int, *arguments: object) -> bytes:
    """Call a function whose last result is a list of plain items."""
    returned = c.List()
    try:
        call(name, *arguments, returned)
        return bytes_of(returned, item_size)
    finally:
        free(returned)


def call_for_structs(name: str, item: type[ctypes.Structure], *arguments: object) -> list[Any]:
    """Call a function whose last result is a list of structs that hold no lists."""
    packed = call_for_list(name, ctypes.sizeof(item), *arguments)
    return list((item * (len(packed) // ctypes.sizeof(item))).from_buffer_copy(packed))


def call_for_number(name: str, *arguments: object) -> int:
    """Call a function whose result is a number, or a new handle's."""
    result = ctypes.c_int64()
    call(name, *arguments, result)
    return result.value
