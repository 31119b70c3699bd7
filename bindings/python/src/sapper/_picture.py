"""Pictures of maps, routes and fields."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from . import _structs as c
from ._errors import StaleField
from ._library import Handle, call_for_list
from ._numbers import place_among
from ._points import Shape
from ._world import World

_FORMATS = ("png", "svg", "gif")


class Scene(NamedTuple):
    """A map under some rules. Routes and fields keep this, and not their Finder with its scratch memory."""

    map: Handle
    shape: Shape
    rules: c.Rules
    costs: Handle
    steps: Handle | None
    world: World | None

    def current_rules(self) -> c.Rules:
        """Return the rules, with the numbers that their layers have in this process."""
        self.rules.costs_from, self.rules.steps = self.costs.number, self.steps.number if self.steps else 0
        return self.rules

    def picture(self) -> c.Picture:
        """Return a picture of the map alone."""
        resolution = self.world.resolution if self.world else 0
        return c.Picture(map=self.map.number, rules=self.current_rules(), resolution=resolution)


class Drawable:
    """Something that draws itself, on its map as that is now. A notebook shows the picture."""

    __slots__ = ()

    def _picture(self) -> c.Picture | None:
        raise NotImplementedError

    def draw(self, format: Literal["png", "svg", "gif"] = "png") -> bytes:
        """Return the bytes of an image file. A GIF is an animation."""
        picture = self._picture()
        if picture is None:
            raise ValueError("there is no map to draw on; a route that was pickled or copied has left its map behind")
        picture.format = place_among(format, "the picture's format", _FORMATS)
        return call_for_list("sapper_draw", 1, picture)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file whose name ends in .png, .svg or .gif."""
        file = Path(path)
        file.write_bytes(self.draw(file.suffix[1:].lower()))  # type: ignore[arg-type]

    def _repr_png_(self) -> bytes | None:
        """Return a small picture, since a notebook stores it. With None the notebook shows the text."""
        picture = self._picture()
        if picture is None:
            return None
        picture.preview = True
        try:
            return call_for_list("sapper_draw", 1, picture)
        except StaleField:
            return None
