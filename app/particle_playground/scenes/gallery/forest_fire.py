"""A campfire gets away, and the wind drives it through a forest as far as the river."""

import math
import random

from particle_playground import World

world = World(640, 360, seed=8)
world.edges = "sky"
world.wind = 70
dice = random.Random(4)
RIVER = 530


def land(x: float) -> float:
    bed = 44 * math.exp(-(((x - RIVER) / 30) ** 2))
    return 292 - 24 * math.sin(x / 95 - 1.4) + 4 * math.sin(x / 27) + bed


def pine(x: int, tall: int) -> None:
    world.line("wood", x, land(x) + 3, x, land(x) - tall * 0.7, radius=2)
    for row in range(tall - 16):
        half = row * 0.14 + row % 13 * 0.7
        world.fill("plant", x - half, land(x) - tall + row, 2 * half + 1, 1)


def oak(x: int, tall: int) -> None:
    crown = land(x) - tall * 0.68
    for n in range(46):
        out = math.sqrt(n) * tall / 23
        world.paint(
            "plant", x + out * math.cos(n * 2.4), crown + out * math.sin(n * 2.4), tall / 19
        )
    world.line("wood", x, land(x) + 3, x, crown + 12, radius=2.5)
    for lean in (-14, 2, 13):
        world.line("wood", x, crown + 22, x + lean * tall / 80, crown - 2, radius=1)


world.fill("water", RIVER - 45, 322, 90, 38)
for x in range(640):
    world.fill("stone", x, land(x), 1, 360)
    if abs(x - RIVER) > 46:
        world.fill("soil", x, land(x), 1, 12 + 3 * math.sin(x / 11))
        world.fill("plant", x, land(x) - dice.randint(1, 5), 1, 7)

for x in range(92, 480, 41):
    dice.choice([pine, pine, oak])(x + dice.randint(-6, 6), dice.randint(90, 130) + x // 8)
pine(598, 110)
pine(628, 150)

for lean in (-9, 0, 9):
    world.line("wood", 40 + lean, land(40), 40 - lean / 3, land(40) - 16, radius=1.5)
world.heat(40, land(40) - 8, radius=10, degrees=600)
