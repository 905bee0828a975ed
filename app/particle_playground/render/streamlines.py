"""The air view's lines, which follow the wind. A bright head runs along each, the way it blows."""

import math

from ..common.colors import rgb
from ..grid.currents import UNIT
from ..grid.site import site
from ..grid.state import Grid
from ..grid.tiles import TILE
from ..grid.wind import wind_at
from ..kernel import entry, inlined, kernel
from .frame import Frame, Point, add_light, note_four_painted, pixel_at
from .pixels import dim
from .waves import noise

LINE = rgb(214, 236, 255)
SPACING_CELLS, LENGTH_CELLS = 11, 34
SLOWEST, HALF_BRIGHT = UNIT // 40, UNIT // 2  # of the wind
FAINTEST = 12  # of 256
LAP_TICKS = 48  # in which a head runs the length of its line
TAIL, UNLIT = 0.5, 0.16  # a tail's share of its line, and the brightness of the rest


@entry
def draw_streamlines(grid: Grid, frame: Frame, tick: int) -> bool:
    """Returns whether there were any. With reduced motion, their heads stand still."""
    drew, laps = False, 0.0 if frame.is_gentle else tick % LAP_TICKS / LAP_TICKS
    for top in range(0, grid.height, SPACING_CELLS):
        for left in range(0, grid.width, SPACING_CELLS):
            x = left + noise(left, top) * SPACING_CELLS / 256
            y = top + noise(left + 1, top) * SPACING_CELLS / 256
            drew |= trace(grid, frame, Point(x, y), laps + noise(left + 2, top) / 256)
    return drew


@kernel
def trace(grid: Grid, frame: Frame, start: Point, head: float) -> bool:
    """A cell at a time, until the wind drops or something is in the way."""
    scale = frame.patch // TILE
    x, y = start
    for step in range(LENGTH_CELLS):
        if not (1.5 <= x < grid.width - 1.5 and 1.5 <= y < grid.height - 1.5):
            return step > 0
        across, down = wind_at(site(grid, int(x), int(y)))
        speed = math.sqrt(float(across) * across + float(down) * down)
        if speed < SLOWEST:
            return step > 0
        along, dx, dy = step / LENGTH_CELLS, across / speed, down / speed
        behind = head - along - math.floor(head - along)
        shine = max(1.0 - behind / TAIL, UNLIT) * min(6.0 * along, 6.0 - 6.0 * along, 1.0)
        share = 256.0 * shine * math.sqrt((speed - SLOWEST) / (speed + HALF_BRIGHT))
        for n in range(scale if share > FAINTEST else 0):
            plot(frame, Point(x * scale + n * dx - 0.5, y * scale + n * dy - 0.5), share)
        x, y = x + dx, y + dy
    return True


@inlined
def plot(frame: Frame, point: Point, share: float) -> None:
    """Split between the four pixels round it."""
    left, top = int(point.x), int(point.y)
    at, right, lower = pixel_at(frame, left, top), point.x - left, (point.y - top) * share
    for part in (share - lower, lower):
        add_light(frame, at, dim(LINE, int(part * (1.0 - right))))
        add_light(frame, at + 1, dim(LINE, int(part * right)))
        at += frame.width
    note_four_painted(frame, left, top)
