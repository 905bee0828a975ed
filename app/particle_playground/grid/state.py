"""The grid as kernels see it, and the few moves that every rule is built from.

Sleeping rests on one promise: a rule does nothing unless a cell near it changed in this tick
or the last, or it called `touch` to say that it is only waiting on chance.
"""

from enum import IntEnum

from ..chance import scramble
from ..kernel import I32, U8, Table, kernel
from .cell import (
    EMPTY,
    ENCLOSED,
    GRAINS,
    KIND,
    STAMPS,
    TIMER_MAX,
    with_grain,
    with_timer,
)
from .material import Phase, Trait
from .properties import NEVER, Properties

TILE_SHIFT = 3
TILE = 1 << TILE_SHIFT  # cells a side; no rule reaches farther than this
NOW, NEXT = 1, 2  # bits of a tile's `awake` and `warm`
WOKEN = NOW | NEXT | NEXT << 1  # three ticks, so that levelling, on every other one, misses nothing
CHANGED, WARMED = 1, 2  # in `unseen`; mere warmth shows only in the thermal view


class Event(IntEnum):
    """What the grid asks of the particles."""

    SPLASH = 0
    SPARK = 1
    BLAST = 2
    LAUNCH = 3
    HISS = 4


EVENT_INTS, THROWN_INTS = 4, 6
MAX_EVENTS, MAX_SHOWY_EVENTS, MAX_THROWN = 256, 48, 4096


class Grid(Properties):
    width: int
    height: int
    stride: int  # cells and tiles both have a border one deep, so no rule checks for edges
    tile_stride: int
    cells: I32
    heat: I32
    sensed: I32  # scratch for conduction
    plate: U8  # 1 where a heater or cooler lies

    sleeps: int
    touched: U8
    awake: U8
    awake_rows: U8
    warm: U8
    unseen: U8  # tiles that have changed since they were last drawn
    any_awake: int
    any_warm: int

    seed: int
    tick: int
    salt: int  # seed and tick, hashed
    stamp: int
    pull: int  # speed that falling cells gain in this tick

    wind: int
    zone: U8
    zone_x: Table
    zone_y: Table

    events: I32  # kind, x, y, detail
    event_count: int
    thrown: I32  # x, y, away from the blast in x and y, cell, heat
    thrown_count: int
    throw_room: int
    flames: int  # seen in this tick
    hisses: int


@kernel
def index(grid: Grid, x: int, y: int) -> int:
    return (y + 1) * grid.stride + x + 1


@kernel
def cell_at(grid: Grid, x: int, y: int) -> int:
    return grid.cells[index(grid, x, y)]


@kernel
def inside(grid: Grid, x: int, y: int) -> bool:
    return 0 <= x < grid.width and 0 <= y < grid.height


@kernel
def tile_at(grid: Grid, x: int, y: int) -> int:
    return ((y >> TILE_SHIFT) + 1) * grid.tile_stride + (x >> TILE_SHIFT) + 1


@kernel
def dice(grid: Grid, x: int, y: int, purpose: int) -> int:
    """A roll that depends only on the seed, the tick, the place and what it is for."""
    return scramble((x | y << 12 | purpose << 24) ^ grid.salt)


@kernel
def has(grid: Grid, cell: int, trait: int) -> bool:
    return grid.traits[cell & KIND] & trait != 0


@kernel
def phase_of(grid: Grid, cell: int) -> int:
    return grid.phase[cell & KIND]


@kernel
def wake_around(grid: Grid, tile: int, y: int, shows: bool) -> None:
    grid.touched[tile] |= int(shows)
    grid.any_awake = 1
    for dy in range(-1, 2):
        grid.awake_rows[(y >> TILE_SHIFT) + 1 + dy] = WOKEN
        for dx in range(-1, 2):
            grid.awake[tile + dy * grid.tile_stride + dx] = WOKEN
            grid.unseen[tile + dy * grid.tile_stride + dx] |= CHANGED if shows else WARMED


@kernel
def touch(grid: Grid, x: int, y: int) -> None:
    """Keep this cell's surroundings awake for the rest of this tick and the next two."""
    tile = tile_at(grid, x, y)
    if not grid.touched[tile]:
        wake_around(grid, tile, y, True)


@kernel
def put(grid: Grid, x: int, y: int, cell: int) -> None:
    grid.cells[index(grid, x, y)] = cell
    touch(grid, x, y)


@kernel
def set_heat(grid: Grid, x: int, y: int, heat: int) -> None:
    grid.heat[index(grid, x, y)] = heat
    grid.warm[tile_at(grid, x, y)] |= NEXT
    grid.any_warm = 1


@kernel
def temperature(grid: Grid, at: int) -> int:
    """A cell's heat, less any that is latent."""
    kind = grid.cells[at] & KIND
    return min(max(grid.heat[at], grid.cold_limit[kind]), grid.hot_limit[kind])


@kernel
def stamped(grid: Grid, cell: int) -> int:
    """The cell, marked as done for this tick."""
    return cell & ~STAMPS | (grid.stamp & -int(cell & ~ENCLOSED != EMPTY))


@kernel
def swap_heat(grid: Grid, x: int, y: int, to_x: int, to_y: int) -> None:
    heat = grid.heat[index(grid, x, y)]
    set_heat(grid, x, y, grid.heat[index(grid, to_x, to_y)])
    set_heat(grid, to_x, to_y, heat)


@kernel
def move(grid: Grid, x: int, y: int, to_x: int, to_y: int, cell: int) -> None:
    """`cell` leaves (x, y) and trades places with whatever is at the other end."""
    here = index(grid, x, y)
    there = index(grid, to_x, to_y)
    other = grid.cells[there]
    grid.cells[here] = EMPTY if other == EMPTY else stamped(grid, other)
    grid.cells[there] = cell & ~STAMPS | grid.stamp
    if grid.any_warm and grid.heat[here] != grid.heat[there]:
        swap_heat(grid, x, y, to_x, to_y)
    touch(grid, x, y)
    touch(grid, to_x, to_y)


@kernel
def varied(grid: Grid, material: int, beats: int, roll: int) -> int:
    """A time, give or take a third, unless the material keeps steady time."""
    if has(grid, material, Trait.STEADY):
        return beats
    return min((beats * (171 + (roll >> 8 & 255) * 2 // 3) + 128) >> 8, TIMER_MAX)


@kernel
def newborn(grid: Grid, material: int, roll: int) -> int:
    if material == EMPTY:
        return EMPTY
    timer = varied(grid, material, grid.life_beats[material], roll)
    return with_timer(with_grain(material, roll >> 4 & GRAINS - 1), timer)


@kernel
def become(grid: Grid, x: int, y: int, material: int) -> None:
    """Turn a cell into a fresh one of another material."""
    at = index(grid, x, y)
    heat = grid.birth_heat[material]
    set_heat(grid, x, y, temperature(grid, at) if heat == NEVER else heat)
    cell = newborn(grid, material, dice(grid, x, y, 1))
    put(grid, x, y, stamped(grid, cell) | grid.cells[at] & ENCLOSED)


@kernel
def seals(grid: Grid, cell: int) -> bool:
    return phase_of(grid, cell) == Phase.SOLID and not grid.flammability[cell & KIND]


@kernel
def in_contact(grid: Grid, x: int, y: int, dx: int, dy: int) -> bool:
    """False for a diagonal neighbour on the far side of a wall that touches only at corners."""
    if dx == 0 or dy == 0:
        return True
    return not (seals(grid, cell_at(grid, x + dx, y)) and seals(grid, cell_at(grid, x, y + dy)))


@kernel
def report(grid: Grid, event: int, x: int, y: int, detail: int) -> bool:
    """Queue an event, if there is room. Those that are only for show get less of it."""
    if grid.event_count >= (MAX_EVENTS if event == Event.LAUNCH else MAX_SHOWY_EVENTS):
        return False
    at = grid.event_count * EVENT_INTS
    grid.events[at] = event
    grid.events[at + 1] = x
    grid.events[at + 2] = y
    grid.events[at + 3] = detail
    grid.event_count += 1
    return True
