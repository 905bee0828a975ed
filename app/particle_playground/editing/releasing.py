"""Where a brush lets creatures go: a few, spread out, and not a solid block."""

import numpy as np

from ..common.shapes import Shape
from ..grid.material import Phase
from ..world import World

SPACING_CELLS, MOST_AT_ONCE = 8, 60


def release(world: World, shape: Shape, material: int, at_least: int = 0) -> None:
    """In air or liquid, or failing that in a powder; and not close to others of their kind."""
    matter = world.matter
    phases = np.asarray(matter.grid.phase)[matter.materials_in(shape.window)]
    phases[matter.enclosed_in(shape.window)] = Phase.SOLID
    room = shape.where(phases <= Phase.LIQUID)
    xs, ys = (room if room.mask.any() else shape.where(phases == Phase.POWDER)).cells()
    if not len(xs):
        return
    left, top = max(xs.min() - SPACING_CELLS, 0), max(ys.min() - SPACING_CELLS, 0)
    near = np.s_[top : ys.max() + SPACING_CELLS, left : xs.max() + SPACING_CELLS]
    taken = matter.materials_in(near) == material
    released = 0
    for roll in world.system.dice.uniform(4 * MOST_AT_ONCE):
        nth = min(int(roll * len(xs)), len(xs) - 1)
        x, y = int(xs[nth] - left), int(ys[nth] - top)
        rows, columns = (slice(max(at - SPACING_CELLS + 1, 0), at + SPACING_CELLS) for at in (y, x))
        if released < at_least or (released < MOST_AT_ONCE and not taken[rows, columns].any()):
            taken[y, x] = True
            matter.write(Shape(int(xs[nth]), int(ys[nth]), np.ones((1, 1), bool)), material)
            released += 1
