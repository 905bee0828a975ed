"""Mirroring and rotating a clip, with everything in it that points some way."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..keeping.snapshot import Fitting, Places
from ..particles.effect import Effect
from .clipboard import Clip

HAIR = 0.01  # of a cell: it keeps a point that lay on a cell's near edge in that cell


def mirrored(clip: Clip) -> Clip:
    """Left becomes right."""
    return _turned(clip, np.fliplr, lambda x, y: (clip.width - x, y), lambda way: 180 - way)


def rotated(clip: Clip) -> Clip:
    """A quarter turn clockwise."""
    return _turned(
        clip,
        lambda plane: np.rot90(plane, -1),
        lambda x, y: (clip.height - y, x),
        lambda way: way - 90,
    )


def _turned(
    clip: Clip,
    turn_plane: Callable[[NDArray[Any]], NDArray[Any]],
    turn_point: Callable[[Any, Any], tuple[Any, Any]],
    turn_degrees: Callable[[float], float],
) -> Clip:
    def degrees(direction: float) -> float:
        return 180 - (180 - turn_degrees(direction)) % 360

    def places(old: Places) -> Places:
        new = np.floor(np.stack(turn_point(*(old.T + 0.5)), axis=1)).astype(np.int32)
        return np.asarray(new[np.lexsort(new.T)])

    def fitting(old: Fitting) -> Fitting:
        x, y = places(np.array([[old.x, old.y]], np.int32))[0].tolist()
        settings = {k: degrees(v) if k == "direction" else v for k, v in old.settings.items()}
        return replace(old, x=x, y=y, places=places(old.places), settings=settings)

    def effect(old: Effect) -> Effect:
        """Rain and snow fall from the top of the world, wherever they are pinned."""
        return old if old.emitter == "top" else old.but(direction=degrees(old.direction))

    def moved(thing: Any, **changes: Any) -> Any:
        x, y = turn_point(*(max(at, at // 1 + HAIR) for at in (thing.x, thing.y)))
        return replace(thing, x=x, y=y, **changes)

    content = clip.content
    planes = {name: turn_plane(plane) for name, plane in content.planes.items()}
    height, width = planes["cells"].shape
    pushes = {n: replace(p, direction=degrees(p.direction)) for n, p in content.pushes.items()}
    return Clip(
        replace(
            content,
            size=(width, height),
            planes=planes,
            pushes=pushes,
            pipe=places(content.pipe),
            fittings=[fitting(each) for each in content.fittings],
            emitters=[moved(each, effect=effect(each.effect)) for each in content.emitters],
            labels=[moved(each) for each in content.labels],
        )
    )
