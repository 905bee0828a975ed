"""Flames, and fuel that is alight."""

from ..chance import CERTAIN, passes
from ..kernel import kernel
from .blast import explode
from .catalog import FIRE
from .cell import BEAT_TICKS, BURNING, EMPTY, KIND, TIMER, timer_of, with_timer
from .ignition import boil, can_ignite, ignite
from .material import Phase, Trait
from .properties import heat_of
from .state import (
    Event,
    Grid,
    become,
    cell_at,
    dice,
    has,
    in_contact,
    phase_of,
    put,
    report,
    set_heat,
    touch,
)

BURNING_HEAT, DOUSED_HEAT = heat_of(650), heat_of(60)
SOAK_CELLS = 8
ROCKET_CELLS = 3  # how far along its row and column a rocket gathers up its powder


@kernel
def doused(grid: Grid, x: int, y: int, afloat: bool) -> bool:
    """Boil one touching cell of water, if any. A slick and its flames ignore water below."""
    first = dice(grid, x, y, 13) & 7
    for turn in range(8):
        dx = neighbour_x(first + turn)
        dy = neighbour_y(first + turn)
        if afloat and dy >= 0:
            continue
        if has(grid, cell_at(grid, x + dx, y + dy), Trait.DOUSES) and in_contact(
            grid, x, y, dx, dy
        ):
            boil(grid, x + dx, y + dy)
            grid.hisses += 1
            return True
    return False


@kernel
def soaked(grid: Grid, x: int, y: int, cell: int) -> bool:
    """Water that lies on fuel reaches a fire that has eaten its way in."""
    for above in range(y - 1, y - 1 - SOAK_CELLS, -1):
        other = cell_at(grid, x, above)
        if other & KIND != cell & KIND:
            if not has(grid, other, Trait.DOUSES):
                return False
            boil(grid, x, above)
            return True
    return False


@kernel
def neighbour_x(n: int) -> int:
    """The eight neighbours in a circle, starting from the right."""
    n &= 7
    return int(n < 2 or n == 7) - int(2 < n < 6)


@kernel
def neighbour_y(n: int) -> int:
    return neighbour_x(n + 6)


@kernel
def traits_around(grid: Grid, x: int, y: int) -> int:
    found = 0
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            found |= grid.traits[cell_at(grid, x + dx, y + dy) & KIND]
    return found


@kernel
def kindle(grid: Grid, x: int, y: int, surely: bool) -> bool:
    """Give each touching fuel its chance to catch. Returns whether there was any."""
    found = False
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            other = cell_at(grid, x + dx, y + dy)
            if can_ignite(grid, other) and in_contact(grid, x, y, dx, dy):
                found = True
                roll = dice(grid, x, y, 20 + 3 * dy + dx)
                if surely or passes(roll, grid.flammability[other & KIND]):
                    ignite(grid, x + dx, y + dy)
    return found


@kernel
def flame(grid: Grid, x: int, y: int) -> bool:
    """A flame clings to fuel until it has lit it. Returns whether its turn is over."""
    grid.flames += 1
    touch(grid, x, y)
    around = traits_around(grid, x, y)
    if around & Trait.DOUSES and doused(grid, x, y, cell_at(grid, x, y + 1) & BURNING != 0):
        become(grid, x, y, EMPTY)
        set_heat(grid, x, y, DOUSED_HEAT)
        return True
    clings = kindle(grid, x, y, False)
    if clings and around & Trait.SNUFFS:
        become(grid, x, y, EMPTY)
    return clings


@kernel
def burn(grid: Grid, x: int, y: int, cell: int) -> None:
    grid.flames += 1
    afloat = phase_of(grid, cell) == Phase.LIQUID
    wet = traits_around(grid, x, y) & Trait.DOUSES != 0 and doused(grid, x, y, afloat)
    if wet or soaked(grid, x, y, cell):
        put(grid, x, y, cell & ~(BURNING | TIMER))
        set_heat(grid, x, y, DOUSED_HEAT)
        return
    beats = timer_of(cell) - int(grid.tick % BEAT_TICKS == 0)
    if beats <= 0:
        burn_out(grid, x, y, cell)
        return
    put(grid, x, y, with_timer(cell, beats))
    if has(grid, cell, Trait.STEADY):
        return
    set_heat(grid, x, y, BURNING_HEAT)
    roll = dice(grid, x, y, 14)
    dx = neighbour_x(roll)
    dy = neighbour_y(roll)
    if (afloat or roll & 8) and cell_at(grid, x, y - 1) == EMPTY:
        dy = -1
    other = cell_at(grid, x + dx, y + dy)
    if not in_contact(grid, x, y, dx, dy):
        return
    if other == EMPTY:
        if passes(roll, grid.flame_chance[cell & KIND]):
            become(grid, x + dx, y + dy, FIRE)
    elif passes(roll, min(4 * grid.flammability[other & KIND], CERTAIN)) and not afloat:
        ignite(grid, x + dx, y + dy)


@kernel
def gather_powder(grid: Grid, x: int, y: int, kind: int) -> None:
    """One rocket takes the powder around it, so that a heap goes up as a volley."""
    for side_y in range(-1, 2, 2):
        for down in range(int(side_y > 0), ROCKET_CELLS + 1):
            row = y + side_y * down
            if cell_at(grid, x, row) & KIND != kind:
                break
            for side_x in range(-1, 2, 2):
                for across in range(int(side_x > 0), ROCKET_CELLS + 1):
                    if cell_at(grid, x + side_x * across, row) & KIND != kind:
                        break
                    kindle(grid, x + side_x * across, row, True)
                    become(grid, x + side_x * across, row, EMPTY)


@kernel
def burn_out(grid: Grid, x: int, y: int, cell: int) -> None:
    """Spent fuel lights all that it touches, so a fire never stalls halfway along a beam."""
    kind = cell & KIND
    if grid.blast_cells[kind]:
        explode(grid, x, y, grid.blast_cells[kind])
    elif not has(grid, cell, Trait.LAUNCHES):
        kindle(grid, x, y, True)
        if has(grid, cell, Trait.STEADY):
            report(grid, Event.SPARK, x, y, 0)
        become(grid, x, y, FIRE if grid.flame_chance[kind] else EMPTY)
    elif report(grid, Event.LAUNCH, x, y, 0):
        gather_powder(grid, x, y, kind)
    else:
        touch(grid, x, y)
