"""Signatures as `help` shows them. With their types spelt out, as NumPy's are, some would fill a screen."""

import inspect
import textwrap
from collections.abc import Iterable


class _Signature(inspect.Signature):
    """One that takes several lines if it is long, as all do from Python 3.13 on."""

    def __str__(self) -> str:
        return textwrap.fill(super().__str__(), width=90, subsequent_indent="    ", break_on_hyphens=False)


def shorten_signatures(public: Iterable[object]) -> None:
    """Leave the types out of those of some functions and classes. They stay in the annotations, for checkers."""
    for thing in public:
        for member in vars(thing).values() if inspect.isclass(thing) else (thing,):
            function = member.__func__ if isinstance(member, staticmethod) else member
            if inspect.isfunction(function):
                parameters = inspect.signature(function).parameters.values()
                bare = _Signature([each.replace(annotation=each.empty) for each in parameters])
                function.__signature__ = bare  # type: ignore[attr-defined]
