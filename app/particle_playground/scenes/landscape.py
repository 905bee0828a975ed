"""Scenery that the challenges share. Their action is in the middle, which a phone shows whole."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from ..world import World


def hills(world: World, xs: Sequence[int], ys: Sequence[int]) -> Callable[[float], float]:
    """Lays stone through some points, and returns its y at any x."""

    def land(x: float) -> float:
        return float(np.interp(x, xs, ys)) + math.sin(x / 5) * math.sin(x / 17)

    for x in range(world.width):
        world.fill("stone", x, land(x), 1, world.height)
    return land


def grass(world: World, land: Callable[[float], float], left: int, right: int) -> None:
    for x in range(left, right):
        world.fill("plant", x, land(x) - 2 - x * x % 7 / 2, 1, 4 + x * x % 7 / 2)


def pine(world: World, x: int, foot: float, tall: int) -> None:
    world.line("wood", x, foot + 3, x, foot - tall / 2, radius=1.5)
    for row in range(tall - 10):
        half = row * 0.15 + row % 11 * 0.6
        world.fill("plant", x - half, foot - tall + row, 2 * half + 1, 1)


def woods(world: World, land: Callable[[float], float], left: int, right: int) -> None:
    grass(world, land, left, right)
    for x in range(left + 16, right - 12, 31):
        pine(world, x + x % 7, land(x + x % 7), 46 + x * x % 43)


def vessel(world: World, material: str, left: int, top: int, width: int, height: int) -> None:
    """The measures are of its inside."""
    world.fill(material, left - 3, top, width + 6, height + 3)
    world.fill("empty", left, top, width, height)


def trestle(world: World, left: int, top: int, width: int, foot: int) -> None:
    world.fill("wood", left - 5, top, width + 10, 4)
    for x in (left, left + width - 3):
        world.fill("wood", x, top, 3, foot - top)
    for y in range(top + 4, foot - 20, 30):
        world.line("wood", left, y, left + width - 1, y + 29)
        world.line("wood", left + width - 1, y, left, y + 29)
