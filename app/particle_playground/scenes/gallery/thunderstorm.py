"""A thunderstorm breaks. The cottage has a lightning rod, but the old pine has none."""

import math
import random

from particle_playground import World

world = World(480, 270, seed=3)
dice = random.Random(2)
PINE, POND, COTTAGE, SHORE = 92, 240, 372, 240


def land(x: float) -> float:
    hill = 34 * math.exp(-(((x - PINE) / 70) ** 2))
    rise = 9 * math.exp(-(((x - COTTAGE) / 60) ** 4))
    bed = 20 * math.exp(-(((x - POND) / 44) ** 2))
    return SHORE - hill - rise + bed + math.sin(x / 15)


world.fill("water", POND - 70, SHORE + 2, 140, 30)
for x in range(480):
    world.fill("stone", x, land(x), 1, 270)
    if x < PINE + 20:
        world.fill("plant", x, land(x) - dice.randint(1, 4), 1, 5)
for x in (POND + 58, 478):  # the rain drains away
    world.place("sink", x, land(x) - 1, radius=1)

world.line("wood", PINE, land(PINE) + 3, PINE, land(PINE) - 60, radius=2)
for row in range(78):
    half = row * 0.14 + row % 11 * 0.65
    world.fill("plant", PINE - half, land(PINE) - 92 + row, 2 * half + 1, 1)

world.fill("stone", COTTAGE - 36, 228, 72, 8)
world.fill("wood", COTTAGE - 31, 198, 62, 30)
for row in range(22):
    world.fill("wood", COTTAGE - 4 - row * 1.7, 176 + row, 8 + row * 3.4, 1)
for x in (-24, 13):
    world.fill("glass", COTTAGE + x, 206, 11, 11)
world.fill("empty", COTTAGE - 5, 208, 10, 20)
world.line("metal", COTTAGE, 176, COTTAGE, 146, radius=1)
world.paint("metal", COTTAGE, 156, 3)
world.label("Lightning rod", COTTAGE + 48, 160)

for middle, wide, tall in ((192, 110, 54), (356, 130, 52)):
    for x in range(-wide // 2, wide // 2, 5):
        rise = tall * (1 - (2 * x / wide) ** 2) * dice.uniform(0.4, 1)
        world.paint("cloud", middle + x, 66 - rise * 0.6, 7 + rise * 0.34)
