"""How deep each cell lies below the open air, which is how much daylight it has lost."""

from ..grid.state import Grid, index
from ..grid.tiles import TILE
from ..kernel import independent, inlined, kernel
from .canvas import DEPTH_UNIT, FULL, STALE, Canvas, Tile, Wash
from .strips import Strips, strip_at, strip_of


@kernel
def measure_depth(grid: Grid, canvas: Canvas, strips: Strips) -> None:
    """Depth spreads down and a little sideways, making the tiles that it alters stale too."""
    for y in range(grid.height):
        for column in range(canvas.tiles_across if is_due(grid, canvas, strips, y) else 0):
            tile = Tile(grid, canvas, column, y // TILE)
            if not strips.unmeasured[strip_at(tile, y)]:
                continue
            strips.unmeasured[strip_at(tile, y)] = 0
            if measure_row(tile, strips, y):
                canvas.stale[tile.number] = STALE
                for side in (-1, 0, 1):
                    strips.unmeasured[strip_at(tile, y + 1) + side] = 1
        # The border repeats its neighbour, as if the world went on.
        canvas.depth[index(grid, -1, y)] = canvas.depth[index(grid, 0, y)]
        canvas.depth[index(grid, grid.width, y)] = canvas.depth[index(grid, grid.width - 1, y)]


@kernel
def is_due(grid: Grid, canvas: Canvas, strips: Strips, y: int) -> bool:
    found = 0
    for column in independent(canvas.tiles_across):
        found |= strips.unmeasured[strip_at(Tile(grid, canvas, column, y // TILE), y)]
    return found != 0


@inlined
def measure_row(tile: Tile, strips: Strips, y: int) -> bool:
    """From the depths in the row above. Returns whether any changed."""
    grid, canvas, changed = tile.grid, tile.canvas, 0
    matter, is_washed = strip_of(tile, strips, y).matter, canvas.washed[tile.row_number(y)]
    start = index(grid, tile.left, y)
    for n in independent(tile.right - tile.left):
        at, above = start + n, start + n - grid.stride
        left, right = canvas.depth[above - 1], canvas.depth[above + 1]
        # The shallower side counts for more, so that light reaches in under things.
        over = (left + right + 2 * min(left, right) + 4 * canvas.depth[above]) // 8
        whole = min(over + DEPTH_UNIT, 255)
        depth = whole if matter & 1 << n else 0
        if is_washed:
            wash = Wash(canvas.wash[at])
            depth = washed_depth(whole, wash) if wash.is_liquid else depth
        changed |= depth ^ canvas.depth[at]
        canvas.depth[at] = depth
    return changed != 0


@kernel
def washed_depth(depth: int, wash: Wash) -> int:
    """A cell adds as much as it covers. Little light gets in until it is all but bare."""
    bareness = wash.bareness
    squared = bareness * bareness // FULL
    over = (depth - DEPTH_UNIT) * (FULL - squared * squared // FULL)
    return (over + DEPTH_UNIT * (FULL - bareness)) // FULL
