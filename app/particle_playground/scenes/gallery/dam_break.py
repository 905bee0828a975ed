"""A dam bursts. The flood leaps a rock, and breaks against the cliff under a lighthouse."""

import math

import numpy as np

from particle_playground import World

world = World(640, 360, seed=12)

# The land from left to right: a hill, the valley's floor, a rock like a ski jump, and the cliff.
XS = (0, 34, 44, 52, 76, 190, 300, 336, 358, 372, 378, 392, 500, 536, 552, 558, 566, 640)
YS = (104, 112, 150, 270, 304, 312, 334, 332, 320, 304, 306, 338, 342, 330, 296, 214, 196, 190)
DAM, RESERVOIR = 188, 132


def land(x: float) -> float:
    return float(np.interp(x, XS, YS)) + math.sin(x / 5) * math.sin(x / 17)


world.fill("water", 0, RESERVOIR, DAM, 200)
world.fill("water", 380, 328, 170, 20)
for x in range(640):
    world.fill("stone", x, land(x), 1, 360)
    if not 34 < x < 570:
        world.fill("plant", x, land(x) - 1 - x * x % 7 / 2, 1, 6)

for x, tall in ((8, 62), (27, 46), (630, 54)):
    world.line("wood", x, land(x) + 3, x, land(x) - tall / 2, radius=1.5)
    for row in range(tall - 10):
        half = row * 0.15 + row % 11 * 0.6
        world.fill("plant", x - half, land(x) - tall + row, 2 * half + 1, 1)

# The lighthouse.
for row in range(92):
    half = 8 + row / 16
    world.fill("wall" if row // 15 % 2 else "metal", 596 - half, 104 + row, 2 * half + 1, 1)
world.fill("metal", 583, 101, 27, 3)
world.fill("glass", 589, 86, 15, 15)
world.fill("empty", 590, 87, 13, 14)
for row in range(10):
    world.fill("wood", 596 - row * 1.2, 76 + row, row * 2.4 + 1, 1)
world.pin("flame", 596, 98, extent=1, rate=70, size=4.5, speed=5)

# All that is left of the dam is its footing, and a cloud of rubble and dust.
world.fill("wall", DAM - 4, land(DAM), 30, 48)
for y in range(RESERVOIR, 300, 12):
    world.paint("sand", DAM + 5 + y % 7, y, radius=2.5)
    world.emit("smoke", DAM + 8, y, count=5, extent=8, size=8, speed=40, lifetime=2)
    world.emit("sparks", DAM + 4, y, count=24, direction=20, spread=90, speed=170)
