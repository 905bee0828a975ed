"""Putting a world's content in a frame of another size."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import checks, shapes
from ..keeping.snapshot import Places, Snapshot, build, take
from ..shapes import Size
from ..world import MAX_CELLS, MAX_SIDE, World


def resized(world: World, width: int, height: int) -> World:
    """A new world with this one's content at its bottom centre, cropped where it is smaller."""
    size = checks.whole("width", width, 1, MAX_SIDE), checks.whole("height", height, 1, MAX_SIDE)
    checks.whole("width × height", size[0] * size[1], 1, MAX_CELLS)
    dx, dy = size[0] // 2 - world.width // 2, size[1] - world.height
    return build(reframed(take(world), size, dx, dy), world.machine.compiled)


def reframed(snapshot: Snapshot, size: Size, dx: int, dy: int) -> Snapshot:
    """A copy with everything moved by (dx, dy), and without what then lies outside `size`."""
    target = shapes.rectangle(size, dx, dy, *snapshot.size).window
    source = shapes.rectangle(snapshot.size, -dx, -dy, *size).window

    def inside(x: Any, y: Any) -> Any:
        return (x + dx >= 0) & (x + dx < size[0]) & (y + dy >= 0) & (y + dy < size[1])

    def plane(old: NDArray[Any]) -> NDArray[Any]:
        new = np.zeros(size[::-1], old.dtype)
        new[target] = old[source]
        return new

    def places(old: Places) -> Places:
        return np.asarray(old[inside(*old.T)] + np.array([dx, dy], np.int32))

    def moved(thing: Any, **changes: Any) -> Any:
        return replace(thing, x=thing.x + dx, y=thing.y + dy, **changes)

    planes = {name: plane(old) for name, old in snapshot.planes.items()}
    fittings = [moved(each, places=places(each.places)) for each in snapshot.fittings]
    kept = inside(snapshot.columns["x"], snapshot.columns["y"])
    columns = {name: column[kept] for name, column in snapshot.columns.items()}
    columns["x"] += dx
    columns["y"] += dy
    return replace(
        snapshot,
        size=size,
        planes=planes,
        tiles={},
        pushes={n: push for n, push in snapshot.pushes.items() if (planes["zone"] == n).any()},
        pipe=places(snapshot.pipe),
        fittings=[each for each in fittings if len(each.places)],
        columns=columns,
        emitters=[moved(e, came_from=None) for e in snapshot.emitters if inside(e.x, e.y)],
        labels=[moved(label) for label in snapshot.labels if inside(label.x, label.y)],
        flash=None,
    )
