"""How powders and liquids move. A diagonal step needs room beside it, so corners hold."""

from ..chance import CERTAIN, either_side, passes, scramble
from ..kernel import kernel
from .cell import (
    DRIFT,
    DRIFT_MAX,
    EMPTY,
    KIND,
    MATERIAL,
    SPEED,
    SPEED_MAX,
    drift_of,
    speed_of,
    with_drift,
    with_speed,
)
from .material import Phase
from .properties import DEGREE, IMMOVABLE
from .state import Event, Grid, cell_at, dice, index, move, phase_of, put, report, touch

SINK_CHANCE = CERTAIN * 5 // 8
SINKING_SPEED, DROPPING_SPEED, SLIDING_SPEED, SPLASH_SPEED = 1, 2, 5, 6
TUMBLE_STEPS = 3  # each of up to two cells, which keeps it within a tile
CLIFF_HASTE = 3  # even a thick liquid cannot stand sheer
LOAD_CELLS = 2
SQUEEZE_CHANCE = CERTAIN * 5 // 8  # any higher, and a hopper drains by its walls, not its middle
ROLL_CHANCE = CERTAIN * 3 // 8  # of places where a grain rolls two across; sets the angle of repose
CONVECTION_HEAT = DEGREE  # the least difference that lifts a liquid
LIVELY_HEAT = 25 * DEGREE
THINNING_HEAT = 15 * DEGREE  # each step of this much adds honey's cold runniness once more


@kernel
def can_displace(grid: Grid, cell: int, other: int) -> bool:
    return grid.resistance[other & KIND] < grid.density[cell & KIND] and not other & grid.stamp


@kernel
def runniness(grid: Grid, at: int) -> int:
    kind = grid.cells[at] & KIND
    chance = grid.runniness[kind]
    if grid.thins[kind]:
        eighths = min(max(8 + grid.heat[at] * 8 // THINNING_HEAT, 2), 256)
        return min(chance * eighths >> 3, CERTAIN)
    return chance


@kernel
def drop(grid: Grid, x: int, y: int, cell: int) -> None:
    """Fall through air. All cells round their speed alike in a tick, so a block stays whole."""
    speed = min(max(speed_of(cell), DROPPING_SPEED) + grid.pull, SPEED_MAX)
    to_y = y + 1
    for _ in range((speed - 1 + (grid.tick & 3)) >> 2):
        ahead = cell_at(grid, x, to_y + 1)
        if ahead != EMPTY and phase_of(grid, ahead) > Phase.GAS:
            break
        to_y += 1
    to_x = x
    if cell & DRIFT:
        to_x = glide(grid, x, to_y, drift_of(cell), dice(grid, x, y, 2))
    move(grid, x, y, to_x, to_y, with_speed(cell, speed))


@kernel
def glide(grid: Grid, x: int, y: int, drift: int, roll: int) -> int:
    """How far along a row a drifting cell gets in this tick."""
    side = 1 if drift > 0 else -1
    for _ in range((abs(drift) + (roll & 1)) >> 1):
        if cell_at(grid, x + side, y) != EMPTY:
            break
        x += side
    return x


@kernel
def splash(grid: Grid, x: int, y: int, cell: int, below: int) -> None:
    roll = dice(grid, x, y, 3)
    if roll & 12 == 0 and cell_at(grid, x + either_side(roll), y) == EMPTY:
        report(grid, Event.SPLASH, x, y, below & MATERIAL | speed_of(cell) << 8)


@kernel
def overtake(grid: Grid, x: int, y: int, cell: int) -> int:
    """The side by which liquid passes slower liquid, or 0. It keeps a sheet from standing up."""
    roll = dice(grid, x, y, 41)
    side = either_side(roll)
    is_clear = cell_at(grid, x + side, y) | cell_at(grid, x + side, y + 1) == EMPTY
    return side if is_clear and passes(roll, grid.runniness[cell & KIND]) else 0


@kernel
def queue(grid: Grid, x: int, y: int, cell: int, below: int) -> None:
    """A powder slows to the pace of what is ahead. A liquid keeps its speed, and may go round."""
    speed = max(speed_of(cell), DROPPING_SPEED)
    if phase_of(grid, cell) != Phase.LIQUID:
        put(grid, x, y, with_speed(cell, min(speed, speed_of(below))))
        return
    side = overtake(grid, x, y, cell)
    if side:
        move(grid, x, y, x + side, y + 1, with_speed(cell, max(speed, SLIDING_SPEED)))
    else:
        put(grid, x, y, with_speed(cell, speed))


@kernel
def fall(grid: Grid, x: int, y: int, cell: int) -> bool:
    """Drop, sink, or queue behind something that is falling. False once the cell is held up."""
    below = cell_at(grid, x, y + 1)
    sinks = can_displace(grid, cell, below)
    if phase_of(grid, below) <= Phase.GAS and (sinks or speed_of(cell) > SINKING_SPEED):
        drop(grid, x, y, cell)
        return True
    # A liquid runs off what is only sinking, or it would be left standing as a tower.
    slowest = DROPPING_SPEED if phase_of(grid, cell) == Phase.LIQUID else SINKING_SPEED
    if speed_of(below) >= slowest and not sinks:
        queue(grid, x, y, cell, below)
        return True
    if speed_of(cell) >= SPLASH_SPEED and phase_of(grid, below) == Phase.LIQUID:
        splash(grid, x, y, cell, below)
    if not sinks:
        return False
    if passes(dice(grid, x, y, 4), SINK_CHANCE):
        move(grid, x, y, x, y + 1, with_speed(cell & ~DRIFT, SINKING_SPEED))
    else:
        put(grid, x, y, with_speed(cell, SINKING_SPEED))
    return True


@kernel
def can_slide(grid: Grid, x: int, y: int, side: int, cell: int) -> bool:
    return (
        can_displace(grid, cell, cell_at(grid, x + side, y + 1))
        and grid.resistance[cell_at(grid, x + side, y) & KIND] < IMMOVABLE
    )


@kernel
def downhill(grid: Grid, x: int, y: int, cell: int) -> int:
    """The side to slide down, or 0."""
    left = can_slide(grid, x, y, -1, cell)
    right = can_slide(grid, x, y, 1, cell)
    if left and right:
        return either_side(dice(grid, x, y, 5))
    return int(right) - int(left)


@kernel
def can_roll(grid: Grid, x: int, y: int, side: int, cell: int) -> bool:
    """The tick is left out of this chance, so a grain that stays once stays for good."""
    return (
        can_displace(grid, cell, cell_at(grid, x + side, y))
        and can_slide(grid, x + side, y, side, cell)
        and passes(scramble((x | y << 12) ^ grid.seed), ROLL_CHANCE)
    )


@kernel
def tumble(grid: Grid, x: int, y: int, across: int, cell: int) -> None:
    """Take a step down a slope. In air a grain takes several."""
    side = 1 if across > 0 else -1
    to_x = x + across
    to_y = y + 1
    if cell_at(grid, to_x, to_y) != EMPTY:
        move(grid, x, y, to_x, to_y, cell & ~(SPEED | DRIFT))
        return
    for _ in range(TUMBLE_STEPS):
        if cell_at(grid, to_x, to_y + 1) == EMPTY:
            to_y += 1
        elif cell_at(grid, to_x + side, to_y) != EMPTY:
            break
        elif cell_at(grid, to_x + side, to_y + 1) == EMPTY:
            to_x += side
            to_y += 1
        elif (
            can_roll(grid, to_x, to_y, side, cell)
            and cell_at(grid, to_x + 2 * side, to_y + 1) == EMPTY
        ):
            to_x += 2 * side
            to_y += 1
    speed = SLIDING_SPEED if cell_at(grid, to_x, to_y + 1) == EMPTY else 0
    move(grid, x, y, to_x, to_y, with_speed(cell & ~DRIFT, speed))


@kernel
def squeeze(grid: Grid, x: int, y: int, cell: int) -> bool:
    """A grain under load is pushed into a gap beside it, so a steep face fails in depth."""
    side = int(cell_at(grid, x + 1, y) == EMPTY) - int(cell_at(grid, x - 1, y) == EMPTY)
    if side == 0:
        return False
    for above in range(y - 1, y - 1 - LOAD_CELLS, -1):
        if phase_of(grid, cell_at(grid, x, above)) != Phase.POWDER:
            return False
    if passes(dice(grid, x, y, 37), SQUEEZE_CHANCE):
        move(grid, x, y, x + side, y, cell & ~(SPEED | DRIFT))
    else:
        put(grid, x, y, cell & ~(SPEED | DRIFT))
    return True


@kernel
def pile(grid: Grid, x: int, y: int, cell: int) -> None:
    """A powder that is held up slides if it can, and otherwise comes to rest."""
    across = downhill(grid, x, y, cell)
    if across == 0:
        across = 2 * (int(can_roll(grid, x, y, 1, cell)) - int(can_roll(grid, x, y, -1, cell)))
    if across:
        tumble(grid, x, y, across, cell)
    elif squeeze(grid, x, y, cell):
        return
    elif cell & (SPEED | DRIFT):
        put(grid, x, y, cell & ~(SPEED | DRIFT))


@kernel
def flow(grid: Grid, x: int, y: int, cell: int) -> None:
    """A liquid that is held up runs downhill, then on along the ground until it slows."""
    side = downhill(grid, x, y, cell)
    at = index(grid, x, y)
    if side or cell & (SPEED | DRIFT):
        run(grid, x, y, cell, side)
    elif grid.heat[at] != grid.heat[at - grid.stride]:
        convect(grid, x, y, cell)


@kernel
def is_cliff(grid: Grid, x: int, y: int, side: int, cell: int) -> bool:
    """Liquid clings to a steep face of its own kind, where it would leap from a ledge."""
    return cell_at(grid, x, y + 1) & KIND == cell & KIND and cell_at(grid, x + side, y + 2) == EMPTY


@kernel
def run(grid: Grid, x: int, y: int, cell: int, side: int) -> None:
    roll = dice(grid, x, y, 6)
    runny = runniness(grid, index(grid, x, y))
    drift = drift_of(cell)
    if drift == 0 and speed_of(cell) > SLIDING_SPEED and cell_at(grid, x, y - 1) == EMPTY:
        # Landing turns some of its speed sideways.
        drift = either_side(roll) * (min(speed_of(cell) // 2 + 2, DRIFT_MAX) * runny // CERTAIN)
    cell &= ~SPEED
    clings = side != 0 and is_cliff(grid, x, y, side, cell)
    if side and passes(roll, runny * CLIFF_HASTE if clings else runny):
        drift = side * max(drift * side, 2 * runny // CERTAIN)
        cell = with_speed(cell & ~DRIFT, SLIDING_SPEED) if clings else with_drift(cell, drift)
        move(grid, x, y, x + side, y + 1, cell)
        return
    to_x = glide(grid, x, y, drift, roll)
    if to_x != x and is_cliff(grid, x, y, to_x - x, cell):
        move(grid, x, y, x + (1 if drift > 0 else -1), y, cell & ~DRIFT)
    elif to_x != x:
        slowed = drift - (1 if drift > 0 else -1) if roll & 28 == 0 else drift
        move(grid, x, y, to_x, y, with_drift(cell, slowed))
    else:
        put(grid, x, y, cell & ~DRIFT)


@kernel
def convect(grid: Grid, x: int, y: int, cell: int) -> None:
    """Warm liquid rises through cooler liquid of its kind, and skitters on the surface."""
    roll = dice(grid, x, y, 7)
    at = index(grid, x, y)
    touch(grid, x, y)
    if not passes(roll, runniness(grid, at) >> 1):
        return
    if grid.heat[at] > grid.hot_limit[cell & KIND]:  # a bubble forms where it lies
        return
    above = cell_at(grid, x, y - 1)
    if above == EMPTY:
        if (roll & 0xFFFF) * 4 + LIVELY_HEAT < grid.heat[at]:
            put(grid, x, y, with_drift(cell, 3 * either_side(roll)))
    elif above & KIND == cell & KIND:
        dx = either_side(roll) * (roll & 1)
        other = cell_at(grid, x + dx, y - 1)
        cooler = grid.heat[index(grid, x + dx, y - 1)] + CONVECTION_HEAT < grid.heat[at]
        if cooler and other & (KIND | SPEED | grid.stamp) == cell & KIND:
            move(grid, x, y, x + dx, y - 1, cell)
