"""A wrecking ball knocks down a house, and a charge fells a chimney onto a water tank."""

import math

from particle_playground import World

world = World(640, 360, seed=7)
world.breakable = True
GROUND, JIB, TROLLEY, CABLE, STACK, TANK = 332, 30, 204, 196, 392, 530


def block(material: str, x: int, y: int, width: int, height: int) -> None:
    world.fill(material, x, y, width, height)
    world.loosen(x, y)


# The house is a stack of loose parts. Each is loosened before the next one touches it.
for floor in range(5):
    y = GROUND - 30 * (floor + 1)
    for x in (218, 242, 266):
        block("stone", x, y + 4, 6, 26)
    for x in (225, 249):
        block("glass", x, y + 6, 16, 15)
        block("wood", x, y + 21, 16, 9)
    block("wood", 215, y, 30, 4)
    block("wood", 245, y, 30, 4)
for row in range(22):
    world.fill("wood", 244 - row * 1.5, GROUND - 172 + row, row * 3 + 2, 1)
world.loosen(245, GROUND - 160)

# The ball is let go from high up.
ball = TROLLEY - CABLE * math.sin(0.9), JIB + 22 + CABLE * math.cos(0.9)
world.line("metal", TROLLEY, JIB + 22, *ball, radius=1)
world.paint("metal", *ball, radius=24)
world.place("hinge", TROLLEY, JIB + 22)

# The crane.
for x in (8, 22):
    world.fill("metal", x, JIB - 20, 2, GROUND - JIB + 20)
for y in range(JIB - 20, GROUND - 10, 14):
    world.line("metal", 9, y, 22, y + 14)
    world.line("metal", 9, y, 22, y)
for y in (JIB, JIB + 10):
    world.fill("metal", 0, y, TROLLEY + 22, 2)
for x in range(0, TROLLEY + 16, 16):
    world.line("metal", x, JIB + 10, x + 8, JIB)
    world.line("metal", x + 8, JIB, x + 16, JIB + 10)
world.line("metal", 22, JIB - 20, 150, JIB)
world.fill("metal", TROLLEY - 7, JIB + 12, 15, 7)
world.fill("metal", 24, JIB + 12, 20, 20)
world.fill("glass", 30, JIB + 15, 14, 11)

# The chimney stands on two legs. The charge blows out the thin one, and it falls that way.
for row in range(210):
    half = 10 + row / 24 + 3 * (row < 8 or 14 < row < 18)
    world.fill("stone", STACK - half, GROUND - 230 + row, 2 * half, 1)
    if row in (40, 90, 209):  # in three lengths, so that it snaps
        world.loosen(STACK, GROUND - 230 + row)
world.fill("stone", STACK - 22, GROUND - 20, 12, 20)
block("stone", STACK + 14, GROUND - 20, 5, 20)
world.fill("gunpowder", STACK - 10, GROUND - 16, 24, 16)

# The tank is loose, and its trestle is fixed to the ground.
world.fill("wood", TANK - 28, GROUND - 100, 57, 56)
world.fill("empty", TANK - 24, GROUND - 100, 49, 52)
world.fill("water", TANK - 24, GROUND - 92, 49, 44)
world.loosen(TANK, GROUND - 46)
world.fill("metal", TANK - 20, GROUND - 44, 41, 3)
for side in (-1, 1):
    world.line("metal", TANK + 17 * side, GROUND - 42, TANK + 22 * side, GROUND, radius=1.5)
    world.line("metal", TANK + 17 * side, GROUND - 42, TANK - 22 * side, GROUND)

world.fill("stone", 0, GROUND, 640, 28)
world.line("fuse", STACK + 34, GROUND, STACK + 10, GROUND)
world.heat(STACK + 34, GROUND, radius=2, degrees=600)
