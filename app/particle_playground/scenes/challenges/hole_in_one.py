"""A ski jump faces a basket across a ravine."""

import numpy as np

from particle_playground import World
from particle_playground.scenes.challenge import Challenge, Move
from particle_playground.scenes.landscape import hills, trestle, vessel, woods

world = World(640, 360, seed=3)
LEFT, TOP, WIDTH, HEIGHT = 376, 240, 28, 22
BASKET = slice(TOP + 6, TOP + HEIGHT), slice(LEFT, LEFT + WIDTH)

trestle(world, LEFT, TOP + HEIGHT + 3, WIDTH, 340)
land = hills(world, (0, 200, 320, 420, 640), (230, 300, 340, 326, 250))
woods(world, land, 0, 200)
woods(world, land, 450, 640)
vessel(world, "wood", LEFT, TOP, WIDTH, HEIGHT)

# The jump is a parabola, which is lowest just before its lip.
for x in range(230, 322):
    top = 222 - (x - 304) ** 2 / 54
    world.fill("concrete", x, top, 1, 8 + abs(x - 304) / 4)
    if x % 30 in (24, 25, 26):
        world.fill("wall", x, top + 8, 1, land(x) - top - 7)

challenge = Challenge(
    goal="Land a ball in the basket. Tap to drop one on the jump: the higher, the further.",
    moves=(Move("Ball", 3, "ball", {"ball.size": 6, "ball.material": "metal"}),),
    zone=((230, 80), (302, 210)),
    gauge="In the basket",
    progress=lambda world: np.sum(world.mask("metal")[BASKET]) / 100,
    seconds=6,
    won="It is in.",
    lost="All three missed.",
)
