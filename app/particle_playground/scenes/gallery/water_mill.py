"""A stream fills the buckets of a mill wheel, and the weight of the water turns it."""

import math

import numpy as np

from particle_playground import World

world = World(640, 360, seed=14)
world.edges = "sky"
HUB, RIM, BUCKETS, POND = (290, 218), 82, 16, 318

XS = (0, 60, 110, 128, 150, 176, 230, 400, 428, 436, 560, 640)
YS = (92, 100, 104, 150, 250, 322, 344, 342, 326, 300, 300, 280)


def land(x: float) -> float:
    return float(np.interp(x, XS, YS)) + math.sin(x / 5) * math.sin(x / 17)


def spot(radius: float, turns: float) -> tuple[float, float]:
    angle = math.tau * turns
    return HUB[0] + radius * math.cos(angle), HUB[1] + radius * math.sin(angle)


def pine(x: int, tall: int) -> None:
    world.line("wood", x, land(x) + 3, x, land(x) - tall / 2, radius=1.5)
    for row in range(tall - 10):
        half = row * 0.15 + row % 11 * 0.6
        world.fill("plant", x - half, land(x) - tall + row, 2 * half + 1, 1)


# The wheel starts with water in the buckets on one side.
for n in range(-3, 2):
    world.paint("water", *spot(RIM - 11, (n - 0.3) / BUCKETS), radius=7)
world.paint("wood", *HUB, radius=RIM - 19)
world.paint("empty", *HUB, radius=RIM - 26)
for n in range(8):
    world.line("wood", *HUB, *spot(RIM - 22, n / 8), radius=2.5)
for n in range(BUCKETS):
    elbow = spot(RIM - 7, (n - 0.1) / BUCKETS)
    world.line("wood", *spot(RIM - 21, n / BUCKETS), *elbow, radius=2)
    world.line("wood", *elbow, *spot(RIM, (n - 0.55) / BUCKETS), radius=2)
world.paint("wood", *HUB, radius=15)
world.paint("metal", *HUB, radius=8)
world.loosen(*spot(30, 0))
world.place("hinge", *HUB)

world.fill("water", 170, POND, 266, 42)
for x in range(640):
    world.fill("stone", x, land(x), 1, 360)
    if not 100 < x < 566:
        world.fill("plant", x, land(x) - 1 - x * x % 7 / 2, 1, 6)
for x, tall in ((16, 62), (48, 78), (82, 54), (592, 96), (624, 128)):
    pine(x, tall)

# The stream runs along a trough from the hillside.
world.fill("wood", 112, 123, 186, 5)
world.line("wood", 136, 190, 196, 126, radius=2)
world.line("wood", 128, 152, 156, 126, radius=1.5)
for start, end in (((104, 117), (296, 117)), ((296, 117), (306, 124))):
    world.place("pipe", *start, to=end, radius=5)
    world.line("water", *start, *end, radius=5)
world.place("source", 104, 117, radius=5, rate=420)
world.place("valve", 236, 117)
world.place("sink", 392, POND - 2, to=(426, POND - 2), radius=1)

# The mill.
world.fill("stone", 440, 236, 112, 66)
world.fill("wood", 436, 186, 120, 50)
world.fill("stone", 524, 128, 12, 50)
for row in range(50):
    world.fill("wood", 496 - row * 1.4, 138 + row, row * 2.8, 1)
for x, y in ((454, 200), (488, 200), (522, 200), (454, 254)):
    world.fill("empty", x, y, 16, 20)
    world.pin("flame", x + 8, y + 17, extent=1, rate=50, size=3.5, speed=5, lifetime=0.5)
    world.emit("flame", x + 8, y + 15, extent=2, count=8, size=3.5, speed=5, lifetime=0.5)
world.fill("wood", 506, 262, 22, 38)
world.pin("smoke", 530, 126, rate=12, size=3)
