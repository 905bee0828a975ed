"""Putting a ready-made piece where there is room for it, so that it erases nothing."""

import numpy as np
from numpy.typing import NDArray

from ..common.shapes import Shape, rectangle
from ..grid.cell import AIR, Cell
from ..grid.material import Phase
from ..world import World
from .ready_made import Model

CLEARING_CELLS = 24  # how far the gas in a piece's way may be moved
Place = tuple[int, int]


def room_near(world: World, hull: Shape, x: int, y: int, reach: int) -> Place | None:
    """The nearest place for a shape's origin at which it covers only air and gas.

    From in a pool or a heap, the search starts at its surface.
    """
    above = _phases(world, Shape(x, 0, np.ones((y + 1, 1), np.bool_)))[::-1, 0]
    climb = int(np.argmin((above > Phase.GAS) & (above < Phase.SOLID)))
    y -= climb if above[climb] <= Phase.GAS else 0
    if not _clashes(world, hull, x, y, 0).item():
        return x, y
    dys, dxs = np.argwhere(~_clashes(world, hull, x, y, reach)).T - reach
    if not len(dxs):
        return None
    nearest = np.argmin(dxs * dxs + dys * dys)
    return x + int(dxs[nearest]), y + int(dys[nearest])


def drop(world: World, model: Model, material: int, x: int, y: int) -> bool:
    """At a place from `room_near`. Returns False if the gas there has nowhere to go."""
    matter, body = world.matter, Shape(x + model.hull.left, y + model.hull.top, model.body)
    if not _clear_gas(world, body):
        return False
    matter.write(body, material)
    matter.replace_cells(
        body, Cell.changed(matter.cells[body.window][body.mask], grain=model.grains)
    )
    world.simulation.pieces.make(body)
    return True


def _phases(world: World, box: Shape) -> NDArray[np.int32]:
    """Of all of a shape's box. Pipes, and what lies beyond the world, are solid."""
    height, width = box.mask.shape
    inside = rectangle(world.size, box.left, box.top, width, height)
    phases = np.full((height, width), Phase.SOLID, np.int32)
    phases[Shape(inside.left - box.left, inside.top - box.top, inside.mask).window] = np.asarray(
        world.matter.grid.phase
    )[Cell.kind.of(world.matter.cells[inside.window])]
    return phases


def _clashes(world: World, hull: Shape, x: int, y: int, reach: int) -> NDArray[np.bool_]:
    """Whether the shape meets anything, for each step [dy, dx] within reach of a place."""
    steps = 2 * reach + 1
    box = Shape(x + hull.left - reach, y + hull.top - reach, np.pad(hull.mask, reach))
    is_filled = _phases(world, box) > Phase.GAS
    if not reach:
        return np.array([[(is_filled & hull.mask).any()]])
    filled_before = np.pad(is_filled, ((0, 0), (1, 0))).cumsum(axis=1, dtype=np.int16)
    clashes = np.zeros((steps, steps), np.bool_)
    runs = zip(hull.mask.argmax(axis=1).tolist(), hull.mask.sum(axis=1).tolist(), strict=True)
    for row, (first, length) in enumerate(runs):
        rows, end = filled_before[row : row + steps], first + length
        clashes |= rows[:, end : end + steps] != rows[:, first : first + steps]
    return clashes


def _clear_gas(world: World, shape: Shape) -> bool:
    """Moves it to the nearest empty cells that it could have drifted to, if there are enough."""
    matter = world.matter
    gas = shape.where(_phases(world, shape) == Phase.GAS)
    wanted = np.count_nonzero(gas.mask)
    if not wanted:
        return True
    left, top = shape.left - CLEARING_CELLS, shape.top - CLEARING_CELLS
    own = np.pad(shape.mask, CLEARING_CELLS)
    phases, reached = _phases(world, Shape(left, top, own)), own
    for _ in range(CLEARING_CELLS):
        beside = (np.roll(reached, step, axis) for step in (-1, 1) for axis in (0, 1))
        reached = reached | (np.logical_or.reduce(list(beside)) & (phases <= Phase.GAS))
        xs, ys = Shape(left, top, reached & ~own & (phases == Phase.AIR)).cells()
        if len(xs) >= wanted:
            break
    else:
        return False
    spread = np.arange(wanted) * len(xs) // wanted  # all round it, rather than the topmost
    for plane, blank in ((matter.cells, AIR.bits), (matter.heat, 0)):
        plane[ys[spread], xs[spread]] = plane[gas.window][gas.mask]
        plane[gas.window][gas.mask] = blank
    around = rectangle(world.size, left, top, *own.shape[::-1])
    matter.set_heat(around, matter.heat[around.window])  # which wakes it, and keeps it cooling
    return True
