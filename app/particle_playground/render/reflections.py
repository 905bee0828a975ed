"""Lights in the sky, mirrored in the liquid under them as a far shore's are in a lake."""

from ..grid.site import site
from ..grid.state import Grid, index
from ..grid.tiles import TILE
from ..kernel import I32, State, entry, kernel
from ..particles.particle import Particle
from ..particles.pool import Flag, Pool
from .canvas import Canvas, as_shown, wash_at
from .frame import Box, Frame, add_light, note_painted, pixel_at
from .pixels import dim
from .surfaces import is_clear
from .waves import sine

FORESHORTENING = 0.1  # cells below the surface for each cell above it
GLINT_CELLS, GLINT_SHARE = 3.0, 80.0  # half its width; of 256
RIPPLE_TICKS = 64
MOST_GLINTS = 1500


class Lakes(State):
    surface: I32  # for each column of tiles, the row of its lowest open liquid surface, or 0


@kernel
def is_mirror(grid: Grid, canvas: Canvas, x: int, y: int) -> bool:
    here = site(grid, x, y)
    cell = as_shown(here, wash_at(canvas, here)).cell
    return is_clear(canvas, cell) and not cell.is_enclosed


@entry
def find_lakes(grid: Grid, canvas: Canvas, lakes: Lakes) -> None:
    """Looks only down the middle of each tile, which is near enough and eight times quicker."""
    for column in range(canvas.tiles_across):
        x = min(column * TILE + TILE // 2, grid.width - 1)
        lakes.surface[column] = 0
        for y in range(grid.height - 3, 0, -1):
            at = index(grid, x, y)
            is_top = canvas.depth[at] != 0 and canvas.depth[at - grid.stride] == 0
            if is_top and is_mirror(grid, canvas, x, y + 2):
                lakes.surface[column] = y
                break


@entry
def reflect(grid: Grid, canvas: Canvas, lakes: Lakes, frame: Frame, pool: Pool) -> None:
    scale, glints = frame.patch // TILE, 0
    for i in range(pool.count):
        particle = Particle(pool, i)
        if not particle.has(Flag.SHINES) or not 0.0 <= particle.x < grid.width:
            continue
        surface = lakes.surface[int(particle.x) // TILE]
        if not 0.0 <= particle.y < surface:
            continue
        row = int((surface + 1.0 + (surface - particle.y) * FORESHORTENING) * scale)
        x = particle.x + sine(row * 0.31 + canvas.time % 0x10000 / RIPPLE_TICKS) * 4.0
        left, right = int((x - GLINT_CELLS) * scale), int((x + GLINT_CELLS) * scale)
        glint = Box(left, row, right, row + 1).clipped(frame)
        if not glint.is_empty:
            draw_glint(grid, canvas, frame, glint, mirrored_light(particle))
            glints += 1
            if glints == MOST_GLINTS:
                return


@kernel
def mirrored_light(particle: Particle) -> int:
    look, flicker = particle.look, particle.pool.flicker[particle.style]
    share = look.opacity * min(look.radius, 1.5) * GLINT_SHARE
    return dim(look.color, int(share * (1.0 - 0.6 * flicker)))


@kernel
def draw_glint(grid: Grid, canvas: Canvas, frame: Frame, glint: Box, light: int) -> None:
    """Part of one row of pixels, wherever it lies on liquid."""
    note_painted(frame, glint)
    left, row, right, _ = glint
    scale = frame.patch // TILE
    for column in range(left // scale, (right - 1) // scale + 1):
        if is_mirror(grid, canvas, column, row // scale):
            for x in range(max(column * scale, left), min(column * scale + scale, right)):
                add_light(frame, pixel_at(frame, x, row), light)
