"""Ants dig a nest in layers of sand and soil. Pour in some water, or see their code."""

import math
import random

from particle_playground import World

world = World(320, 180, seed=3)
dice = random.Random(5)
LEFT, RIGHT, TOP, FLOOR = 22, 298, 14, 168

for x in range(LEFT, RIGHT):
    for n, material in enumerate(["sand", "soil"] * 3):
        top = round(52 + 20 * n + (3 + n) * math.sin(x / (41 - 3 * n) + 2 * n))
        world.fill(material, x, top, 1, FLOOR - top)
for _ in range(14):
    x, y = dice.randrange(LEFT + 8, RIGHT - 8), dice.randrange(75, FLOOR - 6)
    world.line("stone", x, y, x + dice.randint(-4, 4), y + 1, radius=dice.uniform(1.5, 4))

for x in (LEFT - 6, RIGHT):
    world.fill("wood", x, TOP, 6, FLOOR - TOP)
world.fill("wood", LEFT - 14, FLOOR, RIGHT - LEFT + 28, 6)

for x in range(70, 250, 8):
    world.fill("ant", x, dice.randrange(36, 46), 1, 1)
