"""Three boats ride a heavy swell, which runs up the rock under a lighthouse."""

import math

import numpy as np

from particle_playground import World

world = World(640, 360, seed=9)
SEA, BED, SWELL, WAVELENGTH = 240, 350, 25, 440

# The sea's bed from left to right, and the rock.
XS = (0, 440, 520, 556, 572, 578, 590, 640)
YS = (BED, BED, 334, 300, 250, 204, 190, 186)


def crest(x: float) -> float:
    """1 on a crest, and -1 in a trough."""
    return math.cos(math.tau * (x - 70) / WAVELENGTH)


def sail(x: int, foot: int, wide: float, tall: int) -> None:
    """Petals are the lightest cloth there is."""
    for row in range(tall):
        y = foot - tall + row
        world.line("flower", x, y, x + wide * row / tall, y)


def boat(x: int, half: int) -> None:
    """A broad hull with high ends rights itself."""
    deep, mast = round(half * 0.4), round(half * 1.15)
    deck = round(SEA - SWELL * crest(x) - deep * 0.3)
    for along in range(-half, half + 1):
        end = abs(along) / half
        top, bottom = deck - deep * 0.55 * end**2, deck + deep * (1 - end**6)
        world.fill("wood", x + along, top, 1, bottom - top + 1)
    world.fill("wood", x, deck - mast, 2, mast)
    sail(x - 1, deck - 8, -half * 0.42, mast - 10)
    sail(x + 2, deck - 8, half * 0.36, mast - 20)
    world.loosen(x, deck)


for x in range(640):
    world.fill("water", x, SEA - SWELL * crest(x), 1, 360)

# Water runs forwards under a crest and rises ahead of it, so the swell travels.
for x in range(0, 570, 16):
    for y in range(SEA - 16, BED, 16):
        speed = 44 * math.exp((SEA - y) / 110)
        world.stir(x, y, speed * crest(x), -speed * crest(x - WAVELENGTH / 4), radius=14)

for x, half in ((100, 42), (280, 46), (470, 36)):
    boat(x, half)

for x in range(640):
    world.fill("stone", x, np.interp(x, XS, YS) + 2 * math.sin(x / 5) * math.sin(x / 17), 1, 360)

# The lighthouse.
for row in range(96):
    out = 8 + row / 16
    world.fill("wall" if row // 16 % 2 else "metal", 612 - out, 96 + row, 2 * out + 1, 1)
world.fill("metal", 599, 93, 27, 3)
world.fill("glass", 605, 78, 15, 15)
world.fill("empty", 606, 79, 13, 14)
for row in range(10):
    world.fill("wood", 612 - row * 1.2, 68 + row, row * 2.4 + 1, 1)
world.pin("flame", 612, 90, extent=1, rate=70, size=4.5, speed=5)
world.emit("flame", 612, 87, extent=2, count=10, size=4.5, speed=5)

world.pin("rain", 320, 0, rate=140, direction=-75, opacity=0.35)
world.emit("rain", 320, 0, count=160, emitter="disc", extent=200, direction=-75, opacity=0.35)
