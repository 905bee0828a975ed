"""An aqueduct and a spring pour into a lake, and a sink keeps it from flooding."""

import math
from itertools import pairwise

import numpy as np

from particle_playground import World

world = World(640, 360, seed=3)

# The land from left to right: a hill, the lake's bed, and three ledges.
XS = (0, 70, 110, 170, 260, 320, 440, 488, 492, 526, 530, 560, 564, 600, 606, 640)
YS = (112, 104, 128, 232, 292, 334, 338, 312, 250, 244, 196, 190, 142, 134, 112, 104)
LAKE, DECK = 296, 124


def land(x: float) -> float:
    return float(np.interp(x, XS, YS)) + math.sin(x / 5) * math.sin(x / 17)


world.fill("wall", 90, DECK, 196, 200)
world.fill("stone", 90, DECK - 3, 200, 4)
for x in range(134, 270, 42):
    for top, tall in ((DECK + 24, 30), (DECK + 84, 120)):
        world.paint("empty", x, top, radius=15)
        world.fill("empty", x - 15, top, 31, tall)

for x in range(640):
    world.fill("stone", x, land(x), 1, 360)
    if not 88 < x < 608:
        world.fill("plant", x, land(x) - 1 - x * x % 7 / 2, 1, 6)
for x, depth in enumerate(world.mask("empty")[LAKE:].sum(axis=0)):
    world.fill("water", x, LAKE, 1, depth)

for x, tall in ((14, 52), (42, 70), (70, 46), (626, 66)):
    world.line("wood", x, land(x) + 3, x, land(x) - tall / 2, radius=1.5)
    for row in range(tall - 10):
        half = row * 0.15 + row % 11 * 0.6
        world.fill("plant", x - half, land(x) - tall + row, 2 * half + 1, 1)

channel = [(104, 113), (300, 113), (313, 117), (320, 127), (321, 144)]
for start, end in pairwise(channel):
    world.place("pipe", *start, to=end, radius=7)
    world.line("water", *start, *end, radius=7)
world.place("source", *channel[0], radius=7, material="water", rate=1400)
world.place("meter", 200, 113)
world.place("source", 590, 126, radius=2, material="water", rate=130)
world.place("sink", 346, LAKE - 2, to=(430, LAKE - 2), radius=1)

world.pin("smoke", 322, LAKE - 8, colors=("#dfefff",), extent=14, spread=150, opacity=0.12)
world.label("Sources make water", 510, 104)
world.label("A sink drains it", 410, 276)
