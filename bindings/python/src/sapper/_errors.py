"""The exceptions that are Sapper's own."""


class NoRoute(Exception):
    """There is no route within the budget and the length."""

    __module__ = "sapper"


class StaleField(RuntimeError):
    """The map has changed since the field was made. `Finder.repair` makes it current again."""

    __module__ = "sapper"


class Busy(RuntimeError):
    """Another thread is using the Finder or the field, or one edits the map while another reads it."""

    __module__ = "sapper"


class MapNote(UserWarning):
    """Something in a map's file was skipped or assumed."""

    __module__ = "sapper"
