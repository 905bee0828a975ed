"""Air keeps a diving bell dry on the sea bed, and holds water up in an upturned jar."""

import math

from particle_playground import World

world = World(640, 360, seed=4)
SHIP, BELL, JAR = 170, 290, 378

world.fill("water", 0, 120, 640, 240)
for x in range(640):
    bed = 332 + 7 * math.sin(x / 47) + 4 * math.sin(x / 19 + 1) - 60 * max((x - 520) / 120, 0) ** 2
    world.fill("sand", x, bed, 1, 360)
for x, y, radius in ((24, 334, 20), (54, 340, 14), (434, 336, 16), (456, 340, 10), (590, 316, 18)):
    world.paint("stone", x, y, radius)

# The ship, and the chain from its boom.
for row in range(26):
    half = 86 - row * row / 16
    world.fill("wood", SHIP - half, 104 + row, 2 * half, 1)
world.fill("wood", SHIP - 46, 86, 44, 18)
world.fill("glass", SHIP - 38, 91, 28, 6)
world.line("wood", SHIP + 40, 104, BELL, 52, radius=2)
for y in range(56, 196, 5):
    world.fill("metal", BELL - 1, y, 3, 3)

# The bell, with a lamp on its bench.
for row in range(96):
    half = 50 * (1 - (1 - min(row, 56) / 56) ** 2) ** 0.5 + max(row - 56, 0) ** 2 / 150
    world.fill("metal", BELL - half - 4, 194 + row, 2 * half + 8, 1)
for row in range(92):
    half = 50 * (1 - (1 - min(row, 52) / 52) ** 2) ** 0.5 + max(row - 52, 0) ** 2 / 150
    world.fill("empty", BELL - half, 198 + row, 2 * half, 1)
world.fill("wood", BELL - 28, 254, 56, 3)
world.fill("glass", BELL - 4, 246, 8, 8)
world.pin("flame", BELL, 243, extent=1, size=3, rate=90, speed=10)

# A jar, full to its top, which stands well out of the sea.
world.paint("glass", JAR, 62, radius=30)
world.fill("glass", JAR - 30, 62, 61, 84)
world.paint("water", JAR, 62, radius=27)
world.fill("water", JAR - 27, 62, 55, 84)

for x, y, radius in ((486, 300, 4), (498, 262, 6), (490, 222, 3), (374, 310, 7), (386, 250, 5)):
    world.paint("empty", x, y, radius)  # bubbles, two of which the jar will catch

world.label("Trapped air keeps this dry", BELL, 306)
world.label("Only air pressure holds this up", JAR, 160)
