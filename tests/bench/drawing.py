"""Cases that time only the drawing, between ticks. This runs in the page's worker."""

from functools import partial
from itertools import product

import worlds
from timing import FINE, timed

from particle_playground import World


def drawing(world, count):
    return timed(partial(world.draw, FINE), count, before=world.step)


def downpour():
    while True:
        world = worlds.downpour()
        world.draw(FINE)  # the first drawing of a world sets up its tables
        yield drawing(world, 50)


def pinned(effect, places, least, **changes):
    world = World(640, 360)
    for x, y in places:
        world.pin(effect, x, y, **changes)
    world.step(150)
    while True:
        yield drawing(world, 30)
        assert len(world.particles) > least, "they have gone out"


flames = partial(pinned, "flame", [*product(range(40, 640, 80), range(50, 360, 42))], 20_000)
sparks = partial(pinned, "sparks", [(320, 180)], 700, size=16)

# The name, title, rounds and target of each.
CASES = [
    ("draw-downpour", "Drawing of downpour, over its first 50 ticks", downpour, 1),
    ("draw-flames", "Drawing of 64 pinned flames", flames, 4),
    ("draw-sparks", "Drawing of pinned sparks of size 16", sparks, 4),
]
