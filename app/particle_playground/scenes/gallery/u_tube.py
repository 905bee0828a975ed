"""Water finds one level in vessels of any shape, unless oil weighs on one side."""

import math
from itertools import pairwise

from particle_playground import World

world = World(640, 360, seed=7)

world.fill("wood", 0, 326, 640, 10)
world.fill("wall", 0, 336, 640, 24)
for x in (80, 210, 340, 510):
    world.fill("wood", x - 16, 308, 32, 18)

turns = [n * math.pi / 16 for n in range(17)]
bend = [(510 - 62 * math.cos(turn), 236 + 62 * math.sin(turn)) for turn in turns]

# The glass is drawn first, and then the same shapes, thinner, inside it.
for material, wall in (("glass", 3), ("water", 0)):
    for start, end in pairwise(bend):
        world.line(material, *start, *end, radius=14 + wall)
    world.line(material, 70, 298, 358, 298, radius=8 + wall)
    for y in range(92, 292):
        rise = (296 - y) / 172
        vessels = [  # each one's middle, half its width, and the level that it starts at
            (80, 6 + 26 * rise**2, 140),
            (170, 5 + 20 * abs(math.sin(rise * 3 * math.pi)), 280),
            (256 + 16 * math.sin(rise * 4 * math.pi), 7, 280),
            (340, 24 - 15 * rise, 280),
        ] * (y >= 124) + [(448.5, 14.5, 100), (572.5, 14.5, 236)] * (y < 236)
        for middle, half, level in vessels:
            filling = material if wall or y >= level else "empty"
            world.fill(filling, middle - half - wall, y, 2 * (half + wall), 1)

world.place("source", 80, 122, radius=2, material="water", rate=170)
world.place("source", 577, 80, radius=2, material="oil", rate=70)
world.place("sink", 340, 136, radius=3)  # overflows
world.place("sink", 561, 100, radius=2)

world.label("One level, whatever the shape", 250, 102)
world.label("Oil is lighter, so it stands higher", 510, 58)
