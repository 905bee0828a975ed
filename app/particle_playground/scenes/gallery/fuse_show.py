"""A fuse burns both ways along a bridge, and sets off a firework show."""

import math
import random
from itertools import pairwise

from particle_playground import World

world = World(640, 360, seed=11)
world.edges = "sky"
dice = random.Random(2)
MIDDLE, DECK, RIVER = 320, 284, 308

world.fill("water", 0, RIVER, 640, 52)
for x in range(640):
    arch = 18 * math.sqrt(max(1 - (((x - 68) % 72 - 36) / 31) ** 2, 0))
    on_bank = abs(x - MIDDLE) > 250
    world.fill("stone", x, DECK, 1, 76 if on_bank else 25 - arch + 8 * (arch == 0))

for left in (0, 26, 50, 566, 590, 616):  # a town on each bank
    tall = dice.randint(50, 110)
    world.fill("wall", left, DECK - tall, 23, tall)
    for row in range(12):
        world.fill("metal", left + 11 - row, DECK - tall - 12 + row, 2 * row + 1, 1)
    for y in range(DECK - tall + 6, DECK - 10, 11):
        for x in (left + 4, left + 14):
            world.fill(dice.choice(["honey", "honey", "glass"]), x, y, 5, 6)

# The fuse zigzags over the posts, and the later ones hold more rockets.
for side in (-1, 1):
    posts = [MIDDLE + side * (10 + 18 * n) for n in range(13)]
    for n, x in enumerate(posts):
        world.fill("metal", x, DECK - 22, 1, 22)
        world.fill("metal", x - 3, DECK - 26, 7, 5)
        world.fill("rocket", x - 2, DECK - 26, 5, 2 + n // 9)
    path = [(MIDDLE, DECK - 27)]
    for x in posts:
        path += [(x - 4 * side, DECK - 27), (x + 4 * side, DECK - 27), (x + 9 * side, DECK - 8)]
    for start, end in pairwise(path):
        world.line("fuse", *start, *end)
world.heat(MIDDLE, DECK - 27, radius=2, degrees=600)
