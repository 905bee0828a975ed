"""Thermite cuts the plug of a crucible, and the metal runs down to cast a sword and a bell."""

from particle_playground import World

world = World(480, 270, seed=4)
FLOOR, BED, SWORD, BELL = 256, 150, 200, 290

world.fill("stone", 0, FLOOR, 480, 14)

# The crucible stands on a pier. No heat gets through wall, so it keeps its metal liquid.
world.fill("concrete", 46, 96, 44, FLOOR - 96)
world.paint("wall", 68, 62, 42)
world.fill("wall", 26, 34, 85, 30)
world.fill("empty", 0, 0, 120, 34)
world.paint("molten", 68, 62, 37)
world.fill("molten", 31, 40, 75, 24)
world.fill("empty", 0, 0, 120, 34)
world.fill("empty", 31, 34, 75, 6)
world.place("heater", 56, 96, to=(80, 96), temperature=2400)

# The runner, from a tap hole in its foot.
world.line("wall", 84, 104, SWORD - 14, 118, radius=3)
world.line("empty", 86, 96, 112, 101, radius=2)

# The mould.
world.fill("concrete", 160, BED, 190, FLOOR - BED)
world.fill("concrete", 160, BED - 12, 8, 12)
world.fill("concrete", 342, BED - 12, 8, 12)
world.line("empty", SWORD, BED, SWORD, BED + 26, radius=3)
world.paint("empty", SWORD, BED + 9, 5)
world.line("empty", SWORD - 17, BED + 30, SWORD + 17, BED + 30, radius=2)
for row in range(66):
    half = min(5, (66 - row) / 3)
    world.fill("empty", SWORD - half, BED + 32 + row, 2 * half + 1, 1)
world.line("empty", BELL, BED, BELL, BED + 24, radius=2)
world.paint("empty", BELL, BED + 34, 13)
for row in range(28):
    half = 13 + row * 0.1 + (row / 14) ** 3
    world.fill("empty", BELL - half, BED + 34 + row, 2 * half + 1, 1)
world.paint("empty", BELL, BED + 64, 4)
