"""The grid's memory, as kernels see it."""

from enum import IntEnum

from ..common.borders import bordered_index
from ..kernel import I16, I32, U8, U16, Scratch, cpu_only, kernel, rare
from .cell import Cell
from .properties import Properties


class Event(IntEnum):
    """What the grid asks of the particles."""

    SPLASH = 0
    SPARK = 1
    BLAST = 2
    LAUNCH = 3
    HISS = 4
    THUD = 5  # these four are of pieces, and are only heard
    SHATTER = 6
    PLUNGE = 7
    BURST = 8
    SHOWER = 9  # of sparks
    THUNDER = 10


EVENT_INTS, THROWN_INTS = 5, 6
HIT_INTS, MAX_HITS, MAX_REMOVED = 4, 8192, 32768
MAX_EVENTS, MAX_SHOWY_EVENTS, MAX_THROWN = 256, 48, 4096


class Grid(Properties):
    width: int
    height: int
    stride: int  # cells and tiles both have a border one deep, so no rule checks for edges
    tile_stride: int
    edges: int  # an `Edges`
    cells: I32
    heat: I32
    sensed: I32  # scratch for conduction, like the next three
    lines: I32  # the `Line`s of cells that it works on
    line_count: int
    findings: I32  # by the tile in which lines start
    variants: I32  # scratch for painting
    plate: U8  # 1 where a heater or cooler lies
    drained: U8  # 1 where a sink takes loose matter away

    sleeps: int
    touched: U8
    awake: U8
    awake_rows: U8
    warm: U8
    warm_rows: U8
    unseen: U8  # tiles that have changed since they were last drawn
    any_awake: int
    any_warm: int

    seed: int
    tick: int
    salt: int  # seed and tick, hashed
    stamp: int
    has_gravity: int
    starts_currents: int  # 0 while the lesson shows what the cells' own rules do
    pull: int  # speed that falling cells gain in this tick

    velocity: I32  # a `Vector` for each cell, which means nothing unless the cell is carried
    lag: I32  # likewise: how far it is behind where it should be
    block_stride: int
    news: U8  # by block
    any_news: int
    has_currents: int  # whether any ran in the last tick; only a hint for the sweep
    astir_until: I32  # by block: the tick at which its current ends, or ended; 0 for never
    edited_at: int  # the last tick in which cells were painted or stirred, or a blast raised a wave

    pocket: U16  # by cell: the sealed pocket that it was last found to lie in, or a `Space`
    pocket_count: int
    pocket_cells: I32  # by pocket, like the three parts of its pressure
    pocket_air: I32
    pocket_vapour: I32
    pocket_steam: I32
    any_near_pocket: int

    wind_across: I32  # by block, through its left face
    wind_down: I32  # and through its top face
    airy: U16  # the cells of each block that feel those; none where the air is at rest
    blasted: U16  # those that a blast has reached in this tick
    fumes: U8  # ticks for which the seat of a blast will go on smoking
    gassy: U8  # tiles in which a fleeting gas has had a turn in this tick
    gassy_rows: U8
    any_gassy: int

    wind: int
    zone: U16
    zone_x: I16  # by zone, in cells/s²
    zone_y: I16

    piece: U16  # by cell: the loose piece that it is part of, or 0
    home: I32  # a `Vector`: where such a cell lay when it came loose
    is_breakable: int
    removed: I32  # places where solids have gone in this tick; negative if that may have cut one
    removed_count: int
    hits: I32  # of blasts' rays on solids: the place, the way in x and y, and the power
    hit_count: int

    charge: U8  # a `Charge` for each cell; it is empty until there is a circuit
    wired: U8  # by tile
    any_wired: int

    is_checkered: int  # see checkerboard.py
    notes: I32  # by strip
    reports: I32
    woken: Scratch  # a `tile_bit` for each tile that one square's turns have woken
    warmed: Scratch

    events: I32  # kind, x, y, material, size
    event_count: int
    thrown: I32  # x, y, away from the blast in x and y, cell, heat
    thrown_count: int
    throw_room: int
    flames: int  # seen in this tick
    hisses: int
    has_creatures: int  # one has been seen in this tick


@kernel
def index(grid: Grid, x: int, y: int) -> int:
    return bordered_index(x, y, grid.stride)


@kernel
def inside(grid: Grid, x: int, y: int) -> bool:
    return 0 <= x < grid.width and 0 <= y < grid.height


@kernel
def cell_at(grid: Grid, at: int) -> Cell:
    return Cell(grid.cells[at])


@kernel
def temperature_at(grid: Grid, at: int) -> int:
    """A cell's heat, less any that is latent."""
    kind = cell_at(grid, at).kind
    return min(max(grid.heat[at], grid.cold_limit[kind]), grid.hot_limit[kind])


@rare
def report_sound(grid: Grid, event: Event, x: int) -> None:
    """One of each in a tick, which a crowd of sparks cannot push out."""
    for nth in range(grid.event_count):
        if grid.events[nth * EVENT_INTS] == event:
            return
    report(grid, event, x, 0)


@cpu_only
@kernel
def report(grid: Grid, event: int, x: int, y: int, material: int = 0, size: int = 0) -> bool:
    """Queue an event, if there is room. Those that are only for show get less of it."""
    is_showy = event != Event.LAUNCH and event < Event.THUD
    if grid.event_count >= (MAX_SHOWY_EVENTS if is_showy else MAX_EVENTS):
        return False
    at = grid.event_count * EVENT_INTS
    for number in (event, x, y, material, size):
        grid.events[at] = number
        at += 1
    grid.event_count += 1
    return True
