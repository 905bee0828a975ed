"""How gases and snowflakes move: by their own lift, the wind, and a little wandering."""

from ..common.chance import CERTAIN, either_side, scramble
from ..kernel import kernel
from .cell import Cell
from .chances import Chance
from .material import Phase, Trait
from .site import Site

FULL_WIND = 200  # the wind, in cells/s², that carries a gas one cell every tick
WANDER_ODDS = CERTAIN * 2 // 5
EDDY_CELLS = 8
RESTLESS_BEATS = 90  # how long a lasting gas keeps wandering after it last rose


@kernel
def rise(here: Site) -> None:
    """A gas that lasts for ever must come to rest, so it counts its wandering down."""
    cell = here.cell
    wanders = here.has(Trait.AGES) or here.has(Trait.COUNTS) or cell.is_burning
    if not wanders:
        restlessness = max(cell.restlessness - here.beat, 0)
        if can_enter(here, -1) and is_lifted(here):
            restlessness = RESTLESS_BEATS
        wanders = cell.restlessness > 0 or restlessness > 0
        cell = cell.but(restlessness=restlessness)
    float_about(here, cell, wanders)


@kernel
def flutter(here: Site) -> bool:
    """The rule of a flake in the air, or one that an updraught lifts. Otherwise it is a powder."""
    is_aloft = here.look(0, 1).is_empty or (is_lifted(here) and here.look(0, -1).is_empty)
    is_aloft &= here.grid.has_gravity != 0 and not here.cell.is_carried
    if is_aloft:
        float_about(here, here.cell, wanders=True)
    return is_aloft


@kernel
def push_on(here: Site) -> tuple[int, int]:
    """The odds of a step right and of a step down; negative for the other way."""
    grid, odds_for_wind = here.grid, CERTAIN // FULL_WIND
    zone = grid.zone[here.at]
    right = (grid.wind + grid.zone_x[zone]) * odds_for_wind
    return right, grid.zone_y[zone] * odds_for_wind - grid.lift[here.kind]


@kernel
def is_lifted(here: Site) -> bool:
    _, down = push_on(here)
    return down < 0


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
def float_about(here: Site, cell: Cell, wanders: bool) -> None:
    """Step up or down and then sideways, each by chance."""
    right, down = push_on(here)
    is_free = can_enter(here, sign(down))
    dx, dy = 0, sign(down) if is_free and here.happens(abs(down), Chance.LIFT) else 0
    if here.happens(abs(right), Chance.WIND):
        dx = sign(right)
    elif wanders and not is_free:  # under a ceiling it keeps to one way, and so spreads along it
        keeps_on = cell.heading != 0 and not here.one_in(16, Chance.WANDER)
        dx = cell.heading if keeps_on else here.either_side(Chance.LIFT)
        cell = cell.but(heading=dx if here.look(dx, 0).is_empty else -dx)
    elif wanders and 2 * here.pick(CERTAIN // 2, Chance.WANDER) < WANDER_ODDS:
        dx = eddy(here) if here.has(Trait.FLICKERS) else here.either_side(Chance.LIFT)
    if not here.look(dx, dy).is_empty:
        dx = 0
    if dx or dy:
        here.move(dx, dy, cell)
    elif wanders:
        here.put(cell)
    elif is_free or here.look(sign(right), 0).is_empty:
        here.stay_awake()
