"""Carries the wind along by itself, lifts it, and slows it.

Carrying is written as the force of the curl on the wind, ω × v, which does no work. So jets and
eddies last, where looking upstream for the wind itself would smear them out within a few blocks.
The rest of that term is a gradient, which is left to the pressure.
"""

from ..grid.currents import UNIT
from ..grid.state import Grid
from ..kernel import kernel
from .state import FASTEST_WIND, Airs, at_every_block, clipped, shrunk

DRAG_SHIFT, FRICTION = 8, 4  # it loses a 256th and this much more in a tick, and so stops exactly
# Viscosity, in 4096ths of a block² a tick, is just what a step needs to be stable, and these.
VISCOSITY_OF_SPEED, VISCOSITY_OF_CURL, MOST_VISCOSITY = UNIT // 32, 7, 960


@kernel
def swirl(grid: Grid, air: Airs) -> None:
    at_every_block(grid, air, turn_at_corner)
    at_every_block(grid, air, speed_up)


@kernel
def turn_at_corner(grid: Grid, air: Airs, at: int) -> None:
    """A block's top left one. Air slips along a flat wall, and sheds its curl at an edge."""
    above, left = at - grid.block_stride, at - 1
    over, under = grid.wind_across[above], grid.wind_across[at]
    before, after = grid.wind_down[left], grid.wind_down[at]
    curl = after - before - under + over  # clockwise
    is_open_across = air.open_across[at] | air.open_across[above] != 0
    is_open_down = air.open_down[at] | air.open_down[left] != 0
    curl = curl if is_open_across & is_open_down else 0
    across, down = shrunk(over + under, 3), shrunk(before + after, 3)  # in blocks a tick
    spread = abs(across) + abs(down) + VISCOSITY_OF_SPEED
    eddying = abs(curl) >> VISCOSITY_OF_CURL
    air.turn_under[at], air.turn_over[at] = curl_carried(curl, down, spread, eddying)
    air.turn_after[at], air.turn_before[at] = curl_carried(curl, across, spread, eddying)


@kernel
def curl_carried(curl: int, speed: int, spread: int, eddying: int) -> tuple[int, int]:
    """How much of a corner's curl crosses the face beyond it in a tick, and the face before it."""
    viscosity = min((abs(speed) * spread >> 13) + eddying, MOST_VISCOSITY)
    return shrunk(curl * (speed + 2 * viscosity), 13), shrunk(curl * (speed - 2 * viscosity), 13)


@kernel
def slowed(speed: int) -> int:
    left = max(abs(speed) - (abs(speed) >> DRAG_SHIFT) - FRICTION, 0)
    return clipped(speed, min(left, FASTEST_WIND))


@kernel
def speed_up(grid: Grid, air: Airs, at: int) -> None:
    lift = shrunk((air.lift[at] + air.lift[at - grid.block_stride]) * air.gravity, 9)
    across = grid.wind_across[at] + air.turn_under[at] + air.turn_over[at + grid.block_stride]
    down = grid.wind_down[at] - air.turn_after[at] - air.turn_before[at + 1] - lift
    grid.wind_across[at] = slowed(across) if air.open_across[at] else 0
    grid.wind_down[at] = slowed(down) if air.open_down[at] else 0
