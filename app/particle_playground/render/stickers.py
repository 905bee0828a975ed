"""Draws a particle whose sprite is a picture."""

from ..common.colors import multiply
from ..kernel import kernel, rare
from ..particles.pool import SHEET_PIXELS, SHEET_SIDES, Pool
from .brushes import Ink
from .frame import Box, Frame, Point, add_light, cover, note_painted, pixel_at
from .pixels import RED_BLUE, RGB, alpha_of, dim
from .waves import cosine, sine

LARGEST_SIDE = SHEET_SIDES[0]


@rare
def draw_sticker(
    frame: Frame, pool: Pool, slot: int, centre: Point, radius: float, turns: float, ink: Ink
) -> None:
    """From the smallest of its sizes that is as fine as the frame."""
    start, side = slot * SHEET_PIXELS, LARGEST_SIDE
    passed, finer = start, 0
    for each in SHEET_SIDES:
        if each - 2 >= 1.6 * radius or not finer:
            start, side = passed, each
        passed, finer = passed + each * each, 1
    zoom, middle = (side - 2) / (2.0 * radius), (side - 1) / 2.0
    along, across = cosine(turns), sine(turns)
    reach = radius * (abs(along) + abs(across)) + 1.0
    x, y = centre
    box = Box(int(x - reach), int(y - reach), int(x + reach) + 1, int(y + reach) + 1).clipped(frame)
    if box.is_empty:
        return
    note_painted(frame, box)
    level = int(ink.opacity * 256.0)
    for row in range(box.top, box.bottom):
        for column in range(box.left, box.right):
            dx, dy = (column + 0.5 - x) * zoom, (row + 0.5 - y) * zoom
            u, v = middle + dx * along + dy * across, middle + dy * along - dx * across
            if 0.0 <= u < side - 1 and 0.0 <= v < side - 1:
                pixel = sample(pool, start, side, int(u * 256.0), int(v * 256.0))
                color = dim(multiply(pixel & RGB, ink.color), level)
                if ink.adds:
                    add_light(frame, pixel_at(frame, column, row), color)
                elif pixel:
                    alpha = alpha_of(pixel) + alpha_of(pixel) // 128
                    cover(frame, pixel_at(frame, column, row), color, alpha * level // 256)


@kernel
def sample(pool: Pool, start: int, side: int, u: int, v: int) -> int:
    """Between four pixels, at a place in 256ths of one."""
    at = start + v // 256 * side + u // 256
    upper = mixed(pool.atlas[at], pool.atlas[at + 1], u % 256)
    lower = mixed(pool.atlas[at + side], pool.atlas[at + side + 1], u % 256)
    return mixed(upper, lower, v % 256)


@kernel
def mixed(first: int, second: int, share: int) -> int:
    """All four channels, two at a time."""
    even = (first & RED_BLUE) * (256 - share) + (second & RED_BLUE) * share
    odd = (first >> 8 & RED_BLUE) * (256 - share) + (second >> 8 & RED_BLUE) * share
    return even >> 8 & RED_BLUE | odd & ~RED_BLUE
