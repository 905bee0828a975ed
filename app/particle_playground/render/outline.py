"""Gives liquid a smooth outline: fills its gaps, rounds off its teeth, and leaves its spray.

Where liquid moves, its outline is a contour of the blurred cells. At rest the cells are drawn as
they lie, but for a pool's last row. Each cell that is to look other than it is gets a `Wash`.
"""

from ..grid.currents import UNIT, velocity_of
from ..grid.material import Phase
from ..grid.offsets import SIDES
from ..grid.site import Site, site
from ..grid.tiles import TILE
from ..kernel import kernel
from .canvas import AS_IT_IS, FULL, Tile, Wash
from .strips import REACH, WHOLE, Band, Strips, Window, band_at

CONTOUR, SHARPNESS = 112, 3  # the share of 256 at which a cell is half covered, and the slope there
NEXT_DOOR = 8  # the least weight in the blur of a cell that shares a side
AERATED = WHOLE // 6  # less air than this is only the gaps that any current has
SHEET, BULK = WHOLE * 5 // 10, WHOLE * 7 // 10  # a cell beside the second is a tooth, not a drop
MISTIEST = 110  # the most cover that spray gives the air round it
BRIM_CELLS = 7  # to either side, over which a pool's last row is evened out
OWN_CELLS = (1 << TILE) - 1 << TILE  # in a band


@kernel
def wash_tile(tile: Tile, strips: Strips) -> None:
    window = Window(strips, Band(), Band(), Band(), Band(), Band())
    for y in range(tile.top - 2 * REACH, tile.bottom):
        window = window.lowered(band_at(tile, strips, y + REACH))
        if y >= tile.top:
            is_wet = window.near_liquid & OWN_CELLS != 0
            tile.canvas.washed[tile.row_number(y)] = wash_row(tile, window, y) if is_wet else 0


@kernel
def wash_row(tile: Tile, window: Window, y: int) -> int:
    """Returns a bit for each cell that it washed."""
    own, stirred, edge, brim = window.own, window.near_motion, window.near_open_air, window.brim
    due = stirred & (own.air & window.near_liquid | own.liquid & edge)
    if brim & own.air and brim & own.liquid:
        due |= brim & ~stirred
    washed = 0
    for place in range(TILE, 2 * TILE if due & OWN_CELLS else 0):
        if not due >> place & 1:
            continue
        here = site(tile.grid, tile.left + place - TILE, y)
        if not stirred >> place & 1:
            wash = brim_wash(here)
        elif not edge >> place & 1:
            wash = gap_wash(here)
        elif here.phase == Phase.LIQUID:
            wash = liquid_wash(window, place)
        else:
            wash = air_wash(here, window, place)
        tile.canvas.wash[here.at] = wash.bits
        washed |= int(wash.is_liquid) << place - TILE
    return washed


@kernel
def covering(cover: int, air: int) -> Wash:
    airiness = min(max(air - AERATED, 0) * 4, 255)
    return Wash().but(is_liquid=True, bareness=FULL - cover, airiness=airiness)


@kernel
def borrowing(wash: Wash, here: Site, source: Site) -> Wash:
    if source.at == here.at or wash.bareness == FULL:
        return AS_IT_IS
    return wash.but(dx=source.x - here.x, dy=source.y - here.y)


@kernel
def contour_cover(fluid: int, air: int) -> int:
    """What is solid counts for neither side, so that liquid meets a wall squarely."""
    share = 256 * fluid // (fluid + air)
    return min(max(FULL // 2 + (share - CONTOUR) * SHARPNESS, 0), FULL)


@kernel
def spray_cover(window: Window, place: int) -> int:
    """Drops and thin sheets show in full, though they are too slight to have a contour."""
    return min(max((BULK - window.fluid_beside(place)) * FULL // (BULK - SHEET), 0), FULL)


@kernel
def gap_wash(here: Site) -> Wash:
    """One that holds a gas is a bubble."""
    return borrowing(covering(FULL, 0 if here.is_empty else WHOLE), here, liquid_near(here))


@kernel
def liquid_wash(window: Window, place: int) -> Wash:
    air = window.air_round(place)
    cover = contour_cover(window.fluid_round(place), air)
    return covering(max(cover, spray_cover(window, place)) if cover < FULL else FULL, air)


@kernel
def air_wash(here: Site, window: Window, place: int) -> Wash:
    """Air within the contour takes the look of liquid near it. So does the mist round spray."""
    fluid = window.fluid_round(place)
    if fluid < NEXT_DOOR or not here.is_empty:
        return AS_IT_IS
    air = window.air_round(place)
    cover = contour_cover(fluid, air)
    source = liquid_near(here) if cover else liquid_beside(here)
    if cover < MISTIEST and source.at != here.at:
        room = max(SHEET - window.fluid_beside(place), 0) * 8  # a contour is left clean
        cover = max(cover, min(mist(here, source, fluid), room, MISTIEST))
    return borrowing(covering(cover, air), here, source)


@kernel
def mist(here: Site, drop: Site, fluid: int) -> int:
    """A drop leaves a trail, and thick spray hangs together."""
    velocity, dx, dy = velocity_of(drop), drop.x - here.x, drop.y - here.y
    leaving = velocity.x * dx + velocity.y * dy - abs(velocity.x * dy - velocity.y * dx) // 2
    return max(leaving * MISTIEST // UNIT, 4 * (fluid - NEXT_DOOR)) * int(drop.cell.is_moving)


@kernel
def liquid_beside(here: Site) -> Site:
    """Or `here`, if there is none."""
    for way in SIDES:
        if here.toward(way).phase == Phase.LIQUID:
            return here.toward(way)
    return here


@kernel
def liquid_near(here: Site) -> Site:
    """Within two steps, and never beyond a wall."""
    found = liquid_beside(here)
    for way in SIDES:
        step = here.toward(way)
        is_open = step.is_empty or (step.phase == Phase.POWDER and step.cell.is_moving)
        if found.at == here.at and is_open and liquid_beside(step).at != step.at:
            found = liquid_beside(step)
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
