"""A sealed world. Plants breathe out mist, it drips back down, and rabbits graze."""

import math
import random

from particle_playground import World

world = World(448, 252, seed=1)
dice = random.Random(2)
LEFT, RIGHT, EAVES, FLOOR = 24, 424, 84, 238
MEADOW, SHORE = 104, 296  # where the sandy bank ends, and where the pond begins
BRIM = 180


def ground(x: float) -> int:
    dune = 22 * math.exp(-(((x - 50) / 48) ** 2))
    return round(BRIM + 1 - dune - 6 * math.exp(-(((x - 220) / 36) ** 2)))


def scatter(creature: str, count: int, left: int, right: int, top: int, bottom: int) -> None:
    for _ in range(count):
        world.fill(creature, dice.randrange(left, right), dice.randrange(top, bottom), 1, 1)


# The bed: sand for the ants, and a meadow on a shelf of stone.
for x in range(LEFT, RIGHT):
    top = ground(x)
    world.fill("sand", x, top, 1, FLOOR - top)
    world.fill("soil", x, 212 + 5 * math.sin(x / 31), 1, 9)
    if MEADOW <= x < SHORE + 8:
        depth = min(x - MEADOW, 11 + 2 * math.sin(x / 9))
        world.fill("stone", x, top + depth - 1, 1, 4)
        world.fill("soil", x, top, 1, depth)
        world.fill("mud", x, top, 1, min(depth, 2))
world.line("stone", MEADOW, ground(MEADOW) + 1, MEADOW - 1, ground(MEADOW) - 8, radius=5)
for x in range(LEFT + 5, RIGHT - 3, 9):
    world.paint("stone", x, FLOOR - dice.randint(1, 3), dice.uniform(3, 5))

# A pond, full to the brim, so that rain on it runs back to the meadow.
for material, inset in (("stone", 0), ("water", 4)):
    for x in range(SHORE + inset, RIGHT):
        deep = (52 - inset) * (1 - (1 - min((x - SHORE - inset + 1) / 60, 1)) ** 2) ** 0.7
        world.fill(material, x, BRIM, 1, deep + 1)
for x, radius in ((372, 7), (384, 4), (406, 9)):
    world.paint("stone", x, 228, radius)

# A branch for the birds.
world.line("wood", 423, 150, 376, 128, radius=2)
for x, y in ((338, 124), (366, 106)):
    world.line("wood", 378, 129, x, y, radius=1)
for x, y in ((340, 121), (350, 130), (364, 104), (374, 112), (396, 132)):
    for n in range(5):
        world.paint("plant", x + 3 * math.cos(n * 2.4), y + 2 * math.sin(n * 2.4), 1.5)
    world.paint("flower", x, y - 2, 1)

# The case. Mist gathers under its ridge, and so falls on the meadow.
for x in (LEFT - 2, RIGHT + 1):
    world.line("glass", x, FLOOR, x, EAVES, radius=1.5)
    world.line("glass", x, EAVES, (LEFT + RIGHT) / 2, 30, radius=1.5)
world.fill("wood", LEFT - 10, FLOOR, RIGHT - LEFT + 20, 8)
world.paint("metal", (LEFT + RIGHT) / 2, 25, radius=4)

for x in range(MEADOW + 12, SHORE - 4, 10):
    world.fill("seed", x, ground(x) - 1, 1, 1)
scatter("rabbit", 5, 130, 280, 160, 170)
scatter("bird", 6, 200, 230, 90, 105)
scatter("firefly", 24, 60, 400, 110, 150)
scatter("fish", 14, 345, 400, 190, 215)
scatter("ant", 8, 35, 90, 148, 156)
