"""A full pipe lifts water over a tank's rim, and drains it into a lower one."""

import math
from itertools import pairwise

from particle_playground import World

world = World(640, 360, seed=4)


def tank(left: int, top: int, width: int, height: int, depth: int) -> None:
    world.fill("glass", left - 3, top, width + 6, height + 3)
    world.fill("empty", left, top, width, height)
    world.fill("water", left, top + height - depth, width, depth)
    for x in (left - 5, left + width):
        world.fill("metal", x, top - 2, 5, 3)
    world.fill("wood", left - 10, top + height + 3, width + 20, 6)


# A timber tower holds up the first tank.
for x in (146, 226, 306):
    world.fill("wood", x - 3, 200, 6, 150)
for left in (146, 226):
    for top in (204, 262):
        world.line("wood", left, top, left + 80, top + 58, radius=1)
        world.line("wood", left, top + 58, left + 80, top, radius=1)
        world.fill("wood", left, top + 56, 80, 4)
tank(146, 96, 160, 98, depth=90)
tank(372, 214, 180, 102, depth=6)

for x in range(640):
    ground = 325 - 26 * max(abs(x - 340) / 300 - 0.72, 0) * 5 + math.sin(x / 13)
    world.fill("soil", x, ground, 1, 12)
    world.fill("stone", x, ground + 11 + 2 * math.sin(x / 21), 1, 99)
    if not 360 < x < 564:
        world.fill("plant", x, ground - 1 - x * x % 11 / 2, 1, 6)
for x, y, size in ((56, 294, 1.3), (604, 304, 1.0)):
    world.line("wood", x, y + 4, x, y - 56 * size, radius=3 * size)
    for n in range(40):
        turn, out = n * 2.4, 4.4 * math.sqrt(n) * size
        leaf = x + out * math.cos(turn), y - 72 * size + out * math.sin(turn) * 0.85
        world.paint("plant", *leaf, radius=4.6 * size)

turns = [n * math.pi / 16 for n in range(17)]
arch = [(351.5 - 48.5 * math.cos(turn), 90 - 38 * math.sin(turn)) for turn in turns]
# The short leg lies against the glass, where it shuts off no corner of the tank.
for start, end in pairwise([(303, 186), *arch, (400, 240)]):
    world.place("pipe", *start, to=end, radius=2)
    world.line("water", *start, *end, radius=2)  # an empty siphon would never start
world.place("valve", 400, 124)
world.place("meter", 303, 160)

world.label("The long leg is heavier", 352, 104)
world.label("Tap the valve", 436, 124)
