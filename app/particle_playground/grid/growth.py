"""Plants. A shoot climbs and leaves a stem behind it, with leaves, branches and a flower.

A shoot's timer is the length it has left to grow and its drift is its lean. A plant's timer
is how much farther the water it holds can climb, and a flower's how much wider it will open.
"""

from ..chance import CERTAIN, either_side, passes
from ..kernel import kernel
from .catalog import FLOWER, PLANT, SHOOT
from .cell import (
    DRIFT_MAX,
    EMPTY,
    GRAINS,
    KIND,
    SPEED,
    TIMER,
    drift_of,
    grain_of,
    timer_of,
    with_drift,
    with_grain,
    with_timer,
)
from .chemistry import side_x, side_y
from .material import Phase, Trait
from .state import (
    Grid,
    become,
    cell_at,
    dice,
    has,
    in_contact,
    phase_of,
    put,
    stamped,
    touch,
)

SPROUT_CHANCE, DRINK_CHANCE, GROW_CHANCE = CERTAIN // 20, CERTAIN // 150, CERTAIN // 5
BUD_CHANCE = CERTAIN // 5  # that water which reaches a tip starts a new shoot there
STEM_CELLS, BUD_CELLS, SAP_CELLS, LEAF_SPACING, PETAL_CELLS = 22, 7, 40, 5, 2


@kernel
def drink(grid: Grid, x: int, y: int, chance: int) -> bool:
    for side in range(grid.salt & 3, (grid.salt & 3) + 4):
        other = cell_at(grid, x + side_x(side), y + side_y(side))
        if has(grid, other, Trait.MOIST):
            touch(grid, x, y)
            if not passes(dice(grid, x, y, 32), chance):
                return False
            become(grid, x + side_x(side), y + side_y(side), grid.dries_to[other & KIND])
            return True
    return False


@kernel
def grow_into(grid: Grid, x: int, y: int, dx: int, dy: int, cell: int) -> bool:
    """Plants grow through air and water, and never between the corners of a wall."""
    other = cell_at(grid, x + dx, y + dy)
    wet = has(grid, other, Trait.MOIST) and phase_of(grid, other) == Phase.LIQUID
    if (other != EMPTY and not wet) or not in_contact(grid, x, y, dx, dy):
        return False
    put(grid, x + dx, y + dy, stamped(grid, cell))
    return True


@kernel
def shoot(length: int, lean: int) -> int:
    return with_drift(with_timer(SHOOT, length), lean)


@kernel
def sprout(grid: Grid, x: int, y: int, cell: int) -> bool:
    if cell & SPEED or not drink(grid, x, y, SPROUT_CHANCE):
        return False
    roll = dice(grid, x, y, 33)
    put(grid, x, y, stamped(grid, shoot(STEM_CELLS + (roll >> 8) % STEM_CELLS, roll % 5 - 2)))
    return True


@kernel
def leaf(grid: Grid, x: int, y: int, side: int, length: int) -> None:
    for n in range(length):
        dy = -(n & 1)
        if not grow_into(grid, x, y, side, dy, with_grain(PLANT, 4 + n % 4)):
            return
        x += side
        y += dy
        if 0 < n < length - 1:
            grow_into(grid, x, y, 0, 1, with_grain(PLANT, 3))


@kernel
def climb(grid: Grid, x: int, y: int, cell: int) -> None:
    touch(grid, x, y)
    roll = dice(grid, x, y, 34)
    if not passes(roll, GROW_CHANCE):
        return
    length = timer_of(cell)
    lean = drift_of(cell)
    dx = (1 if lean > 0 else -1) * int((roll >> 2 & 7) < abs(lean))
    if roll >> 5 & 3 == 0:  # it wavers, but bends back towards the light
        lean += either_side(roll) if abs(lean) < 2 else -1 if lean > 0 else 1
    tip = shoot(max(length - 1, 0), lean)
    if length == 0 or not (grow_into(grid, x, y, dx, -1, tip) or grow_into(grid, x, y, 0, -1, tip)):
        petals = with_grain(FLOWER, 1 + (roll >> 7) % (GRAINS - 1))
        put(grid, x, y, with_timer(petals, PETAL_CELLS) if length < BUD_CELLS else PLANT)
        return
    put(grid, x, y, with_grain(PLANT, 1 + (roll >> 7 & 1)))
    if length % LEAF_SPACING == 0:
        side = either_side(length // LEAF_SPACING * 2)
        if length > 2 * LEAF_SPACING and roll >> 8 & 3 == 0:
            grow_into(grid, x, y, side, 0, shoot(length * 2 // 3, side * (DRIFT_MAX - 1)))
        else:
            leaf(grid, x, y, side, 3 + min(length // 10, 2) + (roll >> 10 & 1))


@kernel
def draw_sap(grid: Grid, x: int, y: int, cell: int) -> None:
    """Drink, and pass the water up from cell to cell. Where the plant ends, it may bud."""
    sap = timer_of(cell)
    if sap == 0:
        if drink(grid, x, y, DRINK_CHANCE):
            put(grid, x, y, with_timer(cell, SAP_CELLS))
        return
    put(grid, x, y, cell & ~TIMER)
    roll = dice(grid, x, y, 35)
    for turn in range(3):
        dx = (roll % 3 + turn) % 3 - 1
        above = cell_at(grid, x + dx, y - 1)
        if above & (KIND | TIMER) == PLANT and in_contact(grid, x, y, dx, -1):
            put(grid, x + dx, y - 1, stamped(grid, with_timer(above, sap - 1)))
            return
    if passes(roll, BUD_CHANCE):
        grow_into(grid, x, y, 0, -1, shoot(BUD_CELLS + (roll >> 4) % STEM_CELLS, roll % 7 - 3))


@kernel
def bloom(grid: Grid, x: int, y: int, cell: int) -> None:
    spread = timer_of(cell)
    if spread == 0:
        return
    touch(grid, x, y)
    if passes(dice(grid, x, y, 36), GROW_CHANCE // 2):
        for side in range(4):
            grow_into(grid, x, y, side_x(side), side_y(side), with_timer(cell, spread - 1))
        heart = spread == PETAL_CELLS
        put(grid, x, y, with_grain(FLOWER, 0 if heart else grain_of(cell)))
