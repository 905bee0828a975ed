"""The light on a liquid's edge, and the foam where it is fast or broken."""

from ..common.colors import rgb
from ..grid.currents import UNIT, velocity_of
from ..grid.site import Site
from ..kernel import kernel
from .canvas import DEPTH_UNIT, Canvas, CellLook, Wash
from .pixels import blend
from .surfaces import surface_color

WHITE = rgb(232, 247, 255)
GLEAM_DEPTH = 4 * DEPTH_UNIT  # down to here the light falls off too quickly for whole cells
FOAM_DEPTH = 14 * DEPTH_UNIT
CALM, RAGING = UNIT // 6, 2 * UNIT  # the speeds of the first foam, and of the most
RIM, MOST_FOAM = 70, 215  # of 256


@kernel
def gleaming(canvas: Canvas, here: Site, shade: int, depth: int, color: int) -> int:
    """Between a liquid's colour at one whole cell's depth and that at the next."""
    deeper = surface_color(canvas, here.cell, shade, depth + DEPTH_UNIT)
    return blend(color, deeper, depth % DEPTH_UNIT * (256 // DEPTH_UNIT))


@kernel
def foaming(source: Site, look: CellLook, wash: Wash, depth: int, color: int) -> int:
    whiteness = max(wash.airiness * RIM // 256, foam(source, look, wash, depth))
    whiteness -= whiteness * wash.bareness // 320  # faint white would look grey
    return blend(color, WHITE, whiteness)


@kernel
def foam(here: Site, look: CellLook, wash: Wash, depth: int) -> int:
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
    froth = haste * exposure // 256 * look.thinness * look.thinness // 256  # not if it is thick
    return min(max(froth // 2, froth * 3 // 2 - here.cell.grain * 24), MOST_FOAM)
