"""Two flasks of honey race through the same pipes. The warm one wins."""

import math

from particle_playground import World

world = World(640, 360, seed=6)

world.fill("wood", 0, 326, 640, 10)
world.fill("wall", 0, 336, 640, 24)

# One stand holds both flasks.
world.fill("metal", 318, 60, 5, 262)
world.line("metal", 316, 323, 324, 323, radius=3)
world.paint("metal", 320, 58, radius=5)
world.fill("metal", 308, 100, 25, 4)

for x, side in ((272, -1), (368, 1)):
    for y in range(62, 166):
        half = round(5 + 30 * math.sin((166 - y) / 104 * 2.3) ** 1.3)
        world.fill("glass", x - half - 3, y, 2 * half + 7, 1)
        if y < 163:
            world.fill("honey" if y > 74 else "empty", x - half, y, 2 * half + 1, 1)
    for y in range(238, 326):
        half = round(36 - max(254 - y, 0) / 2 - max(y - 316, 0) / 2)
        world.fill("glass", x - half - 3, y, 2 * half + 7, 1)
        if y < 323:
            world.fill("empty", x - half, y, 2 * half + 1, 1)
    world.place("pipe", x, 162, to=(x, 226), radius=3)
    world.line("honey", x, 162, x, 226, radius=3)
    world.place("meter", x, 210)

    # Shelves of jars, to either side.
    for shelf in (176, 250):
        world.fill("wood", 320 + side * 198 - 52, shelf, 104, 4)
        for n, filling in enumerate(("honey", "oil", "salt")):
            left, tall = 320 + side * (226 - 32 * n) - 11, 22 + (n * 7 + shelf) % 16
            world.fill("glass", left, shelf - tall, 22, tall)
            world.fill(filling, left + 2, shelf - tall + 2, 18, tall - 4)
            world.fill("metal", left + 2, shelf - tall - 3, 18, 3)

for x in (362, 374):
    world.place("heater", x, 170, to=(x, 196), radius=2, temperature=90)

world.label("Cold honey", 272, 50)
world.label("Warm honey", 368, 50)
