"""The light on a liquid's edge, and the foam where it is fast or broken."""

from ..common.chance import CERTAIN
from ..common.colors import rgb
from ..grid.currents import UNIT, velocity_of
from ..grid.properties import GLOW_HEAT
from ..grid.site import Site, site
from ..grid.state import index
from ..kernel import kernel
from .canvas import AS_IT_IS, DEPTH_UNIT, FULL, Canvas, CellColor, Tile, Wash, as_shown, catching
from .pixels import blend
from .strips import Strips, strip_of
from .surfaces import glowing_color, is_clear, shade_of, sky_color, surface_color

WHITE = rgb(232, 247, 255)
GLEAM_DEPTH = 4 * DEPTH_UNIT  # down to here the light falls off too quickly for whole cells
FOAM_DEPTH = 14 * DEPTH_UNIT
CALM, RAGING = UNIT // 6, 2 * UNIT  # the speeds of the first foam, and of the most
RIM, MOST_FOAM = 70, 215  # of 256


@kernel
def light_liquid(tile: Tile, strips: Strips) -> None:
    """Paints over the cells that are washed, and over liquid near its surface."""
    grid, canvas = tile.grid, tile.canvas
    for y in range(tile.top, tile.bottom):
        liquid, washed = strip_of(tile, strips, y).liquid, canvas.washed[tile.row_number(y)]
        first, last = index(grid, tile.left, y), index(grid, tile.right - 1, y)
        is_deep = liquid == 0 or min(canvas.depth[first], canvas.depth[last]) >= FOAM_DEPTH
        due, x = washed if is_deep else washed | liquid, tile.left
        while due:
            if due & 1:
                here = site(grid, x, y)
                wash = Wash(canvas.wash[here.at]) if washed & 1 else AS_IT_IS
                depth = canvas.depth[here.at]
                tile.paint(x, y, liquid_color(canvas, as_shown(here, wash), wash, depth))
            due, washed, x = due >> 1, washed >> 1, x + 1


@kernel
def liquid_color(canvas: Canvas, here: Site, wash: Wash, depth: int) -> int:
    shade = shade_of(canvas, here)
    depth = depth * max(256 - 2 * wash.airiness, 48) // 256  # light gets in from every side
    color = surface_color(canvas, here.cell, shade, max(depth, DEPTH_UNIT))
    catch = CellColor(color).catch * (FULL - wash.bareness) // FULL
    if DEPTH_UNIT < depth < GLEAM_DEPTH:
        deeper = surface_color(canvas, here.cell, shade, depth + DEPTH_UNIT)
        color = blend(color, deeper, depth % DEPTH_UNIT * (256 // DEPTH_UNIT))
    if here.heat > GLOW_HEAT or here.cell.is_burning:
        color, catch = glowing_color(canvas, here, color, shade), 0
    elif is_clear(canvas, here.cell) and (wash.airiness or here.cell.is_moving):
        whiteness = max(wash.airiness * RIM // 256, foam(here, wash, depth))
        whiteness -= whiteness * wash.bareness // 320  # faint white would look grey
        color = blend(color, WHITE, whiteness)
    if wash.bareness:
        color = blend(color, sky_color(canvas, here.x, here.y), wash.bareness)
    return catching(color, catch)


@kernel
def foam(here: Site, wash: Wash, depth: int) -> int:
    """Some grains whiten before others, so thin foam is flecks that travel with the liquid."""
    velocity = velocity_of(here)
    across, down = abs(velocity.x), abs(velocity.y)
    speed = max(across, down) + min(across, down) // 2
    if speed <= CALM:
        return 0
    haste = min((speed - CALM) * 256 // (RAGING - CALM), 256)
    haste = haste * (512 - haste) // 256  # it comes on quickly, and then levels off
    shallowness = max(FOAM_DEPTH - depth, 0) * 256 // FOAM_DEPTH
    exposure = min(shallowness * shallowness // 360 + wash.airiness * 2 // 3, 256)
    thinness = here.grid.runniness[here.kind] * 16 // CERTAIN  # what is thick does not froth
    froth = haste * exposure // 256 * thinness * thinness // 256
    return min(max(froth // 2, froth * 3 // 2 - here.cell.grain * 24), MOST_FOAM)
