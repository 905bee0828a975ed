"""Finds the tiles to work on, and sees where their air is, and what lifts it.

They are those with any wind, warmth or fleeting gas, and the ones around them.
"""

from ..common.chance import CERTAIN
from ..common.extents import extent
from ..grid.cell import Cell
from ..grid.currents import BLOCK, block_at
from ..grid.masks import EVERY_CELL, largest_part, opening_across, opening_down, size_of
from ..grid.material import Phase, Trait
from ..grid.pockets import Space
from ..grid.properties import DEGREE, has
from ..grid.squares import ROWS, bit_of, both, cells_where
from ..grid.state import Grid, cell_at, index
from ..grid.tiles import TILE, is_awake, tile_at, tile_row
from ..kernel import independent, inlined, kernel
from .state import MOST_WAVE, Airs, Work, clipped, shrunk

# A whole block of air gains 32 of these in a tick for each: one is 1/131,072 of a cell a tick.
LIFT_PER_DEGREE_SHIFT = 9  # so 2 °C in one cell is one
HOTTEST_LIFT = 300 * DEGREE  # air can get no lighter than nothing
GAS_LIFT = 1300  # of a cell of smoke, steam or flame, times its own lift
SWELLING_BEATS, STEAM_SWELL = 22, 60  # for how long new steam goes on expanding, and how hard
BLAST_WAVE = 1100  # for each cell that a blast reaches


@kernel
def find_region(grid: Grid, air: Airs) -> None:
    air.span_count, air.any_worked = 0, 0
    for top in range(0, grid.height, TILE):
        if grid.warm_rows[tile_row(top)] | grid.gassy_rows[tile_row(top)]:
            seed_row(grid, air, top)
    for top in range(0, grid.height, TILE):
        row = tile_row(top)
        is_near = air.lively_rows[row - 1] | air.lively_rows[row] | air.lively_rows[row + 1]
        if is_near or air.worked_rows[row]:
            work_on_row(grid, air, top)


@kernel
def seed_row(grid: Grid, air: Airs, top: int) -> None:
    first = tile_at(grid, 0, top)
    for tile in independent(first, first + grid.tile_stride - 2):
        air.lively[tile] |= int(grid.warm[tile] | grid.gassy[tile] != 0)
        grid.gassy[tile] = 0
    air.lively_rows[tile_row(top)], grid.gassy_rows[tile_row(top)] = 1, 0


@kernel
def is_column_lively(grid: Grid, air: Airs, tile: int) -> int:
    return (
        air.lively[tile - grid.tile_stride] | air.lively[tile] | air.lively[tile + grid.tile_stride]
    )


@kernel
def is_of_note(grid: Grid, air: Airs, tile: int) -> bool:
    return is_column_lively(grid, air, tile) | air.worked[tile] != 0


@kernel
def work_on_row(grid: Grid, air: Airs, top: int) -> None:
    first, spans_before = tile_at(grid, 0, top), air.span_count
    least, end = extent(first, first + grid.tile_stride - 2, is_of_note, grid, air)
    least, right = max(least - 1, first), min((end + 1 - first) * TILE, grid.width)
    before, own, start = 0, is_column_lively(grid, air, least), -1
    for left in range((least - first) * TILE, right, TILE):
        tile = first + left // TILE
        after = is_column_lively(grid, air, tile + 1)
        if before | own | after:
            if air.worked[tile] != Work.SURVEYED or is_awake(grid, tile):
                survey_tile(grid, air, left, top, is_wanted=True)
            air.worked[tile] = Work.SURVEYED
            start = left if start < 0 else start
        else:
            if air.worked[tile]:
                survey_tile(grid, air, left, top, is_wanted=False)
                air.worked[tile] = Work.NONE
            if start >= 0:
                add_spans(grid, air, start, left, top)
            start = -1
        before, own = own, after
    if start >= 0:
        add_spans(grid, air, start, right, top)
    air.worked_rows[tile_row(top)] = int(air.span_count > spans_before)
    air.any_worked = int(air.span_count > 0)


@kernel
def add_spans(grid: Grid, air: Airs, left: int, right: int, top: int) -> None:
    for y in range(top, min(top + TILE, grid.height), BLOCK):
        air.spans[2 * air.span_count] = block_at(grid, left, y)
        air.spans[2 * air.span_count + 1] = block_at(grid, right - 1, y) + 1
        air.span_count += 1


@kernel
def survey_tile(grid: Grid, air: Airs, left: int, top: int, is_wanted: bool) -> None:
    """One that is not wanted is shut like a solid. There is no wind near it to notice."""
    for y in range(top, min(top + TILE, grid.height), BLOCK):
        for x in range(left, min(left + TILE, grid.width), BLOCK):
            at = block_at(grid, x, y)
            before = grid.airy[at]
            if is_wanted:
                survey(grid, air, x, y)
            else:
                grid.airy[at], air.turn_over[at], air.turn_before[at] = 0, 0, 0
            if grid.airy[at] != before:
                connect(grid, air, at)


@inlined
def room_in(grid: Grid, left: int, top: int) -> tuple[int, int]:
    """A block's cells of air or gas, and those of gas alone."""
    return cells_where(grid, left, top, is_room_or_gas, 0)


@kernel
def is_room_or_gas(grid: Grid, cell: Cell, _: int) -> int:
    phase = grid.phase[cell.kind]
    return both(phase <= Phase.GAS, phase == Phase.GAS)


@inlined
def survey(grid: Grid, air: Airs, left: int, top: int) -> None:
    at = block_at(grid, left, top)
    room, gas = room_in(grid, left, top)
    members, lift, swell = largest_part(room, grid.airy[at]), 0, 0
    air.has_gas[at] = int(gas != 0)
    if gas or (members and grid.warm[tile_at(grid, left, top)]):
        lift, swell = weigh(grid, index(grid, left, top), members, gas)
    grid.airy[at], air.lift[at], air.swell[at] = members, lift, swell
    blasted = size_of(grid.blasted[at] & members)
    air.wave[at] = min(air.wave[at] + blasted * BLAST_WAVE, MOST_WAVE) if members else 0
    if grid.blasted[at] and not blasted:  # it was on the other side of a wall
        grid.fumes[at] = 0
    grid.blasted[at] = 0


@inlined
def weigh(grid: Grid, corner: int, members: int, gas: int) -> tuple[int, int]:
    """A block's lift and swell. A gas that lasts gives no lift, or its air would never rest."""
    heat, lift, swell = 0, 0, 0
    for column in independent(BLOCK):
        for row in ROWS:
            at, member = (
                corner + row * grid.stride + column,
                members & bit_of(column) << row * BLOCK,
            )
            if member & ~gas:
                heat += clipped(grid.heat[at], HOTTEST_LIFT)
            if member & gas:
                cell = cell_at(grid, at)
                rises = grid.lift[cell.kind] * GAS_LIFT // CERTAIN
                lift += rises if has(grid, cell.kind, Trait.AGES) else 0
                if has(grid, cell.kind, Trait.SWELLS) and grid.pocket[at] == Space.OPEN:
                    age = grid.life_beats[cell.kind] - cell.beats_left
                    swell += STEAM_SWELL * int(age < SWELLING_BEATS)
    return shrunk(lift + shrunk(heat, LIFT_PER_DEGREE_SHIFT), 5), swell


@kernel
def connect(grid: Grid, air: Airs, at: int) -> None:
    """A face is open where the air of two blocks meets, so a thin wall parts them."""
    own, below = grid.airy[at], at + grid.block_stride
    air.open_across[at] = opening_across(grid.airy[at - 1], own)
    air.open_across[at + 1] = opening_across(own, grid.airy[at + 1])
    above = EVERY_CELL if at < 2 * grid.block_stride else grid.airy[at - grid.block_stride]
    air.open_down[at] = opening_down(above, own)
    air.open_down[below] = opening_down(own, grid.airy[below])


@kernel
def note_lively(grid: Grid, air: Airs) -> None:
    """It shapes the next tick's region, so it must follow from nothing but what is saved."""
    air.any_lively = 0
    for top in range(0, grid.height, TILE):
        if not air.worked_rows[tile_row(top)] | air.lively_rows[tile_row(top)]:
            continue
        found, first, tile = 0, block_at(grid, 0, top), tile_at(grid, 0, top)
        least, end = extent(tile, tile + grid.tile_stride - 2, is_of_note, grid, air)
        for n in range(least - tile, end - tile):
            if air.worked[tile + n] | air.lively[tile + n]:
                air.lively[tile + n] = int(is_lively(grid, air, first + 2 * n))
                found |= air.lively[tile + n]
        air.lively_rows[tile_row(top)] = found
        air.any_lively |= found


@kernel
def is_lively(grid: Grid, air: Airs, corner: int) -> bool:
    for step in (0, 1, grid.block_stride, grid.block_stride + 1):
        at = corner + step
        if grid.wind_across[at] | grid.wind_down[at] | air.wave[at] | grid.fumes[at]:
            return True
    return False
