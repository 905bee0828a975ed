"""Gives liquid a smooth outline: fills its gaps, rounds off its teeth, and leaves its spray.

Where liquid moves, its outline is a contour of the blurred cells. At rest the cells are drawn as
they lie, but for a pool's last row. Each cell that is to look other than it is gets a `Wash`.
"""

from ..grid.currents import UNIT, velocity_of
from ..grid.material import Phase
from ..grid.offsets import SIDES
from ..grid.site import Site, site
from ..grid.state import index
from ..grid.tiles import TILE
from ..kernel import independent, inlined, kernel
from .canvas import AS_IT_IS, FULL, Tile, Wash
from .spots import WHOLE, Blurs, Spot, blur_across, blur_at, square_has
from .strips import REACH, Band, Strips, Window, band_at, is_by_a_shore, strip_at

CONTOUR, SHARPNESS = 112, 3  # the share of 256 at which a cell is half covered, and the slope there
NEXT_DOOR = 8  # the least weight in the blur of a cell that shares a side
AERATED = WHOLE // 6  # less air than this is only the gaps that any current has
SHEET, BULK = WHOLE * 5 // 10, WHOLE * 7 // 10  # a cell beside the second is a tooth, not a drop
MISTIEST = 110  # the most cover that spray gives the air round it
BRIM_CELLS = 7  # to either side, over which a pool's last row is evened out
OWN_CELLS = (1 << TILE) - 1 << TILE  # in a band
LAST_SIDE_FIRST = SIDES[::-1]


@inlined
def wash_tile(tile: Tile, strips: Strips, blurs: Blurs) -> None:
    if not is_by_a_shore(tile, strips):
        for y in range(tile.top, tile.bottom):
            note_washed(tile, strips, y, False)
        return
    window, blurs.rows_done = Window(Band(), Band(), Band(), Band(), Band()), 0
    for y in range(tile.top - 2 * REACH, tile.bottom):
        window = window.lowered(band_at(tile, strips, y + REACH))
        if y >= tile.top:
            is_wet = window.near_liquid & OWN_CELLS != 0
            note_washed(tile, strips, y, is_wet and wash_row(tile, strips, blurs, window, y))


@kernel
def note_washed(tile: Tile, strips: Strips, y: int, is_washed: bool) -> None:
    canvas = tile.canvas
    if is_washed or canvas.washed[tile.row_number(y)]:
        canvas.washed[tile.row_number(y)] = int(is_washed)
        strips.unmeasured[strip_at(tile, y)] = 1
        for x in range(tile.left, tile.left if is_washed else tile.right):
            canvas.wash[index(tile.grid, x, y)] = AS_IT_IS.bits


@inlined
def wash_row(tile: Tile, strips: Strips, blurs: Blurs, window: Window, y: int) -> bool:
    """Returns whether it washed any cell."""
    own, stirred, edge, brim = window.own, window.near_motion, window.near_open_air, window.brim
    due = stirred & (own.air & window.near_liquid | own.liquid & edge) & OWN_CELLS
    calm_brim = brim & ~stirred & OWN_CELLS if brim & own.air and brim & own.liquid else 0
    if not due | calm_brim:
        return False
    if due & edge:
        blur_across(tile, strips, blurs, y)
    washes = 0
    for x in independent(tile.left, tile.right):
        here, spot, wash = site(tile.grid, x, y), Spot(x - tile.left), AS_IT_IS
        if spot.is_in(due):
            wash = stirred_wash(tile, blurs, window, here, spot.is_in(edge))
        tile.canvas.wash[here.at] = wash.bits
        washes |= wash.bits
    for x in range(tile.left, tile.right if calm_brim else 0):
        if Spot(x - tile.left).is_in(calm_brim):
            here = site(tile.grid, x, y)
            tile.canvas.wash[here.at] = brim_wash(here).bits
            washes |= tile.canvas.wash[here.at]
    return washes != 0


@kernel
def covering(cover: int, air: int) -> Wash:
    airiness = min(max(air - AERATED, 0) * 4, 255)
    return Wash().but(is_liquid=True, bareness=FULL - cover, airiness=airiness)


@kernel
def contour_cover(fluid: int, air: int) -> int:
    """What is solid counts for neither side, so that liquid meets a wall squarely."""
    share = 256 * fluid // (fluid + air)
    return min(max(FULL // 2 + (share - CONTOUR) * SHARPNESS, 0), FULL)


@kernel
def spray_cover(beside: int) -> int:
    """Drops and thin sheets show in full, though they are too slight to have a contour."""
    return min(max((BULK - beside) * FULL // (BULK - SHEET), 0), FULL)


@kernel
def stirred_wash(tile: Tile, blurs: Blurs, window: Window, here: Site, is_edge: bool) -> Wash:
    """Air in a gap or within the contour takes the look of liquid near it, as does mist."""
    spot, fluid, beside, cover = Spot(here.x - tile.left), 0, 0, FULL
    air = 0 if here.is_empty else WHOLE  # a gap that holds a gas is a bubble
    if is_edge:
        blur, beside = blur_at(tile, blurs, here.x, here.y)
        fluid, air = blur.fluid, blur.air
        cover = contour_cover(fluid, air)
    way = AS_IT_IS
    is_liquid = spot.is_in(window.own.liquid)
    if is_liquid:
        cover = max(cover, spray_cover(beside))
    elif not is_edge or (fluid >= NEXT_DOOR and here.is_empty):
        liquid = spot.liquid_in(window)
        way = way_to_liquid(liquid, 0, 0)
        if cover and not way.borrows:
            way = longer_way_to_liquid(here, liquid, spot.moving_next_to(window))
        if cover < MISTIEST and way.borrows:
            room = max(SHEET - beside, 0) * 8  # a contour is left clean
            cover = max(cover, min(mist(here, here.look(way.dx, way.dy), fluid), room, MISTIEST))
    wash = Wash(covering(cover, air).bits | way.bits)
    return wash if is_liquid or (way.borrows and cover > 0) else AS_IT_IS


@kernel
def mist(here: Site, drop: Site, fluid: int) -> int:
    """A drop leaves a trail, and thick spray hangs together."""
    velocity, dx, dy = velocity_of(drop), drop.x - here.x, drop.y - here.y
    leaving = velocity.x * dx + velocity.y * dy - abs(velocity.x * dy - velocity.y * dx) // 2
    return max(leaving * MISTIEST // UNIT, 4 * (fluid - NEXT_DOOR)) * int(drop.cell.is_moving)


@kernel
def way_to_liquid(liquid: int, dx: int, dy: int) -> Wash:
    """To the first that lies beside a place in the square, if any does."""
    found = AS_IT_IS
    for way in LAST_SIDE_FIRST:
        there = AS_IT_IS.but(dx=dx + way.dx, dy=dy + way.dy)
        found = there if square_has(liquid, dx + way.dx, dy + way.dy) else found
    return found


@kernel
def longer_way_to_liquid(here: Site, liquid: int, moving: int) -> Wash:
    """Of two steps, and never through a wall."""
    found = AS_IT_IS
    for way in LAST_SIDE_FIRST:
        onward = way_to_liquid(liquid, way.dx, way.dy)
        is_open = here.toward(way).is_empty or square_has(moving, way.dx, way.dy)
        found = onward if is_open and onward.borrows else found
    return found


@kernel
def is_brim(here: Site) -> bool:
    """Whether it lies on liquid and under air, and is itself one or the other."""
    if here.phase > Phase.LIQUID or here.look(0, -1).phase > Phase.GAS:
        return False
    below = here.look(0, 1)
    return below.phase == Phase.LIQUID and (here.phase <= Phase.GAS or here.kind == below.kind)


@kernel
def brim_wash(here: Site) -> Wash:
    """A row that is only partly filled is drawn as a film, which is as strong as it is full."""
    if here.phase == Phase.GAS or not is_brim(here):
        return AS_IT_IS
    room, filled = 0, 0
    for way in (-1, 1):
        for away in range(int(way > 0), BRIM_CELLS + 1):
            there, weight = here.look(way * away, 0), BRIM_CELLS + 1 - away
            if there.look(0, 1).is_empty:  # a heap that was just painted, and no pool
                return AS_IT_IS
            if not is_brim(there):
                break
            room, filled = room + weight, filled + weight * int(there.phase == Phase.LIQUID)
    if filled in (0, room):
        return AS_IT_IS
    return covering(FULL * filled // room, 0).but(dy=int(here.is_empty))
