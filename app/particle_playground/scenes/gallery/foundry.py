"""A crucible pours a sword and a bell, while thermite cuts through a girder."""

from particle_playground import World

world = World(480, 270, seed=4)
world.edges = "sky"
FLOOR, BED, SWORD, BELL, GIRDER = 258, 146, 156, 232, 392

world.fill("concrete", 0, FLOOR, 480, 12)

# The crucible, on its pier. No heat gets through wall, so it lines the runner and the mould too.
world.fill("concrete", 36, 90, 40, FLOOR - 90)
world.paint("wall", 56, 62, 38)
world.fill("wall", 18, 34, 77, 28)
world.paint("molten", 56, 62, 33)
world.fill("molten", 23, 34, 67, 28)
world.fill("empty", 0, 0, 100, 34)
world.fill("empty", 23, 34, 67, 9)
world.fill("wall", 36, 96, 40, 10)
world.line("wall", 62, 99, SWORD - 42, 113, radius=3)
world.line("empty", 60, 92, 96, 101, radius=3)

# The mould. The sword fills first, and runs over into the bell.
world.fill("wall", 118, BED - 14, 156, FLOOR - BED + 14)
world.fill("wall", 256, BED - 30, 18, 16)
for x in range(124, 256):
    funnel = max(12 - abs(x - SWORD) * 0.4, 14 - abs(x - BELL) * 0.4, 4)
    world.fill("empty", x, BED - 14, 1, funnel)
world.line("empty", SWORD, BED - 4, SWORD, BED + 26, radius=4)
world.paint("empty", SWORD, BED + 8, 6)
world.line("empty", SWORD - 18, BED + 32, SWORD + 18, BED + 32, radius=3)
for row in range(68):
    half = min(6, (68 - row) / 3)
    world.fill("empty", SWORD - half, BED + 34 + row, 2 * half + 1, 1)
world.line("empty", BELL, BED - 4, BELL, BED + 30, radius=4)
world.paint("empty", BELL, BED + 36, 13)
for row in range(28):
    half = 13 + row * 0.1 + (row / 14) ** 3
    world.fill("empty", BELL - half, BED + 36 + row, 2 * half + 1, 1)
world.paint("empty", BELL, BED + 66, 4)

# The girder, over a pit of sand, which the drips melt to glass.
for x in (GIRDER - 72, GIRDER + 60):
    world.fill("concrete", x, 176, 12, FLOOR - 176)
world.fill("sand", GIRDER - 60, 236, 120, FLOOR - 236)
world.fill("metal", GIRDER - 78, 168, 156, 8)
for row in range(14):
    world.fill("thermite", GIRDER - 2 - row * 1.4, 154 + row, 4 + row * 2.8, 1)
world.line("fuse", GIRDER, 156, GIRDER + 10, 132, radius=1)
world.heat(GIRDER + 10, 132, radius=2, degrees=500)
