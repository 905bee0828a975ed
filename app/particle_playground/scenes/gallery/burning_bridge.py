"""A timber bridge burns through under a train, and drops it into the gorge."""

import math

import numpy as np

from particle_playground import World

world = World(640, 360, seed=5)
world.edges = "sky"
world.breakable = True
LEFT, RIGHT, DECK, RIVER, BAY = 140, 500, 124, 296, 30

# How far each cliff stands out from its side of the world, from the top down.
YS = (104, 120, 123, 124, 129, 130, 134, 150, 220, 280, 326, 346, 352)
XS = (0, 60, 110, 139, 139, 152, 152, 134, 122, 130, 156, 200, 320)


def pine(x: int, foot: float, tall: int) -> None:
    world.line("wood", x, foot + 3, x, foot - tall / 2, radius=1.5)
    for row in range(tall - 10):
        half = row * 0.15 + row % 11 * 0.6
        world.fill("plant", x - half, foot - tall + row, 2 * half + 1, 1)


def chassis(x: int, length: int, wheels: tuple[int, ...]) -> None:
    world.fill("metal", x, DECK - 12, length, 4)
    for along in wheels:
        world.paint("metal", x + along, DECK - 6, radius=5)
        world.paint("stone", x + along, DECK - 6, radius=2)


def underside(x: float) -> float:
    return DECK + 40 - 32 * ((x - 320) / 180) ** 2


# The engine, its wagons and their loads. Each is loosened before the next thing touches it.
chassis(364, 66, (9, 24, 39, 57))
world.line("metal", 388, DECK - 22, 420, DECK - 22, radius=9)
world.fill("metal", 365, DECK - 40, 22, 28)
world.fill("metal", 362, DECK - 42, 28, 2)
world.fill("glass", 370, DECK - 36, 12, 10)
world.paint("metal", 401, DECK - 31, radius=4)
for row in range(13):
    world.fill("metal", 414 + row / 5, DECK - 43 + row, 11 - row / 2.5, 1)
world.loosen(366, DECK - 11)
for x in (196, 252, 308):
    chassis(x, 50, (10, 39))
    for end in (x, x + 48):
        world.fill("metal", end, DECK - 22, 2, 10)
    world.loosen(x, DECK - 11)
for x, rise in ((206, 20), (221, 20), (236, 20), (213, 33), (228, 33)):
    world.paint("wood", x, DECK - rise, radius=7)
    world.loosen(x, DECK - rise)
for material, wagon in (("stone", 252), ("glass", 308)):
    for along, rise in ((5, 26), (26, 26), (15, 40)):
        world.fill(material, wagon + along, DECK - rise, 19, 14)
        world.loosen(wagon + along, DECK - rise)

# The bridge only rests on its ledges, so it folds as soon as it is cut.
world.fill("wood", LEFT, DECK, RIGHT - LEFT, 6)
for x in range(LEFT + BAY, RIGHT - BAY, BAY):
    world.line("wood", x, underside(x), x + BAY, underside(x + BAY), radius=2)
    world.line("wood", x, DECK + 3, x + BAY, underside(x + BAY), radius=1)
    world.line("wood", x + BAY, DECK + 3, x, underside(x), radius=1)
for x in range(LEFT + BAY, RIGHT, BAY):
    world.line("wood", x, DECK + 3, x, underside(x), radius=1.5)
for x, end in ((LEFT + BAY, LEFT + 15), (RIGHT - BAY, RIGHT - 16)):
    world.line("wood", x, underside(x), end, DECK + 3, radius=2)
world.loosen(LEFT, DECK)

world.fill("water", 100, RIVER, 440, 64)
for y in range(104, 360):
    for side in (0, 1):
        crag = 3 * math.sin(y / 7 + side * 2) * math.sin(y / 19) if y > 140 else 0
        out = round(np.interp(y, YS, XS) + crag)
        world.fill("stone", side * (640 - out), y, out, 1)
tops = world.mask("stone").argmax(axis=0)
for x in (*range(104), *range(536, 640)):
    world.fill("plant", x, tops[x] - 1 - x * x % 7 / 2, 1, 6)
for x, tall in ((18, 70), (48, 54), (80, 62), (566, 52), (596, 76), (626, 58)):
    pine(x, tops[x], tall)

for x, y in ((320, 2), (306, 8), (334, 14), (320, 20), (312, 32), (326, 40)):
    world.heat(x, DECK + y, radius=10, degrees=500)
    world.emit("flame", x, DECK + y, count=8)
world.emit("sparks", 320, DECK + 20, emitter="disc", extent=20, speed=50)
