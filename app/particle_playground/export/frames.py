"""Runs a world, and draws it at chosen moments."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..common.pictures import Pixels
from ..common.units import TICKS_PER_SECOND
from ..world import World

STRIDE_TICKS = 10


def frames(
    world: World, times: Sequence[float], end: float, scale: int, tell: Callable[[float], None]
) -> Iterator[Pixels]:
    """A picture at each time, in seconds from now. The world then runs on until `end`.

    `tell` is given the share of the ticks that have been run.
    """
    done, last = 0, round(end * TICKS_PER_SECOND)

    def run_until(due: int) -> None:
        nonlocal done
        while done < due:
            stride = min(due - done, STRIDE_TICKS)
            world.step(stride)
            done += stride
            tell(done / last)

    world.render(scale)  # which refuses a scale that is too large for this world
    for seconds in times:
        run_until(round(seconds * TICKS_PER_SECOND))
        yield world.render(scale)
    run_until(last)


def on_black(pixels: Pixels) -> Pixels:
    """For a format that has no alpha, in which a faint halo would otherwise be a bright blot."""
    if pixels[..., 3].min() < 255:
        pixels[..., :3] = pixels[..., :3] * pixels[..., 3:].astype(np.uint16) // 255
        pixels[..., 3] = 255
    return pixels
