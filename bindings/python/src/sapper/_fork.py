"""Carries maps and step layers across a fork.

The child cannot call its parent's library, even to read them. So the parent first saves each one that has changed
since its last fork. Children share those copies, and make their own from the ones that they use.
"""

import contextlib
import os
import sys
import weakref
from collections.abc import Callable
from typing import TypeAlias

from ._errors import Busy
from ._library import Handle, call

Remake: TypeAlias = Callable[[], Handle]


class Editable(Handle):
    """The handle of a map or a step layer, with the function that saves one."""

    __slots__ = ("_edits", "_save")

    def __init__(self, made: int | Remake, shape: tuple[int, ...], save: "Callable[[Editable], Remake]") -> None:
        if isinstance(made, int):
            super().__init__(made, shape)
        else:
            super().__init__(None, shape, made)
        self._save, self._edits = save, 0
        _editables.add(weakref.ref(self, _editables.discard))  # a WeakSet would run Python code, as __del__ must not

    def edit(self, name: str, *arguments: object) -> None:
        """Call a function of the library that changes it."""
        try:
            call(name, self, *arguments)
        finally:
            if self.is_here:
                self._edits += 1
                self.remake = None

    def _bring_here(self) -> None:
        super()._bring_here()
        self.remake = None  # which would double its memory

    def _keep_saved(self) -> None:
        if self.is_here and self.remake is None:
            edits = self._edits
            with contextlib.suppress(Busy, MemoryError):  # the child says so, if it needs this one
                self.remake = self._save(self)
            if edits != self._edits:  # another thread has come between
                self.remake = None


_editables: set[weakref.ref[Editable]] = set()


def _save_all() -> None:
    for reference in _editables.copy():
        if editable := reference():
            editable._keep_saved()


if sys.platform == "linux":
    os.register_at_fork(before=_save_all)
