"""Pressure. Air that crowds into a block raises it, and it pushes the air on.

The liquid sweeps the same equation until it is solved. Air is left springy, and takes two steps a
tick. So pressure travels as a wave that can be seen, and a small disturbance stays a small job.
"""

from ..grid.state import Grid
from ..kernel import kernel
from .state import FASTEST_WIND, MOST_WAVE, Airs, at_every_block, clipped, shrunk

STEPS = 2  # in each, a wave goes half a block: 240 cells a second
LEAK_SHIFT = 8  # with it, a wave dies away exactly, in a closed room too


@kernel
def spread_waves(grid: Grid, air: Airs) -> None:
    for _ in range(STEPS):
        at_every_block(grid, air, crowd)
        at_every_block(grid, air, press)


@kernel
def crowd(grid: Grid, air: Airs, at: int) -> None:
    below, old = at + grid.block_stride, air.wave[at]
    entering = air.open_across[at] * grid.wind_across[at] + air.open_down[at] * grid.wind_down[at]
    leaving = air.open_across[at + 1] * grid.wind_across[at + 1]
    leaving += air.open_down[below] * grid.wind_down[below]
    rise = shrunk(entering - leaving, 3) + air.swell[at]
    new = clipped(old + rise - shrunk(old, LEAK_SHIFT) - clipped(old, 1), MOST_WAVE)
    air.wave[at], air.push[at] = new, new + shrunk(rise, 2)


@kernel
def press(grid: Grid, air: Airs, at: int) -> None:
    own = air.push[at]
    if air.open_across[at]:
        across = grid.wind_across[at] + shrunk(air.push[at - 1] - own, 1)
        grid.wind_across[at] = clipped(across, FASTEST_WIND)
    if air.open_down[at]:
        down = grid.wind_down[at] + shrunk(air.push[at - grid.block_stride] - own, 1)
        if at < 2 * grid.block_stride:  # the sky takes a wave without an echo
            down = -shrunk(air.wave[at], 1)
        grid.wind_down[at] = clipped(down, FASTEST_WIND)
