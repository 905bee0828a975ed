"""Sprinklers water the beds, and the seeds in them grow and flower."""

import math
import random

from particle_playground import World

world = World(640, 360, seed=9)
dice = random.Random(1)


def sow(left: int, right: int, top: int, depth: int, damp: float) -> None:
    world.fill("soil", left, top, right - left, depth)
    for x in range(left + 4, right - 3, 7):
        world.fill("mud" if dice.random() < damp else "soil", x - 3, top, 7, 5)
        world.paint("seed", x + dice.randint(-2, 2), top - 1 - dice.randrange(30), radius=0)


world.fill("stone", 0, 326, 640, 34)
world.fill("water", 370, 300, 110, 26)
for left, right, top in ((0, 150, 236), (156, 370, 288), (480, 640, 278)):
    world.fill("wall", left - 6, top - 4, right - left + 12, 330 - top)
    world.fill("empty", left, top - 4, right - left, 4)
    sow(left, right, top, 26, damp=0.35 if left < 400 else 1)

# A pergola, with baskets that hang from it.
for x in (153, 373):
    world.fill("wood", x - 3, 84, 6, 200 if x > 200 else 150)
    world.line("wood", x, 110, x + (24 if x < 200 else -24), 86, radius=1.5)
world.line("wood", 138, 84, 388, 84, radius=3)
for x in range(146, 388, 18):
    world.fill("wood", x, 76, 5, 6)
for x, y in ((200, 140), (263, 146), (326, 136)):
    world.paint("wood", x, y, radius=19)
    world.fill("empty", x - 19, y - 19, 39, 19)
    sow(x - 15, x + 16, y, 7, damp=1)
    for side in (-18, 18):
        world.line("metal", x + side, y, x + side, 88)

# A tree in blossom.
for n in range(130):
    out = 4.9 * math.sqrt(n)
    world.paint("plant", 556 + 1.3 * out * math.cos(n * 2.4), 126 + out * math.sin(n * 2.4), 6)
world.line("wood", 560, 280, 556, 180, radius=5)
for x, y in ((520, 140), (550, 120), (588, 134)):
    world.line("wood", 556, 184, x, y, radius=2)
for n in range(1, 60):
    out = 7 * math.sqrt(n)
    world.paint("flower", 556 + 1.3 * out * math.cos(n * 3.9), 126 + out * math.sin(n * 3.9), 2)

# Most of the spray is for show. A little of it lands as water.
world.line("metal", 150, 126, 74, 126, radius=1)
for x, y in ((74, 128), (263, 167)):
    world.paint("metal", x, y, radius=3)
    for rate, lands_as in ((260, "nothing"), (14, "water")):
        world.pin(
            "fountain", x, y + 5, direction=-90, spread=130, speed=85, rate=rate, lands_as=lands_as
        )
world.pin("fountain", 428, 296, spread=10, speed=170, rate=400, bounce=0)
world.pin("stars", 430, 180, extent=150, rate=12, speed=8, sway=40, palette=("#e4ff7a",))
