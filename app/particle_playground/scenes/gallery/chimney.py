"""A hearth draws in the smoke of a smouldering pot, and sends it up the chimney into the snow."""

import math

from particle_playground import World

world = World(640, 360, seed=6)
world.edges = "sky"
FLOOR, EAVES, FLUE = 312, 232, 384


def land(x: float) -> float:
    return FLOOR - max(170 - x, 0) * 0.16 - max(x - 450, 0) * 0.22 + 2 * math.sin(x / 23)


def pine(x: int, tall: int) -> None:
    world.line("wood", x, land(x) + 3, x, land(x) - tall / 2, radius=2)
    for row in range(tall - 16):
        half = row * 0.14 + row % 12 * 0.65
        world.fill("plant", x - half, land(x) - tall + row, 2 * half + 1, 1)


for x in range(640):
    world.fill("soil", x, land(x), 1, 360)
    world.fill("stone", x, land(x) + 16 + 4 * math.sin(x / 13), 1, 360)
    world.fill("plant", x, land(x) - 1 - x * x % 7 / 2, 1, 5)
for x, tall in ((26, 104), (74, 78), (120, 92), (512, 84), (562, 118), (612, 90)):
    pine(x, tall)

# The cottage, cut open. Its door is ajar, as the fire needs air to draw.
world.fill("empty", 186, EAVES, 226, FLOOR - EAVES)
world.fill("stone", 180, FLOOR, 238, 20)
for row in range(62):
    half = 6 + row * 2.05
    world.fill("wood", 292 - half, EAVES - 62 + row, 2 * half, 1)
    world.fill("empty", 292 - half + 20, EAVES - 62 + row, max(2 * half - 40, 0) * (row < 57), 1)
for lean in (-52, 0, 52):
    world.line("wood", 292, EAVES - 5, 292 + lean, EAVES - 56 + abs(lean) / 2, radius=1.5)
world.fill("wood", 192, EAVES, 8, 44)
world.fill("wood", 226, FLOOR - 24, 48, 3)
for leg in (230, 267):
    world.fill("wood", leg, FLOOR - 21, 3, 21)
world.fill("glass", 248, FLOOR - 32, 4, 8)
world.pin("flame", 250, FLOOR - 34, extent=0, rate=40, size=2, speed=5)

# The stack, its flue and the hearth.
world.fill("stone", FLUE - 20, 136, 40, FLOOR - 136)
world.fill("stone", FLUE - 23, 132, 46, 6)
world.fill("stone", FLUE - 36, 256, 64, FLOOR - 256)
world.fill("empty", FLUE - 12, 132, 24, 150)
for row in range(16):
    world.fill("empty", FLUE - 12 - row, 268 + row, 24 + row * 1.5, 1)
world.fill("empty", FLUE - 36, 284, 56, FLOOR - 284)
world.fill("metal", FLUE - 14, FLOOR - 3, 30, 3)
for x in (-8, 0, 8):
    world.place("source", FLUE + x, FLOOR - 7, material="fire", radius=3, rate=420)
world.pin("sparks", FLUE, FLOOR - 30, rate=9, speed=40, spread=30, lifetime=2.5)

world.fill("metal", 304, FLOOR - 6, 13, 6)
world.place("source", 310, FLOOR - 9, material="smoke", radius=2, rate=110)
world.pin("snow", 320, 0, rate=70, size=0.8)
world.emit("snow", 320, 0, count=260, emitter="disc", extent=165, size=0.8)
