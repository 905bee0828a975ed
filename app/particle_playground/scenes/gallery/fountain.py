"""Pumps throw a basin's own water into the air, and the more head, the higher it goes."""

import math
from itertools import pairwise

from particle_playground import World

world = World(640, 360, seed=13)
MIDDLE, WATER, FLOOR = 320, 284, 338


def jet(head: int, radius: int, *path: tuple[float, float]) -> None:
    """A pipe from its intake to its nozzle, with a pump on its last leg."""
    for start, end in pairwise(path):
        world.place("pipe", *start, to=end, radius=radius)
        world.line("water", *start, *end, radius=radius)
    (x0, y0), (x1, y1) = path[-2:]
    direction = math.degrees(math.atan2(y0 - y1, x1 - x0))
    world.place("pump", (x0 + x1) / 2, (y0 + y1) / 2, head=head, direction=direction)


world.fill("wall", 0, 310, 640, 50)
world.fill("stone", 62, WATER - 12, 517, FLOOR - WATER + 18)
world.fill("empty", 118, WATER - 12, 405, 12)
world.fill("water", 118, WATER, 405, FLOOR - WATER)

# The tall jet rises from a bowl, which spills what it catches.
for dx in range(-40, 41):
    sag = 14 * math.sqrt(1 - (dx / 40.5) ** 2)
    world.fill("stone", MIDDLE + dx, 236, 1, sag + 5)
    if abs(dx) < 37:
        world.fill("water", MIDDLE + dx, 236, 1, sag - 2)
for y in range(222, FLOOR):
    half = 7 + min(max(y - 270, 0) ** 2 // 200, 12)
    world.fill("stone", MIDDLE - half, y, 2 * half + 1, 1)

world.place("pipe", MIDDLE - 22, 328, to=(MIDDLE + 22, 328), radius=2)  # it draws from both sides
jet(270, 2, (MIDDLE, 328), (MIDDLE, 216))

for side in (-1, 1):
    # Two arches lean in from the sloping rim. Their pipes run inside it, so that they dam nothing.
    for away in range(203, 259):
        world.fill("stone", MIDDLE + side * away, max(272 - (away - 203) * 0.6, 244), 1, 30)
    for head, path in (
        (185, ((199, 331), (246, 331), (254, 296), (226, 236))),
        (86, ((199, 316), (226, 316), (232, 296), (205, 259))),
    ):
        jet(head, 1, *((MIDDLE + side * away, y) for away, y in path))

    # A lamp, and cypresses behind it.
    lamp = MIDDLE + side * 253
    world.fill("metal", lamp - 1, 200, 3, 44)
    world.paint("glass", lamp, 193, radius=8)
    world.paint("empty", lamp, 193, radius=7)
    world.pin("flame", lamp, 197, extent=1, rate=60, size=3.5, speed=4)
    for away, tall in ((278, 120), (305, 170)):
        x = MIDDLE + side * away
        world.fill("wood", x - 2, 290, 4, 20)
        for row in range(tall):
            half = 13 * math.sin((row / tall) ** 1.4 * 2.8) ** 0.6 + row * row % 5 / 2
            world.fill("plant", x - half, 298 - tall + row, 2 * half + 1, 1)

world.label("Tap a pump to stop it", 380, 200)
