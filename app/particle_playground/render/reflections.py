"""Lights in the sky, mirrored in the liquid under them as a far shore's are in a lake."""

from ..grid.legacy import KIND, TILE, Grid, index
from ..kernel import I32, State, entry, kernel
from ..particles.pool import Flag, Pool, color_of, flags_of, opacity_of, radius_of, share_lived
from .brushes import shine
from .looks import Canvas
from .pixels import Frame, dim, note_painted, sine
from .textures import Texture

FORESHORTENING = 0.1  # cells below the surface for each cell above it
GLINT_CELLS, GLINT_SHARE = 3.0, 80.0  # half its width; of 256
MOST_GLINTS = 1500


class Lakes(State):
    surface: I32  # for each column of tiles, the row of its lowest open liquid surface, or 0


@kernel
def is_mirror(grid: Grid, canvas: Canvas, at: int) -> bool:
    return canvas.texture[grid.cells[at] & KIND] == Texture.LIQUID


@entry
def find_lakes(grid: Grid, canvas: Canvas, lakes: Lakes) -> None:
    """Looks only down the middle of each tile, which is near enough and eight times quicker."""
    for column in range(canvas.tiles_across):
        x = min(column * TILE + TILE // 2, grid.width - 1)
        lakes.surface[column] = 0
        for y in range(grid.height - 3, 0, -1):
            at = index(grid, x, y)
            is_top = canvas.depth[at] != 0 and canvas.depth[at - grid.stride] == 0
            if is_top and is_mirror(grid, canvas, at + 2 * grid.stride):
                lakes.surface[column] = y
                break


@entry
def reflect(grid: Grid, canvas: Canvas, lakes: Lakes, frame: Frame, pool: Pool) -> None:
    scale = frame.patch // TILE
    glints = 0
    for i in range(pool.count):
        if not flags_of(pool, i) & Flag.SHINES or not 0.0 <= pool.x[i] < grid.width:
            continue
        surface = lakes.surface[int(pool.x[i]) // TILE]
        if not 0.0 <= pool.y[i] < surface:
            continue
        row = int((surface + 1.0 + (surface - pool.y[i]) * FORESHORTENING) * scale)
        ripple = sine(row * 0.31 + (canvas.time & 0xFFFF) / 64) * 4.0
        left = max(int((pool.x[i] + ripple - GLINT_CELLS) * scale), 0)
        right = min(int((pool.x[i] + ripple + GLINT_CELLS) * scale), frame.width)
        if row >= frame.height or left >= right:
            continue
        lived = share_lived(pool, i)
        share = opacity_of(pool, i, lived) * min(radius_of(pool, i, lived), 1.5) * GLINT_SHARE
        light = dim(
            color_of(pool, i, lived), int(share * (1.0 - 0.6 * pool.flicker[pool.style[i]]))
        )
        note_painted(frame, left, row, right, row + 1)
        start = index(grid, 0, row // scale)
        for column in range(left // scale, (right - 1) // scale + 1):
            if is_mirror(grid, canvas, start + column):
                for x in range(max(column * scale, left), min(column * scale + scale, right)):
                    shine(frame, row * frame.width + x, light)
        glints += 1
        if glints == MOST_GLINTS:
            return
