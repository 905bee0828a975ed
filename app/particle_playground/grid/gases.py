"""How gases and snowflakes move: with the air, by their own lift, and by a little wandering."""

from ..common.chance import CERTAIN, either_side, scramble
from ..kernel import kernel
from .cell import Cell
from .chances import Chance
from .currents import UNIT
from .material import Phase, Trait
from .site import Site
from .tiles import TILE
from .wind import FULL_WIND, stir_air_at, wind_at

WANDER_ODDS = CERTAIN * 2 // 5
EDDY_CELLS = 8
FAINT_WIND = UNIT // 32  # which is not felt
STEADY_WIND = UNIT // 2  # in which a gas keeps only the least share of its own lift and wandering
LEAST_OWN_WAY = 64  # of 256
FASTEST_CELLS = 4  # in a tick, each way
GOLDEN_STEP = 2531  # of UNIT
RESTLESS_BEATS = 90  # how long a lasting gas keeps wandering after it last rose or sank


@kernel
def rise(here: Site) -> None:
    """A gas that lasts for ever must come to rest, so it counts its wandering down."""
    cell = here.cell
    wanders = here.has(Trait.AGES) or here.has(Trait.COUNTS) or cell.is_burning
    if here.has(Trait.AGES):
        stir_air_at(here)
    if not wanders:
        restlessness = max(cell.restlessness - here.beat, 0)
        way = 1 if here.grid.lift[here.kind] < 0 else -1
        if can_enter(here, way) and is_pushed(here, way):
            restlessness = RESTLESS_BEATS
        wanders = cell.restlessness > 0 or restlessness > 0
        cell = cell.but(restlessness=restlessness)
    float_about(here, cell, wanders, here)


@kernel
def flutter(here: Site) -> bool:
    """The rule of a flake in the air, or one that an updraught lifts. Otherwise it is a powder."""
    is_aloft = here.look(0, 1).is_empty or (is_pushed(here, -1) and here.look(0, -1).is_empty)
    is_aloft &= here.grid.has_gravity != 0 and not here.cell.is_carried
    if is_aloft:  # it is no part of the air, so it feels the wind beside it
        float_about(here, here.cell, True, here.look(0, 1 if here.look(0, 1).is_empty else -1))
    return is_aloft


@kernel
def push_on(here: Site) -> tuple[int, int]:
    """The odds of a step right and of a step down; negative for the other way."""
    grid, odds_for_wind = here.grid, CERTAIN // FULL_WIND
    zone = grid.zone[here.at]
    right = (grid.wind + grid.zone_x[zone]) * odds_for_wind
    return right, grid.zone_y[zone] * odds_for_wind - grid.lift[here.kind]


@kernel
def is_pushed(here: Site, dy: int) -> bool:
    _, down = push_on(here)
    return down * dy > 0


@kernel
def sign(value: int) -> int:
    return int(value > 0) - int(value < 0)


@kernel
def eddy(here: Site) -> int:
    """A side that a rising patch of air shares, and sways from. It gathers flames into tongues."""
    tick = here.grid.tick % 65536
    band = scramble((here.y + tick) // EDDY_CELLS ^ here.grid.seed)
    patch = scramble((here.x + band % 256) // EDDY_CELLS ^ band)
    return either_side((patch % 16 + tick % 16) // 4)


@kernel
def can_enter(here: Site, dy: int) -> bool:
    """Air makes way, and so does a heavier gas for one that is rising."""
    other = here.look(0, dy)
    if other.is_empty:
        return True
    is_heavier_gas = other.density > here.density and other.phase == Phase.GAS
    return dy < 0 and is_heavier_gas and not other.has_moved


@kernel
def float_about(here: Site, cell: Cell, wanders: bool, feeler: Site) -> None:
    across, downwards = wind_at(feeler)
    if abs(across) + abs(downwards) > FAINT_WIND and ride_wind(here, cell, across, downwards):
        return
    drift(here, cell, wanders)


@kernel
def ride_wind(here: Site, cell: Cell, across: int, downwards: int) -> bool:
    """Returns whether that was its move. In a light wind it mostly goes its own way as well.

    Steps are rounded by a dither rather than by chance, which would blur a wisp as it went.
    """
    grid = here.grid
    here.stay_awake()
    right, down = push_on(here)
    if here.has(Trait.AGES) and not here.has(Trait.FLICKERS):
        calm = max(STEADY_WIND - abs(across) - abs(downwards), 0) * 256 // STEADY_WIND
        down += grid.lift[here.kind] * (256 - max(calm, LEAST_OWN_WAY)) // 256
    right, down = min(max(right, -CERTAIN), CERTAIN), min(max(down, -CERTAIN), CERTAIN)
    dither = (grid.tick % UNIT * GOLDEN_STEP + cell.grain * (UNIT // 8)) % UNIT
    dx = (across + right * UNIT // CERTAIN + dither) // UNIT
    dy = (downwards + down * UNIT // CERTAIN + (dither * 7) % UNIT) // UNIT
    if here.has(Trait.FLICKERS) or here.one_in(8, Chance.STRAY_IN_WIND):
        dx += wandering(here)
    end = blown_to(here, within_reach(dx), within_reach(dy))
    if end.at != here.at:
        here.move(end.x - here.x, end.y - here.y, cell)
    elif dx or dy or abs(across) + abs(downwards) < STEADY_WIND // 4:
        return False
    elif cell != here.cell:
        here.put(cell)
    return True


@kernel
def within_reach(cells: int) -> int:
    return min(max(cells, -FASTEST_CELLS), FASTEST_CELLS)


@kernel
def blown_to(start: Site, dx: int, dy: int) -> Site:
    """The last free place on the way. It passes through other gas, and slides along a wall."""
    here, end, across, down = start, start, abs(dx), abs(dy)
    for _ in range(TILE - 1):
        if not (across or down):
            if here.is_empty or end.at != start.at or not start.one_in(4, Chance.JOSTLE):
                break
            across, down = int(abs(dx) > abs(dy)), int(abs(dx) <= abs(dy) and dy != 0)
        is_across = across > down
        ahead = here.look(sign(dx), 0) if is_across else here.look(0, sign(dy))
        across, down = across - int(is_across), max(down - int(not is_across), 0)
        if ahead.phase <= Phase.GAS:
            here = ahead
            end = here if here.is_empty else end
    return end


@kernel
def wandering(here: Site) -> int:
    if 2 * here.pick(CERTAIN // 2, Chance.WANDER) >= WANDER_ODDS:
        return 0
    return eddy(here) if here.has(Trait.FLICKERS) else here.either_side(Chance.LIFT)


@kernel
def drift(here: Site, cell: Cell, wanders: bool) -> None:
    """In still air: step up or down and then sideways, each by chance."""
    right, down = push_on(here)
    is_free = can_enter(here, sign(down))
    dx, dy = 0, sign(down) if is_free and here.happens(abs(down), Chance.LIFT) else 0
    if here.happens(abs(right), Chance.WIND):
        dx = sign(right)
    elif wanders and not is_free:  # under a ceiling it keeps to one way, and so spreads along it
        keeps_on = cell.heading != 0 and not here.one_in(16, Chance.WANDER)
        dx = sign(cell.heading) if keeps_on else here.either_side(Chance.LIFT)
        cell = cell.but(heading=dx if here.look(dx, 0).is_empty else -dx)
    elif wanders:
        dx = wandering(here)
    if not here.look(dx, dy).is_empty:
        dx = 0
    if dx or dy:
        here.move(dx, dy, cell)
    elif wanders:
        here.put(cell)
    elif is_free or here.look(sign(right), 0).is_empty:
        here.stay_awake()
