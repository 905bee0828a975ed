"""Things to stand in a landscape, at any size."""

import math

import numpy as np
from numpy.typing import NDArray

from ..common.shapes import Point, rectangle
from ..particles.effect import Effect
from ..world import World

BUCKETS, SPOKES = 12, 6
CANDLE = Effect(count=1, speed=0, gravity=0, sprite="glow", end_size=1, colors=("#ffb050",))


def pine(world: World, x: float, y: float, size: float) -> None:
    world.line("wood", x, y, x, y - 30 * size, radius=2 * size)
    for tier in range(4):
        top, rows = y - (38 + 12 * tier) * size, round((22 - 2 * tier) * size)
        _gable(world, "plant", x, top, rows, 0.85 - 0.1 * tier)


def cabin(world: World, x: float, y: float, size: float) -> Point:
    """Returns a place just above the top of its chimney."""
    half, tall = 19 * size, 24 * size
    flue = x + half * 0.5, y - tall * 2
    world.fill("stone", x - half - 1, y - 3 * size, 2 * half + 2, 6 * size)
    world.fill("stone", flue[0] - 4 * size, flue[1], 8 * size, tall)
    world.fill("wood", x - half, y - tall, 2 * half, tall - 3 * size + 1)
    _gable(world, "wood", x, y - tall - 18 * size, round(19 * size), 1.3)
    world.fill("empty", x + half * 0.15, y - tall * 0.78, 9 * size, tall * 0.78 - 3 * size)
    window = x - half * 0.7, y - tall * 0.75
    world.fill("empty", *window, 9 * size, 10 * size)
    candle = window[0] + 4.5 * size, window[1] + 6 * size
    world.pin(CANDLE, *candle, size=min(3 * size + 0.1, 16))
    return flue[0], flue[1] - 3 * size


def wheel(world: World, x: float, y: float, radius: float) -> None:
    """Its buckets hold water on the right, so it turns clockwise."""
    reach = math.ceil(radius)
    down, across = np.ogrid[-reach : reach + 1, -reach : reach + 1]
    out, angle = np.hypot(across, down), np.arctan2(down, across)
    rim, half = 0.7 * radius, max(radius / 28, 1.1)

    def rays(count: int, bend: NDArray[np.float64] | float = 0) -> NDArray[np.float64]:
        """How far each cell is from the nearest of so many rays."""
        gap = math.tau / count
        return np.asarray(abs((angle + bend + gap / 2) % gap - gap / 2) * out)

    lip = (out - rim).clip(0) / (radius - rim)
    buckets = (rays(BUCKETS, 0.3 * lip**2) < half * (1 + lip)) & (out > rim) & (out <= radius)
    spokes = (rays(SPOKES) < half) & (out < rim)
    rings = (abs(out - rim) < 1.4 * half) | (out < radius / 6)
    world.stamp("wood", buckets | spokes | rings, int(x) - reach, int(y) - reach)
    world.place("hinge", int(x), int(y))


def boat(world: World, x: float, waterline: float, half: float) -> None:
    """A broad hull with high ends rights itself. Petals are the lightest cloth there is."""
    deep, mast = 0.4 * half, 1.25 * half
    deck = waterline - 0.35 * deep
    box = rectangle(world.size, x - half, deck - mast, 2 * half, mast + deep + 1)
    ys, xs = np.ogrid[box.window]
    along, up = (xs + 0.5 - x) / half, (deck - ys) / mast
    hull = (ys >= deck - 0.55 * deep * along**2) & (ys <= deck + deep * (1 - along**6))
    sails = (up > 0.22) & (along > -0.62 * (1 - up)) & (along < 0.6 * (0.85 - up).clip(0))
    world.stamp("flower", sails, box.left, box.top)
    world.stamp("wood", hull | ((abs(along) * half < 1) & (up >= 0)), box.left, box.top)
    world.loosen(x, deck + 1)


def jetty(world: World, end: float, shore: float, y: float, size: float) -> None:
    """It runs out to the left, on piles that stop short of the bed so that water can pass."""
    thick = max(3 * size, 2)
    world.fill("wood", end, y, shore - end + thick, thick)
    world.fill("wood", end, y - 14 * size, thick, 14 * size)
    for pile in np.arange(end, shore - 8 * size, 22 * size).tolist():
        world.fill("wood", pile, y - 4 * size, thick, 18 * size)


def water_tower(world: World, x: float, y: float, tall: float, size: float) -> None:
    """Its tank is open under the left eave, and spills there when it tips."""
    half, deep = 27 * size, 56 * size
    wall = min(max(3 * size, 2), half)
    top = y - tall - deep
    _gable(world, "wood", x, top - 15 * size, round(15 * size) + 1, 2.1)
    world.fill("wood", x - half, top, 2 * half, deep + wall)
    world.fill("empty", x - half + wall, top + 1, 2 * (half - wall), max(deep - 1, 0))
    world.fill("empty", x - half - 1, top + 1, half, 9 * size)
    world.fill("water", x - half + wall, top + 12 * size, 2 * (half - wall), deep - 12 * size)
    storeys = max(round(tall / (34 * size)), 1)
    for side in (-1, 1):
        leg = x + 19 * size * side
        world.fill("wood", leg - wall * 0.7, y - tall, wall * 1.4, tall + 1)
        for storey in range(storeys):
            foot = y - 12 * size - (tall - 12 * size - wall) * storey / storeys
            head = foot - (tall - 12 * size - wall) / storeys
            world.line("wood", leg, foot, 2 * x - leg, head, radius=max(size, 0.8))


def _gable(world: World, material: str, x: float, top: float, rows: int, slope: float) -> None:
    box = rectangle(world.size, x - rows * slope, top, 2 * rows * slope + 1, rows)
    ys, xs = np.ogrid[box.window]
    inside = abs(xs + 0.5 - x) <= (ys - np.floor(top)) * slope + 0.5
    world.simulation.write(world.matter.number(material), box.where(inside))
