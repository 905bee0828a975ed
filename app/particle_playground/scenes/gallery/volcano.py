"""A volcano erupts, and its lava runs down to the trees and the sea."""

import math
from itertools import pairwise

from particle_playground import World

world = World(640, 360, seed=2)
world.edges = "sky"
VENT, SEA = 280, 286
EMBERS = ("#ffd070", "#ff8a2e", "#e0401a")


def land(x: float) -> float:
    cone = 250 * math.exp(-max(abs(x - VENT), 24) / 135)
    crater = max(24 - abs(x - VENT), 0) * 0.6
    shelf = max(VENT - 30 - x, 0) * 0.11 - max(x - 450, 0) * 0.12
    rough = 2 * math.cos((x - VENT) / 9) + math.cos((x - VENT) / 4.3)
    return 350 - cone - shelf + crater + rough


world.fill("water", VENT, SEA, 640, 60)
for x in range(640):
    world.fill("stone", x, land(x), 1, 360)

# A source in the magma chamber pushes lava up the throat, which is a pipe.
for material, lining in (("wall", 2), ("lava", 0)):
    for x, y, radius in ((-44, 322, 11), (-22, 316, 19), (6, 314, 22), (34, 321, 14)):
        world.paint(material, VENT + x, y, radius + lining)
throat = [(VENT + 5 * math.sin((y - 140) / 19), y) for y in range(300, 139, -8)]
for start, end in pairwise(throat):
    world.place("pipe", *start, to=end, radius=3)
    world.line("lava", *start, *end, radius=3)
world.place("source", *throat[0], material="lava", rate=75)
world.fill("lava", VENT - 20, 141, 41, 8)

for x, tall in ((22, 44), (52, 56), (84, 40), (116, 48)):
    foot = land(x)
    world.line("wood", x, foot, x, foot - tall / 2, radius=1)
    for row in range(tall - 8):
        half = row * 0.16 + row % 9 * 0.6
        world.fill("plant", x - half, foot - tall + row, 2 * half + 1, 1)

world.pin(
    "sparks", VENT, 128, spread=42, speed=170, rate=170, lifetime=3, bounce=0.4, colors=EMBERS
)
world.pin("flame", VENT, 134, extent=12, speed=60, rate=150, size=8, opacity=0.5)
world.pin("smoke", VENT, 110, extent=10, speed=40, rate=11, size=9, lifetime=4.5, opacity=0.6)
